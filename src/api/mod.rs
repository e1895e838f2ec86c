//! The HTTP API: the one route table, and the order of the layers around it.

mod accept;
mod conditional;
mod count;
mod download;
mod hanoi;
mod json;
mod metrics;
mod observe;
mod page;
mod params;
mod position;
mod problem;
mod puzzle;
mod service_info;
mod slots;
mod upload;
mod verify;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderName, Method, header};
use axum::routing::{get, post};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{Any, CorsLayer};
use tower_http::normalize_path::NormalizePath;
use tower_layer::layer_fn;

use crate::limits::Limits;
use metrics::Metrics;
use observe::Observe;
use slots::Slots;

/// What all requests share.
struct App {
    limits: Limits,
    metrics: Arc<Metrics>,
    slots: Slots,
}

pub(crate) fn routes(limits: &Limits) -> NormalizePath<Router> {
    let routes = Router::new()
        .route("/hanoi/{n}", get(hanoi::moves))
        .route("/count/{n}", get(count::total))
        .route("/position/{n}/{step}", get(position::after_step))
        .route("/verify/{n}", post(verify::check))
        .route("/healthz", get(service_info::health))
        .route("/metrics", get(service_info::metrics))
        .route("/openapi.yaml", get(service_info::openapi))
        .route("/", get(service_info::index));
    with_layers(routes, limits)
}

fn with_layers(routes: Router<Arc<App>>, limits: &Limits) -> NormalizePath<Router> {
    let metrics = Arc::new(Metrics::new());
    let slots = Slots::new(limits.max_streams, metrics.clone());
    let app = Arc::new(App { limits: limits.clone(), metrics: metrics.clone(), slots });
    // Outermost first, so that preflights and caught panics get an id and a log line too.
    let layers = (
        layer_fn(move |inner| Observe { inner, metrics: metrics.clone() }),
        cors(),
        CatchPanicLayer::custom(problem::caught_panic),
    );
    let router = routes
        .fallback(problem::not_found)
        .method_not_allowed_fallback(problem::method_not_allowed)
        .layer(layers)
        .with_state(app);
    NormalizePath::trim_trailing_slash(router)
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

    #[tokio::test]
    async fn a_panic_becomes_a_problem_with_the_usual_headers() {
        async fn broken() {
            panic!("a secret");
        }
        let mut service = with_layers(Router::new().route("/", get(broken)), &Limits::default());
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
