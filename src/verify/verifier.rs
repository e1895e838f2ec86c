//! Takes a body's bytes in pieces. Its first 2 MiB are read as a whole, and the rest as it comes.

use std::fmt;

use encoding_rs::{Decoder, UTF_8};

use super::decide::Objection;
use super::document;
use super::options::{FirstPeg, VerifyOptions, VerifyOptionsError};
use super::refusal::Refusal;
use super::report::Report;
use super::stream::Stream;
use super::task::Task;
use crate::puzzle::{Position, Solution};

/// So many bytes are decoded at a time, which bounds what is held past the document.
const PIECE_BYTES: usize = 16 << 10;

/// A longer body is given a whole document's room at once. Room that doubled step by step would
/// come to 4 MiB.
const LONG_BODY_BYTES: usize = 512 << 10;

/// Checks a list of moves against a puzzle, in bounded memory and linear time.
///
/// The text may be in any [`Format`](crate::Format), in everyday words, or in any wording that
/// three of its lines share. It may be JSON, hold prose, thinking and drafts, and be UTF-8, or
/// UTF-16 with a byte-order mark. It gets a verdict only where it has one meaning, and a
/// [`Refusal`] otherwise. `docs/checking.md` has the rules.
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
    task: Task,
    /// Bytes wait here until the document is complete, since decoding may make three of one.
    stored: Vec<u8>,
    decoder: Decoder,
    /// What is decoded and not yet read.
    text: String,
    phase: Phase,
}

enum Phase {
    /// The body may still turn out to fit in the document.
    Gathering,
    Streaming(Box<Stream>),
    /// The rest of the body cannot change the answer.
    Refused(Objection),
}

impl Verifier {
    /// How much text is held and read as a whole. It has a margin, so that the first 2 MiB still
    /// are when a stream cuts it back to whole lines.
    pub(crate) const DOCUMENT_BYTES: usize = (2 << 20) + 2 * PIECE_BYTES;

    /// A verifier for the puzzle that `solution` solves.
    ///
    /// Without `first_peg`, numbered pegs count from 0 if the list names peg 0; else from 1 if it
    /// names the number of pegs; else from 0 in bracketed triples and from 1 in any other form.
    pub fn new(solution: &Solution, first_peg: Option<FirstPeg>) -> Verifier {
        let options = VerifyOptions {
            first_peg,
            ..Default::default()
        };
        Verifier::of(Task::to_goal(solution, options))
    }

    /// The same, with names for the pegs, a template or a free goal.
    ///
    /// ```
    /// use hanoi::{Solution, Verdict, Verifier, VerifyOptions};
    ///
    /// let mut options = VerifyOptions::default();
    /// options.any_goal = true;
    /// let mut verifier = Verifier::with_options(&Solution::classic(2)?, options)?;
    /// verifier.feed(b"von links nach rechts\nvon links nach Mitte\nvon rechts nach Mitte\n");
    /// let report = verifier.finish()?;
    /// assert_eq!(report.verdict, Verdict::Optimal);
    /// assert_eq!(report.reading.template.unwrap(), "von {from} nach {to}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is not one name for each peg, or any goal will do but the start is no whole tower.
    pub fn with_options(
        solution: &Solution,
        options: VerifyOptions,
    ) -> Result<Verifier, VerifyOptionsError> {
        let pegs = solution.start().pegs();
        if options
            .names
            .as_ref()
            .is_some_and(|names| names.pegs() != pegs)
        {
            return Err(VerifyOptionsError::NameCount);
        }

        if options.any_goal {
            Verifier::to_any_peg(*solution.start(), options)
        } else {
            Ok(Verifier::of(Task::to_goal(solution, options)))
        }
    }

    /// For a puzzle that has no one goal, and so no `Solution`.
    pub(crate) fn to_any_peg(
        start: Position,
        options: VerifyOptions,
    ) -> Result<Verifier, VerifyOptionsError> {
        let options = VerifyOptions {
            any_goal: true,
            ..options
        };
        Task::to_any_peg(start, options).map(Verifier::of)
    }

