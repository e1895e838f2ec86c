//! Takes a text's bytes in pieces. Its first 2 MiB are read as a whole, and the rest as it comes.

use std::fmt;

use anstream::adapter::StripStr;
use encoding_rs::{Decoder, UTF_8};

use super::document;
use super::judge::judge;
use super::lists::Lists;
use super::options::{FirstPeg, VerifyOptions, VerifyOptionsError};
use super::reader::{Event, Reader, WINDOW};
use super::refusal::{Refusal, Unclear};
use super::report::Report;
use super::rules::Rules;
use crate::puzzle::Solution;

/// Past the document, so many tokens without a move are no longer a list that goes on.
const MOST_IDLE_TOKENS: usize = 16 << 10;

/// Checks a list of moves against a puzzle, in bounded memory and linear time.
///
/// The text may be in any [`Format`](crate::Format), an everyday spelling of one, or any wording
/// that three of its lines share. It may be JSON, hold prose, thinking and drafts, and be UTF-8, or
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
    decoder: Decoder,
    colours: StripStr,
    /// What is not read yet.
    text: String,
    rules: Rules,
    reader: Reader,
    lists: Lists,
    is_streaming: bool,
    /// Where a stream became more than one list that goes on.
    too_long_at: Option<u64>,
}

impl Verifier {
    /// How much text is held and read as a whole.
    pub(crate) const DOCUMENT_BYTES: usize = (2 << 20) + WINDOW;

    /// A verifier for the puzzle that `solution` solves.
    ///
    /// Without `first_peg`, numbered pegs count from 0 if the list names peg 0; else from 1 if it
    /// names the number of pegs; else from 0 in bracketed triples and from 1 in any other form.
    pub fn new(solution: &Solution, first_peg: Option<FirstPeg>) -> Verifier {
        Verifier::of(Rules::new(solution, VerifyOptions { first_peg, ..Default::default() }))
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
        if options.names.as_ref().is_some_and(|names| names.pegs() != solution.start().pegs()) {
            return Err(VerifyOptionsError::NameCount);
        }
        if options.any_goal && solution.start().tower_peg().is_none() {
            return Err(VerifyOptionsError::ScatteredStart);
        }
        Ok(Verifier::of(Rules::new(solution, options)))
    }

    fn of(rules: Rules) -> Verifier {
        let (colours, text, reader, lists, is_streaming, too_long_at) = Default::default();
        let decoder = UTF_8.new_decoder();
        Verifier { decoder, colours, text, rules, reader, lists, is_streaming, too_long_at }
    }

    /// Takes the next piece of the text. Where the pieces break makes no difference.
    pub fn feed(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(WINDOW / 4) {
            if self.too_long_at.is_some() {
                return;
            }
            self.decode(piece, false);
            if self.is_streaming {
                self.read_on(self.text.len(), false);
            } else if self.text.len() > Verifier::DOCUMENT_BYTES {
                self.begin_stream();
            }
        }
    }

    /// Whether feeding `len` more bytes only stores them, which takes little time and memory.
    pub(crate) fn only_stores(&self, len: usize) -> bool {
        !self.is_streaming && self.text.len() + 3 * len + 16 <= Verifier::DOCUMENT_BYTES
    }

    /// Ends the text and judges its list.
    ///
    /// # Errors
    /// If the text has no one meaning.
    pub fn finish(mut self) -> Result<Report, Refusal> {
        self.decode(&[], true);
        if self.is_streaming {
            self.read_on(self.text.len(), true);
        } else {
            self.lists = document::lists_in(&self.text, &mut self.rules);
        }
        self.lists.close(&self.rules);
        let late_part = self.lists.choice.answer.as_ref().and_then(|(list, _)| list.late_part);
        if let Some(line) = self.too_long_at.or(late_part.filter(|_| self.is_streaming)) {
            let detail = "Past its first 2 MiB the body is more than one list that goes on, at \
                          {lines}. Send the list alone, as plain text.";
            return Err(Refusal::new(Unclear::TooLong, [line], detail));
        }
        let may_be_joined = !self.text.trim().is_empty() && !self.text.contains(['\n', '\r']);
        judge(&self.lists, &self.text, &self.rules).map_err(|it| Refusal { may_be_joined, ..it })
    }

    fn decode(&mut self, bytes: &[u8], is_last: bool) {
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut decoded = String::with_capacity(room);
        let _ = self.decoder.decode_to_string(bytes, &mut decoded, is_last);
        // Doubling would reserve twice a document. Room that is not used yet costs nothing.
        if self.text.len() > 2 * WINDOW && !self.is_streaming {
            self.text.reserve_exact(Verifier::DOCUMENT_BYTES + WINDOW - self.text.len());
        }
        self.text.extend(self.colours.strip_next(&decoded));
    }

    fn begin_stream(&mut self) {
        let is_boundary = |&len: &usize| self.text.is_char_boundary(len);
        let len = (0..=Verifier::DOCUMENT_BYTES).rfind(is_boundary).unwrap_or(0);
        let head = &self.text[..len];
        // A text within JSON can be taken out only if all of it is at hand.
        let is_json_text = head.trim_start().starts_with(['{', '[', '"']) && head.contains("\\n");
        // This only learns the wordings, since the stream's reader has to start at the top.
        document::lists_in(head, &mut self.rules);
        let (thinking, lines) = document::thinking(head, &self.rules);
        self.text.drain(..thinking);
        self.reader.go_to(1 + lines, 0);
        self.read_on(len - thinking, false);
        self.text.shrink_to(2 * WINDOW);
        self.is_streaming = true;
        if is_json_text && self.rules.options.template.is_none() {
            self.too_long_at = Some(self.reader.place.line);
        }
    }

    fn read_on(&mut self, len: usize, is_last: bool) {
        let begun = |lists: &Lists| (lists.choice.starts.len(), lists.open.is_some());
        let before = begun(&self.lists);
        let take = &mut |event: Event, place| self.lists.take(event, place, &self.rules);
        let done = self.reader.read(&self.text[..len], is_last, &self.rules, take);
        self.text.drain(..done);
        if self.is_streaming && begun(&self.lists) != before {
            self.too_long_at = self.lists.open.as_ref().map(|list| list.place.line);
        } else if self.reader.tokens_since_move > MOST_IDLE_TOKENS {
            self.too_long_at = Some(self.reader.place.line);
        }
    }
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}
