//! `GET /hanoi/{n}`: the moves.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::download::Download;
use super::params::{Params, PathText};
use super::problem::Problem;
use super::puzzle::Puzzle;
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
    let puzzle = Puzzle::of(&n?, &params, app.limits.max_disks)?;
    let solution = puzzle.solve(&app).await?;
    let offset = params.number("offset", 0..=u128::MAX)?.unwrap_or(0);
    let limit = params.number("limit", 0..=u128::MAX)?;
    let format = accept::format(&params, &request, Format::ALL)?;

    let window = Listing::window(&solution, offset, limit);
    let (moves, max_moves) = (window.end - window.start, app.limits.max_moves);
    let listing = match Listing::new(&solution, format, offset, limit) {
        Ok(listing) if moves <= max_moves.into() => listing,
        _ => return Err(too_many(moves, offset, max_moves)),
    };

    let etag = conditional::etag(&solution, format, &window);
    let has_next_page = moves > 0 && window.end < solution.total_moves();
    let link =
        has_next_page.then(|| format!("<?{}>; rel=\"next\"", params.with_offset(window.end)));
    let always = (
        [accept::VARY_ACCEPT],
        [
            (header::CACHE_CONTROL, "public, max-age=86400"),
            (header::ACCEPT_RANGES, "bytes"),
            // Otherwise nginx spools a slow reader's download to its disk.
            (X_ACCEL_BUFFERING, "no"),
            (header::ETAG, &etag),
            (X_TOTAL_COUNT, &solution.total_moves().to_string()),
        ],
        link.map(|link| [(header::LINK, link)]),
    );
    let len = listing.byte_len();
    if conditional::is_cached(&request, &etag) {
        // A 304 may give only the whole length, and axum would fill in 0.
        return Ok(
            (StatusCode::NOT_MODIFIED, always, [(header::CONTENT_LENGTH, len)], ()).into_response()
        );
    }

    let content_type = [(header::CONTENT_TYPE, accept::content_type(format))];
    if method == Method::HEAD {
        return Ok((always, content_type, [(header::CONTENT_LENGTH, len)]).into_response());
    }
    let range = conditional::wanted_range(&request, &etag, len)?;
    let extent =
        range.as_ref().map(|range| format!("bytes {}-{}/{len}", range.start, range.end - 1));
    let status = if range.is_some() { StatusCode::PARTIAL_CONTENT } else { StatusCode::OK };
    // It knows its exact length, which axum announces.
    let body =
        Body::new(Download::start(listing.chunks_within(range.unwrap_or(0..len)), &app.slots)?);
    Ok((status, always, content_type, extent.map(|extent| [(header::CONTENT_RANGE, extent)]), body)
        .into_response())
}

fn too_many(moves: u128, offset: u128, max_moves: u64) -> Problem {
    let detail = format!(
        "this response would hold {moves} moves, and the most allowed is {max_moves}: ask for a \
         part with limit, as in ?offset={offset}&limit={}",
        max_moves.min(1000)
    );
    Problem::bad_request(detail).with_max_moves(max_moves)
}
