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
use crate::encode::{Format, Layout, Listing};

pub(super) const X_TOTAL_COUNT: HeaderName = HeaderName::from_static("x-total-count");
pub(super) const X_ACCEL_BUFFERING: HeaderName = HeaderName::from_static("x-accel-buffering");

pub(super) async fn moves(
    State(app): State<Arc<App>>,
    n: PathText,
    method: Method,
    uri: Uri,
    request: HeaderMap,
) -> Result<Response, Problem> {
    let params = Params::of(
        &uri,
        &["pegs", "from", "to", "names", "format", "template", "offset", "limit"],
    )?;
    let puzzle = Puzzle::of(&n?, &params, app.limits.max_disks)?;
    let solution = puzzle.solve(&app).await?;
    let offset = params.number("offset", 0..=u128::MAX)?.unwrap_or(0);
    let limit = params.number("limit", 0..=u128::MAX)?;
    let layout = layout(&params, &request)?;

    let window = Listing::window(&solution, offset, limit);
    let (moves, max_moves) = (window.end - window.start, app.limits.max_moves);
    let listing = match Listing::of_window(&solution, &layout, &puzzle.names, window.clone()) {
        Ok(listing) if moves <= max_moves.into() => listing,
        _ => return Err(too_many(moves, offset, max_moves)),
    };

    let etag = conditional::etag(&solution, &layout, &puzzle.names, &window);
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

    let content_type = match layout {
        Layout::Format(format) => ([(header::CONTENT_TYPE, accept::content_type(format))], None),
        // The text is the caller's, so a browser must not take it for a page.
        Layout::Template(_) => (
            [(header::CONTENT_TYPE, accept::content_type(Format::Text))],
            Some([(header::X_CONTENT_TYPE_OPTIONS, "nosniff")]),
        ),
    };
    if method == Method::HEAD {
        return Ok((always, content_type, [(header::CONTENT_LENGTH, len)]).into_response());
    }
    let range = conditional::wanted_range(&request, &etag, len)?;
    let extent =
        range.as_ref().map(|range| format!("bytes {}-{}/{len}", range.start, range.end - 1));
    let status = if range.is_some() { StatusCode::PARTIAL_CONTENT } else { StatusCode::OK };
    // It knows its exact length, which axum announces.
    let body =
        Body::new(Download::start(listing.into_chunks(range.unwrap_or(0..len)), &app.slots)?);
    Ok((status, always, content_type, extent.map(|extent| [(header::CONTENT_RANGE, extent)]), body)
        .into_response())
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
