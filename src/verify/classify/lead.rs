//! What stands around a move's pegs: its *lead* before them, and its *tail* after them.
//!
//! In `3. Move the small disk from C to B (disk 1)`, the lead is `3. Move the small disk`, and the
//! tail is `(disk 1)`. They give the step, the disk, and how the line begins.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::item::{Disk, Form, Opening, Step, Told};
use crate::verify::grammar::{Kind, Label, Token};

/// The most tokens in a bracket that is a move's tail, where another move follows.
const LONGEST_TAIL: usize = 8;

pub(super) fn describe(pegs: [Label; 2], form: Form, lead: &[Token], tail: &[Token]) -> Told {
    let [from, to] = pegs;
    let disk = disk(lead, tail);
    let step = step(lead, disk);

    Told {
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
    let is_bracket = between.first().is_some_and(|first| first.is_mark("(["));
    let closing = between
        .iter()
        .take(LONGEST_TAIL)
        .position(|token| token.is_mark(")]"));
    match closing {
        Some(closing) if is_bracket => &between[..=closing],
        _ => &[],
    }
}

/// Whether the clause that `lead` ends in is about several disks or the tower, and so a heading:
/// `Move the top two disks (disk 1 and disk 2)`, `Move the tower`, `Move disk 1 and disk 2`.
/// But `Now that the smaller disks are gone, move disk 3` moves one.
pub(in crate::verify) fn moves_several(lead: &[Token]) -> bool {
    let clause = last_clause(lead);
    let has_verb = clause.iter().any(|token| token.kind == Kind::Move);
    let Some(subject) = last_subject(clause) else {
        return false;
    };

    let before = &clause[..subject];
    match clause[subject].kind {
        Kind::Disk => {
            matches!(before, [.., number, and] if number.number().is_some() && and.kind == Kind::And)
        }
        // `Move top disk of tower` moves a disk, and `Height of the tower:` is a prompt.
        Kind::Pile => has_verb && before.iter().all(|token| token.kind != Kind::Disk),
        // `How many disks:` is a prompt.
        _ => has_verb || after_prompt(clause).len() == clause.len(),
    }
}

/// From the last verb of moving, or from the last comma or full stop that is in no bracket and
/// between no two numbers.
fn last_clause<'a, 'b>(lead: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let mut start = 0;
    for (at, token) in outside_brackets(lead) {
        let precedes_number = lead.get(at + 1).is_some_and(|next| next.number().is_some());
        let is_last = at + 1 == lead.len();

        // In `2 disks moved from A`, the verb comes after its subject.
        if token.kind == Kind::Move && !(is_last && token.text.ends_with("ed")) {
            start = at;
        } else if token.is_mark(",;.!") && !precedes_number {
            start = at + 1;
        }
    }
    &lead[start..]
}

/// The last word for what is moved.
fn last_subject(clause: &[Token]) -> Option<usize> {
    let is_subject = |token: &Token| matches!(token.kind, Kind::Disk | Kind::Disks | Kind::Pile);
    let subjects = outside_brackets(clause).filter(|(_, token)| is_subject(token));
    subjects.last().map(|(at, _)| at)
}

fn outside_brackets<'a, 'b>(
    tokens: &'a [Token<'b>],
) -> impl Iterator<Item = (usize, &'a Token<'b>)> {
    let last_closing = tokens.iter().rposition(|token| token.is_mark(")"));
    let mut is_inside = false;

    tokens.iter().enumerate().filter(move |&(at, token)| {
        if token.is_mark("()") {
            is_inside = token.is_mark("(") && last_closing > Some(at);
        }
        !is_inside
    })
}

/// What follows the last prompt or label, which is words and then `:`, `?` or `=`.
pub(super) fn after_prompt<'a, 'b>(lead: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let end = lead.iter().rposition(|token| token.is_mark(":?="));
    match end {
        Some(end) if lead[..end].iter().any(Token::is_word) => &lead[end + 1..],
        _ => lead,
    }
}

/// A line begins with its bullet, with or without a step, and with the first word of `words`.
pub(super) fn opening(line: &[Token], words: &[Token], step: Step) -> Opening {
    let is_bullet = |token: &&Token| token.is_mark("-*+•#|") || token.kind == Kind::Arrow;
    let bullet = line.first().filter(is_bullet).map(|token| token.kind);

    let says_something =
        |token: &&Token| token.is_word() && !matches!(token.kind, Kind::Filler | Kind::And);
    let first_word = words
        .iter()
        .find(says_something)
        .map(|word| match word.kind {
            Kind::Word if word.label.is_none() => (word.kind, word.text.to_lowercase()),
            _ => (word.kind, String::new()),
        });

    let has_step = step != Step::Unnumbered;
    let hash = FxBuildHasher.hash_one((bullet, has_step, first_word));
    Opening(hash as u32)
}

