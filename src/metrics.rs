//! What is counted.

use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::{
    counter::Counter, family::Family, gauge::Gauge, histogram::Histogram,
};
use prometheus_client::registry::{Metric, Registry};

/// A route's template, never the path itself, so that callers cannot make new series.
#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    route: String,
    status: u16,
}

type OneLabel = [(&'static str, &'static str); 1];

const SECONDS: [f64; 12] = [
    0.0001, 0.0005, 0.001, 0.005, 0.025, 0.1, 0.5, 1.0, 5.0, 30.0, 120.0, 600.0,
];

/// Why we ended a connection, or an upload on it.
#[derive(Clone, Copy)]
pub(crate) enum Dropped {
    /// It reached the idle timeout between requests.
    Idle,
    /// It reached the idle timeout during a request.
    Stalled,
    /// It made way for a new one at the cap on connections.
    Replaced,
    /// Its upload had stalled while others waited for memory.
    Memory,
}

pub(crate) struct Metrics {
    requests: Family<Labels, Counter>,
    durations: Family<Labels, Histogram>,
    pub bytes_sent: Counter,
    pub streams_active: Gauge,
    pub streams_aborted: Counter,
    pub streams_refused: Counter,
    pub connections_active: Gauge,
    connections_dropped: Family<OneLabel, Counter>,
    pub memory_leasable: Gauge,
    pub memory_leased: Gauge,
    pub leases_waiting: Gauge,
    registry: Registry,
}

impl Metrics {
    pub fn new(memory_budget: u64) -> Metrics {
        let mut registry = Registry::with_prefix("hanoi");
        let all = &mut registry;

        let build: Family<OneLabel, Gauge> = add(all, "build_info", "The release, as a label");
        build
            .get_or_create(&[("version", env!("CARGO_PKG_VERSION"))])
            .set(1);

        let budget: Gauge = add(all, "memory_budget_bytes", "The most resident memory");
        budget.set(i64::try_from(memory_budget).unwrap_or(i64::MAX));

        let durations = Family::<_, Histogram>::new_with_constructor(|| Histogram::new(SECONDS));
        all.register(
            "request_duration_seconds",
            "Time to the body's end",
            durations.clone(),
        );

        Metrics {
            requests: add(all, "requests", "Requests that have ended"),
            durations,
            bytes_sent: add(all, "sent_bytes", "Bytes of response bodies"),
            streams_active: add(all, "streams_active", "Long downloads and uploads now"),
            streams_aborted: add(
                all,
                "streams_aborted",
                "Long downloads and uploads cut short",
            ),
            streams_refused: add(all, "streams_refused", "Long downloads and uploads refused"),
            connections_active: add(all, "connections_active", "Connections now"),
            connections_dropped: add(all, "connections_dropped", "Connections that we ended"),
            memory_leasable: add(all, "memory_leasable_bytes", "Bytes set aside for uploads"),
            memory_leased: add(all, "memory_leased_bytes", "Bytes that uploads hold now"),
            leases_waiting: add(all, "leases_waiting", "Uploads that wait for memory"),
            registry,
        }
    }

    pub fn count_request(&self, route: &str, status: u16, duration: Duration) {
        let labels = Labels {
            route: route.to_owned(),
            status,
        };
        self.requests.get_or_create(&labels).inc();
        self.durations
            .get_or_create(&labels)
            .observe(duration.as_secs_f64());
    }

    pub fn count_dropped_connection(&self, reason: Dropped) {
        let reason = match reason {
            Dropped::Idle => "idle",
            Dropped::Stalled => "stalled",
            Dropped::Replaced => "replaced",
            Dropped::Memory => "memory",
        };
        self.connections_dropped
            .get_or_create(&[("reason", reason)])
            .inc();
    }

    pub fn exposition(&self) -> String {
        let mut exposition = String::new();
        // Writing to a string cannot fail.
        let _ = text::encode(&mut exposition, &self.registry);
        exposition
    }
}

fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}
