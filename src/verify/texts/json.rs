//! Takes a JSON body apart.
//!
//! Values stay unparsed slices of the body until they are needed, since a parsed tree of 2 MiB of
//! small arrays would take over 30 MiB.

use std::fmt;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Text, Texts};
use crate::letter_case::{is_same, strip_prefix};
use crate::shorten::shorten;
use crate::verify::lines::{END_OF_ITEM, count_line_breaks};

/// Each level parses its part of the body again, so deeper values are read as plain text.
const MOST_LEVELS: usize = 12;

/// Past so many texts, the body is read as plain text, so that their number is bounded.
const MOST_TEXTS: usize = 4096;

/// An item of an array that is longer than this is no single move.
const MOST_ITEM_BYTES: usize = 2048;

/// `None` if the body is not JSON, or is best read as it stands.
pub(super) fn take_apart(body: &str) -> Option<Texts<'_>> {
    let root = serde_json::from_str::<&RawValue>(body).ok()?.get();
    if is_empty_array(root) {
        return Some(Texts {
            all: Vec::new(),
            has_empty_list: true,
        });
    }
    if is_one_record(root) {
        return None;
    }

    let mut splitter = Splitter {
        texts: Texts::default(),
        uncounted: body,
        line: 1,
    };
    splitter.add_value(root, "", 0);

    let is_bounded = splitter.texts.all.len() < MOST_TEXTS;
    is_bounded.then_some(splitter.texts)
}

struct Splitter<'a> {
    texts: Texts<'a>,
    /// The rest of the body, from the last value whose line was asked for.
    uncounted: &'a str,
    /// The line on which `uncounted` starts.
    line: u64,
}

impl<'a> Splitter<'a> {
    fn add_value(&mut self, json: &'a str, path: &str, level: usize) {
        if self.texts.all.len() >= MOST_TEXTS {
            return;
        }

        match json.as_bytes().first() {
            Some(b'"') => self.add_string(json, path),
            Some(b'[' | b'{') if level == MOST_LEVELS => self.add_as_it_stands(json),
            Some(b'[') if is_array_of_arrays(json) => self.add_as_it_stands(json),
            Some(b'[') => self.add_array(json, path, level),
            Some(b'{') if !is_thinking(json) => self.add_object(json, path, level),
            _ => {}
        }
    }

    fn add_string(&mut self, json: &str, path: &str) {
        let path = if path.is_empty() { "." } else { path };
        self.texts.all.push(Text {
            content: unescaped(json).into(),
            first_line: 1,
            path: Some(path.to_owned()),
        });
    }

    fn add_as_it_stands(&mut self, json: &'a str) {
        let first_line = self.line_of(json);
        self.texts.all.push(Text {
            content: json.into(),
            first_line,
            path: None,
        });
    }

    fn add_object(&mut self, json: &'a str, path: &str, level: usize) {
        each_child(json, |name, value| {
            if is_same(name, "moves") && is_empty_array(value) {
                self.texts.has_empty_list = true;
            } else if !names_thinking(name) {
                let path = format!("{path}.{}", shorten(name, 24));
                self.add_value(value, &path, level + 1);
            }
        });
    }

    /// The short items of an array are the lines of one text: `["A -> B", "A -> C"]`. Any other
    /// item, such as a whole reply among `choices`, is taken apart on its own.
    fn add_array(&mut self, json: &'a str, path: &str, level: usize) {
        let first_line = self.line_of(json);
        let mut content = String::new();
        let mut last_line = first_line;
        let mut index = 0;

        each_child(json, |_, item| {
            if is_one_line(item) {
                // Each item keeps the number of its line in the body.
                let line = self.line_of(item);
                content.extend((last_line..line).map(|_| '\n'));
                content.push_str(&as_one_line(item, level));
                content.push(END_OF_ITEM);
                last_line = line;
            } else {
                self.add_value(item, &format!("{path}[{index}]"), level + 1);
            }
            index += 1;
        });

        self.texts.all.push(Text {
            content: content.into(),
            first_line,
            path: None,
        });
    }

