//! The formats, as data: a head, the pieces of a line, and a tail.

use super::line::Line;
use super::line::Piece::{self, Disk, From, Step, Text, To};
use crate::puzzle::Solution;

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

const OBJECT: &[Piece] = &[
    Text(r#"{"step":"#),
    Step,
    Text(r#","disk":"#),
    Disk,
    Text(r#","from":""#),
    From,
    Text(r#"","to":""#),
    To,
    Text(r#""}"#),
];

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

    pub(super) fn line(self) -> Line {
        let (pieces, first_peg, separator): (&[Piece], u8, &str) = match self {
            Format::Json => (OBJECT, b'A', ",\n"),
            Format::Ndjson => (OBJECT, b'A', "\n"),
            Format::Csv => (&[Step, Text(","), Disk, Text(","), From, Text(","), To], b'A', "\n"),
            Format::Text => (&[Step, Text(":from "), From, Text(" to "), To], b'A', "\n"),
            Format::Sentence => {
                (&[Text("Move disk "), Disk, Text(" from "), From, Text(" to "), To], b'A', "\n")
            }
            Format::Arrow => (&[From, Text(" --> "), To], b'A', "\n"),
            Format::Pairs => (&[From, Text(" "), To], b'1', "\n"),
            Format::Triples => {
                (&[Text("["), Disk, Text(","), From, Text(","), To, Text("]")], b'0', ",\n")
            }
        };
        Line { pieces, first_peg, separator }
    }

    /// The line above `moves` moves of `solution`.
    pub(super) fn head(self, solution: &Solution, moves: u128) -> String {
        match self {
            Format::Json => format!(
                "{{\"disks\":{},\"pegs\":{},\"total_moves\":{total},\"total_moves_str\":\"{total}\",\"moves\":[\n",
                solution.start().disks(),
                solution.start().pegs(),
                total = solution.total_moves(),
            ),
            Format::Csv => "step,disk,from,to\n".to_owned(),
            Format::Pairs => format!("{moves}\n"),
            Format::Triples => "[\n".to_owned(),
            Format::Ndjson | Format::Text | Format::Sentence | Format::Arrow => String::new(),
        }
    }

    /// What follows the last move in place of a separator: the end of its line, and the line below.
    pub(super) fn tail(self, moves: u128) -> &'static str {
        let tail = match self {
            Format::Json => "\n]}\n",
            Format::Triples => "\n]\n",
            _ => "\n",
        };
        if moves == 0 { &tail[1..] } else { tail }
    }
}
