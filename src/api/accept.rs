//! Which format a request asks for, by `format` or by `Accept`.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use mediatype::{MediaType, MediaTypeList, ReadParams, names};
use serde::{Deserialize, de::IgnoredAny};

use super::params::Params;
use super::problem::{Problem, quoted};
use crate::encode::Format;

/// For an answer that depends only on the URL and on `Accept`.
pub(super) const CACHEABLE: [(HeaderName, HeaderValue); 2] = [
    (header::VARY, HeaderValue::from_static("Accept")),
    (
        header::CACHE_CONTROL,
        HeaderValue::from_static("public, max-age=86400"),
    ),
];

pub(super) const JSON_OR_TEXT: &[Format] = &[Format::Json, Format::Text];

/// What `Accept` can pick, in the order that settles a tie.
const MEDIA_TYPES: [(&str, Format); 5] = [
    ("application/json", Format::Json),
    ("text/plain", Format::Text),
    ("application/x-ndjson", Format::Ndjson),
    ("application/jsonl", Format::Ndjson),
    ("text/csv", Format::Csv),
];

/// The format of a route that has no other parameters than the puzzle's and `format`.
pub(super) enum JsonOrText {
    Json,
    Text,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "`Puzzle` reads its own parameters")]
struct Query {
    pegs: Option<IgnoredAny>,
    from: Option<IgnoredAny>,
    to: Option<IgnoredAny>,
    names: Option<IgnoredAny>,
    format: Option<String>,
}

impl<S: Sync> FromRequestParts<S> for JsonOrText {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<JsonOrText, Problem> {
        let Params(query) = Params::<Query>::from_request_parts(parts, state).await?;
        let format = format(query.format.as_deref(), &parts.headers, JSON_OR_TEXT)?;
        Ok(if format == Format::Text {
            JsonOrText::Text
        } else {
            JsonOrText::Json
        })
    }
}

/// The format that is `named`, or else the one that `headers` prefer.
pub(super) fn format(
    named: Option<&str>,
    headers: &HeaderMap,
    offered: &[Format],
) -> Result<Format, Problem> {
    if let Some(name) = named.map(str::trim) {
        let found = offered
            .iter()
            .find(|format| format.name().eq_ignore_ascii_case(name));
        return found.copied().ok_or_else(|| {
            let names: Vec<&str> = offered.iter().map(|format| format.name()).collect();
            Problem::bad_value("format", name, format!("send one of {}", names.join(", ")))
        });
    }
    let accept = accept(headers);
    let Some(ranges) = ranges(&accept) else {
        return Ok(Format::Json);
    };
    let candidates = MEDIA_TYPES
        .iter()
        .filter(|(_, format)| offered.contains(format));
    let rated = candidates
        .clone()
        .map(|&(media_type, format)| (quality(&ranges, media_type), format));
    let best = rated.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|&(quality, _)| quality > 0.0)
        .map(|(_, format)| format)
        .ok_or_else(|| {
            let types: Vec<&str> = candidates.map(|&(media_type, _)| media_type).collect();
            let detail = format!(
                "Accept is {}: send one of {}",
                quoted(&accept),
                types.join(", ")
            );
            Problem::new(StatusCode::NOT_ACCEPTABLE, detail).with_header(header::VARY, "Accept")
        })
}

/// Whether a browser asks: HTML is named, and liked at least as well as JSON.
pub(super) fn prefers_html(headers: &HeaderMap) -> bool {
    ranges(&accept(headers)).is_some_and(|ranges| {
        let html = quality(&ranges, "text/html");
        let is_named = ranges
            .iter()
            .any(|(range, _)| range.ty == "text" && range.subty == "html");
        is_named && html > 0.0 && html >= quality(&ranges, "application/json")
    })
}

/// RFC 9110 has a list's empty elements passed over, and the library refuses them.
fn accept(headers: &HeaderMap) -> String {
    let values = headers
        .get_all(header::ACCEPT)
        .iter()
        .flat_map(HeaderValue::to_str);
    let elements = values.flat_map(|value| value.split(',')).map(str::trim);
    elements
        .filter(|element| !element.is_empty())
        .collect::<Vec<_>>()
        .join(",")
}

/// Each range with its q, the one that counts most first. `None` if there is none, or one is malformed.
fn ranges(accept: &str) -> Option<Vec<(MediaType<'_>, f32)>> {
    let mut ranges = Vec::new();
    for range in MediaTypeList::new(accept) {
        let range = range.ok()?;
        let quality = range
            .get_param(names::Q)
            .map_or(Some(1.0), |q| q.as_str().parse().ok());
        ranges.push((
            range,
            quality.filter(|quality| (0.0..=1.0).contains(quality))?,
        ));
    }
    // A range with a parameter that we do not send is about something else. It can only add to what is taken.
    let is_foreign = |range: &MediaType| {
        let is_ours =
            |name, value: &str| name == names::CHARSET && value.eq_ignore_ascii_case("utf-8");
        range
            .params()
            .any(|(name, value)| name != names::Q && !is_ours(name, &value.unquoted_str()))
    };
    ranges.sort_by_key(|(range, _)| {
        (
            is_foreign(range),
            range.ty == "*",
            range.subty == "*",
            range.get_param(names::CHARSET).is_none(),
        )
    });
    (!ranges.is_empty()).then_some(ranges)
}

fn quality(ranges: &[(MediaType, f32)], media_type: &str) -> f32 {
    let (main, sub) = media_type.split_once('/').unwrap_or_default();
    let covers = |range: &MediaType| {
        (range.ty == "*" || range.ty == main)
            && (range.subty == "*" || range.subty == sub)
            && range.suffix.is_none()
    };
    ranges
        .iter()
        .find(|(range, _)| covers(range))
        .map_or(0.0, |&(_, quality)| quality)
}
