//! JSON answers.

use axum::body::Body;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

/// One line of JSON. Unlike axum's, it ends in LF, so that curl leaves the prompt on its own line.
///
/// Give it a typed struct: `serde_json::json!` panics on a number from 2^64 on.
pub(crate) fn json(value: &impl Serialize) -> Response {
    let Ok(mut line) = serde_json::to_vec(value) else {
        return StatusCode::INTERNAL_SERVER_ERROR.into_response();
    };
    line.push(b'\n');

    let content_type = HeaderValue::from_static("application/json");
    ([(header::CONTENT_TYPE, content_type)], Body::from(line)).into_response()
}
