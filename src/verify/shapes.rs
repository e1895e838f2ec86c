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
struct Shape {
    first_lane: Lane,
    other_lanes: Vec<Lane>,
    len: usize,
    step: Range<u8>,
    /// Where the disk's first and last digit are, and what the first counts.
    disk: Option<(u8, u8, u8)>,
    /// Where each peg starts, and what is added to that byte for its [`Label::code`].
    pegs: [(u8, u8); 2],
    /// How many line breaks are in the record, and how many of those come after the move.
    breaks: [u64; 2],
}

/// Each byte is at least `low`, and at most `more` above that.
#[derive(Clone, Copy)]
struct Lane {
    low: [u8; LANE],
    more: [u8; LANE],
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
        let is_plain = len < WINDOW && disk.len() <= 2 && !vocabulary.may_hide_number();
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
        let lanes = low.as_chunks().0.iter().zip(more.as_chunks().0);
        let mut lanes = lanes.take(len.div_ceil(LANE)).map(|(&low, &more)| Lane { low, more });
        let Some(first_lane) = lanes.next() else { return };
        let step = step.start as u8..step.end as u8;
        let disk = parts.disk.map(|disk| {
            (disk.start as u8, disk.end as u8 - 1, if disk.len() == 2 { 10 } else { 0 })
        });
        let pegs = parts.pegs.map(|(label, span)| {
            (span.start as u8, label.code().wrapping_sub(text.as_bytes()[span.start]))
        });
        let shape =
            Shape { first_lane, other_lanes: lanes.collect(), len, step, disk, pegs, breaks };
        self.added += 1;
        match self.known.len() {
            MOST_SHAPES => self.known[self.added % MOST_SHAPES] = shape,
            _ => self.known.push(shape),
        }
    }

    /// Offers the known records that `text` starts with. Returns the length of those taken, their
    /// line breaks, and how many of those come after the last move.
    #[inline]
    pub fn repeat(&self, text: &[u8], mut take: impl FnMut(Filling) -> bool) -> (usize, u64, u64) {
        let (mut rest, mut breaks, mut last) = (text, 0, None);
        while let Some(window) = rest.first_chunk()
            && let Some(shape) = self.known.iter().find(|shape| shape.fits(window))
            && take(shape.filling(window))
        {
            (rest, breaks, last) = (&rest[shape.len..], breaks + shape.breaks[0], Some(shape));
        }
        (text.len() - rest.len(), breaks, last.map_or(0, |shape| shape.breaks[1]))
    }
}

impl Shape {
    #[inline]
    fn fits(&self, window: &[u8; WINDOW]) -> bool {
        let fits = |bytes: &[u8; LANE], Lane { low, more }: &Lane| {
            let excess = |at: usize| bytes[at].wrapping_sub(low[at]).saturating_sub(more[at]);
            std::array::from_fn(excess) == [0; LANE]
        };
        let (lanes, _) = window.as_chunks();
        fits(&lanes[0], &self.first_lane)
            && (self.len <= LANE
                || lanes[1..].iter().zip(&self.other_lanes).all(|(bytes, lane)| fits(bytes, lane)))
    }

    #[inline]
    fn filling(&self, window: &[u8; WINDOW]) -> Filling {
        let digit = |at: u8| window[usize::from(at)] & 15;
        let code = |(at, shift): (u8, u8)| window[usize::from(at)].wrapping_add(shift);
        let append = |sum: u64, at: u8| sum.wrapping_mul(10).wrapping_add(digit(at).into());
        Filling {
            step: (!self.step.is_empty()).then(|| self.step.clone().fold(0, append)),
            disk: self.disk.map(|(first, last, tens)| u32::from(digit(first) * tens + digit(last))),
            codes: [code(self.pegs[0]), code(self.pegs[1])],
        }
    }
}
