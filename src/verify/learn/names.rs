//! Learns which words stand for pegs in moves such as `from the left rod to the right rod`.

use std::collections::{BTreeMap, BTreeSet};

use crate::verify::classify::{Pair, moves_several, pairs};
use crate::verify::grammar::{Kind, Label, Pegs, Token, tokens};

/// So many moves must use the names, as for any wording that is learned.
const FEWEST_MOVES: usize = 3;

/// A word is a peg's name if disks go both to it and from it, or if it shares a move with such a
/// word. So `from one peg to another` teaches nothing.
pub(super) fn learn<'a>(lines: impl Iterator<Item = &'a str>, pegs: &Pegs) -> Vec<&'a str> {
    let moves: Vec<[&str; 2]> = lines.flat_map(|line| possible_moves(line, pegs)).collect();

    let sources: BTreeSet<String> = moves.iter().map(|[from, _]| from.to_lowercase()).collect();
    let targets: BTreeSet<String> = moves.iter().map(|[_, to]| to.to_lowercase()).collect();
    let on_both_ends = &sources & &targets;

    // Each name in lower case, with the spelling in which it first came.
    let mut names: BTreeMap<String, &str> = BTreeMap::new();
    for words in &moves {
        if words
            .iter()
            .any(|word| on_both_ends.contains(&word.to_lowercase()))
        {
            for word in words {
                names.entry(word.to_lowercase()).or_insert(word);
            }
        }
    }

    let is_name = |word: &&str| names.contains_key(&word.to_lowercase());
    let moves_between_names = moves.iter().filter(|words| words.iter().all(is_name));
    if moves_between_names.count() < FEWEST_MOVES {
        return Vec::new();
    }
    names.into_values().collect()
}

/// The moves that `line` would hold if each of its plain words were a peg.
fn possible_moves<'a>(line: &'a str, pegs: &Pegs) -> Vec<[&'a str; 2]> {
    let mut tokens = tokens(line, pegs);
    for token in &mut tokens {
        let is_plain = matches!(token.kind, Kind::Word | Kind::Source | Kind::Target);
        if is_plain || token.text.eq_ignore_ascii_case("first") {
            token.label.get_or_insert(Label::name(0));
        }
    }

    let is_move = |pair: &Pair| {
        let lead = &tokens[..pair.span.start];
        !is_verb_and_to(&tokens, pair) && !moves_several(lead)
    };
    let pairs = pairs(&tokens, pegs).into_iter().filter(is_move);
    pairs
        .map(|pair| [tokens[pair.from].text, tokens[pair.to].text])
        .collect()
}

/// In `disk 3 goes to the middle`, the word before "to" is no peg. In `Move left to right` and
/// `Disk 3: left to right` it is.
fn is_verb_and_to(tokens: &[Token], pair: &Pair) -> bool {
    let has_direction =
        |token: &Token| matches!(token.kind, Kind::From | Kind::Arrow | Kind::BackArrow);
    if tokens[pair.span.clone()].iter().any(has_direction) {
        return false;
    }

    let previous = tokens[..pair.span.start].last();
    previous.is_some_and(|token| !matches!(token.kind, Kind::Move | Kind::Symbol(_)))
}
