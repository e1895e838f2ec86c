//! A window of a solution in one format, with its length and any range of its bytes.

use std::ops::{Bound, Range, RangeBounds};

use super::chunks::Chunks;
use super::format::{Format, Layout};
use super::printer::Printer;
use crate::puzzle::{Names, Solution};

/// Some consecutive moves of a solution, written in one [`Layout`].
///
/// It behaves like a file that is never stored: its length and any range of its bytes are found
/// without writing the moves before them.
#[derive(Clone, Debug)]
pub struct Listing {
    head: String,
    printer: Printer,
    /// The length of the moves, with the separators between them.
    move_bytes: u64,
    tail: &'static str,
}

impl Listing {
    /// The most moves in one listing, which keeps its length in bytes below 2<sup>53</sup>.
    pub const MAX_MOVES: u64 = 1 << 44;

    /// The moves of `solution` that follow the first `offset`: `limit` at most, or all of them.
    /// An offset past the end gives a listing with no moves.
    ///
    /// # Errors
    /// If that makes more than [`Listing::MAX_MOVES`] moves.
    pub fn new(
        solution: &Solution,
        format: Format,
        offset: u128,
        limit: Option<u128>,
    ) -> Result<Listing, ListingError> {
        let names = Names::letters(solution.start());
        Listing::with_layout(solution, &Layout::Format(format), &names, offset, limit)
    }

    /// As [`Listing::new`], in any `layout` and with `names` for the pegs. The formats that number
    /// the pegs do not use the names.
    ///
    /// ```
    /// use hanoi::{Layout, Listing, Names, Solution, Template};
    ///
    /// let layout = Layout::Template(Template::parse("{from} => {to}")?);
    /// let names = Names::parse("left,middle,right", 3)?;
    /// let listing = Listing::with_layout(&Solution::classic(1)?, &layout, &names, 0, None)?;
    /// assert!(listing.chunks().flatten().eq(*b"left => right\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are more than [`Listing::MAX_MOVES`] moves, or not one name for each peg.
    pub fn with_layout(
        solution: &Solution,
        layout: &Layout,
        names: &Names,
        offset: u128,
        limit: Option<u128>,
    ) -> Result<Listing, ListingError> {
        if names.pegs() != solution.start().pegs() {
            return Err(ListingError::WrongNumberOfNames);
        }
        let window = Listing::window(solution, offset, limit);
        let moves = window.end - window.start;
        if moves > u128::from(Listing::MAX_MOVES) {
            return Err(ListingError::TooManyMoves);
        }

        let line = layout.line(names);
        let separator_bytes = line.separator.len() as u64;
        let printer = Printer::new(line, solution.walk_from(window.start), window.end);

        // The last move has the tail after it, in place of its separator.
        let move_bytes = printer.byte_len().saturating_sub(separator_bytes);
        Ok(Listing {
            head: layout.head(solution, moves),
            printer,
            move_bytes,
            tail: layout.tail(moves),
        })
    }

    /// The listed moves as a range of indexes, counted from 0, and cut off at the solution's end.
    pub(crate) fn window(solution: &Solution, offset: u128, limit: Option<u128>) -> Range<u128> {
        let total = solution.total_moves();
        let end = limit.map_or(total, |limit| offset.saturating_add(limit));
        offset.min(total)..end.min(total)
    }

    /// The exact length in bytes.
    pub fn byte_len(&self) -> u64 {
        self.head.len() as u64 + self.move_bytes + self.tail.len() as u64
    }

    /// All the bytes, made a chunk at a time.
    pub fn chunks(&self) -> Chunks {
        self.clone().into_chunks(0..self.byte_len())
    }

    /// The bytes in `range`, made a chunk at a time.
    ///
    /// # Errors
    /// If the range runs backwards or past the end.
    pub fn byte_range(&self, range: impl RangeBounds<u64>) -> Result<Chunks, ListingError> {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.byte_len(),
        };

        if start > end || end > self.byte_len() {
            return Err(ListingError::OutOfRange);
        }
        Ok(self.clone().into_chunks(start..end))
    }

    /// `range` must lie within the listing.
    pub(crate) fn into_chunks(self, range: Range<u64>) -> Chunks {
        let moves_start = self.head.len() as u64;
        let tail_start = moves_start + self.move_bytes;

        let wanted_head = part_of_text(&range, 0, &self.head);
        let wanted_moves = part_of_section(&range, moves_start, self.move_bytes);
        let wanted_tail = part_of_text(&range, tail_start, self.tail);

        let mut head = self.head.into_bytes();
        head.truncate(wanted_head.end);
        head.drain(..wanted_head.start);

        let tail = &self.tail.as_bytes()[wanted_tail];
        Chunks::new(head, self.printer, wanted_moves, tail)
    }
}

/// The part of `range` that lies in the `len` bytes from `start` on, counted from that start.
fn part_of_section(range: &Range<u64>, start: u64, len: u64) -> Range<u64> {
    let within = |offset: u64| offset.saturating_sub(start).min(len);
    within(range.start)..within(range.end)
}

/// The part of `range` that lies in `text`, which begins at byte `start`, as indexes into `text`.
fn part_of_text(range: &Range<u64>, start: u64, text: &str) -> Range<usize> {
    let part = part_of_section(range, start, text.len() as u64);
    part.start as usize..part.end as usize
}

/// Why a [`Listing`], or a part of one, cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ListingError {
    /// It would hold more than [`Listing::MAX_MOVES`] moves.
    #[error("a listing holds at most 2^44 moves: give a smaller limit")]
    TooManyMoves,
    /// The byte range runs backwards or past the end.
    #[error("the byte range runs backwards or past the listing's end")]
    OutOfRange,
    /// There are more or fewer names than pegs.
    #[error("there must be one name for each peg")]
    WrongNumberOfNames,
}
