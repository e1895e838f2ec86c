//! Stage 1: finds the texts in a body.
//!
//! A plain body is one text. A JSON body has one for each string and each array. Terminal colours
//! and finished thinking are left out here, so no later stage knows of them.

mod colours;
mod json;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub(super) use colours::{LONGEST_COLOUR_CODE, without_colours};

use super::grammar::Wording;
use super::lines::{count_line_breaks, end_of_thinking};

#[derive(Debug)]
pub(super) struct Text<'a> {
    pub content: Cow<'a, str>,
    /// The number of the line on which `content` starts.
    pub first_line: u64,
    /// For a JSON string, its path, such as `.choices[0].text`. Its lines count from its own start,
    /// since the body has them all on one line.
    pub path: Option<String>,
}

#[derive(Debug, Default)]
pub(super) struct Texts<'a> {
    pub all: Vec<Text<'a>>,
    /// Whether the body is `[]` or has `"moves": []`, which is a list without moves.
    pub has_empty_list: bool,
}

/// The texts of a whole body.
pub(super) fn texts<'a>(body: &'a str, template: Option<&Wording>) -> Texts<'a> {
    // A template may itself write JSON, as `"{from}{to}"` does.
    let is_one_move = template.is_some_and(|template| template.is_whole_line(body.trim()));
    let parts = if is_one_move {
        None
    } else {
        json::take_apart(body)
    };

    let Some(mut texts) = parts else {
        return Texts {
            all: vec![plain_text(body, template)],
            has_empty_list: false,
        };
    };
    texts.all = texts
        .all
        .into_iter()
        .map(|text| cleaned(text, template))
        .collect();
    texts
}

/// A body as one text, whatever it is.
pub(super) fn plain_text<'a>(body: &'a str, template: Option<&Wording>) -> Text<'a> {
    let text = Text {
        content: body.into(),
        first_line: 1,
        path: None,
    };
    cleaned(text, template)
}

fn cleaned<'a>(mut text: Text<'a>, template: Option<&Wording>) -> Text<'a> {
    if let Cow::Owned(plain) = without_colours(&text.content) {
        text.content = plain.into();
    }

    let thinking = end_of_thinking(&text.content, template);
    text.first_line += count_line_breaks(&text.content[..thinking]);
    match &mut text.content {
        Cow::Borrowed(content) => *content = &content[thinking..],
        Cow::Owned(content) => content.replace_range(..thinking, ""),
    }
    text
}
