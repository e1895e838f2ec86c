//! Moves as objects: `{"disk": 1, "from": "A", "to": "C"}`, with any other members, in any order.

use super::item::{Disk, Finding, Form, Step, WrittenMove};
use super::lead;
use super::phrases::peg_from;
use crate::verify::grammar::{Kind, Label, Pegs, Token};

/// The most tokens in an object that is one move.
const LONGEST_OBJECT: usize = 256;

pub(super) fn find(tokens: &[Token], pegs: &Pegs) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut openings = Vec::new();
    let mut done = 0;

    for (at, token) in tokens.iter().enumerate() {
        if token.is_symbol("{") {
            openings.push(at);
        }
        if !token.is_symbol("}") {
            continue;
        }

        // An object around one that was found is only its wrapper.
        let Some(start) = openings.pop().filter(|&start| start >= done) else {
            continue;
        };
        if at - start <= LONGEST_OBJECT
            && let Some(finding) = object(&tokens[start..at], &tokens[done..start], pegs)
        {
            findings.push(finding);
            done = at + 1;
        }
    }
    findings
}

/// `None` if it has no member for a peg, or if it says what the puzzle is: `{"disks": 3, …}`.
fn object(members: &[Token], lead: &[Token], pegs: &Pegs) -> Option<Finding> {
    let from = value_of(members, &[Kind::From, Kind::Source]);
    let to = value_of(members, &[Kind::To, Kind::Target]);
    let counts_disks = number_of(members, &[Kind::Disks]).is_some();
    if from.or(to).is_none() || counts_disks {
        return None;
    }

    let label =
        |value: Option<usize>| -> Option<Label> { members[peg_from(members, value?)?].label };
    let labels = label(from).zip(label(to));
    let Some((from, to)) = labels.filter(|&(from, to)| pegs.go_together(from, to)) else {
        return Some(Finding::Unread);
    };

    let disk = number_of(members, &[Kind::Disk]).or_else(|| number_of(lead, &[Kind::Disk]));
    let step = number_of(members, &[Kind::Step, Kind::Move]);
    Some(Finding::Move(WrittenMove {
        disk: disk.map_or(Disk::Unnamed, Disk::named),
        step: step.map_or(Step::Unnumbered, Step::Numbered),
        ..lead::describe([from, to], Form::Object, &[], &[])
    }))
}

fn number_of(members: &[Token], names: &[Kind]) -> Option<u64> {
    members.get(value_of(members, names)?)?.number()
}

/// Where the value starts of the first member that has one of these `names`. A name may go on, as
/// in `to_peg` and `disk_id`, but `disk_count` is no disk.
fn value_of(members: &[Token], names: &[Kind]) -> Option<usize> {
    let is_suffix = |token: &Token| {
        token.is_title()
            || matches!(
                token.text.to_lowercase().as_str(),
                "id" | "index" | "number" | "size"
            )
    };

    (1..members.len()).find_map(|name| {
        let starts_member =
            members[name - 1].is_symbol("{,") && names.contains(&members[name].kind);
        let next = members.get(name + 1).filter(|_| starts_member)?;
        let colon = name + 1 + usize::from(is_suffix(next));
        members.get(colon)?.is_symbol(":=").then_some(colon + 1)
    })
}
