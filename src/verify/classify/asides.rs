//! What a line without a move is. Later stages ask that of each line in or beside the answer.

use super::clauses::{is_denied, moves_several};
use super::item::{Aside, AsideKind, Disk, Step};
use super::pairs::pairs;
use super::phrases::{after_peg, peg_after_words, peg_at};
use super::rows::{is_labelled_stack, is_stack};
use super::{brackets, lead, numbers, objects};
use crate::verify::grammar::{Kind, Pegs, Token};

/// So many tokens before a direction are searched for what is moved.
const LONGEST_CLAUSE: usize = 16;

pub(super) fn describe(tokens: &[Token], pegs: &Pegs) -> Aside {
    let marker = &tokens[..tokens.len().min(3)];
    let step = numbers::step(marker, Disk::Unnamed);

    Aside {
        kind: kind(tokens, step, pegs),
        opening: Some(lead::opening(tokens, tokens, step)),
    }
}

/// The first that applies. `AsideKind` has an example of each.
fn kind(tokens: &[Token], step: Step, pegs: &Pegs) -> AsideKind {
    let has = |kind| tokens.iter().any(|token| token.kind == kind);
    let has_content = tokens
        .iter()
        .any(|token| token.is_word() || token.number().is_some());
    let ends_in_colon = tokens.last().is_some_and(|last| last.is_symbol(":"));
    let is_introduction = ends_in_colon && !is_labelled_stack(tokens);

    // A pair that was not taken as a move moves several disks, or is denied.
    let has_pair = !pairs(tokens, pegs).is_empty();
    let has_broken_object = !objects::find(tokens, pegs).is_empty();
    let pegs_named = count_pegs(tokens, pegs);

    if !has_content {
        AsideKind::Border
    } else if is_introduction && sends_disk(tokens) {
        // `Next, move disk 3 from A to C:` may have been meant as a move after all.
        AsideKind::Mention
    } else if is_introduction {
        AsideKind::Heading
    } else if sends_disk(tokens) || has_broken_object {
        AsideKind::SendsDisk
    } else if has_pair && has(Kind::Not) {
        AsideKind::Mention
    } else if has_pair || has(Kind::Disks) {
        AsideKind::Heading
    } else if pegs_named == 2 && !says_where_disks_are(tokens) {
        AsideKind::NamesTwoPegs
    } else if is_drawing(tokens, pegs) {
        AsideKind::Drawing
    } else if has_only_values(tokens) || brackets::has_broken_move(tokens, pegs) {
        AsideKind::Values
    } else if pegs_named > 2 {
        AsideKind::Trace
    } else if may_stand_for_move(tokens, step) {
        AsideKind::Mention
    } else if pegs_named == 1 {
        AsideKind::NamesOnePeg
    } else {
        AsideKind::Prose
    }
}

/// `Then put disk 3 on B`, `Disk 3 goes to the right rod`, `A -> ?`, `Move disk 2 from A to`.
/// But not `Disk 3 is on C`, `Move both disks to C`, or `Never put disk 3 on B`.
pub(super) fn sends_disk(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|at| {
        let before = &tokens[at.saturating_sub(LONGEST_CLAUSE)..at];
        is_direction_of_peg(tokens, at, before) && !moves_several(before) && !is_denied(before)
    })
}

/// Whether token `at` is a direction that has a peg beside it. Words such as "to" are common in
/// prose, so they also need a disk or a verb of moving `before` them, or must begin the line.
fn is_direction_of_peg(tokens: &[Token], at: usize, before: &[Token]) -> bool {
    let follows_peg = || at > 0 && peg_at(tokens, at - 1).is_some_and(|label| !label.is_number());
    let mentions_move = || {
        before.iter().any(|token| {
            matches!(
                token.kind,
                Kind::Disk | Kind::Size | Kind::Move | Kind::Step
            )
        })
    };
    let starts_item = || {
        before
            .iter()
            .all(|token| !token.is_word() || token.is_title())
    };

    match tokens[at].kind {
        // `A -> ?`, `3 -> C`
        Kind::Arrow | Kind::BackArrow => {
            let follows_value = at > 0 && tokens[at - 1].label.is_some();
            follows_peg() || (leads_to_peg(tokens, at) && (mentions_move() || follows_value))
        }
        // `Move it from left to right`, `from A`
        Kind::From if goes_between_unknown_pegs(&tokens[at..]) => mentions_move(),
        Kind::From => leads_to_peg(tokens, at) && (mentions_move() || starts_item()),
        // `A to`, `disk 3 goes to C`
        Kind::To => {
            follows_peg() || (leads_to_peg(tokens, at) && (mentions_move() || starts_item()))
        }
        // `put disk 3 on B`
        Kind::Onto => leads_to_peg(tokens, at) && mentions_move() && !says_where_disks_are(before),
        _ => false,
    }
}