    fn of(task: Task) -> Verifier {
        Verifier {
            task,
            stored: Vec::new(),
            decoder: UTF_8.new_decoder(),
            text: String::new(),
            phase: Phase::Gathering,
        }
    }

    /// Takes the next piece of the text. Where the pieces break makes no difference.
    pub fn feed(&mut self, bytes: &[u8]) {
        if self.only_stores(bytes.len()) {
            if self.stored.len() + bytes.len() > LONG_BODY_BYTES {
                self.stored
                    .reserve_exact(Verifier::DOCUMENT_BYTES - self.stored.len());
            }
            self.stored.extend_from_slice(bytes);
        } else {
            self.take_stored();
            self.take(bytes);
        }
    }

    /// Whether feeding `len` more bytes only stores them, which takes little time and memory.
    pub(crate) fn only_stores(&self, len: usize) -> bool {
        let has_decoded = !self.text.is_empty() || self.has_read_document();
        !has_decoded && self.stored.len() + len <= Verifier::DOCUMENT_BYTES
    }

    /// Whether the document has been read, after which feeding is quick and little is held.
    pub(crate) fn has_read_document(&self) -> bool {
        !matches!(self.phase, Phase::Gathering)
    }

    /// Roughly the most work that `finish` does, in bytes to read and positions to search.
    pub(crate) fn cost_of_finishing(&self) -> usize {
        self.stored.len() + self.text.len() + self.task.cost_of_remaining_moves()
    }

    /// Ends the text and judges its list.
    ///
    /// # Errors
    /// If the text has no one meaning.
    pub fn finish(mut self) -> Result<Report, Refusal> {
        self.take_stored();
        self.decode(&[], true);

        match self.phase {
            Phase::Gathering => {
                let may_be_joined = self.may_be_joined();
                let outcome = document::judge(&self.text, &self.task);
                outcome.map_err(|refusal| Refusal {
                    may_be_joined,
                    ..refusal
                })
            }
            Phase::Streaming(stream) => stream.finish(&self.text, &self.task),
            Phase::Refused(objection) => Err(document::refusal(objection, &[])),
        }
    }

    /// Whether the text may be a file whose line breaks were lost. JSON needs none, and a caller who
    /// picks a list knows what the text holds.
    fn may_be_joined(&self) -> bool {
        let text = self.text.trim_start();
        let is_one_line = !text.is_empty() && !self.text.contains(['\n', '\r']);
        let is_json = text.starts_with(['{', '[', '"']);

        is_one_line && !is_json && self.task.options.list.is_none()
    }

    fn take_stored(&mut self) {
        let stored = std::mem::take(&mut self.stored);
        if stored.is_empty() {
            return;
        }

        // With room for the piece that completes the document, a long text is never moved.
        let is_long = stored.len() > LONG_BODY_BYTES;
        let room = if is_long {
            Verifier::DOCUMENT_BYTES + 4 * PIECE_BYTES
        } else {
            stored.len()
        };
        self.text.reserve_exact(room);

        self.take(&stored);
    }

    fn take(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(PIECE_BYTES) {
            if matches!(self.phase, Phase::Refused(_)) {
                return;
            }

            self.decode(piece, false);
            if let Err(objection) = self.read_on() {
                self.phase = Phase::Refused(objection);
                self.text = String::new();
            }
        }
    }

    fn decode(&mut self, bytes: &[u8], is_last: bool) {
        let room = self.decoder.max_utf8_buffer_length(bytes.len());
        let mut decoded = String::with_capacity(room.unwrap_or_default());
        let _ = self.decoder.decode_to_string(bytes, &mut decoded, is_last);

        self.text.push_str(&decoded);
    }

    fn read_on(&mut self) -> Result<(), Objection> {
        if matches!(self.phase, Phase::Gathering) && self.text.len() > Verifier::DOCUMENT_BYTES {
            let stream = Stream::begin(&mut self.text, Verifier::DOCUMENT_BYTES, &self.task)?;
            self.phase = Phase::Streaming(Box::new(stream));
        }

        match &mut self.phase {
            Phase::Streaming(stream) => stream.read(&mut self.text),
            Phase::Gathering | Phase::Refused(_) => Ok(()),
        }
    }
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}
