//! One list of moves, with the lines in and beside it.

use super::likeness::Likeness;
use super::pegs::Pegs;
use super::refusal::MOST_LINES;
use super::replay::Replay;
use super::report::Reading;
use super::rules::Rules;
use super::written::{Column, Mark, Place, Wording, Written};

/// So many moves are held to see how a list counts. Later ones are played as they come.
const MOST_HELD: usize = 2048;

pub(super) struct List {
    /// Where it begins.
    pub place: Place,
    pub wordings: Vec<Wording>,
    /// Those whose lines stood between its moves, and were drawings or echoes.
    pub ignored: Vec<Wording>,
    pub last: Written,
    /// Its first moves.
    pub held: Vec<Written>,
    pub replay: Option<Replay>,
    pub reading: Reading,
    /// The lines that look like moves, each with how many moves come before it.
    pub unread: Vec<(u64, u64)>,
    first_text: String,
    likeness: Option<Likeness>,
    moves: u64,
    columns: [Column; 3],
    disk_column: Option<usize>,
    /// The first line at which each column is not one more than before.
    jumps: [Option<u64>; 3],
    gap: Gap,
}

/// The lines since a list's last move.
#[derive(Default)]
struct Gap {
    lines: u64,
    first_line: Option<u64>,
    has_prose: bool,
    /// Those that look like moves, and whether each is beside the list if that ends here.
    unread: Vec<(u64, bool)>,
}

impl List {
    /// It is still to be given its `first` move.
    pub fn new(first: Written, text: &str, place: Place) -> List {
        List {
            place,
            wordings: vec![first.wording],
            ignored: Vec::new(),
            last: first,
            held: Vec::new(),
            replay: None,
            reading: Reading { first_line: Some(first.line), ..Reading::default() },
            unread: Vec::new(),
            first_text: text.to_owned(),
            likeness: None,
            moves: 0,
            columns: Default::default(),
            disk_column: None,
            jumps: [None; 3],
            gap: Gap::default(),
        }
    }

    /// Whether the step numbers start again at `next`.
    pub fn starts_again(&self, next: &Written) -> bool {
        self.columns.iter().zip(next.numbers).enumerate().any(|(index, (column, number))| {
            // A number that may be the disk goes back to 1 all the time.
            let is_step = match next.disk.is_some() || index == 0 {
                true => column.count == 1 || column.counts_up(),
                false => {
                    column.counts_up()
                        && (column.exceeds_disks() || next.is_set_off && column.count >= 3)
                }
            };
            number.is_some_and(|number| number <= 1 && number < column.last) && is_step
        })
    }

    pub fn push(&mut self, mut written: Written, is_kept: bool, pegs: &Pegs, rules: &Rules) {
        if self.gap.lines > 0 || !self.gap.unread.is_empty() {
            let gap = std::mem::take(&mut self.gap);
            if self.moves > 0 {
                self.reading.skipped_lines += gap.lines;
                self.reading.first_skipped_line =
                    self.reading.first_skipped_line.or(gap.first_line);
            }
            self.note_unread(gap.unread.into_iter().map(|(line, _)| line));
        }
        for ((column, jump), number) in
            self.columns.iter_mut().zip(&mut self.jumps).zip(written.numbers)
        {
            let Some(number) = number else { continue };
            if column.count > 0 && number != column.last.saturating_add(1) {
                jump.get_or_insert(written.line);
            }
            column.add(number, rules.start.disks());
        }
        (self.last, self.moves) = (written, self.moves + 1);
        if let Some(replay) = &mut self.replay {
            written.disk =
                written.disk.or(self.disk_column.and_then(|column| written.numbers[column]));
            return replay.play(&written, is_kept, pegs, rules);
        }
        self.held.push(written);
        if self.held.len() == MOST_HELD {
            self.replay = Some(self.settle(pegs, rules));
        }
    }

    pub fn has_failed(&self) -> bool {
        self.replay.as_ref().is_some_and(|replay| replay.fault.is_some())
    }

    /// Takes a line that holds no move. Without its `text`, it is known to look like one.
    pub fn skip(&mut self, text: Option<&str>, place: Place, pegs: &Pegs) {
        let first_pegs = self
            .held
            .first()
            .map_or([self.last.from, self.last.to], |first| [first.from, first.to]);
        let likeness =
            self.likeness.get_or_insert_with(|| Likeness::of(&self.first_text, first_pegs, pegs));
        let is_like_move = text.is_none_or(|text| likeness.matches(text, pegs));
        if place.line != self.last.line {
            self.gap.lines += 1;
            self.gap.first_line.get_or_insert(place.line);
        }
        self.gap.has_prose |= !is_like_move;
        if is_like_move && self.gap.unread.len() < MOST_LINES {
            let is_open = place.passage == self.place.passage || self.place.mark == Mark::None;
            let is_beside =
                is_open && (!self.gap.has_prose || text.is_none()) || place.mark > self.place.mark;
            self.gap.unread.push((place.line, is_beside));
        }
    }

    fn note_unread(&mut self, lines: impl Iterator<Item = u64>) {
        let room = MOST_LINES - self.unread.len();
        self.unread.extend(lines.take(room).map(|line| (line, self.moves)));
    }

    /// Decides which numbers are disks, and plays the moves that are held.
    fn settle(&mut self, pegs: &Pegs, rules: &Rules) -> Replay {
        // In `[1, 0, 2]` the first number is the disk, unless it plainly counts the steps.
        let has_place_for_disk =
            matches!(self.wordings[0], Wording::Triple | Wording::Row { cells: 3, .. });
        let holds_disks = |index: &usize| match &self.columns[*index] {
            _ if matches!(self.wordings[0], Wording::Pattern(_)) && *index == 0 => false,
            column if has_place_for_disk && *index == 1 => {
                !(column.counts_up() && column.exceeds_disks())
            }
            column => column.varies_like_disks() && column.count * 3 > self.moves,
        };
        self.disk_column = [1, 0, 2].into_iter().find(holds_disks);
        for written in &mut self.held {
            written.disk =
                written.disk.or(self.disk_column.and_then(|column| written.numbers[column]));
        }
        Replay::new(&self.held, pegs, rules)
    }

    /// Ends the list, and gives its replay.
    pub fn close(&mut self, pegs: &Pegs, rules: &Rules) -> Replay {
        let beside =
            std::mem::take(&mut self.gap.unread).into_iter().filter(|&(_, is_beside)| is_beside);
        self.note_unread(beside.map(|(line, _)| line));
        let mut replay = self.replay.take().unwrap_or_else(|| self.settle(pegs, rules));
        replay.drop_repeats(rules);
        self.held.truncate(replay.moves as usize);
        let is_step =
            |index: &usize| self.columns[*index].counts_up() && self.disk_column != Some(*index);
        let jump = (0..3).find(is_step).and_then(|index| self.jumps[index]);
        self.reading.doubt = jump.map(|line| format!("The step numbers jump at line {line}."));
        self.reading.last_line = Some(self.last.line);
        replay
    }
}
