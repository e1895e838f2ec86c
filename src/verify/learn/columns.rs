//! Finds the pegs in lines of one shape, by looking down their columns of tokens.

use std::collections::BTreeSet;

use crate::verify::grammar::{Kind, Label, Pegs, Token};

/// The tokens of a line. All rows of one shape are equally long.
pub(super) type Row<'a> = Vec<Token<'a>>;

/// A line with more columns that may hold pegs is a drawing, and trying each pair would be slow.
const MOST_CANDIDATES: usize = 6;

pub(super) fn values<'a>(rows: &[&Row<'a>], column: usize) -> BTreeSet<&'a str> {
    rows.iter().map(|row| row[column].text).collect()
}

/// The columns of words that vary, and share a word with another that does. They hold pegs.
/// But in `the middle disk`, the word names a disk.
pub(super) fn columns_of_names(rows: &[&Row]) -> Vec<usize> {
    let Some(first) = rows.first() else {
        return Vec::new();
    };
    let names_disk = |column: usize| {
        let precedes_disk = first
            .get(column + 1)
            .is_some_and(|next| next.kind == Kind::Disk);
        // In `to C disk 2`, the word for a disk belongs to the number after it.
        let disk_has_number = follows_disk(first, column + 2);
        let has_sizes = rows.iter().any(|row| row[column].kind == Kind::Size);

        has_sizes || (precedes_disk && !disk_has_number)
    };

    let words = (0..first.len()).filter(|&column| first[column].is_word() && !names_disk(column));
    let columns = words.map(|column| (column, values(rows, column)));
    let varying: Vec<_> = columns.filter(|(_, words)| words.len() > 1).collect();

    let is_shared = |(column, words): &&(usize, BTreeSet<&str>)| {
        varying
            .iter()
            .any(|(other, others)| other != column && !others.is_disjoint(words))
    };
    varying
        .iter()
        .filter(is_shared)
        .map(|(column, _)| *column)
        .collect()
}

/// `Scheibe 2`, `disk: 2`.
pub(super) fn follows_disk(row: &Row, column: usize) -> bool {
    let is_number = row
        .get(column)
        .is_some_and(|token| token.number().is_some());
    let previous = row
        .iter()
        .take(column)
        .rfind(|token| !token.is_symbol(":=#"));
    is_number && previous.is_some_and(|word| word.kind == Kind::Disk)
}

/// The two columns that hold a move's pegs: those of `names`, or else two of numbers.
pub(super) fn peg_columns(rows: &[&Row], names: &[usize], pegs: &Pegs) -> Option<[usize; 2]> {
    // One value too many is allowed, since a faulty list may name a peg that does not exist.
    let most_values = pegs.given.len() + 1;
    let may_hold_pegs = |&column: &usize| {
        let is_of_pegs = if names.is_empty() {
            has_small_numbers(rows, column)
        } else {
            names.contains(&column)
        };
        is_of_pegs && (2..=most_values).contains(&values(rows, column).len())
    };
    let candidates: Vec<usize> = (0..rows.first()?.len()).filter(may_hold_pegs).collect();
    if candidates.len() > MOST_CANDIDATES {
        return None;
    }

    // A disk or a step is often the same number as a peg, but a move's two pegs differ. Of
    // equally good pairs the rightmost is taken, since pegs come after the step and the disk.
    let pairs = candidates
        .iter()
        .flat_map(|&one| candidates.iter().map(move |&other| [one, other]));
    let pairs = pairs.filter(|[one, other]| one < other);
    let pair = pairs.rev().min_by_key(|&pair| ties(rows, pair))?;

    let [first, second] = pair;
    let mostly_differ = ties(rows, pair) * 3 <= rows.len();
    let share_pegs = !values(rows, first).is_disjoint(&values(rows, second));
    let is_trace = candidates
        .iter()
        .any(|&column| holds_third_peg(rows, pair, column));
    (mostly_differ && share_pegs && !is_trace).then_some(pair)
}

fn has_small_numbers(rows: &[&Row], column: usize) -> bool {
    let is_small = |token: &Token| token.number().is_some() && token.label != Some(Label::LARGE);
    !follows_disk(rows[0], column) && rows.iter().all(|row| is_small(&row[column]))
}

/// In how many rows two columns are equal.
fn ties(rows: &[&Row], [one, other]: [usize; 2]) -> usize {
    rows.iter()
        .filter(|row| row[one].text == row[other].text)
        .count()
}

/// `solve(1, 3, 2)` names all three pegs, so it traces the recursion and moves nothing.
fn holds_third_peg(rows: &[&Row], [first, second]: [usize; 2], column: usize) -> bool {
    let pegs = &values(rows, first) | &values(rows, second);
    let always_differs = ties(rows, [column, first]) + ties(rows, [column, second]) == 0;
    always_differs && values(rows, column).is_subset(&pegs)
}
