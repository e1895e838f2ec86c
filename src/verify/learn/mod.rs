//! Stage 3: learns the writer's own names for the pegs, own wordings, and a table's header.
//!
//! It looks only at lines in which the built-in forms find no move. A wording is learned from how
//! lines differ from each other, never from whether its moves would be legal.

mod columns;
mod header;
mod names;
mod samples;
#[cfg(test)]
mod tests;
mod wordings;

pub(super) use samples::Samples;

use super::classify::{Item, classify};
use super::grammar::Grammar;
use super::task::Task;

/// The `given` grammar, with all that the `samples` teach.
pub(super) fn learn(given: Grammar, samples: &Samples, task: &Task) -> Grammar {
    let mut grammar = given;
    grammar.header = samples.header();

    let may_learn_names = task.options.names.is_none();
    if may_learn_names {
        for name in names::learn(samples.lines(), &grammar.pegs) {
            grammar.pegs.add(name);
        }
    }

    for shape in samples.shapes() {
        // With the header and the new names, the built-in forms may read these lines after all.
        let has_no_move = |line: &&str| matches!(classify(line, &grammar)[..], [Item::Aside(_)]);
        let lines: Vec<&str> = shape.iter().copied().filter(has_no_move).collect();

        wordings::learn(&lines, &mut grammar, task.start.disks(), may_learn_names);
    }

    // One wording may be the start of another.
    grammar
        .learned
        .sort_by_key(|wording| std::cmp::Reverse(wording.to_string().len()));
    for wording in &mut grammar.learned {
        wording.pegs = grammar.pegs.clone();
    }
    grammar
}
