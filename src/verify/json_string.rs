//! Follows a text for as long as it may be one JSON string, and gives that string's text.

use std::ops::Range;

/// Reading a text two ways halves the speed, so past this many characters a string is only a string.
const LONG: u64 = 64 * 1024;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum State {
    #[default]
    Before,
    Inside,
    Escape,
    /// In `\uXXXX`: how many digits have come, and their value.
    Code(u8, u16),
    After,
    /// The text is something else.
    Not,
}

#[derive(Default)]
pub(super) struct JsonString {
    pub state: State,
    /// How many characters have been between the quotes.
    len: u64,
    /// The first half of a surrogate pair.
    surrogate: Option<u16>,
}

impl JsonString {
    pub fn is_long(&self) -> bool {
        self.len > LONG
    }

    /// Adds what `text` spells to `content`. Returns the part of `text` that made the string long.
    pub fn unescape(&mut self, text: &str, content: &mut String) -> Range<usize> {
        let mut excess = 0..0;
        for (at, character) in text.char_indices() {
            self.state = match (self.state, character) {
                (State::Before | State::After, ' ' | '\t' | '\r' | '\n') => self.state,
                (State::Before, '"') => State::Inside,
                (State::Inside, '"') => State::After,
                (State::Inside, '\\') => State::Escape,
                (State::Inside, ' '..) => {
                    content.extend(self.surrogate.take().map(|_| char::REPLACEMENT_CHARACTER));
                    content.push(character);
                    State::Inside
                }
                (State::Escape, 'u') => State::Code(0, 0),
                (State::Escape, _) => match "\"\\/bfnrt".find(character) {
                    Some(index) => self.push_unit(b"\"\\/\x08\x0c\n\r\t"[index].into(), content),
                    None => State::Not,
                },
                (State::Code(count, value), _) => match character.to_digit(16) {
                    Some(digit) if count == 3 => self.push_unit(value * 16 + digit as u16, content),
                    Some(digit) => State::Code(count + 1, value * 16 + digit as u16),
                    None => State::Not,
                },
                _ => State::Not,
            };
            match self.state {
                State::Not => break,
                State::Before | State::After => continue,
                _ => self.len += 1,
            }
            if self.is_long() {
                excess =
                    if excess.is_empty() { at } else { excess.start }..at + character.len_utf8();
            }
        }
        excess
    }

    fn push_unit(&mut self, unit: u16, content: &mut String) -> State {
        let is_first_half = (0xD800..0xDC00).contains(&unit);
        let waiting = std::mem::replace(&mut self.surrogate, is_first_half.then_some(unit));
        let decoded =
            char::decode_utf16(waiting.into_iter().chain((!is_first_half).then_some(unit)));
        content.extend(decoded.map(|found| found.unwrap_or(char::REPLACEMENT_CHARACTER)));
        State::Inside
    }
}
