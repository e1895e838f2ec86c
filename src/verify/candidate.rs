//! A list that has ended, and the verdict or the refusal that it would get as the answer.

use super::list::{List, Place, Strength};
use super::numbering::Played;
use super::outcome::{Refusal, Report, Unclear::*};
use super::replay::Replay;
use super::rules::Rules;
use super::written::Wording;

const OWN_NAMES: &str = "The list has its own names for the pegs, so its goal cannot be told.";
const UNREAD: &str = "What looks like a move could not be read, at {lines}. Write it like the \
                      other moves or remove it, or send a template that fits only the moves.";
pub(super) const UNCUT: &str = "The body may hold several lists, starting at {lines}. Send one \
                                alone, in one wording and with nothing between its moves.";

pub(super) struct Candidate {
    pub place: Place,
    pub wording: Wording,
    /// Whether it was cut from a longer list.
    pub is_part: bool,
    pub replay: Replay,
    pub outcome: Result<Report, Refusal>,
}

impl Candidate {
    /// The `list`, or else its two parts, if one of those does far better alone.
    pub fn all_in(mut list: List, rules: &Rules) -> Vec<Candidate> {
        let replay = list.close(rules);
        if list.place.strength > Strength::Unmarked || replay.solves(rules) {
            list.odd_part = None;
        } else if let Some(cut) = replay.rival_part(&list.held, rules) {
            if replay.moves == list.held.len() as u64 {
                let parts = [&list.held[..cut], &list.held[cut..]].map(|it| list.part(it, rules));
                return parts
                    .map(|(part, replay)| Candidate::new(&part, replay, true, rules))
                    .into();
            }
            list.odd_part = Some(list.held[cut].line);
        }
        vec![Candidate::new(&list, replay, false, rules)]
    }

    fn new(list: &List, replay: Replay, is_part: bool, rules: &Rules) -> Candidate {
        let outcome = judge(list, &replay, rules);
        Candidate {
            place: list.place,
            wording: list.last.wording,
            is_part,
            replay,
            outcome,
        }
    }

    pub fn is_same(&self, other: &Candidate) -> bool {
        let ending = |it: &Replay| (it.moves, it.legal_moves, it.position);
        let mut pairs = self.replay.trail.iter().zip(&other.replay.trail);
        ending(&self.replay) == ending(&other.replay) && pairs.all(|(one, other)| one.agrees(other))
    }

    /// Whether it is some of `answer`'s moves, in order. A few may not show that pegs count from 0.
    pub fn retells(&self, answer: &Candidate) -> bool {
        let is_within = |shift: u8| {
            let shifted = |it: &Played| Played {
                from: it.from + shift,
                to: it.to + shift,
                ..*it
            };
            let mut answer = answer.replay.trail.iter();
            self.replay
                .trail
                .iter()
                .map(shifted)
                .all(|told| answer.any(|it| it.agrees(&told)))
        };
        self.replay.moves < answer.replay.moves && (is_within(0) || is_within(1))
    }
}

fn judge(list: &List, replay: &Replay, rules: &Rules) -> Result<Report, Refusal> {
    let (numbering, names) = (&replay.numbering, replay.numbering.names(rules));
    let fault_line = replay.fault.as_ref().map(|fault| fault.line);
    if numbering.own_names.is_some() && !rules.options.any_goal {
        let names = names.join(",");
        let detail = format!("{OWN_NAMES} Send to=any, or names={names} and the goal as to.");
        return Err(Refusal::new(UnknownPegs, [list.place.line], &detail));
    }
    if list
        .unread
        .iter()
        .any(|&line| fault_line.is_none_or(|fault| line <= fault))
    {
        return Err(Refusal::new(UnreadLine, list.unread.clone(), UNREAD));
    }
    if let Some(line) = list.odd_part {
        return Err(Refusal::new(SeveralLists, [list.place.line, line], UNCUT));
    }
    if let Some(advice) = replay.other_reading(&list.held, rules) {
        let detail = format!("The list fails at {{lines}}, but not if read another way.{advice}");
        return Err(Refusal::new(
            OtherReading,
            [fault_line.unwrap_or(list.last.line)],
            &detail,
        ));
    }
    let mut reading = list.reading.clone();
    (reading.first_line, reading.last_line) = (Some(list.place.line), Some(list.last.line));
    (reading.first_peg, reading.first_disk) = (numbering.first_peg, numbering.first_disk);
    reading.template = list.held.iter().find_map(|written| match written.wording {
        Wording::Pattern(index) => Some(rules.patterns[usize::from(index)].template()),
        _ => None,
    });
    let given = rules
        .options
        .names
        .as_ref()
        .map(|it| it.iter().map(str::to_owned).collect());
    reading.names = numbering
        .own_names
        .as_ref()
        .map(|_| names.clone())
        .or(given);
    Ok(Report::new(
        rules,
        replay.moves,
        replay.position,
        replay.fault.clone(),
        reading,
        &names,
    ))
}
