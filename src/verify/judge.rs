//! Gives the answer its verdict, or says why there is none and what to send instead.

use super::lists::Lists;
use super::refusal::{Refusal, Unclear};
use super::report::{Reading, Report};
use super::rules::Rules;
use super::written::Wording;
use crate::shorten::shorten;

const UNREAD: &str = "What looks like a move could not be read, at {lines}. Write it like the \
                      other moves or remove it, or send a template that fits only the moves.";
const SEVERAL: &str = "The body holds lists that differ, starting at {lines}. Send one alone, or \
                       choose with list=last or a number such as list=1.";
const UNCUT: &str = "The body holds several lists, starting at {lines}. Send one alone, with \
                     nothing between its moves.";
const OWN_NAMES: &str = "The list has its own names for the pegs, so its goal cannot be told.";
const FORMS: &str = "Write moves as 'Move disk 1 from A to C', 'A -> C', [1,0,2] or '1 3', or \
                     send template or names.";

pub(super) fn judge(lists: &Lists, text: &str, rules: &Rules) -> Result<Report, Refusal> {
    let (choice, options) = (&lists.choice, &rules.options);
    let Some((list, replay)) = &choice.answer else { return without_list(lists, text, rules) };
    let (numbering, names) = (&replay.numbering, replay.numbering.names(rules));
    let fault_line = replay.fault.map(|(written, ..)| written.place.line);
    if choice.is_full() || options.list.is_none() && choice.is_unclear(list, replay, rules) {
        let detail = if choice.is_full() { UNCUT } else { SEVERAL };
        return Err(Refusal::new(Unclear::SeveralLists, choice.starts.clone(), detail));
    }
    if numbering.has_own_names && !options.any_goal {
        let names = names.join(",");
        let detail = format!("{OWN_NAMES} Send to=any, or names={names} and the goal as to.");
        return Err(Refusal::new(Unclear::UnknownPegs, [list.place.line], detail));
    }
    if list.unread.iter().any(|&line| fault_line.is_none_or(|fault| line <= fault)) {
        return Err(Refusal::new(Unclear::UnreadLine, list.unread.clone(), UNREAD));
    }
    if let Some(line) = list.late_part {
        return Err(Refusal::new(Unclear::SeveralLists, [list.place.line, line], UNCUT));
    }
    if let Some(advice) = replay.other_reading(&list.held, rules) {
        let line = fault_line.unwrap_or(list.last.place.line);
        let detail = format!("The list fails at line {line}, but not if read another way.{advice}");
        return Err(Refusal::new(Unclear::OtherReading, [line], detail));
    }
    let mut reading = list.reading.clone();
    (reading.first_peg, reading.first_disk) = (numbering.first_peg, numbering.first_disk);
    reading.template = list.held.iter().find_map(|written| match written.wording {
        Wording::Pattern(index) => Some(rules.patterns[usize::from(index)].template()),
        _ => None,
    });
    let given = options.names.as_ref().map(|it| it.iter().map(str::to_owned).collect());
    reading.names = if numbering.has_own_names { Some(names.clone()) } else { given };
    Ok(Report::new(rules, replay.moves, replay.position, replay.fault(rules), reading, &names))
}

fn without_list(lists: &Lists, text: &str, rules: &Rules) -> Result<Report, Refusal> {
    let template = rules.options.template.as_ref().map(ToString::to_string);
    let start = shorten(text.trim_start().lines().next().unwrap_or_default(), 30);
    let detail = match (lists.choice.starts.len(), lists.gap.unread.first(), &template) {
        (count @ 1.., ..) => format!("There is no such list. Send list=last, or up to {count}."),
        (_, Some((place, _)), _) => {
            return Err(Refusal::new(Unclear::UnreadLine, [place.line], UNREAD));
        }
        _ if rules.fewest_moves == 0 || lists.choice.has_empty_list => {
            let reading = Reading { template, ..Reading::default() };
            return Ok(Report::new(rules, 0, rules.start, None, reading, &[]));
        }
        _ if start.is_empty() => format!("The body is empty. {FORMS}"),
        (.., Some(it)) => format!("No line fits the template {it:?}. Correct it, or send names."),
        _ => format!("No move was found in the text that begins {start:?}. {FORMS}"),
    };
    Err(Refusal::new(Unclear::NoMoves, [], detail))
}
