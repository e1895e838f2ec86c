//! What it means for two texts to differ only in letter case.

/// Through upper case and back, since some letters have two lower-case forms, as σ and ς.
pub(crate) fn fold(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
}

/// What follows `prefix` in `text`, if it starts with that in any letter case.
pub(crate) fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    // ASCII folds byte for byte, and far faster.
    let both = text.bytes().zip(prefix.bytes());
    let same = both.take_while(|(one, other)| one.is_ascii() && one.eq_ignore_ascii_case(other));
    let same = same.count();
    let (mut text, prefix) = (&text[same..], &prefix[same..]);
    if text.starts_with(|first: char| first.is_ascii())
        && prefix.starts_with(|first: char| first.is_ascii())
    {
        return None;
    }
    let mut wanted = fold(prefix).peekable();
    while wanted.peek().is_some() {
        let (letter, rest) = text.split_at(text.chars().next()?.len_utf8());
        text = fold(letter)
            .all(|found| wanted.next() == Some(found))
            .then_some(rest)?;
    }
    Some(text)
}

pub(crate) fn is_same(one: &str, other: &str) -> bool {
    strip_prefix(one, other) == Some("")
}
