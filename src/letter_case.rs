//! What it means for two texts to differ only in letter case.

/// The letters of `text` in a form that is the same for every letter case. They go through upper
/// case first, because some letters have two lower-case forms, such as σ and ς.
pub(crate) fn fold(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
}

/// What follows `prefix` in `text`, if it starts with that in any letter case.
pub(crate) fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    // ASCII can be compared byte for byte, which is far faster than folding.
    let pairs = text.bytes().zip(prefix.bytes());
    let same_bytes = pairs
        .take_while(|(one, other)| one.is_ascii() && one.eq_ignore_ascii_case(other))
        .count();
    let text = &text[same_bytes..];
    let prefix = &prefix[same_bytes..];

    // If both go on in ASCII, the comparison stopped at a real difference. Folding cannot undo it.
    let differs_in_ascii = starts_with_ascii(text) && starts_with_ascii(prefix);
    if differs_in_ascii {
        return None;
    }
    strip_folded_prefix(text, prefix)
}

pub(crate) fn is_same(one: &str, other: &str) -> bool {
    strip_prefix(one, other) == Some("")
}

/// As [`strip_prefix`], for any script. One letter may fold to several, as ß does to ss. The prefix
/// must cover all of them, since `text` cannot be cut inside a letter.
fn strip_folded_prefix<'a>(mut text: &'a str, prefix: &str) -> Option<&'a str> {
    let mut wanted = fold(prefix).peekable();

    while wanted.peek().is_some() {
        let letter_bytes = text.chars().next()?.len_utf8();
        let (letter, rest) = text.split_at(letter_bytes);
        if !fold(letter).all(|found| wanted.next() == Some(found)) {
            return None;
        }
        text = rest;
    }
    Some(text)
}

fn starts_with_ascii(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii)
}
