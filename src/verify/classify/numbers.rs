//! Which of the numbers around a move may be its disk, and which its step.

use super::clauses::outside_brackets;
use super::item::{Disk, Step};
use crate::verify::grammar::{Kind, Token};

/// A number that follows a word for a disk is the disk. Any other may be.
pub(super) fn disk(lead: &[Token], tail: &[Token]) -> Disk {
    let has_disk_word = lead.iter().any(|token| token.kind == Kind::Disk);
    let named = if has_disk_word {
        disk_in_lead(lead)
    } else {
        disk_in_tail(tail)
    };
    if let Some(number) = named {
        return Disk::named(number);
    }

    // The first number may be the step. So the last of several before the pegs is likelier to be
    // the disk, as in `4) 3: A -> C`, and so is one after them, as in `4. A -> C [3]`.
    let is_unclaimed =
        |&at: &usize| !follows(Kind::Step, lead, at) && !follows(Kind::Disk, lead, at);
    let mut numbers = (0..lead.len())
        .filter(is_unclaimed)
        .filter_map(|at| lead[at].number());
    let first = numbers.next();
    let candidate = numbers.next_back().or(closing_number(tail)).or(first);
    match candidate {
        Some(number) => Disk::perhaps(number),
        None if has_disk_word => Disk::InWords,
        None => Disk::Unnamed,
    }
}

/// `disk 2`, `Disk: 2`, `the big disk (disk #2)`. But `With disk 2 free, move` names no disk.
fn disk_in_lead(lead: &[Token]) -> Option<u64> {
    let word = lead.iter().rposition(|token| token.kind == Kind::Disk)?;
    let at = (word + 1..lead.len())
        .take(3)
        .find(|&at| follows(Kind::Disk, lead, at))?;

    // In `{disk: 2, move: …`, the word only names a member.
    let later_clauses =
        outside_brackets(&lead[at..]).skip_while(|(_, token)| !token.is_symbol(",;."));
    let mut verbs = later_clauses.filter(|(_, token)| token.kind == Kind::Move);
    let has_later_clause = verbs.any(|(verb, _)| {
        lead.get(at + verb + 1)
            .is_none_or(|next| !next.is_symbol(":"))
    });

    lead[at].number().filter(|_| !has_later_clause)
}

/// `(disk 2)`, `, moving disk 2`, `with disk 2`. But `(frees disk 2)` and `onto disk 2` name
/// another.
fn disk_in_tail(tail: &[Token]) -> Option<u64> {
    let adds_nothing = |token: &Token| {
        matches!(token.kind, Kind::Symbol(_) | Kind::Move | Kind::Steps) || token.text == "with"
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
        .filter(|token| !matches!(token.kind, Kind::Symbol(_)));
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
    let is_list_marker = lead.get(at + 1).is_some_and(|next| next.is_symbol(".)"));
    if is_list_marker || matches!(disk, Disk::Named(_)) {
        Step::Numbered(number)
    } else {
        Step::Perhaps(number)
    }
}

/// Whether token `at` is a number that belongs to a word of this `kind`: `step 2`, `disk: #2`.
fn follows(kind: Kind, tokens: &[Token], at: usize) -> bool {
    let mut before = tokens[..at].iter().rev().take(3);
    let word = before.find(|token| !token.is_symbol(":=#("));
    tokens[at].number().is_some() && word.is_some_and(|word| word.kind == kind)
}
