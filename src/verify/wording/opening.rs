//! The opening of a passage as records, any of which may be a move, and the names that they suggest.

use std::ops::Range;

use super::atoms::{Atom, Kind, atoms};
use crate::encode::Template;
use crate::puzzle::Names;
use crate::verify::characters::is_edge;
use crate::verify::vocabulary::Vocabulary;
use crate::verify::written::Span;

const MOST_ATOMS: usize = 1024;
const MOST_RECORDS: usize = 96;

/// The most atoms in a record that is a line, and in one that shares its line with others.
const LONGEST_LINE: usize = 80;
const LONGEST_PIECE: usize = 32;

/// How many different records are compared to find names.
const MOST_COMPARED: usize = 24;

pub(super) struct Opening<'a> {
    pub text: &'a str,
    atoms: Vec<Atom>,
    pub records: Vec<Record>,
}

pub(super) struct Record {
    atoms: Range<u16>,
    /// Which line of the opening it is on.
    pub line: u16,
}

impl<'a> Opening<'a> {
    pub fn of(text: &'a str, vocabulary: &Vocabulary) -> Opening<'a> {
        let mut opening = Opening {
            text,
            atoms: Vec::with_capacity(text.len().min(MOST_ATOMS)),
            records: Vec::new(),
        };
        let lines = text
            .split('\n')
            .scan(0, |start, line| Some((std::mem::replace(start, *start + line.len() + 1), line)));
        let is_content =
            |line: &str| !(line.is_empty() || line.starts_with("# ") || line.starts_with("//"));
        for ((start, line), index) in
            lines.zip(0..).filter(|((_, line), _)| is_content(line.trim_ascii_start()))
        {
            let first = opening.atoms.len();
            let line = line.trim_end_matches([' ', '\t', ',', ';']);
            opening.atoms.extend(
                atoms(&text[..start + line.len()], start, vocabulary).take(MOST_ATOMS - first),
            );
            let is_full = opening.atoms.len() == MOST_ATOMS;
            opening.add_line(first, index, is_full);
            if is_full || opening.records.len() >= MOST_RECORDS {
                break;
            }
        }
        opening.drop_prompt();
        opening
    }

    /// Cuts the first record that ends like the next two down to that end. Of three moves, the one
    /// that a prompt runs into cannot be spared.
    fn drop_prompt(&mut self) {
        let is_prompted = |&record: &usize| {
            let [first, second, third] = [0, 1, 2].map(|below| self.atoms(record + below));
            let start = first.len().saturating_sub(second.len());
            is_alike(second, third) && is_alike(&first[start..], second)
        };
        if let Some(record) = (0..self.records.len().saturating_sub(2)).find(is_prompted) {
            self.records[record].atoms.start =
                self.records[record].atoms.end - self.atoms(record + 1).len() as u16;
        }
    }

    pub fn atoms(&self, record: usize) -> &[Atom] {
        let Range { start, end } = self.records[record].atoms;
        &self.atoms[start.into()..end.into()]
    }

    /// The text from the start of one atom to the end of another.
    pub fn span(first: &Atom, last: &Atom) -> Span {
        Span { start: first.span().start, end: last.span().end }
    }

    /// A line is one record, or one for each time that it repeats itself.
    fn add_line(&mut self, first: usize, line: u16, is_cut_short: bool) {
        let atoms = &self.atoms[first..];
        let record = |start: usize, len: usize| {
            let end = atoms[start].span().start + Template::MAX_BYTES;
            let len = atoms[start..start + len].partition_point(|atom| atom.span().end <= end);
            Record { atoms: (first + start) as u16..(first + start + len) as u16, line }
        };
        if atoms.iter().filter(|atom| atom.kind != Kind::Mark).count() < 2 {
            self.atoms.truncate(first);
        } else if let Some((run, period)) = repeats(atoms, false).or_else(|| repeats(atoms, true)) {
            let piece = &atoms[run.start..run.start + period];
            // The last piece may lack the separator.
            let is_kept = |atom: &Atom| {
                atom.kind != Kind::Mark || atom.span().of(self.text).starts_with([')', ']', '}'])
            };
            let len = piece.iter().rposition(is_kept).map_or(period, |last| last + 1);
            let starts = (run.start..=run.end - len).step_by(period).take(MOST_RECORDS / 4);
            self.records.extend(starts.map(|start| record(start, len)));
        } else if !is_cut_short {
            self.records.push(record(0, atoms.len().min(LONGEST_LINE)));
        }
    }

    /// The words in which two records differ that are otherwise alike. Pegs are among them.
    pub fn varying_words(&self) -> Vec<&'a str> {
        let (mut compared, mut words) = (Vec::<&[Atom]>::new(), Vec::new());
        for record in (0..self.records.len()).map(|record| self.atoms(record)) {
            if compared.len() < MOST_COMPARED
                && !compared.iter().any(|other| is_alike(record, other))
            {
                for word in
                    compared.iter().filter_map(|other| self.difference(record, other)).flatten()
                {
                    if words.len() < 2 * Vocabulary::MOST_WORDS && !words.contains(&word) {
                        words.push(word);
                    }
                }
                compared.push(record);
            }
        }
        // Records that differ in both pegs give `left to right`, which is no name.
        let all = words.clone();
        words.retain(|word| {
            let parts = || all.iter().filter(|part| part.len() < word.len());
            !parts().any(|start| {
                word.strip_prefix(start).is_some_and(|rest| {
                    is_edge(word, start.len()) && parts().any(|end| rest.ends_with(end))
                })
            })
        });
        words
    }

