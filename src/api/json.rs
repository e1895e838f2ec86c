//! JSON answers.

use axum::body::Body;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

/// One line of JSON. Unlike axum's, it ends in LF, so that curl leaves the prompt on its own line.
///
/// Give it a typed struct: `serde_json::json!` panics on a number from 2^64 on.
pub(super) fn json_line(value: &impl Serialize) -> Result<Vec<u8>, serde_json::Error> {
    let mut line = Vec::with_capacity(256);
    serde_json::to_writer(&mut line, value)?;
    line.push(b'\n');
    Ok(line)
}

/// That line as a response.
pub(super) fn json(value: &impl Serialize) -> Response {
    match json_line(value) {
        Ok(line) => {
            let content_type = HeaderValue::from_static("application/json");
            ([(header::CONTENT_TYPE, content_type)], Body::from(line)).into_response()
        }
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
