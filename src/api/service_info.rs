//! The routes in which the service describes itself.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Extension, State};
use axum::http::{HeaderMap, Uri, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::json::json;
use super::params::Params;
use super::problem::Problem;
use super::{App, accept, page};
use crate::budget::{KIB, Tier};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The metrics, once every route has answered with every status.
const EXPOSITION_BYTES: usize = 128 * KIB;

/// Marks an instant request that is served without a lease, and so must not wait for one.
#[derive(Clone)]
pub(super) struct Unleased;

#[derive(Serialize)]
struct Health {
    status: &'static str,
    version: &'static str,
}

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
    ["GET /position/{n}/{step}", "the pegs after that many moves", "/position/3/5?format=text"],
    ["POST /verify/{n}", "a verdict on the moves in the body", "/verify/3"],
    ["GET /healthz", "that the service is up", "/healthz"],
    ["GET /metrics", "figures for Prometheus", "/metrics"],
    ["GET /openapi.yaml", "every parameter and member", "/openapi.yaml"],
];

pub(super) async fn index(uri: Uri, headers: HeaderMap) -> Result<Response, Problem> {
    // The page takes any query, since sites add their own to a link that is shared on them.
    if accept::names_html(&headers) {
        return Ok(([accept::VARY_ACCEPT], page::response()).into_response());
    }
    Params::of(&uri, &[])?;
    let routes = ROUTES.map(|[route, answer, example]| Route { route, answer, example }).into();
    Ok(([accept::VARY_ACCEPT], json(&Index { name: "hanoi", version: VERSION, routes }))
        .into_response())
}

/// This and the metrics take any query, since probes add their own to get past a cache.
pub(super) async fn health() -> Response {
    json(&Health { status: "ok", version: VERSION })
}

pub(super) async fn metrics(
    State(app): State<Arc<App>>,
    unleased: Option<Extension<Unleased>>,
) -> Result<Response, Problem> {
    let exposition = || app.metrics.exposition(&app.budget).into_bytes();
    let body: Bytes = if unleased.is_some() {
        exposition().into()
    } else {
        app.budget.ask(Tier::Work, EXPOSITION_BYTES).granted().await?.attach(exposition())
    };
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, content_type)], body).into_response())
}

pub(super) async fn openapi(uri: Uri) -> Result<Response, Problem> {
    Params::of(&uri, &[])?;
    Ok(([(header::CONTENT_TYPE, "application/yaml")], include_str!("../../openapi.yaml"))
        .into_response())
}
