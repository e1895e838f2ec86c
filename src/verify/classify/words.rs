//! Moves in words. Each pair of pegs in a line is one, unless it is a heading or is unclear.

use super::asides::sends_disk;
use super::clauses::{is_denied, moves_several};
use super::item::{Disk, Finding, Form};
use super::lead;
use super::pairs::{Pair, linked, pairs, peg_after};
use super::phrases::{after_peg, peg_at, peg_from};
use crate::verify::grammar::{Kind, Label, Pegs, Token};

pub(super) fn find(tokens: &[Token], pegs: &Pegs) -> Vec<Finding> {
    // `Step 2: Move disk 3 from A to C:` only says what the lines below will do.
    let is_heading = tokens.last().is_some_and(|last| last.is_symbol(":"));
    if is_heading {
        return Vec::new();
    }

    let pairs = pairs(tokens, pegs);
    let mut findings = Vec::new();
    let mut done = 0;
    for (index, pair) in pairs.iter().enumerate() {
        let next_start = pairs.get(index + 1).map(|next| next.span.start);
        let lead = &tokens[done..pair.span.start];
        let tail = lead::tail(tokens, pair.span.end, next_start);
        done = pair.span.end + tail.len();

        if has_broken_move(lead) || (index > 0 && sends_disk(lead)) {
            findings.push(Finding::Unread);
        }
        if !moves_several(lead) && !is_denied(lead) {
            findings.push(finding(pair, tokens, lead, tail));
        }
    }

    // After a single move, whatever else the line says is a remark.
    let end = &tokens[pairs.last().map_or(0, |last| last.span.end)..];
    if has_broken_move(end) || (pairs.len() > 1 && sends_disk(end)) {
        findings.push(Finding::Unread);
    }

    if let [first, second] = &pairs[..] {
        settle_second_telling(&mut findings, first, second, tokens);
    }
    findings
}

fn finding(pair: &Pair, tokens: &[Token], lead: &[Token], tail: &[Token]) -> Finding {
    let is_clear = !offers_choice(tokens, pair.span.end) && !is_start_of_path(tokens, pair);
    match tokens[pair.from].label.zip(tokens[pair.to].label) {
        Some((from, to)) if is_clear => {
            Finding::Move(lead::describe([from, to], Form::Words, lead, tail))
        }
        _ => Finding::Unread,
    }
}

/// Two pairs in a line may be one move. `A → C: move disk 1 from A to C` tells it twice, and in
/// `A to B (A to C would be illegal)` the second is a remark. But `A to B (and then B to C)` may or
/// may not be meant as two.
fn settle_second_telling(
    findings: &mut Vec<Finding>,
    first: &Pair,
    second: &Pair,
    tokens: &[Token],
) {
    let [Finding::Move(one), Finding::Move(other)] = &mut findings[..] else {
        return;
    };
    let between = &tokens[first.span.end..second.span.start];

    // In `(A → C) (A → B)`, each move has brackets of its own.
    let has_opening = between.iter().any(|token| token.is_symbol("(["));
    let is_remark = has_opening && !between.iter().any(|token| token.is_symbol(")]"));
    let has_other_words = first.has_arrow(tokens) != second.has_arrow(tokens);
    let is_same = one.has_pegs_of(other);

    let is_sequel = between
        .iter()
        .any(|token| token.kind == Kind::And || token.text == "then");

    if is_same && (is_remark || has_other_words) {
        if matches!(other.disk, Disk::Named(_)) {
            one.disk = other.disk;
        }
        findings.pop();
    } else if is_remark && is_sequel {
        findings[1] = Finding::Unread;
    } else if is_remark {
        findings.pop();
    }
}

/// Whether `or B`, `(or to B)` or `/B` follows a move that ends at token `end`.
pub(super) fn offers_choice(tokens: &[Token], end: usize) -> bool {
    let rest = tokens.get(end..).unwrap_or_default();
    let link = rest
        .iter()
        .take_while(|token| token.is_symbol("(,"))
        .count();

    match rest.get(link).map(|token| token.kind) {
        Some(Kind::Or) => peg_from(rest, link + 1)
            .or(peg_after(Kind::To, rest, link + 1))
            .is_some(),
        // In `A -> C / A -> B`, the slash parts two moves.
        Some(Kind::Symbol('/')) => {
            peg_from(rest, link + 1).is_some_and(|peg| linked(rest, peg).is_none())
        }
        _ => false,
    }
}

/// `A -> C -> B`. But `A -> C -> A: [3, 2]` and `A -> C => (3 2 | | 1)` go on to a drawing.
fn is_start_of_path(tokens: &[Token], pair: &Pair) -> bool {
    let end = pair.span.end;
    let [arrow, next, rest @ ..] = &tokens[end..] else {
        return false;
    };

    let is_alike =
        |label: Label| Some(label.is_number()) == tokens[pair.to].label.map(Label::is_number);
    let is_peg = next.is_title() || peg_at(tokens, end + 1).is_some_and(is_alike);
    let labels_drawing = rest.iter().take(2).any(|token| token.is_symbol(":=[("));

    pair.has_arrow(tokens) && arrow.kind == Kind::Arrow && is_peg && !labels_drawing
}

/// `A -> ?` or `from A to B2`, in a part of a line that holds no pair.
fn has_broken_move(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|at| {
        let next_kind = |peg| tokens.get(after_peg(tokens, peg)).map(|token| token.kind);
        let is_lettered = peg_at(tokens, at).is_some_and(|label| !label.is_number());
        let starts_item = at > 0 && tokens[at - 1].is_symbol(",;");

        let has_loose_arrow = is_lettered && starts_item && next_kind(at) == Some(Kind::Arrow);
        let has_loose_from =
            peg_after(Kind::From, tokens, at).and_then(next_kind) == Some(Kind::To);
        has_loose_arrow || has_loose_from
    })
}
