//! Whether the answer is a whole list, and no part or recap of one. `list=last` cannot settle that.

use super::candidates::{Candidates, is_short, retells};
use super::objection::Objection;
use crate::verify::play::Played;
use crate::verify::task::Task;

/// A single move within so many lines of an answer that fails may be what the answer lacks.
const LINES_BESIDE: u64 = 4;

pub(super) fn check(
    answer: &Played,
    candidates: &Candidates,
    task: &Task,
) -> Result<(), Objection> {
    if !answer.solves(task) && may_be_a_part(answer, candidates, task) {
        return Err(Objection::may_be_parts(&candidates.lists));
    }

    let mut single_moves = candidates.single_moves.iter();
    if let Some(single) = single_moves.find(|single| may_belong(single, answer, task)) {
        return Err(Objection::unread(single, vec![single.list.first_line]));
    }

    // `Final answer: 7 moves, such as A -> C and A -> B` may only be a recap, in spite of its mark.
    let is_retold =
        |other: &&Played| other.solves(task) && is_short(answer, other) && retells(answer, other);
    match candidates.lists.iter().copied().find(is_retold) {
        Some(solution) => Err(Objection::may_be_recap(&[solution, answer])),
        None => Ok(()),
    }
}

/// One list under headings that each count from 1 looks like several. Its last part begins with an
/// illegal move, or has just the moves that the parts above it lack.
fn may_be_a_part(answer: &Played, candidates: &Candidates, task: &Task) -> bool {
    let is_above = |other: &&&Played| {
        other.list.text_index == answer.list.text_index && other.list.ordinal < answer.list.ordinal
    };
    let above = candidates.lists.iter().rev().filter(is_above);

    let mut moves = u128::from(answer.list.len);
    for other in above.take_while(|other| !other.solves(task)) {
        moves += u128::from(other.list.len);
        if moves == task.fewest_moves || answer.replay.legal_moves == 0 {
            return true;
        }
    }
    false
}

/// Whether a `single` move may be the answer's first or last, in other words.
fn may_belong(single: &Played, answer: &Played, task: &Task) -> bool {
    let is_answer = single.list.ordinal == answer.list.ordinal;
    let is_in_same_place = single.list.text_index == answer.list.text_index
        && single.list.setting == answer.list.setting;

    if is_answer || !is_in_same_place {
        false
    } else if answer.solves(task) {
        may_spoil(single, answer)
    } else {
        may_complete(single, answer)
    }
}

/// Whether it stands where one more move of an answer that solves would, and is no echo.
fn may_spoil(single: &Played, answer: &Played) -> bool {
    let list = &answer.list;
    let is_above = single.list.first_line < list.first_line;
    let neighbour = if is_above { &list.first } else { &list.last };
    let is_echo = single.list.first.has_pegs_of(neighbour);

    // One blank line more sets off an introduction or a recap, but not a new move at the end.
    let is_new_at_end = !is_above && !retells(single, answer);
    let reach = list.spacing() + u64::from(is_new_at_end);

    let distance = list.distance_to(single.list.first_line);
    !is_echo && (1..=reach).contains(&distance)
}

/// Whether it may be what an answer that fails lacks.
fn may_complete(single: &Played, answer: &Played) -> bool {
    let list = &answer.list;
    let line = single.list.first_line;

    // Nothing is missing above step 1, and after an illegal move lines no longer matter.
    let is_above_step_one = line < list.first_line && list.is_numbered();
    let is_after_fault = answer
        .replay
        .fault
        .as_ref()
        .is_some_and(|fault| line > fault.line);

    list.distance_to(line) <= LINES_BESIDE && !is_above_step_one && !is_after_fault
}
