//! One list of moves: its replay, its lines, and the signs that it was misread.

use super::doubt::Signs;
use super::game::UNSEEN;
use super::likeness::Likeness;
use super::no_moves::Cause;
use super::replay::Replay;
use super::report::{Reading, Report};
use super::shapes::Shapes;
use super::vocabulary::Vocabulary;
use super::written::Written;

/// The lines on which something starts and ends, from 1.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub first: u64,
    pub last: u64,
}

pub(super) struct List {
    pub replay: Replay,
    pub signs: Signs,
    template: Option<String>,
    pub lines: Lines,
    pub skipped: Skipped,
    /// Lines since the last move, which count as skipped only if another move follows.
    pub since_last_move: Skipped,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Skipped {
    pub count: u64,
    first: Option<u64>,
    last: u64,
}

impl List {
    pub fn new(replay: Replay, signs: Signs, lines: Lines) -> List {
        let (skipped, since_last_move) = Default::default();
        List { replay, signs, template: None, lines, skipped, since_last_move }
    }

    /// `template` is the wording that found the move, if one did.
    pub fn take(
        &mut self,
        written: Written,
        lines: Lines,
        template: Option<&str>,
        is_amid_text: bool,
    ) {
        if self.since_last_move.count > 0 {
            let gap = std::mem::take(&mut self.since_last_move);
            let count = gap.count - u64::from(gap.last == lines.first);
            self.skipped.count += count;
            self.skipped.first = self.skipped.first.or(gap.first.filter(|_| count > 0));
            self.signs.note_list_goes_on();
        }
        if self.template.is_none() {
            self.template = template.map(str::to_owned);
        }
        self.lines.last = lines.last;
        self.signs.note_move(written, lines.first, is_amid_text, &self.replay);
        self.replay.play(written, lines.first);
    }

    pub fn note_rest_of_line(&mut self, rest: impl FnOnce() -> Likeness) {
        if self.replay.moves_read == 1 {
            self.signs.after_first_move = rest();
        }
    }

    /// Does what [`List::take`] would for the records that `text` starts with, up to the first that
    /// brings something new: a shape, a peg, a disk, a jump or a fault. Returns their length.
    pub fn repeat(
        &mut self,
        shapes: &Shapes,
        text: &[u8],
        line: &mut u64,
        next_step: &mut u64,
    ) -> usize {
        let (first_step, disks) = self.signs.expected(self.replay.moves_read);
        let may_repeat = self.since_last_move.count == 0 && self.replay.moves_read > 2;
        let Some(game) = self.replay.only_game().filter(|_| may_repeat) else { return 0 };
        let is_legal = game.fault.is_none();
        let (mut count, mut here, mut last_line, mut step) =
            (0, *line, self.lines.last, *next_step);
        let len = shapes.repeat(text, |filling, shape| {
            let [from, to] = filling.codes;
            let (from, to) = (game.places[usize::from(from)], game.places[usize::from(to)]);
            let is_usual = filling
                .step
                .zip(first_step)
                .is_none_or(|(step, first)| step == first.wrapping_add(count))
                && filling.disk.is_none_or(|disk| disks.0 <= disk && disk <= disks.1)
                && match is_legal {
                    true => game.position.try_move(from, to, filling.disk),
                    false => from != to && from != UNSEEN && to != UNSEEN,
                };
            if is_usual {
                (count, last_line, here) =
                    (count + 1, here + shape.breaks[0], here + shape.breaks[1]);
                step = filling.step.unwrap_or(step).wrapping_add(1);
            }
            is_usual
        });
        game.legal_moves += if is_legal { count } else { 0 };
        self.replay.moves_read += count;
        (*line, self.lines.last, *next_step) = (here, last_line, step);
        len
    }

    pub fn report(self, vocabulary: &Vocabulary) -> Result<Report, Cause> {
        let report = self.replay.report(vocabulary);
        let doubt = self.signs.doubt(&report, &self.replay, self.lines, vocabulary);
        let reading = Reading {
            first_line: Some(self.lines.first),
            last_line: Some(self.lines.last),
            skipped_lines: self.skipped.count,
            first_skipped_line: self.skipped.first,
            template: self.template,
            doubt: doubt.map_err(Cause::OwnNames)?,
            ..report.reading
        };
        Ok(Report { reading, ..report })
    }
}

impl Skipped {
    /// Counts those of `lines` that are new.
    pub fn add(&mut self, lines: Lines) {
        let first = lines.first.max(self.last + 1);
        if first <= lines.last {
            self.count += lines.last + 1 - first;
            (self.first, self.last) = (self.first.or(Some(first)), lines.last);
        }
    }
}
