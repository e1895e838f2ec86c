//! The known spellings of a move in words: sentences, arrows and two letters.

use super::pegs::Pegs;
use super::records::{bracket, object};
use super::tokens::{Token::*, Tokens};
use super::written::{Found, Label, Wording, Written};

/// The move that starts at token `at`. What may stand before it is the reader's business.
pub(super) fn move_at(tokens: &Tokens, at: usize, pegs: &Pegs) -> Option<Found> {
    match tokens.all[at] {
        Mark('[' | '(') => bracket(tokens, at, pegs),
        Mark('{') => object(tokens, at, pegs),
        Mark(_) => None,
        // In `disk 1 to 3`, the first number is no peg.
        Number(_) if tokens.all[..at].ends_with(&[Disk]) => None,
        _ => sentence(tokens, at, pegs).or_else(|| two_letters(tokens, at, pegs)),
    }
}

/// `from A to C` or `A -> C`. A name may hold `from` and `to`, so every way to read it is tried.
fn sentence(tokens: &Tokens, at: usize, pegs: &Pegs) -> Option<Found> {
    let mut longest: Option<Found> = None;
    let starts = at..at + 1 + usize::from(tokens.all[at] == From);
    for (from, link) in starts.flat_map(|at| pegs.each_at(tokens, at)) {
        let (wording, len) = match (tokens.from(link), from) {
            ([To, ..], _) => (Wording::Sentence, 1),
            ([Mark('('), _, Mark(')'), To, ..], _) => (Wording::Sentence, 4),
            ([Arrow, ..], _) => (Wording::Arrow, 1),
            ([Mark('-' | '–'), ..], Label::Letter(_)) => (Wording::Row(2), 1),
            _ => continue,
        };
        for (to, end) in pegs
            .each_at(tokens, link + len)
            .filter(|it| pegs.go_together(from, it.0))
        {
            match &mut longest {
                Some((other, its_end)) if *its_end >= end => other.is_unclear |= *its_end == end,
                _ => longest = Some((Written::new(from, to, wording), end)),
            }
        }
    }
    let (mut written, end) = longest?;
    // A count of disks, two lines that were joined, and a path are no moves.
    written.is_unclear |= match tokens.from(end) {
        [Disks, ..] => return None,
        [From, ..] if tokens.all[at] != From => return None,
        [Number(_) | Letter(_), ..] if tokens.touches_previous(end) => true,
        [Arrow, Letter(_) | Number(_), next, ..] => !matches!(next, Mark(':' | '=')),
        _ => offers_choice(tokens, end, pegs),
    };
    Some(with_remark(written, tokens, end))
}

/// Whether `or B` follows a move that ends at token `end`.
pub(super) fn offers_choice(tokens: &Tokens, end: usize, pegs: &Pegs) -> bool {
    let or = end + usize::from(matches!(tokens.all[end], Mark('(' | ',')));
    tokens.text_of(or).eq_ignore_ascii_case("or")
        || tokens.all[end] == Mark('/') && pegs.longest_at(tokens, end + 1).is_some()
}

/// A closing remark that is only `(disk 2)` names the disk, and one such as `(2)` may.
fn with_remark(mut written: Written, tokens: &Tokens, end: usize) -> Found {
    let is_opening = |it: &&_| matches!(it, Mark(_) | Move | Moves | Filler | Word | Disk);
    let len = tokens
        .from(end)
        .iter()
        .take(4)
        .take_while(is_opening)
        .count();
    let (opening, rest) = tokens.from(end).split_at(len);
    let (number, closing) = match (opening, rest) {
        ([Mark('(' | '['), ..], [Number(number), Mark(')' | ']'), ..]) => (*number, 1),
        ([.., Disk], [Number(it), Move, Mark(')'), ..]) => (*it, 0),
        ([.., Disk], [Number(it), Mark(','), Word | Move | Filler, ..]) => (*it, 0),
        ([Mark('.'), Move, ..], _) => return (written, end),
        (_, [Number(it), Newline | Comment, ..] | [Number(it), Mark(_), Newline, ..]) => (*it, 0),
        _ => return (written, end),
    };
    match (opening.contains(&Disk), opening.contains(&Word)) {
        (true, false) => written.disk = Some(number),
        (true, true) => {}
        (false, _) => written.numbers[2] = Some(number),
    }
    (written, end + len + 1 + closing)
}

/// Two peg letters that touch, as in `AC`.
pub(super) fn two_letters(tokens: &Tokens, at: usize, pegs: &Pegs) -> Option<Found> {
    let pair = |at| {
        let letters: [u8; 2] = tokens.text_of(at).as_bytes().try_into().ok()?;
        let labels = letters.map(|letter| Label::Letter(letter.to_ascii_uppercase()));
        // One capital may be a peg that does not exist, but `be` is a word.
        let known = labels
            .iter()
            .filter(|label| pegs.labels.contains(label))
            .count();
        let needed = if letters[1].is_ascii_uppercase() {
            1
        } else {
            2
        };
        (letters.iter().all(u8::is_ascii_alphabetic) && known >= needed).then_some(labels)
    };
    let ([from, to], next) = (pair(at)?, tokens.all[at + 1]);
    let ends = matches!(
        next,
        Newline | Comment | CloseAnswer | Mark(',' | ';' | '.' | ']' | '}')
    );
    (ends || pair(at + 1).is_some()).then(|| (Written::new(from, to, Wording::Row(2)), at + 1))
}
