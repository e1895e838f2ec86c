//! A wording that was given as a template or learned, and where it fits.

use super::pegs::Pegs;
use super::written::{Found, Label, Wording, Written};
use crate::encode::{Piece, Template};
use crate::letter_case::strip_prefix;

pub(super) struct Pattern {
    /// `None` is a number that is neither the step nor the disk.
    pub pieces: Vec<Option<Piece>>,
    pub is_directed: bool,
}

impl Pattern {
    pub fn given(template: &Template) -> Pattern {
        Pattern {
            pieces: template.pieces().iter().cloned().map(Some).collect(),
            is_directed: true,
        }
    }

    /// The move at byte `start`, and where it ends. Where holes touch, the longest reading is
    /// taken, and of those the one that follows the `last_step`.
    pub fn fit(&self, text: &str, start: usize, pegs: &Pegs, last_step: u32) -> Option<Found> {
        let mut search = Search {
            text: &text[start..],
            pegs,
            fits: Vec::new(),
        };
        let blank = Written::new(Label::Number(0), Label::Number(0), Wording::Pattern(0));
        search.go_on(
            Written {
                is_directed: self.is_directed,
                ..blank
            },
            &self.pieces,
            search.text,
        );
        let rank = |(written, len): &Found| (*len, written.numbers[0] == last_step.checked_add(1));
        let best = search.fits.iter().max_by_key(|fit| rank(fit))?;
        let is_unclear = search
            .fits
            .iter()
            .filter(|fit| rank(fit) == rank(best))
            .count()
            > 1;
        Some((
            Written {
                is_unclear,
                ..best.0
            },
            start + best.1,
        ))
    }

    pub fn has_letters(&self) -> bool {
        let has_letter =
            |it: &Piece| matches!(it, Piece::Text(it) if it.contains(char::is_alphabetic));
        self.pieces.iter().flatten().any(has_letter)
    }

    pub fn template(&self) -> String {
        let show = |piece: &Option<Piece>| piece.as_ref().map_or("…".into(), Piece::to_string);
        self.pieces.iter().map(show).collect()
    }
}

/// Finds every way in which a pattern fits the start of a text.
struct Search<'a> {
    text: &'a str,
    pegs: &'a Pegs,
    fits: Vec<Found>,
}

impl Search<'_> {
    /// Whether `rest` starts in the middle of a word or a number.
    fn cuts(&self, rest: &str) -> bool {
        let before = &self.text[..self.text.len() - rest.len()];
        let is_letter = |next: char| next.is_lowercase() || next.is_uppercase();
        [is_letter, char::is_numeric]
            .iter()
            .any(|is| rest.starts_with(is) && before.ends_with(is))
    }

    fn go_on(&mut self, written: Written, pieces: &[Option<Piece>], rest: &str) {
        let pegs = self.pegs;
        let (hole, pieces) = match pieces {
            [] if self.cuts(rest) || !pegs.go_together(written.from, written.to) => return,
            [] => return self.fits.push((written, self.text.len() - rest.len())),
            [Some(Piece::Text(words)), pieces @ ..] => {
                let mut wanted = words.matches(|next: char| !next.is_whitespace());
                let rest = wanted.try_fold(rest, |rest, it| strip_prefix(skip_spaces(rest), it));
                return rest
                    .into_iter()
                    .for_each(|rest| self.go_on(written, pieces, rest));
            }
            [hole, pieces @ ..] => (hole, pieces),
        };
        let rest = skip_spaces(rest);
        let digits = rest.bytes().take(12).take_while(u8::is_ascii_digit).count();
        // A number is cut short only where the pattern itself may go on with a digit.
        let may_be_cut = match pieces.first() {
            Some(Some(Piece::Text(words))) => words.starts_with(char::is_numeric),
            next => next.is_some(),
        };
        let has_zero = rest.starts_with('0');
        let is_number = |&len: &usize| len == digits || may_be_cut && (len == 1 || !has_zero);
        let number = |len| (Label::Number(rest[..len].parse().unwrap_or(u32::MAX)), len);
        let letter = rest.bytes().next().filter(u8::is_ascii_alphabetic);
        let letter = letter.map(|letter| (Label::Letter(letter.to_ascii_uppercase()), 1));
        let plain = (1..=digits).filter(is_number).map(number).chain(letter);
        for (label, len) in plain.chain(pegs.words_starting(rest)) {
            // Only a peg of the puzzle is looked for within a word or a longer number.
            let is_peg = || match label {
                Label::Number(_) if len == 1 && !pegs.has_number() => true,
                _ => !self.cuts(rest) && !self.cuts(&rest[len..]) || pegs.labels.contains(&label),
            };
            let mut written = written;
            match (hole, label) {
                (Some(Piece::From), _) if is_peg() => written.from = label,
                (Some(Piece::To), _) if is_peg() => written.to = label,
                (Some(Piece::Disk), Label::Number(disk)) => written.disk = Some(disk),
                (Some(Piece::Step), Label::Number(step)) => written.numbers[0] = Some(step),
                (None, Label::Number(_)) => {}
                _ => continue,
            }
            self.go_on(written, pieces, &rest[len..]);
        }
    }
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(|next: char| next.is_whitespace() && !matches!(next, '\n' | '\r'))
}
