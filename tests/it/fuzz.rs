//! Damaged inputs never fail the service. `CONTRIBUTING.md` says how to run these for longer.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;

use crate::support::{Server, briefs, for_all, gzip, multipart, sample};

/// A few splices into `original`, of bytes that mean something to some parser.
fn damaged(original: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let meaningful = [
        "",
        "\n",
        "\r",
        " ",
        "\t",
        "#",
        "#",
        ".",
        "*",
        "0",
        "0 0\n",
        "99999999999999999999",
        "\0",
        "\u{a0}",
        "\u{feff}",
        "\u{301}",
        "\u{85}",
        "\u{2028}",
        "İ",
        "ẞ",
        "ǅ",
        "😀",
        "\"",
        "\\",
        "[",
        "####################################",
    ];
    let piece = prop_oneof![8 => select(meaningful.to_vec()).prop_map(Vec::from), 1 => vec(any::<u8>(), 1..3), 1 => any::<char>().prop_map(|c| c.to_string().into_bytes())];
    let removed = prop_oneof![6 => 0..2usize, 1 => 0..2000usize];
    vec((any::<Index>(), removed, piece), 1..6).prop_map(move |edits| {
        let mut bytes = original.clone();
        for (at, removed, piece) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), piece);
        }
        bytes
    })
}

fn fuzz(problem: &str) {
    let server = Server::start();
    for_all(damaged(sample(problem).0.into()), |input| {
        let post = |suffix| {
            server.request(
                "POST",
                &format!("/{problem}{suffix}"),
                &["Content-Type: text/plain"],
                &input,
            )
        };
        let solved = post("");
        let validated = post("/validate");
        assert!([200, 413, 422].contains(&solved.status), "{}", solved.text);
        if validated.status == 413 {
            assert_ne!(solved.status, 200);
        } else if validated.ok()["valid"] == true {
            // Fill's advice is about text that is legal.
            let advice = ["no_blanks", "suspect_blank", "looks_encoded"];
            let warnings = briefs(&solved.ok()["warnings"]);
            assert!(
                warnings.iter().all(|warning| advice.iter().any(|code| warning.starts_with(code)))
            );
        }
        if solved.status == 200 && problem == "fill" && std::str::from_utf8(&input).is_ok() {
            assert_eq!(
                solved.output().lines().count(),
                input.iter().filter(|&&byte| byte == b'#').count()
            );
        }
    });
}

#[test]
fn wipe_parser() {
    fuzz("wipe");
}

#[test]
fn hangul_parser() {
    fuzz("hangul");
}

#[test]
fn fill_parser() {
    fuzz("fill");
}

#[test]
fn envelopes() {
    let server = Server::start();
    let (form, parts) = multipart(&[("input", b"1\n#\n"), ("output", b"#\n")]);
    let json = "Content-Type: application/json";
    let bodies = [
        ("/wipe/judge", form, parts),
        ("/wipe", "Content-Encoding: gzip", gzip(b"1\ncat\n#\n")),
        ("/hangul", json, json!({"cases": [["#.", "##"], ["é"]]}).to_string().into()),
    ];
    let strategies = bodies.map(|(path, header, body)| (Just(path), Just(header), damaged(body)));
    for_all(prop::strategy::Union::new(strategies), |(path, header, body)| {
        let reply = server.request("POST", path, &[header], body);
        assert!([200, 400, 413, 422].contains(&reply.status), "{}", reply.text);
    });
}
