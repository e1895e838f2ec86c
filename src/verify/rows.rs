//! Moves as the rows of a table, with or without a header.

use super::pegs::Pegs;
use super::records::{MOST_TOKENS, record, values};
use super::tokens::{Phrase, Token, Token::*, Tokens};
use super::written::{Found, Label, Wording, Written};
use crate::letter_case::strip_prefix;

/// The line that says which cells of the rows below it hold what.
pub(super) struct Header {
    separator: char,
    names: Vec<Token>,
}

impl Header {
    pub fn of(line: Phrase) -> Option<Header> {
        let begins = |at: usize, word| strip_prefix(line.tokens.text_of(at), word).is_some();
        (line.start..line.end).find(|&at| line.tokens.all[at] == Source || begins(at, "from"))?;
        let separator = text(line)
            .trim()
            .chars()
            .find(|&it| ",;|\t".contains(it))
            .unwrap_or(' ');
        // A move, a sentence or a line of code may hold `from` and `to` too.
        let name = |cell: Phrase| match *cell.all() {
            [.., Letter(_) | Number(_) | Mark(':')] | [From | To, Title, Word, ..] | [] => Word,
            [Word] if begins(cell.start, "from") => Source,
            [Word] if begins(cell.start, "to") && !begins(cell.start, "tot") => Target,
            [first, ..] => first,
        };
        let names: Vec<Token> = cells(line, separator).map(name).collect();
        let is_code = cells(line, separator)
            .next()?
            .all()
            .iter()
            .any(|it| matches!(it, Mark('(' | '[')));
        let is_title = separator == ' ' && names.iter().any(|it| !(From..=Move).contains(it));
        let count = |wanted: [Token; 2]| names.iter().filter(|it| wanted.contains(it)).count();
        let has_pegs = count([From, Source]) == 1 && count([To, Target]) == 1;
        (has_pegs && !is_title && !is_code).then_some(Header { separator, names })
    }
}

/// The move in the line that starts at token `at`.
pub fn row(tokens: &Tokens, at: usize, header: Option<&Header>, pegs: &Pegs) -> Option<Found> {
    let is_end = |it: &Token| matches!(it, Newline | Comment | CloseAnswer | Fence);
    let line = tokens.phrase(at..at + tokens.from(at).iter().take(MOST_TOKENS).position(is_end)?);
    let written = match header {
        Some(Header { separator, names }) if text(line).contains(*separator) => {
            let cells = names.iter().copied().zip(cells(line, *separator));
            let has_disk = |it: &Written| it.disk.is_some() == names.contains(&Disk);
            let written =
                record(cells.collect(), pegs).filter(|it| !it.is_unclear && has_disk(it))?;
            Written {
                wording: Wording::Row(0),
                ..written
            }
        }
        _ => {
            values(tokens, at, Wording::Row, pegs)
                .filter(|&(_, end)| end == line.end)?
                .0
        }
    };
    let is_peg = |label| !matches!(label, Label::Number(10..)) || pegs.labels.contains(&label);
    (is_peg(written.from) && is_peg(written.to)).then_some((written, line.end))
}

/// With the white space around it, which may be empty cells.
fn text<'a>(Phrase { tokens, start, end }: Phrase<'a>) -> &'a str {
    &tokens.text[tokens.end_before(start)..tokens.spans[end].start]
}

fn cells(line: Phrase, separator: char) -> impl Iterator<Item = Phrase> {
    let cells = text(line)
        .split(separator)
        .filter(move |cell| separator != ' ' || !cell.is_empty());
    cells.scan(line.start, move |next, cell| {
        let start = cell.as_ptr().addr() - line.tokens.text.as_ptr().addr();
        let first = line.tokens.at_byte(*next, start);
        *next = line.tokens.at_byte(first, start + cell.len());
        Some(line.tokens.phrase(first..*next))
    })
}
