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
use crate::puzzle::Names;
use tokens::{Bracket, Word};

/// The move that starts with the next token, `first`, if one may stand at `place`.
pub(super) fn a_move(
    first: Token,
    tokens: &mut Tokens,
    place: Place,
    header: Option<Columns>,
) -> Option<Parts> {
    let in_list = |tokens: &mut Tokens| tokens.attempt(|tokens| numbered_or_not(first, tokens));
    match (place, first) {
        (Place::Remark | Place::Prose | Place::Comment, _) => None,
        (Place::LineStart, Token::Open(_)) if header.is_none() => in_list(tokens),
        (Place::LineStart, _) => in_list(tokens)
            .or_else(|| tokens.attempt(|tokens| rows::row(tokens, header)))
            .or_else(|| tokens.attempt(bulleted)),
        (Place::BeforeMove, _) => in_list(tokens),
        (Place::AfterMove(form), _) => in_list(tokens).filter(|parts| parts.form == form),
    }
}

/// The words that stand where a spelling has its pegs, unless a letter or a number ever does.
pub(super) fn words_for_pegs<'a>(mut tokens: Tokens<'a>, most: usize) -> Option<Vec<&'a str>> {
    let (mut words, mut is_due) = (Vec::new(), false);
    loop {
        let token = tokens.next();
        let word = tokens.last.of(tokens.text);
        match token {
            Token::End => return Some(words),
            Token::Colon | Token::Word(Word::The | Word::Peg) => continue,
            _ if !is_due && tokens.peek() != Token::Arrow => {}
            Token::Letter | Token::Number => return None,
            Token::Word(Word::Unknown) if !words.contains(&word) => {
                (words.len() < most && word.len() <= Names::MAX_BYTES).then_some(())?;
                words.push(word);
            }
            _ => {}
        }
        is_due = matches!(token, Token::Arrow | Token::Word(Word::From | Word::To));
    }
}

fn bulleted(tokens: &mut Tokens) -> Option<Parts> {
    tokens.take(|token| matches!(token, Token::Bullet | Token::Bar))?;
    numbered_or_not(tokens.peek(), tokens)
}

fn numbered_or_not(first: Token, tokens: &mut Tokens) -> Option<Parts> {
    let numbered = |tokens: &mut Tokens| {
        let (step, is_plain) = sentence::step_number(tokens)?;
        let is_bracketed = is_plain && matches!(tokens.peek(), Token::Open(_));
        let parts = if is_bracketed { bracketed(tokens) } else { sentence::sentence(tokens) }?;
        Some(Parts { step: Some(step), ..parts })
    };
    match first {
        Token::Open(_) => bracketed(tokens),
        // These end too soon, which is quicker to see than to find out.
        _ if tokens.ends_within("A->B".len()) => None,
        _ if matches!(tokens.rest().as_bytes(), [b'0'..=b'9' | b'A'..=b'Z', b'[', ..]) => None,
        Token::Number | Token::Word(Word::Step | Word::Move) => {
            tokens.attempt(sentence::sentence).or_else(|| numbered(tokens))
        }
        Token::Letter | Token::Word(_) | Token::Other => sentence::sentence(tokens),
        _ => None,
    }
}

fn bracketed(tokens: &mut Tokens) -> Option<Parts> {
    match tokens.next() {
        Token::Open(Bracket::Curly) => brackets::object(tokens),
        Token::Open(bracket) => brackets::tuple(tokens, bracket),
        _ => None,
    }
}
