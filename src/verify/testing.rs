//! What the stages' tests share: a task from a query, and a table that shows every row that fails.

use std::fmt::Debug;

use super::document::{self, Read};
use super::grammar::Grammar;
use super::options::{VerifyOptions, WhichList};
use super::task::Task;
use super::texts::plain_text;
use crate::encode::Template;
use crate::puzzle::{Names, Solution};

/// The classic puzzle, with one option such as `to=any`, or none.
pub(super) fn task(disks: u8, option: &str) -> Task {
    let solution = Solution::classic(disks).unwrap();
    let mut options = VerifyOptions::default();

    match option.split_once('=') {
        Some(("to", "any")) => options.any_goal = true,
        Some(("list", "last")) => options.list = Some(WhichList::Last),
        Some(("list", number)) => options.list = Some(WhichList::Number(number.parse().unwrap())),
        Some(("names", names)) => options.names = Some(Names::parse(names, 3).unwrap()),
        Some(("template", line)) => options.template = Some(Template::parse(line).unwrap()),
        _ => assert_eq!(option, ""),
    }

    match options.any_goal {
        true => Task::to_any_peg(*solution.start(), options).unwrap(),
        false => Task::to_goal(&solution, options),
    }
}

/// A plain text after the stages up to `group`.
pub(super) fn read(text: &str, task: &Task) -> Read {
    document::read(&[plain_text(text, None)], Grammar::given(task), task)
}

/// Each row is an input, and what `run` must make of it.
pub(super) fn assert_table<I: Debug + Copy>(run: impl Fn(I) -> String, rows: &[(I, &str)]) {
    let mut misses = Vec::new();
    for &(input, expected) in rows {
        let found = run(input);
        if found != expected {
            misses.push(format!(
                "{input:?}\n   gives {found:?}\n     not {expected:?}"
            ));
        }
    }
    assert!(misses.is_empty(), "\n{}", misses.join("\n"));
}
