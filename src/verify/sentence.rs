//! Moves in words and arrows: `Move disk 1 from peg A to peg C`, `A -> C`.
//!
//! Each rule is handed its first token, already read.

use super::tokens::{Bracket, Token, Tokens, Word};
use super::written::{Form, Written};

/// `[move] [the top] [disk [1]] [from] PEG (to | ->) PEG`
#[inline(always)]
pub(super) fn sentence(mut token: Token, tokens: &mut Tokens) -> Option<Written> {
    let (mut disk, mut previous) = (None, None);
    loop {
        match (previous, token) {
            (_, Token::Word(Word::Move | Word::The | Word::Disk | Word::From)) => {}
            (Some(Token::Word(Word::Disk)), Token::Number(_)) if disk.is_none() => {
                disk = Some(token)
            }
            // Without `from`, the number in `move 1` is a step or a peg.
            (Some(Token::Word(Word::Move)), Token::Number(_))
                if disk.is_none() && tokens.peek() == Token::Word(Word::From) =>
            {
                disk = Some(token);
            }
            (Some(_), Token::Colon | Token::Bullet) => {}
            (Some(Token::Number(_)), Token::Separator) => {}
            (Some(Token::Number(_)), Token::Open(Bracket::Round)) => rest_of_aside(tokens)?,
            _ => break,
        }
        (previous, token) = (Some(token), tokens.next());
    }

    let from = peg(token, tokens)?;
    token = tokens.next();
    if token == Token::Open(Bracket::Round) {
        rest_of_aside(tokens)?;
        token = tokens.next();
    }
    let form = match token {
        Token::Word(Word::To) => Form::Sentence,
        Token::Arrow => Form::Arrow,
        _ => return None,
    };
    let to = peg(tokens.next(), tokens)?;

    let mut after = *tokens;
    let is_prose = match after.next() {
        // A path, as in `A -> B -> C`.
        Token::Arrow => form == Form::Arrow && peg(after.next(), &mut after).is_some(),
        // As in `1 to 3 disks`.
        Token::Word(word) => form == Form::Sentence && previous.is_none() && word != Word::Then,
        _ => false,
    };
    if is_prose { None } else { Written::new(form, disk, from, to) }
}

/// `3`, `Step 3` or `Move 3`, and any mark after it. Returns the token that follows, and whether
/// the mark is one that makes a step number plain: `.`, `:` or a closing bracket.
#[inline(always)]
pub(super) fn step_number(token: Token, tokens: &mut Tokens) -> Option<(Token, bool)> {
    let number =
        if matches!(token, Token::Word(Word::Step | Word::Move)) { tokens.next() } else { token };
    matches!(number, Token::Number(_)).then(|| match tokens.next() {
        Token::FullStop | Token::Colon | Token::Close(_) => (tokens.next(), true),
        Token::Bullet | Token::Separator | Token::Bar => (tokens.next(), false),
        unmarked => (unmarked, false),
    })
}

/// A remark in round brackets within one line, after its opening bracket.
#[inline(always)]
pub(super) fn rest_of_aside(tokens: &mut Tokens) -> Option<()> {
    loop {
        match tokens.next() {
            Token::Close(Bracket::Round) => return Some(()),
            Token::Open(Bracket::Round) | Token::Newline | Token::Fence | Token::End => {
                return None;
            }
            _ => {}
        }
    }
}

/// `A`, `2` or `the peg A`.
#[inline(always)]
fn peg(token: Token, tokens: &mut Tokens) -> Option<Token> {
    let token = if token == Token::Word(Word::The) { tokens.next() } else { token };
    let name = if token == Token::Word(Word::Peg) { tokens.next() } else { token };
    matches!(name, Token::Letter(_) | Token::Number(_)).then_some(name)
}
