//! Picks the list that is the answer, unless another may be meant.

use super::candidate::{Candidate, UNCUT};
use super::list::Strength::Unmarked;
use super::lists::Lists;
use super::outcome::{Reading, Refusal, Report, Unclear::*};
use super::rules::{Rules, WhichList};
use crate::shorten::shorten;

const SEVERAL: &str = "The body holds lists that differ, starting at {lines}. Send one alone, or \
                       choose with list=last or a number such as list=1.";
const FORMS: &str = "Write moves as 'Move disk 1 from A to C', 'A -> C', [1,0,2] or '1 3', or \
                     send template or names.";

/// The outcome of the answer among the lists that were `found` in `text`.
pub(super) fn choose(found: &Lists, text: &str, rules: &Rules) -> Result<Report, Refusal> {
    let lists = &found.closed;
    let Some(answer) = (0..lists.len()).max_by_key(|&index| lists[index].place.strength) else {
        return without_moves(found, text, rules);
    };
    let starts = lists.iter().map(|list| list.place.line);
    let is_unclear = || found.has_empty_list || has_rival(lists, answer, rules);
    let chosen = match rules.options.list {
        Some(WhichList::Last) => lists.last(),
        _ if found.is_full => return Err(Refusal::new(SeveralLists, starts, UNCUT)),
        Some(WhichList::Number(number)) => lists.get(number.get() as usize - 1),
        None if is_unclear() => return Err(Refusal::new(SeveralLists, starts, SEVERAL)),
        None => lists.get(answer),
    };
    let detail = format!(
        "There is no such list. Send list=last, or up to {}.",
        lists.len()
    );
    chosen
        .ok_or(Refusal::new(NoMoves, [], &detail))?
        .outcome
        .clone()
}

/// Whether another list than the one at `index` may be what the writer meant.
fn has_rival(lists: &[Candidate], index: usize, rules: &Rules) -> bool {
    let answer = &lists[index];
    let (moves, fewest) = (
        answer.replay.moves,
        u64::try_from(rules.fewest_moves).unwrap_or(1 << 62),
    );
    let others = || {
        lists
            .iter()
            .enumerate()
            .filter(|(_, list)| !list.is_same(answer))
    };

    // The lists may be the parts of one, under headings that each count from 1.
    let adjoins = |it: &&Candidate| it.place.is_with(answer.place) && it.wording == answer.wording;
    let beside: u64 = others()
        .map(|it| it.1)
        .filter(adjoins)
        .map(|it| it.replay.moves)
        .sum();
    let is_a_part =
        beside > 0 && moves < fewest && (moves + beside).abs_diff(fewest) <= 1 + fewest / 4;
    let is_for_more_disks = moves > fewest.saturating_mul(2);
    let is_odd = is_for_more_disks || is_a_part && answer.replay.fault.is_some();

    // The members of a JSON body have no order.
    let has_members = lists
        .iter()
        .any(|list| list.place.member != answer.place.member);
    let is_rival = |(at, other): (usize, &Candidate)| match answer.place.strength {
        _ if has_members => true,
        _ if answer.replay.solves(rules) => at > index && !other.retells(answer),
        strength if other.replay.solves(rules) => at > index || other.place.strength == strength,
        Unmarked => other.replay.moves > moves || is_odd,
        _ => is_a_part,
    };
    answer.is_part || others().any(is_rival)
}

fn without_moves(found: &Lists, text: &str, rules: &Rules) -> Result<Report, Refusal> {
    let template = rules.options.template.as_ref().map(ToString::to_string);
    if (rules.fewest_moves == 0 || found.has_empty_list) && found.gap.unread.is_empty() {
        let reading = Reading {
            template,
            ..Reading::default()
        };
        return Ok(Report::new(rules, 0, rules.start, None, reading, &[]));
    }
    let start = text
        .trim_start()
        .lines()
        .next()
        .map(|line| shorten(line, 30));
    let detail = match (start, template) {
        (None, _) => format!("The body is empty. {FORMS}"),
        (_, Some(it)) => format!("No line fits the template {it:?}. Correct it, or send names."),
        (Some(start), _) => format!("No move was found in the text that begins {start:?}. {FORMS}"),
    };
    Err(Refusal::new(NoMoves, [], &detail))
}
