//! Writes each event as one line of JSON.
//!
//! tracing-subscriber's own JSON passes each fragment through three writers, which took a fifth of all
//! the instructions of a small request.

use std::fmt::Debug;
use std::io::Write;

use time::UtcDateTime;
use tracing::field::{Field, Visit};
use tracing::{Event, Subscriber};
use tracing_appender::non_blocking::NonBlocking;
use tracing_subscriber::layer::{Context, Layer};

use crate::text::all_bytes;

/// Enough for a request's line, which then needs no second allocation.
const USUAL_LINE_BYTES: usize = 256;

pub struct JsonLines(pub NonBlocking);

/// An object that is still open.
struct Line(Vec<u8>);

impl<S: Subscriber> Layer<S> for JsonLines {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let mut line = Line::start(UtcDateTime::now(), event.metadata().level().as_str());
        event.record(&mut line);
        line.push("}\n");
        // A line that finds the queue full is dropped.
        let _ = self.0.clone().write(&line.0);
    }
}

impl Line {
    fn start(now: UtcDateTime, level: &str) -> Self {
        let mut line = Self(Vec::with_capacity(USUAL_LINE_BYTES));
        let (year, month, day) = now.to_calendar_date();
        line.push_digits::<4>(r#"{"timestamp":""#, year.unsigned_abs());
        line.push_digits::<2>("-", month as u32);
        line.push_digits::<2>("-", day.into());
        line.push_digits::<2>("T", now.hour().into());
        line.push_digits::<2>(":", now.minute().into());
        line.push_digits::<2>(":", now.second().into());
        line.push_digits::<6>(".", now.microsecond());
        line.push(r#"Z","level":"#);
        line.push_string(level);
        line
    }

    fn push(&mut self, json: &str) {
        self.0.extend_from_slice(json.as_bytes());
    }

    fn push_digits<const WIDTH: usize>(&mut self, before: &str, mut number: u32) {
        let mut digits = [0; WIDTH];
        for digit in digits.iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        self.push(before);
        self.0.extend_from_slice(&digits);
    }

    /// A field's name is an identifier, so it needs no escapes.
    fn push_key(&mut self, field: &Field) {
        self.push(",\"");
        self.push(field.name());
        self.push("\":");
    }

    fn push_string(&mut self, text: &str) {
        if all_bytes(text.as_bytes(), |byte| !matches!(byte, ..b' ' | b'"' | b'\\')) {
            self.push("\"");
            self.push(text);
            self.push("\"");
        } else {
            serde_json::to_writer(&mut self.0, text).expect("a vector takes any bytes");
        }
    }
}

impl Visit for Line {
    fn record_str(&mut self, field: &Field, value: &str) {
        self.push_key(field);
        self.push_string(value);
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.push_key(field);
        self.push(itoa::Buffer::new().format(value));
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.push_key(field);
        self.push(itoa::Buffer::new().format(value));
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.push_key(field);
        self.push(if value { "true" } else { "false" });
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.record_str(field, &format!("{value:?}"));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn a_line_has_its_time_in_full_and_any_text_stays_text() {
        let time = UtcDateTime::from_unix_timestamp_nanos(1_709_168_461_000_042_999).unwrap();
        for text in ["INFO", "a \"b\"", "c\\", "d\n\u{1b}", "é"] {
            let mut line = Line::start(time, text);
            line.push("}");
            let read: Value = serde_json::from_slice(&line.0).unwrap();
            assert_eq!(read, json!({"timestamp": "2024-02-29T01:01:01.000042Z", "level": text}));
        }
    }
}
