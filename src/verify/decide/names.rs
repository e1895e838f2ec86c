//! Whether it is clear which peg each of the answer's names stands for.

use super::objection::Objection;
use crate::verify::grammar::Grammar;
use crate::verify::play::{PegSource, Played};
use crate::verify::task::Task;

pub(super) fn check(answer: &Played, grammar: &Grammar, task: &Task) -> Result<(), Objection> {
    let numbering = &answer.replay.numbering;
    if numbering.source == PegSource::Own && !task.options.any_goal {
        let names = numbering.names(&grammar.pegs, task);
        return Err(Objection::unknown_pegs(answer, &names));
    }

    match &answer.replay.fault {
        Some(fault) if may_fail_by_second_name(answer, task) => {
            Err(Objection::unread(answer, vec![fault.line]))
        }
        _ => Ok(()),
    }
}

/// Whether the illegal move names a peg too many, which may only be a second name for a real one.
fn may_fail_by_second_name(answer: &Played, task: &Task) -> bool {
    let numbering = &answer.replay.numbering;
    let mut labels = answer
        .replay
        .illegal_move
        .iter()
        .flat_map(|entry| [entry.from, entry.to]);
    let Some(unknown) = labels.find(|&label| !numbering.has_peg(label)) else {
        return false;
    };

    match numbering.source {
        // `leftmost` beside `left`, in a list of just the right length.
        PegSource::Own => u128::from(answer.list.len) == task.fewest_moves,
        // `the middle rod` among letters. A stray letter or number is a plain mistake.
        PegSource::Given | PegSource::Counted(_) => unknown.is_name(),
    }
}
