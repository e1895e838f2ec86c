//! The known spellings of a move: sentences and arrows, two letters, brackets and objects.

use super::pegs::Pegs;
use super::tokens::Token::{self, *};
use super::tokens::Tokens;
use super::written::{Found, Label, Wording, Written};

/// The most tokens in a bracket or an object that is one move.
const MOST_TOKENS: usize = 256;

/// The move that starts at token `at`. What may stand before it is the reader's business.
pub(super) fn move_at(tokens: &Tokens, at: usize, pegs: &Pegs) -> Option<Found> {
    match tokens.all[at] {
        Mark('[' | '(') => bracket(tokens, at, pegs),
        Mark('{') => object(tokens, at, pegs),
        // In `disk 1 to 3`, the first number is no peg.
        Number(_) if at > 0 && tokens.all[at - 1] == Disk => None,
        _ => sentence(tokens, at, pegs).or_else(|| two_letters(tokens, at, pegs)),
    }
}

/// `from A to C` or `A -> C`.
fn sentence(tokens: &Tokens, at: usize, pegs: &Pegs) -> Option<Found> {
    let spoken = |at| pegs.each_at(tokens, pegs.skip_title(tokens, at));
    let mut longest: Option<Found> = None;
    // A name may hold the words `from` and `to`, so every way to read the tokens is tried.
    for (first, link) in (at..=at + usize::from(tokens.all[at] == From)).flat_map(spoken) {
        let has_remark = matches!(tokens.from(link), [Mark('('), _, Mark(')'), ..]);
        let link = if has_remark { link + 3 } else { link };
        let wording = match (tokens.all[link], first) {
            (To, _) => Wording::Sentence,
            (Arrow, _) => Wording::Arrow,
            (Mark('-' | '–'), Label::Letter(_)) => Wording::Row(2),
            _ => continue,
        };
        for (second, end) in spoken(link + 1).filter(|&(to, _)| pegs.go_together(first, to)) {
            match &mut longest {
                Some((other, its_end)) if *its_end >= end => other.is_unclear |= *its_end == end,
                _ => longest = Some((Written::new(first, second, wording), end)),
            }
        }
    }
    let (mut written, end) = longest?;
    // A count of disks, a path and two lines that were joined are no moves.
    written.is_unclear |= match tokens.from(end) {
        [Many, ..] => return None,
        [From, ..] if tokens.all[at] != From => return None,
        [Arrow, Letter(_) | Number(_), next, ..] => !matches!(next, Mark(':' | '=')),
        [Number(_) | Letter(_), ..] if tokens.touches_previous(end) => true,
        _ => offers_choice(tokens, end, pegs),
    };
    Some(with_remark(written, tokens, end))
}

/// Whether `or B` follows a move that ends at token `end`.
pub(super) fn offers_choice(tokens: &Tokens, end: usize, pegs: &Pegs) -> bool {
    let or = end + usize::from(matches!(tokens.all[end], Mark('(' | ',')));
    tokens.is_one_of(or, &["or"])
        || tokens.all[end] == Mark('/') && pegs.titled_at(tokens, end + 1).is_some()
}

/// A closing remark that is only `(disk 2)` names the disk, and one such as `(2)` may.
fn with_remark(mut written: Written, tokens: &Tokens, end: usize) -> Found {
    let rest = tokens.from(end);
    let is_opening = |it: &&Token| matches!(it, Mark(_) | Move | Moves | Filler | Word | Disk);
    let (opening, rest) = rest.split_at(rest.iter().take(4).take_while(is_opening).count());
    let (number, len) = match (opening, rest) {
        ([Mark('(' | '['), ..], [Number(number), Mark(')' | ']'), ..]) => (*number, 2),
        (_, [Number(number), Newline | Comment, ..]) => (*number, 1),
        (_, [Number(number), Mark('.' | '|'), Newline, ..]) => (*number, 1),
        _ => return (written, end),
    };
    // In `(frees disk 2)` and `(2)`, only the other moves can show what the number is.
    match opening.contains(&Disk) && !opening.contains(&Word) {
        true => written.disk = Some(number),
        false if !opening.contains(&Disk) => written.numbers[2] = Some(number),
        false => {}
    }
    (written, end + opening.len() + len)
}

/// Two peg letters that touch, as in `AC`.
fn two_letters(tokens: &Tokens, at: usize, pegs: &Pegs) -> Option<Found> {
    let pair = |at| {
        let letters: [u8; 2] = tokens.text_of(at).as_bytes().try_into().ok()?;
        let labels = letters.map(|letter| Label::Letter(letter.to_ascii_uppercase()));
        // One capital may be a peg that does not exist, but `be` is a word.
        let known = || labels.iter().filter(|&&label| pegs.find(label).is_some()).count();
        let needed = if letters[1].is_ascii_uppercase() { 1 } else { 2 };
        (letters.iter().all(u8::is_ascii_alphabetic) && known() >= needed).then_some(labels)
    };
    let [from, to] = pair(at)?;
    let next = tokens.all[at + 1];
    let ends = matches!(next, Newline | Comment | CloseAnswer | Mark(',' | ';' | '.' | ']' | '}'));
    (ends || pair(at + 1).is_some()).then(|| (Written::new(from, to, Wording::Row(2)), at + 1))
}

