//! `GET /hanoi/{n}`: the moves.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, Uri, header};
use axum::response::{AppendHeaders, IntoResponse, Response};

use super::download::Download;
use super::params::{Params, PathText};
use super::problem::Problem;
use super::{App, accept, conditional};
use crate::encode::{Format, Listing};

pub(super) const X_TOTAL_COUNT: HeaderName = HeaderName::from_static("x-total-count");
pub(super) const X_ACCEL_BUFFERING: HeaderName = HeaderName::from_static("x-accel-buffering");

pub(super) async fn moves(
    State(app): State<Arc<App>>,
    n: PathText,
    method: Method,
    uri: Uri,
    request: HeaderMap,
) -> Result<Response, Problem> {
    let params = Params::of(&uri, &["pegs", "from", "to", "format", "offset", "limit"])?;
    let solution = params.solution(&n?, app.limits.max_disks)?;
    let offset = params.number("offset", 0..=u128::MAX)?.unwrap_or(0);
    let limit = params.number("limit", 0..=u128::MAX)?;
    let format = accept::format(&params, &request, Format::ALL)?;

    let window = Listing::window(&solution, offset, limit);
    let (moves, max_moves) = (window.end - window.start, app.limits.max_moves);
    let listing =
        Listing::new(&solution, format, offset, limit).ok().filter(|_| moves <= max_moves.into());
    let listing = listing.ok_or_else(|| too_many(moves, offset, max_moves))?;

    let etag = conditional::etag(&solution, format, &window);
    let mut headers = vec![
        (header::CACHE_CONTROL, "public, max-age=86400".to_owned()),
        (header::ACCEPT_RANGES, "bytes".to_owned()),
        (X_TOTAL_COUNT, solution.total_moves().to_string()),
        // Otherwise nginx spools a slow reader's download to its disk.
        (X_ACCEL_BUFFERING, "no".to_owned()),
        (header::ETAG, etag.clone()),
    ];
    if moves > 0 && window.end < solution.total_moves() {
        headers
            .push((header::LINK, format!("<?{}>; rel=\"next\"", params.with_offset(window.end))));
    }
    let len = listing.byte_len();
    if conditional::is_cached(&request, &etag) {
        // A 304 may give only the whole length, and axum would fill in 0.
        headers.push((header::CONTENT_LENGTH, len.to_string()));
        return Ok((StatusCode::NOT_MODIFIED, [accept::VARY_ACCEPT], AppendHeaders(headers))
            .into_response());
    }

    let (mut status, mut bytes) = (StatusCode::OK, 0..len);
    if method == Method::GET
        && let Some(range) = conditional::wanted_range(&request, &etag, len)?
    {
        headers.push((
            header::CONTENT_RANGE,
            format!("bytes {}-{}/{len}", range.start, range.end - 1),
        ));
        (status, bytes) = (StatusCode::PARTIAL_CONTENT, range);
    }
    headers.push((header::CONTENT_LENGTH, (bytes.end - bytes.start).to_string()));
    let body = match method {
        Method::HEAD => Body::empty(),
        _ => Body::new(Download::start(listing.chunks_within(bytes), &app.slots)?),
    };
    let content_type = (header::CONTENT_TYPE, accept::content_type(format));
    Ok((status, [content_type, accept::VARY_ACCEPT], AppendHeaders(headers), body).into_response())
}

fn too_many(moves: u128, offset: u128, max_moves: u64) -> Problem {
    let detail = format!(
        "this response would hold {moves} moves, and the most allowed is {max_moves}: ask for a \
         part with limit, as in ?offset={offset}&limit={}",
        max_moves.min(1000)
    );
    Problem::bad_request(detail).with_max_moves(max_moves)
}
