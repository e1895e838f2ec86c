//! The routes in which the service describes itself.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, Version, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};

use super::app::App;
use super::json::json;
use super::params::Params;
use super::problem::{Problem, quoted};
use super::{accept, download};
use crate::budget::KIB;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The metrics, once every route has answered with every status.
const EXPOSITION_BYTES: usize = 128 * KIB;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NoQuery {}

#[derive(Serialize)]
struct Index {
    name: &'static str,
    version: &'static str,
    routes: Vec<Route>,
}

#[derive(Serialize)]
struct Route {
    route: &'static str,
    answer: &'static str,
    example: &'static str,
}

const ROUTES: [[&str; 3]; 7] = [
    ["GET /hanoi/{n}", "the moves", "/hanoi/3?format=text"],
    ["GET /count/{n}", "how many moves there are", "/count/64"],
    [
        "GET /position/{n}/{step}",
        "the pegs after that many moves",
        "/position/3/5?format=text",
    ],
    [
        "POST /verify/{n}",
        "a verdict on the moves in the body",
        "/verify/3",
    ],
    ["GET /healthz", "that the service is up", "/healthz"],
    ["GET /metrics", "figures for Prometheus", "/metrics"],
    [
        "GET /openapi.yaml",
        "every parameter and member",
        "/openapi.yaml",
    ],
];

pub(super) async fn index(
    State(app): State<Arc<App>>,
    query: Result<Params<NoQuery>, Problem>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let vary = [(header::VARY, "Accept")];
    // The page takes any query, since sites add their own to a link that is shared on them.
    if accept::prefers_html(&headers) {
        return Ok((vary, app.page.response()).into_response());
    }
    query?;
    let routes = ROUTES
        .map(|[route, answer, example]| Route {
            route,
            answer,
            example,
        })
        .into();
    Ok((
        vary,
        json(&Index {
            name: "hanoi",
            version: VERSION,
            routes,
        }),
    )
        .into_response())
}

pub(super) async fn not_found(uri: Uri) -> Problem {
    let routes = ROUTES.map(|[route, _, example]| match route.ends_with(example) {
        true => route.to_owned(),
        false => format!("{route} (as in {example})"),
    });
    let detail = format!(
        "there is no route {}: use {}",
        quoted(uri.path()),
        routes.join(", ")
    );
    Problem::new(StatusCode::NOT_FOUND, detail)
}

/// This and the metrics take any query, since probes add their own to get past a cache.
pub(super) async fn health() -> Response {
    json(&serde_json::json!({"status": "ok", "version": VERSION}))
}

pub(super) async fn metrics(
    State(app): State<Arc<App>>,
    version: Version,
) -> Result<Response, Problem> {
    // HTTP/1 has one answer at a time, which its connection's lease covers.
    let exposition = |app: &App| app.metrics.exposition(&app.budget);
    let body = match version {
        Version::HTTP_2 => download::whole(app, EXPOSITION_BYTES, exposition).await?,
        _ => exposition(&app).into(),
    };
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, content_type)], body).into_response())
}

pub(super) async fn openapi(_: Params<NoQuery>) -> impl IntoResponse {
    (
        [(header::CONTENT_TYPE, "application/yaml")],
        include_str!("../../openapi.yaml"),
    )
}
