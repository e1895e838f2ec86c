//! Learns a program's own wording, and its own words for the pegs, from the lines that it repeats.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::likeness::is_no_single_move;
use super::pattern::Pattern;
use super::pegs::Pegs;
use super::tokens::{Meaning, Token, Tokens};
use super::written::{Column, Label};
use crate::encode::Piece;
use crate::letter_case::fold;

/// How many lines make a wording.
const FEWEST_LINES: usize = 3;
const MOST_LINES_OF_A_SHAPE: usize = 64;
const MOST_LINES: usize = 1024;
const MOST_PATTERNS: usize = 8;

/// Words for "from" that stand before the peg, and those that stand after it.
const FROM_BEFORE: [&str; 14] = [
    "from", "off", "von", "vom", "van", "de", "desde", "depuis", "da", "dari", "с", "из", "从",
    "從",
];
const FROM_AFTER: [&str; 3] = ["から", "에서", "से"];

/// Lines in which no known spelling found a move, each with its shape: its tokens, all words alike.
#[derive(Default)]
pub(super) struct Samples {
    lines: Vec<(u64, String)>,
    counts: HashMap<u64, usize>,
}

impl Samples {
    /// A line such as `shift(A, B); shift(A, C); shift(B, C)` is several samples.
    pub fn add(&mut self, line: &str) {
        let parts = line.split_inclusive([')', ']', '}', ';']);
        let parts = parts
            .map(|part| part.trim_start_matches([' ', ',', '[']))
            .filter(|part| part.len() > 2);
        match parts.clone().nth(FEWEST_LINES - 1) {
            Some(_) if !is_no_single_move(&Tokens::of(line)) => {
                parts.take(MOST_LINES_OF_A_SHAPE).for_each(|part| self.add_one(part))
            }
            _ => {}
        }
        self.add_one(line);
    }

    fn add_one(&mut self, line: &str) {
        let Some(tokens) = (line.len() <= 240).then(|| Tokens::of(line)) else { return };
        if !(3..=48).contains(&tokens.all.len()) || is_no_single_move(&tokens) {
            return;
        }
        // A prompt may run into the first move.
        let words = tokens.all.iter().take_while(|token| matches!(token, Token::Word(_))).count();
        let first = if matches!(tokens.all[words], Token::Mark(':' | '?')) { words + 1 } else { 0 };
        let mut shape = DefaultHasher::new();
        for token in tokens.from(first) {
            match token {
                Token::Word(_) | Token::Letter(_) => 0.hash(&mut shape),
                Token::Number(_) => 1.hash(&mut shape),
                mark => mark.hash(&mut shape),
            }
        }
        let count = self.counts.entry(shape.finish()).or_default();
        *count += 1;
        if *count <= MOST_LINES_OF_A_SHAPE {
            self.lines
                .push((shape.finish(), line[tokens.spans[first].start..].trim_end().to_owned()));
        }
        if self.lines.len() == MOST_LINES {
            self.lines.retain(|(shape, _)| self.counts[shape] >= FEWEST_LINES);
            self.lines.truncate(MOST_LINES / 2);
            self.counts.retain(|shape, _| self.lines.iter().any(|(kept, _)| kept == shape));
        }
    }

