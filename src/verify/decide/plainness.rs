//! Whether an answer that fails is plain: one list, in order, that means only one thing.

use super::accounting::{Evidence, is_scenery};
use super::objection::Objection;
use crate::verify::classify::AsideKind;
use crate::verify::group::List;
use crate::verify::lines::Mark;
use crate::verify::play::Played;
use crate::verify::task::Task;

pub(super) fn check(answer: &Played, task: &Task) -> Result<(), Objection> {
    if let Some(advice) = &answer.other_reading {
        return Err(Objection::other_reading(answer, advice));
    }
    if Evidence::of(answer, task) != Evidence::None {
        return Ok(());
    }

    let list = &answer.list;
    let doubtful_line = list
        .steps
        .disorder()
        .or(mixed_in_line(list, task))
        .or(prose_line(list));
    match doubtful_line {
        Some(line) => Err(Objection::interrupted(answer, line)),
        None => Ok(()),
    }
}

/// A list that is too long and is written in several ways may have a draft or remarks mixed in:
/// `Try A->B, A->C.` right above `1. A → C`.
fn mixed_in_line(list: &List, task: &Task) -> Option<u64> {
    let is_too_long = u128::from(list.len) > task.fewest_moves;
    let irregular_steps = list
        .steps
        .are_irregular(list.len)
        .then_some(list.first_line);

    let change = list.first_change_of_opening().or(irregular_steps);
    change.filter(|_| is_too_long)
}

/// `Now with four disks:` between the moves may begin another list, unless a mark holds them
/// together.
fn prose_line(list: &List) -> Option<u64> {
    use AsideKind::{Heading, Mention, NamesOnePeg, Prose};

    if list.setting.mark != Mark::None {
        return None;
    }

    let mut lines = Vec::new();
    for tally in &list.asides.tallies {
        let is_prose = matches!(tally.aside.kind, Prose | Heading | Mention | NamesOnePeg);
        if is_prose && !is_scenery(tally, list, Evidence::None) {
            lines.extend(&tally.lines);
        }
    }

    let between_moves = list.first_line + 1..list.last_line;
    lines
        .into_iter()
        .filter(|line| between_moves.contains(line))
        .min()
}
