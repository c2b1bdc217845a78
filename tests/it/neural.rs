//! The neural engine with a tiny model of random weights, and in CI with the real one.

mod hub;
mod mock_hub;

use serde_json::json;

use crate::support::{Folder, Reply, Server, data_path, run, run_command, wait_until};

const MODEL: &str = "answerdotai/ModernBERT-base";
const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];

fn tiny_file(name: &str) -> Vec<u8> {
    std::fs::read(data_path(&format!("tiny-bert/{name}"))).unwrap()
}

/// Minutes of work, if nothing stops it.
fn endless() -> String {
    "It was a #at. ".repeat(5000)
}

#[test]
#[ignore = "downloads ModernBERT"]
fn the_real_model_knows_what_the_embedded_engine_does_not() {
    let server = Server::with(&["--neural-model", MODEL]);
    let snippets = [
        "She put the saddle on and led the #are out of the stable.",
        "He was cold, so he put another lo# on and watched the flames.",
        "The surgeon washed, put on a #own and went into the theatre.",
        "After the long voyage the sailors lowered the #ail and rowed.",
    ];
    let right = |engine: &str| {
        let reply = server.json(&format!("/fill?engine={engine}"), json!({"cases": snippets}));
        assert_eq!(reply.ok()["engine"], engine);
        reply
            .output()
            .lines()
            .zip(["m", "g", "g", "s"])
            .filter(|(found, truth)| found == truth)
            .count()
    };
    let (neural, embedded) = (right("neural"), right("embedded"));
    assert!(neural >= 3 && neural > embedded, "{neural} against {embedded}");
}

#[test]
fn the_command_line_solves_odd_text() {
    let solve = |text: &str| {
        run(
            &["solve", "fill", "--engine", "neural", "--neural-model", &data_path("tiny-bert")],
            text,
        )
        .stdout
    };
    for text in [
        "[MASK] #at [SEP] 日本# Z#r\u{301}k ### # [CL#] '# it'# #'# #-#at #é İ#",
        "A #AT IN İSTANBU# ẞ#",
        &"#".repeat(60),
        &format!("#at {} #at {} #at", "7".repeat(9000), "é".repeat(9000)),
        &"It was a #at. ".repeat(60),
    ] {
        assert_eq!(solve(text).lines().count(), text.matches('#').count(), "{text}");
    }
}

#[test]
#[ignore = "downloads ModernBERT"]
fn the_real_model_has_its_own_lane_and_stops_for_a_deadline_or_a_disconnect() {
    let flags = ["--neural-model", MODEL, "--workers", "1", "--queue", "0", "--timeout-ms", "4000"];
    let server = Server::with(&flags);
    let wait_for_jobs =
        |count| wait_until(|| server.metric("work_in_flight{class=\"neural\"}") == count);
    for disconnects in [true, false] {
        let client = server.send("POST", "/fill?engine=neural", &[], endless().as_bytes());
        wait_for_jobs(1.0);
        assert_eq!(server.post("/fill?engine=neural", "a#d").status, 503);
        assert_eq!(server.post("/fill", "cap#tal").output(), "i\n");
        if disconnects {
            drop(client);
        } else {
            assert_eq!(Reply::read(client).status, 504);
        }
        wait_for_jobs(0.0);
    }
}

#[test]
fn a_missing_or_wrong_model_stops_the_start() {
    let folder = Folder::new();
    let refusal = |name: &str| {
        let result = run(&["--neural-model", name], "");
        assert_eq!((result.code, result.stderr.lines().count()), (1, 1), "{result:?}");
        result.stderr
    };
    assert!(refusal(&folder.path("absent")).contains("neither a folder nor a name"));
    assert!(refusal(&folder.path("")).contains("no config.json"));
    folder.write("config.json", "{\"model_type\": \"bert\"}");
    assert!(refusal(&folder.path("")).contains("only \"modernbert\""));

    let (config, weights) = (String::from_utf8(tiny_file(FILES[0])).unwrap(), tiny_file(FILES[2]));
    let changed = |from: &str, to: &str| config.replace(from, to).into_bytes();
    let spoiled = [&weights[..weights.len() / 2], &[0xff; 8], &weights[weights.len() / 2 + 8..]];
    for (file, content, phrase) in [
        (FILES[0], changed(": 44", ": 48"), "shape [88, 32], and config.json needs [96, 32]"),
        (FILES[0], changed("layers\": 4", "layers\": 5"), "no model.layers.4.attn_norm.weight"),
        (FILES[0], changed("heads\": 2", "heads\": 0"), "num_attention_heads must be"),
        (FILES[0], changed("heads\": 2", "heads\": 3"), "multiple of num_attention_heads"),
        (FILES[0], changed(": 400", ": 300"), "more tokens than the vocab_size"),
        (FILES[0], changed(": 32", ": 64"), "shape [400, 32]"),
        (FILES[0], changed("{", "{\"mlp_bias\": true,"), "mlp_bias is not supported"),
        (FILES[1], tiny_file(FILES[1])[..900].into(), "its tokenizer.json is not usable"),
        (FILES[2], weights[..weights.len() - 1].into(), "it is cut off"),
        (FILES[2], weights[..100].into(), "cut off"),
        (FILES[2], b"version https://git-lfs".into(), "does not start as a safetensors file"),
        (FILES[2], spoiled.concat(), "not a number"),
    ] {
        FILES.iter().for_each(|file| drop(folder.write(file, tiny_file(file))));
        folder.write(file, content);
        let refusal = refusal(&folder.path(""));
        assert!(refusal.contains(phrase), "{refusal}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn every_thread_that_a_pass_starts_has_a_low_priority() {
    let server = Server::with(&["--neural-model", &data_path("tiny-bert")]);
    let niceness = || -> Vec<i32> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", server.id())).unwrap();
        let stats =
            threads.flat_map(|task| std::fs::read_to_string(task.unwrap().path().join("stat")));
        stats
            .map(|stat| {
                stat.rsplit_once(") ").unwrap().1.split(' ').nth(16).unwrap().parse().unwrap()
            })
            .collect()
    };
    let (threads, usual) = (niceness().len(), niceness()[0]);
    assert_eq!(server.post("/fill?engine=neural", "It was a #at.").ok()["engine"], "neural");
    let (low, others): (Vec<_>, Vec<_>) =
        niceness().into_iter().partition(|&nice| nice == (usual + 10).min(19));
    assert!(!low.is_empty() && others.len() <= threads, "{low:?} {others:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_model_counts_against_the_limit_on_memory() {
    let capped = |flags: &str| {
        let mut command = std::process::Command::new("sh");
        let script = format!("ulimit -v 260000; exec \"$0\" --workers 1 {flags}");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_puzzle-judge")]);
        command
    };
    Server::spawn(&mut capped(""));
    let refused =
        run_command(&mut capped(&format!("--neural-model '{}'", data_path("tiny-bert"))), "");
    assert!(refused.code == 1 && refused.stderr.contains("ulimit -v"), "{refused:?}");
}
