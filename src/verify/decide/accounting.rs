//! Whether every line in or beside the answer is accounted for.
//!
//! Two questions are asked of each aside. Does it stand near enough to be one of the moves? And is
//! it scenery, which is a drawing or a line that recurs along the list?

use super::objection::Objection;
use crate::verify::classify::{AsideKind, Form, WrittenMove};
use crate::verify::group::{List, Tally};
use crate::verify::play::Played;
use crate::verify::task::Task;

/// What shows that a list was read whole.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Evidence {
    /// It solves the puzzle.
    Solves,
    /// It fails, but its steps count 1, 2, 3. So no move is missing between them.
    Numbered,
    None,
}

impl Evidence {
    pub fn of(played: &Played, task: &Task) -> Evidence {
        if played.solves(task) {
            Evidence::Solves
        } else if played.list.is_numbered() {
            Evidence::Numbered
        } else {
            Evidence::None
        }
    }
}

/// Where a line stands, from the nearest to the farthest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Nearness {
    Within,
    /// Where one more move would stand, above the list or below it.
    Beside,
    /// One line further, as after a blank line.
    Near,
    Far,
}

pub(super) fn check(answer: &Played, task: &Task) -> Result<(), Objection> {
    let evidence = Evidence::of(answer, task);

    // Under a template, a list that solves shows that the lines which do not fit were no moves.
    if evidence == Evidence::Solves && task.options.template.is_some() {
        return Ok(());
    }

    let mut lines = unaccounted_lines(&answer.list, evidence);

    // `One might move B to A` is read as a move, and gives itself away only by its wording.
    if evidence == Evidence::None {
        lines.extend(answer.list.odd_lines());
    }

    if evidence == Evidence::Solves && !answer.list.is_numbered() {
        lines.extend(titles_at_ends(&answer.list));
    }

    // After an illegal move, lines no longer matter.
    if let Some(fault) = &answer.replay.fault {
        lines.retain(|&line| line <= fault.line);
    }

    if lines.is_empty() {
        Ok(())
    } else {
        Err(Objection::unread(answer, lines))
    }
}

fn unaccounted_lines(list: &List, evidence: Evidence) -> Vec<u64> {
    let mut lines = Vec::new();
    for tally in &list.asides.tallies {
        if is_scenery(tally, list, evidence) {
            continue;
        }
        for &line in &tally.lines {
            if may_be_move(tally.aside.kind, nearness(line, list), list, evidence) {
                lines.push(line);
            }
        }
    }
    lines
}

/// With an odd number of disks, the first and the last move go from the start to the goal. So
/// `Solving from A to C` or `Total: 6 moves from A to C` could stand in for one that is missing.
fn titles_at_ends(list: &List) -> Vec<u64> {
    let may_be_title = |written: &WrittenMove| {
        let states_task = written.from == list.first.from && written.to == list.last.to;
        // A prompt may stand before the first move, but `Goal: A -> C` at the end is no prompt.
        let stands_out = list.is_odd(written) || (written.has_prompt && !list.first.has_prompt);
        written.form == Form::Words && states_task && stands_out && !written.disk.is_named()
    };

    let ends = [(&list.first, list.first_line), (&list.last, list.last_line)];
    let titles = ends
        .into_iter()
        .filter(|(written, _)| may_be_title(written));
    titles.map(|(_, line)| line).collect()
}

fn nearness(line: u64, list: &List) -> Nearness {
    let distance = list.distance_to(line);
    match distance {
        0 => Nearness::Within,
        _ if distance <= list.spacing() => Nearness::Beside,
        _ if distance == list.spacing() + 1 => Nearness::Near,
        _ => Nearness::Far,
    }
}

/// The more an aside is like a move, the farther off it still counts.
fn may_be_move(kind: AsideKind, nearness: Nearness, list: &List, evidence: Evidence) -> bool {
    match kind {
        AsideKind::SendsDisk => nearness <= Nearness::Near,
        AsideKind::NamesTwoPegs => nearness <= Nearness::Beside,

        // `2,0` may be a broken row. Beside a list in words it is more likely a sum or a date.
        AsideKind::Values if list.family.form != Form::Words => nearness <= Nearness::Beside,
        AsideKind::Values | AsideKind::Trace => nearness == Nearness::Within,

        // Outside the list, a move of another family begins a list of its own.
        AsideKind::OtherMove => nearness == Nearness::Within,

        // These are too vague to count against a list that solves, but may be what one lacks.
        AsideKind::NamesOnePeg => evidence == Evidence::None && nearness == Nearness::Within,
        AsideKind::Mention => match evidence {
            Evidence::Solves => false,
            Evidence::Numbered => nearness == Nearness::Beside,
            Evidence::None => nearness <= Nearness::Beside,
        },

        AsideKind::Heading | AsideKind::Prose | AsideKind::Drawing | AsideKind::Border => false,
    }
}

/// A drawing, or a line that recurs along the list. But without evidence, a recurring line that is
/// like a move may be the program's second wording, and is not excused.
pub(super) fn is_scenery(tally: &Tally, list: &List, evidence: Evidence) -> bool {
    let is_like_move = match tally.aside.kind {
        AsideKind::Drawing | AsideKind::Border => return true,
        AsideKind::SendsDisk | AsideKind::OtherMove => true,
        AsideKind::NamesOnePeg | AsideKind::NamesTwoPegs => true,
        AsideKind::Values => list.family.form != Form::Words,
        AsideKind::Trace | AsideKind::Mention | AsideKind::Heading | AsideKind::Prose => false,
    };
    let may_be_second_wording = is_like_move && evidence == Evidence::None;
    let runs_along = tally.lines.iter().any(|&line| list.distance_to(line) == 0);

    runs_along && tally.recurs(list.len) && !may_be_second_wording
}
