//! Moves as rows of a table, one a line: `1,1,A,C`, `1 3`, `| 1 | A | C |`.

use super::roles::Roles;
use super::tokens::{Token, Tokens, len_before_fence, starts_comment};
use crate::verify::written::{Form, Label, Parts, Span};

/// The order that a header row gave.
#[derive(Clone, Copy)]
pub(in crate::verify) struct Columns {
    step: Option<usize>,
    disk: Option<usize>,
    pegs: [usize; 2],
    width: usize,
}

/// One line, up to its comment, and what splits it into cells.
struct Row<'a> {
    tokens: Tokens<'a>,
    line: &'a str,
    delimiter: u8,
}

/// The move in the header's columns, or without a header in `[[step,] disk,] from, to`.
pub(super) fn row(tokens: &mut Tokens, header: Option<Columns>) -> Option<Parts> {
    if tokens.ends_within("1 3".len()) {
        return None;
    }
    let row = Row::starting(*tokens);
    let (step, disk, pegs) = match header {
        Some(columns) => row.cells_under(columns)?,
        None => row.last_cells()?,
    };
    let disk = match disk.filter(|&cell| !row.is_blank(cell)) {
        Some(cell) => Some(row.digits(cell)?),
        None => None,
    };
    // One digit only, or the lines that `curl -d` joins could spell a row.
    let peg = |cell| row.value(cell).filter(|(label, span)| !label.is_number() || span.len() == 1);
    let parts = Parts::new(tokens.text, Form::Row, disk, [peg(pegs[0])?, peg(pegs[1])?])?;
    tokens.last.end += row.line.len();
    Some(Parts { step: step.and_then(|cell| row.digits(cell)), ..parts })
}

impl Columns {
    /// The columns, if the next line is a header. Prose has `from` and `to` too, but other words
    /// beside them.
    pub fn of(tokens: Tokens) -> Option<Columns> {
        if tokens.ends_within("from,to".len()) {
            return None;
        }
        let row = Row::starting(tokens);
        if row.line.contains('{') || row.delimiter == b' ' && row.line.contains(':') {
            return None;
        }
        let (mut roles, mut width) = (Roles::new(), 0usize);
        for cell in row.cells() {
            let words =
                cell.of(tokens.text).split(' ').filter(|word| word.contains(char::is_alphabetic));
            let mut name = tokens.within(cell);
            if matches!(name.next(), Token::Word(_)) && words.count() <= 2 {
                roles.offer(name.last.of(tokens.text), width);
            }
            width += 1;
        }
        let (step, disk, [from, to]) = roles.found()?;
        let is_disk_between = disk.is_some_and(|disk| (disk > from) != (disk > to));
        let are_together = from.abs_diff(to) == 1 + usize::from(is_disk_between);
        (row.delimiter != b' ' || are_together).then_some(Columns {
            step,
            disk,
            pegs: [from, to],
            width,
        })
    }
}

/// The cells of the step and the disk, if there are any, and of the two pegs.
type Cells = (Option<Span>, Option<Span>, [Span; 2]);

impl<'a> Row<'a> {
    fn starting(tokens: Tokens<'a>) -> Row<'a> {
        let line = &tokens.rest()[..len_before_fence(tokens.rest(), true)];
        // A column may be named `#` or `Move #`.
        let is_name = |rest: &str| {
            rest.strip_prefix(' ').unwrap_or(rest).bytes().next().is_some_and(is_delimiter)
        };
        let comment = unquoted(line).find(|&(at, byte)| {
            byte.is_ascii() && starts_comment(&line[at..]) && !is_name(&line[at + 1..])
        });
        let line = &line[..comment.map_or(line.len(), |(at, _)| at)];
        let delimiter = unquoted(line.trim_ascii()).find(|&(_, byte)| is_delimiter(byte));
        Row { tokens, line, delimiter: delimiter.map_or(b' ', |(_, byte)| byte) }
    }

    fn cells(&self) -> impl Iterator<Item = Span> {
        let offset = self.tokens.last.end;
        let ends =
            unquoted(self.line).filter(|&(_, byte)| byte == self.delimiter).map(|(at, _)| at);
        let cells = ends.chain([self.line.len()]).scan(offset, move |start, end| {
            Some(Span { start: std::mem::replace(start, offset + end + 1), end: offset + end })
        });
        cells.filter(|&cell| self.delimiter != b' ' || !self.is_blank(cell))
    }

    fn cells_under(&self, columns: Columns) -> Option<Cells> {
        let cell = |index: usize| self.cells().nth(index);
        let pegs = [cell(columns.pegs[0])?, cell(columns.pegs[1])?];
        let fits = self.cells().skip(columns.width).all(|cell| self.is_blank(cell));
        fits.then(|| (columns.step.and_then(cell), columns.disk.and_then(cell), pegs))
    }

    /// Blank cells at either end are a spreadsheet's margins. One in between is a missing value,
    /// unless tabs merely line the cells up.
    fn last_cells(&self) -> Option<Cells> {
        let is_blank = |cell: &Span| self.is_blank(*cell);
        let cells = self.cells().skip_while(is_blank);
        let mut cells = cells.filter(|cell| self.delimiter != b'\t' || !is_blank(cell)).fuse();
        let mut filled = cells.by_ref().take_while(|cell| !is_blank(cell)).fuse();
        let found = match [(); 5].map(|()| filled.next()) {
            [Some(from), Some(to), None, ..] => (None, None, [from, to]),
            [disk, Some(from), Some(to), None, _] => (None, disk, [from, to]),
            [Some(step), disk, Some(from), Some(to), None] => {
                (Some(self.digits(step)?), disk, [from, to])
            }
            _ => return None,
        };
        cells.all(|cell| is_blank(&cell)).then_some(found)
    }

    fn is_blank(&self, cell: Span) -> bool {
        let first = self.tokens.text.as_bytes()[cell.start..cell.end].first();
        first.is_none_or(|first| {
            !first.is_ascii_alphanumeric() && self.tokens.within(cell).peek() == Token::End
        })
    }

    fn value(&self, cell: Span) -> Option<(Label, Span)> {
        let mut tokens = self.tokens.within(cell);
        let token = tokens.next();
        tokens.value(token).filter(|_| tokens.next_across_lines() == Token::End)
    }

    fn digits(&self, cell: Span) -> Option<Span> {
        self.value(cell).map(|(_, span)| span).filter(|span| span.is_digits(self.tokens.text))
    }
}

/// The bytes outside double quotes, and where each stands.
fn unquoted(line: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut is_quoted = false;
    line.bytes().enumerate().filter(move |&(_, byte)| {
        is_quoted ^= byte == b'"';
        !is_quoted
    })
}

fn is_delimiter(byte: u8) -> bool {
    matches!(byte, b',' | b';' | b'\t' | b'|')
}
