//! The fast path. Nearly every record is an earlier one with other digits and letters in its holes,
//! and so means the same with those.

use std::ops::Range;

use super::vocabulary::Vocabulary;
use super::written::{Label, Parts, Span};

/// Bytes are compared this many at a time.
const LANE: usize = 16;

/// A record is shorter than this, so that a byte can tell any place in it.
const WINDOW: usize = 256;

/// Enough for the six ways between three names, which are part of a shape.
const MOST_SHAPES: usize = 8;

/// Records of one list that leave the reader in the state in which they found it.
#[derive(Default)]
pub(super) struct Shapes {
    known: Vec<Shape>,
    added: usize,
    #[cfg(test)]
    pub is_off: bool,
}

/// A record is one move, with its indent and the separator or line break after it.
pub(super) struct Shape {
    /// Each byte is at least the first lane's, and at most the second lane's more than that.
    lanes: Vec<[[u8; LANE]; 2]>,
    len: usize,
    step: Range<u8>,
    disk: Range<u8>,
    /// Where each peg starts, and what is added to that byte for its [`Label::code`].
    pegs: [(u8, u8); 2],
    /// How many line breaks are in the move, and in the record.
    pub breaks: [u64; 2],
}

/// What is in a record's holes.
#[derive(Clone, Copy)]
pub(super) struct Filling {
    pub step: Option<u64>,
    pub disk: Option<u32>,
    pub codes: [u8; 2],
}

impl Shapes {
    pub fn forget(&mut self) {
        self.known.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    /// Remembers the record of `len` bytes that `text` starts with, which was read in full.
    pub fn add(
        &mut self,
        text: &str,
        len: usize,
        parts: Parts,
        breaks: [u64; 2],
        vocabulary: &Vocabulary,
    ) {
        #[cfg(test)]
        if self.is_off {
            return;
        }
        // Where digits touch, or a name starts with one, their values decide how they are read.
        let [step, disk] = [parts.step, parts.disk].map(Option::unwrap_or_default);
        let is_crowded =
            |span: Span| span.len() > 0 && span.is_digits(text) && span.touches_digit(text);
        let is_plain = len < WINDOW && disk.len() <= 3 && !vocabulary.may_hide_number();
        let is_new = |window| !self.known.iter().any(|shape| shape.fits(window));
        if !is_plain
            || !text.as_bytes().first_chunk().is_some_and(is_new)
            || [step, disk, parts.pegs[0].1, parts.pegs[1].1].into_iter().any(is_crowded)
        {
            return;
        }
        let (mut low, mut more) = ([0; WINDOW], [u8::MAX; WINDOW]);
        low[..len].copy_from_slice(&text.as_bytes()[..len]);
        more[..len].fill(0);
        let holes = parts.pegs.map(|(label, span)| match label {
            Label::Number(_) if span.len() == 1 && !vocabulary.has_number() => (span, b'0', 9),
            Label::Letter(letter) if vocabulary.is_empty() => {
                (span, if letter < b'a' { b'A' } else { b'a' }, 25)
            }
            _ => (Span::default(), 0, 0),
        });
        for (span, lowest, others) in holes.into_iter().chain([(step, b'0', 9), (disk, b'0', 9)]) {
            low[span.start..span.end].fill(lowest);
            more[span.start..span.end].fill(others);
        }
        let lanes =
            low.as_chunks().0.iter().zip(more.as_chunks().0).map(|(low, more)| [*low, *more]);
        let [step, disk] = [step, disk].map(|span| span.start as u8..span.end as u8);
        let pegs = parts.pegs.map(|(label, span)| {
            (span.start as u8, label.code().wrapping_sub(text.as_bytes()[span.start]))
        });
        let shape = Shape {
            lanes: lanes.take(len.div_ceil(LANE)).collect(),
            len,
            step,
            disk,
            pegs,
            breaks,
        };
        self.added += 1;
        match self.known.len() {
            MOST_SHAPES => self.known[self.added % MOST_SHAPES] = shape,
            _ => self.known.push(shape),
        }
    }

    /// Offers the known records that `text` starts with, and returns the length of those taken.
    #[inline]
    pub fn repeat(&self, text: &[u8], mut take: impl FnMut(Filling, &Shape) -> bool) -> usize {
        let mut rest = text;
        while let Some(window) = rest.first_chunk()
            && let Some(shape) = self.known.iter().find(|shape| shape.fits(window))
            && take(shape.filling(window), shape)
        {
            rest = &rest[shape.len..];
        }
        text.len() - rest.len()
    }
}

impl Shape {
    #[inline]
    fn fits(&self, window: &[u8; WINDOW]) -> bool {
        window.as_chunks::<LANE>().0.iter().zip(&self.lanes).all(|(bytes, [low, more])| {
            let excess = |at: usize| bytes[at].wrapping_sub(low[at]).saturating_sub(more[at]);
            std::array::from_fn(excess) == [0; LANE]
        })
    }

    #[inline]
    fn filling(&self, window: &[u8; WINDOW]) -> Filling {
        let byte = |at: u8| window[usize::from(at)];
        let number = |digits: &Range<u8>| {
            let (mut at, mut sum) = (digits.start, 0u64);
            while at != digits.end {
                (at, sum) =
                    (at.wrapping_add(1), sum.wrapping_mul(10).wrapping_add((byte(at) & 15).into()));
            }
            (digits.start != digits.end).then_some(sum)
        };
        let [(from, to_code), (to, to_other_code)] = self.pegs;
        let codes = [byte(from).wrapping_add(to_code), byte(to).wrapping_add(to_other_code)];
        Filling {
            step: number(&self.step),
            disk: number(&self.disk).map(|disk| disk as u32),
            codes,
        }
    }
}
