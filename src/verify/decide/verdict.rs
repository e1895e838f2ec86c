//! The report on a list that is certain.

use crate::puzzle::Position;
use crate::verify::grammar::Grammar;
use crate::verify::play::{PegSource, Played};
use crate::verify::report::{Reading, Report, Verdict};
use crate::verify::task::Task;

pub(super) fn report(played: &Played, grammar: &Grammar, task: &Task) -> Report {
    let Played { list, replay, .. } = played;
    let names = replay.numbering.names(&grammar.pegs, task);

    let verdict = match replay.fault {
        Some(_) => Verdict::Illegal,
        None => verdict_on_legal_moves(list.len, &replay.position, task),
    };
    Report {
        verdict,
        moves_read: list.len,
        legal_moves: replay.legal_moves,
        fewest_moves: task.fewest_moves,
        position: replay.position,
        fault: replay.fault.clone(),
        remaining_moves: task.remaining_moves(replay.position),
        ending: ending(verdict, &replay.position, &names, task),
        reading: reading(played, names, grammar, task),
    }
}

pub(super) fn report_without_moves(grammar: &Grammar, task: &Task) -> Report {
    let template = grammar.template.as_ref().map(ToString::to_string);
    Report {
        verdict: verdict_on_legal_moves(0, &task.start, task),
        moves_read: 0,
        legal_moves: 0,
        fewest_moves: task.fewest_moves,
        position: task.start,
        fault: None,
        remaining_moves: Some(task.fewest_moves),
        ending: None,
        reading: Reading {
            template,
            ..Reading::default()
        },
    }
}

fn verdict_on_legal_moves(moves: u64, position: &Position, task: &Task) -> Verdict {
    if !task.is_goal(position) {
        Verdict::Unfinished
    } else if u128::from(moves) <= task.fewest_moves {
        Verdict::Optimal
    } else {
        Verdict::Solved
    }
}

/// Where a whole tower ended, if the goal was left open or was another peg.
fn ending(verdict: Verdict, position: &Position, names: &[String], task: &Task) -> Option<String> {
    let has_arrived = verdict != Verdict::Illegal && *position != task.start;
    let peg = position.tower_peg().filter(|_| has_arrived)?;
    let name = &names[usize::from(peg.index())];

    if task.options.any_goal {
        Some(format!("The tower ended on peg {name}."))
    } else if verdict == Verdict::Unfinished {
        let goal = task.names.of(peg);
        Some(format!(
            "The tower ended on peg {name}: if that is the goal, send to={goal}."
        ))
    } else {
        None
    }
}

fn reading(played: &Played, names: Vec<String>, grammar: &Grammar, task: &Task) -> Reading {
    let list = &played.list;
    let numbering = &played.replay.numbering;
    let given_names = task.options.names.as_ref();

    Reading {
        first_line: Some(list.first_line),
        last_line: Some(list.last_line),
        first_peg: match numbering.source {
            PegSource::Counted(first_peg) => Some(first_peg),
            PegSource::Given | PegSource::Own => None,
        },
        first_disk: numbering.first_disk,
        skipped_lines: list.asides.skipped.count,
        first_skipped_line: list.asides.skipped.first_line,
        template: grammar
            .wording_of(list.first.form.wording())
            .map(ToString::to_string),
        names: match numbering.source {
            PegSource::Own => Some(names),
            _ => given_names.map(|given| given.iter().map(str::to_owned).collect()),
        },
        doubt: list
            .steps
            .jump()
            .map(|line| format!("The step numbers jump at line {line}.")),
    }
}
