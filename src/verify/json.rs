//! Takes a JSON body apart into the texts that may hold moves.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anstream::adapter::strip_str;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Value, value::RawValue};

use super::tokens::{Token::*, Tokens};
use crate::letter_case::{is_same, strip_prefix};

/// Each level parses its text again, so what is nested deeper is read as plain text.
const MOST_LEVELS: u32 = 16;

/// The most bytes in an object or array that is one move.
const MOST_MOVE_BYTES: usize = 2048;

/// Members whose names begin so are dropped.
const THINKING: [&str; 2] = ["reasoning", "thinking"];

pub(super) struct Walk<'a> {
    /// The part of the body whose lines are not counted yet.
    rest: &'a str,
    line: u64,
    has_empty_list: bool,
    /// Takes a text, its first line and its member.
    read: &'a mut dyn FnMut(&str, u64, u32),
}

impl<'a> Walk<'a> {
    /// Gives `read` each text, and tells whether a list of moves is empty. `None` if it is not JSON.
    pub fn through(body: &'a str, read: &'a mut dyn FnMut(&str, u64, u32)) -> Option<bool> {
        let root = serde_json::from_str::<&RawValue>(body).ok()?.get();
        let mut walk = Walk {
            rest: body,
            line: 1,
            has_empty_list: is_empty_array(root),
            read,
        };
        walk.value(root, 0, 0, true);
        Some(walk.has_empty_list)
    }

    /// The items of an array are one member, unless they are texts of several lines.
    fn value(&mut self, json: &'a str, member: u32, level: u32, is_item: bool) {
        let is_short = json.len() <= MOST_MOVE_BYTES && !json.contains("\\n");
        let inside = json.get(1..).unwrap_or_default().trim_start();
        match json.as_bytes()[0] {
            b'"' => {
                let mut parser = serde_json::Deserializer::from_str(json);
                // Half of a surrogate pair cannot be decoded.
                if parser
                    .deserialize_str(Text(|text: &str| self.text(json, text, member)))
                    .is_err()
                {
                    self.emit(json, json, member);
                }
            }
            b'[' | b'{' if level == MOST_LEVELS => self.emit(json, json, member),
            // Brackets in brackets are read as they stand, since only all of them tell a position.
            b'[' if inside.starts_with('[') && !json.contains(['{', '\\']) => {
                self.emit(json, json, member)
            }
            b'[' | b'{' if is_short && is_one_move(json, is_item) => {
                let on_one_line = serde_json::from_str::<Value>(json).map(|it| it.to_string());
                self.emit(json, on_one_line.as_deref().unwrap_or(json), member);
            }
            b'[' | b'{' => each_child(json, |name, child| match name {
                None => self.value(child, member, level + 1, true),
                Some(name)
                    if THINKING
                        .iter()
                        .any(|word| strip_prefix(name, word).is_some()) => {}
                Some(name) => {
                    self.has_empty_list |= is_same(name, "moves") && is_empty_array(child);
                    self.value(child, mix(member, name), level + 1, false);
                }
            }),
            _ => {}
        }
    }

    fn text(&mut self, json: &str, text: &str, member: u32) {
        let plain = text.contains('\x1b').then(|| strip_str(text).to_string());
        let member = if text.trim().contains('\n') {
            mix(member, self.rest.len())
        } else {
            member
        };
        self.emit(json, plain.as_deref().unwrap_or(text), member);
    }

    fn emit(&mut self, json: &str, text: &str, member: u32) {
        let (above, rest) = self
            .rest
            .split_at(json.as_ptr().addr() - self.rest.as_ptr().addr());
        (self.line, self.rest) = (self.line + above.matches('\n').count() as u64, rest);
        (self.read)(text, self.line, member);
    }
}

fn mix(member: u32, part: impl std::hash::Hash) -> u32 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((member, part)) as u32
}

fn is_empty_array(json: &str) -> bool {
    json.strip_prefix('[')
        .is_some_and(|inside| inside.trim_start() == "]")
}

/// An object that is no item of an array, and holds more than values, only says what the puzzle is.
fn is_one_move(json: &str, is_item: bool) -> bool {
    let (mut count, mut values, mut pegs, mut has_disk) = (0, 0, 0, false);
    each_child(json, |name, child| {
        count += 1;
        values += usize::from(!child.contains([' ', '[', '{', ',']));
        let word = name.map(|name| Tokens::of(name).all[0]);
        pegs += usize::from(matches!(word, Some(From | Source | To | Target)));
        has_disk |= word == Some(Disk);
    });
    match (json.starts_with('['), is_item) {
        (true, _) => is_item && count <= 4 && values == count,
        (_, true) => pegs >= 1 && values == count || (pegs >= 2 || has_disk) && json.len() < 512,
        _ => pegs >= 2 && values == count,
    }
}

/// Each member of an object with its name, or each item of an array, as unparsed text.
fn each_child<'a>(json: &'a str, visit: impl FnMut(Option<&str>, &'a str)) {
    // The whole body has been parsed before, so this cannot fail.
    let _ = serde_json::Deserializer::from_str(json).deserialize_any(Children(visit));
}

/// Lends a string, since a copy of a long one would not fit in memory.
struct Text<F>(F);

impl<F: FnOnce(&str)> Visitor<'_> for Text<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        (self.0)(text);
        Ok(())
    }
}

struct Children<F>(F);

impl<'a, F: FnMut(Option<&str>, &'a str)> Visitor<'a> for Children<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            (self.0)(None, item.get());
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<(), A::Error> {
        while let Some((name, value)) = members.next_entry::<&RawValue, &RawValue>()? {
            (self.0)(Some(name.get().trim_matches('"')), value.get());
        }
        Ok(())
    }
}
