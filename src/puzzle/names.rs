//! What the pegs are called.

use std::fmt;
use std::sync::{Arc, LazyLock};

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::sizes::check_pegs;
use super::{MAX_PEGS, Peg, Position, PuzzleError};
use crate::letter_case::is_same;
use crate::shorten::shorten;

/// A name for each peg, in order. It displays as `left,middle,right`, which [`Names::parse`] reads.
///
/// A name is 1 to 32 bytes of letters and digits of any script, with spaces, `_` and `-` allowed
/// inside. So none needs escaping in JSON or CSV, or starts a formula in a spreadsheet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Names(Arc<[Box<str>]>);

impl Names {
    /// The most bytes in a name.
    pub const MAX_BYTES: usize = 32;

    /// Reads one name for each of `pegs` pegs, split by commas. Spaces around a name are dropped.
    ///
    /// # Errors
    /// If there are more or fewer, if one breaks the rules above, or if one is `any` or the same
    /// as another, in any letter case.
    pub fn parse(text: &str, pegs: u8) -> Result<Names, PuzzleError> {
        check_pegs(pegs)?;

        let count = text.split(',').count();
        if count != usize::from(pegs) {
            return Err(PuzzleError(format!(
                "expected {pegs} names split by commas, one for each peg, but found {count}"
            )));
        }

        let names: Vec<&str> = text.split(',').map(str::trim).collect();
        for (index, name) in names.iter().enumerate() {
            if let Some(rule) = broken_rule(name, &names[..index]) {
                let name = shorten(name, 40);
                return Err(PuzzleError(format!("the name '{name}' {rule}")));
            }
        }

        Ok(Names(names.into_iter().map(Box::from).collect()))
    }

    /// `A`, `B`, `C` and so on, for the pegs of `position`.
    pub fn letters(position: &Position) -> Names {
        static LETTERS: LazyLock<Vec<Names>> = LazyLock::new(|| counted_from(b'A'));
        LETTERS[usize::from(position.pegs())].clone()
    }

    /// `0`, `1`, `2` and so on, for the same pegs.
    pub(crate) fn numbers_from_zero(&self) -> Names {
        static NUMBERS: LazyLock<Vec<Names>> = LazyLock::new(|| counted_from(b'0'));
        NUMBERS[self.0.len()].clone()
    }

    /// `1`, `2`, `3` and so on, for the same pegs.
    pub(crate) fn numbers_from_one(&self) -> Names {
        static NUMBERS: LazyLock<Vec<Names>> = LazyLock::new(|| counted_from(b'1'));
        NUMBERS[self.0.len()].clone()
    }

    /// How many pegs are named.
    pub fn pegs(&self) -> u8 {
        self.0.len() as u8
    }

    /// The names, from the first peg to the last.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|name| &**name)
    }

    /// The peg that is called `name`, in any letter case.
    pub fn find(&self, name: &str) -> Option<Peg> {
        self.iter()
            .position(|known| is_same(known, name))
            .map(|index| Peg(index as u8))
    }

    pub(crate) fn are_letters(&self) -> bool {
        self.iter()
            .zip(b'A'..)
            .all(|(name, letter)| name.as_bytes() == [letter])
    }

    /// The pegs as a message lists them: `A to C` if they have the usual letters, or else by name.
    pub(crate) fn in_words(&self) -> String {
        if self.are_letters() {
            format!("A to {}", Peg(self.pegs() - 1))
        } else {
            self.0.join(", ")
        }
    }

    /// The name of `peg`, which must be one of these pegs.
    pub(crate) fn of(&self, peg: Peg) -> &str {
        &self.0[usize::from(peg.0)]
    }
}

impl fmt::Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(","))
    }
}

/// For each number of pegs, the names that count up from `first`. Most requests use these, so they
/// are made once.
fn counted_from(first: u8) -> Vec<Names> {
    let name = |index: u8| char::from(first + index).to_string().into();
    (0..=MAX_PEGS)
        .map(|pegs| Names((0..pegs).map(name).collect()))
        .collect()
}

/// The first rule that `name` breaks, worded to follow the name in a message.
fn broken_rule(name: &str, earlier: &[&str]) -> Option<String> {
    let bytes = name.len();
    if !(1..=Names::MAX_BYTES).contains(&bytes) {
        let most = Names::MAX_BYTES;
        return Some(format!("has {bytes} bytes, and a name has 1 to {most}"));
    }

    if let Some(character) = name.chars().find(|&character| !is_allowed(character)) {
        return Some(format!(
            "holds {character:?}, and a name has only letters, digits, spaces, _ and -"
        ));
    }
    if !name.starts_with(char::is_alphanumeric) || name.ends_with(is_joiner) {
        return Some("must begin and end with a letter or a digit".to_owned());
    }

    if is_same(name, "any") {
        return Some("is kept for to=any".to_owned());
    }
    if earlier.iter().any(|other| is_same(name, other)) {
        return Some("is repeated, and names must differ by more than letter case".to_owned());
    }
    None
}

fn is_allowed(character: char) -> bool {
    character.is_alphanumeric() || is_mark(character) || is_joiner(character)
}

/// Hindi, Thai and many other scripts cannot spell their words without combining marks.
fn is_mark(character: char) -> bool {
    character.general_category_group() == GeneralCategoryGroup::Mark
}

fn is_joiner(character: char) -> bool {
    matches!(character, ' ' | '_' | '-')
}
