//! One list of moves, with the lines in and beside it.

use super::refusal::MOST_LINES;
use super::replay::Replay;
use super::report::Reading;
use super::rules::Rules;
use super::written::{Column, Place, Strength, Wording, Written};

/// So many moves are held, to see how a list counts and to compare it. Later ones are only played.
const MOST_HELD: usize = 4096;

/// The lines between two moves.
#[derive(Default)]
pub(super) struct Gap {
    /// What looks like a move, and whether no prose stands between it and the move above.
    pub unread: Vec<(Place, bool)>,
    pub has_prose: bool,
    /// How many drawings and echoes read as moves.
    pub asides: u64,
    /// How many lines are not blank, a comment or a move.
    lines: u64,
    first_line: Option<u64>,
}

impl Gap {
    pub fn add_line(&mut self, line: u64) {
        (self.lines, self.first_line) = (self.lines + 1, self.first_line.or(Some(line)));
    }

    pub fn add_unread(&mut self, place: Place, follows_move: bool) {
        self.unread.truncate(MOST_LINES - 1);
        self.unread.push((place, follows_move));
    }
}

pub(super) struct List {
    /// Where it begins.
    pub place: Place,
    pub last: Written,
    /// Its first moves.
    pub held: Vec<Written>,
    /// Where a second list may begin that cannot be cut off from this one.
    pub late_part: Option<u64>,
    /// The lines that look like moves.
    pub unread: Vec<u64>,
    pub reading: Reading,
    /// The most drawings and echoes between two of its moves.
    asides: u64,
    wordings: Vec<Wording>,
    columns: [Column; 3],
    disk_column: Option<usize>,
    replay: Option<Box<Replay>>,
}

impl List {
    pub fn new(first: Written, rules: &Rules) -> List {
        let mut list = List {
            place: first.place,
            last: first,
            held: Vec::new(),
            late_part: None,
            unread: Vec::new(),
            reading: Reading { first_line: Some(first.place.line), ..Reading::default() },
            asides: 0,
            wordings: vec![first.wording],
            columns: Default::default(),
            disk_column: None,
            replay: None,
        };
        list.push(first, rules);
        list
    }

    /// Whether `next` only draws the pegs, or tells the last move again right below it.
    pub fn is_aside(&self, next: &Written, is_set_off: bool) -> bool {
        let is_other = !self.wordings.contains(&next.wording) && next.place.is_with(self.place);
        // A program that draws the pegs does so after each move.
        let may_draw = self.held.len() == 1 || self.asides > 0;
        let is_drawing = || match next.wording {
            Wording::Pattern(_) => next.from.is_number() && !self.last.from.is_number(),
            Wording::Row(_) if may_draw => next.is_bare() && !self.last.is_bare(),
            _ if may_draw && !is_set_off && !self.last.from.is_number() => next.is_bare(),
            _ => next.is_stack() && !self.last.is_bare(),
        };
        is_other && (is_drawing() || !is_set_off && next.echoes(&self.last))
    }

    pub fn goes_on_with(&self, next: &Written) -> bool {
        let has_heading = |column: &Column| next.is_set_off && column.count >= 3;
        let starts_again = |(index, column): (usize, &Column)| {
            let is_step = || match next.disk.is_some() || index == 0 {
                true => column.count == 1 || column.counts_up(),
                // A number that may be the disk goes back to 1 all the time.
                false => column.counts_up() && (column.large > 0 || has_heading(column)),
            };
            next.numbers[index].is_some_and(|it| it <= 1 && it < column.last) && is_step()
        };
        // A program's base case may have a wording of its own.
        let is_learned = [next, &self.last].iter().any(|it| it.wording.is_pattern());
        let has_wording = self.wordings.contains(&next.wording)
            || is_learned && self.held.len() < 3
            || !next.is_set_off && next.is_bare() == self.last.is_bare();
        let is_near = next.place.is_with(self.place) && next.place.fence == self.place.fence;
        is_near && has_wording && !self.columns.iter().enumerate().any(starts_again)
    }

    /// Takes the lines that stand between two of its moves.
    pub fn skip(&mut self, gap: Gap) {
        self.reading.skipped_lines += gap.lines;
        self.reading.first_skipped_line = self.reading.first_skipped_line.or(gap.first_line);
        self.asides = self.asides.max(gap.asides);
        self.unread.truncate(MOST_LINES);
        self.unread.extend(gap.unread.iter().map(|(place, _)| place.line));
    }

    pub fn push(&mut self, mut written: Written, rules: &Rules) {
        for (column, number) in self.columns.iter_mut().zip(written.numbers) {
            number.inspect(|&number| column.add(number, written.place.line, rules.start.disks()));
        }
        if !self.wordings.contains(&written.wording) {
            self.wordings.push(written.wording);
            written.is_set_off = true;
            // A row or a bracket of another width is broken.
            self.unread.extend(written.is_bare().then_some(written.place.line));
        }
        if let Some(replay) = &mut self.replay {
            if written.is_set_off && !self.last.is_set_off {
                self.late_part = Some(written.place.line);
            }
            written.disk = written.disk.or(self.disk_column.and_then(|it| written.numbers[it]));
            replay.play(&written, rules);
        } else {
            self.held.push(written);
            self.replay = (self.held.len() == MOST_HELD).then(|| self.settle(rules).into());
        }
        self.last = written;
    }

    /// Decides which numbers are disks, and plays the moves that are held.
    fn settle(&mut self, rules: &Rules) -> Replay {
        // In `[1, 0, 2]` the first number is the disk, unless it plainly counts the steps.
        let is_triple = matches!(self.wordings[0], Wording::Triple | Wording::Row(3));
        let holds_disks = |&index: &usize| match &self.columns[index] {
            _ if self.wordings[0].is_pattern() && index == 0 => false,
            column if is_triple && index == 1 => !column.counts_up() || column.large == 0,
            column => column.varies_like_disks() && column.count * 3 > self.held.len() as u64,
        };
        self.disk_column = [1, 0, 2].into_iter().find(holds_disks);
        for written in &mut self.held {
            written.disk = written.disk.or(self.disk_column.and_then(|it| written.numbers[it]));
        }
        Replay::new(&self.held, rules)
    }

    /// Ends the list above the lines `below`, and gives its replay.
    pub fn close(&mut self, below: &Gap, rules: &Rules) -> Replay {
        let Place { passage, strength, .. } = self.place;
        for &(place, follows_move) in &below.unread {
            let is_open = place.passage == passage || strength == Strength::Unmarked;
            if is_open && follows_move || place.strength > strength {
                self.unread.push(place.line);
            }
        }
        // A last part that only repeats all before it counts once.
        let held = &self.held;
        let repeats = |&len: &usize| {
            let is_part = held[len].is_set_off && held.len().is_multiple_of(len);
            is_part && held.iter().zip(&held[len..]).all(|(one, other)| one.is_same(other))
        };
        if let Some(len) = (1..=held.len() / 2).find(repeats).filter(|_| self.replay.is_none()) {
            self.held.truncate(len);
        }
        let jump = self.columns.iter().find(|column| column.counts_up()).and_then(|it| it.jump);
        self.reading.doubt = jump.map(|line| format!("The step numbers jump at line {line}."));
        self.reading.last_line = Some(self.last.place.line);
        let replay = self.replay.take().map_or_else(|| self.settle(rules), |replay| *replay);
        self.late_part.take_if(|_| replay.solves(rules));
        // More rows of numbers than any other move has below it may be a second list.
        if below.asides > self.asides + 2 {
            self.late_part = below.first_line;
        }
        replay
    }
}
