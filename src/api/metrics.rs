//! What is counted.

use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::metrics::{counter::Counter, family::Family, gauge::Gauge};
use prometheus_client::registry::Registry;

/// A route's template, never the path itself, so that callers cannot make new series.
#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    route: String,
    status: u16,
}

const SECONDS: [f64; 12] =
    [0.0001, 0.0005, 0.001, 0.005, 0.025, 0.1, 0.5, 1.0, 5.0, 30.0, 120.0, 600.0];

pub(super) struct Metrics {
    registry: Registry,
    requests: Family<Labels, Counter>,
    durations: Family<Labels, Histogram>,
    pub bytes_sent: Counter,
    pub streams_active: Gauge,
    pub streams_aborted: Counter,
    pub streams_refused: Counter,
}

impl Metrics {
    pub fn new() -> Metrics {
        let mut metrics = Metrics {
            registry: Registry::with_prefix("hanoi"),
            requests: Family::default(),
            durations: Family::new_with_constructor(|| Histogram::new(SECONDS)),
            bytes_sent: Counter::default(),
            streams_active: Gauge::default(),
            streams_aborted: Counter::default(),
            streams_refused: Counter::default(),
        };
        let registry = &mut metrics.registry;
        registry.register("requests", "Requests that have ended", metrics.requests.clone());
        registry.register(
            "request_duration_seconds",
            "Time to the end of the response",
            metrics.durations.clone(),
        );
        registry.register("sent_bytes", "Bytes of response bodies", metrics.bytes_sent.clone());
        registry.register(
            "streams_active",
            "Long downloads and uploads now",
            metrics.streams_active.clone(),
        );
        registry.register(
            "streams_aborted",
            "Long downloads and uploads cut short",
            metrics.streams_aborted.clone(),
        );
        registry.register(
            "streams_refused",
            "Long downloads and uploads refused",
            metrics.streams_refused.clone(),
        );
        metrics
    }

    pub fn record_request(&self, route: &str, status: u16, duration: Duration) {
        let labels = Labels { route: route.to_owned(), status };
        self.requests.get_or_create(&labels).inc();
        self.durations.get_or_create(&labels).observe(duration.as_secs_f64());
    }

    pub fn exposition(&self) -> String {
        let mut exposition = String::new();
        // Writing to a string cannot fail.
        let _ = text::encode(&mut exposition, &self.registry);
        exposition
    }
}
