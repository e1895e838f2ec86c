//! Errors, as RFC 9457 problem details.

use std::any::Any;
use std::fmt::Display;

use axum::Extension;
use axum::extract::rejection::PathRejection;
use axum::http::{HeaderName, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::{Map, Value};

use super::json::json;
use crate::puzzle::PuzzleError;
use crate::shorten::shorten;

const RETRY_AFTER_SECONDS: &str = "1";

pub(crate) struct Problem {
    status: StatusCode,
    detail: String,
    members: Map<String, Value>,
    header: Option<Box<(HeaderName, String)>>,
    is_abandoned: bool,
}

/// What the log needs to know of a problem. It travels in the response's extensions.
#[derive(Clone)]
pub(crate) struct Cause {
    pub detail: String,
    /// Whether the client seems to have left before it had an answer.
    pub is_abandoned: bool,
}

#[derive(Serialize)]
struct ProblemJson {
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
        Problem::new(StatusCode::SERVICE_UNAVAILABLE, detail)
            .with_header(header::RETRY_AFTER, RETRY_AFTER_SECONDS)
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

    /// The detail alone, as one line of text.
    pub fn into_text(self) -> Response {
        let cause = Extension(self.cause());
        // The line may quote the caller, so a browser must not take it for a page.
        let no_sniffing = [(header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
        (self.status, no_sniffing, cause, self.detail + "\n").into_response()
    }

    fn cause(&self) -> Cause {
        Cause {
            detail: shorten(&self.detail, 256).into(),
            is_abandoned: self.is_abandoned,
        }
    }
}

/// A caller's text, fit to stand in a detail.
pub(crate) fn quoted(found: &str) -> String {
    format!("'{}'", shorten(found, 48))
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let cause = Extension(self.cause());
        let content_type = [(header::CONTENT_TYPE, "application/problem+json")];
        let own_header = self.header.map(|header| [*header]);

        let body = json(&ProblemJson {
            title: title(self.status),
            status: self.status.as_u16(),
            detail: self.detail,
            members: self.members,
        });
        (self.status, content_type, own_header, cause, body).into_response()
    }
}

fn title(status: StatusCode) -> &'static str {
    match status {
        // The http crate still has the two names that RFC 9110 replaced.
        StatusCode::PAYLOAD_TOO_LARGE => "Content Too Large",
        StatusCode::UNPROCESSABLE_ENTITY => "Unprocessable Content",
        _ => status.canonical_reason().unwrap_or("Error"),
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

impl From<PathRejection> for Problem {
    fn from(rejection: PathRejection) -> Problem {
        Problem::bad_request(format!(
            "{}: the path takes whole numbers",
            rejection.body_text()
        ))
    }
}

pub(crate) async fn method_not_allowed(method: Method, uri: Uri) -> Problem {
    let method = quoted(method.as_str());
    let path = quoted(uri.path());
    let detail =
        format!("{method} is not allowed on {path}: /verify takes POST, and the other routes GET");
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, detail)
}

pub(crate) async fn bad_host() -> Problem {
    Problem::bad_request("Host is missing or repeated: send it once")
}

/// This answer has no body. A client that withholds its HTTP/2 window could make us keep a body
/// for each of its refused requests, which is the memory that the cap is there to save.
pub(crate) async fn too_many_requests() -> impl IntoResponse {
    let problem = Problem::try_again("the cap on HTTP/2 requests in flight is reached");
    let retry_after = [(header::RETRY_AFTER, RETRY_AFTER_SECONDS)];
    (problem.status, retry_after, Extension(problem.cause()), ())
}

pub(crate) fn caught_panic(_: Box<dyn Any + Send>) -> Response {
    Problem::bug().into_response()
}
