//! The fast path. Nearly every record is an earlier one with other digits and letters in its holes,
//! and so means the same with those.

use super::vocabulary::Vocabulary;
use super::written::{Label, Parts, Span, Written};

/// Bytes are compared this many at a time.
const LANE: usize = 16;
const MOST_LANES: usize = 12;

/// Enough for the six ways between three names, which are part of a shape.
const MOST_SHAPES: usize = 8;

/// Records that leave the reader in the state in which they found it.
pub(super) struct Shapes<State> {
    state: Option<State>,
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
    parts: Parts,
    /// How many line breaks are in the move, and in the record.
    pub breaks: [u64; 2],
}

impl<State: PartialEq + Copy> Shapes<State> {
    pub fn new() -> Shapes<State> {
        Shapes {
            state: None,
            known: Vec::new(),
            added: 0,
            #[cfg(test)]
            is_off: false,
        }
    }

    pub fn forget(&mut self) {
        self.state = None;
    }

    /// Remembers a record that was read in full.
    pub fn add(
        &mut self,
        state: State,
        record: &str,
        parts: Parts,
        breaks: [u64; 2],
        vocabulary: &Vocabulary,
    ) {
        #[cfg(test)]
        if self.is_off {
            return;
        }
        // Where digits touch, or a name starts with one, their values decide how they are read.
        let spans = [parts.step, parts.disk, Some(parts.pegs[0].1), Some(parts.pegs[1].1)];
        let is_crowded = |span: &Span| span.is_digits(record) && span.touches_digit(record);
        if record.len() > LANE * MOST_LANES
            || spans.iter().flatten().any(is_crowded)
            || vocabulary.may_hide_number()
        {
            return;
        }
        if self.state.replace(state) != Some(state) {
            self.known.clear();
        }
        let mut lanes = vec![[[0; LANE], [u8::MAX; LANE]]; record.len().div_ceil(LANE)];
        let mut allow = |at: usize, lowest: u8, more: u8| {
            let [low, range] = &mut lanes[at / LANE];
            (low[at % LANE], range[at % LANE]) = (lowest, more);
        };
        record.bytes().enumerate().for_each(|(at, byte)| allow(at, byte, 0));
        spans[..2]
            .iter()
            .flatten()
            .flat_map(|span| span.start..span.end)
            .for_each(|at| allow(at, b'0', 9));
        for (label, span) in parts.pegs.into_iter().filter(|(_, span)| span.end == span.start + 1) {
            match label {
                Label::Number(_) if !vocabulary.has_number() => allow(span.start, b'0', 9),
                Label::Letter(letter @ b'A'..) if vocabulary.is_empty() => {
                    allow(span.start, if letter < b'a' { b'A' } else { b'a' }, 25);
                }
                _ => {}
            }
        }
        let shape = Shape { lanes, len: record.len(), parts, breaks };
        self.added += 1;
        match self.known.len() {
            MOST_SHAPES => self.known[self.added % MOST_SHAPES] = shape,
            _ => self.known.push(shape),
        }
    }

    pub fn knows(&self, state: State) -> bool {
        self.state == Some(state)
    }

    /// Takes the known records that `text` starts with, and returns their length.
    #[inline]
    pub fn repeat(&self, text: &[u8], mut take: impl FnMut(Written, &Shape)) -> usize {
        let mut rest = text;
        while let Some(shape) = self.known.iter().find(|shape| shape.fits(rest)) {
            take(shape.read(rest), shape);
            rest = &rest[shape.len..];
        }
        text.len() - rest.len()
    }
}

impl Shape {
    #[inline]
    fn fits(&self, text: &[u8]) -> bool {
        let (lanes, _) = text.as_chunks::<LANE>();
        let is_within = |(bytes, [low, range]): (&[u8; LANE], &[[u8; LANE]; 2])| {
            let excess: [u8; LANE] =
                std::array::from_fn(|at| bytes[at].wrapping_sub(low[at]).saturating_sub(range[at]));
            excess == [0; LANE]
        };
        lanes.len() >= self.lanes.len() && lanes.iter().zip(&self.lanes).all(is_within)
    }

    #[inline]
    fn read(&self, text: &[u8]) -> Written {
        let [from, to] = self.parts.pegs.map(|(label, span)| match label {
            Label::Number(_) if span.end == span.start + 1 => {
                Label::Number(u32::from(text[span.start] - b'0'))
            }
            Label::Letter(_) => Label::Letter(text[span.start]),
            _ => label,
        });
        Written { from, to, ..self.parts.written(text) }
    }
}
