//! Entity tags and byte ranges, as in RFC 9110.

use std::ops::Range;

use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use headers::{HeaderMapExt, IfMatch, IfNoneMatch};
use sha2::{Digest, Sha256};

use super::params::is_digits;
use super::problem::{Problem, quoted};
use crate::encode::Layout;
use crate::puzzle::{Names, Solution};

/// The release in which the bytes of a listing last changed. It is part of every entity tag, so that
/// a download resumes across an upgrade only if its bytes are still the same.
const BYTES_RELEASE: &str = "0.1.0";

/// A digest of all that decides a listing's bytes, so every replica of a release agrees on it.
pub(super) fn etag(
    solution: &Solution,
    layout: &Layout,
    names: &Names,
    window: &Range<u128>,
) -> String {
    let layout = match layout {
        Layout::Format(format) => format.name(),
        Layout::Template(template) => &template.to_string(),
    };
    let (version, start, goal) = (BYTES_RELEASE, solution.start(), solution.goal());
    let mut recipe = format!(
        "{version} {start} {goal} {layout} {}-{}",
        window.start, window.end
    );
    if !names.are_letters() {
        recipe += &format!("\n{names}");
    }
    format!("\"{:.32x}\"", Sha256::digest(recipe))
}

/// A client that resumes with `If-Match` must not be sent a part of some other body.
pub(super) fn require_match(request: &HeaderMap, etag: &str) -> Result<(), Problem> {
    let condition = request.typed_get::<IfMatch>();
    if condition.is_none_or(|condition| {
        etag.parse()
            .is_ok_and(|etag| condition.precondition_passes(&etag))
    }) {
        return Ok(());
    }
    let given = request
        .get(header::IF_MATCH)
        .map(|value| String::from_utf8_lossy(value.as_bytes()));
    let detail = format!(
        "If-Match is {}, and this body's ETag is {etag}: fetch it from its start",
        quoted(&given.unwrap_or_default())
    );
    Err(Problem::new(StatusCode::PRECONDITION_FAILED, detail))
}

pub(super) fn is_cached(request: &HeaderMap, etag: &str) -> bool {
    let condition = request.typed_get::<IfNoneMatch>();
    condition.is_some_and(|condition| {
        etag.parse()
            .is_ok_and(|etag| !condition.precondition_passes(&etag))
    })
}

/// The one range that the request wants of a body of `len` bytes, or `None` for all of it.
pub(super) fn wanted_range(
    request: &HeaderMap,
    etag: &str,
    len: u64,
) -> Result<Option<Range<u64>>, Problem> {
    let mut values = request.get_all(header::RANGE).iter();
    let (Some(Ok(text)), None) = (values.next().map(HeaderValue::to_str), values.next()) else {
        return Ok(None);
    };
    let is_one_byte_range = text.split_once('=').is_some_and(|(unit, ranges)| {
        unit.eq_ignore_ascii_case("bytes")
            && ranges
                .split(',')
                .filter(|range| !range.trim().is_empty())
                .count()
                <= 1
    });
    // Only the same strong tag will do: there is no date to compare with.
    let is_same_body = request.get(header::IF_RANGE).is_none_or(|tag| tag == etag);
    if !is_one_byte_range || !is_same_body {
        return Ok(None);
    }
    match http_range_header::parse_range_header(&within_u64(text))
        .and_then(|ranges| ranges.validate(len))
    {
        Ok(ranges) => Ok(ranges.first().map(|range| *range.start()..range.end() + 1)),
        Err(_) => {
            let detail = format!(
                "Range is {}: send bytes=first-last, bytes=first- or bytes=-count, within the body's {len} bytes",
                quoted(text)
            );
            let problem = Problem::new(StatusCode::RANGE_NOT_SATISFIABLE, detail);
            Err(problem.with_header(header::CONTENT_RANGE, format!("bytes */{len}")))
        }
    }
}

/// RFC 9110 sets no limit on a range's numbers, but the parser does. No body is as long as `u64::MAX`.
fn within_u64(range: &str) -> String {
    let parts = range.split_inclusive(['=', '-']).map(|part| {
        let number = part.trim_matches(['-', ',', ' ']);
        match is_digits(number) {
            true => part.replace(number, &number.parse().unwrap_or(u64::MAX).to_string()),
            false => part.to_owned(),
        }
    });
    parts.collect()
}
