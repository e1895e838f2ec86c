//! Whether a line in which no move was read looks like one.

use std::collections::BTreeSet;

use super::rules::Rules;
use super::spelling::two_letters;
use super::tokens::{Phrase, Token, Token::*};
use super::written::Label;
use crate::letter_case::fold;

/// Whether a line is a drawing or a total, or speaks of a whole tower.
pub(super) fn is_no_single_move(line: &[Token]) -> bool {
    let has_disk = line.contains(&Disk);
    (0..line.len()).any(|at| match line[at..] {
        [Disks, ..] => true,
        [Many, ..] | [Title, From, ..] if !has_disk => true,
        [Number(_), Moves] | [Number(_), Moves, Mark(_), ..] if !has_disk => true,
        [Letter(_), Mark(':' | '='), Number(_) | Mark('[' | '('), ..] => true,
        [Title, Number(_), Mark(':' | '='), Number(_) | Mark('['), ..] => true,
        [Mark('['), Number(_), Mark(']'), Mark(',' | ']' | '['), ..] => true,
        _ => line[at..].starts_with(&[Mark('['), Mark(']')]),
    })
}

/// As much of a line as tells whether it looks like another.
#[derive(Default)]
pub(super) struct Outline {
    /// What may be pegs, and whether each is a small letter, which may be a word.
    labels: Vec<(Label, bool)>,
    /// Its other words and its separators, each as a hash.
    wording: Vec<u32>,
    words: usize,
    has_direction: bool,
    has_disk: bool,
    has_and: bool,
    starts_with_word: bool,
    is_unread: bool,
}

impl Outline {
    pub fn of(Phrase { tokens, start, end }: Phrase, rules: &Rules) -> Outline {
        let starts_with_word = tokens.text_of(start).starts_with(char::is_alphabetic);
        let mut outline = Outline {
            starts_with_word,
            ..Outline::default()
        };
        for at in (start..end).rev().take(40) {
            let (token, text) = (tokens.all[at], tokens.text_of(at));
            let is_separator = matches!(token, Arrow | Mark(',' | ';' | '|' | '[' | '(' | '{'));
            outline.has_direction |= matches!(token, Arrow | BackArrow | From | To);
            outline.has_disk |= token == Disk;
            outline.has_and |= text == "and";
            if let Some((label, _)) = rules.pegs.longest_at(tokens, at).filter(|_| token != Title) {
                outline
                    .labels
                    .push((label, matches!(token, Letter(b'a'..=b'z'))));
            } else if let Some((pair, _)) = two_letters(tokens, at, &rules.pegs) {
                outline
                    .labels
                    .extend([(pair.from, false), (pair.to, false)]);
            } else if token.is_word() || is_separator {
                let hash = |hash: u32, next: char| hash.wrapping_mul(31) ^ u32::from(next);
                outline.wording.push(fold(text).fold(0, hash));
                outline.words += usize::from(token.is_word());
            }
        }
        outline
    }

    /// A heading looks like no move, and with a template nothing does.
    pub fn of_other(line: Phrase, rules: &Rules) -> Outline {
        match line.all() {
            [.., last, Mark(':' | '?')] if ![Arrow, To].contains(last) => Outline::default(),
            all if is_no_single_move(all) || rules.options.template.is_some() => Outline::default(),
            _ => Outline::of(line, rules),
        }
    }

    pub fn unread() -> Outline {
        Outline {
            is_unread: true,
            ..Outline::default()
        }
    }

    /// As in `disk 2 to C`.
    pub fn sends_disk(&self) -> bool {
        self.has_disk && self.has_direction && !self.labels.is_empty()
    }

    /// A whole sentence that stands some `lines` away from a list is only about it.
    pub fn is_beside(&self, model: &Outline, lines: u64) -> bool {
        lines <= 1 || self.words <= model.words + 3
    }

    /// Whether it names two pegs as a move does, or is the `model` mistyped. That moves from `peg`.
    pub fn looks_like(&self, model: &Outline, peg: Label, rules: &Rules) -> bool {
        let (has_capitals, count) = (model.labels.contains(&(peg, false)), rules.start.pegs());
        let is_peg = |&&(label, is_small): &&(Label, bool)| match (label, peg) {
            _ if is_small && has_capitals => false,
            (Label::Number(number), Label::Number(_)) if number <= count.into() => true,
            (Label::Number(_), Label::Number(_)) => rules.pegs.labels.contains(&label),
            (Label::Letter(one), Label::Letter(other)) => one.abs_diff(other) < count,
            _ => matches!(label, Label::Word(_)),
        };
        let named = self
            .labels
            .iter()
            .filter(is_peg)
            .collect::<BTreeSet<_>>()
            .len();
        let names_two = named == 2 || named > 2 && peg.is_number();
        let lists_pegs = !self.has_direction && (peg.is_number() || self.has_and);
        // Where the moves are rows, prose shares their marks. A total is a number, or `Total 3`.
        let fewest_cells = if self.starts_with_word && peg.is_number() {
            3
        } else {
            2
        };
        let is_like_row = self.words <= 1 && self.labels.len() + self.words >= fewest_cells;
        let shared = model
            .wording
            .iter()
            .filter(|part| self.wording.contains(part))
            .count();
        let has_form = model.words > 0 || model.has_direction || is_like_row;
        let is_mistyped = has_form && shared * 3 >= model.wording.len() * 2;
        // Its pegs may be unreadable, or lie in another piece of a streamed reply.
        let is_twin = shared == model.wording.len() && (2..=model.words + 2).contains(&self.words);
        let has_pegs = names_two
            || named == 1
            || named == 0 && (model.words >= 5 || is_twin && model.words >= 2);
        self.is_unread || names_two && !lists_pegs || is_mistyped && has_pegs
    }
}
