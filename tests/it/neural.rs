//! The neural engine with a tiny model of random weights, and in CI with the real one.

mod hub;
mod mock_hub;

use serde_json::{Value, json};

use crate::support::{Folder, Reply, Server, binary, data_path, run, run_command, wait_until};

const MODEL: &str = "answerdotai/ModernBERT-base";
const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];

fn tiny_file(name: &str) -> Vec<u8> {
    std::fs::read(data_path(&format!("tiny-bert/{name}"))).unwrap()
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
fn a_loaded_model_answers_unless_the_other_engine_is_asked_for() {
    let server =
        Server::with(&["--neural-model", &data_path("tiny-bert"), "--timeout-ms", "600000"]);
    for (query, engine) in [("", "neural"), ("&engine=embedded", "embedded")] {
        let reply = server.post(&format!("/fill?format=text{query}"), "It was a #at.");
        assert_eq!(reply.header("puzzle-judge-engine"), Some(engine));
    }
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
fn the_real_model_answers_what_it_can_in_time_and_stops_for_a_deadline_or_a_disconnect() {
    let flags = ["--neural-model", MODEL, "--workers", "1", "--queue", "0", "--timeout-ms", "8000"];
    let server = Server::spawn(binary().args(flags).env("RAYON_NUM_THREADS", "1"));
    let engine = |text: &str| server.post("/fill", text).ok()["engine"].take();
    assert_eq!(engine("cap#tal"), "neural");
    let long = "cap#tal ".repeat(10_000);
    assert_eq!(engine(&long), "embedded");
    let refusal = server.post("/fill?engine=neural", &long).problem(413);
    let mut words = refusal["detail"].as_str().unwrap().split(' ');
    let estimate_ms: usize = words.find_map(|word| word.parse().ok()).unwrap();

    // The estimate for these blanks is 1 s. Each needs a whole window, so they take far longer.
    let apart = format!("It was a #at. {}", "Nothing is in doubt here. ".repeat(8));
    let slow = apart.repeat(10_000 * 1000 / estimate_ms);
    let wait_for_jobs =
        |count| wait_until(|| server.metric("work_in_flight{class=\"neural\"}") == count);
    for disconnects in [true, false] {
        wait_for_jobs(0.0);
        let client = server.send("POST", "/fill?engine=neural", &[], slow.as_bytes());
        wait_for_jobs(1.0);
        assert_eq!(server.post("/fill?engine=neural", "a#d").status, 503);
        assert_eq!(engine("cap#tal"), "embedded");
        if !disconnects {
            assert_eq!(Reply::read(client).status, 504);
        }
    }
    assert_eq!(engine(&slow), "embedded");
    wait_for_jobs(0.0);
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
    let with = |entry: &str| changed("{", &format!("{{{entry},"));
    let tokenizer = String::from_utf8(tiny_file(FILES[1])).unwrap();
    let spoiled = [&weights[..weights.len() / 2], &[0xff; 8], &weights[weights.len() / 2 + 8..]];
    for (file, content, phrase) in [
        (FILES[0], changed(": 44", ": 48"), "shape [88, 32], and config.json needs [96, 32]"),
        (FILES[0], changed("layers\": 4", "layers\": 5"), "no model.layers.4.attn_norm.weight"),
        (FILES[0], changed("heads\": 2", "heads\": 0"), "num_attention_heads must be"),
        (FILES[0], changed("heads\": 2", "heads\": 3"), "multiple of num_attention_heads"),
        (FILES[0], changed(": 400", ": 300"), "more tokens than the vocab_size"),
        (FILES[0], changed(": 32", ": 64"), "shape [400, 32]"),
        (FILES[0], with(r#""mlp_bias": true"#), "mlp_bias is not supported"),
        (FILES[0], changed("layers\": 4", "layers\": 3"), "more layers than the num_hidden_layers"),
        (FILES[0], changed(": 44", ": \"44\""), "intermediate_size: invalid type"),
        (FILES[0], with(r#""rope_scaling": {"factor": 2}"#), "rope_scaling is not supported"),
        (FILES[0], with(r#""layer_types": ["full_attention"]"#), "layer_types must have"),
        (FILES[0], with(r#""layer_types": ["linear"]"#), "layer_types[0]: unknown variant"),
        (FILES[0], with(r#""rope_parameters": {"factor": 2}"#), "rope_parameters.factor"),
        (
            FILES[0],
            with(r#""rope_parameters": {"full_attention": {"rope_type": "yarn"}}"#),
            "rope_type",
        ),
        (FILES[0], with(r#""norm_eps": 0"#), "norm_eps must be"),
        (FILES[0], with(r#""tie_word_embeddings": false"#), "no decoder.weight"),
        (FILES[1], tokenizer.replace("NFC", "Lowercase").into(), "its normalizer is not"),
        (FILES[1], tokenizer.replace("space\":false", "space\":true").into(), "add_prefix_space"),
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

/// The blanks' confidences from the tiny model, with this config and these weights.
fn confidences(config: &Value, weights: &[u8]) -> Vec<Value> {
    let folder = Folder::new();
    folder.write(FILES[0], config.to_string());
    folder.write(FILES[1], tiny_file(FILES[1]));
    folder.write(FILES[2], weights);
    let server = Server::with(&["--neural-model", &folder.path("")]);
    let reply = server.post("/fill?engine=neural", "It was a #at, and the #en were on the #ill.");
    reply.ok()["answers"][0]["blanks"].as_array().unwrap().clone()
}

#[test]
fn a_config_means_what_it_does_to_the_reference_implementation() {
    let (config, weights) = (tiny_file(FILES[0]), tiny_file(FILES[2]));
    let with = |changes: Value| {
        let mut config: serde_json::Map<_, _> = serde_json::from_slice(&config).unwrap();
        config.extend(changes.as_object().unwrap().clone());
        config.retain(|_, value| !value.is_null());
        confidences(&config.into(), &weights)
    };
    let usual = with(json!({}));
    let [full, sliding] = ["full_attention", "sliding_attention"];
    let as_version_5_saves_it = json!({
        "layer_norm_eps": null, "global_attn_every_n_layers": null,
        "global_rope_theta": null, "local_rope_theta": null,
        "norm_eps": 1e-5,
        "layer_types": [full, sliding, sliding, full],
        "rope_parameters": {
            full: {"rope_theta": 1000.0, "rope_type": "default"},
            sliding: {"rope_theta": 10.0, "rope_type": "default"},
        },
    });
    assert_eq!(with(as_version_5_saves_it), usual);
    assert_eq!(with(json!({"layer_norm_eps": 1.0})), usual);
    assert_ne!(with(json!({"norm_eps": 1.0})), usual);
    let all_global = with(json!({"global_attn_every_n_layers": 1}));
    assert_eq!(with(json!({"layer_types": [full, full, full, full]})), all_global);
    assert_ne!(all_global, usual);
}

#[test]
fn a_tied_model_may_keep_its_embeddings_as_the_decoder() {
    let config = serde_json::from_slice(&tiny_file(FILES[0])).unwrap();
    let (weights, name) = (tiny_file(FILES[2]), b"\"model.embeddings.tok_embeddings.weight\"");
    let at = weights.windows(name.len()).position(|found| found == name).unwrap();
    let renamed = format!("{:1$}", "\"decoder.weight\"", name.len());
    let renamed = [&weights[..at], renamed.as_bytes(), &weights[at + name.len()..]].concat();
    assert_eq!(confidences(&config, &renamed), confidences(&config, &weights));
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
