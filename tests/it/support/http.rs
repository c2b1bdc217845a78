//! Just enough HTTP to send anything, well formed or not.

use std::io::{Read, Write};

use serde_json::Value;

use super::assert_says;

/// An error never sends a long input back.
const LONGEST_ERROR: usize = 2000;

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    head: String,
    pub text: String,
}

impl Reply {
    /// Reads until the server closes, and unzips what it zipped.
    pub fn read(mut stream: impl Read) -> Self {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let blank_line = bytes.windows(4).position(|four| four == b"\r\n\r\n").expect("a reply");
        let head = String::from_utf8_lossy(&bytes[..blank_line]).into_owned();
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        let mut body = &bytes[blank_line + 4..];
        let mut text = String::new();
        if head.contains("content-encoding: gzip") {
            flate2::read::GzDecoder::new(body).read_to_string(&mut text).unwrap();
        } else {
            body.read_to_string(&mut text).unwrap();
        }
        Self { status, head, text }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn output(&self) -> String {
        self.ok()["output"].as_str().unwrap().to_owned()
    }

    /// Checks that this is an RFC 9457 error with the status, and returns it.
    #[track_caller]
    pub fn problem(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{:.300}", self.text);
        assert_eq!(self.header("content-type"), Some("application/problem+json"));
        let problem: Value = serde_json::from_str(&self.text).unwrap();
        assert_eq!(problem["status"], status);
        assert_eq!(problem["request_id"].as_str(), self.header("x-request-id"));
        for field in ["type", "title", "detail", "code"] {
            assert!(problem[field].is_string(), "no {field} in {problem}");
        }
        assert!(self.text.len() < LONGEST_ERROR, "{}", self.text);
        problem
    }

    #[track_caller]
    pub fn assert_error(&self, status: u16, expected: &str, phrase: &str) {
        assert_says(&self.problem(status), expected, phrase);
    }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The content type's header, and the body.
pub fn multipart(parts: &[(&str, &[u8])]) -> (&'static str, Vec<u8>) {
    let mut body = Vec::new();
    for (name, content) in parts {
        write!(
            body,
            "--cut-7f3a\r\nContent-Disposition: form-data; name=\"{name}\"; filename=\"f\"\r\n\r\n"
        )
        .unwrap();
        body.extend_from_slice(content);
        body.extend(b"\r\n");
    }
    body.extend(b"--cut-7f3a--\r\n");
    ("Content-Type: multipart/form-data; boundary=cut-7f3a", body)
}
