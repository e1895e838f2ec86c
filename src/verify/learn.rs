//! Learns a program's own wording, and its own words for the pegs, from the lines that it repeats.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::likeness::is_no_single_move;
use super::pattern::Pattern;
use super::pegs::Pegs;
use super::rules::Rules;
use super::tokens::{Phrase, Token, Token::*, Tokens};
use super::written::Column;
use crate::encode::Piece;
use crate::letter_case::fold;

/// How many lines make a wording. A second wording needs one less.
const FEWEST_LINES: usize = 3;
const MOST_LINES_OF_A_SHAPE: usize = 32;
const MOST_SHAPES: usize = 64;
const MOST_PATTERNS: usize = 4;

/// Words for "from" that stand after the peg.
const FROM_AFTER: [&str; 3] = ["から", "에서", "से"];

/// Lines in which no known spelling found a move, by their shape: their tokens, all words alike.
#[derive(Default)]
pub(super) struct Samples(BTreeMap<Vec<Token>, Vec<Sample>>);

/// A line, in cells: each is a token, or the several that spell a peg's name.
struct Sample {
    text: String,
    cells: Vec<(Token, Range<usize>)>,
}

impl Sample {
    fn cell(&self, column: usize) -> &str {
        &self.text[self.cells[column].1.clone()]
    }

    fn follows_disk(&self, column: usize) -> bool {
        let is_mark = |token: &Token| matches!(token, Mark(':' | '=') | Comment);
        let before = self.cells[..column]
            .iter()
            .map(|cell| cell.0)
            .rfind(|it| !is_mark(it));
        before == Some(Disk) && matches!(self.cells[column].0, Number(_))
    }
}

impl Samples {
    pub fn add(&mut self, line: Phrase, pegs: &Pegs) {
        let (tokens, all) = (line.tokens, line.all());
        if all.len() < 2 || is_no_single_move(all) {
            return;
        }
        // A line such as `shift(A, B); shift(A, C); shift(B, C)` is several samples.
        let parts = all.split_inclusive(|it| matches!(it, Mark(')' | ']' | '}')));
        let (mut start, has_parts) = (line.start, parts.clone().nth(FEWEST_LINES - 1).is_some());
        for part in parts.take(if has_parts { MOST_LINES_OF_A_SHAPE } else { 0 }) {
            let opening = part
                .iter()
                .take_while(|it| matches!(it, Mark(',' | ';' | '[')))
                .count();
            self.add_one(tokens, start + opening..start + part.len(), pegs);
            start += part.len();
        }
        // A prompt may run into the first move.
        let words = all
            .iter()
            .take_while(|&&token| token.is_word() && token != Disk)
            .count();
        let has_prompt = matches!(all[words..], [Mark(':' | '?'), _, _, ..]);
        self.add_one(
            tokens,
            line.start + if has_prompt { words + 1 } else { 0 }..line.end,
            pegs,
        );
    }

    fn add_one(&mut self, tokens: &Tokens, mut line: Range<usize>, pegs: &Pegs) {
        let bytes = tokens.spans[line.start].start..tokens.end_before(line.end);
        if !(2..=48).contains(&line.len()) || bytes.len() > 240 {
            return;
        }
        if self.0.len() == MOST_SHAPES {
            self.0.retain(|_, lines| lines.len() >= FEWEST_LINES);
            while self.0.len() > MOST_SHAPES / 2 && self.0.pop_last().is_some() {}
        }
        let mut cells = Vec::with_capacity(line.len());
        while let Some(at) = line.next() {
            line.start = pegs
                .words_at(tokens, at)
                .map(|(_, end)| end)
                .max()
                .unwrap_or(at + 1);
            let (start, end) = (tokens.spans[at].start, tokens.end_before(line.start));
            let token = if line.start > at + 1 {
                Word
            } else {
                tokens.all[at]
            };
            cells.push((token, start - bytes.start..end.min(bytes.end) - bytes.start));
        }
        let kind = |&(token, _): &(Token, _)| match token {
            Number(_) => Number(0),
            _ if token.is_word() => Word,
            _ => token,
        };
        let lines = self.0.entry(cells.iter().map(kind).collect()).or_default();
        if lines.len() < MOST_LINES_OF_A_SHAPE {
            lines.push(Sample {
                text: tokens.text[bytes].to_owned(),
                cells,
            });
        }
    }

