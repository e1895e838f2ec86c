//! Moves in words and arrows: `Move disk 1 from peg A to peg C`, `A -> C`.

use super::tokens::{Bracket, Token, Tokens, Word};
use super::written::{Form, Written};

/// `[move] [the top] [disk [1]] [from] PEG (to | ->) PEG`
pub(super) fn sentence(tokens: &mut Tokens) -> Option<Written> {
    let mut disk = None;
    let mut has_lead_in = false;
    loop {
        let mut ahead = *tokens;
        match ahead.next() {
            Token::Word(Word::Move | Word::The | Word::From) => {}
            Token::Word(Word::Disk) if disk.is_none() => {
                disk = ahead.attempt(number);
                ahead.attempt(aside);
            }
            // The disk in `move 1 from`. Without `from`, the number is a step or a peg.
            number @ Token::Number(_)
                if has_lead_in && disk.is_none() && ahead.peek() == Token::Word(Word::From) =>
            {
                disk = Some(number);
            }
            Token::Colon | Token::Bullet if has_lead_in => {}
            Token::Separator if disk.is_some() => {}
            _ => break,
        }
        (*tokens, has_lead_in) = (ahead, true);
    }

    let from = peg(tokens)?;
    tokens.attempt(aside);
    let form = match tokens.next() {
        Token::Word(Word::To) => Form::Sentence,
        Token::Arrow => Form::Arrow,
        _ => return None,
    };
    let to = peg(tokens)?;

    let mut after = *tokens;
    let is_prose = match after.next() {
        // A path, as in `A -> B -> C`.
        Token::Arrow => peg(&mut after).is_some(),
        // As in `1 to 3 disks`.
        Token::Word(word) => form == Form::Sentence && !has_lead_in && word != Word::Then,
        _ => false,
    };
    if is_prose { None } else { Written::new(form, disk, from, to) }
}

/// `A`, `2` or `peg A`.
fn peg(tokens: &mut Tokens) -> Option<Token> {
    let token = match tokens.next() {
        Token::Word(Word::Peg) => tokens.next(),
        token => token,
    };
    matches!(token, Token::Letter(_) | Token::Number(_)).then_some(token)
}

/// `3`, `Step 3` or `Move 3`, and the mark after it, if any. Returns whether that is one of the
/// marks that make a step number plain: `.`, `:` or a closing bracket.
pub(super) fn step_number(tokens: &mut Tokens) -> Option<bool> {
    let _ = tokens.eat(Token::Word(Word::Step)) || tokens.eat(Token::Word(Word::Move));
    number(tokens)?;
    let is_plain = tokens.attempt(|tokens| match tokens.next() {
        Token::FullStop | Token::Colon | Token::Close(_) => Some(true),
        Token::Bullet | Token::Separator | Token::Bar => Some(false),
        _ => None,
    });
    Some(is_plain.unwrap_or(false))
}

/// A remark in round brackets, within its line.
fn aside(tokens: &mut Tokens) -> Option<()> {
    tokens.eat(Token::Open(Bracket::Round)).then(|| rest_of_aside(tokens))?
}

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

fn number(tokens: &mut Tokens) -> Option<Token> {
    Some(tokens.next()).filter(|token| matches!(token, Token::Number(_)))
}
