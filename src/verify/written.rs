//! A move as someone wrote it, which may name any peg and any disk.

use super::tokens::Token;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Sentence,
    Arrow,
    Pair,
    Triple,
    Object,
    Row,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Written {
    pub form: Form,
    pub disk: Option<u32>,
    /// Whether the pegs are numbers. Letters count from 0.
    pub numbered: bool,
    pub from: u32,
    pub to: u32,
}

impl Written {
    /// A move, if the disk is a number and the pegs are two letters or two numbers. One of each
    /// is more likely a disk and a peg, as in `move 1 to C`.
    pub fn new(form: Form, disk: Option<Token>, from: Token, to: Token) -> Option<Written> {
        let disk = match disk {
            Some(Token::Number(disk)) => Some(disk),
            Some(_) => return None,
            None => None,
        };
        let (numbered, from, to) = match (from, to) {
            (Token::Number(from), Token::Number(to)) => (true, from, to),
            (Token::Letter(from), Token::Letter(to)) => (false, from, to),
            _ => return None,
        };
        Some(Written { form, disk, numbered, from, to })
    }
}