fn disk(lead: &[Token], tail: &[Token]) -> Disk {
    let has_disk_word = lead.iter().any(|token| token.kind == Kind::Disk);
    let named = if has_disk_word {
        disk_in_lead(lead)
    } else {
        disk_in_tail(tail)
    };
    if let Some(number) = named {
        return Disk::named(number);
    }

    // With one number before the pegs and one after, the first is taken for the step.
    let is_unclaimed =
        |&at: &usize| !follows(Kind::Step, lead, at) && !follows(Kind::Disk, lead, at);
    let mut numbers = (0..lead.len())
        .filter(is_unclaimed)
        .filter_map(|at| lead[at].number());
    let first = numbers.next();
    let candidate = numbers.next_back().or(closing_number(tail)).or(first);
    candidate.map_or(Disk::Unnamed, Disk::perhaps)
}

/// `disk 2`, `Disk: 2`, `the big disk (disk #2)`. But `With disk 2 free, move` names no disk.
fn disk_in_lead(lead: &[Token]) -> Option<u64> {
    let word = lead.iter().rposition(|token| token.kind == Kind::Disk)?;
    let at = (word + 1..lead.len())
        .take(3)
        .find(|&at| follows(Kind::Disk, lead, at))?;

    // In `{disk: 2, move: …`, the word only names a member.
    let later_clauses =
        outside_brackets(&lead[at..]).skip_while(|(_, token)| !token.is_mark(",;."));
    let mut verbs = later_clauses.filter(|(_, token)| token.kind == Kind::Move);
    let has_later_clause = verbs.any(|(verb, _)| {
        lead.get(at + verb + 1)
            .is_none_or(|next| !next.is_mark(":"))
    });

    lead[at].number().filter(|_| !has_later_clause)
}

/// `(disk 2)`, `, moving disk 2`, `with disk 2`. But `(frees disk 2)` and `onto disk 2` name another.
fn disk_in_tail(tail: &[Token]) -> Option<u64> {
    let adds_nothing = |token: &Token| {
        matches!(token.kind, Kind::Mark(_) | Kind::Move | Kind::Steps) || token.text == "with"
    };
    let word = tail.iter().position(|token| !adds_nothing(token))?;
    let at = (word + 1..tail.len())
        .take(2)
        .find(|&at| follows(Kind::Disk, tail, at))?;

    // `Disk 2 is now free` is a sentence of its own.
    let goes_on = tail
        .get(at + 1)
        .is_some_and(|next| next.is_word() && next.kind != Kind::Move);
    tail[at]
        .number()
        .filter(|_| tail[word].kind == Kind::Disk && !goes_on)
}

/// The 2 of `A -> B [2]`, where nothing else follows the move.
fn closing_number(tail: &[Token]) -> Option<u64> {
    let mut values = tail
        .iter()
        .filter(|token| !matches!(token.kind, Kind::Mark(_)));
    let only = values.next().filter(|_| values.next().is_none())?;
    only.number()
}

/// The number after the word "step", or else the first number that is not the named disk.
pub(super) fn step(lead: &[Token], disk: Disk) -> Step {
    let numbers = || (0..lead.len()).filter_map(|at| Some((at, lead[at].number()?)));
    if let Some((_, number)) = numbers().find(|&(at, _)| follows(Kind::Step, lead, at)) {
        return Step::Numbered(number);
    }

    let Some((at, number)) = numbers().find(|&(at, _)| !follows(Kind::Disk, lead, at)) else {
        return Step::Unnumbered;
    };
    let is_list_marker = lead.get(at + 1).is_some_and(|next| next.is_mark(".)"));
    if is_list_marker || matches!(disk, Disk::Named(_)) {
        Step::Numbered(number)
    } else {
        Step::Perhaps(number)
    }
}

/// Whether token `at` is a number that belongs to a word of this `kind`: `step 2`, `disk: #2`.
fn follows(kind: Kind, tokens: &[Token], at: usize) -> bool {
    let mut before = tokens[..at].iter().rev().take(3);
    let word = before.find(|token| !token.is_mark(":=#("));
    tokens[at].number().is_some() && word.is_some_and(|word| word.kind == kind)
}
