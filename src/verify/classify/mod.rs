//! Stage 4: tells what one line holds. It has no memory of other lines.
//!
//! The forms of a move are tried in turn, and the first that finds any reads the whole line. So in
//! `Move disk 1 from 0 to 2 [1,0,2]` the bracket is a remark. A line without a move is an `Aside`.

mod asides;
mod brackets;
mod clauses;
mod item;
mod lead;
mod numbers;
mod objects;
mod pairs;
mod phrases;
mod rows;
#[cfg(test)]
mod tests;
mod wordings;
mod words;

pub(super) use clauses::moves_several;
pub(super) use item::{Aside, AsideKind, Disk, Form, Item, Opening, Step, WrittenMove};
pub(super) use pairs::{Pair, pairs};

use self::item::Finding;
use super::grammar::{Grammar, Kind, Token, tokens};

/// A line of more words than this is a paragraph of prose, even if it holds a move.
const MOST_WORDS_IN_AN_ITEM: usize = 14;

pub(super) fn classify(line: &str, grammar: &Grammar) -> Vec<Item> {
    let header = grammar.header.as_ref();
    let is_header = header.is_some_and(|header| header.line == line);
    if is_header {
        return vec![Item::Aside(Aside {
            kind: AsideKind::Heading,
            opening: None,
        })];
    }

    let tokens = tokens(line, &grammar.pegs);

    let findings = match &grammar.template {
        Some(template) => wordings::find(line, &tokens, std::slice::from_ref(template)),
        None => find_any_form(line, &tokens, grammar),
    };
    if findings.is_empty() {
        return vec![Item::Aside(asides::describe(&tokens, &grammar.pegs))];
    }
    items(findings, &tokens)
}

fn find_any_form(line: &str, tokens: &[Token], grammar: &Grammar) -> Vec<Finding> {
    // `~~A -> C~~` may have been taken back, or not.
    if tokens.iter().any(|token| token.kind == Kind::Strike) {
        return Vec::new();
    }

    let forms: [&dyn Fn() -> Vec<Finding>; 6] = [
        &|| rows::find_under_header(line, grammar),
        &|| objects::find(tokens, &grammar.pegs),
        &|| words::find(tokens, &grammar.pegs),
        &|| wordings::find(line, tokens, &grammar.learned),
        &|| brackets::find(tokens, &grammar.pegs),
        &|| rows::find(line, tokens, grammar),
    ];
    let has_move = |findings: &Vec<Finding>| {
        findings
            .iter()
            .any(|finding| matches!(finding, Finding::Move(_)))
    };
    forms
        .iter()
        .map(|find| find())
        .find(has_move)
        .unwrap_or_default()
}

/// The line's moves, and after them one aside if a part of it could not be read.
fn items(findings: Vec<Finding>, tokens: &[Token]) -> Vec<Item> {
    let mut moves: Vec<WrittenMove> = Vec::new();
    let mut has_unread_part = false;
    for finding in findings {
        match finding {
            Finding::Move(written) => moves.push(written),
            Finding::Unread => has_unread_part = true,
        }
    }

    match moves.as_mut_slice() {
        [only] => {
            let words = tokens.iter().filter(|token| token.is_word()).count();
            only.is_in_paragraph = words > MOST_WORDS_IN_AN_ITEM;
        }
        // In `The best way is A→C, A→B, …`, what leads to the first move leads to the whole list.
        [first, second, _, ..] => first.opening = second.opening,
        _ => {}
    }

    let mut items: Vec<Item> = moves.into_iter().map(Item::Move).collect();
    if has_unread_part {
        items.push(Item::Aside(Aside::UNREAD));
    }
    items
}
