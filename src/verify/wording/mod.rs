//! Templates, given by the caller or learned from a passage's opening, and what fits them.

mod atoms;
mod direction;
mod fit;
mod groups;
mod learn;
mod opening;

pub(super) use atoms::{Kind, atoms};
pub(super) use fit::Search;
pub(super) use learn::learn;

use super::characters::{blank_len, fold};
use super::written::Form;
use crate::encode::{Piece, Template};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    /// In its folded case.
    Character(char),
    /// Blanks may stand anywhere. Here they must, if two words would otherwise be one.
    Space,
    Step,
    Disk,
    From,
    To,
    OtherNumber,
    OtherWord,
    /// A mark any number of times, as where a disk is drawn.
    Marks(char),
}

impl Item {
    fn may_be_digit(&self) -> bool {
        !matches!(self, Item::Space | Item::Character(..'0' | ':'..))
    }
}

#[derive(Default)]
pub(super) struct Wording {
    items: Vec<Item>,
    pub template: String,
    /// Whether its pegs are numbers, where that was learned.
    pub is_numbered: Option<bool>,
    /// The spelling that reads its lines too, and whose meaning stands.
    pub spelled: Option<Form>,
    /// Whether its moves follow each other on one line.
    pub runs_on: bool,
    /// Whether other lines, such as drawings, stand between its moves.
    pub has_gaps: bool,
}

impl Wording {
    pub fn given(template: &Template) -> Wording {
        let mut wording = Wording::default();
        for piece in template.pieces() {
            match piece {
                Piece::Text(text) => wording.push_text(text),
                Piece::Step => wording.push_hole(Item::Step),
                Piece::Disk => wording.push_hole(Item::Disk),
                Piece::From => wording.push_hole(Item::From),
                Piece::To => wording.push_hole(Item::To),
            }
        }
        wording
    }

    fn push_text(&mut self, mut text: &str) {
        while let Some(character) = text.chars().next() {
            let blank = blank_len(text);
            if blank == 0 {
                self.items.push(Item::Character(fold(character)));
                self.template.extend(matches!(character, '{' | '}').then_some(character));
                self.template.push(character);
            } else {
                self.items.extend(self.items.last().map(|_| Item::Space));
                self.template.extend(text[..blank].chars().filter(|blank| blank.is_whitespace()));
            }
            text = &text[blank.max(character.len_utf8())..];
        }
    }

    fn push_hole(&mut self, hole: Item) {
        self.items.push(hole);
        self.template.push_str(match hole {
            Item::Step => "{step}",
            Item::Disk => "{disk}",
            Item::From => "{from}",
            Item::To => "{to}",
            _ => "…",
        });
    }

    fn has_word(&self) -> bool {
        self.items
            .iter()
            .any(|item| matches!(item, Item::Character(found) if found.is_alphabetic()))
    }
}
