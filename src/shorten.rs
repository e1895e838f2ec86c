//! Quoting a caller's text.

/// `text` cut to `most` characters, so that a huge input cannot make a huge message or log line.
pub(crate) fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
