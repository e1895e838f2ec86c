//! Turns the next stretch of a walk into lines.
//!
//! The same transfer of the few smallest disks comes round again and again, and its lines differ
//! only in their step numbers. So the first time is printed piece by piece, and later times are one
//! copy, in which the steps' last digits are then overwritten.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::line::Line;
use super::pen::{BLOCK_BYTES, Number, Pen};
use super::steps::{LAST_DIGITS, Steps};
use crate::puzzle::{Move, Transfer, Walk};

/// Printing needs this much room beyond the bytes asked for: two lines, and a block of the pen.
pub(super) const OVERRUN: usize = 640;

/// The most bytes in one copy. For more, glibc uses an instruction that is slow on AMD processors.
const MOST_COPIED: usize = 8 * 1024;

/// Once this many lines are remembered, the next run starts afresh, which bounds the memory.
const MOST_REMEMBERED: usize = 8192;

/// Appends whole lines of `walk`, up to step `end`, until they have `bytes` bytes or more.
pub(super) fn print(line: &Line, walk: &mut Walk, end: u128, bytes: usize, out: &mut Vec<u8>) {
    if bytes == 0 {
        return;
    }
    let (len, longest_line) = (out.len() + bytes, line.longest(end));
    let mut copier = Copier::new(line, walk.done() + 1, longest_line, end - walk.done());
    // Each round takes only moves that are sure to be needed, so little is printed in vain.
    while out.len() < len
        && let moves = (len - out.len()).min(MOST_COPIED).div_ceil(longest_line)
        && let Some(transfer) = walk.take_until(end.min(walk.done().saturating_add(moves as u128)))
    {
        copier.print(transfer, out);
    }
}

struct Copier {
    pen: Pen,
    longest_line: usize,
    steps: Steps,
    /// How many runs have begun, and the first of them whose lines may still be copied.
    run: u32,
    first_run: u32,
    /// Where the steps' last digits are in the output, for each line that may be copied later.
    digit_places: Vec<u32>,
    /// A transfer's hash gives its place here, and it replaces whichever had that place.
    printed: Vec<Printed>,
}

/// Where a transfer's lines can be copied from.
#[derive(Clone, Default)]
struct Printed {
    key: u64,
    run: u32,
    bytes: Range<u32>,
    digit_places: Range<u32>,
}

impl Copier {
    /// The number of `lines` to come only sizes the tables.
    fn new(line: &Line, first_step: u128, longest_line: usize, lines: u128) -> Copier {
        let lines = lines.min(2048) as usize;
        Copier {
            pen: Pen::new(line),
            longest_line,
            steps: if line.has_step() {
                Steps::from(first_step)
            } else {
                Steps::unnumbered()
            },
            run: 0,
            first_run: 0,
            digit_places: Vec::with_capacity(if line.has_step() { lines } else { 0 }),
            printed: vec![Printed::default(); (lines / 4).next_power_of_two()],
        }
    }

    /// The transfer must end within the run. `is_part` says that its lines belong to a longer one,
    /// which may be copied later.
    #[inline(always)]
    fn append(&mut self, transfer: Transfer, is_part: bool, out: &mut Vec<u8>) {
        match transfer.as_move() {
            Some(next) => self.write(next, out),
            None => self.append_tower(transfer, is_part, out),
        }
    }

    fn write(&mut self, Move { disk, from, to }: Move, out: &mut Vec<u8>) {
        let start = out.len();
        out.resize(start + self.longest_line + BLOCK_BYTES, 0);
        let len = self.pen.write(
            [from, to],
            &mut out[start..],
            |number, line, at| match number {
                Number::Step => {
                    let place = at + self.steps.write_leading(&mut line[at..]);
                    self.digit_places.push((start + place) as u32);
                    write_last_digits(
                        self.steps.take(1)[0],
                        self.steps.width(),
                        &mut line[place..],
                    );
                    self.steps.digits().len()
                }
                Number::Disk => {
                    let width = 1 + usize::from(disk >= 10) + usize::from(disk >= 100);
                    write_last_digits(LAST_DIGITS[usize::from(disk)], width, &mut line[at..]);
                    width
                }
            },
        );
        out.truncate(start + len);
    }

