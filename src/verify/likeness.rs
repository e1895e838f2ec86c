//! Whether a line in which no move was read looks like one.

use std::collections::BTreeSet;

use super::pegs::Pegs;
use super::tokens::Meaning::{From, Many, Moves, Peg, To};
use super::tokens::Token::{Arrow, Letter, Mark, Newline, Number, Word};
use super::tokens::Tokens;
use super::written::Label;
use crate::letter_case::fold;

/// Whether a line is a drawing or a total, or speaks of a whole tower.
pub(super) fn is_no_single_move(line: &Tokens) -> bool {
    (0..line.all.len()).any(|at| {
        matches!(
            line.from(at),
            [Word(Many), ..]
                | [Word(Peg), Word(From), ..]
                | [Number(_), Word(Moves), Newline | Mark(_), ..]
                | [Letter(_), Mark(':' | '='), Number(_) | Mark('[' | '(') | Newline, ..]
                | [Word(Peg), Number(_), Mark(':' | '='), Number(_) | Mark('[') | Newline, ..]
                | [Mark('['), Mark(']'), ..]
                | [Mark('['), Number(_), Mark(']'), Mark(',' | ']' | '['), ..]
        )
    })
}

/// What the moves of one list look like.
pub(super) struct Likeness {
    /// The words and marks of its first move.
    wording: BTreeSet<String>,
    is_numbered: bool,
    has_small_letters: bool,
    first_pegs: [Label; 2],
}

impl Likeness {
    pub fn of(first_move: &str, first_pegs: [Label; 2], pegs: &Pegs) -> Likeness {
        let tokens = Tokens::of(first_move);
        let has_small_letters =
            !tokens.all.iter().any(|token| matches!(token, Letter(b'A'..=b'Z')));
        let is_numbered = matches!(first_pegs[0], Label::Number(_));
        Likeness { wording: wording(&tokens, pegs), is_numbered, has_small_letters, first_pegs }
    }

    pub fn matches(&self, line: &str, pegs: &Pegs) -> bool {
        let line = Tokens::of(line);
        let named: BTreeSet<Label> =
            (0..line.all.len()).filter_map(|at| self.peg_at(&line, at, pegs)).collect();
        let is_heading = matches!(line.all[..], [.., Mark(':' | '?'), Newline]);
        if named.is_empty() || is_heading || is_no_single_move(&line) {
            return false;
        }
        let has_direction = line.all.iter().any(|token| matches!(token, Arrow | Word(From | To)));
        let has_and = (0..line.all.len()).any(|at| line.is_word(at, "and"));
        let names_two_pegs = match self.is_numbered {
            true => named.len() >= 2 && has_direction,
            false => named.len() == 2 && (has_direction || !has_and),
        };
        let shared = self.wording.intersection(&wording(&line, pegs)).count();
        // Where the moves have no words, as in rows, prose shares their marks and a total is one cell.
        let has_words =
            self.wording.iter().any(|part| part == "->" || part.starts_with(char::is_alphabetic));
        let is_like_row = line.all.len() > 2
            && !matches!(line.all[0], Word(_))
            && line.all.iter().filter(|token| matches!(token, Word(_))).count() <= 1;
        let is_mistyped =
            shared * 3 >= self.wording.len() * 2 && (self.is_numbered || named.len() <= 2);
        names_two_pegs || is_mistyped && (has_words || is_like_row)
    }

    fn peg_at(&self, line: &Tokens, at: usize, pegs: &Pegs) -> Option<Label> {
        let (label, _) = pegs.longest_at(line, at)?;
        let is_peg = match (label, line.all[at]) {
            (Label::Number(number), _) => {
                self.is_numbered
                    && (number <= pegs.names.pegs().into() || pegs.find(label).is_some())
            }
            (_, Letter(b'a'..=b'z')) if !self.has_small_letters => false,
            (Label::Letter(letter), _) => {
                let is_near = |peg: &Label| matches!(peg, Label::Letter(first) if first.abs_diff(letter) <= 2);
                !self.is_numbered && pegs.find(label).is_some()
                    || self.first_pegs.iter().any(is_near)
            }
            (Label::Word(_), _) => true,
        };
        is_peg.then_some(label)
    }
}

fn wording(tokens: &Tokens, pegs: &Pegs) -> BTreeSet<String> {
    let part = |at: usize| match tokens.all[at] {
        _ if pegs.longest_at(tokens, at).is_some() => None,
        Arrow => Some("->".to_owned()),
        Word(_) | Mark(',' | ';' | '|' | '[' | '(' | '{') => {
            Some(fold(tokens.text_of(at)).collect())
        }
        _ => None,
    };
    (0..tokens.all.len()).filter_map(part).collect()
}
