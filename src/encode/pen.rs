//! Writes one move's line. A copy of fixed length is much faster than one of unknown length, so
//! every piece of the line is kept in a block of one size, and the next piece overwrites the excess.

use super::line::Line;
use super::template::Piece;
use crate::puzzle::{MAX_PEGS, Names, Peg};

/// A name fits in one block. A pen needs this much room after the end of its line.
pub(super) const BLOCK_BYTES: usize = Names::MAX_BYTES;

pub(super) struct Pen {
    /// Some text, and the hole that follows it.
    strokes: Vec<(Block, Option<Hole>)>,
    names: [Block; MAX_PEGS as usize],
}

#[derive(Clone, Copy)]
enum Hole {
    From,
    To,
    Number(Number),
}

#[derive(Clone, Copy)]
pub(super) enum Number {
    Step,
    Disk,
}

#[derive(Clone, Copy, Default)]
struct Block {
    bytes: [u8; BLOCK_BYTES],
    len: u8,
}

impl Pen {
    pub fn new(line: &Line) -> Pen {
        let mut pen = Pen {
            strokes: Vec::with_capacity(8),
            names: Default::default(),
        };
        for piece in line.template.pieces() {
            match piece {
                Piece::Text(text) => pen.add_text(text),
                Piece::Step => pen.add_hole(Hole::Number(Number::Step)),
                Piece::Disk => pen.add_hole(Hole::Number(Number::Disk)),
                Piece::From => pen.add_hole(Hole::From),
                Piece::To => pen.add_hole(Hole::To),
            }
        }
        pen.add_text(line.separator);
        for (block, name) in pen.names.iter_mut().zip(line.names.iter()) {
            *block = Block::new(name.as_bytes());
        }
        pen
    }

    fn add_text(&mut self, text: &str) {
        for piece in text.as_bytes().chunks(BLOCK_BYTES) {
            self.strokes.push((Block::new(piece), None));
        }
    }

    fn add_hole(&mut self, hole: Hole) {
        match self.strokes.last_mut() {
            Some((_, free @ None)) => *free = Some(hole),
            _ => self.strokes.push((Block::default(), Some(hole))),
        }
    }

    /// Writes a move's line and a separator at the start of `out`, and gives their length.
    /// `write_number` is given the place of the step or the disk, and gives its length.
    #[inline]
    pub fn write(
        &self,
        [from, to]: [Peg; 2],
        out: &mut [u8],
        mut write_number: impl FnMut(Number, &mut [u8], usize) -> usize,
    ) -> usize {
        self.strokes.iter().fold(0, |mut at, (text, hole)| {
            at += text.write(out, at);
            at + match hole {
                Some(Hole::From) => self.names[usize::from(from.index())].write(out, at),
                Some(Hole::To) => self.names[usize::from(to.index())].write(out, at),
                Some(Hole::Number(number)) => write_number(*number, out, at),
                None => 0,
            }
        })
    }
}

impl Block {
    fn new(text: &[u8]) -> Block {
        let mut bytes = [0; BLOCK_BYTES];
        bytes[..text.len()].copy_from_slice(text);
        Block {
            bytes,
            len: text.len() as u8,
        }
    }

    fn write(&self, out: &mut [u8], at: usize) -> usize {
        out[at..at + BLOCK_BYTES].copy_from_slice(&self.bytes);
        self.len.into()
    }
}
