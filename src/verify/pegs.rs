//! What may stand for a peg: a number, a letter, or a word that was given or learned.

use super::tokens::{Token, Tokens};
use super::written::Label;
use crate::letter_case::{is_same, strip_prefix};
use crate::puzzle::Names;

pub(super) struct Pegs {
    /// The puzzle's names.
    pub names: Names,
    /// Whether a name is a number.
    pub has_number: bool,
    words: Vec<String>,
}

impl Pegs {
    pub fn new(names: Names) -> Pegs {
        let is_number = |name: &str| name.parse::<u16>().is_ok_and(|it| it.to_string() == name);
        let has_number = names.iter().any(is_number);
        let mut pegs = Pegs { names: names.clone(), has_number, words: Vec::new() };
        names.iter().filter(|name| !is_number(name)).for_each(|name| pegs.add(name));
        pegs
    }

    /// A letter needs no adding.
    pub fn add(&mut self, word: &str) {
        let is_known = self.words.iter().any(|known| is_same(known, word));
        if word.len() > 1 && !is_known && self.words.len() < 12 {
            self.words.push(word.to_owned());
        }
    }

    /// Each word that `text` starts with, and its length there.
    pub fn words_starting(&self, text: &str) -> impl Iterator<Item = (Label, usize)> {
        self.words.iter().zip(0..).filter_map(move |(word, index)| {
            Some((Label::Word(index), text.len() - strip_prefix(text, word)?.len()))
        })
    }

    /// Each peg that starts at token `at`, and the token after it.
    pub fn each_at(&self, tokens: &Tokens, at: usize) -> impl Iterator<Item = (Label, usize)> {
        let start = tokens.spans.get(at).map_or(tokens.text.len(), |span| span.start);
        let words = self.words_starting(&tokens.text[start..]).filter_map(move |(label, len)| {
            let end = tokens.at_byte(at, start + len);
            (tokens.end_before(end) == start + len).then_some((label, end))
        });
        // A name such as `007` is not the number 7.
        let is_name = self.words.iter().any(|word| word == tokens.text_of(at));
        plain_at(tokens, at).filter(|_| !is_name).into_iter().chain(words)
    }

    pub fn longest_at(&self, tokens: &Tokens, at: usize) -> Option<(Label, usize)> {
        match self.words.is_empty() {
            true => plain_at(tokens, at),
            false => self.each_at(tokens, at).max_by_key(|&(_, end)| end),
        }
    }

    /// Where the peg starts in a phrase such as `the peg A`.
    pub fn skip_title(&self, tokens: &Tokens, at: usize) -> usize {
        [Token::Filler, Token::Peg].iter().fold(at, |at, title| {
            let is_title = tokens.all.get(at) == Some(title);
            at + usize::from(is_title && self.longest_at(tokens, at).is_none())
        })
    }

    pub fn titled_at(&self, tokens: &Tokens, at: usize) -> Option<(Label, usize)> {
        self.longest_at(tokens, self.skip_title(tokens, at))
    }

    /// In `1 -> C`, the number is a disk and no peg.
    pub fn go_together(&self, from: Label, to: Label) -> bool {
        self.has_number || from.is_number() == to.is_number()
    }

    pub fn spell(&self, label: Label) -> String {
        match label {
            Label::Number(u32::MAX) => format!("{} or more", u32::MAX),
            Label::Number(number) => number.to_string(),
            Label::Letter(letter) => char::from(letter).to_string(),
            Label::Word(index) => self.words[usize::from(index)].clone(),
        }
    }

    /// The index of the puzzle's peg that has this name.
    pub fn find(&self, label: Label) -> Option<u8> {
        self.names.find(&self.spell(label)).map(|peg| peg.index())
    }
}

/// The number or letter at token `at`, and the token after it.
fn plain_at(tokens: &Tokens, at: usize) -> Option<(Label, usize)> {
    match *tokens.all.get(at)? {
        Token::Number(number) => Some((Label::Number(number), at + 1)),
        Token::Letter(letter) => Some((Label::Letter(letter.to_ascii_uppercase()), at + 1)),
        _ => None,
    }
}
