//! Prometheus metrics. Every label comes from a fixed set, never from a request.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use axum::extract::State;
use axum::http::header::{ACCEPT, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, StatusCode};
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
/// The statuses of a limit or a deadline.
const REFUSALS: [u16; 4] = [408, 413, 503, 504];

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

/// One route's series. A look-up takes a lock, so the usual one is kept.
pub struct RouteMetrics {
    all: &'static Metrics,
    pub route: &'static str,
    successes: OnceLock<Counter>,
}

/// One problem's series.
pub struct WorkMetrics {
    all: &'static Metrics,
    problem: &'static str,
    queue: Histogram,
    solve: Histogram,
}

impl Metrics {
    pub fn new(problems: &Problems) -> Self {
        let mut registry = Registry::with_prefix("puzzle_judge");
        problems.register_metrics(&mut registry);
        let to = &mut registry;
        let build: Family<Labels<1>, Gauge> = add(to, "build_info", "The version, as a label");
        build.get_or_create(&[("version", VERSION)]).set(1);
        Self {
            requests: add(to, "requests", "Requests taken"),
            refusals: add(to, "refusals", "Requests refused for a limit or a deadline"),
            verdicts: add(to, "verdicts", "Outputs judged"),
            queue: add_times(to, "queue_seconds", "Time spent waiting for a worker"),
            solve: add_times(to, "solve_seconds", "Time spent parsing and solving"),
            in_flight: add(to, "work_in_flight", "Jobs running or waiting"),
            buffered: add(to, "buffered_bytes", "Bytes of uploads, work and unsent replies"),
            cached: add(to, "cache_bytes", "Bytes of cached tests"),
            lookups: add(to, "cache_lookups", "Tests found or made"),
            registry,
        }
    }

    pub fn of_route(&'static self, route: &'static str) -> RouteMetrics {
        RouteMetrics { all: self, route, successes: OnceLock::new() }
    }

    pub fn of_work(&'static self, problem: &'static str) -> WorkMetrics {
        let labels = [("problem", problem)];
        let queue = self.queue.get_or_create_owned(&labels);
        let solve = self.solve.get_or_create_owned(&labels);
        WorkMetrics { all: self, problem, queue, solve }
    }

    /// For the series that are counted elsewhere.
    fn read_gauges(&self, app: &App) {
        for class in app.pool.classes() {
            self.in_flight.get_or_create(&[("class", class.name)]).set(class.jobs() as i64);
        }
        self.buffered.set(app.pool.used_bytes() as i64);
        let cache = app.cache.usage();
        self.cached.set(cache.bytes as i64);
        for (result, count) in [("hit", cache.hits), ("miss", cache.misses)] {
            self.lookups.get_or_create(&[("result", result)]).inner().fetch_max(count, Relaxed);
        }
    }
}

impl RouteMetrics {
    pub fn count(&self, status: u16, code: Option<Code>) {
        let outcome = Outcome { route: self.route, status };
        let look_up = || self.all.requests.get_or_create_owned(&outcome);
        if status == StatusCode::OK {
            self.successes.get_or_init(look_up).inc();
        } else {
            look_up().inc();
        }
        if let Some(code) = code
            && REFUSALS.contains(&status)
        {
            self.all.refusals.get_or_create(&[("code", wire_name(code))]).inc();
        }
    }
}

impl WorkMetrics {
    pub fn count(&self, timing: Timing, verdicts: &[Verdict]) {
        let seconds = |micros: u64| micros as f64 / 1e6;
        self.queue.observe(seconds(timing.queue_us));
        self.solve.observe(seconds(timing.parse_us + timing.solve_us));
        for verdict in verdicts {
            let labels = [("problem", self.problem), ("verdict", verdict.name())];
            self.all.verdicts.get_or_create(&labels).inc();
        }
    }
}

/// In OpenMetrics, or in the older text format for a scraper that prefers it.
pub async fn scrape(State(app): State<&'static App>, headers: HeaderMap) -> impl IntoResponse {
    app.metrics.read_gauges(app);
    let registry = &app.metrics.registry;
    let mut body = String::new();
    let content_type = if media_type::prefers_text(&headers, OPEN_METRICS) {
        prometheus_text::encode(&mut body, registry).expect("a string takes any text");
        prometheus_text::CONTENT_TYPE.to_owned()
    } else {
        text::encode(&mut body, registry).expect("a string takes any text");
        format!("{OPEN_METRICS}; version=1.0.0; charset=utf-8")
    };
    ([(CONTENT_TYPE, content_type), (VARY, ACCEPT.to_string())], body)
}

fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}

/// Its buckets go from 10 microseconds to 10 seconds.
fn add_times(registry: &mut Registry, name: &str, help: &str) -> Family<Labels<1>, Histogram> {
    let histogram: fn() -> Histogram = || Histogram::new(exponential_buckets(1e-5, 4.0, 11));
    let family = Family::new_with_constructor(histogram);
    registry.register(name, help, family.clone());
    family
}
