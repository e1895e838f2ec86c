//! Takes a text's bytes in pieces, and decodes them.

use std::fmt;

use encoding_rs::{CoderResult, Decoder, UTF_8};

use super::json_string::{JsonString, State};
use super::no_moves::NoMoves;
use super::options::{VerifyOptions, VerifyOptionsError};
use super::reader::Reader;
use super::report::{FirstPeg, Report};
use super::rules::Rules;
use super::text::{Text, first_tag};
use crate::puzzle::Solution;

/// Checks a list of moves against a puzzle, in constant memory and linear time.
///
/// The text may be in any [`Format`](crate::Format), an everyday spelling of one, or any wording
/// that its first lines repeat. It may hold prose and code, and be UTF-8, or UTF-16 with a
/// byte-order mark. All up to the last `</think>` is dropped, and the last `<answer>` that holds a
/// move stands for the rest. There, the list is the last one labelled `moves = [`, else the last
/// fenced block that holds a move, else all of it. Later releases may read more spellings.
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
pub struct Verifier(Box<Texts>);

/// Only its end shows whether a body is one JSON string, so until then it is read both ways.
struct Texts {
    decoder: Decoder,
    plain: Text,
    string: JsonString,

    unescaped: Option<Box<Text>>,
    rules: Rules,
    options: VerifyOptions,
}

impl Verifier {
    /// The most heap that one verifier ever holds.
    pub(crate) const MOST_BYTES: usize = 72 * 1024;

    /// A verifier for the puzzle that `solution` solves.
    ///
    /// Without `first_peg`, numbered pegs count from 0 if the list names peg 0; else from 1 if it
    /// names the number of pegs; else from 0 in bracketed triples and from 1 in any other form.
    pub fn new(solution: &Solution, first_peg: Option<FirstPeg>) -> Verifier {
        Verifier::of(Rules::new(solution), VerifyOptions { first_peg, ..Default::default() })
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
        let rules = match options.any_goal {
            true => {
                Rules::to_any_peg(solution.start()).ok_or(VerifyOptionsError::ScatteredStart)?
            }
            false => Rules::new(solution),
        };
        Ok(Verifier::of(rules, options))
    }

    fn of(rules: Rules, options: VerifyOptions) -> Verifier {
        Verifier(Box::new(Texts {
            decoder: UTF_8.new_decoder(),
            plain: new_text(rules, &options),
            string: JsonString::default(),

            unescaped: None,
            rules,
            options,
        }))
    }

    /// Takes the next piece of the text. Where the pieces break makes no difference.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.0.decode(bytes, false);
    }

    /// Ends the text and judges its list.
    ///
    /// # Errors
    /// If the text holds no move, unless the puzzle needs none; or if its pegs are words that
    /// were not given as names, unless any goal will do.
    pub fn finish(mut self) -> Result<Report, NoMoves> {
        self.0.decode(&[], true);
        let Texts { plain, string, unescaped, options, .. } = *self.0;
        match unescaped.filter(|_| string.state == State::After) {
            // The quotes round a single move may be its template's own.
            Some(text) if options.template.is_some() => text.finish().or_else(|_| plain.finish()),
            Some(text) => text.finish(),
            None => plain.finish().map(|mut report| {
                if string.is_long() {
                    let doubt = "Line 1 starts a string that is not the whole body, and only its start was read: send that string alone, or its text without the quotes.";
                    report.reading.doubt = Some(doubt.to_owned());
                }
                report
            }),
        }
    }

    /// A verifier that reads every record in full.
    #[cfg(test)]
    pub(super) fn without_shapes(mut self) -> Verifier {
        self.0.plain.reader.shapes.is_off = true;
        self
    }
}

fn new_text(rules: Rules, options: &VerifyOptions) -> Text {
    // A tag that the caller's own template writes is wording.
    let writes_tag = options.template.as_ref().is_some_and(|template| {
        let line = template.to_string();
        let names = options.names.iter().flat_map(|names| names.iter());
        let mut lines =
            names.chain(["A"]).map(|name| line.replace("{from}", name).replace("{to}", name));
        lines.any(|line| first_tag(&line).is_some())
    });
    Text::new(Reader::new(rules, options), !writes_tag)
}

impl Texts {
    fn decode(&mut self, mut bytes: &[u8], is_last: bool) {
        let mut buffer = [0; 2048];
        let Ok(buffer) = str::from_utf8_mut(&mut buffer) else { return };
        loop {
            let (result, read, written, _) = self.decoder.decode_to_str(bytes, buffer, is_last);
            self.push(&buffer[..written]);
            bytes = &bytes[read..];
            if result == CoderResult::InputEmpty {
                return;
            }
        }
    }

    fn push(&mut self, text: &str) {
        if self.string.state == State::Not {
            return self.plain.push(text);
        }
        let mut content = String::new();
        let excess = self.string.unescape(text, &mut content);
        self.plain.push(&text[..excess.start]);
        self.plain.push(&text[excess.end..]);
        if matches!(self.string.state, State::Before | State::Not) {
            self.unescaped = None;
        } else {
            let start = || Box::new(new_text(self.rules, &self.options));
            self.unescaped.get_or_insert_with(start).push(&content);
        }
    }
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}
