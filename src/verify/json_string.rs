//! Follows a text for as long as it may be one JSON string, and gives that string's text.

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum JsonString {
    #[default]
    Before,
    Inside,
    Escape,
    /// In `\uXXXX`: how many digits have come, and their value.
    Code(u8, u32),
    After,
    /// The text is something else.
    Not,
}

impl JsonString {
    /// Adds to `content` what `text` spells. Half a surrogate pair waits in `surrogate`.
    pub fn unescape(&mut self, text: &str, surrogate: &mut Option<u16>, content: &mut String) {
        for character in text.chars() {
            let mut unit = |unit: u16| {
                if (0xD800..0xDC00).contains(&unit) {
                    content.extend(surrogate.replace(unit).map(|_| char::REPLACEMENT_CHARACTER));
                } else {
                    let decoded = char::decode_utf16(surrogate.take().into_iter().chain([unit]));
                    content
                        .extend(decoded.map(|found| found.unwrap_or(char::REPLACEMENT_CHARACTER)));
                }
                JsonString::Inside
            };
            *self = match (*self, character) {
                (JsonString::Before | JsonString::After, ' ' | '\t' | '\r' | '\n') => *self,
                (JsonString::Before, '"') => JsonString::Inside,
                (JsonString::Inside, '"') => JsonString::After,
                (JsonString::Inside, '\\') => JsonString::Escape,
                (JsonString::Inside, ' '..) => {
                    content.extend(surrogate.take().map(|_| char::REPLACEMENT_CHARACTER));
                    content.push(character);
                    JsonString::Inside
                }
                (JsonString::Escape, 'u') => JsonString::Code(0, 0),
                (JsonString::Escape, _) => match "\"\\/bfnrt".find(character) {
                    Some(index) => unit(b"\"\\/\x08\x0c\n\r\t"[index].into()),
                    None => JsonString::Not,
                },
                (JsonString::Code(count, value), _) => match character.to_digit(16) {
                    Some(digit) if count == 3 => unit((value * 16 + digit) as u16),
                    Some(digit) => JsonString::Code(count + 1, value * 16 + digit),
                    None => JsonString::Not,
                },
                _ => JsonString::Not,
            };
            if *self == JsonString::Not {
                return;
            }
        }
    }
}
