//! The words that stand for pegs: the caller's names, and then those that a text was seen to use.

use super::characters::{digits_len, fold, is_edge};
use super::written::Label;
use crate::puzzle::Names;

/// Words are only ever added, so a [`Label::Name`] keeps its meaning.
#[derive(Clone, Default)]
pub(super) struct Vocabulary {
    words: Vec<Box<str>>,
    /// The first letter of each, in its folded case.
    initials: Vec<char>,
    /// How many of the words are the caller's names.
    pub given: usize,
}

impl Vocabulary {
    pub const MOST_WORDS: usize = 24;

    pub fn new(names: Option<&Names>) -> Vocabulary {
        let mut vocabulary = Vocabulary {
            given: names.map_or(0, |names| names.pegs().into()),
            ..Default::default()
        };
        names.iter().flat_map(|names| names.iter()).for_each(|name| vocabulary.push(name));
        vocabulary
    }

    fn push(&mut self, word: &str) {
        self.initials.push(word.chars().next().map_or(' ', fold));
        self.words.push(word.into());
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn has_number(&self) -> bool {
        self.words.iter().any(|word| digits_len(word) == word.len())
    }

    pub fn has_only_numbers(&self) -> bool {
        !self.is_empty() && self.words.iter().all(|word| digits_len(word) == word.len())
    }

    /// Whether a word, such as `2nd`, is more than the number that it starts with.
    pub fn may_hide_number(&self) -> bool {
        self.words.iter().any(|word| (1..word.len()).contains(&digits_len(word)))
    }

    /// A lone letter stays a letter, and a word beyond the limit is not read as a peg.
    pub fn add(&mut self, word: &str) {
        if word.len() > 1
            && self.words.len() < Vocabulary::MOST_WORDS
            && self.starting(word).all(|(len, _)| len < word.len())
        {
            self.push(word);
        }
    }

    /// The length and number of each word that `text` starts with, in any letter case.
    pub fn starting(&self, text: &str) -> impl Iterator<Item = (usize, u8)> {
        let first = text.chars().next().filter(|_| !self.is_empty()).map(fold);
        let candidates =
            self.initials.iter().zip(0..).filter(move |&(&initial, _)| Some(initial) == first);
        candidates.filter_map(move |(_, index)| {
            let mut rest = text.chars();
            let is_same = |letter: char| {
                rest.next().is_some_and(|found| found == letter || fold(found) == fold(letter))
            };
            self.words[usize::from(index)]
                .chars()
                .all(is_same)
                .then(|| (text.len() - rest.as_str().len(), index))
        })
    }

    /// The longest of those that is a whole word.
    #[inline]
    pub fn longest(&self, text: &str) -> Option<(usize, u8)> {
        if self.is_empty() {
            return None;
        }
        self.starting(text).filter(|&(len, _)| is_edge(text, len)).max()
    }

    /// A peg as the text calls it.
    pub fn spell(&self, label: Label) -> String {
        match label {
            Label::Number(u32::MAX) => format!("{} or more", u32::MAX),
            Label::Number(number) => number.to_string(),
            Label::Letter(letter) => char::from(letter).to_string(),
            Label::Name(index) => self.words[usize::from(index)].to_string(),
        }
    }
}
