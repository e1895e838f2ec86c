//! What the words before a move say is moved: one disk, or several.

use super::lead::after_prompt;
use crate::verify::grammar::{Kind, Token};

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
        // `Move top disk of tower` and `Move the top of the pile` move one disk.
        Kind::Pile
            if before
                .iter()
                .any(|token| token.kind == Kind::Disk || token.text == "top") =>
        {
            false
        }
        // `How many disks:` and `Height of the tower:` are prompts.
        _ => has_verb || after_prompt(clause).len() == clause.len(),
    }
}

/// `I did not move disk 1`, `Never move`. But `It is not free, so move` denies nothing.
pub(super) fn is_denied(lead: &[Token]) -> bool {
    let mut clause = lead
        .iter()
        .rev()
        .take_while(|token| !token.is_symbol(",;.:!()"));
    clause.any(|token| token.kind == Kind::Not)
}

/// A clause begins at a verb such as "move", and after a comma or a full stop.
fn last_clause<'a, 'b>(lead: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let mut start = 0;
    for (at, token) in outside_brackets(lead) {
        // In `2 disks moved`, the verb comes after its subject.
        let begins_clause = token.kind == Kind::Move && !token.text.ends_with("ed");

        // The comma of `disks 1, 2` ends nothing.
        let precedes_number = lead.get(at + 1).is_some_and(|next| next.number().is_some());
        let ends_clause = token.is_symbol(",;.!") && !precedes_number;

        if begins_clause {
            start = at;
        } else if ends_clause {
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

/// Each token that is in no round bracket, with its index. A bracket that never closes hides none.
pub(super) fn outside_brackets<'a, 'b>(
    tokens: &'a [Token<'b>],
) -> impl Iterator<Item = (usize, &'a Token<'b>)> {
    let last_closing = tokens.iter().rposition(|token| token.is_symbol(")"));
    let mut is_inside = false;

    tokens.iter().enumerate().filter(move |&(at, token)| {
        if token.is_symbol("()") {
            is_inside = token.is_symbol("(") && last_closing > Some(at);
        }
        !is_inside
    })
}
