//! Writes one move's line.
//!
//! A copy of fixed length is much faster than one of unknown length. So every piece of the line is
//! padded to a block of one size and copied whole, and the next piece overwrites the padding.

use super::line::MoveLine;
use super::template::Piece;
use crate::puzzle::{MAX_PEGS, Move, Names, Peg};

/// The size of a block, chosen so that any peg's name fits in one. A pen needs this much room after
/// the end of its line, for the padding of the last block.
pub(super) const BLOCK_BYTES: usize = Names::MAX_BYTES;

/// A move's line and the pegs' names, cut into blocks that are ready to be copied.
pub(super) struct Pen {
    strokes: Vec<Stroke>,
    names: [PaddedText; MAX_PEGS as usize],
}

/// Some text, and the hole that follows it.
struct Stroke {
    text: PaddedText,
    hole: Option<StrokeHole>,
}

#[derive(Clone, Copy)]
enum StrokeHole {
    From,
    To,
    Number(NumberHole),
}

/// A hole that the pen leaves to its caller.
#[derive(Clone, Copy)]
pub(super) enum NumberHole {
    Step,
    Disk,
}

impl Pen {
    pub fn new(line: &MoveLine) -> Pen {
        let mut pen = Pen {
            strokes: Vec::with_capacity(8),
            names: Default::default(),
        };

        for piece in line.template.pieces() {
            match piece {
                Piece::Text(text) => pen.add_text(text),
                Piece::Step => pen.add_hole(StrokeHole::Number(NumberHole::Step)),
                Piece::Disk => pen.add_hole(StrokeHole::Number(NumberHole::Disk)),
                Piece::From => pen.add_hole(StrokeHole::From),
                Piece::To => pen.add_hole(StrokeHole::To),
            }
        }
        pen.add_text(line.separator);

        for (padded, name) in pen.names.iter_mut().zip(line.names.iter()) {
            *padded = PaddedText::new(name.as_bytes());
        }
        pen
    }

    fn add_text(&mut self, text: &str) {
        for block in text.as_bytes().chunks(BLOCK_BYTES) {
            self.strokes.push(Stroke {
                text: PaddedText::new(block),
                hole: None,
            });
        }
    }

    /// The hole joins the text before it. If there is none, it gets a stroke with empty text.
    fn add_hole(&mut self, hole: StrokeHole) {
        match self.strokes.last_mut() {
            Some(last) if last.hole.is_none() => last.hole = Some(hole),
            _ => self.strokes.push(Stroke {
                text: PaddedText::default(),
                hole: Some(hole),
            }),
        }
    }

    /// Writes a move's line and a separator at the start of `out`, and gives their length.
    /// `write_number` must fill a hole at the given offset of `out`, and give the number's length.
    #[inline]
    pub fn write(
        &self,
        next: Move,
        out: &mut [u8],
        mut write_number: impl FnMut(NumberHole, &mut [u8], usize) -> usize,
    ) -> usize {
        let mut at = 0;

        for stroke in &self.strokes {
            at += stroke.text.write(out, at);
            at += match stroke.hole {
                Some(StrokeHole::From) => self.name(next.from).write(out, at),
                Some(StrokeHole::To) => self.name(next.to).write(out, at),
                Some(StrokeHole::Number(hole)) => write_number(hole, out, at),
                None => 0,
            };
        }
        at
    }

    fn name(&self, peg: Peg) -> &PaddedText {
        &self.names[usize::from(peg.index())]
    }
}

#[derive(Clone, Copy, Default)]
struct PaddedText {
    block: [u8; BLOCK_BYTES],
    len: u8,
}

impl PaddedText {
    fn new(text: &[u8]) -> PaddedText {
        let mut block = [0; BLOCK_BYTES];
        block[..text.len()].copy_from_slice(text);

        PaddedText {
            block,
            len: text.len() as u8,
        }
    }

    /// Copies the whole block to `out[at..]`, and gives the length of its text.
    fn write(&self, out: &mut [u8], at: usize) -> usize {
        out[at..at + BLOCK_BYTES].copy_from_slice(&self.block);
        self.len.into()
    }
}
