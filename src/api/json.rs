//! JSON answers.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

/// One line of JSON. Unlike axum's, it ends in LF, so that curl leaves the prompt on its own line.
///
/// Give it a typed struct: `serde_json::json!` panics on a number from 2^64 on.
pub(super) fn json(value: &impl Serialize) -> Response {
    let mut body = Vec::with_capacity(256);
    if serde_json::to_writer(&mut body, value).is_err() {
        return StatusCode::INTERNAL_SERVER_ERROR.into_response();
    }
    body.push(b'\n');
    let mut response = Response::new(body.into());
    // Room for what the layers add, since growing the map is a noticeable part of a small answer.
    response.headers_mut().reserve(8);
    response
        .headers_mut()
        .insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}
