//! A move's line as fixed text and holes. Callers write their own, and each format has one.

use std::fmt;
use std::sync::Arc;

use crate::shorten::shorten;

/// Some fixed text, or a hole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Piece {
    Text(String),
    Step,
    Disk,
    From,
    To,
}

const HOLES: [Piece; 4] = [Piece::Step, Piece::Disk, Piece::From, Piece::To];

impl Piece {
    /// How a hole is written, such as `{from}`. Text has no name.
    fn hole_name(&self) -> &'static str {
        match self {
            Piece::Text(_) => "",
            Piece::Step => "{step}",
            Piece::Disk => "{disk}",
            Piece::From => "{from}",
            Piece::To => "{to}",
        }
    }
}

/// One line with holes for a move, such as `{step}) ring {disk}: {from} => {to}`.
///
/// It has `{from}` and `{to}`, and may have `{step}` and `{disk}`, each once. `{{` and `}}` stand
/// for braces. It displays as text that [`Template::parse`] reads back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Template(Arc<[Piece]>);

impl Template {
    /// The most bytes in a template.
    pub const MAX_BYTES: usize = 200;

    /// Reads a template. Its spaces are kept, and its holes may be in any letter case.
    ///
    /// # Errors
    /// If it is too long, holds a control character other than tab, has a brace that is no part
    /// of a hole, repeats a hole, or lacks `{from}` or `{to}`.
    pub fn parse(text: &str) -> Result<Template, TemplateError> {
        if text.len() > Template::MAX_BYTES {
            return Err(TemplateError::TooLong(text.len()));
        }
        let is_forbidden = |character: &char| character.is_control() && *character != '\t';
        if let Some(control) = text.chars().find(is_forbidden) {
            return Err(TemplateError::ControlCharacter(control));
        }

        let pieces = parse_pieces(text)?;
        for needed in [Piece::From, Piece::To] {
            if !pieces.contains(&needed) {
                return Err(TemplateError::MissingHole(needed.hole_name()));
            }
        }
        Ok(Template(pieces.into()))
    }

    /// No two pieces of text are next to each other, and none is empty.
    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.0
    }
}

fn parse_pieces(mut text: &str) -> Result<Vec<Piece>, TemplateError> {
    let mut pieces = Vec::new();

    while let Some(first) = text.chars().next() {
        if let Some((hole, rest)) = strip_hole(text) {
            if pieces.contains(&hole) {
                return Err(TemplateError::RepeatedHole(hole.hole_name()));
            }
            pieces.push(hole);
            text = rest;
            continue;
        }

        text = strip_character(text, first)?;
        match pieces.last_mut() {
            Some(Piece::Text(fixed)) => fixed.push(first),
            _ => pieces.push(Piece::Text(first.to_string())),
        }
    }
    Ok(pieces)
}

/// The hole that `text` starts with, and what follows it.
fn strip_hole(text: &str) -> Option<(Piece, &str)> {
    HOLES.into_iter().find_map(|hole| {
        let name = hole.hole_name();
        let (start, rest) = text.split_at_checked(name.len())?;
        start.eq_ignore_ascii_case(name).then_some((hole, rest))
    })
}

/// What follows `first`, the character that `text` starts with. A brace must be written twice.
fn strip_character(text: &str, first: char) -> Result<&str, TemplateError> {
    let rest = &text[first.len_utf8()..];
    if !matches!(first, '{' | '}') {
        return Ok(rest);
    }

    rest.strip_prefix(first).ok_or_else(|| {
        let found = text.split_inclusive('}').next().unwrap_or(text);
        TemplateError::StrayBrace(shorten(found, 20).into())
    })
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Piece::Text(text) => f.write_str(&text.replace('{', "{{").replace('}', "}}")),
            hole => f.write_str(hole.hole_name()),
        }
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pieces().iter().try_for_each(|piece| piece.fmt(f))
    }
}

/// The rule that a text breaks, and so is no [`Template`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TemplateError {
    /// It has this many bytes, which is more than [`Template::MAX_BYTES`].
    #[error("it has {0} bytes, and the most allowed is {most}", most = Template::MAX_BYTES)]
    TooLong(usize),
    /// It holds this control character.
    #[error("it holds {0:?}, and a template is one line with no control character but tab")]
    ControlCharacter(char),
    /// This part of it starts with a brace that is neither doubled nor part of a hole.
    #[error(
        "'{0}' is no hole: the holes are {{step}}, {{disk}}, {{from}} and {{to}}, and a brace of \
         your own is written twice"
    )]
    StrayBrace(String),
    /// It has this hole twice.
    #[error("it has {0} twice, and each hole may stand once")]
    RepeatedHole(&'static str),
    /// It lacks this hole.
    #[error("it lacks the hole {0}")]
    MissingHole(&'static str),
}
