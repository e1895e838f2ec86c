//! Turns lines of one shape into wordings: `Lege Scheibe {disk} von {from} auf {to}`.

use std::collections::BTreeMap;

use super::columns::{Row, columns_of_names, follows_disk, peg_columns, values};
use crate::verify::grammar::{Grammar, Kind, Part, Series, Token, Wording, tokens};

/// So many lines must share a wording. A second wording needs one less.
const FEWEST_LINES: usize = 3;
const MOST_WORDINGS: usize = 4;

/// Words for "from", which tell a wording that names its destination first.
const FROM_BEFORE_PEG: &[&str] = &[
    "from", "off", "von", "vom", "van", "de", "desde", "depuis", "da", "dari", "с", "из", "从",
    "從",
];
const FROM_AFTER_PEG: &[&str] = &["から", "에서", "से"];

/// Adds the wordings of `lines` to the `grammar`, and their names for the pegs if it may.
pub(super) fn learn(lines: &[&str], grammar: &mut Grammar, disks: u8, may_learn_names: bool) {
    let all_rows: Vec<Row> = lines
        .iter()
        .map(|line| tokens(line, &grammar.pegs))
        .collect();
    let Some(first) = all_rows.first() else {
        return;
    };
    let is_alike = |(_, row): &(&&str, &Row)| row.len() == first.len();
    let samples: Vec<(&&str, &Row)> = lines.iter().zip(&all_rows).filter(is_alike).collect();

    let rows: Vec<&Row> = samples.iter().map(|&(_, row)| row).collect();
    let names = columns_of_names(&rows);

    // A line that names three pegs is a trace of the recursion.
    if names.len() > 2 {
        return;
    }

    let mut by_words: BTreeMap<String, Vec<(&str, &Row)>> = BTreeMap::new();
    for (line, row) in samples {
        by_words
            .entry(fixed_words(row, &names))
            .or_default()
            .push((line, row));
    }

    for mut samples in by_words.into_values() {
        drop_titles(&mut samples, &names);
        let rows: Vec<&Row> = samples.iter().map(|&(_, row)| row).collect();

        let needed = if grammar.learned.is_empty() {
            FEWEST_LINES
        } else {
            FEWEST_LINES - 1
        };
        let is_wanted = rows.len() >= needed && grammar.learned.len() < MOST_WORDINGS;
        let Some(pair) = peg_columns(&rows, &names, &grammar.pegs).filter(|_| is_wanted) else {
            continue;
        };

        if may_learn_names {
            for name in names.iter().flat_map(|&column| values(&rows, column)) {
                grammar.pegs.add(name);
            }
        }
        let wording = wording(samples[0].0, &rows, pair, grammar, disks);
        grammar.learned.push(wording);
    }
}

fn fixed_words(row: &Row, names: &[usize]) -> String {
    let is_fixed = |&(column, token): &(usize, &Token)| token.is_word() && !names.contains(&column);
    let words = row.iter().enumerate().filter(is_fixed);
    words.map(|(_, word)| word.text.to_lowercase()).collect()
}

/// Above `GOLD SILVER`, the title `My solution` has the same shape, but its words do not recur.
fn drop_titles(samples: &mut Vec<(&str, &Row)>, names: &[usize]) {
    let words_of =
        |row: &Row| -> Vec<String> { names.iter().map(|&at| row[at].text.to_owned()).collect() };
    let all: Vec<String> = samples.iter().flat_map(|(_, row)| words_of(row)).collect();
    let recurs = |word: &String| all.iter().filter(|&other| other == word).count() > 1;

    samples.retain(|(_, row)| names.is_empty() || words_of(row).iter().any(recurs));
}

/// The wording of `rows`, of which `line` is the first.
fn wording(line: &str, rows: &[&Row], pair: [usize; 2], grammar: &Grammar, disks: u8) -> Wording {
    let row = rows[0];
    let direction = direction(line, row, pair);
    let [from, to] = match direction {
        Some(Direction::Backward) => [pair[1], pair[0]],
        _ => pair,
    };

    let mut parts = Vec::new();
    let mut done = 0;
    for (column, token) in row.iter().enumerate() {
        let hole = match column {
            _ if column == from => Part::From,
            _ if column == to => Part::To,
            _ => match hole_for_number(rows, column, disks) {
                Some(hole) if parts.contains(&hole) => Part::Number,
                Some(hole) => hole,
                None => continue,
            },
        };
        if done < token.start {
            parts.push(Part::Text(line[done..token.start].to_owned()));
        }
        parts.push(hole);
        done = token.end();
    }
    if done < line.len() {
        parts.push(Part::Text(line[done..].to_owned()));
    }

    Wording {
        parts,
        is_directed: direction.is_some(),
        pegs: grammar.pegs.clone(),
        disks,
    }
}

/// `None` for a word, and for a number that never changes, as in `lift 1 piece`.
fn hole_for_number(rows: &[&Row], column: usize, disks: u8) -> Option<Part> {
    let row = rows[0];
    row[column].number()?;

    let series = Series::of(rows.iter().filter_map(|row| row[column].number()), disks);
    let names_disk_elsewhere = (0..row.len()).any(|other| follows_disk(row, other));

    if follows_disk(row, column) || series.varies_like_disks() && !names_disk_elsewhere {
        Some(Part::Disk)
    } else if series.counts_up() {
        Some(Part::Step)
    } else {
        (values(rows, column).len() > 1).then_some(Part::Number)
    }
}

enum Direction {
    Forward,
    Backward,
}

/// Which way a word or an arrow says that the move goes, if any does.
fn direction(line: &str, row: &Row, [first, second]: [usize; 2]) -> Option<Direction> {
    let is_source = |before: &[Token], peg: &Token| {
        let mut nearest = before.iter().rev().take(3);
        let follows_from =
            nearest.any(|word| FROM_BEFORE_PEG.contains(&word.text.to_lowercase().as_str()));
        let after = line[peg.end()..].trim_start();
        follows_from || FROM_AFTER_PEG.iter().any(|word| after.starts_with(word))
    };
    let between = &row[first + 1..second];
    let has_between = |kind| between.iter().any(|token| token.kind == kind);

    if has_between(Kind::BackArrow) {
        Some(Direction::Backward)
    } else if is_source(&row[..first], &row[first]) {
        Some(Direction::Forward)
    } else if is_source(between, &row[second]) {
        Some(Direction::Backward)
    } else if has_between(Kind::Arrow) || has_between(Kind::To) || has_between(Kind::Onto) {
        Some(Direction::Forward)
    } else {
        None
    }
}
