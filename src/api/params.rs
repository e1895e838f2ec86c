//! A request's parameters, checked and turned into values.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use axum::extract::{Path, rejection::PathRejection};
use axum::http::Uri;

use super::near_miss;
use super::problem::{Problem, quoted};
use crate::encode::{Template, TemplateError};

/// The path's values as text. Handlers take the failure too, to answer it as a problem.
pub(super) type PathText<T = String> = Result<Path<T>, PathRejection>;

/// A query in which every parameter is known, given once and not empty. Anything else is refused,
/// so that a mistyped or unset `limit` cannot start a huge download.
pub(super) struct Params<'a> {
    uri: &'a Uri,
    pairs: Vec<(Cow<'a, str>, Cow<'a, str>)>,
}

impl<'a> Params<'a> {
    pub fn of(uri: &'a Uri, known: &[&str]) -> Result<Params<'a>, Problem> {
        let mut params = Params { uri, pairs: Vec::new() };
        for (name, value) in form_urlencoded::parse(uri.query().unwrap_or("").as_bytes()) {
            let fault = if !known.contains(&&*name) {
                let takes = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
                format!("is unknown: this route takes {takes}")
            } else if params.text(&name).is_some() {
                "is repeated: give it once".to_owned()
            } else if value.trim().is_empty() {
                "is empty: give it a value, or leave it out".to_owned()
            } else {
                params.pairs.push((name, value));
                continue;
            };
            let meant =
                near_miss::word(&name, known.iter().copied()).filter(|&meant| meant != name);
            return Err(Problem::bad_request(format!("the parameter {} {fault}", quoted(&name)))
                .with_hint(meant));
        }
        Ok(params)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.pairs.iter().find(|(given, _)| given == name).map(|(_, value)| value.trim())
    }

    pub fn number<T: Whole>(
        &self,
        name: &str,
        allowed: RangeInclusive<T>,
    ) -> Result<Option<T>, Problem> {
        self.text(name).map(|text| number(name, text, allowed)).transpose()
    }

    /// A number in the path, where `text` stands.
    pub fn in_path<T: Whole>(
        &self,
        name: &str,
        text: &str,
        allowed: RangeInclusive<T>,
    ) -> Result<T, Problem> {
        number(name, text, allowed).map_err(|problem| problem.with_hint(near_miss::url(self.uri)))
    }

    /// The value with its spaces, which are part of a template.
    pub fn template(&self) -> Result<Option<Template>, Problem> {
        let Some((_, text)) = self.pairs.iter().find(|(given, _)| given == "template") else {
            return Ok(None);
        };
        Template::parse(text).map(Some).map_err(|error| {
            let hint = match error {
                TemplateError::MissingHole(_) => {
                    ". curl drops braces from a URL, so use --url-query 'template={from} to {to}'"
                }
                _ => "",
            };
            Problem::bad_value("template", text, format!("{error}{hint}"))
        })
    }

    /// The same query with another `offset`.
    pub fn with_offset(&self, offset: u128) -> String {
        let others = self.pairs.iter().filter(|(name, _)| name != "offset");
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("offset", &offset.to_string()).extend_pairs(others).finish()
    }
}

pub(super) trait Whole: FromStr + PartialOrd + Display {}
impl Whole for u8 {}
impl Whole for u128 {}

fn number<T: Whole>(name: &str, text: &str, allowed: RangeInclusive<T>) -> Result<T, Problem> {
    let text = text.trim();
    text.parse().ok().filter(|number| is_digits(text) && allowed.contains(number)).ok_or_else(
        || {
            let why =
                format!("it must be a whole number from {} to {}", allowed.start(), allowed.end());
            Problem::bad_value(name, text, why)
        },
    )
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
