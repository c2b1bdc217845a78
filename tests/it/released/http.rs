//! Replies, their headers, and the metrics that they leave.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{accepts, read, records};
use crate::support::{Reply, Server, gzip, multipart};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Exchange {
    method: String,
    path: String,
    #[serde(default)]
    headers: Vec<String>,
    #[serde(default)]
    body: String,
    /// In place of `body`: a form's parts, in order.
    parts: Option<Map<String, Value>>,
    #[serde(default)]
    gzip: bool,
    status: u16,
    #[serde(default)]
    reply_headers: BTreeMap<String, String>,
    reply: Value,
}

impl Exchange {
    fn replay(&self, server: &Server) -> Reply {
        let mut headers: Vec<&str> = self.headers.iter().map(String::as_str).collect();
        let mut body = self.body.as_bytes().to_vec();
        if let Some(recorded_parts) = &self.parts {
            let mut parts = Vec::new();
            for (name, content) in recorded_parts {
                parts.push((name.as_str(), content.as_str().unwrap().as_bytes()));
            }
            let (content_type, form) = multipart(&parts);
            headers.push(content_type);
            body = form;
        }
        if self.gzip {
            headers.push("Content-Encoding: gzip");
            body = gzip(&body);
        }
        server.request(&self.method, &self.path, &headers, body)
    }
}

#[test]
fn every_request_gets_the_reply_that_it_did() {
    let server = Server::start();
    for (line, pin) in (1..).zip(records::<Exchange>("exchanges.jsonl")) {
        let reply = pin.replay(&server);
        let context = format!("line {line}, {}: {}\n{reply:?}", pin.path, pin.reply);
        assert_eq!(reply.status, pin.status, "{context}");
        assert!(accepts(&reply.text, &pin.reply), "{context}");
        for (name, recorded) in &pin.reply_headers {
            assert_eq!(reply.header(name), Some(recorded.as_str()), "{context}");
        }
    }
    for page in ["/", "/docs", "/metrics"] {
        assert_eq!(server.get(page).status, 200, "{page}");
    }
}

/// What a query may name in a scrape: `# TYPE` lines, `NAME`, `NAME LABEL` and `NAME LABEL="VALUE"`.
fn names_in(scrape: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for line in scrape.lines() {
        if line.starts_with('#') {
            names.insert(line.to_owned());
            continue;
        }
        let (series, _value) = line.rsplit_once(' ').unwrap();
        let mut words = series.split_terminator(['{', ',', '}']);
        let metric = words.next().unwrap();
        names.insert(metric.to_owned());
        for pair in words {
            let label = pair.split('=').next().unwrap();
            names.insert(format!("{metric} {label}"));
            names.insert(format!("{metric} {pair}"));
        }
    }
    names
}

#[test]
fn every_metric_keeps_its_name_and_labels() {
    let server = Server::start();
    for pin in records::<Exchange>("exchanges.jsonl") {
        pin.replay(&server);
    }
    let released = read("metrics.txt");
    let current = names_in(&server.get("/metrics").text);
    let lost: Vec<_> = released.lines().filter(|name| !current.contains(*name)).collect();
    assert!(lost.is_empty(), "lost: {lost:#?}");
}
