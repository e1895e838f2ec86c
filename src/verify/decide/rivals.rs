//! Whether another list than the answer may be the one that was meant.

use super::Findings;
use super::candidates::{Candidates, MOVES_COMPARED, is_short, retells};
use super::objection::Objection;
use crate::verify::group::Context;
use crate::verify::lines::Mark;
use crate::verify::play::Played;
use crate::verify::task::Task;

/// A single move within so many lines of an answer that fails may be what the answer lacks.
const LINES_BESIDE: u64 = 4;

pub(super) fn check(
    answer: &Played,
    candidates: &Candidates,
    findings: &Findings,
    task: &Task,
) -> Result<(), Objection> {
    let context = &findings.context;
    check_later_mark(answer, context)?;

    let solves = answer.solves(task);
    if !solves && may_be_a_part(answer, candidates, task) {
        return Err(Objection::may_be_parts(&candidates.lists));
    }
    let mut single_moves = candidates.single_moves.iter();
    if let Some(single) = single_moves.find(|single| may_belong(single, answer, task)) {
        return Err(Objection::unread(single, vec![single.list.first_line]));
    }

    // `Final answer: 7 moves, such as A -> C and A -> B` may only be a recap, in spite of its mark.
    let is_retold =
        |other: &&Played| other.solves(task) && is_short(answer, other) && retells(answer, other);
    if let Some(solution) = candidates.lists.iter().copied().find(is_retold) {
        return Err(Objection::may_be_recap(&[solution, answer]));
    }

    let has_forgotten_stronger = context.forgotten > Some(answer.list.setting.mark);
    if has_forgotten_stronger {
        return Err(Objection::too_many_lists(&candidates.lists));
    }

    // With `list=last`, the caller has said that other lists do not matter.
    if task.options.list.is_some() {
        return Ok(());
    }

    let mut others = candidates
        .lists
        .iter()
        .filter(|other| !is_same(other, answer));
    let has_rival = others.any(|other| is_rival(other, answer, task));
    let may_have_rival = findings.has_empty_list || (!solves && context.forgotten.is_some());
    if has_rival || may_have_rival || answer.is_part {
        return Err(Objection::several_lists(&candidates.lists));
    }
    Ok(())
}

/// `Final answer: disk 1 to C, …` below a draft was meant as the answer, though it cannot be read.
fn check_later_mark(answer: &Played, context: &Context) -> Result<(), Objection> {
    let list = &answer.list;
    let Some(stray) = context.marked_stray else {
        return Ok(());
    };

    let is_later = stray.text == list.text && stray.line > list.last_line;
    if is_later && stray.mark >= list.setting.mark {
        return Err(Objection::unread(answer, vec![stray.line]));
    }
    Ok(())
}

/// For an `other` list that differs from the answer.
fn is_rival(other: &Played, answer: &Played, task: &Task) -> bool {
    // The members of a JSON body have no order.
    if other.list.text != answer.list.text {
        return true;
    }

    let is_later = other.list.ordinal > answer.list.ordinal;
    if answer.solves(task) {
        return is_later;
    }

    let setting = answer.list.setting;
    let shares_mark = setting.mark == Mark::None || other.list.setting.section == setting.section;
    let is_as_strong = other.list.setting.mark == setting.mark;

    shares_mark || (other.solves(task) && (is_later || is_as_strong))
}

/// One list under headings that each count from 1 looks like several. Its last part begins with an
/// illegal move, or has just the moves that the parts above it lack.
fn may_be_a_part(answer: &Played, candidates: &Candidates, task: &Task) -> bool {
    let is_above = |other: &&&Played| {
        other.list.text == answer.list.text && other.list.ordinal < answer.list.ordinal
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

/// Whether a `single` move stands where one more of the answer's moves could, and so may be its
/// first or last in other words.
fn may_belong(single: &Played, answer: &Played, task: &Task) -> bool {
    let list = &answer.list;
    let line = single.list.first_line;
    if single.list.ordinal == list.ordinal
        || single.list.text != list.text
        || single.list.setting != list.setting
    {
        return false;
    }

    let is_above = line < list.first_line;
    let distance = list.distance_to(line);

    if let Some(fault) = &answer.replay.fault
        && line > fault.line
    {
        // After an illegal move, lines no longer matter.
        false
    } else if !answer.solves(task) {
        distance <= LINES_BESIDE && !(is_above && list.is_numbered())
    } else if single
        .list
        .first
        .has_pegs_of(if is_above { &list.first } else { &list.last })
    {
        false
    } else {
        // One blank line more is enough to set off an introduction or a recap, but not a new move.
        let is_set_off = is_above || retells(single, answer);
        (1..=list.spacing() + u64::from(!is_set_off)).contains(&distance)
    }
}

/// Whether two lists have the same moves, however they are written.
fn is_same(one: &Played, other: &Played) -> bool {
    let ending = |played: &Played| {
        (
            played.list.len,
            played.replay.legal_moves,
            played.replay.position,
        )
    };
    if ending(one) != ending(other) {
        return false;
    }

    let mut pairs = one
        .list
        .moves
        .iter()
        .zip(&other.list.moves)
        .take(MOVES_COMPARED);
    pairs.all(|(entry, other_entry)| {
        let meant = one.replay.numbering.meaning(entry);
        let other_meant = other.replay.numbering.meaning(other_entry);
        (meant.from, meant.to) == (other_meant.from, other_meant.to)
    })
}
