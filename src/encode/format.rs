//! The formats, as data: a head, the pieces of a line, and a tail.

use std::borrow::Cow;

use super::line::Line;
use super::template::Piece::{self, Disk, From, Step, To};
use super::template::Template;
use crate::puzzle::{Names, Solution};

/// A way to write moves. Every line ends in LF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One object with the totals and `moves`, an array of `{"step":1,"disk":1,"from":"A","to":"B"}`.
    Json,
    /// `{"step":1,"disk":1,"from":"A","to":"B"}`
    Ndjson,
    /// `1,1,A,B`, under the header `step,disk,from,to`.
    Csv,
    /// `1:from A to B`
    Text,
    /// `Move disk 1 from A to B`
    Sentence,
    /// `A --> B`
    Arrow,
    /// `1 2`, with pegs from 1, under a line that says how many moves follow.
    Pairs,
    /// One JSON array of `[1,0,1]`: disk, from and to, with pegs from 0.
    Triples,
}

const fn text(text: &'static str) -> Piece {
    Piece::Text(Cow::Borrowed(text))
}

const OBJECT: &[Piece] = &[
    text(r#"{"step":"#),
    Step,
    text(r#","disk":"#),
    Disk,
    text(r#","from":""#),
    From,
    text(r#"","to":""#),
    To,
    text(r#""}"#),
];
const CSV: &[Piece] = &[Step, text(","), Disk, text(","), From, text(","), To];
const TEXT: &[Piece] = &[Step, text(":from "), From, text(" to "), To];
const SENTENCE: &[Piece] = &[text("Move disk "), Disk, text(" from "), From, text(" to "), To];
const ARROW: &[Piece] = &[From, text(" --> "), To];
const PAIR: &[Piece] = &[From, text(" "), To];
const TRIPLE: &[Piece] = &[text("["), Disk, text(","), From, text(","), To, text("]")];

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[
        Format::Json,
        Format::Ndjson,
        Format::Csv,
        Format::Text,
        Format::Sentence,
        Format::Arrow,
        Format::Pairs,
        Format::Triples,
    ];

    /// The format's name, as the service's `format` parameter takes it.
    pub fn name(self) -> &'static str {
        match self {
            Format::Json => "json",
            Format::Ndjson => "ndjson",
            Format::Csv => "csv",
            Format::Text => "text",
            Format::Sentence => "sentence",
            Format::Arrow => "arrow",
            Format::Pairs => "pairs",
            Format::Triples => "triples",
        }
    }
}

/// One of our formats, or the caller's template, which has nothing around its lines.
#[derive(Clone, Debug)]
pub(crate) enum Layout {
    Format(Format),
    Template(Template),
}

impl Layout {
    pub(super) fn line(&self, names: &Names) -> Line {
        let format = match self {
            Layout::Format(format) => format,
            Layout::Template(template) => {
                return Line { template: template.clone(), names: names.clone(), separator: "\n" };
            }
        };
        let (pieces, names, separator) = match format {
            Format::Json => (OBJECT, names.clone(), ",\n"),
            Format::Ndjson => (OBJECT, names.clone(), "\n"),
            Format::Csv => (CSV, names.clone(), "\n"),
            Format::Text => (TEXT, names.clone(), "\n"),
            Format::Sentence => (SENTENCE, names.clone(), "\n"),
            Format::Arrow => (ARROW, names.clone(), "\n"),
            Format::Pairs => (PAIR, names.numbers_from(1), "\n"),
            Format::Triples => (TRIPLE, names.numbers_from(0), ",\n"),
        };
        Line { template: Template::built_in(pieces), names, separator }
    }

    /// The line above `moves` moves of `solution`.
    pub(super) fn head(&self, solution: &Solution, moves: u128) -> String {
        match self {
            Layout::Format(Format::Json) => {
                let [mut disks, mut pegs, mut total] = [itoa::Buffer::new(); 3];
                let total = total.format(solution.total_moves());
                let pieces = [
                    [r#"{"disks":"#, disks.format(solution.start().disks())],
                    [r#","pegs":"#, pegs.format(solution.start().pegs())],
                    [r#","total_moves":"#, total],
                    [r#","total_moves_str":""#, total],
                    [r#"","moves":["#, "\n"],
                ];
                pieces.as_flattened().concat()
            }
            Layout::Format(Format::Csv) => "step,disk,from,to\n".to_owned(),
            Layout::Format(Format::Pairs) => format!("{moves}\n"),
            Layout::Format(Format::Triples) => "[\n".to_owned(),
            _ => String::new(),
        }
    }

    /// What follows the last move in place of a separator: the end of its line, and the line below.
    pub(super) fn tail(&self, moves: u128) -> &'static str {
        let tail = match self {
            Layout::Format(Format::Json) => "\n]}\n",
            Layout::Format(Format::Triples) => "\n]\n",
            _ => "\n",
        };
        if moves == 0 { &tail[1..] } else { tail }
    }
}
