//! Entity tags and byte ranges, as in RFC 9110.

use std::ops::Range;

use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use headers::{HeaderMapExt, IfMatch, IfNoneMatch};
use http_range_header::parse_range_header;
use sha2::{Digest, Sha256};

use super::params::is_digits;
use crate::api::response::problem::{Problem, quoted};
use crate::encode::Layout;
use crate::puzzle::{Names, Solution};

/// The release in which the bytes of a listing last changed. It is part of every entity tag, so
/// that a download resumes across an upgrade only if its bytes are still the same.
const BYTES_RELEASE: &str = "0.1.0";

/// A digest of all that decides a listing's bytes, so every replica agrees on it.
pub(crate) fn etag(
    solution: &Solution,
    layout: &Layout,
    names: &Names,
    window: &Range<u128>,
) -> String {
    let layout = match layout {
        Layout::Format(format) => format.name(),
        Layout::Template(template) => &template.to_string(),
    };
    let mut recipe = format!(
        "{BYTES_RELEASE} {} {} {layout} {}-{}",
        solution.start(),
        solution.goal(),
        window.start,
        window.end
    );
    if !names.are_letters() {
        recipe += &format!("\n{names}");
    }

    format!("\"{:.32x}\"", Sha256::digest(recipe))
}

/// A client that resumes with `If-Match` must not be sent a part of some other body.
pub(crate) fn require_match(request: &HeaderMap, etag: &str) -> Result<(), Problem> {
    let Some(condition) = request.typed_get::<IfMatch>() else {
        return Ok(());
    };
    if let Ok(etag) = etag.parse()
        && condition.precondition_passes(&etag)
    {
        return Ok(());
    }

    let given = request.get(header::IF_MATCH).map(HeaderValue::as_bytes);
    let given = quoted(&String::from_utf8_lossy(given.unwrap_or_default()));
    let detail =
        format!("If-Match is {given}, and this body's ETag is {etag}: fetch it from its start");
    Err(Problem::new(StatusCode::PRECONDITION_FAILED, detail))
}

/// Whether `If-None-Match` says that the client has this body already.
pub(crate) fn is_cached(request: &HeaderMap, etag: &str) -> bool {
    let Some(condition) = request.typed_get::<IfNoneMatch>() else {
        return false;
    };
    etag.parse()
        .is_ok_and(|etag| !condition.precondition_passes(&etag))
}

/// The one range that the request wants of a body of `len` bytes, or `None` for all of it.
pub(crate) fn wanted_range(
    request: &HeaderMap,
    etag: &str,
    len: u64,
) -> Result<Option<Range<u64>>, Problem> {
    let Some(text) = one_byte_range(request) else {
        return Ok(None);
    };

    // `If-Range` may also hold a date, but a listing has none, so only its own tag will do.
    let is_same_body = request.get(header::IF_RANGE).is_none_or(|tag| tag == etag);
    if !is_same_body {
        return Ok(None);
    }

    let ranges = parse_range_header(&within_u64(text))
        .and_then(|ranges| ranges.validate(len))
        .map_err(|_| unsatisfiable(text, len))?;
    Ok(ranges.first().map(|range| *range.start()..range.end() + 1))
}

/// The `Range` header, unless it is one that a server may ignore: of several ranges, or not of
/// bytes.
fn one_byte_range(request: &HeaderMap) -> Option<&str> {
    let mut values = request.get_all(header::RANGE).iter();
    let text = values.next()?.to_str().ok()?;
    let (unit, list) = text.split_once('=')?;

    let ranges = list.split(',').filter(|range| !range.trim().is_empty());
    let has_several = values.next().is_some() || ranges.count() > 1;
    if has_several || !unit.eq_ignore_ascii_case("bytes") {
        return None;
    }
    Some(text)
}

/// `range` with its numbers lowered to `u64::MAX`, which is past the end of any body. RFC 9110 sets
/// no limit on them, but the parser does.
fn within_u64(range: &str) -> String {
    let mut lowered = String::new();

    for part in range.split_inclusive(['=', '-']) {
        let digits = part.trim_matches(['-', ',', ' ']);
        if is_digits(digits) {
            let number = digits.parse().unwrap_or(u64::MAX);
            lowered += &part.replace(digits, &number.to_string());
        } else {
            lowered += part;
        }
    }
    lowered
}

fn unsatisfiable(range: &str, len: u64) -> Problem {
    let detail = format!(
        "Range is {}: send bytes=first-last, bytes=first- or bytes=-count, within the body's {len} bytes",
        quoted(range)
    );
    Problem::new(StatusCode::RANGE_NOT_SATISFIABLE, detail)
        .with_header(header::CONTENT_RANGE, format!("bytes */{len}"))
}
