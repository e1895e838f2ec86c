//! Stage 7: picks the answer among the played lists, and gives a verdict if that is certain.
//!
//! An answer that solves the puzzle is its own evidence, since a misread list hardly ever does. An
//! answer that fails may have been misread, so more is asked of it.
//!
//! | file | question |
//! |---|---|
//! | `candidates` | Which lists may be the answer at all? |
//! | `names` | Is it clear which pegs the answer means? |
//! | `wholeness` | Is it a whole list? |
//! | `rivals` | May another list have been meant? |
//! | `accounting` | Is every line in or beside it understood? |
//! | `plainness` | If it fails, is there no other way to read it? |

mod accounting;
mod candidates;
mod names;
mod objection;
mod plainness;
mod rivals;
#[cfg(test)]
mod tests;
mod verdict;
mod wholeness;

pub(super) use candidates::MOVES_COMPARED;
pub(super) use objection::Objection;

use self::candidates::Candidates;
use super::grammar::Grammar;
use super::group::Context;
use super::options::WhichList;
use super::play::Played;
use super::report::Report;
use super::task::Task;

/// All that was found in a body.
pub(super) struct Reply {
    /// In the order in which they begin.
    pub lists: Vec<Played>,
    pub context: Context,
    pub has_empty_list: bool,
}

pub(super) fn decide(reply: &Reply, grammar: &Grammar, task: &Task) -> Result<Report, Objection> {
    let candidates = Candidates::of(reply, task);
    let Some(answer) = candidates.answer() else {
        return without_moves(reply, grammar, task);
    };

    let chosen = match task.options.list {
        Some(WhichList::Number(number)) => {
            let chosen = candidates.numbered(number, &reply.context)?;
            names::check(chosen, grammar, task)?;
            chosen
        }
        Some(WhichList::Last) | None => {
            names::check(answer, grammar, task)?;
            wholeness::check(answer, &candidates, task)?;
            rivals::check(answer, &candidates, reply, task)?;
            answer
        }
    };
    accounting::check(chosen, task)?;
    plainness::check(chosen, task)?;

    Ok(verdict::report(chosen, grammar, task))
}

/// No move is the right answer to a puzzle that needs none, and `[]` is an answer to any.
fn without_moves(reply: &Reply, grammar: &Grammar, task: &Task) -> Result<Report, Objection> {
    if task.fewest_moves == 0 || reply.has_empty_list {
        Ok(verdict::report_without_moves(grammar, task))
    } else {
        Err(Objection::no_moves(grammar))
    }
}
