//! Errors, as RFC 9457 problem details.

use std::any::Any;
use std::fmt::Display;

use axum::extract::rejection::PathRejection;
use axum::http::{HeaderName, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::{Map, Value};

use super::json::json;
use crate::budget::Busy;
use crate::puzzle::PuzzleError;
use crate::shorten::shorten;

pub(super) struct Problem {
    status: StatusCode,
    detail: String,
    members: Map<String, Value>,
    header: Option<Box<(HeaderName, String)>>,
    is_abandoned: bool,
}

/// Marks the answer to a client whose connection ended before its request did.
#[derive(Clone)]
pub(super) struct Abandoned;

#[derive(Serialize)]
struct Document {
    title: &'static str,
    status: u16,
    detail: String,
    #[serde(flatten)]
    members: Map<String, Value>,
}

impl Problem {
    pub fn new(status: StatusCode, detail: impl Into<String>) -> Problem {
        Problem {
            status,
            detail: detail.into(),
            members: Map::new(),
            header: None,
            is_abandoned: false,
        }
    }

    pub fn bad_request(detail: impl Into<String>) -> Problem {
        Problem::new(StatusCode::BAD_REQUEST, detail)
    }

    /// The parameter `name` is `found`, which it may not be, and `why`.
    pub fn bad_value(name: &str, found: &str, why: impl Display) -> Problem {
        Problem::bad_request(format!("{name} is {}: {why}", quoted(found)))
    }

    pub fn try_again(detail: impl Into<String>) -> Problem {
        Problem::new(StatusCode::SERVICE_UNAVAILABLE, detail).with_header(header::RETRY_AFTER, "1")
    }

    pub fn bug() -> Problem {
        Problem::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "the service failed, which is a bug",
        )
    }

    pub fn with(mut self, member: &str, value: impl Serialize) -> Problem {
        self.members.insert(
            member.to_owned(),
            serde_json::to_value(value).unwrap_or_default(),
        );
        self
    }

    pub fn with_header(self, name: HeaderName, value: impl Into<String>) -> Problem {
        Problem {
            header: Some(Box::new((name, value.into()))),
            ..self
        }
    }

    pub fn abandoned(self) -> Problem {
        Problem {
            is_abandoned: true,
            ..self
        }
    }
}

/// A caller's text, fit to stand in a detail.
pub(super) fn quoted(found: &str) -> String {
    format!("'{}'", shorten(found, 48))
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let Problem {
            status,
            detail,
            members,
            header,
            is_abandoned,
        } = self;
        // The http crate still has two names that RFC 9110 replaced.
        let title = match status {
            StatusCode::PAYLOAD_TOO_LARGE => "Content Too Large",
            StatusCode::UNPROCESSABLE_ENTITY => "Unprocessable Content",
            _ => status.canonical_reason().unwrap_or("Error"),
        };
        let body = json(&Document {
            title,
            status: status.as_u16(),
            detail,
            members,
        });
        let content_type = [(header::CONTENT_TYPE, "application/problem+json")];
        let abandoned = is_abandoned.then_some(axum::Extension(Abandoned));
        (
            status,
            content_type,
            header.map(|header| [*header]),
            abandoned,
            body,
        )
            .into_response()
    }
}

impl From<PuzzleError> for Problem {
    fn from(error: PuzzleError) -> Problem {
        Problem::bad_request(error.to_string())
    }
}

impl From<header::InvalidHeaderValue> for Problem {
    fn from(_: header::InvalidHeaderValue) -> Problem {
        Problem::bug()
    }
}

impl From<Busy> for Problem {
    fn from(_: Busy) -> Problem {
        Problem::try_again("the service is too busy to give this request a turn: try again shortly")
    }
}

impl From<PathRejection> for Problem {
    fn from(rejection: PathRejection) -> Problem {
        Problem::bad_request(format!(
            "{}: the path takes whole numbers",
            rejection.body_text()
        ))
    }
}

pub(super) async fn method_not_allowed(method: Method, uri: Uri) -> Problem {
    let (method, path) = (quoted(method.as_str()), quoted(uri.path()));
    let detail =
        format!("{method} is not allowed on {path}: /verify takes POST, and the other routes GET");
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, detail)
}

pub(super) fn caught_panic(_: Box<dyn Any + Send>) -> Response {
    Problem::bug().into_response()
}
