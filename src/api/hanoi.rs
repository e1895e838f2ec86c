//! `GET /hanoi/{n}`: the moves.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::response::Response;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::app::App;
use super::params::{self, Params};
use super::problem::Problem;
use super::puzzle::Puzzle;
use super::slots::SHORT_BYTES;
use super::{accept, conditional, download};
use crate::encode::{Format, Layout, Listing};

const X_TOTAL_COUNT: HeaderName = HeaderName::from_static("x-total-count");
const X_ACCEL_BUFFERING: HeaderName = HeaderName::from_static("x-accel-buffering");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "`Puzzle` reads its own parameters")]
pub(super) struct Query {
    pegs: Option<IgnoredAny>,
    from: Option<IgnoredAny>,
    to: Option<IgnoredAny>,
    names: Option<IgnoredAny>,
    format: Option<String>,
    template: Option<String>,
    offset: Option<String>,
    limit: Option<String>,
}

pub(super) async fn moves(
    State(app): State<Arc<App>>,
    Params(query): Params<Query>,
    puzzle: Puzzle,
    request: Request,
) -> Result<Response, Problem> {
    let any_number = |name, text: &Option<String>| {
        text.as_ref()
            .map(|text| params::number(name, text, 0..=u128::MAX))
    };
    let offset = any_number("offset", &query.offset)
        .transpose()?
        .unwrap_or(0);
    let limit = any_number("limit", &query.limit).transpose()?;
    let layout = layout(&query, request.headers())?;
    let solution = puzzle.solve(&app).await?;

    let window = Listing::window(&solution, offset, limit);
    let (moves, max_moves) = (window.end - window.start, app.limits.max_moves);
    let listing = match Listing::with_layout(&solution, &layout, &puzzle.names, offset, limit) {
        Ok(listing) if moves <= max_moves.into() => listing,
        _ => return Err(too_many(moves, offset, max_moves)),
    };
    let (etag, len) = (
        conditional::etag(&solution, &layout, &puzzle.names, &window),
        listing.byte_len(),
    );
    conditional::require_match(request.headers(), &etag)?;
    let is_cached = conditional::is_cached(request.headers(), &etag);
    let has_body = !is_cached && request.method() != Method::HEAD;
    let part = if has_body {
        conditional::wanted_range(request.headers(), &etag, len)?
    } else {
        None
    };
    let range = part.clone().unwrap_or(0..len);

    let mut headers = describe(&layout, range.end - range.start, is_cached);
    let mut insert =
        |name, text: String| HeaderValue::try_from(text).map(|value| headers.insert(name, value));
    insert(header::ETAG, etag)?;
    insert(X_TOTAL_COUNT, solution.total_moves().to_string())?;
    if moves > 0 && window.end < solution.total_moves() {
        insert(
            header::LINK,
            next_link(request.uri().query().unwrap_or_default(), window.end),
        )?;
    }
    if part.is_some() {
        insert(
            header::CONTENT_RANGE,
            format!("bytes {}-{}/{len}", range.start, range.end - 1),
        )?;
    }
    // Little is held while the body waits for its lease.
    drop((request, solution));
    let body = if has_body {
        download::body(listing.into_chunks(range), app).await?
    } else {
        Body::empty()
    };
    let mut response = Response::new(body);
    *response.headers_mut() = headers;
    *response.status_mut() = match part {
        Some(_) => StatusCode::PARTIAL_CONTENT,
        None if is_cached => StatusCode::NOT_MODIFIED,
        None => StatusCode::OK,
    };
    Ok(response)
}

fn layout(query: &Query, request: &HeaderMap) -> Result<Layout, Problem> {
    match (&query.template, &query.format) {
        (Some(_), Some(_)) => Err(Problem::bad_request(
            "template and format are both given: send one",
        )),
        (Some(text), None) => params::template(text).map(Layout::Template),
        (None, format) => {
            accept::format(format.as_deref(), request, Format::ALL).map(Layout::Format)
        }
    }
}

/// `len` is the body's length, or what it would be: axum would say 0 for a 304 or a `HEAD`.
fn describe(layout: &Layout, len: u64, is_cached: bool) -> HeaderMap {
    let mut headers = HeaderMap::with_capacity(16);
    headers.extend(accept::CACHEABLE);
    headers.insert(header::CONTENT_LENGTH, len.into());
    headers.insert(header::ACCEPT_RANGES, HeaderValue::from_static("bytes"));
    if is_cached {
        return headers;
    }
    let content_type = match layout {
        Layout::Format(Format::Json | Format::Triples) => "application/json",
        Layout::Format(Format::Ndjson) => "application/x-ndjson",
        Layout::Format(Format::Csv) => "text/csv; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    };
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    // The text is the caller's, so a browser must not take it for a page.
    if matches!(layout, Layout::Template(_)) {
        headers.insert(
            header::X_CONTENT_TYPE_OPTIONS,
            HeaderValue::from_static("nosniff"),
        );
    }
    // Without this, nginx spools a slow reader's download to its disk. With it, nginx caches nothing.
    if len > SHORT_BYTES {
        headers.insert(X_ACCEL_BUFFERING, HeaderValue::from_static("no"));
    }
    headers
}

/// The same query with another `offset`.
fn next_link(query: &str, offset: u128) -> String {
    let others = form_urlencoded::parse(query.as_bytes()).filter(|(name, _)| name != "offset");
    let mut query = form_urlencoded::Serializer::new(format!("offset={offset}"));
    format!("<?{}>; rel=\"next\"", query.extend_pairs(others).finish())
}

fn too_many(moves: u128, offset: u128, max_moves: u64) -> Problem {
    let limit = max_moves.min(1000);
    let detail = format!(
        "too many moves: ask for a part, as in ?offset={offset}&limit={limit}. This response would \
         hold {moves} moves, and the most allowed is {max_moves}"
    );
    Problem::bad_request(detail).with("max_moves", max_moves)
}
