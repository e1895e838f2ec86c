//! Whether another list than the answer may be the one that was meant.

use super::Reply;
use super::candidates::{Candidates, MOVES_COMPARED};
use super::objection::Objection;
use crate::verify::group::Context;
use crate::verify::lines::Mark;
use crate::verify::play::Played;
use crate::verify::task::Task;

pub(super) fn check(
    answer: &Played,
    candidates: &Candidates,
    reply: &Reply,
    task: &Task,
) -> Result<(), Objection> {
    check_later_mark(answer, &reply.context)?;

    let forgotten = reply.context.forgotten;
    let has_forgotten_stronger = forgotten.is_some_and(|mark| mark > answer.list.setting.mark);
    if has_forgotten_stronger {
        return Err(Objection::too_many_lists(&candidates.lists));
    }

    // With `list=last`, the caller has said that other lists do not matter.
    if task.options.list.is_some() {
        return Ok(());
    }

    let differs = |other: &&&Played| !is_same(other, answer);
    let mut others = candidates.lists.iter().filter(differs);
    let has_rival = others.any(|other| is_rival(other, answer, task));
    let may_have_forgotten_rival = forgotten.is_some() && !answer.solves(task);

    if has_rival || may_have_forgotten_rival || reply.has_empty_list || answer.is_part {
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

    let is_later = stray.text_index == list.text_index && stray.line > list.last_line;
    if is_later && stray.mark >= list.setting.mark {
        return Err(Objection::unread(answer, vec![stray.line]));
    }
    Ok(())
}

/// Whether an `other` list, which differs from the answer, may be the one that was meant.
fn is_rival(other: &Played, answer: &Played, task: &Task) -> bool {
    // The members of a JSON body have no order.
    if other.list.text_index != answer.list.text_index {
        return true;
    }

    // A later list may be a correction, even of an answer that solves.
    let is_later = other.list.ordinal > answer.list.ordinal;
    if answer.solves(task) {
        return is_later;
    }

    // Only a mark of its own sets an answer that fails apart from other lists.
    let setting = answer.list.setting;
    let has_own_mark = setting.mark != Mark::None && other.list.setting.section != setting.section;
    if !has_own_mark {
        return true;
    }

    let is_as_strong = other.list.setting.mark == setting.mark;
    other.solves(task) && (is_later || is_as_strong)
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
