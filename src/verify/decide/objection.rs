//! Why a body gets no verdict, and what to send instead.

use crate::verify::grammar::Grammar;
use crate::verify::play::Played;
use crate::verify::refusal::Unclear;

/// A `Refusal`, before it is told where in the body its lines are.
#[derive(Debug)]
pub(in crate::verify) struct Objection {
    pub reason: Unclear,
    pub lines: Vec<u64>,
    /// The indexes of the texts that the lines are in.
    pub texts: Vec<usize>,
    /// With `{lines}` where the lines are to be told.
    pub detail: String,
}

impl Objection {
    pub(super) fn no_moves(grammar: &Grammar) -> Objection {
        let detail = match &grammar.template {
            Some(template) => format!(
                "No list fits the template {:?}. Correct it, or send names.",
                template.to_string()
            ),
            None => {
                "No list of moves was found. Write moves as 'Move disk 1 from A to C', 'A -> C', \
                     [1,0,2] or '1 3', or send template or names."
                    .to_owned()
            }
        };
        Objection::of_no_line(detail)
    }

    pub(super) fn no_such_list(lists: usize) -> Objection {
        Objection::of_no_line(format!(
            "There is no such list. Send list=last, or a number up to {lists}."
        ))
    }

    pub(super) fn unread(played: &Played, lines: Vec<u64>) -> Objection {
        let detail = "It is not clear whether there is a move at {lines}. Write it like the other \
                      moves or remove it, or send a template that fits only the moves.";
        Objection::within(played, Unclear::UnreadLine, lines, detail)
    }

    pub(super) fn unknown_pegs(played: &Played, names: &[String]) -> Objection {
        let detail = format!(
            "The list has its own names for the pegs, so its goal cannot be told. Send to=any, or \
             names={} and the goal as to.",
            names.join(",")
        );
        Objection::within(
            played,
            Unclear::UnknownPegs,
            vec![played.list.first_line],
            &detail,
        )
    }

    pub(super) fn other_reading(played: &Played, advice: &str) -> Objection {
        let fault = played.replay.fault.as_ref();
        let line = fault.map_or(played.list.last_line, |fault| fault.line);
        let detail = format!("The list fails at {{lines}}, but not if read another way. {advice}");
        Objection::within(played, Unclear::OtherReading, vec![line], &detail)
    }

    pub(super) fn interrupted(played: &Played, line: u64) -> Objection {
        let detail = "The list fails, but it may be several lists or out of order: see {lines}. Send \
                      one list, in order and with nothing between its moves.";
        Objection::within(
            played,
            Unclear::SeveralLists,
            vec![played.list.first_line, line],
            detail,
        )
    }

    pub(super) fn several_lists(lists: &[&Played]) -> Objection {
        let detail = "The body holds lists that differ, starting at {lines}. Send one alone, or \
                      choose with list=last or a number such as list=1.";
        Objection::at_starts(lists, detail)
    }

    pub(super) fn may_be_parts(lists: &[&Played]) -> Objection {
        let detail = "The lists that start at {lines} may be the parts of one. Send one list, with \
                      nothing between its moves and with steps that do not start again.";
        Objection::at_starts(lists, detail)
    }

    pub(super) fn may_be_recap(lists: &[&Played]) -> Objection {
        let detail = "Of the lists that start at {lines}, the shorter may be the answer or only a \
                      recap. Send one alone.";
        Objection::at_starts(lists, detail)
    }

    pub(super) fn too_many_lists(lists: &[&Played]) -> Objection {
        Objection::at_starts(
            lists,
            "The body holds too many lists, some at {lines}. Send one alone.",
        )
    }

    pub fn too_long(line: u64) -> Objection {
        let detail = "Past its first 2 MiB the body is more than one list that goes on, at {lines}. \
                      Send the list alone, as plain text.";
        Objection {
            reason: Unclear::TooLong,
            lines: vec![line],
            texts: Vec::new(),
            detail: detail.to_owned(),
        }
    }

    fn of_no_line(detail: String) -> Objection {
        Objection {
            reason: Unclear::NoMoves,
            lines: Vec::new(),
            texts: Vec::new(),
            detail,
        }
    }

    fn within(played: &Played, reason: Unclear, lines: Vec<u64>, detail: &str) -> Objection {
        Objection {
            reason,
            lines,
            texts: vec![played.list.text_index],
            detail: detail.to_owned(),
        }
    }

    fn at_starts(lists: &[&Played], detail: &str) -> Objection {
        let mut texts: Vec<usize> = lists.iter().map(|played| played.list.text_index).collect();
        texts.dedup();

        Objection {
            reason: Unclear::SeveralLists,
            lines: lists.iter().map(|played| played.list.first_line).collect(),
            texts,
            detail: detail.to_owned(),
        }
    }
}
