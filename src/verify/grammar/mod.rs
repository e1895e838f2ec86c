//! How a body writes its moves. `learn` makes a `Grammar`, and later stages only read it.

mod pegs;
mod series;
mod tokens;
mod vocabulary;
mod wording;

pub(super) use pegs::{Label, Pegs};
pub(super) use series::Series;
pub(super) use tokens::{Kind, Token, tokens};
pub(super) use wording::{Fit, Part, Wording};

use super::task::Task;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Grammar {
    pub pegs: Pegs,
    /// The caller's template. What fits it is a move, and nothing else is.
    pub template: Option<Wording>,
    /// Wordings that the body repeats, the longest first.
    pub learned: Vec<Wording>,
    pub header: Option<Header>,
}

impl Grammar {
    /// What is known before the body is read.
    pub fn given(task: &Task) -> Grammar {
        let pegs = Pegs::given(&task.names);
        let template = task.options.template.as_ref();
        Grammar {
            template: template.map(|template| Wording::given(template, &pegs, task.start.disks())),
            pegs,
            learned: Vec::new(),
            header: None,
        }
    }

    /// The template if there is one, and else the learned wording with this index.
    pub fn wording_of(&self, index: Option<u8>) -> Option<&Wording> {
        let learned = index.and_then(|index| self.learned.get(usize::from(index)));
        self.template.as_ref().or(learned)
    }
}

/// Which cells of a table's rows hold what, as a line such as `to;from;disk` says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header {
    /// The header itself, which is no row even if pegs are named `from` and `to`.
    pub line: String,
    pub separator: char,
    pub from: usize,
    pub to: usize,
    pub disk: Option<usize>,
    pub step: Option<usize>,
}

/// The cells of a row. Two spaces part two cells, but two of any other separator leave one empty.
pub(super) fn cells(row: &str, separator: char) -> impl Iterator<Item = &str> {
    row.split(separator)
        .filter(move |cell| separator != ' ' || !cell.is_empty())
}
