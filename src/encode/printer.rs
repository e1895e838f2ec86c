//! Why the encoder is fast: it copies most lines from what it has just printed.
//!
//! A solution repeats itself. The same transfer of the few smallest disks comes round again and
//! again, and its lines differ only in their step numbers. So the first time is printed piece by
//! piece, and later times are one copy, in which the steps' last digits are then overwritten.

use std::ops::Range;

use super::line::Line;
use super::pen::{LAST_DIGITS, Pen, write_last_digits};
use crate::puzzle::{Transfer, Walk};

/// The most bytes in one copy. For more, glibc uses an instruction that is slow on AMD processors.
const MOST_COPIED: usize = 8 * 1024;

/// Once this many lines are remembered, the next run starts afresh, which bounds the memory.
const MOST_REMEMBERED: usize = 8192;

/// Appends whole lines from `walk` until `out` has `len` bytes, which the last line may pass.
/// The walk must have that many bytes left before step `end`.
pub(super) fn print(line: &Line, walk: &mut Walk, end: u128, out: &mut Vec<u8>, len: usize) {
    let longest_line = line.longest(end);
    let mut printer = Printer::new(line, out, (end - walk.done()).min(2048) as usize);
    while printer.out.len() < len && walk.done() < end {
        printer.start_run(walk.done() + 1);
        // Each round takes only moves that are sure to be needed, so little is printed in vain.
        while let needed =
            len.saturating_sub(printer.out.len()).min(MOST_COPIED).div_ceil(longest_line)
            && let most = needed.min(printer.steps_left())
            && let Some(transfer) = walk.take_until(walk.done().saturating_add(most as u128))
        {
            printer.print(transfer, false);
        }
    }
}

/// Prints one run of moves after another. In a run, the step numbers are equally long and differ
/// only in their last four digits or fewer.
struct Printer<'a> {
    pen: Pen,
    has_step: bool,
    out: &'a mut Vec<u8>,
    /// How many runs have begun.
    run: u32,
    /// The digits that all steps of the run begin with.
    leading: String,
    /// How many digits follow those.
    width: usize,
    /// Their value in the next step, and the value at which the run is over.
    numbers: Range<usize>,
    /// Where those digits are in `out`, for each line that may be copied later.
    digit_places: Vec<u32>,
    printed: [Option<Printed>; 128],
}

/// Where a transfer's lines can be copied from.
#[derive(Clone)]
struct Printed {
    transfer: Transfer,
    run: u32,
    bytes: Range<u32>,
    digit_places: Range<u32>,
}

impl<'a> Printer<'a> {
    fn new(line: &Line, out: &'a mut Vec<u8>, lines: usize) -> Printer<'a> {
        Printer {
            pen: Pen::new(line),
            has_step: line.has_step(),
            out,
            run: 0,
            leading: String::new(),
            width: 0,
            numbers: 0..usize::MAX,
            digit_places: Vec::with_capacity(if line.has_step() { lines } else { 0 }),
            printed: [const { None }; 128],
        }
    }

    /// Lines without a step can always be copied, so they are all one run.
    fn start_run(&mut self, first_step: u128) {
        if self.has_step {
            let mut buffer = itoa::Buffer::new();
            let digits = buffer.format(first_step);
            let (leading, last) = digits.split_at(digits.len().saturating_sub(4));
            let is_as_long = digits.len() == self.leading.len() + self.width;
            if !self.digit_places.is_empty()
                && (!is_as_long || self.digit_places.len() > MOST_REMEMBERED)
            {
                self.digit_places.clear();
                self.printed.fill(None);
            }
            leading.clone_into(&mut self.leading);
            self.run += 1;
            self.width = last.len();
            self.numbers = last.parse().unwrap_or(0)..10usize.pow(last.len() as u32);
        }
    }

    fn steps_left(&self) -> usize {
        self.numbers.len()
    }

    /// `is_part` says that the lines belong to a longer transfer, which may be copied later.
    fn print(&mut self, transfer: Transfer, is_part: bool) {
        if let Some(next) = transfer.as_move() {
            return self.pen.write(next, self.out, |out| {
                if !self.leading.is_empty() {
                    out.extend_from_slice(self.leading.as_bytes());
                }
                self.digit_places.push(out.len() as u32);
                write_last_digits(self.numbers.start, self.width, out);
                self.numbers.start += 1;
            });
        }
        let place = transfer.small_hash() % self.printed.len();
        let (first_byte, first_line) = (self.out.len() as u32, self.digit_places.len() as u32);
        match self.printed[place].clone().filter(|earlier| earlier.transfer == transfer) {
            Some(earlier) if earlier.run == self.run => return self.copy(earlier, is_part),
            Some(earlier) => {
                self.copy(earlier, true);
                self.correct_leading_digits(first_line as usize);
            }
            None => transfer.split().into_iter().for_each(|part| self.print(part, true)),
        }
        self.printed[place] = Some(Printed {
            transfer,
            run: self.run,
            bytes: first_byte..self.out.len() as u32,
            digit_places: first_line..self.digit_places.len() as u32,
        });
    }

    fn copy(&mut self, earlier: Printed, is_part: bool) {
        let widen = |range: &Range<u32>| range.start as usize..range.end as usize;
        let distance = self.out.len() as u32 - earlier.bytes.start;
        self.out.extend_from_within(widen(&earlier.bytes));

        let digit_places = &self.digit_places[widen(&earlier.digit_places)];
        let numbers = &LAST_DIGITS[self.numbers.start..][..digit_places.len()];
        let shifted = &mut self.out[distance as usize..];
        match self.width {
            2 => renumber::<2>(shifted, digit_places, numbers),
            3 => renumber::<3>(shifted, digit_places, numbers),
            4 => renumber::<4>(shifted, digit_places, numbers),
            _ => renumber::<1>(shifted, digit_places, numbers),
        }
        self.numbers.start += digit_places.len();

        if is_part {
            let first_new = self.digit_places.len();
            self.digit_places.extend_from_within(widen(&earlier.digit_places));
            self.digit_places[first_new..].iter_mut().for_each(|place| *place += distance);
        }
    }

    /// For lines that were copied from an earlier run, of which one digit usually differs.
    fn correct_leading_digits(&mut self, first_line: usize) {
        let places = &self.digit_places[first_line..];
        for (back, digit) in (1..).zip(self.leading.bytes().rev()) {
            if self.out[places[0] as usize - back] != digit {
                places.iter().for_each(|&place| self.out[place as usize - back] = digit);
            }
        }
    }
}

/// This is where the time goes. With a constant width and eight lines to a round, each number
/// takes a few instructions.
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
