//! The known spellings of a move: sentences and arrows, brackets and objects.

use super::pegs::Pegs;
use super::tokens::Meaning::{self, Disk, Filler, From, Many, Move, Moves, Source, Target, To};
use super::tokens::Token::{self, Arrow, BackArrow, Comment, Letter, Mark, Newline, Number, Word};
use super::tokens::Tokens;
use super::written::{Found, Label, Wording, Written};

/// The most tokens in a bracket or an object that is one move.
const MOST_TOKENS: usize = 256;

/// `from A to C` or `A -> C`. What may stand before that is the reader's business.
pub(super) fn sentence(tokens: &Tokens, at: usize, pegs: &Pegs) -> Option<Found> {
    let spoken = |at| pegs.each_at(tokens, pegs.skip_title(tokens, at));
    let mut longest: Option<Found> = None;
    // A name may hold the words `from` and `to`, so every way to read the tokens is tried.
    for (first, mut link) in (at..=at + usize::from(tokens.all[at] == Word(From))).flat_map(spoken)
    {
        if let [Mark('('), Word(_), Mark(')'), ..] = tokens.from(link) {
            link += 3;
        }
        let wording = match (tokens.all[link], first) {
            (Word(To), _) => Wording::Sentence,
            (Arrow | BackArrow, _) | (Mark('-'), Label::Letter(_)) => Wording::Arrow,
            _ => continue,
        };
        for (second, end) in spoken(link + 1).filter(|&(second, _)| pegs.go_together(first, second))
        {
            let (from, to) =
                if tokens.all[link] == BackArrow { (second, first) } else { (first, second) };
            let is_directed = tokens.all[link] != Mark('-');
            let written = Written { is_directed, ..Written::new(from, to, wording) };
            match &mut longest {
                Some(found) if found.end >= end => found.is_unclear |= found.end == end,
                _ => longest = Some(Found { written, end, is_unclear: false }),
            }
        }
    }
    let mut found = longest?;
    let end = found.end;
    // A path, a count of disks and two lines that were joined are no moves.
    found.is_unclear |= match tokens.from(end) {
        [Word(Many), ..] => return None,
        [Arrow, Letter(_) | Number(_), next, ..] => !matches!(next, Mark(':' | '=')),
        [Number(_) | Letter(_), ..] => tokens.touches_previous(end),
        _ => offers_choice(tokens, end, pegs),
    };
    read_remark(tokens, &mut found);
    Some(found)
}

/// Whether `or B` follows a move that ends at token `end`.
pub(super) fn offers_choice(tokens: &Tokens, end: usize, pegs: &Pegs) -> bool {
    let or = end + usize::from(matches!(tokens.all[end], Mark('(' | ',')));
    let other = or + 1 + usize::from(tokens.all.get(or + 1) == Some(&Word(To)));
    let other = || pegs.longest_at(tokens, pegs.skip_title(tokens, other));
    tokens.is_word(or, "or") || tokens.all[end] == Mark('/') && other().is_some()
}

/// A closing remark that is only `(disk 2)` names the disk, and one such as `(2)` may.
fn read_remark(tokens: &Tokens, found: &mut Found) {
    let rest = tokens.from(found.end);
    let is_opened = matches!(rest, [Mark('(' | '['), ..]);
    let marks = rest.iter().take(2).take_while(|token| matches!(token, Mark(_))).count();
    let rest = &rest[marks..];
    let (is_disk, number, after) = match rest {
        [Word(Move | Moves | Filler), Word(Disk), Number(number), after @ ..]
        | [Word(Disk), Mark(_), Number(number), after @ ..]
        | [Word(Disk), Number(number), after @ ..] => (true, *number, after),
        [Word(_), Number(number), after @ ..] | [Number(number), after @ ..] => {
            (false, *number, after)
        }
        _ => return,
    };
    let is_closed = is_opened && matches!(after, [Mark(')' | ']'), ..]);
    if is_closed || matches!(after, [Newline | Comment, ..] | [Mark('.' | '|'), Newline, ..]) {
        *(if is_disk { &mut found.written.disk } else { &mut found.written.numbers[2] }) =
            Some(number);
        found.end = tokens.all.len() - after.len();
    }
}

/// Two peg letters that touch, as in `AC`.
pub(super) fn touching(tokens: &Tokens, at: usize, pegs: &Pegs) -> Option<Found> {
    let pair = |at| match *tokens.text_of(at).as_bytes() {
        [from, to] if from.is_ascii_alphabetic() && to.is_ascii_alphabetic() => {
            let labels = [from, to].map(|letter| Label::Letter(letter.to_ascii_uppercase()));
            // One capital may be a peg that does not exist, but `be` is a word.
            let known = labels.iter().filter(|&&label| pegs.find(label).is_some()).count();
            (known + usize::from(to.is_ascii_uppercase()) >= 2).then_some(labels)
        }
        _ => None,
    };
    let [from, to] = pair(at)?;
    let ends = matches!(
        tokens.all[at + 1],
        Newline | Comment | Token::Close(_) | Mark(',' | ';' | '.' | ']')
    );
    let written = Written::new(from, to, Wording::Row { separator: '\0', cells: 2 });
    (ends || pair(at + 1).is_some()).then_some(Found { written, end: at + 1, is_unclear: false })
}

