//! The formats, as data: a head, the pieces of a line, and a tail.

use std::sync::LazyLock;

use super::line::Line;
use super::template::Template;
use crate::puzzle::{Names, Solution};

/// A way to write moves. Every line ends in LF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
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

impl Format {
    /// Every format.
    pub const ALL: &[Format] = <Format as strum::VariantArray>::VARIANTS;

    /// The format's name, as the service's `format` parameter takes it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// How the moves of a [`Listing`](crate::Listing) are written.
#[derive(Clone, Debug)]
pub enum Layout {
    /// In one of the service's formats.
    Format(Format),
    /// Each as this line and LF, with nothing around them.
    Template(Template),
}

/// The line of each format, in the order of `Format`.
static LINES: LazyLock<Vec<Template>> = LazyLock::new(|| {
    let object = r#"{{"step":{step},"disk":{disk},"from":"{from}","to":"{to}"}}"#;
    let lines = [
        object,
        object,
        "{step},{disk},{from},{to}",
        "{step}:from {from} to {to}",
        "Move disk {disk} from {from} to {to}",
        "{from} --> {to}",
        "{from} {to}",
        "[{disk},{from},{to}]",
    ];
    lines.into_iter().flat_map(Template::parse).collect()
});

impl Layout {
    pub(super) fn line(&self, names: &Names) -> Line {
        let template = match self {
            Layout::Format(format) => LINES[*format as usize].clone(),
            Layout::Template(template) => template.clone(),
        };
        let (names, separator) = match self {
            Layout::Format(Format::Json) => (names.clone(), ",\n"),
            Layout::Format(Format::Pairs) => (names.numbers_from(1), "\n"),
            Layout::Format(Format::Triples) => (names.numbers_from(0), ",\n"),
            _ => (names.clone(), "\n"),
        };
        Line {
            template,
            names,
            separator,
        }
    }

    /// The line above `moves` moves of `solution`.
    pub(super) fn head(&self, solution: &Solution, moves: u128) -> String {
        let (disks, pegs, total) = (
            solution.start().disks(),
            solution.start().pegs(),
            solution.total_moves(),
        );
        match self {
            Layout::Format(Format::Json) => format!(
                "{{\"disks\":{disks},\"pegs\":{pegs},\"total_moves\":{total},\
                 \"total_moves_str\":\"{total}\",\"moves\":[\n"
            ),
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
