//! Writes one move's line. A copy of fixed length followed by a cut is much faster than a copy of
//! unknown length, so every piece of the line is kept in a block of one size.

use super::line::Line;
use super::template::Piece;
use crate::puzzle::{MAX_PEGS, Names, Peg};

/// A name fits in one block.
const BLOCK_BYTES: usize = Names::MAX_BYTES;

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
        let mut pen = Pen { strokes: Vec::with_capacity(8), names: Default::default() };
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

    /// Appends a move's line and a separator. `write_number` appends the step or the disk.
    pub fn write(
        &self,
        [from, to]: [Peg; 2],
        out: &mut Vec<u8>,
        mut write_number: impl FnMut(Number, &mut Vec<u8>),
    ) {
        for (text, hole) in &self.strokes {
            text.write(out);
            match hole {
                Some(Hole::From) => self.names[usize::from(from.index())].write(out),
                Some(Hole::To) => self.names[usize::from(to.index())].write(out),
                Some(Hole::Number(number)) => write_number(*number, out),
                None => {}
            }
        }
    }
}

impl Block {
    fn new(text: &[u8]) -> Block {
        let mut bytes = [0; BLOCK_BYTES];
        bytes[..text.len()].copy_from_slice(text);
        Block { bytes, len: text.len() as u8 }
    }

    fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + usize::from(self.len);
        out.extend_from_slice(&self.bytes);
        out.truncate(end);
    }
}
