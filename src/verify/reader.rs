//! Runs the stages `lines` and `classify` over a text, and remembers what they said of each line.
//!
//! A long list has only a few dozen different lines, apart from their step numbers. So most lines
//! are looked up and not read again. That is the only shortcut, and it knows no format.

use rustc_hash::FxHashMap;

use super::classify::{Item, classify};
use super::grammar::Grammar;
use super::lines::{Cursor, Line, leaves_item_open};

const MOST_KNOWN_LINES: usize = 512;
const LONGEST_KNOWN_LINE: usize = 160;

/// A shorter number may be a peg or a disk, so a line is known only with that very number.
const FEWEST_DIGITS_OF_LARGE_NUMBER: usize = 4;

/// Stands in a key for a large number. No text has this byte.
const HOLE: u8 = 0xff;

pub(super) struct Reader {
    pub cursor: Cursor,
    /// Lines that were read under the cursor's present nesting, by their keys.
    known: FxHashMap<Vec<u8>, Item>,
    /// Room for a key, which is used again for each line.
    buffer: Vec<u8>,
}

/// What a line is known by: its bytes, with a hole in place of its first number if that is large.
struct Key<'a> {
    bytes: &'a [u8],
    large_number: Option<u64>,
}

impl Reader {
    pub fn at(cursor: Cursor) -> Reader {
        Reader {
            cursor,
            known: FxHashMap::default(),
            buffer: Vec::new(),
        }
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

        let key = Key::of(line, &mut self.buffer);
        let Some(item) = self.known.get_mut(key.bytes) else {
            return self.read_and_remember(line, text, grammar, take);
        };
        if let Some((step, number)) = step_of(item).zip(key.large_number) {
            *step = number;
        }

        take(&self.cursor.pass(line), item);
        &text[line.len() + 1..]
    }

    /// Remembers the `line` that `text` starts with, if it would give the same one item anywhere
    /// under this nesting.
    fn read_and_remember<'a>(
        &mut self,
        line: &str,
        text: &'a str,
        grammar: &Grammar,
        mut take: impl FnMut(&Line<'a>, &Item),
    ) -> &'a str {
        let before = self.cursor;
        let mut items = Vec::new();
        let rest = self.read_afresh(text, grammar, |part, item| {
            take(part, item);
            items.push((part.setting, *item));
        });

        let [(setting, mut item)] = items[..] else {
            return rest;
        };
        let is_one_line = text.len() - rest.len() == line.len() + 1 && !leaves_item_open(line);
        let keeps_layout = self.cursor.nesting == before.nesting && setting == before.setting();

        // A look-up sets the step to the line's large number, so that number must really be its
        // step.
        let key = Key::of(line, &mut self.buffer);
        let is_hole_step =
            key.large_number.is_none() || key.large_number == step_of(&mut item).copied();

        if is_one_line && keeps_layout && is_hole_step {
            if self.known.len() == MOST_KNOWN_LINES {
                self.known.clear();
            }
            self.known.insert(key.bytes.to_vec(), item);
        }
        rest
    }

    fn read_afresh<'a>(
        &mut self,
        text: &'a str,
        grammar: &Grammar,
        mut take: impl FnMut(&Line<'a>, &Item),
    ) -> &'a str {
        let nesting = self.cursor.nesting;
        let (lines, rest) = self.cursor.read(text, grammar.template.as_ref());

        // The same line may mean something else in a fence, a bracket or thinking.
        if self.cursor.nesting != nesting {
            self.known.clear();
        }

        for line in &lines {
            for item in &classify(line.text, grammar) {
                take(line, item);
            }
        }
        rest
    }
}

impl<'a> Key<'a> {
    fn of(line: &'a str, buffer: &'a mut Vec<u8>) -> Key<'a> {
        let bytes = line.as_bytes();
        let start = bytes
            .iter()
            .position(u8::is_ascii_digit)
            .unwrap_or(bytes.len());
        let len = bytes[start..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();

        let is_large = len >= FEWEST_DIGITS_OF_LARGE_NUMBER && bytes[start] != b'0';
        let large_number = if is_large {
            line[start..start + len].parse().ok()
        } else {
            None
        };
        if large_number.is_none() {
            return Key {
                bytes,
                large_number,
            };
        }

        buffer.clear();
        buffer.extend_from_slice(&bytes[..start]);
        buffer.push(HOLE);
        buffer.extend_from_slice(&bytes[start + len..]);
        Key {
            bytes: buffer,
            large_number,
        }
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
