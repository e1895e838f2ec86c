//! What stands in brackets: `[1,0,2]`, `('A','C')`, `{"from":"A","to":"C"}`, and positions.
//!
//! Each rule starts after its opening bracket, and gives up at the next bracket that could start
//! it again, so no text is tried more than a few times.

use super::names::Named;
use super::tokens::{Bracket, Token, Tokens, Word, is_line_break, lone_value};
use super::written::{Form, Written};
use crate::puzzle::{MAX_DISKS, MAX_PEGS, MIN_PEGS};

/// `disk, from, to]` or `from, to]`.
#[inline(always)]
pub(super) fn tuple(mut after: Tokens, bracket: Bracket) -> Option<(Written, Tokens)> {
    let tokens = &mut after;
    let is_value = |token: &Token| matches!(token, Token::Number(_) | Token::Letter(_));
    let first = Some(tokens.next_across_lines()).filter(is_value)?;
    let second = Some(after_comma(tokens)).filter(is_value)?;
    let third = after_comma(tokens);
    let written = if third == Token::Close(bracket) {
        Written::new(Form::Pair, None, first, second)
    } else if after_comma(tokens) == Token::Close(bracket) {
        Written::new(Form::Triple, Some(first), second, third)
    } else {
        None
    };
    Some((written?, after))
}

/// Members in any order up to `}`. Those that are not the disk or a peg are passed over.
pub(super) fn object(mut after: Tokens) -> Option<(Written, Tokens)> {
    let tokens = &mut after;
    let mut members = Named::new();
    loop {
        match after_comma(tokens) {
            Token::Close(Bracket::Curly) => break,
            // The puzzle's `from` and `to` may stand beside its list.
            Token::Word(Word::Moves) => return None,
            Token::Word(_) | Token::Letter(_) => {}
            _ => return None,
        }
        let name = tokens.spelling();
        loop {
            match tokens.next_across_lines() {
                Token::Colon => break,
                Token::Word(_) | Token::Bullet => {}
                _ => return None,
            }
        }
        let (rest, start) = (tokens.rest(), tokens.end);
        skip_value(tokens)?;
        members.offer(name, &rest[..tokens.end - start]);
    }
    let (disk, from, to) = members.disk_from_to()?;
    Some((
        Written::new(Form::Object, disk.map(lone_value), lone_value(from), lone_value(to))?,
        after,
    ))
}

/// `[3,2,1],[],[]]`: three or more stacks in which no disk occurs twice. Answers show these beside
/// their moves, and no legal list looks like one, since it would name some peg twice.
pub(super) fn position(tokens: &mut Tokens) -> Option<()> {
    let mut seen: u128 = 0;
    for stacks in 0..=MAX_PEGS {
        match after_comma(tokens) {
            Token::Open(_) => {}
            Token::Close(_) if stacks >= MIN_PEGS => return Some(()),
            _ => return None,
        }
        loop {
            match after_comma(tokens) {
                Token::Number(disk)
                    if (1..=MAX_DISKS.into()).contains(&disk) && seen >> (disk - 1) & 1 == 0 =>
                {
                    seen |= 1 << (disk - 1);
                }
                Token::Close(_) => break,
                _ => return None,
            }
        }
    }
    None
}

#[inline(always)]
fn after_comma(tokens: &mut Tokens) -> Token {
    tokens.skip_zero_fraction();
    match tokens.next_across_lines() {
        Token::Separator => tokens.next_across_lines(),
        token => token,
    }
}

/// A member's value, up to the comma or brace after it. It may hold strings and arrays.
fn skip_value(tokens: &mut Tokens) -> Option<()> {
    let (mut depth, mut quote, mut escaped) = (0u32, None, false);
    loop {
        let &byte = tokens.rest().first().filter(|&&byte| byte != b'{')?;
        match (quote, byte) {
            _ if is_line_break(byte) => {
                tokens.next();
                continue;
            }
            (Some(open), _) if byte == open && !escaped => quote = None,
            (Some(_), _) => {}
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'[' | b'(') => depth += 1,
            (None, b']' | b')') => depth = depth.checked_sub(1)?,
            (None, b',' | b'}') if depth == 0 => return Some(()),
            (None, _) => {}
        }
        escaped = byte == b'\\' && !escaped;
        tokens.end += 1;
    }
}
