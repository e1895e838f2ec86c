//! Which lists may be the answer: not a drawing, a recap, or a lone move in prose.

use std::cmp::Ordering;
use std::num::NonZeroU32;

use super::Findings;
use super::objection::Objection;
use crate::verify::classify::{Disk, Form};
use crate::verify::grammar::Label;
use crate::verify::group::{Context, Entry};
use crate::verify::lines::Mark;
use crate::verify::play::Played;
use crate::verify::task::Task;

/// Lists are compared by their ends and by so many first moves, which is all that a stream keeps.
pub(in crate::verify) const MOVES_COMPARED: usize = 256;

pub(super) struct Candidates<'a> {
    pub lists: Vec<&'a Played>,
    /// Each move that stands alone, whether or not it is a list. One beside the answer may be a
    /// move of it.
    pub single_moves: Vec<&'a Played>,
}

impl<'a> Candidates<'a> {
    pub fn of(findings: &'a Findings, task: &Task) -> Candidates<'a> {
        let mut lists = Vec::new();
        let mut single_moves = Vec::new();
        let mut last_solution = None;

        for played in &findings.lists {
            if played.solves(task) {
                last_solution = Some(played);
                lists.push(played);
                continue;
            }
            if is_drawing(played, findings, task) {
                continue;
            }

            if played.list.len == 1 {
                single_moves.push(played);
            }
            let retells_solution = last_solution.is_some_and(|solution| is_recap(played, solution));
            if !retells_solution && !is_lone_move(played, findings) {
                lists.push(played);
            }
        }
        Candidates {
            lists,
            single_moves,
        }
    }

    /// The last list with the strongest mark.
    pub fn answer(&self) -> Option<&'a Played> {
        self.lists
            .iter()
            .copied()
            .max_by_key(|played| played.list.setting.mark)
    }

    /// The list that the caller asks for, counted from 1.
    pub fn numbered(&self, number: NonZeroU32, context: &Context) -> Result<&'a Played, Objection> {
        if context.forgotten.is_some() {
            return Err(Objection::too_many_lists(&self.lists));
        }
        let played = self.lists.get(number.get() as usize - 1);
        played
            .copied()
            .ok_or_else(|| Objection::no_such_list(self.lists.len()))
    }
}

/// Bare numbers draw the pegs if they run along a list in another form. Beside another list, they
/// are no list either if they all fall as a stack does, or are mostly no moves at all, as in a
/// table of how many moves each tower takes.
fn is_drawing(played: &Played, findings: &Findings, task: &Task) -> bool {
    let list = &played.list;
    if !list.family.may_be_drawing() {
        return false;
    }

    // A drawing of the start or the end may take a line for each disk, and a few more.
    let margin = u64::from(task.start.disks()) + 4;
    let runs_along = |other: &Played| {
        let other = &other.list;
        let spans_it = other.first_line <= list.first_line + margin
            && list.last_line <= other.last_line + margin;
        let is_interleaved =
            list.first_line < other.last_line && other.first_line < list.last_line + margin;
        let is_alike_placed =
            other.text == list.text && other.setting.section == list.setting.section;
        !other.family.may_be_drawing()
            && other.len >= 2
            && is_alike_placed
            && spans_it
            && is_interleaved
    };

    let joins_no_pegs = |entry: &&Entry| {
        let highest = entry.from.as_number().max(entry.to.as_number());
        entry.from == entry.to || highest > Some(task.start.pegs())
    };
    let is_other_table = list.moves.iter().filter(joins_no_pegs).count() * 2 >= list.moves.len();
    let has_no_moves = is_other_table || list.moves.iter().all(is_stack);
    let is_beside_other = list.setting.mark == Mark::None && findings.lists.len() > 1;

    (has_no_moves && is_beside_other) || findings.lists.iter().any(runs_along)
}

fn is_stack(entry: &Entry) -> bool {
    let bottom = match entry.disk {
        Disk::Perhaps(number) | Disk::Named(number) => number,
        Disk::InWords | Disk::Unnamed => u8::MAX,
    };
    let upper = entry.from.as_number().zip(entry.to.as_number());
    upper.is_some_and(|(middle, top)| bottom > middle && middle > top && top > 0)
}

/// `The largest disk can then go from A to C`, in a paragraph or among lines of prose.
fn is_lone_move(played: &Played, findings: &Findings) -> bool {
    let list = &played.list;
    let has_company = findings.lists.len() > 1 || findings.context.prose_lines >= 2;
    let is_among_prose = list.follows_prose && has_company && list.setting.mark == Mark::None;

    // One within another list is a line that the other list has to account for.
    let is_within = |other: &Played| {
        let lines = other.list.first_line + 1..other.list.last_line;
        other.list.text == list.text && lines.contains(&list.first_line)
    };

    list.len == 1
        && (list.first.is_in_paragraph || is_among_prose || findings.lists.iter().any(is_within))
}

/// `It opens with A -> C and A -> B`, below a `solution`. The stronger its mark, the more likely it
/// is a new answer, and so the shorter a recap must be.
fn is_recap(played: &Played, solution: &Played) -> bool {
    let list = &played.list;
    let is_short_enough = match list.setting.mark.cmp(&solution.list.setting.mark) {
        Ordering::Less => true,
        Ordering::Equal => is_short(played, solution),
        // `Final answer: 7 moves, starting with A -> C`
        Ordering::Greater => list.len == 1 && list.family.form == Form::Words,
    };
    is_short_enough && !played.is_part && retells(played, solution)
}

/// Whether it has fewer than half the moves of `solution`.
pub(super) fn is_short(played: &Played, solution: &Played) -> bool {
    played.list.len * 2 < solution.list.len
}

/// Whether it only tells some of the moves of `solution` again, in order. A few moves may not show
/// how their pegs count, so it is enough if they are written alike.
pub(super) fn retells(played: &Played, solution: &Played) -> bool {
    let written = |played: &'_ Played| -> Vec<[Label; 2]> {
        let moves = played.list.moves.iter().take(MOVES_COMPARED);
        moves.map(|entry| [entry.from, entry.to]).collect()
    };
    let meant = |played: &'_ Played| -> Vec<[u8; 2]> {
        let moves = played.list.moves.iter().take(MOVES_COMPARED);
        let meanings = moves.map(|entry| played.replay.numbering.meaning(entry));
        meanings.map(|meant| [meant.from, meant.to]).collect()
    };

    let is_in_same_text = played.list.text == solution.list.text;
    let is_shorter = played.list.len < solution.list.len;
    is_in_same_text
        && is_shorter
        && (is_within(&written(played), &written(solution))
            || is_within(&meant(played), &meant(solution)))
}

fn is_within<T: PartialEq>(some: &[T], all: &[T]) -> bool {
    let mut rest = all.iter();
    some.iter().all(|wanted| rest.any(|next| next == wanted))
}
