//! The neural engine with a tiny model of random weights, and in CI with the real one.

mod hub;
mod mock_hub;

use serde_json::{Value, json};

use crate::support::{Folder, Reply, Server, binary, data_path, run, run_command, wait_until};

const MODEL: &str = "answerdotai/ModernBERT-base";
const CONFIG: &str = "config.json";
const TOKENIZER: &str = "tokenizer.json";
const WEIGHTS: &str = "model.safetensors";
const FILES: [&str; 3] = [CONFIG, TOKENIZER, WEIGHTS];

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
        let output = reply.output();
        let letters = output.lines().zip(["m", "g", "g", "s"]);
        letters.filter(|(found, truth)| found == truth).count()
    };
    let neural = right("neural");
    let embedded = right("embedded");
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
    let model = data_path("tiny-bert");
    let args = ["solve", "fill", "--engine", "neural", "--neural-model", &model];
    let solve = |text: &str| run(&args, text).stdout;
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
    let flags = ["--neural-model", MODEL, "--workers", "1", "--timeout-ms", "5000"];
    let server = Server::spawn(binary().args(flags).env("RAYON_NUM_THREADS", "1"));
    let engine = |text: &str| server.post("/fill", text).ok()["engine"].take();
    assert_eq!(engine("cap#tal"), "neural");
    let long = "cap#tal ".repeat(10_000);
    assert_eq!(engine(&long), "embedded");
    let refusal = server.post("/fill?engine=neural", &long).problem(413);
    let mut words = refusal["detail"].as_str().unwrap().split(' ');
    let estimate_ms: usize = words.find_map(|word| word.parse().ok()).unwrap();

    // The estimate for these blanks is 2.5 s. Each needs a whole window, so they take far longer.
    let apart = format!("It was a #at. {}", "Nothing is in doubt here. ".repeat(8));
    let slow = apart.repeat(10_000 * 2500 / estimate_ms);
    let wait_for_jobs = |count| wait_until(|| server.metric("neural_jobs") == count);

    let client = server.send("POST", "/fill?engine=neural", &[], slow.as_bytes());
    wait_for_jobs(1.0);
    server.post("/fill?engine=neural", &slow).assert_error(503, "queue_full -:-:-", "neural");
    assert_eq!(engine(&slow), "embedded");
    assert_eq!(Reply::read(client).status, 504);
    wait_for_jobs(0.0);

    let client = server.send("POST", "/fill?engine=neural", &[], slow.as_bytes());
    wait_for_jobs(1.0);
    drop(client);
    // It would be late if it had to wait for the other.
    wait_until(|| engine("cap#tal") == "neural");
    assert_eq!(engine(&slow), "embedded");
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

    let config = String::from_utf8(tiny_file(CONFIG)).unwrap();
    let weights = tiny_file(WEIGHTS);
    let changed = |from: &str, to: &str| config.replace(from, to).into_bytes();
    let with = |entry: &str| changed("{", &format!("{{{entry},"));
    let tokenizer = String::from_utf8(tiny_file(TOKENIZER)).unwrap();
    let spoiled = [&weights[..weights.len() / 2], &[0xff; 8], &weights[weights.len() / 2 + 8..]];
    for (file, content, phrase) in [
        (CONFIG, changed(": 44", ": 48"), "shape [88, 32], and config.json needs [96, 32]"),
        (CONFIG, changed("layers\": 4", "layers\": 5"), "no model.layers.4.attn_norm.weight"),
        (CONFIG, changed("heads\": 2", "heads\": 0"), "num_attention_heads must be"),
        (CONFIG, changed("heads\": 2", "heads\": 3"), "multiple of num_attention_heads"),
        (CONFIG, changed(": 400", ": 300"), "more tokens than the vocab_size"),
        (CONFIG, changed(": 32", ": 64"), "shape [400, 32]"),
        (CONFIG, with(r#""mlp_bias": true"#), "mlp_bias is not supported"),
        (CONFIG, changed("layers\": 4", "layers\": 3"), "more layers than the num_hidden_layers"),
        (CONFIG, changed(": 44", ": \"44\""), "intermediate_size: invalid type"),
        (CONFIG, with(r#""rope_scaling": {"factor": 2}"#), "rope_scaling is not supported"),
        (CONFIG, with(r#""layer_types": ["full_attention"]"#), "layer_types must have"),
        (CONFIG, with(r#""layer_types": ["linear"]"#), "layer_types[0]: unknown variant"),
        (CONFIG, with(r#""rope_parameters": {"factor": 2}"#), "rope_parameters.factor"),
        (
            CONFIG,
            with(r#""rope_parameters": {"full_attention": {"rope_type": "yarn"}}"#),
            "rope_type",
        ),
        (CONFIG, with(r#""norm_eps": 0"#), "norm_eps must be"),
        (CONFIG, with(r#""tie_word_embeddings": false"#), "no decoder.weight"),
        (TOKENIZER, tokenizer.replace("NFC", "Lowercase").into(), "its normalizer is not"),
        (TOKENIZER, tokenizer.replace("space\":false", "space\":true").into(), "add_prefix_space"),
        (TOKENIZER, tiny_file(TOKENIZER)[..900].into(), "its tokenizer.json is not usable"),
        (WEIGHTS, weights[..weights.len() - 1].into(), "it is cut off"),
        (WEIGHTS, weights[..100].into(), "cut off"),
        (WEIGHTS, b"version https://git-lfs".into(), "does not start as a safetensors file"),
        (WEIGHTS, spoiled.concat(), "not a number"),
    ] {
        for sound in FILES {
            folder.write(sound, tiny_file(sound));
        }
        folder.write(file, content);
        let refusal = refusal(&folder.path(""));
        assert!(refusal.contains(phrase), "{refusal}");
    }
}

/// The blanks' confidences from the tiny model, with this config and these weights.
fn confidences(config: &Value, weights: &[u8]) -> Vec<Value> {
    let folder = Folder::new();
    folder.write(CONFIG, config.to_string());
    folder.write(TOKENIZER, tiny_file(TOKENIZER));
    folder.write(WEIGHTS, weights);
    let server = Server::with(&["--neural-model", &folder.path("")]);
    let reply = server.post("/fill?engine=neural", "It was a #at, and the #en were on the #ill.");
    reply.ok()["answers"][0]["blanks"].as_array().unwrap().clone()
}

#[test]
fn a_config_means_what_it_does_to_the_reference_implementation() {
    let config = tiny_file(CONFIG);
    let weights = tiny_file(WEIGHTS);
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
    let config = serde_json::from_slice(&tiny_file(CONFIG)).unwrap();
    let weights = tiny_file(WEIGHTS);
    let name = b"\"model.embeddings.tok_embeddings.weight\"";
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
        let mut all = Vec::new();
        for thread in std::fs::read_dir(format!("/proc/{}/task", server.id())).unwrap() {
            // A thread may have ended since.
            let Ok(stat) = std::fs::read_to_string(thread.unwrap().path().join("stat")) else {
                continue;
            };
            let (_, after_name) = stat.rsplit_once(") ").unwrap();
            all.push(after_name.split(' ').nth(16).unwrap().parse().unwrap());
        }
        all
    };
    let before = niceness();
    let threads = before.len();
    let usual = before[0];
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
