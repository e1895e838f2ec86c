//! The routes in which the service describes itself.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::api::app::App;
use crate::api::request::accept;
use crate::api::request::params::Params;
use crate::api::response::json::json;
use crate::api::response::problem::{Problem, quoted};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize)]
struct RouteIndex {
    name: &'static str,
    version: &'static str,
    routes: &'static [Route],
}

#[derive(Serialize)]
struct Route {
    route: &'static str,
    answer: &'static str,
    example: &'static str,
}

const ROUTES: &[Route] = &[
    Route {
        route: "GET /hanoi/{n}",
        answer: "the moves",
        example: "/hanoi/3?format=text",
    },
    Route {
        route: "GET /count/{n}",
        answer: "how many moves there are",
        example: "/count/64",
    },
    Route {
        route: "GET /position/{n}/{step}",
        answer: "the pegs after that many moves",
        example: "/position/3/5?format=text",
    },
    Route {
        route: "POST /verify/{n}",
        answer: "a verdict on the moves in the body",
        example: "/verify/3",
    },
    Route {
        route: "GET /healthz",
        answer: "that the service is up",
        example: "/healthz",
    },
    Route {
        route: "GET /metrics",
        answer: "figures for Prometheus",
        example: "/metrics",
    },
    Route {
        route: "GET /openapi.yaml",
        answer: "every parameter and member",
        example: "/openapi.yaml",
    },
];

impl Route {
    /// For a message: the route, with its example if that tells more.
    fn in_words(&self) -> String {
        if self.route.ends_with(self.example) {
            self.route.to_owned()
        } else {
            format!("{} (as in {})", self.route, self.example)
        }
    }
}

pub(crate) async fn index(
    State(app): State<Arc<App>>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let vary = [(header::VARY, "Accept")];

    // The page takes any query, since sites add their own to a link that is shared on them.
    if accept::prefers_html(&headers) {
        return Ok((vary, app.page.response()).into_response());
    }

    Params::parse(&uri, &[])?;
    let index = RouteIndex {
        name: "hanoi",
        version: VERSION,
        routes: ROUTES,
    };
    Ok((vary, json(&index)).into_response())
}

pub(crate) async fn not_found(uri: Uri) -> Problem {
    let routes: Vec<String> = ROUTES.iter().map(Route::in_words).collect();
    let detail = format!(
        "there is no route {}: use {}",
        quoted(uri.path()),
        routes.join(", ")
    );
    Problem::new(StatusCode::NOT_FOUND, detail)
}

/// This and the metrics take any query, since probes add their own to get past a cache.
pub(crate) async fn health() -> Response {
    json(&serde_json::json!({"status": "ok", "version": VERSION}))
}

pub(crate) async fn metrics(State(app): State<Arc<App>>) -> impl IntoResponse {
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    (
        [(header::CONTENT_TYPE, content_type)],
        app.metrics.exposition(),
    )
}

pub(crate) async fn openapi(uri: Uri) -> Result<Response, Problem> {
    Params::parse(&uri, &[])?;

    let content_type = [(header::CONTENT_TYPE, "application/yaml")];
    Ok((content_type, include_str!("../../../openapi.yaml")).into_response())
}
