//! Moves as rows: `1;1;A;C`, `1 3`, `AC`, or cells in the order that a header gives.

use super::item::{Disk, Finding, Form, Opening, Step, WrittenMove};
use super::lead::{self, after_prompt};
use crate::verify::grammar::{Grammar, Kind, Label, Pegs, Token, cells, tokens};

pub(super) fn find(line: &str, tokens: &[Token], grammar: &Grammar) -> Vec<Finding> {
    let pegs = &grammar.pegs;

    // `1,0` under `disk,from,to` has lost a cell, and is no shorter move.
    let separator = grammar.header.as_ref().map(|header| header.separator);
    let belongs_to_table =
        separator.is_some_and(|separator| separator != ' ' && line.contains(separator));
    if belongs_to_table || is_labelled_stack(tokens) {
        return Vec::new();
    }

    let row = after_prompt(tokens);
    let moves = match row_of_values(row, pegs) {
        Some(written) => vec![written],
        None => letter_pairs(row, pegs).unwrap_or_default(),
    };
    let has_prompt = row.len() < tokens.len();

    let finding = |written| {
        Finding::Move(WrittenMove {
            has_prompt,
            ..written
        })
    };
    moves.into_iter().map(finding).collect()
}

pub(super) fn find_under_header(line: &str, grammar: &Grammar) -> Vec<Finding> {
    match row_under_header(line, grammar) {
        Some(written) => vec![Finding::Move(written)],
        None => Vec::new(),
    }
}

/// `B;A;1` under `to;from;disk`.
fn row_under_header(line: &str, grammar: &Grammar) -> Option<WrittenMove> {
    let header = grammar.header.as_ref()?;
    let from = cell(line, header.from, grammar)?.label?;
    let to = cell(line, header.to, grammar)?.label?;
    if !grammar.pegs.go_together(from, to) {
        return None;
    }

    let disk = match header.disk {
        Some(column) => disk_in_cell(line, column, grammar)?,
        None => Disk::Unnamed,
    };
    let step = header
        .step
        .and_then(|column| cell(line, column, grammar)?.number());

    Some(WrittenMove {
        disk,
        step: step.map_or(Step::Unnumbered, Step::Perhaps),
        ..plain([from, to], Form::Table)
    })
}