    /// Among lines of one shape, the pegs are in the only two columns that share their words.
    pub fn learn_words(&self, pegs: &mut Pegs) {
        for lines in groups(self.lines.iter().map(|(shape, line)| (*shape, line))) {
            let lines: Vec<Tokens> = lines.iter().map(|line| Tokens::of(line)).collect();
            let word = |line: &Tokens, at: usize| match line.all.get(at) {
                Some(Token::Word(_) | Token::Letter(_)) => {
                    Some(fold(line.text_of(at)).collect::<String>())
                }
                _ => None,
            };
            let width = lines[0].all.len();
            let words_at =
                |at| lines.iter().filter_map(|line| word(line, at)).collect::<BTreeSet<_>>();
            let varying: Vec<_> = (0..width)
                .map(|at| (at, words_at(at)))
                .filter(|(_, words)| words.len() > 1)
                .collect();
            let shared = varying.iter().filter(|(at, words)| {
                varying.iter().any(|(other, others)| other != at && !words.is_disjoint(others))
            });
            let [from, to] = shared.map(|&(at, _)| at).collect::<Vec<_>>()[..] else { continue };
            let wording = |line| {
                (0..width)
                    .filter(|&at| at != from && at != to)
                    .map(|at| word(line, at))
                    .collect::<Vec<_>>()
            };
            for lines in groups(lines.iter().map(|line| (wording(line), line))) {
                let all: Vec<_> =
                    lines.iter().flat_map(|line| [word(line, from), word(line, to)]).collect();
                // A title may have the shape of a move, but its words do not come again.
                let recurs = |word| all.iter().filter(|&other| other == word).count() > 1;
                for (line, _) in
                    lines.iter().zip(all.chunks(2)).filter(|(_, pair)| pair.iter().any(recurs))
                {
                    [from, to].into_iter().for_each(|at| pegs.add(line.text_of(at)));
                }
            }
        }
    }

    /// Lines that differ only in their numbers and pegs share a wording. The longest comes first.
    pub fn learn_patterns(&self, pegs: &Pegs, disks: u8) -> Vec<Pattern> {
        let lines = groups(self.lines.iter().map(|(_, line)| Blanked::of(line, pegs)));
        let mut patterns: Vec<_> =
            lines.filter_map(|lines| pattern(&lines, pegs, disks)).take(MOST_PATTERNS).collect();
        patterns.sort_by_key(|pattern| Reverse(pattern.to_string().len()));
        patterns
    }
}

/// The items that share a key with enough others, the largest group first.
fn groups<K: Ord, T>(items: impl Iterator<Item = (K, T)>) -> impl Iterator<Item = Vec<T>> {
    let mut groups = BTreeMap::<K, Vec<T>>::new();
    items.for_each(|(key, item)| groups.entry(key).or_default().push(item));
    let mut groups: Vec<_> =
        groups.into_values().filter(|group| group.len() >= FEWEST_LINES).collect();
    groups.sort_by_key(|group| Reverse(group.len()));
    groups.into_iter()
}

/// A line, with a blank for each number and each peg in it.
struct Blanked<'a> {
    text: &'a str,
    blanks: Vec<(Label, Range<usize>)>,
}

impl<'a> Blanked<'a> {
    /// The line, and first what is left of it around the blanks.
    fn of(text: &'a str, pegs: &Pegs) -> (String, Blanked<'a>) {
        let (tokens, mut skeleton, mut blanks, mut at) =
            (Tokens::of(text), String::new(), Vec::new(), 0);
        while at < tokens.all.len() {
            let Some((label, end)) = pegs.longest_at(&tokens, at) else {
                skeleton.extend(fold(tokens.text_of(at)));
                at += 1;
                continue;
            };
            skeleton.push(if matches!(label, Label::Number(_)) && !pegs.has_number {
                '\0'
            } else {
                '\n'
            });
            blanks.push((label, tokens.spans[at].start..tokens.spans[end - 1].end));
            at = end;
        }
        (skeleton, Blanked { text, blanks })
    }

    /// The text between a blank and the one before it.
    fn before(&self, blank: usize) -> Tokens<'a> {
        let start = blank.checked_sub(1).map_or(0, |previous| self.blanks[previous].1.end);
        Tokens::of(
            &self.text
                [start..self.blanks.get(blank).map_or(self.text.len(), |(_, span)| span.start)],
        )
    }

    fn follows_disk(&self, blank: usize) -> bool {
        matches!(self.blanks[blank].0, Label::Number(_))
            && matches!(self.before(blank).all[..], [.., Token::Word(Meaning::Disk), _])
    }

    fn is_source(&self, blank: usize) -> bool {
        let before = self.before(blank);
        let is_from = |at| FROM_BEFORE.iter().any(|word| before.is_word(at, word));
        let after = self.text[self.blanks[blank].1.end..].trim_start();
        (0..before.all.len()).rev().take(3).any(is_from)
            || FROM_AFTER.iter().any(|word| after.starts_with(word))
    }
}

