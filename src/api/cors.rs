//! Lets a page of any origin call the service, without credentials.
//!
//! The headers are constants, so caches need not tell origins apart. tower-http's `CorsLayer` builds
//! and merges a map of them for each request, which shows in the rate of short answers.

use axum::http::header::{
    ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_METHODS, ACCESS_CONTROL_ALLOW_ORIGIN,
    ACCESS_CONTROL_EXPOSE_HEADERS, ACCESS_CONTROL_MAX_AGE,
};
use axum::http::{HeaderMap, HeaderValue, Method};
use axum::response::{IntoResponse, Response};

use super::problem::Problem;

const ANY: HeaderValue = HeaderValue::from_static("*");

const READABLE: HeaderValue = HeaderValue::from_static(
    "accept-ranges,content-length,content-range,etag,link,retry-after,vary,x-accel-buffering,\
     x-total-count,x-request-id",
);

pub(super) fn allow(method: &Method, response: &mut HeaderMap) {
    response.insert(ACCESS_CONTROL_ALLOW_ORIGIN, ANY);
    if method != Method::OPTIONS {
        response.insert(ACCESS_CONTROL_EXPOSE_HEADERS, READABLE);
    }
}

/// No route takes `OPTIONS`, so a preflight comes to whatever would refuse it with `problem`.
pub(super) fn preflight_or(method: &Method, problem: Problem) -> Response {
    let preflight = [
        (ACCESS_CONTROL_ALLOW_METHODS, "GET,HEAD,POST"),
        (ACCESS_CONTROL_ALLOW_HEADERS, "*"),
        (ACCESS_CONTROL_MAX_AGE, "86400"),
    ];
    if method == Method::OPTIONS { preflight.into_response() } else { problem.into_response() }
}
