//! Why the encoder is fast.
//!
//! All but one in 512 moves of a long solution belong to a transfer of the nine smallest disks,
//! and only three such transfers occur, over and over. Each is written once, as a stencil. After
//! that, 511 lines cost one copy, and four digits of each step number.

use super::line::Line;
use crate::puzzle::{Transfer, Walk};

/// Steps that differ in their last four digits only are on one page.
const PAGE: usize = 10_000;

static LAST_DIGITS: [[u8; 4]; PAGE] = {
    let mut table = [[b'0'; 4]; PAGE];
    let mut number = 0;
    while number < PAGE {
        table[number][0] += (number / 1000) as u8;
        table[number][1] += (number / 100 % 10) as u8;
        table[number][2] += (number / 10 % 10) as u8;
        table[number][3] += (number % 10) as u8;
        number += 1;
    }
    table
};

/// The most moves in a stencil, for chunks of `size` bytes: seven to nine disks on three pegs.
/// Larger stencils are faster, but whoever asks for small chunks wants to hold little memory.
pub(super) fn most_moves(size: usize) -> usize {
    (size / 128).clamp(128, 512) - 1
}

/// Whether `transfer`, after `done` moves, makes a stencil: it is long enough to be worth one, its
/// steps have four digits, and its disks have equally many, so that its lines have one width.
pub(super) fn suits(done: u128, transfer: Transfer, most_moves: usize) -> bool {
    let moves = transfer.moves();
    let is_on_one_side = |disk: u8| [0, moves].contains(&transfer.moves_of_at_least(disk));
    (64..=most_moves as u128).contains(&moves)
        && done >= 999
        && is_on_one_side(10)
        && is_on_one_side(100)
}

/// The stencil last used for each peg that a transfer leaves.
#[derive(Clone, Debug, Default)]
pub(super) struct Stencils([Option<Stencil>; 3]);

impl Stencils {
    /// Appends the lines of `transfer`, numbered from `first_step`.
    pub fn print(&mut self, line: &Line, transfer: Transfer, first_step: u128, out: &mut Vec<u8>) {
        let slot = &mut self.0[usize::from(transfer.from.index()) % 3];
        let (mut printed, moves) = (0, transfer.moves() as usize);
        while printed < moves {
            let step = first_step + printed as u128;
            let (page, on_page) = (step / PAGE as u128, (step % PAGE as u128) as usize);
            slot.take_if(|stencil| stencil.transfer != transfer || !stencil.turn_to(page));
            let stencil = slot.get_or_insert_with(|| Stencil::new(line, transfer, step));

            let count = (moves - printed).min(PAGE - on_page);
            stencil.print(printed, &LAST_DIGITS[on_page..on_page + count], out);
            printed += count;
        }
    }
}

/// A transfer's lines, numbered with steps of one page.
#[derive(Clone, Debug)]
struct Stencil {
    transfer: Transfer,
    page: u128,
    text: Vec<u8>,
    line_width: usize,
    /// Where the step's last four digits are within a line, if the format numbers its moves.
    last_digits_at: Option<usize>,
}

impl Stencil {
    fn new(line: &Line, transfer: Transfer, step: u128) -> Stencil {
        let (mut text, mut line_width, mut last_digits_at) = (Vec::new(), 0, None);
        let mut walk = Walk::new(&[transfer]);
        while let Some(next) = walk.take_move() {
            let start = text.len();
            last_digits_at = line.write(step, next, &mut text).map(|step_end| step_end - start - 4);
            line_width = text.len() - start;
        }
        text.shrink_to_fit();
        Stencil { transfer, page: step / PAGE as u128, text, line_width, last_digits_at }
    }

    /// Rewrites the leading digits that differ on `page`. Fails if the numbers gain a digit.
    fn turn_to(&mut self, page: u128) -> bool {
        let Some(last_digits_at) = self.last_digits_at.filter(|_| page != self.page) else {
            return true;
        };
        let (mut old_buffer, mut new_buffer) = (itoa::Buffer::new(), itoa::Buffer::new());
        let (old, new) = (old_buffer.format(self.page), new_buffer.format(page));
        if self.page == 0 || old.len() != new.len() {
            return false;
        }
        for (at, (was, digit)) in (last_digits_at - new.len()..).zip(old.bytes().zip(new.bytes())) {
            if was != digit {
                self.text.chunks_exact_mut(self.line_width).for_each(|line| line[at] = digit);
            }
        }
        self.page = page;
        true
    }

    /// Appends one line for each of `last_digits`, beginning with line `first`.
    fn print(&mut self, first: usize, last_digits: &[[u8; 4]], out: &mut Vec<u8>) {
        let lines =
            &mut self.text[first * self.line_width..][..last_digits.len() * self.line_width];
        if let Some(at) = self.last_digits_at {
            for (line, digits) in lines.chunks_exact_mut(self.line_width).zip(last_digits) {
                line[at..at + 4].copy_from_slice(digits);
            }
        }
        out.extend_from_slice(lines);
    }
}
