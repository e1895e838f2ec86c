//! Picks the list that is the answer, and tells whether another may be meant.

use super::list::{Gap, List};
use super::options::WhichList;
use super::replay::Replay;
use super::rules::{Played, Rules};
use super::written::Strength;

/// More lists than this are not compared.
const MOST_LISTS: usize = 10_000;

#[derive(Default)]
pub(super) struct Choice {
    /// The line at which each list starts.
    pub starts: Vec<u64>,
    pub answer: Option<(List, Replay)>,
    /// Whether a member of a JSON body is an empty list of moves.
    pub has_empty_list: bool,
    has_members: bool,
    /// Whether nothing but a heading, or the like, parts the answer from a list beside it.
    is_in_parts: bool,
    lists_differ: bool,
    /// Whether a later list, or a part of the answer, may be what was meant.
    has_rival: bool,
    /// The strongest mark of a list that solves the puzzle.
    solved_with: Option<Strength>,
    longest: u64,
    /// The moves in all lists, but for those that repeat the one before.
    total: u64,
}

impl Choice {
    pub fn is_full(&self) -> bool {
        self.starts.len() > MOST_LISTS
    }

    pub fn add(&mut self, mut list: List, below: &Gap, rules: &Rules) {
        let replay = list.close(below, rules);
        let is_in_doubt = list.place.strength == Strength::Unmarked && !replay.solves(rules);
        let cut = if is_in_doubt { replay.rival_part(&list.held, rules) } else { None };
        let may_be_cut = replay.moves == list.held.len() as u64 && list.unread.is_empty();
        let Some(cut) = cut.filter(|_| may_be_cut) else {
            list.late_part = cut.map(|cut| list.held[cut].place.line).or(list.late_part);
            return self.compare(list, replay, false, rules);
        };
        // The parts are kept as lists, so that the caller can choose one.
        for moves in [&list.held[..cut], &list.held[cut..]] {
            let mut part = List::new(moves[0], rules);
            moves[1..].iter().for_each(|&written| part.push(written, rules));
            let replay = part.close(&Gap::default(), rules);
            self.compare(part, replay, true, rules);
        }
    }

    fn compare(&mut self, list: List, replay: Replay, is_part: bool, rules: &Rules) {
        let (place, solves) = (list.place, replay.solves(rules));
        let is_repeat = self.answer.as_ref().is_some_and(|(_, answer)| are_same(answer, &replay));
        self.starts.push(place.line);
        self.solved_with = self.solved_with.max(solves.then_some(place.strength));
        self.longest = self.longest.max(replay.moves);
        self.total += if is_repeat { 0 } else { replay.moves };
        self.lists_differ |= self.answer.is_some() && !is_repeat;
        self.has_members |= self.answer.iter().any(|(it, _)| it.place.member != place.member);
        let adjoins = |it: &List| it.place.is_with(place) && it.last.wording == list.last.wording;
        self.is_in_parts |= self.answer.iter().any(|(answer, _)| adjoins(answer));
        match (rules.options.list, &self.answer) {
            (Some(WhichList::Number(it)), _) if it.get() as usize != self.starts.len() => {}
            (None, Some((answer, played))) if answer.place.strength > place.strength => {
                let is_retold = || is_repeat || retells(&replay, played);
                self.has_rival |= if played.solves(rules) { !is_retold() } else { solves };
            }
            _ => (self.answer, self.has_rival) = (Some((list, replay)), is_part),
        }
    }

    /// Whether another list than the answer may be what the writer meant.
    pub fn is_unclear(&self, list: &List, replay: &Replay, rules: &Rules) -> bool {
        let (moves, total) = (u128::from(replay.moves), u128::from(self.total));
        let (fewest, strength) = (rules.fewest_moves, list.place.strength);
        // The lists may be the parts of one, under headings that each count from 1.
        let is_part = moves < fewest && total.abs_diff(fewest) <= 1 + fewest / 4;
        let is_for_more_disks = moves > fewest.saturating_mul(2);
        let is_odd = match strength {
            Strength::Unmarked if self.longest > replay.moves || is_for_more_disks => true,
            Strength::Unmarked => is_part && replay.fault.is_some(),
            _ => is_part && self.is_in_parts,
        };
        let is_beaten = self.solved_with >= Some(strength) || self.lists_differ && is_odd;
        // The members of a JSON body have no order.
        let members_differ = self.has_members && self.lists_differ || self.has_empty_list;
        self.has_rival || members_differ || is_beaten && !replay.solves(rules)
    }
}

/// Whether two moves agree, if the pegs of the `one` are moved along by `shift`.
fn agree(one: &Played, shift: u8, other: &Played) -> bool {
    let disks_agree = one.disk.zip(other.disk).is_none_or(|(one, other)| one == other);
    (one.from + shift, one.to + shift) == (other.from, other.to) && disks_agree
}

fn are_same(one: &Replay, other: &Replay) -> bool {
    (one.moves, one.legal_moves, one.position) == (other.moves, other.legal_moves, other.position)
        && one.trail.iter().zip(&other.trail).all(|(one, other)| agree(one, 0, other))
}

/// Whether `told` is some of `answer`'s moves, in order. A few may not show that pegs count from 0.
fn retells(told: &Replay, answer: &Replay) -> bool {
    let is_within = |shift| {
        let mut answer = answer.trail.iter();
        told.trail.iter().all(|told| answer.any(|played| agree(told, shift, played)))
    };
    told.moves < answer.moves && (is_within(0) || is_within(1))
}
