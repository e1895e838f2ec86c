//! Writes the lines of transfers, mostly by copying lines that it has written before.
//!
//! The same transfer of the few smallest disks comes round again and again, and its lines differ
//! only in their step numbers. So the first time it is written move by move. Each later time it is
//! copied in one piece, and the last digits of its steps are then overwritten.
//!
//! The steps come in runs, within which only the last digits change: see [`StepRuns`]. A copy of
//! lines from an earlier run needs its leading digits corrected too.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::line::MoveLine;
use super::pen::{BLOCK_BYTES, NumberHole, Pen};
use super::steps::{LAST_DIGITS, StepRuns};
use crate::puzzle::{Move, Transfer};

/// Printing needs this much room beyond the bytes asked for: two lines, and a block of the pen.
pub(super) const OVERRUN: usize = 640;

/// The most bytes in one copy. For more, glibc uses an instruction that is slow on AMD processors.
pub(super) const MOST_COPIED: usize = 8 * 1024;

/// Once this many lines are remembered, the next run starts afresh, which bounds the memory.
const MOST_REMEMBERED: usize = 8192;

/// A copier sizes its tables by the number of lines to come, so that a short listing allocates
/// little. It counts at most this many.
const MOST_EXPECTED: u128 = 2048;

/// Appends lines to an output buffer. Every call must be given the same buffer, since the copier
/// remembers its earlier lines by their offsets there.
pub(super) struct Copier {
    pen: Pen,
    longest_line: usize,
    steps: StepRuns,
    /// The number of the current run of steps.
    run: u32,
    /// The earliest run whose lines may still be copied.
    oldest_usable_run: u32,
    /// For each line that may be copied later, where the last digits of its step are in the output.
    digit_offsets: Vec<u32>,
    /// A cache. A transfer's hash gives its slot, and it replaces whichever transfer was there.
    printed: Vec<Printed>,
}

/// Where a transfer's lines can be copied from.
#[derive(Clone, Default)]
struct Printed {
    /// The transfer's key. No transfer has the key 0, so a default slot matches none.
    key: u64,
    /// The run in which the lines were written.
    run: u32,
    /// Its part of the output.
    bytes: Range<u32>,
    /// Its part of `digit_offsets`.
    lines: Range<u32>,
}

/// Whether copied lines are recorded in `digit_offsets`. They must be if they are part of a
/// transfer that goes into the cache, since a later copy of it has to renumber them.
#[derive(Clone, Copy, PartialEq)]
enum Remember {
    Yes,
    No,
}

impl Copier {
    /// For the moves that follow the first `window.start`, up to step `window.end`.
    pub fn new(line: &MoveLine, window: Range<u128>) -> Copier {
        let expected_lines = (window.end - window.start).min(MOST_EXPECTED) as usize;
        let slots = (expected_lines / 4).next_power_of_two();

        let mut steps = StepRuns::unnumbered();
        let mut digit_offsets = Vec::new();
        if line.has_step() {
            steps = StepRuns::starting_at(window.start + 1);
            digit_offsets.reserve_exact(expected_lines);
        }

        Copier {
            pen: Pen::new(line),
            longest_line: line.longest(window.end),
            steps,
            run: 0,
            oldest_usable_run: 0,
            digit_offsets,
            printed: vec![Printed::default(); slots],
        }
    }

    /// The fewest lines that can fill `bytes`.
    pub fn lines_in(&self, bytes: usize) -> usize {
        bytes.div_ceil(self.longest_line)
    }

    /// Appends the lines of `transfer`, which must be the next of its solution.
    pub fn print(&mut self, transfer: Transfer, out: &mut Vec<u8>) {
        if self.steps.left() == 0 {
            self.begin_run();
        }

        let ends_within_run = transfer.moves() <= self.steps.left() as u128;
        if ends_within_run {
            self.append(transfer, Remember::No, out);
        } else {
            for part in transfer.split() {
                self.print(part, out);
            }
        }
    }

    fn begin_run(&mut self) {
        let digits_before = self.steps.digits();
        self.steps.begin_next_run();
        self.run += 1;

        // Earlier lines cannot be copied once the steps gain a digit, since they have no room for
        // it. They are also forgotten when there are too many.
        let steps_grew = self.steps.digits() > digits_before;
        if steps_grew || self.digit_offsets.len() > MOST_REMEMBERED {
            self.digit_offsets.clear();
            self.oldest_usable_run = self.run;
        }
    }

    /// Appends the lines of `transfer`, which must end within the current run.
    #[inline(always)]
    fn append(&mut self, transfer: Transfer, remember: Remember, out: &mut Vec<u8>) {
        match transfer.as_move() {
            Some(next) => self.append_move(next, out),
            None => self.append_tower(transfer, remember, out),
        }
    }

