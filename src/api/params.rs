//! A request's query and path, with errors that say what was found and what is allowed.

use std::error::Error;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use axum::extract::{FromRequestParts, Query};
use axum::http::request::Parts;
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;

use super::problem::{Problem, quoted};
use crate::encode::{Template, TemplateError};

/// axum's `Query`, which also refuses what is empty or not UTF-8. With `deny_unknown_fields` on
/// `T`, a mistyped or unset `limit` cannot start a huge download.
pub(super) struct Params<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Params<T>, Problem> {
        for pair in parts.uri.query().unwrap_or_default().split('&') {
            let Some((name, value)) = form_urlencoded::parse(pair.as_bytes()).next() else {
                continue;
            };
            let fault = match percent_decode_str(pair).decode_utf8() {
                _ if name.len() > 48 => "is unknown: see /openapi.yaml",
                _ if value.trim().is_empty() => "is empty: give it a value, or leave it out",
                Err(_) => "is not UTF-8: percent-encode its text as UTF-8",
                Ok(_) => continue,
            };
            return Err(Problem::bad_request(format!(
                "the parameter {} {fault}",
                quoted(&name)
            )));
        }
        Query::try_from_uri(&parts.uri)
            .map(|Query(params)| Params(params))
            .map_err(|rejection| {
                // Every value is taken as text, so serde finds only unknown and repeated names.
                let error = rejection
                    .source()
                    .map(ToString::to_string)
                    .unwrap_or_default();
                Problem::bad_request(match error.split_once("unknown field") {
                    Some((_, rest)) => format!(
                        "unknown parameter{}",
                        rest.replace("there are no fields", "expected none")
                    ),
                    None => {
                        error.replace("duplicate field", "repeated parameter") + ": give it once"
                    }
                })
            })
    }
}

/// Spaces around it and leading zeros are no errors.
pub(super) fn number<T: FromStr + PartialOrd + Display>(
    name: &str,
    text: &str,
    allowed: RangeInclusive<T>,
) -> Result<T, Problem> {
    let text = text.trim();
    text.parse()
        .ok()
        .filter(|number| is_digits(text) && allowed.contains(number))
        .ok_or_else(|| {
            let why = format!(
                "send a whole number from {} to {}",
                allowed.start(),
                allowed.end()
            );
            Problem::bad_value(name, text, why)
        })
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn template(text: &str) -> Result<Template, Problem> {
    Template::parse(text).map_err(|error| {
        let hint = match error {
            TemplateError::MissingHole(_) => {
                ". curl drops braces from a URL, so use --url-query 'template={from} to {to}'"
            }
            _ => "",
        };
        Problem::bad_value("template", text, format!("{error}{hint}"))
    })
}
