//! The HTTP API: the one route table, and the order of the layers around it.

mod accept;
mod conditional;
mod count;
mod download;
mod hanoi;
mod json;
mod near_miss;
mod observe;
mod page;
mod params;
mod position;
mod problem;
mod puzzle;
mod searches;
mod service_info;
mod slots;
mod upload;
mod verify;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderName, Method, header};
use axum::routing::{any, get, post};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{Any, CorsLayer};
use tower_http::normalize_path::NormalizePath;
use tower_layer::layer_fn;

use crate::budget::Budget;
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::server::Routes;
use observe::Observe;
use searches::Searches;
use slots::Slots;

/// What all requests share.
pub(crate) struct App {
    limits: Limits,
    budget: Arc<Budget>,
    metrics: Arc<Metrics>,
    slots: Slots,
    searches: Searches,
    /// How many threads serve requests.
    workers: usize,
}

impl App {
    pub fn new(
        limits: Limits,
        budget: Arc<Budget>,
        metrics: Arc<Metrics>,
        workers: usize,
    ) -> Arc<App> {
        let slots = Slots::new(limits.max_streams, metrics.clone());
        Arc::new(App { limits, budget, metrics, slots, searches: Searches::new(workers), workers })
    }
}

pub(crate) fn routes(app: Arc<App>) -> Routes {
    let table = Router::new()
        .route("/hanoi/{n}", get(hanoi::moves))
        .route("/count/{n}", get(count::total))
        .route("/position/{n}/{step}", get(position::after_step))
        .route("/verify/{n}", post(verify::check))
        .route("/healthz", get(service_info::health))
        .route("/metrics", get(service_info::metrics))
        .route("/openapi.yaml", get(service_info::openapi))
        .route("/", get(service_info::index))
        .fallback(problem::not_found)
        .method_not_allowed_fallback(problem::method_not_allowed);
    let refusals = table.clone().layer(layer_fn(|_| any::<_, _, ()>(problem::out_of_memory)));
    Routes {
        usual: with_layers(table, app.clone()),
        refusing: with_layers(refusals, app),
        is_instant,
    }
}

/// A count with a query may need a search.
fn is_instant(target: &str) -> bool {
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    matches!(path.trim_end_matches('/'), "/healthz" | "/metrics")
        || path.starts_with("/count/") && query.is_empty()
}

fn with_layers(table: Router<Arc<App>>, app: Arc<App>) -> NormalizePath<Router> {
    let metrics = app.metrics.clone();
    // Outermost first, so that preflights and caught panics get an id and a log line too.
    let layers = (
        layer_fn(move |inner| Observe { inner, metrics: metrics.clone() }),
        cors(),
        CatchPanicLayer::custom(problem::caught_panic),
    );
    NormalizePath::trim_trailing_slash(table.layer(layers).with_state(app))
}

fn cors() -> CorsLayer {
    let readable: [HeaderName; 10] = [
        header::ACCEPT_RANGES,
        header::CONTENT_LENGTH,
        header::CONTENT_RANGE,
        header::ETAG,
        header::LINK,
        header::RETRY_AFTER,
        header::VARY,
        hanoi::X_ACCEL_BUFFERING,
        hanoi::X_TOTAL_COUNT,
        observe::X_REQUEST_ID,
    ];
    CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::HEAD, Method::POST])
        .allow_headers(Any)
        .expose_headers(readable)
        .max_age(Duration::from_secs(86_400))
        // The answer is the same for every origin, so caches need not tell them apart.
        .vary([])
}

#[cfg(test)]
mod tests {
    use axum::{body::Body, extract::Request};
    use tower_service::Service;

    use super::*;

    impl App {
        pub(super) fn for_tests() -> Arc<App> {
            let (limits, room) = (Limits::default(), 1 << 26);
            let budget = Budget::new(room, limits.idle_timeout);
            App::new(limits, budget, Arc::new(Metrics::new(room as u64, room)), 1)
        }
    }

    #[tokio::test]
    async fn a_panic_becomes_a_problem_with_the_usual_headers() {
        async fn broken() {
            panic!("a secret");
        }
        let mut service = with_layers(Router::new().route("/", get(broken)), App::for_tests());
        let response = service.call(Request::new(Body::empty())).await.unwrap();
        assert_eq!(response.status(), 500);
        assert_eq!(response.headers()["content-type"], "application/problem+json");
        assert_eq!(response.headers()["access-control-allow-origin"], "*");
        assert!(response.headers().contains_key("x-request-id"));
        let body = axum::body::to_bytes(response.into_body(), 1024).await.unwrap();
        let problem: serde_json::Value = serde_json::from_slice(&body).unwrap();
        assert_eq!(problem["status"], 500);
        assert!(!problem["detail"].as_str().unwrap().contains("secret"));
    }
}