    fn difference(&self, one: &[Atom], other: &[Atom]) -> Option<[&'a str; 2]> {
        let is_alike = |(one, other): &(&Atom, &Atom)| one.shape() == other.shape();
        let start = one.iter().zip(other).take_while(is_alike).count();
        let (one, other) = (&one[start..], &other[start..]);
        let end = one.iter().rev().zip(other.iter().rev()).take_while(is_alike).count();
        let name = |atoms: &[Atom]| {
            let atoms = &atoms[..atoms.len() - end];
            let mut span = Opening::span(atoms.first()?, atoms.last()?);
            // The capital that was split from its word.
            span.start -= usize::from(
                !is_edge(self.text, span.start) && self.text.is_char_boundary(span.start - 1),
            );
            let name = Some(span.of(self.text)).filter(|name| name.len() <= Names::MAX_BYTES)?;
            let is_part = |atom: &Atom| match atom.kind {
                Kind::Mark => matches!(atom.span().of(self.text), "_" | "-"),
                Kind::Number => self.text[..atom.span().start].ends_with(char::is_alphabetic),
                Kind::Label | Kind::Word => true,
            };
            (atoms.iter().all(is_part) && name.starts_with(char::is_alphabetic)).then_some(name)
        };
        (start + end > 0).then_some([name(one)?, name(other)?])
    }
}

fn is_alike(one: &[Atom], other: &[Atom]) -> bool {
    one.iter().map(Atom::shape).eq(other.iter().map(Atom::shape))
}

/// The stretch of a line that is one piece three or more times over, and the atoms in a piece.
/// With `any_word`, all words count as alike, since pegs may be among them.
fn repeats(atoms: &[Atom], any_word: bool) -> Option<(Range<usize>, usize)> {
    let is_word = |atom: &Atom| atom.kind == Kind::Label || any_word && atom.kind == Kind::Word;
    let shape =
        |at: usize| if is_word(&atoms[at]) { Kind::Label as u32 } else { atoms[at].shape() };
    let (run, period) = (2..=LONGEST_PIECE.min((atoms.len() + 1) / 3)).find_map(|period| {
        let recurs = |at: &usize| shape(*at) == shape(at + period);
        let middle = (atoms.len() - period) * 3 / 4;
        let start = middle - (0..middle).rev().take_while(recurs).count();
        let end = middle + (middle..atoms.len() - period).take_while(recurs).count() + period;
        (end - start + 1 >= 3 * period).then_some((start..end, period))
    })?;
    let piece = &atoms[run.start..run.start + period];
    let numbers = piece.iter().filter(|atom| atom.kind == Kind::Number).count();
    let words = piece.iter().filter(|atom| is_word(atom)).count();
    // Words that all differ are one sentence.
    let recurs = |at: &usize| {
        is_word(&atoms[*at])
            && atoms[run.start..*at].iter().any(|atom| atom.value == atoms[*at].value)
    };
    let do_recur =
        !any_word || run.clone().take(3 * period).filter(recurs).count() * 2 >= 3 * words;
    let may_be_move = (numbers >= 2 || words >= 2 && do_recur)
        && numbers < period
        && !(any_word && words == period);
    // Lines that `curl -d` joined, as in `to B2:from`, are no list.
    let is_joined = atoms[run.clone()].windows(2).any(|pair| {
        pair[0].kind == Kind::Label
            && pair[1].kind == Kind::Number
            && pair[0].span().end == pair[1].span().start
    });
    (may_be_move && !is_joined).then_some((run, period))
}
