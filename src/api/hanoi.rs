//! `GET /hanoi/{n}`: the moves.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::response::Response;

use super::params::{Params, PathText};
use super::problem::{self, Problem};
use super::puzzle::Puzzle;
use super::slots::SHORT_BYTES;
use super::{App, accept, conditional, download};
use crate::encode::{Format, Layout, Listing};

const X_TOTAL_COUNT: HeaderName = HeaderName::from_static("x-total-count");
const X_ACCEL_BUFFERING: HeaderName = HeaderName::from_static("x-accel-buffering");

pub(super) async fn moves(
    State(app): State<Arc<App>>,
    n: PathText,
    request: Request,
) -> Result<Response, Problem> {
    let Parts { method, uri, headers: request, .. } = request.into_parts().0;
    let params = Params::of(
        &uri,
        &["pegs", "from", "to", "names", "format", "template", "offset", "limit"],
    )?;
    let puzzle = Puzzle::of(&n?, &params, app.limits.max_disks)?;
    let offset = params.number("offset", 0..=u128::MAX)?.unwrap_or(0);
    let limit = params.number("limit", 0..=u128::MAX)?;
    let layout = layout(&params, &request)?;
    let solution = puzzle.solve(&app).await?;

    let window = Listing::window(&solution, offset, limit);
    let (moves, max_moves) = (window.end - window.start, app.limits.max_moves);
    let listing = match Listing::of_window(&solution, &layout, &puzzle.names, window.clone()) {
        Ok(listing) if moves <= max_moves.into() => listing,
        _ => return Err(too_many(moves, offset, max_moves)),
    };

    let etag = conditional::etag(&solution, &layout, &puzzle.names, &window);
    conditional::require_match(&request, &etag)?;
    let len = listing.byte_len();
    let is_cached = conditional::is_cached(&request, &etag);
    let has_body = !is_cached && method != Method::HEAD;
    let part = if has_body { conditional::wanted_range(&request, &etag, len)? } else { None };
    let range = part.clone().unwrap_or(0..len);
    let body = match has_body {
        true => download::body(listing.into_chunks(range.clone()), &app).await?,
        false => Body::empty(),
    };

    let mut response = describe(request, &layout, body, range.end - range.start);
    let headers = response.headers_mut();
    headers.insert(header::ETAG, value(etag)?);
    headers.insert(X_TOTAL_COUNT, number(solution.total_moves())?);
    if moves > 0 && window.end < solution.total_moves() {
        let link = format!("<?{}>; rel=\"next\"", params.with_offset(window.end));
        headers.insert(header::LINK, value(link)?);
    }
    if part.is_some() {
        let extent = format!("bytes {}-{}/{len}", range.start, range.end - 1);
        headers.insert(header::CONTENT_RANGE, value(extent)?);
        *response.status_mut() = StatusCode::PARTIAL_CONTENT;
    } else if is_cached {
        for name in [header::CONTENT_TYPE, header::X_CONTENT_TYPE_OPTIONS, X_ACCEL_BUFFERING] {
            headers.remove(name);
        }
        *response.status_mut() = StatusCode::NOT_MODIFIED;
    }
    Ok(response)
}

/// `len` is the body's length, or what it would be: axum would say 0 for a 304 or a `HEAD`.
fn describe(request: HeaderMap, layout: &Layout, body: Body, len: u64) -> Response {
    let format = match layout {
        Layout::Format(format) => *format,
        Layout::Template(_) => Format::Text,
    };
    let mut response = accept::cacheable(request, format, body);
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_LENGTH, len.into());
    headers.insert(header::ACCEPT_RANGES, HeaderValue::from_static("bytes"));
    // The text is the caller's, so a browser must not take it for a page.
    if matches!(layout, Layout::Template(_)) {
        headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    }
    // Without this, nginx spools a slow reader's download to its disk. With it, nginx caches nothing.
    if len > SHORT_BYTES {
        headers.insert(X_ACCEL_BUFFERING, HeaderValue::from_static("no"));
    }
    response
}

fn number(number: u128) -> Result<HeaderValue, Problem> {
    HeaderValue::from_str(itoa::Buffer::new().format(number)).map_err(|_| problem::bug())
}

fn value(text: String) -> Result<HeaderValue, Problem> {
    HeaderValue::try_from(text).map_err(|_| problem::bug())
}

fn layout(params: &Params, request: &HeaderMap) -> Result<Layout, Problem> {
    match params.template()? {
        Some(_) if params.text("format").is_some() => Err(Problem::bad_request(
            "template and format are both given: a template stands in place of a format, so give one",
        )),
        Some(template) => Ok(Layout::Template(template)),
        None => accept::format(params, request, Format::ALL).map(Layout::Format),
    }
}

fn too_many(moves: u128, offset: u128, max_moves: u64) -> Problem {
    let detail = format!(
        "this response would hold {moves} moves, and the most allowed is {max_moves}: ask for a \
         part with limit, as in ?offset={offset}&limit={}",
        max_moves.min(1000)
    );
    Problem::bad_request(detail).with_max_moves(max_moves)
}