/// `from left to right`, where those words were not learned. `from one to another` names no peg.
fn goes_between_unknown_pegs(phrase: &[Token]) -> bool {
    let words = phrase.iter().filter(|token| token.kind != Kind::Filler);
    match words.take(3).collect::<Vec<_>>()[..] {
        [_, peg, to] => peg.is_word() && peg.text != "one" && to.kind == Kind::To,
        _ => false,
    }
}

/// Whether a peg follows the word at `at`, by its label or in words: `to the rightmost stick`.
/// `to another peg` and `to a free peg` name none.
fn leads_to_peg(tokens: &[Token], at: usize) -> bool {
    if let Some(peg) = peg_after_words(tokens, at + 1, 2) {
        let labels_drawing = tokens
            .get(after_peg(tokens, peg))
            .is_some_and(|next| next.is_symbol(":=^"));
        return !labels_drawing;
    }

    let phrase = &tokens[at + 1..tokens.len().min(at + 4)];
    let is_definite = phrase.first().is_some_and(|first| first.text == "the");
    let is_role = |token: &Token| matches!(token.kind, Kind::Title | Kind::Source | Kind::Target);
    is_definite && phrase.iter().any(is_role)
}

/// `Disk 3 is on C, and A is empty.`
fn says_where_disks_are(tokens: &[Token]) -> bool {
    let verb = tokens
        .iter()
        .rfind(|token| matches!(token.kind, Kind::State | Kind::Move));
    verb.is_some_and(|verb| verb.kind == Kind::State)
}

/// How many different pegs are named. A number counts only after a word such as "peg", and a small
/// letter only if the puzzle has such a peg.
fn count_pegs(tokens: &[Token], pegs: &Pegs) -> usize {
    let mut named = Vec::new();

    for (at, token) in tokens.iter().enumerate() {
        let Some(label) = peg_at(tokens, at) else {
            continue;
        };
        let is_peg = match token.kind {
            Kind::Number(_) => at > 0 && tokens[at - 1].is_title(),
            Kind::Letter => token.text.starts_with(char::is_uppercase) || pegs.is_given(label),
            _ => true,
        };
        if is_peg && !named.contains(&label) {
            named.push(label);
        }
    }
    named.len()
}

/// `A: 3 2`, `[3,2] [1] []`, `4 3 2 1`, `|  1  |`.
fn is_drawing(tokens: &[Token], pegs: &Pegs) -> bool {
    let values: Vec<&Token> = tokens
        .iter()
        .filter(|token| !matches!(token.kind, Kind::Symbol(_)))
        .collect();
    is_labelled_stack(tokens) || is_stack(&values) || brackets::has_drawing(tokens, pegs)
}

/// `2,A,` or `1 x`, or a row with a spreadsheet's error in it: `#REF!,2,0,2`.
fn has_only_values(tokens: &[Token]) -> bool {
    let values = tokens.iter().filter(|token| token.label.is_some()).count();
    let words = tokens
        .iter()
        .filter(|token| token.is_word() && token.label.is_none())
        .count();
    let has_cells = tokens.iter().any(|token| token.is_symbol(",;|#"));
    values >= 2 && words <= usize::from(has_cells)
}

/// A line that is about one disk, begins with a peg, or is an item of a numbered list.
fn may_stand_for_move(tokens: &[Token], step: Step) -> bool {
    let has = |kind| tokens.iter().any(|token| token.kind == kind);
    let is_header = has(Kind::From) && has(Kind::To);
    let names_disk = (has(Kind::Disk) || has(Kind::Size)) && !is_header;
    let begins_with_peg = peg_at(tokens, 0).is_some_and(|label| !label.is_number());
    names_disk || begins_with_peg || matches!(step, Step::Numbered(_))
}
