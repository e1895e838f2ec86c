//! The everyday spellings of a move, which are read without being learned.

mod brackets;
mod prose;
mod roles;
mod rows;
mod sentence;
mod tokens;

pub(super) use prose::{Mark, Place, no_move};
pub(super) use rows::Columns;
pub(super) use tokens::{Token, Tokens, len_before_fence};

use super::written::Parts;
use tokens::Bracket;

/// The move that comes next, if one may stand at `place`.
pub(super) fn a_move(tokens: &mut Tokens, place: Place, header: Option<Columns>) -> Option<Parts> {
    match place {
        Place::LineStart => tokens
            .attempt(numbered_or_not)
            .or_else(|| tokens.attempt(|tokens| rows::row(tokens, header)))
            .or_else(|| tokens.attempt(bulleted)),
        Place::BeforeMove => tokens.attempt(numbered_or_not),
        Place::AfterMove(form) => {
            tokens.attempt(|tokens| numbered_or_not(tokens).filter(|parts| parts.form == form))
        }
        Place::Remark | Place::Prose | Place::Comment => None,
    }
}

fn bulleted(tokens: &mut Tokens) -> Option<Parts> {
    tokens.take(|token| matches!(token, Token::Bullet | Token::Bar))?;
    numbered_or_not(tokens)
}

fn numbered_or_not(tokens: &mut Tokens) -> Option<Parts> {
    if matches!(tokens.peek(), Token::Open(_)) {
        return bracketed(tokens);
    }
    tokens.attempt(sentence::sentence).or_else(|| {
        let (step, is_plain) = sentence::step_number(tokens)?;
        let is_bracketed = is_plain && matches!(tokens.peek(), Token::Open(_));
        let parts = if is_bracketed { bracketed(tokens) } else { sentence::sentence(tokens) }?;
        Some(Parts { step: Some(step), ..parts })
    })
}

fn bracketed(tokens: &mut Tokens) -> Option<Parts> {
    match tokens.next() {
        Token::Open(Bracket::Curly) => brackets::object(tokens),
        Token::Open(bracket) => brackets::tuple(tokens, bracket),
        _ => None,
    }
}
