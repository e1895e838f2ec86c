//! What stands in brackets: `[1,0,2]`, `('A','C')`, `{"from":"A","to":"C"}`, and positions.
//!
//! Each rule starts after its opening bracket, and gives up within a few more that could start it
//! again, so no text is tried more than a few times.

use super::roles::Roles;
use super::tokens::{Bracket, Token, Tokens, Word};
use crate::puzzle::{MAX_DISKS, MAX_PEGS, MIN_PEGS};
use crate::verify::characters::number;
use crate::verify::written::{Form, Label, Parts, Span};

/// How many objects may stand one within another in a move.
const DEEPEST: usize = 4;

/// `disk, from, to]` or `from, to]`.
pub(super) fn tuple(tokens: &mut Tokens, bracket: Bracket) -> Option<Parts> {
    let mut start = *tokens;
    let token = tokens.next_across_lines();
    let first = tokens.value(token)?;
    let token = after_comma(tokens);
    let second = tokens.value(token)?;
    let parts = match after_comma(tokens) {
        Token::Close(close) if close == bracket => {
            Parts::new(tokens.text, Form::Pair, None, [first, second])
        }
        token => {
            let third = tokens.value(token)?;
            let is_whole =
                first.1.is_digits(tokens.text) && after_comma(tokens) == Token::Close(bracket);
            Parts::new(tokens.text, Form::Triple, Some(first.1), [second, third])
                .filter(|_| is_whole)
        }
    };
    parts.filter(|_| !tokens.rest().starts_with(" [") || position(&mut start).is_none())
}

/// Members in any order up to `}`, with those of any object within. All but the step, the disk and
/// the pegs are passed over.
pub(super) fn object(tokens: &mut Tokens) -> Option<Parts> {
    let mut members = Roles::new();
    // A tool call may give its arguments in a string, so each level has its own idea of outside.
    let mut outside = [tokens.in_string; DEEPEST];
    let (mut depth, mut is_nested, mut previous) = (0, false, Token::Separator);
    loop {
        let token = tokens.next_across_lines();
        let is_outside = tokens.in_string == outside[depth];
        match token {
            Token::End | Token::Fence => return None,
            Token::Open(Bracket::Curly) => {
                (depth, is_nested) = (depth + 1, true);
                *outside.get_mut(depth)? = tokens.in_string;
            }
            Token::Close(Bracket::Curly) if is_outside && depth == 0 => break,
            Token::Close(Bracket::Curly) if is_outside => depth -= 1,
            // Any other list may be the moves, and this object a summary of the puzzle.
            Token::Open(Bracket::Square) if is_outside => {
                tokens.attempt(position).or_else(|| stack(tokens, &mut 0))?;
            }
            Token::Word(word)
                if matches!(previous, Token::Separator | Token::Open(Bracket::Curly)) =>
            {
                let name = tokens.last.of(tokens.text);
                while tokens.take(|token| matches!(token, Token::Word(_) | Token::Bullet)).is_some()
                {
                }
                if tokens.take(|token| token == Token::Colon).is_some()
                    && tokens.in_string == outside[depth]
                {
                    (word != Word::Moves).then_some(())?;
                    members.offer(name, *tokens);
                }
            }
            _ => {}
        }
        previous = token;
    }
    let (step, disk, [from, to]) =
        members.found().filter(|_| !(is_nested && members.is_repeated))?;
    let digits =
        |member| lone_value(member).map(|value| value.1).filter(|span| span.is_digits(tokens.text));
    let disk = match disk {
        Some(member) => Some(digits(member)?),
        None => None,
    };
    let parts = Parts::new(tokens.text, Form::Object, disk, [lone_value(from)?, lone_value(to)?])?;
    Some(Parts { step: step.and_then(digits), ..parts })
}

fn lone_value(mut member: Tokens) -> Option<(Label, Span)> {
    let token = member.next_across_lines();
    let value = member.value(token)?;
    matches!(member.next_across_lines(), Token::Separator | Token::Close(Bracket::Curly))
        .then_some(value)
}

/// `[3,2,1],[],[]]`, or `3,2,1] [] []` as a program prints it: three or more stacks in which no
/// disk occurs twice. Answers show these beside their moves, and no legal list looks like one,
/// since it would name some peg twice.
pub(super) fn position(tokens: &mut Tokens) -> Option<()> {
    let opens = |token: Token| matches!(token, Token::Open(_)).then_some(());
    let is_wrapped = tokens.attempt(|tokens| opens(tokens.next_across_lines())).is_some();
    let mut seen = 0;
    for stacks in 1..=MAX_PEGS {
        stack(tokens, &mut seen)?;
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

/// Disks up to a closing bracket, none of which has been `seen`.
fn stack(tokens: &mut Tokens, seen: &mut u128) -> Option<()> {
    loop {
        match after_comma(tokens) {
            Token::Close(_) => return Some(()),
            Token::Number => {
                let disk = number(tokens.last.of(tokens.text).as_bytes());
                tokens.value(Token::Number)?;
                ((1..=MAX_DISKS.into()).contains(&disk) && *seen >> (disk - 1) & 1 == 0)
                    .then_some(())?;
                *seen |= 1 << (disk - 1);
            }
            _ => return None,
        }
    }
}

fn after_comma(tokens: &mut Tokens) -> Token {
    match tokens.next_across_lines() {
        Token::Separator => tokens.next_across_lines(),
        token => token,
    }
}
