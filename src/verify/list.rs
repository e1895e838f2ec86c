//! One list of moves: what belongs to it, which of its numbers are disks, and where it may be cut.

use super::outcome::Reading;
use super::replay::Replay;
use super::rules::Rules;
use super::written::{Column, Wording, Written};

/// So many moves are held, to see how a list counts and to compare it. Later ones are only played.
const MOST_HELD: usize = 4096;

/// How plainly a text says that a list is its answer: `moves = [` is a label, and `<answer>` final.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    #[default]
    Unmarked,
    Labelled,
    Final,
}

/// Where in a body something stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub line: u64,
    /// Goes up at a mark, at its end and at `...`. No list reaches across that.
    pub passage: u32,
    /// The line at which the fenced block that it is in begins.
    pub fence: Option<u64>,
    /// Tells the members of a JSON body apart.
    pub member: u32,
    pub strength: Strength,
}

impl Place {
    pub fn is_with(self, other: Place) -> bool {
        (self.passage, self.member) == (other.passage, other.member)
    }
}

pub(super) struct List {
    /// Where it begins.
    pub place: Place,
    pub last: Written,
    /// Its first moves.
    pub held: Vec<Written>,
    /// The lines in and beside it that look like moves.
    pub unread: Vec<u64>,
    pub reading: Reading,
    /// Where another list may begin that cannot be tried alone. It matters only if this one fails.
    pub odd_part: Option<u64>,
    /// Whether drawings or echoes stand between its moves.
    pub has_asides: bool,
    wordings: Vec<Wording>,
    columns: [Column; 3],
    disk_column: Option<usize>,
    replay: Option<Replay>,
}

impl List {
    pub fn new(first: Written, place: Place, rules: &Rules) -> List {
        let mut list = List {
            place: Place {
                line: first.line,
                ..place
            },
            last: first,
            held: Vec::new(),
            unread: Vec::new(),
            reading: Reading::default(),
            odd_part: None,
            has_asides: false,
            wordings: vec![first.wording],
            columns: Default::default(),
            disk_column: None,
            replay: None,
        };
        list.push(first, rules);
        list
    }

    /// A list of only these `moves`, and its replay.
    pub fn part(&self, moves: &[Written], rules: &Rules) -> (List, Replay) {
        let mut part = List::new(moves[0], self.place, rules);
        moves[1..]
            .iter()
            .for_each(|&written| part.push(written, rules));
        let replay = part.close(rules);
        (
            List {
                unread: self.unread.clone(),
                odd_part: None,
                ..part
            },
            replay,
        )
    }

    /// Whether `next` only draws the pegs, or tells the last move again right below it.
    pub fn is_aside(&self, next: &Written, is_set_off: bool) -> bool {
        // A program that draws the pegs does so after each move.
        let may_draw = self.held.len() == 1 || self.has_asides;
        let is_drawing = || match next.wording {
            Wording::Pattern(_) => next.from.is_number() && !self.last.from.is_number(),
            Wording::Row(_) if may_draw => next.is_bare() && !self.last.is_bare(),
            _ if may_draw && !is_set_off && !self.last.from.is_number() => next.is_bare(),
            _ => next.is_stack() && !self.last.is_bare(),
        };
        let is_echo = !is_set_off && next.echoes(&self.last);
        !self.wordings.contains(&next.wording) && (is_echo || is_drawing())
    }

    pub fn goes_on_with(&self, next: &Written, place: Place) -> bool {
        let starts_again = |(index, column): (usize, &Column)| {
            let goes_back = |number| number < column.last && (number <= 1 || next.is_set_off);
            let has_heading = next.is_set_off && column.count >= 3;
            let is_step = || match next.disk.is_some() || index == 0 {
                true => column.count == 1 || column.counts_up(),
                // A number that may be the disk goes back to 1 all the time.
                false => column.jump.is_none() && (column.large > 1 || has_heading),
            };
            next.numbers[index].is_some_and(goes_back) && is_step()
        };
        // A program's base case may have a wording of its own.
        let has_wording = self.wordings.contains(&next.wording)
            || (next.is_learned() || self.last.is_learned()) && self.held.len() < 3
            || !next.is_set_off && next.is_bare() == self.last.is_bare();
        let is_near = place.is_with(self.place) && place.fence == self.place.fence;
        is_near && has_wording && !self.columns.iter().enumerate().any(starts_again)
    }

    pub fn push(&mut self, mut next: Written, rules: &Rules) {
        for (column, number) in self.columns.iter_mut().zip(next.numbers) {
            number.inspect(|&number| column.add(number, next.line, rules.start.disks()));
        }
        let is_late = self.replay.is_some() && !self.last.is_set_off;
        if next.is_set_off && (is_late || next.wording != self.last.wording) {
            self.odd_part = Some(next.line);
        }
        if !self.wordings.contains(&next.wording) {
            self.wordings.push(next.wording);
            next.is_set_off = true;
            // A row or a bracket of another width is broken.
            self.unread.extend(next.is_bare().then_some(next.line));
        }
        self.last = next;
        if let Some(replay) = &mut self.replay {
            next.disk = next
                .disk
                .or(self.disk_column.and_then(|index| next.numbers[index]));
            replay.play(&next, rules);
        } else {
            self.held.push(next);
            self.replay = (self.held.len() == MOST_HELD).then(|| self.settle(rules));
        }
    }

    /// Decides which numbers are disks, and plays the moves that are held.
    fn settle(&mut self, rules: &Rules) -> Replay {
        // In `[1, 0, 2]` the first number is the disk, unless it plainly counts the steps.
        let is_triple = matches!(self.wordings[0], Wording::Bracket(3) | Wording::Row(3));
        let holds_disks = |&index: &usize| match &self.columns[index] {
            _ if self.held[0].is_learned() && index == 0 => false,
            column if is_triple && index == 1 => !column.counts_up() || column.large == 0,
            column => column.varies_like_disks() && column.count * 3 > self.held.len() as u64,
        };
        self.disk_column = [1, 0, 2].into_iter().find(holds_disks);
        for written in &mut self.held {
            written.disk = written
                .disk
                .or(self.disk_column.and_then(|it| written.numbers[it]));
        }
        Replay::new(&self.held, rules)
    }

    /// Ends the list, and gives its replay.
    pub fn close(&mut self, rules: &Rules) -> Replay {
        let jump = self
            .columns
            .iter()
            .find(|column| column.counts_up())
            .and_then(|it| it.jump);
        self.reading.doubt = jump.map(|line| format!("The step numbers jump at line {line}."));
        let shuffled = self.columns.iter().find(|column| column.is_shuffled());
        self.odd_part = self.odd_part.or(shuffled.and_then(|column| column.jump));
        if let Some(replay) = self.replay.take() {
            return replay;
        }
        // A last part that only repeats all before it counts once.
        let (replay, held) = (self.settle(rules), &self.held);
        let repeats = |&len: &usize| {
            let mut pairs = replay.trail.iter().zip(&replay.trail[len..]);
            let is_part = held[len].is_set_off && held.len().is_multiple_of(len);
            is_part && pairs.all(|(one, other)| one.agrees(other))
        };
        let Some(len) = (1..=held.len() / 2).find(repeats) else {
            return replay;
        };
        self.held.truncate(len);
        Replay::new(&self.held, rules)
    }
}
