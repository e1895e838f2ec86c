//! A wording that was given as a template or learned, and where it fits.

use std::cmp::Reverse;
use std::fmt;

use super::pegs::Pegs;
use super::tokens::{joins_a_word, run};
use super::written::{Label, Wording, Written};
use crate::encode::Piece;
use crate::letter_case::strip_prefix;

#[derive(Clone)]
pub(super) struct Pattern {
    /// `None` is a number that is neither the step nor the disk.
    pub pieces: Vec<Option<Piece>>,
    pub is_directed: bool,
}

/// One way in which a pattern fits, up to `rest`.
#[derive(Clone, Copy)]
struct Fit<'a> {
    written: Written,
    rest: &'a str,
}

impl Pattern {
    /// The move that `text` starts with, its length, and whether it can be read in two ways. Where
    /// holes touch, the reading with `next_step` is taken.
    pub fn fit(&self, text: &str, pegs: &Pegs, next_step: u32) -> Option<(Written, usize, bool)> {
        let blank = Written::new(Label::Number(0), Label::Number(0), Wording::Pattern(0));
        let written = Written { is_directed: self.is_directed, ..blank };
        let mut fits = Vec::new();
        extend(Fit { written, rest: text }, &self.pieces, text, pegs, &mut fits);
        let rank = |fit: &Fit| (Reverse(fit.rest.len()), fit.written.numbers[0] == Some(next_step));
        let best = *fits.iter().max_by_key(|fit| rank(fit))?;
        let is_unclear = fits.iter().filter(|fit| rank(fit) == rank(&best)).count() > 1;
        Some((best.written, text.len() - best.rest.len(), is_unclear))
    }
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(|next: char| next.is_whitespace() && !matches!(next, '\n' | '\r'))
}

/// Adds to `fits` each way in which `pieces` go on from `fit`, in `text`.
fn extend<'a>(
    fit: Fit<'a>,
    pieces: &[Option<Piece>],
    text: &str,
    pegs: &Pegs,
    fits: &mut Vec<Fit<'a>>,
) {
    let cuts = |rest: &str, is_same_kind: fn(char) -> bool| {
        rest.starts_with(is_same_kind) && text[..text.len() - rest.len()].ends_with(is_same_kind)
    };
    let Some((piece, pieces)) = pieces.split_first() else {
        if !cuts(fit.rest, joins_a_word) && !cuts(fit.rest, |next| next.is_ascii_digit()) {
            fits.push(fit);
        }
        return;
    };
    let rest = skip_spaces(fit.rest);
    let mut go_on = |written, rest| extend(Fit { written, rest }, pieces, text, pegs, fits);
    if let Some(Piece::Text(words)) = piece {
        let mut characters = words.matches(|character: char| !character.is_whitespace());
        let rest = characters
            .try_fold(fit.rest, |rest, character| strip_prefix(skip_spaces(rest), character));
        return rest.into_iter().for_each(|rest| go_on(fit.written, rest));
    }
    let is_peg = matches!(piece, Some(Piece::From | Piece::To));
    let digits = run(rest, |next| next.is_ascii_digit());
    // A number is cut short only where the pattern itself may go on with a digit.
    let may_be_cut = match pieces.first() {
        Some(Some(Piece::Text(words))) => words.starts_with(|next: char| next.is_ascii_digit()),
        next => next.is_some(),
    };
    let numbers = (if may_be_cut { 1 } else { digits.max(1) }..=digits.min(12))
        .filter(|&len| len == digits || !rest.starts_with('0') || len == 1)
        .map(|len| (Label::Number(rest[..len].parse().unwrap_or(u32::MAX)), len));
    let letter = rest.bytes().next().filter(u8::is_ascii_alphabetic);
    let letter = letter.map(|letter| (Label::Letter(letter.to_ascii_uppercase()), 1));
    for (label, len) in numbers.chain(letter).chain(pegs.words_starting(rest)) {
        let (mut written, after) = (fit.written, &rest[len..]);
        // Only a peg of the puzzle is looked for within a word or a longer number.
        let is_within = [rest, after].iter().any(|&edge| match label {
            Label::Letter(_) => cuts(edge, joins_a_word),
            Label::Number(_) => cuts(edge, |next| next.is_ascii_digit()),
            Label::Word(_) => false,
        });
        let is_numbered = matches!(label, Label::Number(..=9)) && len == 1 && !pegs.has_number;
        match (piece, label) {
            _ if is_peg && is_within && !is_numbered && pegs.find(label).is_none() => continue,
            (Some(Piece::From), _) => written.from = label,
            (Some(Piece::To), _) => written.to = label,
            (Some(Piece::Disk), Label::Number(disk)) => written.disk = Some(disk),
            (Some(Piece::Step), Label::Number(step)) => written.numbers[0] = Some(step),
            (None, Label::Number(_)) => {}
            _ => continue,
        }
        let has_both_pegs =
            !pieces.iter().any(|piece| matches!(piece, Some(Piece::From | Piece::To)));
        if !has_both_pegs || pegs.go_together(written.from, written.to) {
            go_on(written, after);
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pieces.iter().try_for_each(|piece| match piece {
            Some(piece) => piece.fmt(f),
            None => f.write_str("…"),
        })
    }
}
