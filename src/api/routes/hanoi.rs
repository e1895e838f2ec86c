//! `GET /hanoi/{n}`: the moves.

use std::ops::Range;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, Uri, header};
use axum::response::Response;

use crate::api::app::App;
use crate::api::request::accept;
use crate::api::request::conditional;
use crate::api::request::params::Params;
use crate::api::request::puzzle::{DisksPath, PathValues, Puzzle};
use crate::api::response::download;
use crate::api::response::problem::Problem;
use crate::budget::SHORT_BYTES;
use crate::encode::{Format, Layout, Listing};

const X_TOTAL_COUNT: HeaderName = HeaderName::from_static("x-total-count");
const X_ACCEL_BUFFERING: HeaderName = HeaderName::from_static("x-accel-buffering");

const PARAMETERS: &[&str] = &[
    "pegs", "from", "to", "names", "format", "template", "offset", "limit",
];

pub(crate) async fn moves(
    State(app): State<Arc<App>>,
    path: PathValues<DisksPath>,
    request: Request,
) -> Result<Response, Problem> {
    let params = Params::parse(request.uri(), PARAMETERS)?;
    let puzzle = Puzzle::parse(&path?.n, &params, &app)?;
    let offset = params.number("offset", 0..=u128::MAX)?.unwrap_or(0);
    let limit = params.number("limit", 0..=u128::MAX)?;
    let layout = layout(&params, request.headers())?;

    let solution = puzzle.solve(&app).await?;
    let window = Listing::window(&solution, offset, limit);
    let moves = window.end - window.start;
    if moves > app.limits.max_moves.into() {
        return Err(too_many(moves, offset, app.limits.max_moves));
    }

    let listing = Listing::with_layout(&solution, &layout, &puzzle.names, offset, limit)
        .map_err(|_| Problem::bug())?;
    let len = listing.byte_len();
    let etag = conditional::etag(&solution, &layout, &puzzle.names, &window);
    let portion = Portion::requested(&request, &etag, len)?;

    let mut headers = body_headers(&layout, &portion, len)?;
    let total = solution.total_moves();
    headers.insert(header::ETAG, etag.try_into()?);
    headers.insert(X_TOTAL_COUNT, total.to_string().try_into()?);
    if moves > 0 && window.end < total {
        headers.insert(
            header::LINK,
            next_link(request.uri(), window.end).try_into()?,
        );
    }

    let status = portion.status();
    let body = match portion {
        Portion::Whole => download::body(listing.into_chunks(0..len), app)?,
        Portion::Part(range) => download::body(listing.into_chunks(range), app)?,
        Portion::HeadersOnly => Body::empty(),
        Portion::NotModified => download::not_modified(),
    };

    let mut response = Response::new(body);
    *response.status_mut() = status;
    *response.headers_mut() = headers;
    Ok(response)
}

/// How much of a listing is sent.
enum Portion {
    Whole,
    Part(Range<u64>),
    /// The method is `HEAD`.
    HeadersOnly,
    /// The client has the listing already.
    NotModified,
}

impl Portion {
    /// What `request` asks for, of a listing of `len` bytes. RFC 9110 gives the order of the
    /// checks.
    fn requested(request: &Request, etag: &str, len: u64) -> Result<Portion, Problem> {
        conditional::require_match(request.headers(), etag)?;
        if conditional::is_cached(request.headers(), etag) {
            return Ok(Portion::NotModified);
        }
        if request.method() == Method::HEAD {
            return Ok(Portion::HeadersOnly);
        }

        let range = conditional::wanted_range(request.headers(), etag, len)?;
        Ok(range.map_or(Portion::Whole, Portion::Part))
    }

    fn status(&self) -> StatusCode {
        match self {
            Portion::Whole | Portion::HeadersOnly => StatusCode::OK,
            Portion::Part(_) => StatusCode::PARTIAL_CONTENT,
            Portion::NotModified => StatusCode::NOT_MODIFIED,
        }
    }
}

fn layout(params: &Params, headers: &HeaderMap) -> Result<Layout, Problem> {
    if params.get("template").is_some() && params.get("format").is_some() {
        let detail = "template and format are both given: send one";
        return Err(Problem::bad_request(detail));
    }

    match params.template()? {
        Some(template) => Ok(Layout::Template(template)),
        None => accept::format(params, headers, Format::ALL).map(Layout::Format),
    }
}

/// The headers that describe `portion` of a listing of `len` bytes.
fn body_headers(layout: &Layout, portion: &Portion, len: u64) -> Result<HeaderMap, Problem> {
    // For `HEAD`, this is the length that the body would have.
    let content_length = match portion {
        Portion::Part(range) => range.end - range.start,
        _ => len,
    };

    let mut headers = HeaderMap::with_capacity(16);
    headers.extend(accept::CACHEABLE);
    headers.insert(header::ACCEPT_RANGES, HeaderValue::from_static("bytes"));
    if let Portion::NotModified = portion {
        return Ok(headers);
    }

    headers.insert(header::CONTENT_LENGTH, content_length.into());
    headers.insert(header::CONTENT_TYPE, content_type(layout));
    if let Portion::Part(range) = portion {
        let extent = format!("bytes {}-{}/{len}", range.start, range.end - 1);
        headers.insert(header::CONTENT_RANGE, extent.try_into()?);
    }

    // A template's text is the caller's, so a browser must not take it for a page.
    if let Layout::Template(_) = layout {
        let nosniff = HeaderValue::from_static("nosniff");
        headers.insert(header::X_CONTENT_TYPE_OPTIONS, nosniff);
    }

    // This keeps nginx from spooling a slow reader's download to its disk. It also keeps nginx from
    // caching the body, so short ones go without it.
    if content_length > SHORT_BYTES {
        headers.insert(X_ACCEL_BUFFERING, HeaderValue::from_static("no"));
    }
    Ok(headers)
}

fn content_type(layout: &Layout) -> HeaderValue {
    HeaderValue::from_static(match layout {
        Layout::Format(Format::Json | Format::Triples) => "application/json",
        Layout::Format(Format::Ndjson) => "application/x-ndjson",
        Layout::Format(Format::Csv) => "text/csv; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    })
}

/// A link to the same query with another `offset`.
fn next_link(uri: &Uri, offset: u128) -> String {
    let pairs = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let others = pairs.filter(|(name, _)| name != "offset");

    let mut query = form_urlencoded::Serializer::new(format!("offset={offset}"));
    query.extend_pairs(others);
    format!("<?{}>; rel=\"next\"", query.finish())
}

fn too_many(moves: u128, offset: u128, max_moves: u64) -> Problem {
    let limit = max_moves.min(1000);
    let detail = format!(
        "too many moves: ask for a part, as in ?offset={offset}&limit={limit}. This response would \
         hold {moves} moves, and the most allowed is {max_moves}"
    );
    Problem::bad_request(detail).with("max_moves", max_moves)
}
