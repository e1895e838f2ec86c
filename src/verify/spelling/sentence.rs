//! Moves in words and arrows: `Move disk 1 from peg A to peg C`, `A -> C`.

use super::tokens::{Bracket, Token, Tokens, Word};
use crate::verify::written::{Form, Label, Parts, Span};

/// `[move] [the top] [disk [1]] [from] PEG (to | ->) PEG`
pub(super) fn sentence(tokens: &mut Tokens) -> Option<Parts> {
    let mut ahead = *tokens;
    let (disk, last_word) = lead_in(&mut ahead);
    if let Some(parts) = route(&mut ahead, disk, last_word) {
        *tokens = ahead;
        return Some(parts);
    }
    // What looked like a first word may be a peg's name, as in `top -> bottom`.
    last_word.and_then(|_| route(tokens, None, None))
}

/// The words before the first peg. Returns the disk that they name, and the last of them.
fn lead_in(tokens: &mut Tokens) -> (Option<Span>, Option<Token>) {
    let (mut disk, mut previous) = (None, None);
    loop {
        let mut ahead = *tokens;
        let token = ahead.next();
        match (previous, token) {
            (Some(Token::Word(Word::From)), Token::Word(_)) => return (disk, previous),
            (_, Token::Word(Word::Move | Word::The | Word::Disk | Word::From)) => {}
            // Without `from`, the number in `move 1` is a step or a peg.
            (Some(Token::Word(word)), Token::Number)
                if disk.is_none()
                    && (word == Word::Disk
                        || word == Word::Move && ahead.peek() == Token::Word(Word::From)) =>
            {
                disk = Some(ahead.last);
            }
            (Some(_), Token::Colon | Token::Bullet) | (Some(Token::Number), Token::Separator) => {}
            (Some(Token::Number), Token::Open(Bracket::Round))
                if rest_of_aside(&mut ahead).is_some() => {}
            _ => return (disk, previous),
        }
        (*tokens, previous) = (ahead, Some(token));
    }
}

fn route(tokens: &mut Tokens, disk: Option<Span>, last_word: Option<Token>) -> Option<Parts> {
    let from = peg(tokens)?;
    if tokens.take(|token| token == Token::Open(Bracket::Round)).is_some() {
        rest_of_aside(tokens)?;
    }
    let form = match tokens.next() {
        Token::Word(Word::To) => Form::Sentence,
        Token::Arrow => Form::Arrow,
        _ => return None,
    };
    let to = peg(tokens)?;

    let mut after = *tokens;
    let means_something_else = match after.next() {
        // A path, as in `A -> B -> C`.
        Token::Arrow => form == Form::Arrow && peg(&mut after).is_some(),
        // As in `1 to 3 disks`.
        Token::Word(word) if form == Form::Sentence && last_word.is_none() => word != Word::Then,
        // As in `move 1 to 3 from 2`.
        Token::Word(Word::From) => {
            last_word != Some(Token::Word(Word::From)) && peg(&mut after).is_some()
        }
        _ => false,
    };
    Parts::new(tokens.text, form, disk, [from, to]).filter(|_| !means_something_else)
}

/// `3`, `Step 3` or `Move 3`, and any mark after it. Returns the number, and whether the mark is
/// one that makes a step number plain: `.`, `:` or a closing bracket.
pub(super) fn step_number(tokens: &mut Tokens) -> Option<(Span, bool)> {
    tokens.take(|token| matches!(token, Token::Word(Word::Step | Word::Move)));
    tokens.take(|token| token == Token::Number)?;
    let step = tokens.last;
    let plain =
        tokens.take(|token| matches!(token, Token::FullStop | Token::Colon | Token::Close(_)));
    plain.or_else(|| {
        tokens.take(|token| matches!(token, Token::Bullet | Token::Separator | Token::Bar))
    });
    Some((step, plain.is_some()))
}

/// A remark in round brackets within one line, after its opening bracket.
pub(super) fn rest_of_aside(tokens: &mut Tokens) -> Option<()> {
    loop {
        match tokens.next() {
            Token::Close(Bracket::Round) => return Some(()),
            Token::Open(Bracket::Round) | Token::Newline | Token::Fence | Token::End => {
                return None;
            }
            // As in `(move #1)`.
            Token::Comment => {
                tokens.last.end =
                    tokens.last.start + tokens.last.of(tokens.text).find(['(', ')'])?
            }
            _ => {}
        }
    }
}

fn peg(tokens: &mut Tokens) -> Option<(Label, Span)> {
    let token = tokens.next();
    tokens.peg(token)
}
