//! The formats, as data: a head, the pieces of a line, and a tail.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::line::MoveLine;
use super::template::Template;
use crate::puzzle::{Names, Solution};

/// A way to write moves. Every line ends in LF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// One object with the totals and `moves`, an array of
    /// `{"step":1,"disk":1,"from":"A","to":"B"}`.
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

    /// The format's line, as a caller would write it in a template.
    fn line_text(self) -> &'static str {
        match self {
            Format::Json | Format::Ndjson => {
                r#"{{"step":{step},"disk":{disk},"from":"{from}","to":"{to}"}}"#
            }
            Format::Csv => "{step},{disk},{from},{to}",
            Format::Text => "{step}:from {from} to {to}",
            Format::Sentence => "Move disk {disk} from {from} to {to}",
            Format::Arrow => "{from} --> {to}",
            Format::Pairs => "{from} {to}",
            Format::Triples => "[{disk},{from},{to}]",
        }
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

/// Each format's line, parsed once.
static TEMPLATES: LazyLock<FxHashMap<Format, Template>> = LazyLock::new(|| {
    let parse = |format: Format| Template::parse(format.line_text()).expect("a valid template");
    let formats = Format::ALL.iter();
    formats.map(|&format| (format, parse(format))).collect()
});

impl Layout {
    pub(super) fn line(&self, names: &Names) -> MoveLine {
        let template = match self {
            Layout::Format(format) => TEMPLATES[format].clone(),
            Layout::Template(template) => template.clone(),
        };
        let names = match self {
            Layout::Format(Format::Pairs) => names.numbers_from_one(),
            Layout::Format(Format::Triples) => names.numbers_from_zero(),
            _ => names.clone(),
        };
        let separator = match self {
            Layout::Format(Format::Json | Format::Triples) => ",\n",
            _ => "\n",
        };

        MoveLine {
            template,
            names,
            separator,
        }
    }

    /// The text before the first move, in a listing that has `moves` moves of `solution`.
    pub(super) fn head(&self, solution: &Solution, moves: u128) -> String {
        let disks = solution.start().disks();
        let pegs = solution.start().pegs();
        let total = solution.total_moves();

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

        // The tail's first byte ends the last move's line, so it is left out if there is no move.
        if moves == 0 { &tail[1..] } else { tail }
    }
}
