//! Moves in words: two pegs and a direction, anywhere in a line.

use std::ops::Range;

use super::asides::sends_disk;
use super::item::{Disk, Finding, Form};
use super::lead::{self, moves_several};
use super::phrases::{after_peg, peg_after_words, peg_at, peg_from, start_of_peg};
use crate::verify::grammar::{Kind, Label, Pegs, Token};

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

pub(super) fn find(tokens: &[Token], pegs: &Pegs) -> Vec<Finding> {
    // `Step 2: Move disk 3 from A to C:` only says what the lines below will do.
    let is_heading = tokens.last().is_some_and(|last| last.is_mark(":"));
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
        if !moves_several(lead) {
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

/// `A → C: move disk 1 from A to C` and `Move A to C (A to C)` tell one move twice. Another move in
/// a remark, as in `A to C (and then C to B)`, may or may not be meant as the next.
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
    let has_opening = between.iter().any(|token| token.is_mark("(["));
    let is_remark = has_opening && !between.iter().any(|token| token.is_mark(")]"));
    let has_other_words = first.has_arrow(tokens) != second.has_arrow(tokens);
    let is_same = one.has_pegs_of(other);

    if is_same && (is_remark || has_other_words) {
        if matches!(other.disk, Disk::Named(_)) {
            one.disk = other.disk;
        }
        findings.pop();
    } else if is_remark {
        findings[1] = Finding::Unread;
    }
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
    fn has_arrow(&self, tokens: &[Token]) -> bool {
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
fn peg_after(kind: Kind, tokens: &[Token], at: usize) -> Option<usize> {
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
        let ends_clause = token.kind == Kind::From || token.is_mark(".;:!?");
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
    let link = end + usize::from(tokens.get(end)?.is_mark(",("));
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
fn linked(tokens: &[Token], first: usize) -> Option<Pair> {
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
    let is_bracketed = before_first.is_some_and(|token| token.is_mark("("));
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

/// Whether `or B`, `(or to B)` or `/B` follows a move that ends at token `end`.
pub(super) fn offers_choice(tokens: &[Token], end: usize) -> bool {
    let rest = tokens.get(end..).unwrap_or_default();
    let link = rest.iter().take_while(|token| token.is_mark("(,")).count();

    match rest.get(link).map(|token| token.kind) {
        Some(Kind::Or) => peg_from(rest, link + 1)
            .or(peg_after(Kind::To, rest, link + 1))
            .is_some(),
        // In `A -> C / A -> B`, the slash parts two moves.
        Some(Kind::Mark('/')) => {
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
    let labels_drawing = rest.iter().take(2).any(|token| token.is_mark(":=[("));

    pair.has_arrow(tokens) && arrow.kind == Kind::Arrow && is_peg && !labels_drawing
}

/// `A -> ?` or `from A to B2`, in a part of a line that holds no pair.
fn has_broken_move(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|at| {
        let next_kind = |peg| tokens.get(after_peg(tokens, peg)).map(|token| token.kind);
        let is_lettered = peg_at(tokens, at).is_some_and(|label| !label.is_number());
        let starts_item = at > 0 && tokens[at - 1].is_mark(",;");

        let has_loose_arrow = is_lettered && starts_item && next_kind(at) == Some(Kind::Arrow);
        let has_loose_from =
            peg_after(Kind::From, tokens, at).and_then(next_kind) == Some(Kind::To);
        has_loose_arrow || has_loose_from
    })
}
