//! Takes a text's bytes in pieces. Its first 2 MiB are read as a whole, and the rest as it comes.

use std::fmt;

use anstream::adapter::StripStr;
use encoding_rs::{Decoder, UTF_8};

use super::json::Walk;
use super::learn::Samples;
use super::lists::{Lists, State};
use super::options::{FirstPeg, VerifyOptions, VerifyOptionsError};
use super::pattern::Pattern;
use super::pegs::Pegs;
use super::reader::{Event, Listener, Reader, WINDOW};
use super::refusal::Refusal;
use super::report::{Reading, Report};
use super::rules::Rules;
use crate::puzzle::{Names, Solution};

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
    pegs: Pegs,
    reader: Reader,
    lists: State,
}

impl Verifier {
    /// How much text is held and read as a whole.
    pub(crate) const DOCUMENT_BYTES: usize = (2 << 20) + 2 * WINDOW;

    /// A verifier for the puzzle that `solution` solves.
    ///
    /// Without `first_peg`, numbered pegs count from 0 if the list names peg 0; else from 1 if it
    /// names the number of pegs; else from 0 in bracketed triples and from 1 in any other form.
    pub fn new(solution: &Solution, first_peg: Option<FirstPeg>) -> Verifier {
        Verifier::of(Rules::to_goal(solution, VerifyOptions { first_peg, ..Default::default() }))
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
        Ok(Verifier::of(match options.any_goal {
            true => Rules::to_any_peg(*solution.start(), options)?,
            false => Rules::to_goal(solution, options),
        }))
    }

    fn of(rules: Rules) -> Verifier {
        let pegs = Pegs::new(rules.options.names.clone().unwrap_or(Names::letters(&rules.start)));
        let (decoder, colours) = (UTF_8.new_decoder(), StripStr::new());
        Verifier {
            decoder,
            colours,
            text: String::new(),
            rules,
            pegs,
            reader: Reader::default(),
            lists: State::default(),
        }
    }

    /// Takes the next piece of the text. Where the pieces break makes no difference.
    pub fn feed(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(WINDOW / 4) {
            if self.lists.too_long_at.is_some() || self.lists.choice.is_full() {
                return;
            }
            self.decode(piece, false);
            if !self.lists.is_streaming && self.text.len() > Verifier::DOCUMENT_BYTES {
                self.begin_stream();
            } else if self.lists.is_streaming {
                self.read_on(self.text.len(), false);
            }
        }
    }

    /// Whether feeding `len` more bytes only stores them, which takes little time and memory.
    pub(crate) fn only_stores(&self, len: usize) -> bool {
        !self.lists.is_streaming && self.text.len() + 3 * len + 16 <= Verifier::DOCUMENT_BYTES
    }

    /// Ends the text and judges its list.
    ///
    /// # Errors
    /// If the text has no one meaning.
    pub fn finish(mut self) -> Result<Report, Refusal> {
        self.decode(&[], true);
        let mut has_empty_list = false;
        if self.lists.is_streaming {
            self.read_on(self.text.len(), true);
        } else {
            self.learn(self.text.len());
            let mut lists = Lists { state: &mut self.lists, pegs: &self.pegs, rules: &self.rules };
            has_empty_list =
                read_whole(&self.text, &mut self.reader, &self.pegs, &mut |event, place| {
                    lists.take(event, place)
                });
        }
        Lists { state: &mut self.lists, pegs: &self.pegs, rules: &self.rules }.finish();

        let Verifier { text, rules, pegs, reader, lists, .. } = self;
        if let Some(line) = lists.too_long_at.filter(|_| !lists.choice.is_full()) {
            return Err(Refusal::too_long(line));
        }
        let template = rules.options.template.as_ref().map(ToString::to_string);
        let is_one_line =
            !lists.is_streaming && !text.trim().is_empty() && !text.contains(['\n', '\r']);
        let outcome = lists.choice.judge(has_empty_list, &reader.patterns, &pegs, &rules);
        let outcome = outcome.unwrap_or_else(|| match lists.first_unread_line {
            Some(line) if !is_one_line => Err(Refusal::unread_lines([line])),
            _ if rules.fewest_moves > 0 && !has_empty_list => {
                Err(Refusal::no_moves(&text, template))
            }
            _ => Ok(Report::new(
                &rules,
                0,
                rules.start,
                None,
                Reading { template, ..Reading::default() },
                &[],
            )),
        });
        outcome.map_err(|refusal| Refusal { may_be_joined: is_one_line, ..refusal })
    }

    fn decode(&mut self, bytes: &[u8], is_last: bool) {
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut decoded = String::with_capacity(room);
        let _ = self.decoder.decode_to_string(bytes, &mut decoded, is_last);
        self.text.extend(self.colours.strip_next(&decoded));
    }

    /// Settles the wordings, and the words for pegs, by the first `len` bytes of the text.
    fn learn(&mut self, len: usize) {
        if let Some(template) = &self.rules.options.template {
            let pieces = template.pieces().iter().cloned().map(Some).collect();
            self.reader.patterns = vec![Pattern { pieces, is_directed: true }];
            self.reader.has_template = true;
            return;
        }
        let mut samples = Samples::default();
        read_whole(&self.text[..len], &mut Reader::default(), &self.pegs, &mut |event, _| {
            match event {
                Event::Line(line) => samples.add(line),
                Event::EndOfThinking => samples = Samples::default(),
                _ => {}
            }
        });
        if self.rules.options.names.is_none() {
            samples.learn_words(&mut self.pegs);
        }
        self.reader.patterns = samples.learn_patterns(&self.pegs, self.rules.start.disks());
    }

    fn begin_stream(&mut self) {
        let len = (0..=Verifier::DOCUMENT_BYTES)
            .rfind(|&len| self.text.is_char_boundary(len))
            .unwrap_or(0);
        // A text within JSON can be taken out only if all of it is at hand.
        let is_json_text =
            self.text.trim_start().starts_with(['{', '[', '"']) && self.text[..len].contains("\\n");
        self.learn(len);
        self.reader.start_text(1, 0);
        self.read_on(len, false);
        self.text.shrink_to(2 * WINDOW);
        self.lists.begin_stream();
        if is_json_text && !self.reader.has_template {
            self.lists.too_long_at = Some(self.reader.place.line);
        }
    }

    fn read_on(&mut self, len: usize, is_last: bool) {
        let mut lists = Lists { state: &mut self.lists, pegs: &self.pegs, rules: &self.rules };
        let done = self.reader.read(&self.text[..len], is_last, &self.pegs, &mut |event, place| {
            lists.take(event, place)
        });
        self.text.drain(..done);
        if self.reader.tokens_since_move > MOST_IDLE_TOKENS {
            self.lists.too_long_at.get_or_insert(self.reader.place.line);
        }
    }
}

/// Reads a body that is all at hand, and tells whether it is JSON with an empty list of moves.
fn read_whole(body: &str, reader: &mut Reader, pegs: &Pegs, listener: Listener) -> bool {
    // A template may itself write JSON.
    let is_a_move = reader.has_template && reader.patterns[0].fit(body, pegs, 1).is_some();
    let mut read = |text: &str, line: u64, member: u32| {
        reader.start_text(line, member);
        reader.read(text, true, pegs, listener);
    };
    (!is_a_move).then(|| Walk::through(body, &mut read)).flatten().unwrap_or_else(|| {
        read(body, 1, 0);
        false
    })
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}
