//! Errors, as RFC 9457 problem details.

use std::any::Any;

use axum::extract::rejection::PathRejection;
use axum::http::{HeaderName, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde::{Serialize, Serializer};

use super::json::json;
use super::near_miss;
use crate::budget::Exhausted;
use crate::puzzle::PuzzleError;
use crate::shorten::shorten;

#[derive(Debug, Serialize)]
pub(super) struct Problem {
    title: &'static str,
    #[serde(serialize_with = "as_number")]
    status: StatusCode,
    detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_disks: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_moves: Option<u64>,
    #[serde(flatten)]
    unclear: Option<Box<Lines>>,
    #[serde(skip)]
    header: Option<Box<(HeaderName, String)>>,
}

#[derive(Debug, Serialize)]
struct Lines {
    reason: crate::Unclear,
    lines: Vec<u64>,
}

impl Problem {
    pub fn new(status: StatusCode, detail: impl Into<String>) -> Problem {
        Problem {
            title: title(status),
            status,
            detail: detail.into(),
            max_disks: None,
            max_moves: None,
            unclear: None,
            header: None,
        }
    }

    pub fn bad_request(detail: impl Into<String>) -> Problem {
        Problem::new(StatusCode::BAD_REQUEST, detail)
    }

    /// The parameter `name` is `found`, which it may not be, and `why`.
    pub fn bad_value(name: &str, found: &str, why: impl std::fmt::Display) -> Problem {
        Problem::bad_request(format!("{name} is {}: {why}", quoted(found)))
    }

    pub fn with_hint(self, meant: Option<impl std::fmt::Display>) -> Problem {
        let hint =
            meant.map(|meant| format!(". Did you mean {meant} instead?")).unwrap_or_default();
        Problem { detail: self.detail + &hint, ..self }
    }

    pub fn with_max_disks(self, max_disks: u8) -> Problem {
        Problem { max_disks: Some(max_disks), ..self }
    }

    pub fn with_max_moves(self, max_moves: u64) -> Problem {
        Problem { max_moves: Some(max_moves), ..self }
    }

    pub fn with_lines(self, reason: crate::Unclear, lines: Vec<u64>) -> Problem {
        Problem { unclear: Some(Box::new(Lines { reason, lines })), ..self }
    }

    pub fn with_header(self, name: HeaderName, value: impl Into<String>) -> Problem {
        Problem { header: Some(Box::new((name, value.into()))), ..self }
    }
}

/// The http crate still has the names that RFC 9110 replaced.
fn title(status: StatusCode) -> &'static str {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => "Content Too Large",
        StatusCode::UNPROCESSABLE_ENTITY => "Unprocessable Content",
        _ => status.canonical_reason().unwrap_or("Error"),
    }
}

/// A caller's text, fit to stand in a detail.
pub(super) fn quoted(found: &str) -> String {
    format!("'{}'", shorten(found, 48))
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let body = json(&self);
        let content_type = [(header::CONTENT_TYPE, "application/problem+json")];
        (self.status, content_type, self.header.map(|header| [*header]), body).into_response()
    }
}

fn as_number<S: Serializer>(status: &StatusCode, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u16(status.as_u16())
}

impl From<PuzzleError> for Problem {
    fn from(error: PuzzleError) -> Problem {
        Problem::bad_request(error.to_string())
    }
}

impl From<serde_json::Error> for Problem {
    fn from(_: serde_json::Error) -> Problem {
        bug()
    }
}

impl From<Exhausted> for Problem {
    fn from(_: Exhausted) -> Problem {
        let detail = "the service is too busy to give this request a turn: try again shortly";
        Problem::new(StatusCode::SERVICE_UNAVAILABLE, detail).with_header(header::RETRY_AFTER, "1")
    }
}

impl From<PathRejection> for Problem {
    fn from(rejection: PathRejection) -> Problem {
        Problem::bad_request(format!("{}: the path takes whole numbers", rejection.body_text()))
    }
}

pub(super) fn not_found(uri: &Uri) -> Problem {
    let detail = format!(
        "there is no route {}: try /hanoi/3 or /count/64, or / for all routes",
        quoted(uri.path())
    );
    Problem::new(StatusCode::NOT_FOUND, detail).with_hint(near_miss::url(uri))
}

pub(super) fn method_not_allowed(method: &Method, uri: &Uri) -> Problem {
    let detail = format!(
        "the method {} is not allowed on {}: /verify takes POST, and the other routes GET and HEAD",
        quoted(method.as_str()),
        quoted(uri.path())
    );
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, detail)
}

pub(super) fn bug() -> Problem {
    Problem::new(
        StatusCode::INTERNAL_SERVER_ERROR,
        "the service failed on this request, which is a bug",
    )
}

pub(super) fn caught_panic(_: Box<dyn Any + Send>) -> Response {
    bug().into_response()
}
