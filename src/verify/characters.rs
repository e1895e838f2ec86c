//! What every stage takes for a blank, for the same letter, and for the edge of a word.

/// The length of the white space, invisible marks and terminal colours that `text` starts with.
/// A line break is not blank.
#[inline]
pub(super) fn blank_len(text: &str) -> usize {
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let len = match first {
            '\n' | '!'..='~' => break,
            '\x1b' => match rest[1..].strip_prefix('[') {
                Some(code) => match leading(code, |byte| matches!(byte, b'0'..=b'9' | b';')) {
                    len if code[len..].starts_with('m') => len + 3,
                    _ => break,
                },
                None => break,
            },
            '\u{200b}' | '\u{fe0f}' | '\u{feff}' => first.len_utf8(),
            _ if first.is_whitespace() => first.len_utf8(),
            _ => break,
        };
        rest = &rest[len..];
    }
    text.len() - rest.len()
}

/// One character for all the cases of a letter.
pub(super) fn fold(character: char) -> char {
    match character {
        ..='\x7f' => character.to_ascii_lowercase(),
        'ς' => 'σ',
        _ if character.is_uppercase() => character.to_lowercase().next().unwrap_or(character),
        _ => character,
    }
}

/// Chinese, Japanese and Korean are ruled out first, since that takes no table.
pub(super) fn is_cased(character: char) -> bool {
    !matches!(character, '\u{2e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7ff}')
        && (character.is_lowercase() || character.is_uppercase())
}

/// Whether `at` is not inside a number or a word. A capital after a small letter starts a word,
/// and so does every character of a script without capitals.
pub(super) fn is_edge(text: &str, at: usize) -> bool {
    match (text[..at].chars().next_back(), text[at..].chars().next()) {
        (Some('0'..='9'), Some('0'..='9')) => false,
        (Some(before), Some(after)) if is_cased(before) && is_cased(after) => {
            before.is_lowercase() && after.is_uppercase()
        }
        _ => true,
    }
}

pub(super) fn leading(text: &str, counts: impl Fn(u8) -> bool) -> usize {
    text.bytes().position(|byte| !counts(byte)).unwrap_or(text.len())
}

pub(super) fn digits_len(text: &str) -> usize {
    leading(text, |byte| byte.is_ascii_digit())
}

/// Saturates: no peg or disk comes near the limit.
pub(super) fn number(digits: &[u8]) -> u32 {
    let append =
        |sum: u32, digit: &u8| sum.saturating_mul(10).saturating_add(u32::from(digit - b'0'));
    digits.iter().fold(0, append)
}

/// The length of the first line, without its break.
pub(super) fn line_len(text: &str) -> usize {
    memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len())
}

/// As many whole characters as fit in `most` bytes.
#[inline]
pub(super) fn head(text: &str, most: usize) -> &str {
    (0..=most.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}
