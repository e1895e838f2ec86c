//! A wording that was given as a template or learned, and where it fits a line.
//!
//! It is matched on characters and not on tokens, since a template's holes may touch: `{from}{to}`.

use std::fmt;

use super::pegs::{Label, Pegs};
use crate::encode::{Piece, Template};
use crate::letter_case::strip_prefix;

/// Enough for any step that a stream can reach.
const MOST_DIGITS: usize = 19;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::verify) struct Wording {
    pub parts: Vec<Part>,
    /// Whether the caller, a word or an arrow says which peg is `from`.
    pub is_directed: bool,
    pub pegs: Pegs,
    pub disks: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::verify) enum Part {
    /// Fits in any letter case, with any spaces.
    Text(String),
    From,
    To,
    Step,
    Disk,
    /// A number that is neither the step nor the disk.
    Number,
}

/// What fills a wording's holes.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::verify) struct Fit {
    pub from: Option<Label>,
    pub to: Option<Label>,
    pub step: Option<u64>,
    pub disk: Option<u64>,
    /// How many bytes of the text it takes.
    pub len: usize,
}

impl Wording {
    pub fn given(template: &Template, pegs: &Pegs, disks: u8) -> Wording {
        let part = |piece: &Piece| match piece {
            Piece::Text(text) => Part::Text(text.clone()),
            Piece::From => Part::From,
            Piece::To => Part::To,
            Piece::Step => Part::Step,
            Piece::Disk => Part::Disk,
        };
        let parts = template.pieces().iter().map(part).collect();
        Wording {
            parts,
            is_directed: true,
            pegs: pegs.clone(),
            disks,
        }
    }

    /// Whether it is only values and marks, as `{from}-{to}` is.
    pub fn is_bare(&self) -> bool {
        let has_letters =
            |part: &Part| matches!(part, Part::Text(text) if text.contains(char::is_alphabetic));
        !self.is_directed && !self.parts.iter().any(has_letters)
    }

    pub fn is_whole_line(&self, line: &str) -> bool {
        self.fit(line)
            .is_some_and(|fit| line[fit.len..].trim().is_empty())
    }

    /// How it fits the start of `text`, taking as much as it can. Where holes touch, there may be
    /// several ways: what they disagree on is left empty.
    pub fn fit(&self, text: &str) -> Option<Fit> {
        let mut fits = Vec::new();
        self.find_fits(&self.parts, text, Fit::default(), &mut fits);

        let longest = fits.iter().map(|fit| fit.len).max()?;
        fits.retain(|fit| fit.len == longest);

        // `{step}{disk}` reads 121 as disk 1 or as disk 21, but there may be no disk 21.
        let has_real_disk = |fit: &Fit| fit.disk.is_none_or(|disk| disk <= self.disks.into());
        prefer(&mut fits, has_real_disk);

        // `{from}{step}` reads T21 as the peg T or as the peg T2, but the caller named only one.
        let is_given = |peg: Option<Label>| peg.is_some_and(|label| self.pegs.is_given(label));
        prefer(&mut fits, |fit| is_given(fit.from) && is_given(fit.to));

        fits.into_iter().reduce(Fit::in_common)
    }

    /// Adds each way in which `parts` fit `text` after the first `fit.len` bytes.
    fn find_fits(&self, parts: &[Part], text: &str, mut fit: Fit, fits: &mut Vec<Fit>) {
        let Some((part, later_parts)) = parts.split_first() else {
            if self.is_move(&fit) && !cuts_word(text, fit.len) {
                fits.push(fit);
            }
            return;
        };

        if let Part::Text(words) = part {
            if let Some(rest) = after_words(&text[fit.len..], words) {
                fit.len = text.len() - rest.len();
                self.find_fits(later_parts, text, fit, fits);
            }
            return;
        }

        let start = text.len() - text[fit.len..].trim_start().len();
        if matches!(part, Part::From | Part::To) {
            for (label, len) in self.labels_at(text, start) {
                let hole = if *part == Part::From {
                    &mut fit.from
                } else {
                    &mut fit.to
                };
                *hole = Some(label);
                fit.len = start + len;
                self.find_fits(later_parts, text, fit, fits);
            }
            return;
        }

        for (number, len) in numbers_starting(&text[start..], later_parts) {
            match part {
                Part::Step => fit.step = Some(number),
                Part::Disk => fit.disk = Some(number),
                _ => {}
            }
            fit.len = start + len;
            self.find_fits(later_parts, text, fit, fits);
        }
    }

