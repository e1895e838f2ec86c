//! Moves as the rows of a table, with or without a header.

use std::ops::Range;

use super::pegs::Pegs;
use super::spelling::role;
use super::tokens::{Meaning, Token, Tokens};
use super::written::{Found, Label, Wording, Written};

/// The most tokens in a row.
const MOST_TOKENS: usize = 128;

/// Which cells hold what.
#[derive(Clone, Copy)]
pub(super) struct Header {
    separator: char,
    from: usize,
    to: usize,
    disk: Option<usize>,
}

/// One line, cut into cells.
pub(super) struct Row<'a> {
    tokens: &'a Tokens<'a>,
    separator: char,
    /// The tokens of each.
    cells: Vec<Range<usize>>,
    end: usize,
}

impl<'a> Row<'a> {
    /// The line that starts at byte `start`, with token `at`.
    pub fn of(tokens: &'a Tokens, start: usize, at: usize) -> Option<Row<'a>> {
        let ends = |pair: &[Token]| match pair {
            [Token::Comment, Token::Mark('|')] => false,
            _ => {
                matches!(pair[0], Token::Newline | Token::Comment | Token::Close(_) | Token::Fence)
            }
        };
        let rest = tokens.from(at);
        let len = (0..rest.len())
            .take(MOST_TOKENS)
            .find(|&index| ends(&rest[index..rest.len().min(index + 2)]))?;
        let line = &tokens.text[start..tokens.spans[at + len].start];
        let separator = line.trim().chars().find(|&found| ",;|\t".contains(found)).unwrap_or(' ');
        let (mut cells, mut next) = (Vec::with_capacity(4), at);
        for cell in line.split(separator).filter(|cell| separator != ' ' || !cell.is_empty()) {
            let cell_start = cell.as_ptr().addr() - tokens.text.as_ptr().addr();
            let count_before = |from: usize, byte: usize| {
                from + tokens.spans[from..].iter().take_while(|span| span.start < byte).count()
            };
            let first = count_before(next, cell_start);
            next = count_before(first, cell_start + cell.len());
            cells.push(first..next);
        }
        Some(Row { tokens, separator, cells, end: at + len })
    }

    /// A title may hold `from` and `to` too, so names between spaces must all be known ones.
    pub fn header(&self) -> Option<Header> {
        let roles = || self.cells.iter().map(|cell| role(&self.tokens.all[cell.clone()]));
        let find = |wanted| roles().position(|role| role == Some(wanted));
        let (from, to, disk) = (find(Meaning::From)?, find(Meaning::To)?, find(Meaning::Disk));
        let is_title = self.separator == ' ' && roles().any(|role| role.is_none());
        (!is_title).then_some(Header { separator: self.separator, from, to, disk })
    }

    pub fn read(&self, header: Option<Header>, pegs: &Pegs) -> Option<Found> {
        let value = |cell: &Range<usize>| {
            let (label, end) =
                pegs.longest_at(self.tokens, pegs.skip_title(self.tokens, cell.start))?;
            (end == cell.end).then_some(label)
        };
        let number = |cell: &Range<usize>| match self.tokens.all[cell.clone()] {
            [Token::Number(number)] | [Token::Word(Meaning::Disk), Token::Number(number)] => {
                Some(number)
            }
            _ => None,
        };
        let row = |from, to, cells| {
            Written::new(from, to, Wording::Row { separator: self.separator, cells })
        };
        let first = self.cells.iter().position(|cell| !cell.is_empty())?;
        let last = self.cells.iter().rposition(|cell| !cell.is_empty())?;
        let written = match (
            header.filter(|header| header.separator == self.separator),
            &self.cells[first..=last],
        ) {
            (Some(Header { from, to, disk, .. }), _) => {
                let cell = |index: usize| self.cells.get(index);
                let mut written = row(value(cell(from)?)?, value(cell(to)?)?, 0);
                if let Some(disk) = disk {
                    written.disk = Some(number(cell(disk)?)?);
                }
                let is_spare = ![Some(from), Some(to), disk].contains(&Some(first));
                written.numbers[0] = number(&self.cells[first]).filter(|_| is_spare);
                Written { is_directed: true, ..written }
            }
            (None, [from, to]) => row(value(from)?, value(to)?, 2),
            (None, [disk, from, to]) => Written {
                numbers: [None, Some(number(disk)?), None],
                ..row(value(from)?, value(to)?, 3)
            },
            (None, [step, disk, from, to]) => {
                let (numbers, disk) = ([Some(number(step)?), None, None], Some(number(disk)?));
                Written { numbers, disk, ..row(value(from)?, value(to)?, 4) }
            }
            _ => return None,
        };
        let is_peg = |label| !matches!(label, Label::Number(10..)) || pegs.find(label).is_some();
        let is_move = pegs.go_together(written.from, written.to)
            && is_peg(written.from)
            && is_peg(written.to);
        is_move.then_some(Found { written, end: self.end, is_unclear: false })
    }
}