    /// The line of the body on which `json` starts. Values must be asked for in the body's order.
    fn line_of(&mut self, json: &'a str) -> u64 {
        let offset = json.as_ptr().addr() - self.uncounted.as_ptr().addr();
        let (above, rest) = self.uncounted.split_at(offset);

        self.line += count_line_breaks(above);
        self.uncounted = rest;
        self.line
    }
}

/// `{"from": "A", "to": "C"}` or `[1, 0, 2]`, which may be one move. Each of its values could be a
/// peg's name.
fn is_one_record(json: &str) -> bool {
    if json.starts_with('"') || json.len() > MOST_ITEM_BYTES {
        return false;
    }

    let mut has_only_names = true;
    each_child(json, |name, value| {
        let value = value.trim_matches('"');
        let has_marks = value.contains([',', '[', '{', '\\', '>', '→']);
        let is_phrase = value.contains(' ') && !matches!(name, "from" | "to");
        has_only_names &= !has_marks && !is_phrase;
    });
    has_only_names
}

/// `[[1,0,2], [2,0,1]]`. Only all its brackets together tell moves from a position.
fn is_array_of_arrays(json: &str) -> bool {
    let inside = json[1..].trim_start();
    inside.starts_with('[') && !json.contains(['{', '\\'])
}

fn is_empty_array(json: &str) -> bool {
    json.strip_prefix('[')
        .is_some_and(|inside| inside.trim_start() == "]")
}

/// `"reasoning_content"` as the name of a member, or `"thinking"` as an object's type.
fn names_thinking(name: &str) -> bool {
    strip_prefix(name, "reasoning").is_some() || strip_prefix(name, "thinking").is_some()
}

/// `{"type": "reasoning", …}` or `{"thought": true, …}`.
fn is_thinking(json: &str) -> bool {
    let mut is_thinking = false;
    each_child(json, |name, value| match name {
        "type" => is_thinking |= names_thinking(value.trim_matches('"')),
        "thought" => is_thinking |= value == "true",
        _ => {}
    });
    is_thinking
}

/// Whether an array's item is short, and has no string that goes on after a line break.
fn is_one_line(item: &str) -> bool {
    let mut after_breaks = item.split("\\n").skip(1);
    item.len() <= MOST_ITEM_BYTES && after_breaks.all(|after| after.starts_with('"'))
}

/// An item of an array without its escapes, its thinking and its line breaks.
fn as_one_line(item: &str, level: usize) -> String {
    let mut parts = Vec::new();
    match item.as_bytes().first() {
        Some(b'"') => unescaped(item).replace(['\n', '\r'], " "),
        Some(b'{') if is_thinking(item) => String::new(),
        Some(b'{') if level < MOST_LEVELS => {
            each_child(item, |name, value| {
                if !names_thinking(name) {
                    parts.push(format!("{name}: {}", as_one_line(value, level + 1)));
                }
            });
            format!("{{{}}}", parts.join(", "))
        }
        Some(b'[') if level < MOST_LEVELS => {
            each_child(item, |_, value| parts.push(as_one_line(value, level + 1)));
            format!("[{}]", parts.join(", "))
        }
        _ => item.replace(['\n', '\r'], " "),
    }
}

/// A string with half of a surrogate pair cannot be decoded, and is read as it stands.
fn unescaped(string: &str) -> String {
    serde_json::from_str(string).unwrap_or_else(|_| string.to_owned())
}

/// Visits each member of an object with its name, or each item of an array with an empty name.
fn each_child<'a>(json: &'a str, visit: impl FnMut(&'a str, &'a str)) {
    // The whole body has been parsed before, so this fails only for a value without children.
    let _ = serde_json::Deserializer::from_str(json).deserialize_any(Children(visit));
}

struct Children<F>(F);

impl<'a, F: FnMut(&'a str, &'a str)> Visitor<'a> for Children<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            (self.0)("", item.get());
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<(), A::Error> {
        while let Some((name, value)) = members.next_entry::<&RawValue, &RawValue>()? {
            (self.0)(name.get().trim_matches('"'), value.get());
        }
        Ok(())
    }
}