    /// Each peg that may start at byte `start`, and its length. Within a word, as in `AC`, only
    /// the puzzle's own pegs are looked for.
    fn labels_at(&self, text: &str, start: usize) -> impl Iterator<Item = (Label, usize)> {
        let plain = match text.as_bytes().get(start) {
            Some(&digit @ b'0'..=b'9') => Some(Label::number((digit - b'0').into())),
            Some(&letter) if letter.is_ascii_alphabetic() => Some(Label::letter(letter)),
            _ => None,
        };
        let labels = plain.map(|label| (label, 1)).into_iter();
        let labels = labels.chain(self.pegs.names_starting(&text[start..]));

        labels.filter(move |&(label, len)| {
            let stands_alone = !cuts_word(text, start) && !cuts_word(text, start + len);
            let is_counted = label.is_number() && !self.pegs.has_given_number();
            stands_alone || is_counted || self.pegs.is_given(label)
        })
    }

    fn is_move(&self, fit: &Fit) -> bool {
        let pegs = fit.from.zip(fit.to);
        pegs.is_some_and(|(from, to)| self.pegs.go_together(from, to))
    }
}

impl Fit {
    fn in_common(self, other: Fit) -> Fit {
        Fit {
            from: self.from.filter(|_| self.from == other.from),
            to: self.to.filter(|_| self.to == other.to),
            step: self.step.filter(|_| self.step == other.step),
            disk: self.disk.filter(|_| self.disk == other.disk),
            len: self.len,
        }
    }
}

/// As a template, with `…` for a number that is neither the step nor the disk.
impl fmt::Display for Wording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|part| match part {
            Part::Text(text) => Piece::Text(text.clone()).fmt(f),
            Part::From => Piece::From.fmt(f),
            Part::To => Piece::To.fmt(f),
            Part::Step => Piece::Step.fmt(f),
            Part::Disk => Piece::Disk.fmt(f),
            Part::Number => f.write_str("…"),
        })
    }
}

/// Keeps only the fits that are likely, if any are.
fn prefer(fits: &mut Vec<Fit>, is_likely: impl Fn(&Fit) -> bool) {
    if fits.iter().any(&is_likely) {
        fits.retain(is_likely);
    }
}

/// What follows `words` in `text`, whatever the spaces and the letter case of either.
fn after_words<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let mut wanted = words.matches(|next: char| !next.is_whitespace());
    wanted.try_fold(text, |rest, next| strip_prefix(rest.trim_start(), next))
}

/// The number that `text` starts with, and its length. If the wording may go on with a digit,
/// each shorter one too.
fn numbers_starting(text: &str, later_parts: &[Part]) -> impl Iterator<Item = (u64, usize)> {
    let digits = text
        .bytes()
        .take(MOST_DIGITS)
        .take_while(u8::is_ascii_digit)
        .count();
    let digit_may_follow = match later_parts.first() {
        Some(Part::Text(words)) => words.starts_with(char::is_numeric),
        Some(_) => true,
        None => false,
    };

    let shortest = if digit_may_follow { 1 } else { digits };
    (shortest..=digits).filter_map(move |len| {
        let is_cut_padding = len > 1 && len < digits && text.starts_with('0');
        let number = text[..len].parse().ok().filter(|_| !is_cut_padding)?;
        Some((number, len))
    })
}

/// Whether byte `at` is in the middle of a word or a number. Scripts without letter case, such as
/// Chinese, have no spaces to tell.
fn cuts_word(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    let has_case = |next: char| next.is_lowercase() || next.is_uppercase();

    let cuts_letters = before.ends_with(has_case) && after.starts_with(has_case);
    let cuts_digits = before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric);
    cuts_letters || cuts_digits
}
