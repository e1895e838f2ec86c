//! The known spellings of a move as data: values in brackets, and named ones in an object.

use super::pegs::Pegs;
use super::tokens::{Phrase, Token, Token::*, Tokens};
use super::written::{Found, Label, Wording, Written};

/// The most tokens in an object, a row or a position.
pub(super) const MOST_TOKENS: usize = 256;

/// `[disk, from, to]` or `[from, to]`, in square or round brackets, on one line or several.
pub(super) fn bracket(tokens: &Tokens, at: usize, pegs: &Pegs) -> Option<Found> {
    let (written, end) = values(tokens, at + 1, Wording::Bracket, pegs)?;
    let closing = Mark(if tokens.all[at] == Mark('[') {
        ']'
    } else {
        ')'
    });
    let is_move = tokens.from(end).starts_with(&[closing]) && written.disk.is_none();
    is_move.then_some((written, end + 1))
}

/// The same as `bracket` finds in `,[1,0,2]`, but many times as fast. It gives the move, its length
/// in bytes, and whether it starts a line.
pub(super) fn next_triple(text: &[u8]) -> Option<(Written, usize, bool)> {
    let (disk, from, to, len) = match text.strip_prefix(b",\n").or(text.strip_prefix(b","))? {
        [b'[', ones, b',', from, b',', to, b']', ..] => ([&b'0', ones], from, to, 8),
        [b'[', tens, ones, b',', from, b',', to, b']', ..] => ([tens, ones], from, to, 9),
        _ => return None,
    };
    let (digit, starts_line) = (|byte: &u8| char::from(*byte).to_digit(10), text[1] == b'\n');
    let (from, to) = (Label::Number(digit(from)?), Label::Number(digit(to)?));
    let mut written = Written::new(from, to, Wording::Bracket(3));
    written.numbers[1] = Some(digit(disk[0])? * 10 + digit(disk[1])?);
    Some((written, len + usize::from(starts_line), starts_line))
}

/// `[[step,] disk,] from, to`, and the token after those values and their separators.
pub fn values(
    tokens: &Tokens,
    mut at: usize,
    form: fn(u8) -> Wording,
    pegs: &Pegs,
) -> Option<Found> {
    let is_row = form(0) == Wording::Row(0);
    let separators = if is_row {
        &[Mark(','), Mark(';'), Mark('|')][..]
    } else {
        &[Mark(','), Newline]
    };
    let gap = |at| {
        tokens
            .from(at)
            .iter()
            .take(8)
            .take_while(|it| separators.contains(it))
            .count()
    };
    let (mut values, mut count) = ([Label::Number(0); 4], 0);
    while let Some((value, end)) = pegs.longest_at(tokens, at + gap(at)) {
        *values.get_mut(count)? = value;
        (count, at) = (count + 1, end);
    }
    let [ref leading @ .., from, to] = values[..count] else {
        return None;
    };
    let mut written = Written::new(from, to, form(count as u8));
    (written.numbers, written.disk) = match *leading {
        [] => ([None; 3], None),
        [Label::Number(number)] => ([None, Some(number), None], None),
        [Label::Number(step), Label::Number(disk)] => ([Some(step), None, None], Some(disk)),
        _ => return None,
    };
    pegs.go_together(from, to)
        .then_some((written, at + gap(at)))
}

/// The token after a position such as `[3,2], [1], []`: a bracket for each peg, and no disk twice.
pub(super) fn position_end(tokens: &Tokens, start: usize, pegs: &Pegs) -> Option<usize> {
    let (mut seen, mut stacks) = (0u128, 0);
    for (token, at) in tokens
        .from(start)
        .iter()
        .zip(start..start + 2 * MOST_TOKENS)
    {
        match *token {
            Mark('[') if tokens.all[at + 1] != Mark('[') => {}
            _ if at == start => break,
            Number(disk @ 1..=128) if seen >> (disk - 1) & 1 == 0 => seen |= 1 << (disk - 1),
            Mark(']') if stacks + 1 == pegs.labels.len() => return Some(at + 1),
            Mark(']') => stacks += 1,
            Mark(',' | '|') => {}
            _ => break,
        }
    }
    None
}

/// `{"from": "A", "to": "C"}`, among any other members, and perhaps within another object.
pub(super) fn object(tokens: &Tokens, start: usize, pegs: &Pegs) -> Option<Found> {
    let (mut members, mut depth, mut name, mut drawn_to) = (Vec::new(), 0, start, 0);
    for (token, at) in tokens.from(start).iter().zip(start..start + MOST_TOKENS) {
        match token {
            _ if at < drawn_to => {}
            Mark('{') if depth < 3 => (depth, name) = (depth + 1, at + 1),
            Mark('}') if depth == 1 => {
                return record(members, pegs).map(|written| (written, at + 1));
            }
            Mark('}') => depth -= 1,
            Mark(',') | Newline => name = at + 1,
            // An object that holds a list, or the number of disks, only says what the puzzle is.
            Mark('{') | MovesLabel => break,
            Disks if tokens.all[at + 1] == Mark(':') => break,
            Mark('[') => match position_end(tokens, at, pegs) {
                None if bracket(tokens, at, pegs).is_some_and(|(it, _)| !it.is_stack()) => break,
                end => drawn_to = end.unwrap_or(0),
            },
            // `disk_count` is no disk.
            Mark(':' | '=') if tokens.text_of(at - 1).eq_ignore_ascii_case("count") => {}
            Mark(':' | '=') => {
                let ends = |it: &Token| matches!(it, Mark(',' | '}') | Newline);
                let len = tokens.from(at).iter().take(16).position(ends).unwrap_or(1);
                members.push((tokens.all[name], tokens.phrase(at + 1..at + len)));
            }
            _ => {}
        }
    }
    None
}

/// The move in `cells`, each of which has a name. It is unclear if it lacks one of its pegs.
pub(super) fn record(cells: Vec<(Token, Phrase)>, pegs: &Pegs) -> Option<Written> {
    let (mut from, mut to, mut disk, mut numbers) = (None, None, None, [None; 3]);
    for (name, cell) in cells {
        let peg = pegs
            .longest_at(cell.tokens, cell.start)
            .filter(|&(_, end)| end == cell.end);
        let number = match *cell.all() {
            [Number(number)] | [Disk | Move, Number(number)] => Some(number),
            _ => None,
        };
        match (name, peg) {
            (From | Source, Some((peg, _))) if from.replace(peg).is_some() => return None,
            (To | Target, Some((peg, _))) if to.replace(peg).is_some() => return None,
            (From | Source | To | Target, _) => {}
            (Disk, _) => disk = disk.or(number),
            (Move, _) => numbers[0] = numbers[0].or(number),
            _ => numbers[2] = number.or(numbers[2]),
        }
    }
    let written = Written::new(from.or(to)?, to.or(from)?, Wording::Object);
    Some(Written {
        disk,
        numbers,
        is_unclear: from.is_none() || to.is_none(),
        ..written
    })
}
