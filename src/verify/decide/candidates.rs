//! Which lists may be the answer: not a drawing, a recap, or a lone move in prose.

use std::cmp::Ordering;
use std::num::NonZeroU32;

use super::Reply;
use super::objection::Objection;
use crate::verify::classify::{Disk, Form};
use crate::verify::grammar::Label;
use crate::verify::group::{Context, Entry, List};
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
    pub fn of(reply: &'a Reply, task: &Task) -> Candidates<'a> {
        let mut lists = Vec::new();
        let mut single_moves = Vec::new();
        let mut last_solution = None;

        for played in &reply.lists {
            if played.solves(task) {
                last_solution = Some(played);
                lists.push(played);
                continue;
            }
            if is_drawing_or_table(played, reply, task) {
                continue;
            }

            if played.list.len == 1 {
                single_moves.push(played);
            }
            let retells_solution = last_solution.is_some_and(|solution| is_recap(played, solution));
            if !retells_solution && !is_lone_move(played, reply) {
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

/// Whether rows of bare numbers are something other than moves.
fn is_drawing_or_table(played: &Played, reply: &Reply, task: &Task) -> bool {
    let list = &played.list;
    if !list.family.may_be_drawing() {
        return false;
    }

    let mut others = reply.lists.iter();
    let runs_along_list = others.any(|other| runs_along(list, &other.list, task));

    // As the only list, or under a mark, even odd numbers were meant as moves.
    let may_be_aside = list.setting.mark == Mark::None && reply.lists.len() > 1;
    let has_only_stacks = list.moves.iter().all(is_stack);

    runs_along_list || (may_be_aside && (has_only_stacks || is_other_table(list, task)))
}

/// Whether `numbers` stand between the moves of a list in another form: `A -> C`, `3 2`, `A -> B`.
fn runs_along(numbers: &List, moves: &List, task: &Task) -> bool {
    // The start may be drawn above the first move and the end below the last, in a line for each
    // disk and a few more.
    let margin = u64::from(task.start.disks()) + 4;
    let is_near = moves
        .distance_to(numbers.first_line)
        .max(moves.distance_to(numbers.last_line))
        <= margin;
    let begins_before_end = numbers.first_line < moves.last_line;

    let is_in_same_section =
        moves.text_index == numbers.text_index && moves.setting.section == numbers.setting.section;
    let is_sure_list = !moves.family.may_be_drawing() && moves.len >= 2;

    is_sure_list && is_in_same_section && is_near && begins_before_end
}

/// `1 1`, `2 3`, `3 7`: at least half of the rows do not name two of the puzzle's pegs.
fn is_other_table(list: &List, task: &Task) -> bool {
    let is_no_move = |entry: &&Entry| {
        let mut numbers = [entry.from, entry.to]
            .into_iter()
            .filter_map(Label::as_number);
        entry.from == entry.to || numbers.any(|number| number > task.start.pegs())
    };
    list.moves.iter().filter(is_no_move).count() * 2 >= list.moves.len()
}

/// `[3, 2, 1]` falls as the disks on a peg do.
fn is_stack(entry: &Entry) -> bool {
    let bottom = match entry.disk {
        Disk::Perhaps(number) | Disk::Named(number) => number,
        Disk::InWords | Disk::Unnamed => u8::MAX,
    };
    let upper = entry.from.as_number().zip(entry.to.as_number());
    upper.is_some_and(|(middle, top)| bottom > middle && middle > top && top > 0)
}

/// `The largest disk can then go from A to C`, in a paragraph or among lines of prose.
fn is_lone_move(played: &Played, reply: &Reply) -> bool {
    let list = &played.list;
    let has_company = reply.lists.len() > 1 || reply.context.prose_lines >= 2;
    let is_among_prose = list.follows_prose && has_company && list.setting.mark == Mark::None;

    // One within another list is a line that the other list has to account for.
    let is_within = |other: &Played| {
        let lines = other.list.first_line + 1..other.list.last_line;
        other.list.text_index == list.text_index && lines.contains(&list.first_line)
    };

    list.len == 1
        && (list.first.is_in_paragraph || is_among_prose || reply.lists.iter().any(is_within))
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

    let is_in_same_text = played.list.text_index == solution.list.text_index;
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