    /// Adds the wordings, and their words for the pegs, to the `rules`, and tells whether there are any.
    pub fn teach(&self, has_list: bool, rules: &mut Rules) -> bool {
        let mut shapes: Vec<_> = self.0.iter().collect();
        shapes.sort_by_key(|(_, lines)| Reverse(lines.len()));
        for (shape, lines) in shapes {
            let words = || (0..shape.len()).filter(|&at| shape[at] == Word);
            let named = shared_columns(&lines.iter().collect::<Vec<_>>(), words());
            let mut wordings = BTreeMap::<String, Vec<&Sample>>::new();
            for line in lines {
                let fixed = words()
                    .filter(|at| !named.contains(at))
                    .map(|at| line.cell(at));
                wordings
                    .entry(fixed.flat_map(fold).collect())
                    .or_default()
                    .push(line);
            }
            wordings
                .into_values()
                .for_each(|lines| learn(lines, &named, rules));
        }
        // Beside moves in words, rows of bare numbers draw the pegs.
        let has_words = |it: &Pattern| it.is_directed || it.has_letters();
        if has_list || rules.patterns.iter().any(has_words) {
            rules.patterns.retain(has_words);
        }
        // One wording may be the start of another.
        rules
            .patterns
            .sort_by_key(|pattern| Reverse(pattern.template().len()));
        !rules.patterns.is_empty()
    }
}

/// Learns from lines that differ only in their numbers and in the `named` columns.
fn learn(mut lines: Vec<&Sample>, named: &[usize], rules: &mut Rules) {
    // A title may have the shape of a move, but its words do not come again.
    let all: Vec<&str> = lines
        .iter()
        .flat_map(|it| named.iter().map(|&at| it.cell(at)))
        .collect();
    let recurs = |word| all.iter().filter(|&&other| other == word).count() > 1;
    lines.retain(|line| named.is_empty() || named.iter().any(|&at| recurs(line.cell(at))));
    let learned = rules.patterns.len();
    let is_wanted = lines.len() + learned.min(1) >= FEWEST_LINES && learned < MOST_PATTERNS;
    if is_wanted && let Some(pair) = peg_columns(&lines, named, &rules.pegs) {
        rules
            .patterns
            .push(pattern(&lines, pair, rules.start.disks()));
        if rules.options.names.is_none() && rules.pegs.words.len() < rules.pegs.labels.len() {
            named
                .iter()
                .flat_map(|&at| values(&lines, at))
                .for_each(|word| _ = rules.pegs.add(word));
        }
    }
}

fn values<'a>(lines: &[&'a Sample], column: usize) -> BTreeSet<&'a str> {
    lines.iter().map(|line| line.cell(column)).collect()
}

/// The `columns` that vary, and share a word with another that does. They hold pegs.
fn shared_columns(lines: &[&Sample], columns: impl Iterator<Item = usize>) -> Vec<usize> {
    let columns = columns.map(|at| (at, values(lines, at)));
    let varying: Vec<_> = columns.filter(|(_, words)| words.len() > 1).collect();
    let sharers = |words| {
        varying
            .iter()
            .filter(|(_, others)| !others.is_disjoint(words))
            .count()
    };
    varying
        .iter()
        .filter(|(_, words)| sharers(words) > 1)
        .map(|&(at, _)| at)
        .collect()
}

