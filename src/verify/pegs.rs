//! What may stand for a peg: a number, a letter, or a word that was given or learned.

use super::tokens::{Token, Tokens};
use super::written::Label;
use crate::letter_case::{is_same, strip_prefix};
use crate::puzzle::Names;

#[derive(Default)]
pub(super) struct Pegs {
    /// The puzzle's names for them.
    pub labels: Vec<Label>,
    pub words: Vec<String>,
}

impl Pegs {
    pub fn new(names: &Names) -> Pegs {
        let mut pegs = Pegs::default();
        pegs.labels = names.iter().map(|name| pegs.add(name)).collect();
        pegs
    }

    pub fn add(&mut self, name: &str) -> Label {
        let known = self.words.iter().position(|word| is_same(word, name));
        match (name.parse::<u16>(), name.as_bytes()) {
            (Ok(number), _) if number.to_string() == name => Label::Number(number.into()),
            (_, [letter]) => Label::Letter(letter.to_ascii_uppercase()),
            _ => {
                self.words.extend(known.is_none().then(|| name.to_owned()));
                Label::Word(known.unwrap_or(self.words.len() - 1) as u8)
            }
        }
    }

    pub fn has_number(&self) -> bool {
        self.labels.iter().any(|label| label.is_number())
    }

    /// In `1 -> C`, the number is a disk and no peg.
    pub fn go_together(&self, from: Label, to: Label) -> bool {
        from.is_number() == to.is_number() || self.has_number()
    }

    /// Each word that `text` starts with, and its length there.
    pub fn words_starting(&self, text: &str) -> impl Iterator<Item = (Label, usize)> {
        self.words.iter().zip(0..).filter_map(move |(word, index)| {
            Some((
                Label::Word(index),
                text.len() - strip_prefix(text, word)?.len(),
            ))
        })
    }

    /// Each word that starts at token `at` and ends with a token, and the token after it.
    pub fn words_at(&self, tokens: &Tokens, at: usize) -> impl Iterator<Item = (Label, usize)> {
        let start = tokens
            .spans
            .get(at)
            .map_or(tokens.text.len(), |span| span.start);
        self.words_starting(&tokens.text[start..])
            .filter_map(move |(label, len)| {
                let end = tokens.at_byte(at, start + len);
                (tokens.end_before(end) == start + len).then_some((label, end))
            })
    }

    /// Each peg that is named from token `at` on, as in `the peg A`, and the token after it.
    pub fn each_at(&self, tokens: &Tokens, at: usize) -> impl Iterator<Item = (Label, usize)> {
        let last = at
            + tokens
                .from(at)
                .iter()
                .take(2)
                .take_while(|&&it| it == Token::Title)
                .count();
        let words = move || (at..last + 1).flat_map(move |at| self.words_at(tokens, at));
        let plain = match tokens.from(last) {
            // A name such as `rod 7` or `007` is not the number 7.
            _ if words().any(|(_, end)| end == last + 1) => None,
            [Token::Number(number), ..] => Some(Label::Number(*number)),
            [Token::Letter(letter), ..] => Some(Label::Letter(letter.to_ascii_uppercase())),
            _ => None,
        };
        plain
            .map(|label| (label, last + 1))
            .into_iter()
            .chain(words())
    }

    pub fn longest_at(&self, tokens: &Tokens, at: usize) -> Option<(Label, usize)> {
        match self.words.is_empty() {
            true => self.each_at(tokens, at).next(),
            false => self.each_at(tokens, at).max_by_key(|&(_, end)| end),
        }
    }

    pub fn spell(&self, label: Label) -> String {
        match label {
            Label::Number(u32::MAX) => format!("{} or more", u32::MAX),
            Label::Number(number) => number.to_string(),
            Label::Letter(letter) => char::from(letter).to_string(),
            Label::Word(index) => self.words[usize::from(index)].clone(),
        }
    }
}
