//! Recognises the header of a table: `Step;Disk;From;To`, `| source | target |`.

use crate::letter_case::strip_prefix;
use crate::verify::grammar::{Header, Kind, Pegs, Token, cells, tokens};

/// A cell with more tokens than this is part of a sentence.
const LONGEST_NAME: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    From,
    To,
    Disk,
    Step,
    /// A letter or a number, such as a peg whose disks the column shows.
    Value,
    Other,
}

pub(super) fn header(line: &str, line_tokens: &[Token], pegs: &Pegs) -> Option<Header> {
    if !line_tokens
        .iter()
        .any(|token| column_named(token) == Column::From)
    {
        return None;
    }

    let separator = line
        .trim()
        .chars()
        .find(|&next| ",;|\t".contains(next))
        .unwrap_or(' ');
    let columns = cells(line, separator).map(|cell| column(&tokens(cell, pegs)));
    let columns: Vec<Column> = columns.collect::<Option<_>>()?;

    // Any title has spaces: `Solution from start to finish`.
    if separator == ' ' && columns.contains(&Column::Other) {
        return None;
    }

    // `from, A, to, C` is a move.
    let mut after_from = columns.iter().skip_while(|&&column| column != Column::From);
    if after_from.nth(1) == Some(&Column::Value) {
        return None;
    }

    let place = |wanted| columns.iter().position(|&column| column == wanted);
    let only_place = |wanted| place(wanted).filter(|&at| !columns[at + 1..].contains(&wanted));
    Some(Header {
        line: line.to_owned(),
        separator,
        from: only_place(Column::From)?,
        to: only_place(Column::To)?,
        disk: place(Column::Disk),
        step: place(Column::Step),
    })
}

/// `None` for what no header holds: a sentence, code, or a value as in `from: A`.
fn column(cell: &[Token]) -> Option<Column> {
    let is_foreign = |token: &Token| token.is_symbol(":=[]{}");
    if cell.len() > LONGEST_NAME || cell.iter().any(is_foreign) {
        return None;
    }

    Some(match cell {
        // `from A` and `From the start` name no column, but `From peg` does.
        [_, .., last] if last.label.is_some() => Column::Other,
        [first, _, _, ..] if matches!(first.kind, Kind::From | Kind::To) && !cell[1].is_title() => {
            Column::Other
        }
        [first, ..] => column_named(first),
        [] => Column::Other,
    })
}

/// `from`, `source`, `fromcol`; `to`, `target`, `tocol`, but not `total` or `top`.
fn column_named(word: &Token) -> Column {
    let is_run_together = |start| {
        let rest = strip_prefix(word.text, start).map(str::to_lowercase);
        matches!(
            rest.as_deref(),
            Some("peg" | "rod" | "tower" | "pole" | "col")
        )
    };

    match word.kind {
        Kind::From | Kind::Source => Column::From,
        Kind::To | Kind::Target => Column::To,
        Kind::Disk => Column::Disk,
        Kind::Step | Kind::Move => Column::Step,
        Kind::Letter | Kind::Number(_) => Column::Value,
        Kind::Word if is_run_together("from") => Column::From,
        Kind::Word if is_run_together("to") => Column::To,
        _ => Column::Other,
    }
}
