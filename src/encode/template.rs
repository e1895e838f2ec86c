//! A move's line as fixed text and holes. Callers write their own, and each format has one.

use std::fmt;
use std::sync::Arc;

use crate::shorten::shorten;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Piece {
    Text(String),
    Step,
    Disk,
    From,
    To,
}

const HOLES: [(&str, Piece); 4] = [
    ("{step}", Piece::Step),
    ("{disk}", Piece::Disk),
    ("{from}", Piece::From),
    ("{to}", Piece::To),
];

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
        if let Some(control) = text
            .chars()
            .find(|&found| found.is_control() && found != '\t')
        {
            return Err(TemplateError::ControlCharacter(control));
        }
        let (mut pieces, mut rest) = (Vec::new(), text);
        while let Some(character) = rest.chars().next() {
            let starts_rest = |name: &str| {
                rest.get(..name.len())
                    .is_some_and(|start| start.eq_ignore_ascii_case(name))
            };
            if let Some((name, hole)) = HOLES.into_iter().find(|(name, _)| starts_rest(name)) {
                if pieces.contains(&hole) {
                    return Err(TemplateError::RepeatedHole(name));
                }
                pieces.push(hole);
                rest = &rest[name.len()..];
                continue;
            }
            let is_doubled = starts_rest("{{") || starts_rest("}}");
            if matches!(character, '{' | '}') && !is_doubled {
                let found = rest.split_inclusive('}').next().unwrap_or(rest);
                return Err(TemplateError::StrayBrace(shorten(found, 20).into()));
            }
            match pieces.last_mut() {
                Some(Piece::Text(text)) => text.push(character),
                _ => pieces.push(Piece::Text(character.to_string())),
            }
            rest = &rest[character.len_utf8() + usize::from(is_doubled)..];
        }
        let [_, _, needed @ ..] = HOLES;
        match needed.into_iter().find(|(_, hole)| !pieces.contains(hole)) {
            Some((name, _)) => Err(TemplateError::MissingHole(name)),
            None => Ok(Template(pieces.into())),
        }
    }

    /// No two pieces of text are next to each other, and none is empty.
    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.0
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Piece::Text(text) => f.write_str(&text.replace('{', "{{").replace('}', "}}")),
            _ => f.write_str(
                HOLES
                    .iter()
                    .find(|(_, hole)| hole == self)
                    .map_or("", |it| it.0),
            ),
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
