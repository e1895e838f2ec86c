//! Whether the answer itself was understood: its pegs, and every line in or beside it.

use std::ops::RangeInclusive;

use super::objection::Objection;
use crate::verify::classify::{AsideKind, Form};
use crate::verify::grammar::Grammar;
use crate::verify::group::{List, Tally};
use crate::verify::lines::Mark;
use crate::verify::play::{PegSource, Played};
use crate::verify::task::Task;

pub(super) fn check_pegs(played: &Played, grammar: &Grammar, task: &Task) -> Result<(), Objection> {
    let numbering = &played.replay.numbering;
    let has_own_names = numbering.source == PegSource::Own;
    if has_own_names && !task.options.any_goal {
        return Err(Objection::unknown_pegs(
            played,
            &numbering.names(&grammar.pegs, task),
        ));
    }

    let fault = played.replay.fault.as_ref().zip(played.replay.illegal_move);
    let Some((fault, entry)) = fault else {
        return Ok(());
    };
    let Some(unknown) = [entry.from, entry.to]
        .into_iter()
        .find(|&label| !numbering.has_peg(label))
    else {
        return Ok(());
    };

    // `the middle rod` among letters, or `leftmost` beside `left` in a list of just the right
    // length, is more likely another name for a peg than a peg too many.
    let has_right_length = u128::from(played.list.len) == task.fewest_moves;
    let may_be_other_name = if has_own_names {
        has_right_length
    } else {
        unknown.is_name()
    };
    if may_be_other_name {
        return Err(Objection::unread(played, vec![fault.line]));
    }
    Ok(())
}

pub(super) fn check_lines(played: &Played, task: &Task) -> Result<(), Objection> {
    let solves = played.solves(task);

    // Under a template, a list that solves shows that the lines which do not fit were no moves.
    if solves && task.options.template.is_some() {
        return Ok(());
    }

    let mut unread = unaccounted_lines(&played.list, solves);
    if !solves && !played.list.is_numbered() {
        unread.extend(played.list.odd_lines());
    }
    // After an illegal move, lines no longer matter.
    if let Some(fault) = &played.replay.fault {
        unread.retain(|&line| line <= fault.line);
    }
    if !unread.is_empty() {
        return Err(Objection::unread(played, unread));
    }

    if solves {
        return Ok(());
    }
    if let Some(advice) = &played.other_reading {
        return Err(Objection::other_reading(played, advice));
    }
    match first_interruption(&played.list, task) {
        Some(line) => Err(Objection::interrupted(played, line)),
        None => Ok(()),
    }
}

/// The lines in or beside the list that may be moves, and are not scenery.
fn unaccounted_lines(list: &List, solves: bool) -> Vec<u64> {
    let mut lines = Vec::new();
    for tally in list
        .asides
        .tallies
        .iter()
        .filter(|tally| !is_scenery(tally, list, solves))
    {
        let matters = |line: &&u64| may_be_move(tally.aside.kind, **line, list, solves);
        lines.extend(tally.lines.iter().filter(matters));
    }
    lines
}

/// Scenery is a drawing, or a line that recurs along the list, such as a trace. But in a list that
/// fails, a recurring line that looks like a move may be the program's second wording.
fn is_scenery(tally: &Tally, list: &List, solves: bool) -> bool {
    let looks_like_move = match tally.aside.kind {
        AsideKind::Drawing | AsideKind::Rule => return true,
        AsideKind::SendsDisk
        | AsideKind::NamesOnePeg
        | AsideKind::NamesTwoPegs
        | AsideKind::OtherMove => true,
        AsideKind::Values => list.family.form != Form::Words,
        AsideKind::Trace | AsideKind::Mention | AsideKind::Heading | AsideKind::Prose => false,
    };
    tally.recurs(list.len) && (solves || !looks_like_move || list.is_numbered())
}

/// Whether an aside of this `kind` on this `line` may be one of the list's moves.
fn may_be_move(kind: AsideKind, line: u64, list: &List, solves: bool) -> bool {
    let is_within = reach(list, 0).contains(&line);
    let is_in_or_beside = reach(list, list.spacing()).contains(&line);

    match kind {
        // It is so like a move that even a blank line does not part it from the list.
        AsideKind::SendsDisk => reach(list, list.spacing() + 1).contains(&line),
        AsideKind::NamesTwoPegs => is_in_or_beside,
        AsideKind::Values if list.family.form != Form::Words => is_in_or_beside,
        // Outside the list, a move of another family begins a list of its own.
        AsideKind::Values | AsideKind::Trace | AsideKind::OtherMove => is_within,
        AsideKind::NamesOnePeg => !solves && is_within && !list.is_numbered(),
        AsideKind::Mention => !solves && is_in_or_beside && !(is_within && list.is_numbered()),
        AsideKind::Heading | AsideKind::Prose | AsideKind::Drawing | AsideKind::Rule => false,
    }
}

/// The lines of the list, and `margin` more on each side.
fn reach(list: &List, margin: u64) -> RangeInclusive<u64> {
    list.first_line.saturating_sub(margin)..=list.last_line + margin
}

/// Where a failing list may really be two, or be out of order. That is at prose between its moves,
/// unless a mark or its steps hold it together. And a list that is too long and is written in
/// several ways may have a draft or a trace mixed in.
fn first_interruption(list: &List, task: &Task) -> Option<u64> {
    if let Some(line) = list.steps.disorder() {
        return Some(line);
    }
    if list.setting.mark != Mark::None || list.is_numbered() {
        return None;
    }
    if u128::from(list.len) > task.fewest_moves
        && let Some(line) = list.first_change_of_opening()
    {
        return Some(line);
    }

    let is_prose = |tally: &&Tally| {
        let kind = tally.aside.kind;
        matches!(
            kind,
            AsideKind::Prose | AsideKind::Heading | AsideKind::Mention | AsideKind::NamesOnePeg
        ) && !is_scenery(tally, list, false)
    };
    let lines = list
        .asides
        .tallies
        .iter()
        .filter(is_prose)
        .flat_map(|tally| &tally.lines);
    lines
        .copied()
        .filter(|&line| list.first_line < line && line < list.last_line)
        .min()
}
