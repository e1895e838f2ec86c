//! Which of a text's lists is the answer.
//!
//! The last labelled list wins, else the last fenced block, else the whole body. Once a move is
//! found in a better place, no earlier list can win, so only one list is ever kept.

use super::reader::{Lines, Listener, Mark};
use super::replay::Replay;
use super::report::{FirstPeg, Reading, Report};
use super::written::Written;
use crate::puzzle::Solution;

/// Where a move stands. The greater one wins: by kind, and then by coming later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Body,
    Fenced(u64),
    Labelled(u64),
}

pub(super) struct Choice {
    fences: u64,
    labels: u64,
    in_labelled: bool,
    list: Option<List>,
    /// A replay before its first move.
    fresh: Replay,
}

struct List {
    source: Source,
    replay: Replay,
    lines: Lines,
    skipped: Skipped,
    /// Lines since the last move, which count as skipped only if another move follows.
    since_last_move: Skipped,
}

#[derive(Clone, Copy, Default)]
struct Skipped {
    count: u64,
    first: Option<u64>,
    last: u64,
}

impl Choice {
    pub fn new(solution: &Solution, first_peg: Option<FirstPeg>) -> Choice {
        Choice {
            fences: 0,
            labels: 0,
            in_labelled: false,
            list: None,
            fresh: Replay::new(solution, first_peg),
        }
    }

    fn source(&self) -> Source {
        match (self.in_labelled, self.fences % 2) {
            (true, _) => Source::Labelled(self.labels),
            (false, 1) => Source::Fenced(self.fences),
            (false, _) => Source::Body,
        }
    }

    /// The verdict on the chosen list, or on no moves at all if there is none.
    pub fn report(self) -> Report {
        let Some(List { replay, lines, skipped, .. }) = self.list else {
            return self.fresh.report(Reading::default());
        };
        replay.report(Reading {
            first_line: Some(lines.first),
            last_line: Some(lines.last),
            first_peg: None,
            skipped_lines: skipped.count,
            first_skipped_line: skipped.first,
        })
    }
}

impl Listener for Choice {
    #[inline(always)]
    fn a_move(&mut self, written: Written, lines: Lines) {
        let source = self.source();
        if self.list.as_ref().is_none_or(|list| source > list.source) {
            let (skipped, since_last_move) = Default::default();
            self.list =
                Some(List { source, replay: self.fresh.clone(), lines, skipped, since_last_move });
        }
        if let Some(list) = self.list.as_mut().filter(|list| list.source == source) {
            list.extend_to(lines);
            list.replay.play(written, lines.first);
        }
    }

    fn no_move(&mut self, mark: Mark, lines: Lines) {
        self.in_labelled = mark == Mark::Label;
        self.labels += u64::from(self.in_labelled);
        self.fences += u64::from(mark == Mark::Fence);
        let source = self.source();
        if let Some(list) = &mut self.list {
            // A labelled list has just ended. Any other goes on, so its caller must hear of the loss.
            if mark == Mark::BrokenItem && list.source == source && list.lines.last == lines.first {
                list.skipped.count += u64::from(list.skipped.last != lines.first);
                list.skipped.last = lines.first;
                list.skipped.first.get_or_insert(lines.first);
            }
            let gap = &mut list.since_last_move;
            let first_new = lines.first.max(gap.last.max(list.lines.last) + 1);
            if first_new <= lines.last {
                *gap = Skipped {
                    count: gap.count + lines.last + 1 - first_new,
                    first: gap.first.or(Some(first_new)),
                    last: lines.last,
                };
            }
        }
    }
}

impl List {
    /// Takes in the lines up to the end of the next move.
    fn extend_to(&mut self, next_move: Lines) {
        if self.since_last_move.count > 0 {
            let gap = std::mem::take(&mut self.since_last_move);
            let count = gap.count - u64::from(gap.last == next_move.first);
            self.skipped.count += count;
            self.skipped.first = self.skipped.first.or(gap.first.filter(|_| count > 0));
        }
        self.lines.last = next_move.last;
    }
}
