//! Finds two pegs that a direction joins: `from A to C`, `to C from A`, `A -> C`.

use std::ops::Range;

use super::phrases::{after_peg, peg_after_words, peg_at, start_of_peg};
use crate::verify::grammar::{Kind, Pegs, Token};

/// The most unknown words between "from" or "to" and its peg: `from the top of A`.
const MOST_WORDS_BEFORE_PEG: usize = 2;

/// The most tokens between the first peg and "to": `from A and then put it on C`.
const LONGEST_LINK: usize = 8;

/// Two pegs that a direction joins, as indexes of tokens.
#[derive(Clone, Debug)]
pub(in crate::verify) struct Pair {
    pub from: usize,
    pub to: usize,
    pub span: Range<usize>,
}

/// Each pair in a line, from left to right.
pub(in crate::verify) fn pairs(tokens: &[Token], pegs: &Pegs) -> Vec<Pair> {
    let go_together = |pair: &Pair| {
        let labels = tokens[pair.from].label.zip(tokens[pair.to].label);
        labels.is_some_and(|(from, to)| pegs.go_together(from, to))
    };

    let mut pairs: Vec<Pair> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let done = pairs.last().map_or(0, |last| last.span.end);
        let pair = from_then_to(tokens, at)
            .filter(go_together)
            .or_else(|| to_then_from(tokens, at).filter(go_together))
            .or_else(|| linked(&tokens[done..], at - done).map(|pair| pair.shifted(done)))
            .filter(go_together);

        at = pair.as_ref().map_or(at + 1, |pair| pair.span.end);
        pairs.extend(pair);
    }
    pairs
}

impl Pair {
    pub(super) fn has_arrow(&self, tokens: &[Token]) -> bool {
        tokens[self.span.clone()]
            .iter()
            .any(|token| token.kind == Kind::Arrow)
    }

    fn shifted(self, by: usize) -> Pair {
        Pair {
            from: self.from + by,
            to: self.to + by,
            span: self.span.start + by..self.span.end + by,
        }
    }
}

/// The peg after the word at `at`, if that word is of this `kind`.
pub(super) fn peg_after(kind: Kind, tokens: &[Token], at: usize) -> Option<usize> {
    tokens.get(at).filter(|word| word.kind == kind)?;
    peg_after_words(tokens, at + 1, MOST_WORDS_BEFORE_PEG)
}

/// `from the left rod to the right rod`, `From: A, To: C`, `from A and put it on C`.
fn from_then_to(tokens: &[Token], at: usize) -> Option<Pair> {
    let from = peg_after(Kind::From, tokens, at)?;

    let start = after_peg(tokens, from);
    for (link, token) in tokens.iter().enumerate().skip(start).take(LONGEST_LINK) {
        if matches!(token.kind, Kind::To | Kind::Onto | Kind::Arrow) {
            let to = peg_after(token.kind, tokens, link)?;
            return Some(Pair {
                from,
                to,
                span: at..after_peg(tokens, to),
            });
        }
        let ends_clause = matches!(token.kind, Kind::From | Kind::Not) || token.is_symbol(".;:!?");
        if ends_clause || peg_at(tokens, link).is_some() {
            return None;
        }
    }
    None
}

/// `to C from A`.
fn to_then_from(tokens: &[Token], at: usize) -> Option<Pair> {
    let to = peg_after(Kind::To, tokens, at)?;

    let end = after_peg(tokens, to);
    let link = end + usize::from(tokens.get(end)?.is_symbol(",("));
    let from = peg_after(Kind::From, tokens, link)?;

    // In `A to C from A to B`, the "from" begins the next move.
    let begins_move = from_then_to(tokens, link).is_some();
    (!begins_move).then(|| Pair {
        from,
        to,
        span: at..after_peg(tokens, from),
    })
}

/// `A -> C`, `peg 1 to peg 3`, `C <- A`, `Source (A) → Target (C)`, `P1 -> P3`.
pub(super) fn linked(tokens: &[Token], first: usize) -> Option<Pair> {
    peg_at(tokens, first)?;

    let end = after_peg(tokens, first);
    let link = end + usize::from(tokens.get(end)?.text == "back");
    let direction = tokens.get(link)?.kind;
    if !matches!(direction, Kind::To | Kind::Arrow | Kind::BackArrow) {
        return None;
    }

    let second = second_peg(tokens, first, link)?;
    if follows_other_source(tokens, first) || to_then_from(tokens, link).is_some() {
        return None;
    }

    let span = start_of_peg(tokens, first)..after_peg(tokens, second);
    Some(match direction {
        Kind::BackArrow => Pair {
            from: second,
            to: first,
            span,
        },
        _ => Pair {
            from: first,
            to: second,
            span,
        },
    })
}

/// The peg after a link. It must be written like the `first`: in `move 1 to tower 3`, the 1 is a
/// disk.
fn second_peg(tokens: &[Token], first: usize, link: usize) -> Option<usize> {
    let before_first = first.checked_sub(1).map(|at| &tokens[at]);
    let repeats_word = before_first
        .zip(tokens.get(link + 1))
        .is_some_and(|(one, other)| one.is_word() && one.text.eq_ignore_ascii_case(other.text));
    let is_bracketed = before_first.is_some_and(|token| token.is_symbol("("));
    let second = peg_after_words(tokens, link + 1, usize::from(repeats_word || is_bracketed))?;

    let has_title = |at: usize| start_of_peg(tokens, at) < at && tokens[at - 1].is_title();
    let is_bare_number = tokens[first].number().is_some() && !has_title(first);
    let may_be_disk = is_bare_number && has_title(second);
    (!may_be_disk).then_some(second)
}

/// `from A via B to C` does not go from B to C.
fn follows_other_source(tokens: &[Token], first: usize) -> bool {
    let nearby = first.saturating_sub(LONGEST_LINK)..first;
    let mut sources = nearby.filter_map(|at| peg_after(Kind::From, tokens, at));
    sources.any(|source| tokens[source].label != tokens[first].label)
}
