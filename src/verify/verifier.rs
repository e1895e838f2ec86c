//! Takes a text in pieces, and keeps only a window of it.

use std::fmt;

use encoding_rs::{CoderResult, Decoder, UTF_8};

use super::choice::Choice;
use super::no_moves::NoMoves;
use super::reader::{Reader, WINDOW};
use super::report::{FirstPeg, Report, Verdict};
use crate::puzzle::Solution;
use crate::shorten::shorten;

const BUFFER: usize = 32 * 1024;

/// Enough bytes for the characters that [`NoMoves`] quotes.
const SAMPLE: usize = 200;

/// Checks a list of moves against a puzzle, in constant memory and linear time.
///
/// The text may be in any [`Format`](crate::Format) or an everyday spelling of one, among prose
/// and code, as UTF-8 or as UTF-16 with a byte-order mark. The list is the last one labelled
/// `moves = [`, else the last fenced block that holds a move, else the whole text. Later releases
/// may read more spellings.
///
/// ```
/// use hanoi::{Solution, Verdict, Verifier};
///
/// let mut verifier = Verifier::new(&Solution::classic(2)?, None);
/// verifier.feed(b"1. Move disk 1 from A to B.\n2. Move disk 2 fr");
/// verifier.feed(b"om A to B.\n");
/// let report = verifier.finish()?;
/// assert_eq!(report.verdict, Verdict::Illegal);
/// assert_eq!(report.fault.unwrap().line, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Verifier {
    decoder: Decoder,
    /// UTF-8 that has yet to be read is at the front.
    buffer: Vec<u8>,
    filled: usize,
    beginning: String,
    is_binary: bool,
    reader: Reader,
    choice: Choice,
}

impl Verifier {
    /// A verifier for the puzzle that `solution` solves.
    ///
    /// Without `first_peg`, numbered pegs count from 0 if the list names peg 0; else from 1 if it
    /// names the number of pegs; else from 0 in bracketed triples and from 1 in any other form.
    pub fn new(solution: &Solution, first_peg: Option<FirstPeg>) -> Verifier {
        Verifier {
            decoder: UTF_8.new_decoder(),
            buffer: vec![0; BUFFER],
            filled: 0,
            beginning: String::new(),
            is_binary: false,
            reader: Reader::new(),
            choice: Choice::new(solution, first_peg),
        }
    }

    /// Takes the next piece of the text. Where the pieces break makes no difference.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.decode(bytes, false);
    }

    /// Ends the text and judges its list.
    ///
    /// # Errors
    /// If the text holds no move, unless the puzzle needs none.
    pub fn finish(mut self) -> Result<Report, NoMoves> {
        self.decode(&[], true);
        self.read_leaving(0);
        let report = self.choice.report();
        if report.moves_read == 0 && report.verdict != Verdict::Optimal {
            return Err(NoMoves {
                has_line_break: self.reader.has_seen_line_break(),
                has_header: self.reader.has_header(),
                beginning: self.beginning,
                is_binary: self.is_binary,
            });
        }
        Ok(report)
    }

    fn decode(&mut self, mut bytes: &[u8], is_last: bool) {
        loop {
            // The decoder needs room for a whole character, and for what it held back.
            if BUFFER - self.filled < 16 {
                self.read_leaving(WINDOW);
            }
            let (result, read, written, _) =
                self.decoder.decode_to_utf8(bytes, &mut self.buffer[self.filled..], is_last);
            (bytes, self.filled) = (&bytes[read..], self.filled + written);
            if result == CoderResult::InputEmpty {
                return;
            }
        }
    }

    /// Reads until `unread` bytes or fewer are left. The reader always sees a full window, or the
    /// end of the text, so it cannot tell how the text arrived.
    fn read_leaving(&mut self, unread: usize) {
        let mut text = &self.buffer[..self.filled];
        let content = text.trim_ascii_start();
        if self.beginning.is_empty() && content.len() >= unread.min(SAMPLE) {
            let sample = content[..content.len().min(SAMPLE)].trim_ascii_end();
            self.beginning = shorten(&String::from_utf8_lossy(sample), 40);
        }
        self.is_binary = self.is_binary || text.contains(&0);
        while text.len() > unread {
            let window = &text[..text.len().min(WINDOW)];
            text = &text[self.reader.read(window, &mut self.choice)..];
        }
        let read = self.filled - text.len();
        self.buffer.copy_within(read..self.filled, 0);
        self.filled -= read;
    }
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}