    /// Writes one line with the pen, and records where the last digits of its step are.
    fn append_move(&mut self, next: Move, out: &mut Vec<u8>) {
        let start = out.len();
        out.resize(start + self.longest_line + BLOCK_BYTES, 0);

        let write_number = |hole, line: &mut [u8], at: usize| match hole {
            NumberHole::Disk => write_disk(next.disk, &mut line[at..]),
            NumberHole::Step => {
                let last_digits_at = at + self.steps.write_leading(&mut line[at..]);
                self.digit_offsets.push((start + last_digits_at) as u32);

                let last_digits = self.steps.take(1)[0];
                write_last_digits(
                    last_digits,
                    self.steps.last_width(),
                    &mut line[last_digits_at..],
                );
                self.steps.digits()
            }
        };
        let len = self.pen.write(next, &mut out[start..], write_number);
        out.truncate(start + len);
    }

    /// Copies the lines of a transfer of several disks if the cache has them, or else appends its
    /// three parts.
    fn append_tower(&mut self, transfer: Transfer, remember: Remember, out: &mut Vec<u8>) {
        let key = transfer.key();
        // The number of slots is a power of two, so the mask takes the remainder.
        let slot = FxBuildHasher.hash_one(key) as usize & (self.printed.len() - 1);
        let earlier = self.printed[slot].clone();
        let can_copy = earlier.key == key && earlier.run >= self.oldest_usable_run;

        if can_copy && earlier.run == self.run {
            return self.copy(earlier, remember, out);
        }

        // The lines that are written now will be the ones to copy next time.
        let first_byte = out.len() as u32;
        let first_line = self.digit_offsets.len() as u32;
        if can_copy {
            self.copy(earlier, Remember::Yes, out);
            self.correct_leading_digits(first_line as usize, out);
        } else {
            for part in transfer.split() {
                self.append(part, Remember::Yes, out);
            }
        }

        self.printed[slot] = Printed {
            key,
            run: self.run,
            bytes: first_byte..out.len() as u32,
            lines: first_line..self.digit_offsets.len() as u32,
        };
    }

    /// Appends the `earlier` lines again, with the last digits of the next steps.
    fn copy(&mut self, earlier: Printed, remember: Remember, out: &mut Vec<u8>) {
        let distance = out.len() as u32 - earlier.bytes.start;
        out.extend_from_within(indexes(earlier.bytes));

        let lines = indexes(earlier.lines);
        if lines.is_empty() {
            return;
        }

        // Each copy lies `distance` bytes after its original. So in a slice that starts that much
        // later, the offsets of the originals point at the copies.
        let shifted = &mut out[distance as usize..];
        let renumber = match self.steps.last_width() {
            1 => renumber::<1>,
            2 => renumber::<2>,
            3 => renumber::<3>,
            _ => renumber::<4>,
        };
        let numbers = self.steps.take(lines.len());
        renumber(shifted, &self.digit_offsets[lines.clone()], numbers);

        if remember == Remember::Yes {
            let first_new = self.digit_offsets.len();
            self.digit_offsets.extend_from_within(lines);
            for offset in &mut self.digit_offsets[first_new..] {
                *offset += distance;
            }
        }
    }

    /// Gives this run's leading digits to the lines from `first_line` on, which were copied from an
    /// earlier run. Those lines all have the same leading digits, so the first line tells which
    /// digits are wrong. Usually just one is.
    fn correct_leading_digits(&self, first_line: usize, out: &mut [u8]) {
        let offsets = &self.digit_offsets[first_line..];

        for (places_back, &digit) in (1..).zip(self.steps.leading().iter().rev()) {
            if out[offsets[0] as usize - places_back] == digit {
                continue;
            }
            for &offset in offsets {
                out[offset as usize - places_back] = digit;
            }
        }
    }
}

fn indexes(range: Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// Writes the disk's number at the start of `out`, and gives its length.
fn write_disk(disk: u8, out: &mut [u8]) -> usize {
    let width = 1 + usize::from(disk >= 10) + usize::from(disk >= 100);
    write_last_digits(LAST_DIGITS[usize::from(disk)], width, out);
    width
}

/// Writes the last `width` of `digits` at the start of `out`. It always writes four bytes, because
/// a copy of fixed length is faster. The rest of the line overwrites the extra ones.
fn write_last_digits(digits: [u8; 4], width: usize, out: &mut [u8]) {
    // In little-endian order the first digits are the low bytes, so the shift drops them.
    let unwanted_bits = 8 * (4 - width);
    let wanted = u32::from_le_bytes(digits) >> unwanted_bits;
    out[..4].copy_from_slice(&wanted.to_le_bytes());
}

/// Writes the last `WIDTH` digits of each of `numbers` at its offset in `text`. The width is a
/// constant and the lines go in rounds of eight, so that the compiler can unroll the loop into a
/// few instructions for each line.
fn renumber<const WIDTH: usize>(text: &mut [u8], offsets: &[u32], numbers: &[[u8; 4]]) {
    let mut write = |offsets: &[u32], numbers: &[[u8; 4]]| {
        for (&offset, digits) in offsets.iter().zip(numbers) {
            let offset = offset as usize;
            text[offset..offset + WIDTH].copy_from_slice(&digits[4 - WIDTH..]);
        }
    };

    let (offset_rounds, last_offsets) = offsets.as_chunks::<8>();
    let (number_rounds, last_numbers) = numbers.as_chunks::<8>();
    for (offsets, numbers) in offset_rounds.iter().zip(number_rounds) {
        write(offsets, numbers);
    }
    write(last_offsets, last_numbers);
}
