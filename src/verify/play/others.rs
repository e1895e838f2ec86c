//! What else a list that fails may have meant.

use super::Played;
use super::numbering::{Numbering, PegSource};
use super::replay::Replay;
use crate::verify::classify::{Disk, Form};
use crate::verify::grammar::Grammar;
use crate::verify::group::{Entry, List};
use crate::verify::lines::Mark;
use crate::verify::options::{FirstDisk, FirstPeg};
use crate::verify::task::Task;

/// A reading that stays legal for so many more moves is hardly chance.
const FAR_MORE_MOVES: u64 = 3;

/// One way in which the list may count otherwise, and what to send if it does.
struct Change {
    apply: fn(&mut Numbering),
    advice: &'static str,
}

/// What to send instead, if the list fails but does far better when it is read in another way.
pub(super) fn other_reading(
    list: &List,
    replay: &Replay,
    grammar: &Grammar,
    task: &Task,
) -> Option<String> {
    if replay.solves(task) {
        return None;
    }
    if names_disks_for_pegs(list) {
        return Some(
            "If its first number is a disk, name the peg that the disk leaves too.".into(),
        );
    }

    // Each set of changes is tried, since a list may count both pegs and disks otherwise.
    let mut readings = vec![(replay.numbering.clone(), Vec::new())];
    for change in changes(list, &replay.numbering, grammar, task) {
        for (mut numbering, mut advice) in readings.clone() {
            (change.apply)(&mut numbering);
            advice.push(change.advice);
            readings.push((numbering, advice));
        }
    }

    let does_far_better = |(numbering, _): &&(Numbering, _)| {
        let trial = try_moves(&list.moves, numbering, task);
        trial.solves || trial.legal_moves >= replay.legal_moves + FAR_MORE_MOVES
    };
    let (_, advice) = readings[1..].iter().find(does_far_better)?;
    Some(advice.join(" "))
}

/// What neither the caller nor a word of the list has settled.
fn changes(list: &List, numbering: &Numbering, grammar: &Grammar, task: &Task) -> Vec<Change> {
    let mut changes = Vec::new();

    let may_count_otherwise = list.first.from.is_number() && task.options.first_peg.is_none();
    if may_count_otherwise && numbering.source != PegSource::Counted(FirstPeg::Zero) {
        changes.push(Change {
            apply: |numbering| numbering.count_from(FirstPeg::Zero),
            advice: "If the pegs count from 0, send first_peg=0.",
        });
    }
    if may_count_otherwise && numbering.source != PegSource::Counted(FirstPeg::One) {
        changes.push(Change {
            apply: |numbering| numbering.count_from(FirstPeg::One),
            advice: "If the pegs count from 1, send first_peg=1.",
        });
    }

    let first_disk = numbering
        .first_disk
        .filter(|_| task.options.first_disk.is_none());
    if first_disk == Some(FirstDisk::Zero) {
        changes.push(Change {
            apply: |numbering| numbering.first_disk = Some(FirstDisk::One),
            advice: "If the disks count from 1, send first_disk=1.",
        });
    }
    if first_disk.is_some() {
        changes.push(Change {
            apply: |numbering| numbering.has_largest_disk_first = true,
            advice: "If the largest disk has the lowest number, number them from the smallest.",
        });
    }

    if !is_directed(list.first.form, grammar) {
        changes.push(Change {
            apply: |numbering| numbering.is_swapped = true,
            advice: "Send a template that shows where {from} and {to} stand.",
        });
    }
    changes
}

/// Whether a word, an arrow, a header or the caller says which peg is `from`.
fn is_directed(form: Form, grammar: &Grammar) -> bool {
    let wording = grammar.wording_of(form.wording());
    wording.map_or(!form.is_bare(), |wording| wording.is_directed)
}

/// `Move 1 to 3` may name a disk and where it goes. Disks begin to move in the order 1, 2, 1, 3.
fn names_disks_for_pegs(list: &List) -> bool {
    let names_disk = |(entry, disk): (&Entry, u8)| {
        entry.from.as_number() == Some(disk) && !matches!(entry.disk, Disk::Named(_))
    };
    let is_in_words = list.family.form == Form::Words;
    is_in_words && list.moves.len() >= 3 && list.moves.iter().zip([1, 2, 1, 3]).all(names_disk)
}

/// A break in a failing list, if the moves before it or after it solve the puzzle alone. A single
/// move is no part, but a stray.
pub(super) fn place_to_divide(played: &Played, task: &Task) -> Option<usize> {
    let list = &played.list;
    let is_surely_one = list.setting.mark != Mark::None || list.is_numbered();
    if is_surely_one || played.solves(task) {
        return None;
    }

    let solves = |moves: &[Entry]| try_moves(moves, &played.replay.numbering, task).solves;
    list.breaks.iter().copied().rfind(|&cut| {
        let (head, tail) = list.moves.split_at(cut);
        head.len().min(tail.len()) >= 2 && (solves(tail) || solves(head))
    })
}

struct Trial {
    legal_moves: u64,
    solves: bool,
}

fn try_moves(moves: &[Entry], numbering: &Numbering, task: &Task) -> Trial {
    let mut position = task.start;
    let is_legal = |entry: &&Entry| {
        let meant = numbering.meaning(entry);
        position.play(meant.from, meant.to, meant.disk).is_ok()
    };
    let legal_moves = moves.iter().take_while(is_legal).count();

    Trial {
        legal_moves: legal_moves as u64,
        solves: legal_moves == moves.len() && task.is_goal(&position),
    }
}
