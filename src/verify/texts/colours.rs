//! Removes a terminal's colour codes.
//!
//! Libraries for this also remove all that follows `ESC ]`, as a terminal does. That would let a
//! stray byte hide moves, so only codes that cannot hold text are removed.

use std::borrow::Cow;

const ESCAPE: char = '\x1b';

/// A code is shorter than this, so that a stream need hold back no more to see one whole.
pub(in crate::verify) const LONGEST_COLOUR_CODE: usize = 64;

/// `A -> ESC[1;31mCESC[m` becomes `A -> C`.
pub(in crate::verify) fn without_colours(text: &str) -> Cow<'_, str> {
    let Some((before, escaped)) = text.split_once(ESCAPE) else {
        return text.into();
    };

    let mut plain = String::with_capacity(text.len());
    plain.push_str(before);
    for part in escaped.split(ESCAPE) {
        plain.push_str(after_code(part).unwrap_or(part));
    }
    plain.into()
}

/// What follows a code that sets the colour (`m`), erases (`K`, `J`), goes to the top of the screen
/// (`H`), or resets the font, as `tput sgr0` does with `(B`.
fn after_code(after_escape: &str) -> Option<&str> {
    if let Some(rest) = after_escape.strip_prefix("(B") {
        return Some(rest);
    }

    let parameters = after_escape.strip_prefix('[')?;
    let command = parameters.trim_start_matches(|next| matches!(next, '0'..='9' | ';' | ':'));
    let rest = command.strip_prefix(['m', 'K', 'J', 'H'])?;

    let len = 1 + after_escape.len() - rest.len();
    (len < LONGEST_COLOUR_CODE).then_some(rest)
}