/// The two blanks that hold pegs. A line that names three is a trace of the recursion.
fn peg_blanks(lines: &[Blanked], pegs: &Pegs) -> Option<[usize; 2]> {
    let values =
        |blank: usize| lines.iter().map(|line| line.blanks[blank].0).collect::<BTreeSet<_>>();
    let agreements = |one: usize, other: usize| {
        lines.iter().filter(|line| line.blanks[one].0 == line.blanks[other].0).count()
    };
    let may_be_peg = |label| !matches!(label, Label::Number(10..)) || pegs.find(label).is_some();
    let mut blanks: Vec<usize> =
        (0..lines[0].blanks.len()).filter(|&blank| !lines[0].follows_disk(blank)).collect();
    blanks.retain(|&blank| (2..=usize::from(pegs.names.pegs()) + 1).contains(&values(blank).len()));
    let is_named =
        |blank: &usize| values(*blank).iter().any(|label| !matches!(label, Label::Number(_)));
    match blanks.iter().any(is_named) {
        true => blanks.retain(is_named),
        false => blanks.retain(|&blank| values(blank).into_iter().all(may_be_peg)),
    }
    let pairs = blanks.iter().flat_map(|&one| {
        blanks.iter().filter(move |&&other| one < other).map(move |&other| [one, other])
    });
    // A disk or a step is often the same number as a peg, but a move's two pegs differ.
    let pair = pairs.rev().min_by_key(|&[one, other]| agreements(one, other))?;
    let all: BTreeSet<_> = pair.iter().flat_map(|&blank| values(blank)).collect();
    let is_third = |&blank: &usize| {
        values(blank).is_subset(&all) && pair.iter().all(|&peg| agreements(peg, blank) == 0)
    };
    let is_move = agreements(pair[0], pair[1]) * 3 <= lines.len()
        && !values(pair[0]).is_disjoint(&values(pair[1]));
    (is_move && !blanks.iter().any(is_third)).then_some(pair)
}

fn pattern(lines: &[Blanked], pegs: &Pegs, disks: u8) -> Option<Pattern> {
    let (line, [first, second]) = (&lines[0], peg_blanks(lines, pegs)?);
    let between: Vec<Token> =
        (first + 1..=second).flat_map(|blank| line.before(blank).all).collect();
    let is_reversed =
        between.contains(&Token::BackArrow) || line.is_source(second) && !line.is_source(first);
    let gives_direction =
        |token: &Token| matches!(token, Token::Arrow | Token::BackArrow | Token::Word(Meaning::To));
    let is_directed =
        between.iter().any(gives_direction) || line.is_source(first) != line.is_source(second);

    let (mut pieces, mut done) = (Vec::new(), 0);
    for (blank, (_, span)) in line.blanks.iter().enumerate() {
        let mut column = Column::default();
        for line in lines {
            if let Label::Number(number) = line.blanks[blank].0 {
                column.add(number, disks);
            }
        }
        let hole = match blank {
            _ if blank == first => Some(if is_reversed { Piece::To } else { Piece::From }),
            _ if blank == second => Some(if is_reversed { Piece::From } else { Piece::To }),
            _ if line.follows_disk(blank) || column.varies_like_disks() => Some(Piece::Disk),
            _ if column.counts_up() => Some(Piece::Step),
            _ if column.varies() => None,
            // A peg that is named again, in a remark, ends the wording.
            _ if blank > second
                && lines.iter().any(|other| other.blanks[blank].0 != line.blanks[blank].0) =>
            {
                return Some(Pattern { pieces, is_directed });
            }
            _ => continue,
        };
        pieces.extend(
            (done < span.start)
                .then(|| Some(Piece::Text(line.text[done..span.start].to_owned().into()))),
        );
        pieces.push(hole.filter(|hole| !pieces.iter().flatten().any(|piece| piece == hole)));
        done = span.end;
    }
    pieces.extend(
        (done < line.text.len()).then(|| Some(Piece::Text(line.text[done..].to_owned().into()))),
    );
    Some(Pattern { pieces, is_directed })
}
