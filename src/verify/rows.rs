//! Moves as the rows of a table, with or without a header.

use std::ops::Range;

use super::pegs::Pegs;
use super::tokens::Token::{self, *};
use super::tokens::Tokens;
use super::written::{Found, Label, Wording, Written};

/// The most tokens in a row.
const MOST_TOKENS: usize = 128;

/// Which cells hold what.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Header {
    separator: char,
    from: usize,
    to: usize,
    disk: Option<usize>,
}

/// The move in the line that starts at token `at`. If the line is a `header`, that is replaced.
pub(super) fn row_at(
    tokens: &Tokens,
    at: usize,
    header: &mut Option<Header>,
    pegs: &Pegs,
) -> Option<Found> {
    // A header may have a column `#`.
    let ends = |&end: &usize| match tokens.from(end) {
        [Comment, Mark('|' | ',' | ';') | From | Disk, ..] if end <= at + 2 => false,
        rest => matches!(rest[0], Newline | Comment | CloseAnswer | Fence),
    };
    let end = (at..at + MOST_TOKENS).find(ends).filter(|&end| end > at + 1)?;
    let line = &tokens.text[tokens.end_before(at)..tokens.spans[end].start];
    let separator = line.trim().chars().find(|&found| ",;|\t".contains(found)).unwrap_or(' ');
    let (mut cells, mut next) = (Vec::with_capacity(4), at);
    for cell in line.split(separator).filter(|cell| separator != ' ' || !cell.is_empty()) {
        let start = cell.as_ptr().addr() - tokens.text.as_ptr().addr();
        let first = tokens.at_byte(next, start);
        next = tokens.at_byte(first, start + cell.len());
        cells.push(first..next);
    }
    let written = read(tokens, &cells, header.filter(|it| it.separator == separator), pegs);
    if written.is_none() {
        *header = read_header(tokens, &cells, separator).or(*header);
    }
    Some((written?, end))
}

fn read_header(tokens: &Tokens, cells: &[Range<usize>], separator: char) -> Option<Header> {
    let names = || cells.iter().map(|cell| *tokens.all[cell.clone()].first().unwrap_or(&Word));
    let find = |wanted: &[Token]| names().position(|name| wanted.contains(&name));
    let (from, to, disk) = (find(&[From, Source])?, find(&[To, Target])?, find(&[Disk]));
    // A title may hold `from` and `to` too, so names between spaces must all be known ones.
    let is_known = |name| matches!(name, From | Source | To | Target | Disk | Move);
    let is_title = separator == ' ' && !names().all(is_known);
    let is_code = tokens.all[cells[0].clone()].iter().any(|it| matches!(it, Mark('(' | '[')));
    (!is_title && !is_code).then_some(Header { separator, from, to, disk })
}

fn read(
    tokens: &Tokens,
    cells: &[Range<usize>],
    header: Option<Header>,
    pegs: &Pegs,
) -> Option<Written> {
    let peg = |index: usize| {
        let (label, end) = pegs.titled_at(tokens, cells.get(index)?.start)?;
        let is_peg = !matches!(label, Label::Number(10..)) || pegs.find(label).is_some();
        (end == cells[index].end && is_peg).then_some(label)
    };
    let number = |index: usize| match tokens.all[cells.get(index)?.clone()] {
        [Number(number)] | [Disk | Move, Number(number)] => Some(number),
        _ => None,
    };
    let first = cells.iter().position(|cell| !cell.is_empty())?;
    let last = cells.iter().rposition(|cell| !cell.is_empty())?;
    let (from, to) = header.map_or((last.checked_sub(1)?, last), |it| (it.from, it.to));
    let width = if header.is_some() { 0 } else { last + 1 - first };
    let mut written = Written::new(peg(from)?, peg(to)?, Wording::Row(width as u8));
    let cell = |index| number(first + index);
    match (header, width) {
        (Some(Header { disk, .. }), _) => {
            let is_spare = |&cell: &usize| cell != from && cell != to && Some(cell) != disk;
            let mut spare = (first..=last).filter(is_spare).map(number);
            written.numbers = [spare.next().flatten(), None, spare.next().flatten()];
            (written.disk, written.is_directed) = (disk.and_then(number), true);
            written.is_unclear = disk.is_some() && written.disk.is_none();
        }
        (None, 2) => {}
        (None, 3) => written.numbers[1] = Some(cell(0)?),
        (None, 4) => (written.numbers[0], written.disk) = (Some(cell(0)?), Some(cell(1)?)),
        _ => return None,
    }
    pegs.go_together(written.from, written.to).then_some(written)
}
