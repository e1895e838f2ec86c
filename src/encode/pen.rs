//! Writes one move's line. A copy of fixed length followed by a cut is much faster than a copy of
//! unknown length, so every piece of the line is kept in a block of one size.

use super::line::Line;
use super::steps::LAST_DIGITS;
use super::template::Piece;
use crate::puzzle::{Move, Names};

/// A name fits in one block. A pen may briefly write this far past the end of its line.
const BLOCK_BYTES: usize = Names::MAX_BYTES;

pub(super) struct Pen {
    strokes: Vec<Stroke>,
    names: Vec<Block>,
}

enum Stroke {
    Text(Block),
    Step,
    Disk,
    From,
    To,
}

struct Block {
    bytes: [u8; BLOCK_BYTES],
    len: usize,
}

impl Pen {
    pub fn new(line: &Line) -> Pen {
        let text = |text: &[u8]| Stroke::Text(Block::new(text));
        let mut strokes = Vec::with_capacity(line.template.pieces().len() + 1);
        for piece in line.template.pieces() {
            match piece {
                Piece::Text(words) => {
                    strokes.extend(words.as_bytes().chunks(BLOCK_BYTES).map(text))
                }
                Piece::Step => strokes.push(Stroke::Step),
                Piece::Disk => strokes.push(Stroke::Disk),
                Piece::From => strokes.push(Stroke::From),
                Piece::To => strokes.push(Stroke::To),
            }
        }
        strokes.push(text(line.separator.as_bytes()));
        Pen { strokes, names: line.names.iter().map(|name| Block::new(name.as_bytes())).collect() }
    }

    /// Appends a move and a separator. `write_step` appends the step's number.
    pub fn write(&self, next: Move, out: &mut Vec<u8>, mut write_step: impl FnMut(&mut Vec<u8>)) {
        let disk_width = 1 + usize::from(next.disk >= 10) + usize::from(next.disk >= 100);
        for stroke in &self.strokes {
            match stroke {
                Stroke::Text(block) => block.write(out),
                Stroke::Step => write_step(out),
                Stroke::Disk => {
                    write_last_digits(LAST_DIGITS[usize::from(next.disk)], disk_width, out)
                }
                Stroke::From => self.names[usize::from(next.from.index())].write(out),
                Stroke::To => self.names[usize::from(next.to.index())].write(out),
            }
        }
    }
}

impl Block {
    fn new(text: &[u8]) -> Block {
        let mut bytes = [0; BLOCK_BYTES];
        bytes[..text.len()].copy_from_slice(text);
        Block { bytes, len: text.len() }
    }

    fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.len;
        out.extend_from_slice(&self.bytes);
        out.truncate(end);
    }
}

/// Appends the last `width` of four digits.
pub(super) fn write_last_digits(digits: [u8; 4], width: usize, out: &mut Vec<u8>) {
    let (end, digits) = (out.len() + width, u32::from_le_bytes(digits));
    out.extend_from_slice(&(digits >> (8 * (4 - width))).to_le_bytes());
    out.truncate(end);
}