/// `[disk, from, to]` or `[from, to]`, in square or round brackets, on one line or several.
pub(super) fn bracket(tokens: &Tokens, mut at: usize, pegs: &Pegs) -> Option<Found> {
    let closing = Mark(if tokens.all[at] == Mark('[') { ']' } else { ')' });
    let (mut values, mut count, limit) = ([Label::Number(0); 3], 0, at + MOST_TOKENS);
    at += 1;
    while *tokens.all.get(at).filter(|_| at < limit)? != closing {
        match tokens.all[at] {
            Newline | Mark(',') => at += 1,
            Comment => {
                at +=
                    tokens.from(at).iter().take(MOST_TOKENS).position(|&token| token == Newline)?
            }
            _ => {
                (*values.get_mut(count)?, at) =
                    pegs.longest_at(tokens, pegs.skip_title(tokens, at))?;
                count += 1;
            }
        }
    }
    let written = match values[..count] {
        [from, to] => Written::new(from, to, Wording::Pair),
        [Label::Number(disk), from, to] => {
            Written { numbers: [None, Some(disk), None], ..Written::new(from, to, Wording::Triple) }
        }
        _ => return None,
    };
    pegs.go_together(written.from, written.to).then_some(Found {
        written,
        end: at + 1,
        is_unclear: false,
    })
}

/// The token after a position such as `[3,2], [1], []`: a bracket for each peg, and no disk twice.
pub(super) fn position_end(tokens: &Tokens, at: usize, pegs: &Pegs) -> Option<usize> {
    let (mut seen, mut stacks) = (0u128, 0);
    for (token, index) in tokens.from(at).iter().zip(at..).take(2 * MOST_TOKENS) {
        match *token {
            Number(disk @ 1..=128) if seen >> (disk - 1) & 1 == 0 => seen |= 1 << (disk - 1),
            Mark(']') if stacks + 1 == pegs.names.pegs() => return Some(index + 1),
            Mark(']') => stacks += 1,
            Mark('[') if tokens.all[index + 1] != Mark('[') => {}
            Mark(',' | '|') => {}
            _ => return None,
        }
    }
    None
}

/// What a column or a member holds, by the words of its name.
pub(super) fn role(name: &[Token]) -> Option<Meaning> {
    match name {
        [Word(From | Source), ..] => Some(From),
        [Word(To | Target), ..] => Some(To),
        [Word(role @ (Disk | Move | Many)), ..] => Some(*role),
        _ => None,
    }
}

/// `{"from": "A", "to": "C"}`, among any other members, and perhaps within another object.
pub(super) fn object(tokens: &Tokens, mut at: usize, pegs: &Pegs) -> Option<Found> {
    let (mut from, mut to, mut disk, mut step) = (None, None, None, None);
    let (mut depth, mut name, limit) = (0, at, at + MOST_TOKENS);
    loop {
        match *tokens.all.get(at).filter(|_| at < limit && depth < 4)? {
            Mark('{') => (depth, name) = (depth + 1, at + 1),
            Mark('}') if depth == 1 => break,
            Mark('}') => depth -= 1,
            Mark(',') | Newline => name = at + 1,
            // An object that holds a list only says what the puzzle is.
            Mark('[') => match position_end(tokens, at, pegs) {
                Some(end) => at = end - 1,
                None if bracket(tokens, at, pegs).is_some() => return None,
                None => {}
            },
            Mark(':' | '=') => {
                let value = pegs.longest_at(tokens, pegs.skip_title(tokens, at + 1));
                let value =
                    value.filter(|&(_, end)| matches!(tokens.all[end], Mark(',' | '}') | Newline));
                let is_count =
                    ["count", "total", "left"].iter().any(|word| tokens.is_word(at - 1, word));
                match (role(&tokens.all[name..at]), value.map(|(label, _)| label)) {
                    (Some(From), Some(label)) if from.replace(label).is_some() => return None,
                    (Some(To), Some(label)) if to.replace(label).is_some() => return None,
                    (Some(Disk), Some(Label::Number(number))) if !is_count => disk = Some(number),
                    (Some(Move), Some(Label::Number(number))) => step = Some(number),
                    (Some(Many), _) => return None,
                    _ => {}
                }
            }
            _ => {}
        }
        at += 1;
    }
    let written =
        Written { disk, numbers: [step, None, None], ..Written::new(from?, to?, Wording::Object) };
    Some(Found { written, end: at + 1, is_unclear: false })
}
