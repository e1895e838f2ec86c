//! A request's query and path, with errors that say what was found and what is allowed.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use axum::http::Uri;
use percent_encoding::percent_decode_str;

use crate::api::response::problem::{Problem, quoted};
use crate::encode::{Template, TemplateError};
use crate::shorten::shorten;

/// The parameters of a request's query, by name.
pub(crate) struct Params(Vec<(&'static str, String)>);

impl Params {
    /// Reads the query of a route that takes the parameters in `known`. An unknown, repeated or
    /// empty one is refused, so that a mistyped or unset `limit` cannot start a huge download.
    pub fn parse(uri: &Uri, known: &[&'static str]) -> Result<Params, Problem> {
        let mut params = Params(Vec::new());
        let pairs = uri.query().unwrap_or_default().split('&');

        for pair in pairs.filter(|pair| !pair.is_empty()) {
            let (name, value) = decode(pair)?;
            let Some(name) = known.iter().find(|known| **known == name) else {
                return Err(unknown(&name, known));
            };
            if params.get(name).is_some() {
                let detail = format!("repeated parameter `{name}`: give it once");
                return Err(Problem::bad_request(detail));
            }
            params.0.push((name, value.into_owned()));
        }
        Ok(params)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(given, _)| *given == name)?;
        Some(value)
    }

    /// The parameter `name` as a [`number`], if it is given.
    pub fn number<T>(&self, name: &str, allowed: RangeInclusive<T>) -> Result<Option<T>, Problem>
    where
        T: FromStr + PartialOrd + Display,
    {
        let text = self.get(name);
        text.map(|text| number(name, text, allowed)).transpose()
    }

    /// The parameter `template`, if it is given.
    pub fn template(&self) -> Result<Option<Template>, Problem> {
        let Some(text) = self.get("template") else {
            return Ok(None);
        };

        match Template::parse(text) {
            Ok(template) => Ok(Some(template)),
            Err(error @ TemplateError::MissingHole(_)) => {
                let advice =
                    "curl drops braces from a URL, so use --url-query 'template={from} to {to}'";
                Err(Problem::bad_value(
                    "template",
                    text,
                    format!("{error}. {advice}"),
                ))
            }
            Err(error) => Err(Problem::bad_value("template", text, error)),
        }
    }
}

/// The name and the value in `name=value`.
fn decode(pair: &str) -> Result<(Cow<'_, str>, Cow<'_, str>), Problem> {
    let mut decoded = form_urlencoded::parse(pair.as_bytes());
    let (name, value) = decoded.next().unwrap_or_default();
    let refusal = |fault| Problem::bad_request(format!("the parameter {} {fault}", quoted(&name)));

    if value.trim().is_empty() {
        return Err(refusal("is empty: give it a value, or leave it out"));
    }
    // `form_urlencoded` replaces bytes that are not UTF-8 without telling.
    if percent_decode_str(pair).decode_utf8().is_err() {
        return Err(refusal("is not UTF-8: percent-encode its text as UTF-8"));
    }
    Ok((name, value))
}

fn unknown(name: &str, known: &[&str]) -> Problem {
    let name = shorten(name, 48);
    let expected = match known {
        [] => "none".to_owned(),
        _ => format!("one of `{}`", known.join("`, `")),
    };
    Problem::bad_request(format!("unknown parameter `{name}`, expected {expected}"))
}

/// The whole number in `text`, which is the value of `name`. Spaces around it and leading zeros are
/// allowed.
pub(crate) fn number<T>(name: &str, text: &str, allowed: RangeInclusive<T>) -> Result<T, Problem>
where
    T: FromStr + PartialOrd + Display,
{
    let text = text.trim();
    if is_digits(text)
        && let Ok(number) = text.parse()
        && allowed.contains(&number)
    {
        return Ok(number);
    }

    let (least, most) = allowed.into_inner();
    let advice = format!("send a whole number from {least} to {most}");
    Err(Problem::bad_value(name, text, advice))
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