    fn append_tower(&mut self, transfer: Transfer, is_part: bool, out: &mut Vec<u8>) {
        let key = transfer.key();
        let place = FxBuildHasher.hash_one(key) as usize & (self.printed.len() - 1);
        let (first_byte, first_line) = (out.len() as u32, self.digit_places.len() as u32);
        let earlier = self.printed[place].clone();
        if earlier.key != key || earlier.run < self.first_run {
            for part in transfer.split() {
                self.append(part, true, out);
            }
        } else if earlier.run == self.run {
            return self.copy(earlier, is_part, out);
        } else {
            self.copy(earlier, true, out);
            self.correct_leading_digits(first_line as usize, out);
        }
        self.printed[place] = Printed {
            key,
            run: self.run,
            bytes: first_byte..out.len() as u32,
            digit_places: first_line..self.digit_places.len() as u32,
        };
    }

    fn copy(&mut self, earlier: Printed, is_part: bool, out: &mut Vec<u8>) {
        let widen = |range: &Range<u32>| range.start as usize..range.end as usize;
        let distance = out.len() as u32 - earlier.bytes.start;
        out.extend_from_within(widen(&earlier.bytes));
        if earlier.digit_places.is_empty() {
            return;
        }

        let (shifted, places) = (
            &mut out[distance as usize..],
            &self.digit_places[widen(&earlier.digit_places)],
        );
        let renumber =
            [renumber::<1>, renumber::<2>, renumber::<3>, renumber::<4>][self.steps.width() - 1];
        renumber(shifted, places, self.steps.take(places.len()));
        if is_part {
            let first_new = self.digit_places.len();
            self.digit_places
                .extend_from_within(widen(&earlier.digit_places));
            self.digit_places[first_new..]
                .iter_mut()
                .for_each(|place| *place += distance);
        }
    }

    /// For lines that were copied from an earlier run, of which one digit usually differs.
    fn correct_leading_digits(&self, first_line: usize, out: &mut [u8]) {
        let places = &self.digit_places[first_line..];
        for (back, &digit) in (1..).zip(self.steps.leading().iter().rev()) {
            if out[places[0] as usize - back] != digit {
                places
                    .iter()
                    .for_each(|&place| out[place as usize - back] = digit);
            }
        }
    }

    fn print(&mut self, transfer: Transfer, out: &mut Vec<u8>) {
        let digits = self.steps.digits().len();
        if self.steps.begin_run_if_over() {
            self.run += 1;
            if self.steps.digits().len() > digits || self.digit_places.len() > MOST_REMEMBERED {
                self.digit_places.clear();
                self.first_run = self.run;
            }
        }
        if transfer.moves() <= self.steps.left() as u128 {
            self.append(transfer, false, out);
        } else {
            transfer
                .split()
                .into_iter()
                .for_each(|part| self.print(part, out));
        }
    }
}

/// Always writes four bytes, of which the first `width` count.
fn write_last_digits(digits: [u8; 4], width: usize, out: &mut [u8]) {
    out[..4].copy_from_slice(&(u32::from_le_bytes(digits) >> (8 * (4 - width))).to_le_bytes());
}

/// With a constant width and eight lines to a round, each number takes a few instructions.
fn renumber<const WIDTH: usize>(text: &mut [u8], places: &[u32], numbers: &[[u8; 4]]) {
    let mut write = |(&place, digits): (&u32, &[u8; 4])| {
        text[place as usize..place as usize + WIDTH].copy_from_slice(&digits[4 - WIDTH..]);
    };
    let ((place_rounds, last_places), (number_rounds, last_numbers)) =
        (places.as_chunks::<8>(), numbers.as_chunks::<8>());
    for (places, numbers) in place_rounds.iter().zip(number_rounds) {
        places.iter().zip(numbers).for_each(&mut write);
    }
    last_places.iter().zip(last_numbers).for_each(write);
}