/// `[disk, from, to]` or `[from, to]`, in square or round brackets, on one line or several.
fn bracket(tokens: &Tokens, mut at: usize, pegs: &Pegs) -> Option<Found> {
    let closing = Mark(if tokens.all[at] == Mark('[') { ']' } else { ')' });
    let (mut values, mut count, limit) = ([Label::Number(0); 3], 0, at + MOST_TOKENS);
    at += 1;
    while *tokens.all.get(at).filter(|_| at < limit)? != closing {
        match tokens.all[at] {
            Newline | Mark(',') => at += 1,
            _ => ((*values.get_mut(count)?, at), count) = (pegs.titled_at(tokens, at)?, count + 1),
        }
    }
    let (disk, from, to, wording) = match values[..count] {
        [from, to] => (None, from, to, Wording::Pair),
        [Label::Number(disk), from, to] => (Some(disk), from, to, Wording::Triple),
        _ => return None,
    };
    let written = Written { numbers: [None, disk, None], ..Written::new(from, to, wording) };
    pegs.go_together(from, to).then_some((written, at + 1))
}

/// The token after a position such as `[3,2], [1], []`: a bracket for each peg, and no disk twice.
pub(super) fn position_end(tokens: &Tokens, at: usize, pegs: &Pegs) -> Option<usize> {
    let (mut seen, mut stacks) = (0u128, 0);
    for (token, index) in tokens.from(at).iter().zip(at..).take(2 * MOST_TOKENS) {
        match *token {
            Mark('[') if tokens.all[index + 1] != Mark('[') => {}
            _ if index == at => break,
            Number(disk @ 1..=128) if seen >> (disk - 1) & 1 == 0 => seen |= 1 << (disk - 1),
            Mark(']') if stacks + 1 == pegs.names.pegs() => return Some(index + 1),
            Mark(']') => stacks += 1,
            Mark(',' | '|') => {}
            _ => break,
        }
    }
    None
}

/// `{"from": "A", "to": "C"}`, among any other members, and perhaps within another object.
fn object(tokens: &Tokens, start: usize, pegs: &Pegs) -> Option<Found> {
    let (mut from, mut to, mut disk, mut numbers) = (None, None, None, [None; 3]);
    let (mut depth, mut name, mut drawn_to) = (0, start, 0);
    for (at, token) in (start..start + MOST_TOKENS).zip(tokens.from(start)) {
        match token {
            _ if at < drawn_to => {}
            Mark('{') if depth < 3 => (depth, name) = (depth + 1, at + 1),
            Mark('}') if depth == 1 => {
                let written = Written::new(from.or(to)?, to.or(from)?, Wording::Object);
                let is_unclear = from.is_none() || to.is_none();
                return Some((Written { disk, numbers, is_unclear, ..written }, at + 1));
            }
            Mark('}') => depth -= 1,
            Mark(',') | Newline => name = at + 1,
            // An object that holds a list only says what the puzzle is.
            Mark('{') | MovesLabel => break,
            Mark('[') => match position_end(tokens, at, pegs) {
                None if bracket(tokens, at, pegs).is_some_and(|(it, _)| !it.is_stack()) => break,
                end => drawn_to = end.unwrap_or(0),
            },
            Mark(':' | '=') => {
                let Some((value, end)) = pegs.titled_at(tokens, at + 1) else { continue };
                let is_count = tokens.is_one_of(at - 1, &["count", "total", "left"]);
                match (tokens.all[name], value) {
                    _ if is_count || !matches!(tokens.all[end], Mark(',' | '}') | Newline) => {}
                    (From | Source, _) if from.replace(value).is_some() => break,
                    (To | Target, _) if to.replace(value).is_some() => break,
                    (Many, _) => break,
                    (Disk, Label::Number(number)) => disk = Some(number),
                    (Move, Label::Number(number)) => numbers[0] = Some(number),
                    (Word | Letter(_), Label::Number(number)) => numbers[2] = Some(number),
                    _ => {}
                }
            }
            _ => {}
        }
    }
    None
}

/// A shortcut past the tokens for the commonest long list: `,[1,0,2]` right after another triple.
/// It gives the move, its length in bytes, and whether it starts a line.
pub(super) fn next_triple(text: &[u8]) -> Option<(Written, usize, bool)> {
    let [b',', rest @ ..] = text else { return None };
    let starts_line = rest.starts_with(b"\n");
    let rest = rest[usize::from(starts_line || rest.starts_with(b" "))..].strip_prefix(b"[")?;
    let digit = |byte: u8| char::from(byte).to_digit(10);
    let (disk, rest) = match *rest {
        [ones, b',', ref rest @ ..] => (digit(ones)?, rest),
        [tens, ones, b',', ref rest @ ..] => (digit(tens)? * 10 + digit(ones)?, rest),
        _ => return None,
    };
    let ([from, b',', to, b']', rest @ ..] | [b' ', from, b',', b' ', to, b']', rest @ ..]) = rest
    else {
        return None;
    };
    let (from, to) = (Label::Number(digit(*from)?), Label::Number(digit(*to)?));
    let mut written = Written::new(from, to, Wording::Triple);
    written.numbers[1] = Some(disk);
    Some((written, text.len() - rest.len(), starts_line))
}