/// The two columns that hold pegs: the `named` ones, or else two of numbers.
fn peg_columns(lines: &[&Sample], named: &[usize], pegs: &Pegs) -> Option<[usize; 2]> {
    let is_peg =
        |text: &str| text.len() == 1 || pegs.labels.iter().any(|&it| pegs.spell(it) == text);
    let may_hold_pegs = |&at: &usize| {
        let is_number = matches!(lines[0].cells[at].0, Number(_)) && !lines[0].follows_disk(at);
        let is_numbered =
            named.is_empty() && is_number && values(lines, at).into_iter().all(is_peg);
        let most = pegs.labels.len() + 1;
        (named.contains(&at) || is_numbered) && (2..=most).contains(&values(lines, at).len())
    };
    let columns: Vec<usize> = (0..lines[0].cells.len())
        .filter(may_hold_pegs)
        .take(6)
        .collect();
    // A disk or a step is often the same number as a peg, but a move's two pegs differ.
    let ties = |one, other| {
        lines
            .iter()
            .filter(|line| line.cell(one) == line.cell(other))
            .count()
    };
    let pairs = columns
        .iter()
        .flat_map(|&one| columns.iter().map(move |&other| [one, other]));
    let pairs = pairs.filter(|[one, other]| one < other);
    let [from, to] = pairs.rev().min_by_key(|&[one, other]| ties(one, other))?;
    let (sources, targets) = (values(lines, from), values(lines, to));
    let is_move = ties(from, to) * 3 <= lines.len() && !sources.is_disjoint(&targets);
    // A line that names three pegs is a trace of the recursion.
    let is_among = |at| values(lines, at).is_subset(&(&sources | &targets));
    let is_third = |&at: &usize| ties(at, from) + ties(at, to) == 0 && is_among(at);
    (is_move && named.len() <= 2 && !columns.iter().any(is_third)).then_some([from, to])
}

fn pattern(lines: &[&Sample], [first, second]: [usize; 2], disks: u8) -> Pattern {
    let Sample { text, cells } = lines[0];
    let is_source = |start: usize, at: usize| {
        let after = text[cells[at].1.end..].trim_start();
        let follows_from = cells[start..at]
            .iter()
            .rev()
            .take(3)
            .any(|cell| cell.0 == From);
        follows_from || FROM_AFTER.iter().any(|word| after.starts_with(word))
    };
    let has_between = |token| cells[first + 1..second].iter().any(|cell| cell.0 == token);
    let sources = [is_source(0, first), is_source(first + 1, second)];
    let is_reversed = sources == [false, true] || has_between(BackArrow);
    let [from, to] = if is_reversed {
        [second, first]
    } else {
        [first, second]
    };

    let names_disk = (0..cells.len()).any(|at| lines[0].follows_disk(at));
    let (mut pieces, mut done) = (Vec::new(), 0);
    let words = |text: &str| Some(Piece::Text(text.to_owned()));
    for (at, (_, span)) in cells.iter().enumerate() {
        let mut column = Column::default();
        lines
            .iter()
            .flat_map(|it| it.cell(at).parse())
            .for_each(|it| column.add(it, 0, disks));
        let hole = match at {
            _ if at == from => Some(Piece::From),
            _ if at == to => Some(Piece::To),
            _ if lines[0].follows_disk(at) => Some(Piece::Disk),
            _ if column.varies_like_disks() && !names_disk => Some(Piece::Disk),
            _ if column.counts_up() => Some(Piece::Step),
            _ if column.count > 0 && values(lines, at).len() > 1 => None,
            _ => continue,
        };
        pieces.extend((done < span.start).then(|| words(&text[done..span.start])));
        pieces.push(hole.filter(|hole| !pieces.iter().flatten().any(|piece| piece == hole)));
        done = span.end;
    }
    pieces.extend((done < text.len()).then(|| words(&text[done..])));
    let is_directed = is_reversed || sources[0] || has_between(Arrow) || has_between(To);
    Pattern {
        pieces,
        is_directed,
    }
}
