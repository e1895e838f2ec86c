//! Quoting a caller's text.

use std::borrow::Cow;

/// `text` cut to `most` characters, with `…` after a cut. This keeps a huge input from making a
/// huge message or log line.
pub(crate) fn shorten(text: &str, most: usize) -> Cow<'_, str> {
    // No text has more characters than bytes, so a short one need not be counted.
    if text.len() <= most {
        return text.into();
    }

    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}
