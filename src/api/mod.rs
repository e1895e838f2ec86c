//! The HTTP API: the one route table, and the order of the layers around it.

mod accept;
mod conditional;
mod cors;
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

use axum::Router;
use axum::extract::Request;
use axum::http::{Method, Uri};
use axum::routing::{MethodRouter, get, post};
use tower_http::catch_panic::CatchPanic;
use tower_http::normalize_path::NormalizePath;
use tower_service::Service;

use crate::budget::{Budget, Exhausted};
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::server::{Answering, Arrival, Routes};
use observe::{Observe, Tallies};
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
    let table = vec![
        ("/hanoi/{n}", get(hanoi::moves)),
        ("/count/{n}", get(count::total)),
        ("/position/{n}/{step}", get(position::after_step)),
        ("/verify/{n}", post(verify::check)),
        ("/healthz", get(service_info::health)),
        ("/metrics", get(service_info::metrics)),
        ("/openapi.yaml", get(service_info::openapi)),
        ("/", get(service_info::index)),
    ];
    let api = Api::new(table, app);
    Routes { answer: Box::new(move |request, arrival| api.answer(request, arrival)), is_instant }
}

/// A count with a query may need a search.
fn is_instant(target: &str) -> bool {
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    matches!(path.trim_end_matches('/'), "/healthz" | "/metrics")
        || path.starts_with("/count/") && query.is_empty()
}

struct Api {
    router: Router,
    /// Answers the requests that have waited too long for memory.
    refusing: Router,
    tallies: Tallies,
}

impl Api {
    fn new(table: Vec<(&'static str, MethodRouter<Arc<App>>)>, app: Arc<App>) -> Api {
        let tallies = Tallies::new(table.iter().map(|(path, _)| *path), &app.metrics);
        let router = (table.into_iter())
            .fold(Router::new(), |router, (path, handler)| router.route(path, handler))
            .fallback(async |method: Method, uri: Uri| {
                cors::preflight_or(&method, problem::not_found(&uri))
            })
            .method_not_allowed_fallback(async |method: Method, uri: Uri| {
                cors::preflight_or(&method, problem::method_not_allowed(&method, &uri))
            })
            .with_state(app);
        let refusing = Router::new()
            .fallback(async |method: Method| cors::preflight_or(&method, Exhausted.into()));
        Api { router, refusing, tallies }
    }

    /// The layers stand around the router. Within it, axum would box and clone them per request.
    fn answer(&self, mut request: Request, arrival: Arrival) -> Answering {
        if arrival.is_unleased {
            request.extensions_mut().insert(service_info::Unleased);
        }
        let router = if arrival.is_refused { &self.refusing } else { &self.router };
        let inner = CatchPanic::custom(router.clone(), problem::caught_panic);
        let observed = Observe { inner, tallies: &self.tallies, peer: arrival.peer };
        // A router is always ready.
        NormalizePath::trim_trailing_slash(observed).call(request)
    }
}

#[cfg(test)]
mod tests {
    use axum::body::Body;

    use super::*;
    use crate::budget::Plan;

    impl App {
        pub(super) fn for_tests() -> Arc<App> {
            let limits = Limits::default();
            let plan = Plan::new(limits.memory_budget(), 1, limits.max_connections);
            let metrics = Metrics::new(limits.memory_budget(), plan.room);
            App::new(limits.clone(), Budget::new(&plan, limits.idle_timeout), Arc::new(metrics), 1)
        }
    }

    #[tokio::test]
    async fn a_panic_becomes_a_problem_with_the_usual_headers() {
        async fn broken() {
            panic!("a secret");
        }
        let api = Api::new(vec![("/", get(broken))], App::for_tests());
        let peer = ([127, 0, 0, 1], 1).into();
        let arrival = Arrival { peer, is_unleased: false, is_refused: false };
        let response = api.answer(Request::new(Body::empty()), arrival).await.unwrap();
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
