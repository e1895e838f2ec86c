//! Stage 5: gathers classified lines into lists.
//!
//! Each family of moves has its own open list, so words and rows may alternate. An aside is noted
//! by every open list, since only a list's later moves show whether the aside is within it.

mod asides;
mod family;
mod list;
mod openings;
mod steps;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

pub(super) use asides::Tally;
pub(super) use family::Family;
pub(super) use list::{Entry, List, Relation};

use super::classify::{Aside, AsideKind, Item, WrittenMove};
use super::grammar::Grammar;
use super::lines::{Line, Mark};

/// Beyond so many lists, the earlier half is forgotten, so that memory is bounded.
const MOST_LISTS: usize = 1000;

/// So many asides above a list's first move are noted by that list.
const MOST_ASIDES_ABOVE: usize = 4;

/// The lists of a body, and what else `decide` has to know of it.
#[derive(Default)]
pub(super) struct Grouped {
    /// In the order in which they begin.
    pub lists: Vec<List>,
    pub context: Context,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Context {
    /// The strongest mark among the lists that were forgotten, if any were.
    pub forgotten: Option<Mark>,
    /// The last line with the strongest mark that is in no list, and yet sends a disk to a peg.
    pub marked_stray: Option<Stray>,
    /// How many lines hold words but no move.
    pub prose_lines: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stray {
    pub text_index: usize,
    pub line: u64,
    pub mark: Mark,
}

#[derive(Default)]
pub(super) struct Grouper {
    grouped: Grouped,
    open: Vec<OpenList>,
    /// Which of the body's texts is being read.
    text_index: usize,
    section: u64,
    /// How many lists have begun.
    begun: usize,
    /// The latest asides since the last move or heading, each with its line.
    above: VecDeque<(u64, Aside)>,
    has_prose_above: bool,
}

struct OpenList {
    list: List,
    /// The list before, which is kept for one more move after an oddly worded move began `list`. If
    /// the next move is worded as before, the odd one joins this list. Otherwise this one is
    /// closed.
    interrupted: Option<List>,
}

impl Grouper {
    /// The lines that follow are those of the text with this index.
    pub fn begin_text(&mut self, text_index: usize) {
        self.close_all();
        self.text_index = text_index;
        self.section = 0;
        self.has_prose_above = false;
    }

    pub fn add(&mut self, line: &Line, item: &Item, grammar: &Grammar) {
        if line.setting.section != self.section {
            self.close_all();
            self.section = line.setting.section;
        }

        match item {
            Item::Move(written) => self.add_move(line, written, Family::of(written, grammar)),
            Item::Aside(aside) => self.add_aside(line, *aside),
        }
    }

    pub fn finish(mut self) -> Grouped {
        self.close_all();
        self.grouped.lists.sort_by_key(|list| list.ordinal);
        self.grouped
    }

    fn add_move(&mut self, line: &Line, written: &WrittenMove, family: Family) {
        // A move is an aside to the lists of other families.
        for open in self
            .open
            .iter_mut()
            .filter(|open| open.list.family != family)
        {
            open.note(line, family.as_aside());
        }

        match self.open.iter().position(|open| open.list.family == family) {
            Some(index) => self.continue_or_end(index, line, written),
            None => self.begin_list(line, written, family, None),
        }
        self.above.clear();
        self.has_prose_above = false;
    }

    fn continue_or_end(&mut self, index: usize, line: &Line, written: &WrittenMove) {
        let open = &mut self.open[index];
        if let Some(mut earlier) = open.interrupted.take() {
            if earlier.is_resumed_by(line, written) {
                earlier.add(open.list.first_line, &open.list.first);
                open.list = earlier;
            } else {
                self.close(earlier);
            }
        }

        let list = &mut self.open[index].list;
        let relation = list.relation(line, written);
        if relation == Relation::GoesOn {
            return list.add(line.number, written);
        }

        let ended = self.open.swap_remove(index).list;
        let family = ended.family;
        if relation == Relation::BeginsOtherwise {
            self.begin_list(line, written, family, Some(ended));
        } else {
            self.close(ended);
            self.begin_list(line, written, family, None);
        }
    }

    fn begin_list(
        &mut self,
        line: &Line,
        written: &WrittenMove,
        family: Family,
        interrupted: Option<List>,
    ) {
        let mut list = List::new(self.text_index, self.begun, line, written, family);
        list.follows_prose = self.has_prose_above;
        self.begun += 1;

        // What stands above a fence is not next to the list within it.
        let is_beside = |&&(number, _): &&(u64, Aside)| {
            line.setting
                .fence
                .is_none_or(|opened_at| opened_at < number)
        };
        for &(number, aside) in self.above.iter().filter(is_beside) {
            list.asides.add(number, aside);
        }
        self.open.push(OpenList { list, interrupted });
    }

    fn add_aside(&mut self, line: &Line, aside: Aside) {
        for open in &mut self.open {
            open.note(line, aside);
        }

        let mark = line.setting.mark;
        let is_stray =
            self.open.is_empty() && mark != Mark::None && aside.kind == AsideKind::SendsDisk;
        let stray = &mut self.grouped.context.marked_stray;
        if is_stray && stray.is_none_or(|earlier| earlier.mark <= mark) {
            *stray = Some(Stray {
                text_index: self.text_index,
                line: line.number,
                mark,
            });
        }

        if !matches!(aside.kind, AsideKind::Border | AsideKind::Drawing) {
            self.has_prose_above = true;
            self.grouped.context.prose_lines += 1;
        }

        // What stands above a heading is not next to the list below it.
        if aside.kind == AsideKind::Heading {
            self.above.clear();
        } else if self.above.len() == MOST_ASIDES_ABOVE {
            self.above.pop_front();
        }
        self.above.push_back((line.number, aside));
    }

    fn close_all(&mut self) {
        while let Some(OpenList { list, interrupted }) = self.open.pop() {
            interrupted
                .into_iter()
                .for_each(|earlier| self.close(earlier));
            self.close(list);
        }
        self.above.clear();
    }

    fn close(&mut self, list: List) {
        let Grouped { lists, context } = &mut self.grouped;
        if lists.len() == MOST_LISTS {
            let marks = lists.drain(..MOST_LISTS / 2).map(|list| list.setting.mark);
            context.forgotten = marks.max().max(context.forgotten);
        }
        lists.push(list.without_repeats());
    }
}

impl OpenList {
    fn note(&mut self, line: &Line, aside: Aside) {
        self.list.note(line, aside);
        if let Some(earlier) = &mut self.interrupted {
            earlier.note(line, aside);
        }
    }
}
