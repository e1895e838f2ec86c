//! Quoting a caller's text.

use std::borrow::Cow;

/// `text` cut to `most` characters, so that a huge input cannot make a huge message or log line.
pub(crate) fn shorten(text: &str, most: usize) -> Cow<'_, str> {
    match (text.len() > most)
        .then(|| text.char_indices().nth(most))
        .flatten()
    {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}