/// A cell's one value: `2` of `Disk 2`, or `A` of `Peg A`.
fn cell<'a>(line: &'a str, column: usize, grammar: &Grammar) -> Option<Token<'a>> {
    let text = cells(line, grammar.header.as_ref()?.separator).nth(column)?;
    let mut values = tokens(text, &grammar.pegs);

    let is_title =
        |token: &Token| token.is_title() || matches!(token.kind, Kind::Disk | Kind::Step);
    values.retain(|token| token.label.is_some() || !is_title(token));
    match values[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// A disk that is named by a word is not checked. A cell such as `#N/A` makes the row no move.
fn disk_in_cell(line: &str, column: usize, grammar: &Grammar) -> Option<Disk> {
    let value = cell(line, column, grammar)?;
    match value.number() {
        Some(number) => Some(Disk::named(number)),
        None => value.is_word().then_some(Disk::Unnamed),
    }
}

fn plain(pegs: [Label; 2], form: Form) -> WrittenMove {
    WrittenMove {
        opening: Opening::default(),
        ..lead::describe(pegs, form, &[], &[])
    }
}

/// `[[step,] disk,] from, to`, with nothing else in the line but separators.
fn row_of_values(row: &[Token], pegs: &Pegs) -> Option<WrittenMove> {
    let is_separator = |(at, token): (usize, &Token)| {
        let ends_list_marker = at == 1 && token.is_symbol(".):") && row[0].number().is_some();
        let is_bullet =
            at == 0 && token.is_symbol("-•") && row.get(1).is_some_and(|next| !token.touches(next));
        token.is_symbol(",;|*") || ends_list_marker || is_bullet
    };
    let values = row.iter().enumerate().filter(|&item| !is_separator(item));
    let values: Vec<&Token> = values.map(|(_, token)| token).collect();

    let (labels, numbers) = move_of_values(&values, pegs)?;
    let is_joined = values.windows(2).any(|pair| pair[0].touches(pair[1]));
    if labels.contains(&Label::LARGE) || is_joined {
        return None;
    }

    let written = plain(labels, Form::Row(values.len() as u8));
    match numbers[..] {
        [] => Some(written),
        [either] => Some(WrittenMove {
            disk: Disk::perhaps(either),
            step: Step::Perhaps(either),
            ..written
        }),
        [step, disk] => Some(WrittenMove {
            disk: Disk::named(disk),
            step: Step::Numbered(step),
            ..written
        }),
        _ => None,
    }
}

/// The last two values as pegs, and the numbers before them.
pub(super) fn move_of_values(values: &[&Token], pegs: &Pegs) -> Option<([Label; 2], Vec<u64>)> {
    let [leading @ .., from, to] = values else {
        return None;
    };
    let labels = [from.label?, to.label?];
    let numbers: Option<Vec<u64>> = leading.iter().map(|value| value.number()).collect();

    if !pegs.go_together(labels[0], labels[1]) {
        return None;
    }
    Some((labels, numbers?))
}

/// `AC`, `1:AB`, `A-C`, `ab ac bc`: pairs of letters, with no word beside them.
fn letter_pairs(row: &[Token], pegs: &Pegs) -> Option<Vec<WrittenMove>> {
    let mut moves = Vec::new();
    let mut done = 0;
    let mut at = 0;

    while at < row.len() {
        if !row[at].is_word() {
            at += 1;
            continue;
        }
        let (labels, len) = letter_pair(&row[at..], pegs)?;
        let written = lead::describe(labels, Form::Row(2), &row[done..at], &[]);
        moves.push(WrittenMove {
            opening: Opening::default(),
            ..written
        });
        at += len;
        done = at;
    }

    let has_only_symbols_left = row[done..]
        .iter()
        .all(|token| matches!(token.kind, Kind::Symbol(_)));
    has_only_symbols_left.then_some(moves)
}

/// The pair that `tokens` start with, and how many tokens it takes.
fn letter_pair(tokens: &[Token], pegs: &Pegs) -> Option<([Label; 2], usize)> {
    if let [from, hyphen, to, ..] = tokens
        && hyphen.is_symbol("-–")
        && from.kind == Kind::Letter
        && to.kind == Kind::Letter
    {
        return Some(([from.label?, to.label?], 3));
    }

    let letters: [u8; 2] = tokens[0].text.as_bytes().try_into().ok()?;
    let labels = letters.map(Label::letter);

    // `AX` names a peg that does not exist, but `be` is a word.
    let known = labels.iter().filter(|&&label| pegs.is_given(label)).count();
    let needed = if letters.iter().all(u8::is_ascii_uppercase) {
        1
    } else {
        2
    };
    (letters.is_ascii() && known >= needed).then_some((labels, 1))
}

/// `A: 3 2`, `- Peg 1: 2 3`, `Source: 1 2`, `Left: 3 2`, `B:`.
pub(super) fn is_labelled_stack(tokens: &[Token]) -> bool {
    let Some(colon) = tokens
        .iter()
        .take(5)
        .position(|token| token.is_symbol(":="))
    else {
        return false;
    };
    let label = &tokens[..colon];
    if label
        .iter()
        .any(|token| matches!(token.kind, Kind::To | Kind::Arrow))
    {
        return false;
    }

    let is_peg = match label {
        [.., title, _] if title.is_title() => true,
        // `n = 1 3` is a prompt and a move.
        [.., last] if last.kind == Kind::Letter => last.text != "n",
        [.., last] => {
            last.label.is_some_and(Label::is_name)
                || matches!(last.kind, Kind::Source | Kind::Target)
        }
        [] => false,
    };
    let values: Vec<&Token> = tokens[colon + 1..]
        .iter()
        .filter(|token| !token.is_symbol(","))
        .collect();
    is_peg || (label.iter().any(Token::is_word) && is_stack(&values))
}

/// Whether they are numbers that fall as a peg's disks do: `3 2 1`.
pub(super) fn is_stack(values: &[&Token]) -> bool {
    let numbers: Option<Vec<u64>> = values.iter().map(|value| value.number()).collect();
    numbers.is_some_and(|numbers| {
        let falls = numbers.is_sorted_by(|lower, upper| lower > upper);
        falls && numbers.last().is_some_and(|&top| top > 0)
    })
}
