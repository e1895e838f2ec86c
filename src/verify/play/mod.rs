//! Stage 6: plays a list, up to its first illegal move.
//!
//! How a list counts its pegs and disks is settled first, by fixed rules. Other readings are tried
//! only to find a reason for refusing a verdict, never to give a better one.

mod numbering;
mod others;
mod replay;
#[cfg(test)]
mod tests;

pub(super) use numbering::{Numbering, PegSource};
pub(super) use replay::Replay;

use super::grammar::Grammar;
use super::group::List;
use super::task::Task;

pub(super) struct Played {
    pub list: List,
    pub replay: Replay,
    /// What to send instead, if the list fails but does far better when read in another way.
    pub other_reading: Option<String>,
    /// Whether it is one of two parts of what looked like one list.
    pub is_part: bool,
}

/// The `list` as played. It becomes two if it fails, and a part of it solves the puzzle alone: that
/// is how an example or a draft in the same words shows.
pub(super) fn play(list: List, grammar: &Grammar, task: &Task) -> Vec<Played> {
    let whole = play_whole(list, grammar, task);
    let Some(cut) = others::place_to_divide(&whole, task) else {
        return vec![whole];
    };

    let len = whole.list.moves.len();
    let parts = [0..cut, cut..len].map(|range| play_whole(whole.list.part(range), grammar, task));
    parts
        .map(|part| Played {
            is_part: true,
            ..part
        })
        .into()
}

pub(super) fn play_whole(list: List, grammar: &Grammar, task: &Task) -> Played {
    let mut replay = Replay::new(Numbering::of(&list, &grammar.pegs, task), task);
    for entry in &list.moves {
        replay.play(entry, entry.line.into(), &grammar.pegs);
    }

    let other_reading = others::other_reading(&list, &replay, grammar, task);
    Played {
        list,
        replay,
        other_reading,
        is_part: false,
    }
}

impl Played {
    pub fn solves(&self, task: &Task) -> bool {
        self.replay.solves(task)
    }
}
