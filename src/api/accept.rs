//! Which format a request asks for, by `format` or by `Accept`.

use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::{body::Body, response::Response};
use headers_accept::Accept;
use mediatype::{MediaTypeBuf, ReadParams, names};

use super::near_miss;
use super::params::Params;
use super::problem::{Problem, quoted};
use crate::encode::Format;

pub(super) const VARY_ACCEPT: (HeaderName, HeaderValue) =
    (header::VARY, HeaderValue::from_static("Accept"));

pub(super) const JSON_OR_TEXT: &[Format] = &[Format::Json, Format::Text];

/// What `Accept` can pick, in the order that settles a tie.
const MEDIA_TYPES: [(&str, &str, Format); 5] = [
    ("application", "json", Format::Json),
    ("text", "plain", Format::Text),
    ("application", "x-ndjson", Format::Ndjson),
    ("application", "jsonl", Format::Ndjson),
    ("text", "csv", Format::Csv),
];

/// An answer that depends only on the URL and on `Accept`.
///
/// Its headers take the place of the request's. hyper reads the next request into the same map
/// again, so a busy connection allocates none.
pub(super) fn cacheable(mut request: HeaderMap, format: Format, body: Body) -> Response {
    request.clear();
    request.reserve(12);
    request.insert(VARY_ACCEPT.0, VARY_ACCEPT.1);
    request.insert(header::CACHE_CONTROL, HeaderValue::from_static("public, max-age=86400"));
    request.insert(header::CONTENT_TYPE, content_type(format));
    let mut response = Response::new(body);
    *response.headers_mut() = request;
    response
}

fn content_type(format: Format) -> HeaderValue {
    HeaderValue::from_static(match format {
        Format::Json | Format::Triples => "application/json",
        Format::Ndjson => "application/x-ndjson",
        Format::Csv => "text/csv; charset=utf-8",
        Format::Text | Format::Sentence | Format::Arrow | Format::Pairs => {
            "text/plain; charset=utf-8"
        }
    })
}

pub(super) fn format(
    params: &Params,
    headers: &HeaderMap,
    offered: &[Format],
) -> Result<Format, Problem> {
    if let Some(name) = params.text("format") {
        return offered
            .iter()
            .copied()
            .find(|format| format.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                let names: Vec<&str> = offered.iter().map(|format| format.name()).collect();
                Problem::bad_value(
                    "format",
                    name,
                    format!("it must be one of {}", names.join(", ")),
                )
                .with_hint(near_miss::word(name, names).map(|meant| format!("format={meant}")))
            });
    }
    // What most programs send needs no parsing.
    let takes_anything = headers.get_all(header::ACCEPT).iter().all(|value| value == "*/*");
    let Some(ranges) = (!takes_anything).then(|| media_ranges(headers)).flatten() else {
        return Ok(Format::Json);
    };
    // Not the library's `negotiate`: it settles a tie by the header's order, and takes
    // `application/json; charset=utf-8` for another type.
    let candidates = MEDIA_TYPES.iter().filter(|(.., format)| offered.contains(format));
    let mut best = (0.0, None);
    for &(main, sub, format) in candidates.clone() {
        let quality = ranges
            .iter()
            .find(|(range, _)| covers(range, main, sub))
            .map_or(0.0, |&(_, quality)| quality);
        if quality > best.0 {
            best = (quality, Some(format));
        }
    }
    best.1.ok_or_else(|| {
        let asked: Vec<&str> = ranges.iter().map(|(range, _)| range.as_str()).collect();
        let types: Vec<String> = candidates.map(|(main, sub, _)| format!("{main}/{sub}")).collect();
        let detail = format!(
            "Accept is {}: this route offers {}",
            quoted(&asked.join(", ")),
            types.join(", ")
        );
        Problem::new(StatusCode::NOT_ACCEPTABLE, detail).with_header(header::VARY, "Accept")
    })
}

/// Whether a browser asks: a wildcard is not enough.
pub(super) fn names_html(headers: &HeaderMap) -> bool {
    let is_html = |(range, quality): &(MediaTypeBuf, f32)| {
        range.ty() == "text" && range.subty() == "html" && *quality > 0.0
    };
    media_ranges(headers).is_some_and(|ranges| ranges.iter().any(is_html))
}

/// Each range with its q, the most specific first. `None` if the header is missing or malformed.
fn media_ranges(headers: &HeaderMap) -> Option<Vec<(MediaTypeBuf, f32)>> {
    let with_quality = |range: &MediaTypeBuf| {
        let quality = range.get_param(names::Q).map_or(Some(1.0), |q| q.as_str().parse().ok())?;
        (0.0..=1.0).contains(&quality).then(|| (range.clone(), quality))
    };
    let values: Vec<&str> = headers
        .get_all(header::ACCEPT)
        .iter()
        .map(|value| value.to_str().ok())
        .collect::<Option<_>>()?;
    // RFC 9110 has a list's empty elements passed over, and the library refuses them.
    let elements =
        values.iter().flat_map(|value| value.split(',')).filter(|part| !part.trim().is_empty());
    let accept: Accept = elements.collect::<Vec<_>>().join(",").trim().parse().ok()?;
    let mut ranges: Vec<_> = accept.media_types().map(with_quality).collect::<Option<_>>()?;
    ranges.sort_by_key(|(range, _)| (range.ty() == "*", range.subty() == "*"));
    (!ranges.is_empty()).then_some(ranges)
}

fn covers(range: &MediaTypeBuf, main: &str, sub: &str) -> bool {
    range.suffix().is_none()
        && (range.ty() == "*" || range.ty() == main)
        && (range.subty() == "*" || range.subty() == sub)
}
