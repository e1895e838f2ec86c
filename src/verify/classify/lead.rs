//! What stands around a move's pegs: its *lead* before them, and its *tail* after them.
//!
//! In `3. Move the small disk from C to B (disk 1)`, the lead is `3. Move the small disk`, and the
//! tail is `(disk 1)`. They give the step, the disk, and how the line begins.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::item::{Form, Opening, Step, WrittenMove};
use super::numbers::{disk, step};
use crate::verify::grammar::{Kind, Label, Token};

/// The most tokens in a bracket that is a move's tail, where another move follows.
const LONGEST_TAIL: usize = 8;

pub(super) fn describe(
    pegs: [Label; 2],
    form: Form,
    lead: &[Token],
    tail: &[Token],
) -> WrittenMove {
    let [from, to] = pegs;
    let disk = disk(lead, tail);
    let step = step(lead, disk);

    WrittenMove {
        from,
        to,
        disk,
        step,
        form,
        opening: opening(lead, after_prompt(lead), step),
        has_prompt: after_prompt(lead).len() < lead.len(),
        is_in_paragraph: false,
    }
}

/// The tail of a move that ends at token `end`: the rest of the line, or only a bracket if another
/// move starts at `next_start`.
pub(super) fn tail<'a, 'b>(
    tokens: &'a [Token<'b>],
    end: usize,
    next_start: Option<usize>,
) -> &'a [Token<'b>] {
    let Some(next_start) = next_start else {
        return &tokens[end..];
    };

    let between = &tokens[end..next_start];
    let is_bracket = between.first().is_some_and(|first| first.is_symbol("(["));
    let closing = between
        .iter()
        .take(LONGEST_TAIL)
        .position(|token| token.is_symbol(")]"));
    match closing {
        Some(closing) if is_bracket => &between[..=closing],
        _ => &[],
    }
}

/// What follows the last prompt or label, which is words and then `:`, `?` or `=`.
pub(super) fn after_prompt<'a, 'b>(lead: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let end = lead.iter().rposition(|token| token.is_symbol(":?="));
    match end {
        Some(end) if lead[..end].iter().any(Token::is_word) => &lead[end + 1..],
        _ => lead,
    }
}

/// A line begins with its bullet, with or without a step, and with the first word of `words`.
pub(super) fn opening(line: &[Token], words: &[Token], step: Step) -> Opening {
    let is_bullet = |token: &&Token| token.is_symbol("-*+•#|") || token.kind == Kind::Arrow;
    let bullet = line.first().filter(is_bullet).map(|token| token.kind);

    let says_something =
        |token: &&Token| token.is_word() && !matches!(token.kind, Kind::Filler | Kind::And);
    let first_word = words
        .iter()
        .find(says_something)
        .map(|word| match word.kind {
            Kind::Word | Kind::Move if word.label.is_none() => {
                (word.kind, word.text.to_lowercase())
            }
            _ => (word.kind, String::new()),
        });

    let has_step = step != Step::Unnumbered;
    let hash = FxBuildHasher.hash_one((bullet, has_step, first_word));
    Opening(hash as u32)
}
