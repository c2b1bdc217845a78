//! Prometheus metrics. Every label comes from a fixed set, never from a request.

use std::sync::atomic::Ordering::Relaxed;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::{ACCEPT, CONTENT_TYPE, VARY};
use axum::response::IntoResponse;
use prometheus_client::encoding::{EncodeLabelSet, prometheus_text, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

use crate::contest::judge::Verdict;
use crate::diagnostic::{Code, wire_name};
use crate::http::app::App;
use crate::http::{VERSION, media_type};
use crate::operations::Timing;
use crate::problems::Problems;

pub const OPEN_METRICS: &str = "application/openmetrics-text";

type Labels<const N: usize, V = &'static str> = [(&'static str, V); N];

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct Outcome {
    route: &'static str,
    status: u16,
}

pub struct Metrics {
    registry: Registry,
    requests: Family<Outcome, Counter>,
    refusals: Family<Labels<1, String>, Counter>,
    verdicts: Family<Labels<2>, Counter>,
    queue: Family<Labels<1>, Histogram>,
    solve: Family<Labels<1>, Histogram>,
    in_flight: Family<Labels<1>, Gauge>,
    buffered: Gauge,
    cached: Gauge,
    lookups: Family<Labels<1>, Counter>,
}

impl Metrics {
    pub fn new(problems: &Problems) -> Self {
        // From 10 microseconds to 10 seconds.
        let seconds: fn() -> Histogram = || Histogram::new(exponential_buckets(1e-5, 4.0, 11));
        let histograms = || Family::new_with_constructor(seconds);
        let mut registry = Registry::with_prefix("puzzle_judge");
        problems.register_metrics(&mut registry);
        let to = &mut registry;
        let build: Family<Labels<1>, Gauge> =
            add(to, "build_info", "The version, as a label", Family::default());
        build.get_or_create(&[("version", VERSION)]).set(1);
        Self {
            requests: add(to, "requests", "Requests taken", Family::default()),
            refusals: add(
                to,
                "refusals",
                "Requests refused for a limit or a deadline",
                Family::default(),
            ),
            verdicts: add(to, "verdicts", "Outputs judged", Family::default()),
            queue: add(to, "queue_seconds", "Time spent waiting for a worker", histograms()),
            solve: add(to, "solve_seconds", "Time spent parsing and solving", histograms()),
            in_flight: add(to, "work_in_flight", "Jobs running or waiting", Family::default()),
            buffered: add(
                to,
                "buffered_bytes",
                "Bytes of uploads, work and unsent replies",
                Gauge::default(),
            ),
            cached: add(to, "cache_bytes", "Bytes of cached tests", Gauge::default()),
            lookups: add(to, "cache_lookups", "Tests found or made", Family::default()),
            registry,
        }
    }

    pub fn count_request(&self, route: &'static str, status: u16, code: Option<Code>) {
        self.requests.get_or_create(&Outcome { route, status }).inc();
        if let (408 | 413 | 503 | 504, Some(code)) = (status, code) {
            self.refusals.get_or_create(&[("code", wire_name(code))]).inc();
        }
    }

    pub fn count_work(&self, problem: &'static str, timing: Timing, verdicts: &[Verdict]) {
        let (labels, seconds) = ([("problem", problem)], |micros| micros as f64 / 1e6);
        self.queue.get_or_create(&labels).observe(seconds(timing.queue_us));
        self.solve.get_or_create(&labels).observe(seconds(timing.parse_us + timing.solve_us));
        for verdict in verdicts {
            self.verdicts.get_or_create(&[labels[0], ("verdict", verdict.name())]).inc();
        }
    }
}

/// In OpenMetrics, or in the older text format for a scraper that prefers it.
pub async fn scrape(State(app): State<&'static App>, headers: HeaderMap) -> impl IntoResponse {
    let (metrics, cache) = (&app.metrics, app.cache.usage());
    for class in app.pool.classes() {
        metrics
            .in_flight
            .get_or_create(&[("class", class.name)])
            .set(class.backlog.length() as i64);
    }
    for (result, count) in [("hit", cache.hits), ("miss", cache.misses)] {
        metrics.lookups.get_or_create(&[("result", result)]).inner().fetch_max(count, Relaxed);
    }
    metrics.buffered.set(app.pool.used_bytes() as i64);
    metrics.cached.set(cache.bytes as i64);
    let mut body = String::new();
    let (content_type, written) = match media_type::prefers_text(&headers, OPEN_METRICS) {
        true => (
            prometheus_text::CONTENT_TYPE.into(),
            prometheus_text::encode(&mut body, &metrics.registry),
        ),
        false => (
            format!("{OPEN_METRICS}; version=1.0.0; charset=utf-8"),
            text::encode(&mut body, &metrics.registry),
        ),
    };
    written.expect("a string takes any text");
    ([(CONTENT_TYPE, content_type), (VARY, ACCEPT.to_string())], body)
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}
