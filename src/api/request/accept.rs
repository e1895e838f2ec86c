//! Which format a request asks for, by `format` or by `Accept`.

use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use mediatype::{MediaType, MediaTypeList, ReadParams, names};

use super::params::Params;
use crate::api::response::problem::{Problem, quoted};
use crate::encode::Format;

/// For an answer that depends only on the URL and on `Accept`.
pub(crate) const CACHEABLE: [(HeaderName, HeaderValue); 2] = [
    (header::VARY, HeaderValue::from_static("Accept")),
    (
        header::CACHE_CONTROL,
        HeaderValue::from_static("public, max-age=86400"),
    ),
];

pub(crate) const JSON_OR_TEXT: &[Format] = &[Format::Json, Format::Text];

/// What `Accept` can pick, in the order that settles a tie.
const MEDIA_TYPES: [(&str, Format); 5] = [
    ("application/json", Format::Json),
    ("text/plain", Format::Text),
    ("application/x-ndjson", Format::Ndjson),
    ("application/jsonl", Format::Ndjson),
    ("text/csv", Format::Csv),
];

/// The one of the `offered` formats that the query names, or else that `Accept` prefers.
pub(crate) fn format(
    params: &Params,
    headers: &HeaderMap,
    offered: &[Format],
) -> Result<Format, Problem> {
    match named_format(params, offered)? {
        Some(format) => Ok(format),
        None => preferred_format(headers, offered),
    }
}

/// The parameter `format`, if it is given.
pub(crate) fn named_format(params: &Params, offered: &[Format]) -> Result<Option<Format>, Problem> {
    let Some(name) = params.get("format").map(str::trim) else {
        return Ok(None);
    };

    let is_named = |format: &&Format| format.name().eq_ignore_ascii_case(name);
    if let Some(&format) = offered.iter().find(is_named) {
        return Ok(Some(format));
    }

    let names: Vec<&str> = offered.iter().map(|format| format.name()).collect();
    let advice = format!("send one of {}", names.join(", "));
    Err(Problem::bad_value("format", name, advice))
}

fn preferred_format(headers: &HeaderMap, offered: &[Format]) -> Result<Format, Problem> {
    let accept = accept_text(headers);
    let Some(ranges) = media_ranges(&accept) else {
        return Ok(Format::Json);
    };

    let mut best = None;
    let mut best_quality = 0.0;
    for (media_type, format) in media_types(offered) {
        let quality = quality(&ranges, media_type);
        if quality > best_quality {
            best = Some(format);
            best_quality = quality;
        }
    }
    best.ok_or_else(|| not_acceptable(&accept, offered))
}

fn media_types(offered: &[Format]) -> impl Iterator<Item = (&'static str, Format)> {
    let all = MEDIA_TYPES.into_iter();
    all.filter(|(_, format)| offered.contains(format))
}

fn not_acceptable(accept: &str, offered: &[Format]) -> Problem {
    let types: Vec<&str> = media_types(offered).map(|(name, _)| name).collect();
    let detail = format!(
        "Accept is {}: send one of {}",
        quoted(accept),
        types.join(", ")
    );
    Problem::new(StatusCode::NOT_ACCEPTABLE, detail).with_header(header::VARY, "Accept")
}

/// Whether a browser asks: HTML is named, and liked at least as well as JSON.
pub(crate) fn prefers_html(headers: &HeaderMap) -> bool {
    let accept = accept_text(headers);
    let Some(ranges) = media_ranges(&accept) else {
        return false;
    };

    let is_html = |range: &MediaRange| range.pattern.ty == "text" && range.pattern.subty == "html";
    let html = quality(&ranges, "text/html");
    let is_preferred = html > 0.0 && html >= quality(&ranges, "application/json");
    ranges.iter().any(is_html) && is_preferred
}

/// All `Accept` headers as one list. Empty elements are left out, because RFC 9110 allows them and
/// the parser does not.
fn accept_text(headers: &HeaderMap) -> String {
    let values = headers.get_all(header::ACCEPT).iter();
    let elements: Vec<&str> = values
        .flat_map(HeaderValue::to_str)
        .flat_map(|value| value.split(','))
        .map(str::trim)
        .filter(|element| !element.is_empty())
        .collect();
    elements.join(",")
}

/// One element of `Accept`, such as `text/*;q=0.5`.
struct MediaRange<'a> {
    pattern: MediaType<'a>,
    quality: f32,
}

/// The elements of `accept`, in their order of precedence. `None` if there is none, or if one is
/// malformed.
fn media_ranges(accept: &str) -> Option<Vec<MediaRange<'_>>> {
    let mut ranges = Vec::new();
    for pattern in MediaTypeList::new(accept) {
        ranges.push(MediaRange::new(pattern.ok()?)?);
    }
    if ranges.is_empty() {
        return None;
    }

    ranges.sort_by_key(MediaRange::precedence);
    Some(ranges)
}

/// How well `media_type` is liked, by the first of `ranges` that covers it.
fn quality(ranges: &[MediaRange], media_type: &str) -> f32 {
    let first = ranges.iter().find(|range| range.covers(media_type));
    first.map_or(0.0, |range| range.quality)
}

impl MediaRange<'_> {
    /// `None` if its q is not a number from 0 to 1.
    fn new(pattern: MediaType<'_>) -> Option<MediaRange<'_>> {
        let quality = match pattern.get_param(names::Q) {
            Some(q) => q.as_str().parse().ok()?,
            None => 1.0,
        };
        if !(0.0..=1.0).contains(&quality) {
            return None;
        }
        Some(MediaRange { pattern, quality })
    }

    fn covers(&self, media_type: &str) -> bool {
        let (main, sub) = media_type.split_once('/').unwrap_or_default();
        let covers_main = self.pattern.ty == "*" || self.pattern.ty == main;
        let covers_sub = self.pattern.subty == "*" || self.pattern.subty == sub;
        covers_main && covers_sub && self.pattern.suffix.is_none()
    }

    /// The more specific a range is, the earlier it sorts. But `text/plain;format=flowed` is about
    /// a variant that we do not send, so it comes last, and counts only where no other range does.
    fn precedence(&self) -> [bool; 4] {
        [
            self.has_foreign_parameter(),
            self.pattern.ty == "*",
            self.pattern.subty == "*",
            self.pattern.get_param(names::CHARSET).is_none(),
        ]
    }

    /// Whether it has a parameter other than q and `charset=utf-8`.
    fn has_foreign_parameter(&self) -> bool {
        self.pattern.params().any(|(name, value)| {
            let is_utf8 =
                name == names::CHARSET && value.unquoted_str().eq_ignore_ascii_case("utf-8");
            name != names::Q && !is_utf8
        })
    }
}
