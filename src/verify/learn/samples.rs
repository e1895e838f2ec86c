//! A bounded sample of the lines that hold no known move, sorted by shape.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::header::header;
use crate::verify::classify::{Aside, AsideKind, moves_several};
use crate::verify::grammar::{Header, Kind, Pegs, Token, tokens};

const MOST_SHAPES: usize = 256;
const MOST_LINES_OF_A_SHAPE: usize = 32;
const LONGEST_SAMPLE: usize = 400;

#[derive(Default)]
pub(in crate::verify) struct Samples<'a> {
    /// Lines have the same shape if they differ only in their words and numbers.
    by_shape: BTreeMap<u64, Vec<&'a str>>,
    /// The first two headers that order their columns differently.
    headers: Vec<Header>,
}

impl<'a> Samples<'a> {
    pub fn add(&mut self, line: &'a str, aside: &Aside, pegs: &Pegs) {
        let is_beside_moves = *aside == Aside::UNREAD;
        if is_beside_moves || matches!(aside.kind, AsideKind::Drawing | AsideKind::Border) {
            return;
        }

        // `shift(A, B); shift(A, C); shift(B, C)` is three samples.
        let parts = line
            .split_inclusive([')', ']', '}'])
            .take(MOST_LINES_OF_A_SHAPE);
        if parts.clone().count() >= 3 {
            for part in parts {
                self.add_one(part.trim_start_matches([',', ';', '[', ' ']), pegs);
            }
        }

        let end = line
            .char_indices()
            .nth(LONGEST_SAMPLE)
            .map_or(line.len(), |(end, _)| end);
        self.add_one(&line[..end], pegs);
    }

    fn add_one(&mut self, line: &'a str, pegs: &Pegs) {
        if line.len() > 4 * LONGEST_SAMPLE {
            return;
        }
        let all = tokens(line, pegs);
        if let Some(header) = header(line, &all, pegs) {
            self.add_header(header);
        }

        let sample = without_prompt(&all);
        let [first, .., last] = sample else { return };
        if is_about_several_disks(sample) {
            return;
        }

        self.make_room();
        let lines = self.by_shape.entry(shape(sample)).or_default();
        if lines.len() < MOST_LINES_OF_A_SHAPE {
            lines.push(&line[first.start..last.end()]);
        }
    }

    fn add_header(&mut self, header: Header) {
        let order = |header: &Header| (header.separator, header.from, header.to, header.disk);
        let is_new = self
            .headers
            .iter()
            .all(|known| order(known) != order(&header));
        if is_new && self.headers.len() < 2 {
            self.headers.push(header);
        }
    }

    /// One header holds for the whole body, so there is none if two disagree.
    pub(super) fn header(&self) -> Option<Header> {
        match &self.headers[..] {
            [only] => Some(only.clone()),
            _ => None,
        }
    }

    /// Prose has a new shape on nearly every line, so the rarest shapes go first.
    fn make_room(&mut self) {
        let mut fewest = 2;
        while self.by_shape.len() >= MOST_SHAPES {
            self.by_shape.retain(|_, lines| lines.len() >= fewest);
            fewest *= 2;
        }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &'a str> {
        self.by_shape.values().flatten().copied()
    }

    /// The lines of each shape, the commonest first.
    pub(super) fn shapes(&self) -> Vec<&Vec<&'a str>> {
        let mut shapes: Vec<_> = self.by_shape.values().collect();
        shapes.sort_by_key(|lines| Reverse(lines.len()));
        shapes
    }
}

/// A prompt may run into the first move: `How many: Lege 1 von A auf C`. Bullets go too, since
/// they may show the depth of the recursion.
fn without_prompt<'a, 'b>(line: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let is_plain_word =
        |token: &&Token| token.is_word() && !matches!(token.kind, Kind::Disk | Kind::From);
    let words = line.iter().take_while(is_plain_word).count();

    match &line[words..] {
        [colon, rest @ ..] if colon.is_symbol(":?") && rest.len() >= 2 => rest,
        [bullet, rest @ ..] if words == 0 && bullet.is_symbol("-*•") => rest,
        _ => line,
    }
}

/// `Lege 2 Scheiben von A nach B` is a heading in any language.
fn is_about_several_disks(line: &[Token]) -> bool {
    let before_pegs = line
        .iter()
        .take_while(|token| token.kind != Kind::From)
        .count();
    let has_plural = line.iter().any(|token| token.kind == Kind::Disks);
    let has_from = before_pegs < line.len();

    has_plural || (has_from && moves_several(&line[..before_pegs]))
}

fn shape(line: &[Token]) -> u64 {
    let mut hasher = FxHasher::default();
    for token in line {
        let kind = match token.kind {
            Kind::Number(_) => Kind::Number(0),
            _ if token.is_word() => Kind::Word,
            mark => mark,
        };
        kind.hash(&mut hasher);
    }
    hasher.finish()
}
