//! The HTTP API. The handlers are in `routes`, and the other modules are what they share. This file
//! puts them together, with the layers that go around every answer.

mod app;
mod capacity;
mod observe;
mod page;
mod request;
mod response;
mod routes;

use std::sync::Arc;
use std::time::Duration;

use axum::http::{HeaderName, Method};
use axum::routing::{get, post};
use axum::{Router, middleware};
use tower::ServiceBuilder;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{Any, CorsLayer};

use crate::limits::Limits;
pub(crate) use app::App;
pub(crate) use capacity::turns::{HangUpCheck, with_hang_up_check};
use response::problem;
use routes::{count, hanoi, position, service_info, spellings, verify};

/// The service's routes, to nest in your own axum service or to call in a test.
///
/// They keep to `limits` for each request. Bounding the connections is left to whoever serves them.
///
/// ```
/// let app: axum::Router = axum::Router::new().nest("/puzzle", hanoi::router(Default::default()));
/// ```
///
/// # Panics
/// If a limit is outside the range that its field states.
pub fn router(limits: Limits) -> Router {
    routes(App::new(limits).unwrap_or_else(|rule| panic!("{rule}")))
}

pub(crate) fn routes(app: Arc<App>) -> Router {
    let handlers = [
        ("/", get(service_info::index)),
        ("/hanoi/{n}", get(hanoi::moves)),
        ("/count/{n}", get(count::total)),
        ("/position/{n}/{step}", get(position::after_step)),
        ("/verify/{n}", post(verify::check)),
        ("/healthz", get(service_info::health)),
        ("/metrics", get(service_info::metrics)),
        ("/openapi.yaml", get(service_info::openapi)),
    ];
    let mut router = Router::new();
    for (template, handler) in handlers {
        for path in spellings::of(template) {
            router = router.route(&path, handler.clone());
        }
    }

    let router = router
        .method_not_allowed_fallback(problem::method_not_allowed)
        .fallback(service_info::not_found);
    with_layers(router, app)
}

/// Answers any request with the 400 for a missing or repeated `Host`.
pub(crate) fn bad_host(app: Arc<App>) -> Router {
    with_layers(Router::new().fallback(problem::bad_host), app)
}

/// Answers any request with the 503 for too many requests in flight.
pub(crate) fn too_many_requests(app: Arc<App>) -> Router {
    with_layers(Router::new().fallback(problem::too_many_requests), app)
}

/// Adds what every answer gets: a request id and a log line, CORS, and a net for panics.
fn with_layers(router: Router<Arc<App>>, app: Arc<App>) -> Router {
    let layers = ServiceBuilder::new()
        .layer(middleware::from_fn_with_state(
            app.clone(),
            observe::observe,
        ))
        .layer(cors())
        .layer(CatchPanicLayer::custom(problem::caught_panic));
    router.layer(layers).with_state(app)
}

/// Any origin may call, without credentials. No header depends on the origin, so none varies by it.
fn cors() -> CorsLayer {
    let readable = [
        "accept-encoding",
        "accept-ranges",
        "allow",
        "content-length",
        "content-range",
        "etag",
        "link",
        "retry-after",
        "vary",
        "x-accel-buffering",
        "x-content-type-options",
        "x-request-id",
        "x-total-count",
    ];
    CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::HEAD, Method::POST])
        // The wildcard does not cover `Authorization`, which a gateway in front of us may want.
        .allow_headers(["*", "authorization"].map(HeaderName::from_static))
        .expose_headers(readable.map(HeaderName::from_static))
        .max_age(Duration::from_secs(86_400))
        .vary([])
}

#[cfg(test)]
mod tests {
    use axum::{body::Body, extract::Request};
    use tower::ServiceExt;

    use super::*;

    #[tokio::test]
    async fn a_panic_becomes_a_problem_with_the_usual_headers() {
        async fn broken() {
            panic!("a secret");
        }
        let app = App::new(Limits::default()).unwrap();
        let router = with_layers(Router::new().route("/", get(broken)), app);
        let response = router.oneshot(Request::new(Body::empty())).await.unwrap();
        assert_eq!(response.status(), 500);
        assert_eq!(
            response.headers()["content-type"],
            "application/problem+json"
        );
        assert_eq!(response.headers()["access-control-allow-origin"], "*");
        assert!(response.headers().contains_key("x-request-id"));
        let body = axum::body::to_bytes(response.into_body(), 1024)
            .await
            .unwrap();
        assert!(!String::from_utf8_lossy(&body).contains("secret"));
    }
}
