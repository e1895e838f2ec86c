//! What is counted.

use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::{
    counter::Counter, family::Family, gauge::Gauge, histogram::Histogram,
};
use prometheus_client::registry::{Metric, Registry};

use crate::budget::Budget;

/// A route's template, never the path itself, so that callers cannot make new series.
#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    route: String,
    status: u16,
}

type Label = [(&'static str, &'static str); 1];

const SECONDS: [f64; 12] = [
    0.0001, 0.0005, 0.001, 0.005, 0.025, 0.1, 0.5, 1.0, 5.0, 30.0, 120.0, 600.0,
];

pub(crate) struct Metrics {
    requests: Family<Labels, Counter>,
    durations: Family<Labels, Histogram>,
    pub bytes_sent: Counter,
    pub streams_active: Gauge,
    pub streams_aborted: Counter,
    pub streams_refused: Counter,
    pub connections_active: Gauge,
    connections_dropped: Family<Label, Counter>,
    memory_leasable: Gauge,
    memory_leased: Gauge,
    leases_waiting: Gauge,
    registry: Registry,
}

impl Metrics {
    pub fn new(memory_budget: u64) -> Metrics {
        let mut registry = Registry::with_prefix("hanoi");
        let all = &mut registry;

        let build: Family<Label, Gauge> = add(all, "build_info", "The release, as a label");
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
            memory_leasable: add(all, "memory_leasable_bytes", "What clients can lease"),
            memory_leased: add(all, "memory_leased_bytes", "What clients have leased now"),
            leases_waiting: add(all, "leases_waiting", "Clients that wait for memory"),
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

    pub fn count_dropped_connection(&self, reason: &'static str) {
        self.connections_dropped
            .get_or_create(&[("reason", reason)])
            .inc();
    }

    pub fn exposition(&self, budget: &Budget) -> String {
        let sum = |each: [usize; 6]| i64::try_from(each.iter().sum::<usize>()).unwrap_or(i64::MAX);
        self.memory_leasable
            .set(sum(budget.pools().map(|pool| pool.bytes)));
        self.memory_leased
            .set(sum(budget.pools().map(|pool| pool.leased())));
        self.leases_waiting
            .set(sum(budget.pools().map(|pool| pool.waiting())));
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
