//! Runs the stages `lines` and `classify` over a text, and remembers what they said of each line.
//!
//! A long list has only a few dozen different lines, apart from their step numbers. So most lines
//! are looked up and not read again. That is the only shortcut, and it knows no format.

use rustc_hash::FxHashMap;

use super::classify::{Item, classify};
use super::grammar::Grammar;
use super::lines::{Cursor, Layout, Line, leaves_item_open};

const MOST_KNOWN_LINES: usize = 512;
const LONGEST_KNOWN_LINE: usize = 160;

/// A number below this may be a peg or a disk, so a line is known only with that very number.
const SMALLEST_LARGE_NUMBER: u64 = 1000;

pub(super) struct Reader {
    pub cursor: Cursor,
    /// Lines that were read under the cursor's present layout, by their keys.
    known: FxHashMap<Vec<u8>, Item>,
    /// The key of the present line. It is kept only so that its room is used again.
    key: Vec<u8>,
}

impl Reader {
    pub fn at(cursor: Cursor) -> Reader {
        Reader {
            cursor,
            known: FxHashMap::default(),
            key: Vec::new(),
        }
    }

    fn layout(&self) -> Layout {
        self.cursor.layout
    }

    /// Gives `take` each item of the first line of `text`. Returns the rest of the text.
    pub fn read_line<'a>(
        &mut self,
        text: &'a str,
        grammar: &Grammar,
        mut take: impl FnMut(&Line<'a>, &Item),
    ) -> &'a str {
        let Some(line) = short_line(text) else {
            return self.read_afresh(text, grammar, take);
        };
        let rest = &text[line.len() + 1..];
        let step = self.make_key(line);

        if let Some(item) = self.known.get_mut(&self.key) {
            if let Some((known_step, step)) = step_of(item).zip(step) {
                *known_step = step;
            }
            let line = Line {
                number: self.cursor.number,
                text: line,
                setting: self.cursor.setting(),
            };
            take(&line, item);
            self.cursor.number += 1;
            return rest;
        }

        let layout = self.layout();
        let mut items = Vec::new();
        let after = self.read_afresh(text, grammar, |line, item| {
            take(line, item);
            items.push((line.setting, *item));
        });

        let stands_alone =
            after.len() == rest.len() && self.layout() == layout && !leaves_item_open(line);
        if stands_alone
            && let [(setting, item)] = items[..]
            && setting == self.cursor.setting()
        {
            self.remember(item, step);
        }
        after
    }

    fn read_afresh<'a>(
        &mut self,
        text: &'a str,
        grammar: &Grammar,
        mut take: impl FnMut(&Line<'a>, &Item),
    ) -> &'a str {
        let layout = self.layout();
        let (lines, rest) = self.cursor.read(text, grammar.template.as_ref());

        // The same line may mean something else in a fence, a bracket or thinking.
        if self.layout() != layout {
            self.known.clear();
        }

        for line in &lines {
            for item in &classify(line.text, grammar) {
                take(line, item);
            }
        }
        rest
    }

    /// The key is the line with 0xff, which no text has, in place of a large first number. Returns
    /// that number.
    fn make_key(&mut self, line: &str) -> Option<u64> {
        let bytes = line.as_bytes();
        let start = bytes
            .iter()
            .position(u8::is_ascii_digit)
            .unwrap_or(bytes.len());
        let len = bytes[start..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        let number = line[start..start + len].parse().ok();
        let large = number.filter(|&number| number >= SMALLEST_LARGE_NUMBER);

        self.key.clear();
        if large.is_some() {
            self.key.extend_from_slice(&bytes[..start]);
            self.key.push(0xff);
            self.key.extend_from_slice(&bytes[start + len..]);
        } else {
            self.key.extend_from_slice(bytes);
        }
        large
    }

    /// A line whose key lacks a number is remembered only if that number is its move's step.
    fn remember(&mut self, mut item: Item, large_number: Option<u64>) {
        if large_number.is_some() && step_of(&mut item).copied() != large_number {
            return;
        }
        if self.known.len() == MOST_KNOWN_LINES {
            self.known.clear();
        }
        self.known.insert(self.key.clone(), item);
    }
}

/// The first line of `text`, if it is short enough to remember and ends in LF.
fn short_line(text: &str) -> Option<&str> {
    let start = &text.as_bytes()[..text.len().min(LONGEST_KNOWN_LINE)];
    memchr::memchr(b'\n', start).map(|end| &text[..end])
}

fn step_of(item: &mut Item) -> Option<&mut u64> {
    match item {
        Item::Move(told) => told.step.number_mut(),
        Item::Aside(_) => None,
    }
}
