//! Moves as rows of a table, one a line: `1,1,A,C`, `1 3`, `| 1 | A | C |`.

use super::names::Named;
use super::tokens::{Token, Tokens, is_line_break, lone_value};
use super::written::{Form, Written};

/// One line, up to its comment, and what splits it into cells.
pub(super) struct Row<'a> {
    text: &'a [u8],
    delimiter: u8,
}

/// The order that a header row gave.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    disk: Option<usize>,
    from: usize,
    to: usize,
    width: usize,
}

impl<'a> Row<'a> {
    /// The line that `text` starts with.
    pub fn starting(text: &'a [u8]) -> Row<'a> {
        let mut quoted = false;
        let ends_at = |&at: &usize| {
            quoted ^= text[at] == b'"';
            let is_comment = !quoted
                && match text[at..] {
                    // A column may be named `#` or `Move #`.
                    [b'#', b' ', next, ..] | [b'#', next, ..] => !is_delimiter(next),
                    [b'#'] | [b'/', b'/', ..] => true,
                    _ => false,
                };
            let is_fence = matches!(text[at..], [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..]);
            is_comment || is_fence || is_line_break(text[at])
        };
        let text = &text[..(0..text.len()).find(ends_at).unwrap_or(text.len())];

        let mut quoted = false;
        let delimiter = text.trim_ascii().iter().find(|&&byte| {
            quoted ^= byte == b'"';
            !quoted && is_delimiter(byte)
        });
        Row { text, delimiter: delimiter.copied().unwrap_or(b' ') }
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// The move in the header's columns, or without a header in `[[step,] disk,] from, to`.
    pub fn as_move(&self, header: Option<Columns>) -> Option<Written> {
        let (disk, from, to) = match header {
            Some(columns) => self.cells_under(columns)?,
            None => self.last_cells()?,
        };
        let disk = disk.map(lone_value).filter(|&disk| disk != Token::End);
        // One digit only, or the lines that `curl -d` joins could spell a row.
        let peg = |cell: &[u8]| {
            let digits = cell
                .iter()
                .skip_while(|byte| !byte.is_ascii_digit())
                .take_while(|byte| byte.is_ascii_digit());
            (digits.count() <= 1).then(|| lone_value(cell))
        };
        Written::new(Form::Row, disk, peg(from)?, peg(to)?)
    }

    /// The columns, if this is a header. Prose has `from` and `to` too, but other words beside them.
    pub fn as_header(&self) -> Option<Columns> {
        if self.text.contains(&b'{') || self.delimiter == b' ' && self.text.contains(&b':') {
            return None;
        }
        let (mut names, mut width) = (Named::new(), 0);
        for (index, cell) in self.cells().enumerate() {
            let mut tokens = Tokens::new(cell);
            let words = cell
                .split(|&byte| byte == b' ')
                .filter(|word| word.iter().any(u8::is_ascii_alphabetic));
            if matches!(tokens.next(), Token::Word(_)) && words.count() <= 2 {
                names.offer(tokens.spelling(), index);
            }
            width = index + 1;
        }
        let (disk, from, to) = names.disk_from_to()?;
        let words_between = from.abs_diff(to)
            - 1
            - usize::from(disk.is_some_and(|disk| (disk > from) != (disk > to)));
        (self.delimiter != b' ' || words_between == 0).then_some(Columns { disk, from, to, width })
    }

    fn cells_under(&self, columns: Columns) -> Option<Cells<'a>> {
        let fits = self.cells().skip(columns.width).all(is_blank);
        let disk = columns.disk.and_then(|disk| self.cells().nth(disk));
        fits.then_some((disk, self.cells().nth(columns.from)?, self.cells().nth(columns.to)?))
    }

    /// Blank cells at either end are a spreadsheet's margins. One in between is a missing value,
    /// unless tabs merely line the cells up.
    fn last_cells(&self) -> Option<Cells<'a>> {
        let mut cells = self
            .cells()
            .skip_while(|cell| is_blank(cell))
            .filter(|cell| self.delimiter != b'\t' || !is_blank(cell))
            .fuse();
        let mut filled = cells.by_ref().take_while(|cell| !is_blank(cell)).fuse();
        let found = match [(); 5].map(|()| filled.next()) {
            [Some(from), Some(to), None, ..] => (None, from, to),
            [Some(disk), Some(from), Some(to), None, _] => (Some(disk), from, to),
            [Some(step), disk, Some(from), Some(to), None]
                if matches!(lone_value(step), Token::Number(_)) =>
            {
                (disk, from, to)
            }
            _ => return None,
        };
        cells.all(is_blank).then_some(found)
    }

    fn cells(&self) -> impl Iterator<Item = &'a [u8]> {
        let (delimiter, mut quoted) = (self.delimiter, false);
        let cells = self.text.split(move |&byte| {
            quoted ^= byte == b'"';
            byte == delimiter && !quoted
        });
        cells.filter(move |cell| delimiter != b' ' || !is_blank(cell))
    }
}

/// The disk's cell, if there is one, and the two pegs'.
type Cells<'a> = (Option<&'a [u8]>, &'a [u8], &'a [u8]);

fn is_delimiter(byte: u8) -> bool {
    matches!(byte, b',' | b';' | b'\t' | b'|')
}

fn is_blank(cell: &[u8]) -> bool {
    Tokens::new(cell).peek() == Token::End
}
