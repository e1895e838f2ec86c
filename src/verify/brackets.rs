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
pub(super) fn tuple(start: Tokens, bracket: Bracket) -> Option<(Written, Tokens)> {
    let mut after = start;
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
    let is_stack = after.rest().starts_with(b" [") && position(&mut { start }).is_some();
    if is_stack { None } else { Some((written?, after)) }
}

/// Members in any order up to `}`. Those that are not the disk or a peg are passed over.
pub(super) fn object(mut after: Tokens) -> Option<(Written, Tokens)> {
    let tokens = &mut after;
    let mut members = Named::new();
    loop {
        match after_comma(tokens) {
            Token::Close(Bracket::Curly) => break,
            // A summary of the puzzle has a `from` and a `to` too.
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

/// `[3,2,1],[],[]]`, or `3,2,1] [] []` as a program prints it: three or more stacks in which no
/// disk occurs twice. Answers show these beside their moves, and no legal list looks like one,
/// since it would name some peg twice.
pub(super) fn position(tokens: &mut Tokens) -> Option<()> {
    let opens = |token: Token| matches!(token, Token::Open(_)).then_some(());
    let is_wrapped = tokens.attempt(|tokens| opens(tokens.next_across_lines())).is_some();
    let mut seen: u128 = 0;
    for stacks in 1..=MAX_PEGS {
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
        let next_stack = |tokens: &mut Tokens| {
            opens(if is_wrapped { after_comma(tokens) } else { tokens.next() })
        };
        if tokens.attempt(next_stack).is_none() {
            let is_closed = !is_wrapped || matches!(after_comma(tokens), Token::Close(_));
            return (is_closed && stacks >= MIN_PEGS).then_some(());
        }
    }
    None
}

/// Whether a list's first item, as in `return [(a, c)]`, holds a program's variable.
pub(super) fn starts_with_variable(mut tokens: Tokens) -> bool {
    // A triple's opening bracket, three values and two commas.
    for _ in 0..6 {
        match tokens.next() {
            Token::Close(_) | Token::Newline => break,
            Token::Letter(_)
                if tokens.spelling()[0].is_ascii_lowercase() && !tokens.is_quoted() =>
            {
                return true;
            }
            _ => {}
        }
    }
    false
}

#[inline(always)]
fn after_comma(tokens: &mut Tokens) -> Token {
    tokens.skip_zero_fraction();
    match tokens.next_across_lines() {
        Token::Separator => tokens.next_across_lines(),
        token => token,
    }
}

/// A member's value, up to the comma or brace after it. It may be a position, but no other list
/// or object: what holds one of those may be wrapped round the moves.
fn skip_value(tokens: &mut Tokens) -> Option<()> {
    let (mut quote, mut escaped) = (None, false);
    loop {
        let &byte = tokens.rest().first().filter(|&&byte| byte != b'{')?;
        match (quote, byte) {
            (None, b',' | b'}') => return Some(()),
            (None, b'[') => {
                tokens.next();
                position(tokens)?;
                continue;
            }
            _ if is_line_break(byte) => {
                tokens.next();
                continue;
            }
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if byte == open && !escaped => quote = None,
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
        tokens.end += 1;
    }
}
