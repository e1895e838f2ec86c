//! Takes a text's bytes in pieces. Its first 2 MiB are read as a whole, and the rest as it comes.

use std::fmt;

use anstream::adapter::StripStr;
use encoding_rs::{Decoder, UTF_8};

use super::choice::choose;
use super::document;
use super::outcome::{Refusal, Report, Unclear};
use super::reader::{Reader, WINDOW};
use super::rules::{FirstPeg, Rules, VerifyOptions, VerifyOptionsError};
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
    /// Reads on past the document.
    stream: Option<Reader>,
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
        Verifier::of(Rules::new(
            solution,
            VerifyOptions {
                first_peg,
                ..Default::default()
            },
        ))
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
        if options
            .names
            .as_ref()
            .is_some_and(|names| names.pegs() != solution.start().pegs())
        {
            return Err(VerifyOptionsError::NameCount);
        }
        if options.any_goal && solution.start().tower_peg().is_none() {
            return Err(VerifyOptionsError::ScatteredStart);
        }
        Ok(Verifier::of(Rules::new(solution, options)))
    }

    fn of(rules: Rules) -> Verifier {
        let (colours, text, stream, too_long_at) = Default::default();
        Verifier {
            decoder: UTF_8.new_decoder(),
            colours,
            text,
            rules,
            stream,
            too_long_at,
        }
    }

    /// Takes the next piece of the text. Where the pieces break makes no difference.
    pub fn feed(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(WINDOW / 4) {
            if self.too_long_at.is_none() {
                self.decode(piece, false);
                self.read_on(false);
            }
        }
    }

    /// Whether feeding `len` more bytes only stores them, which takes little time and memory.
    pub(crate) fn only_stores(&self, len: usize) -> bool {
        self.stream.is_none() && self.text.len() + 3 * len + 16 <= Verifier::DOCUMENT_BYTES
    }

    /// Whether the document has been read, after which feeding is quick and little is held.
    pub(crate) fn has_read_document(&self) -> bool {
        self.stream.is_some() || self.too_long_at.is_some()
    }

    /// Ends the text and judges its list.
    ///
    /// # Errors
    /// If the text has no one meaning.
    pub fn finish(mut self) -> Result<Report, Refusal> {
        self.decode(&[], true);
        self.read_on(true);
        if let Some(line) = self.too_long_at {
            let detail = "Past its first 2 MiB the body is more than one list that goes on, at \
                          {lines}. Send the list alone, as plain text.";
            return Err(Refusal::new(Unclear::TooLong, [line], detail));
        }
        let is_long = self.stream.is_some();
        let Verifier {
            stream,
            text,
            mut rules,
            ..
        } = self;
        let mut lists = stream
            .unwrap_or_else(|| document::read(&text, true, &mut rules).0)
            .lists;
        lists.close(&rules);
        let may_be_joined = !is_long && !text.trim().is_empty() && !text.contains(['\n', '\r']);
        choose(&lists, &text, &rules).map_err(|refusal| Refusal {
            may_be_joined,
            ..refusal
        })
    }

    fn decode(&mut self, bytes: &[u8], is_last: bool) {
        let room = self
            .decoder
            .max_utf8_buffer_length(bytes.len())
            .unwrap_or_default();
        let mut decoded = String::with_capacity(room);
        let _ = self.decoder.decode_to_string(bytes, &mut decoded, is_last);
        // Doubling would reserve twice a document. Room that is not used yet costs nothing.
        if self.text.len() > 2 * WINDOW && self.stream.is_none() {
            self.text
                .reserve_exact(Verifier::DOCUMENT_BYTES + WINDOW - self.text.len());
        }
        self.text.extend(self.colours.strip_next(&decoded));
    }

    /// Reads what is at hand, once that is more than a document.
    fn read_on(&mut self, is_last: bool) {
        if self.stream.is_none() && self.text.len() > Verifier::DOCUMENT_BYTES {
            self.begin_stream();
        }
        let (Some(reader), None) = (&mut self.stream, self.too_long_at) else {
            return;
        };
        let lists_begun = reader.lists.begun;
        self.text
            .drain(..reader.read(&self.text, is_last, &self.rules));
        if reader.lists.begun > lists_begun {
            self.too_long_at = reader.lists.open.as_ref().map(|list| list.place.line);
        } else if reader.tokens_since_move > MOST_IDLE_TOKENS {
            self.too_long_at = Some(reader.place.line);
        }
    }

    fn begin_stream(&mut self) {
        let len = (0..=Verifier::DOCUMENT_BYTES).rfind(|&len| self.text.is_char_boundary(len));
        let head = &self.text[..len.unwrap_or(0)];
        let (reader, done) = document::read(head, false, &mut self.rules);
        // A text within JSON can be taken out only if all of it is at hand.
        let is_json_text = head.trim_start().starts_with(['{', '[', '"']) && head.contains("\\n");
        if is_json_text && self.rules.options.template.is_none() {
            self.too_long_at = Some(reader.place.line);
        }
        (self.text, self.stream) = (self.text[done..].to_owned(), Some(reader));
    }
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}
