//! Fetching the neural model from a hub that goes wrong. These need no network.

use std::fs::File;
use std::path::PathBuf;
use std::process::{Child, Command};

use serde_json::Value;

use super::mock_hub::{Fault, Hub, MAIN, V1, damaged_weights, sha256};
use super::{FILES, tiny_file};
use crate::support::{Folder, Run, run_command, wait_until};

const NAME: &str = "acme/tiny";
const WEIGHTS: &str = "GET 2222222222222222222222222222222222222222/model.safetensors";

fn solve(client: &mut Command, name: &str) -> Run {
    let args = ["solve", "fill", "--engine", "neural", "--neural-model", name];
    run_command(client.args(args), "The cap#tal has a #at.")
}

#[track_caller]
fn assert_solves(client: &mut Command) {
    let result = solve(client, NAME);
    assert!(result.code == 0 && result.stdout.starts_with("i\n"), "{result:?}");
}

#[track_caller]
fn assert_fails(client: &mut Command, name: &str, phrase: &str) {
    let result = solve(client, name);
    assert!(result.code == 1 && result.stderr.contains(phrase), "{result:?}");
}

/// A server that may still be loading its model.
struct Starting {
    child: Child,
    output: Folder,
}

impl Starting {
    fn new(hub: &Hub, name: &str) -> Self {
        let mut client = hub.client();
        let output = Folder::new();
        client.args(["serve", "--listen", "127.0.0.1:0", "--neural-model", name]);
        let file = File::create(output.path("lines")).unwrap();
        let child = client.stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap();
        Self { child, output }
    }

    /// Waits for a line of its log or its standard error that has this in it.
    #[track_caller]
    fn line_with(&self, phrase: &str) -> String {
        let find = || {
            let output = self.output.read("lines")?;
            let mut lines = output.split_inclusive('\n');
            lines.find(|line| line.contains(phrase) && line.ends_with('\n')).map(str::to_owned)
        };
        wait_until(|| find().is_some());
        find().unwrap()
    }

    /// Waits for the model, and gives the revision that the log names.
    fn revision(&self) -> Value {
        let line = self.line_with("loaded the neural model");
        serde_json::from_str::<Value>(&line).unwrap()["revision"].take()
    }

    /// An exit code shows that the signal was handled. Left to the kernel, it would kill this
    /// process, but be ignored by a container's PID 1.
    #[track_caller]
    fn assert_handles_sigterm(mut self) {
        let kill = format!("kill -TERM {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        wait_until(|| self.child.try_wait().unwrap().is_some());
        assert!(self.child.wait().unwrap().code().is_some());
    }
}

impl Drop for Starting {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn a_hub_that_hangs_is_given_up_and_the_next_start_recovers() {
    for (fault, file) in [(Fault::Silence, "config.json"), (Fault::Stall, "model.safetensors")] {
        let hub = Hub::with(fault);
        let error = format!("cannot download {file}: the hub sent nothing for 2 s");
        assert_fails(hub.client().env("HF_HUB_DOWNLOAD_TIMEOUT", "2"), NAME, &error);
        hub.set(Fault::None);
        assert_solves(&mut hub.client());
    }
}

#[test]
fn the_hub_is_not_asked_when_offline_or_when_the_cache_has_the_model() {
    let hub = Hub::with(Fault::None);
    for value in ["1", "TRUE"] {
        assert_fails(hub.client().env("HF_HUB_OFFLINE", value), NAME, "HF_HUB_OFFLINE");
    }
    assert_eq!(hub.count(""), 0);
    assert_solves(hub.client().env("HF_HUB_OFFLINE", "0"));
    let requests = hub.count("");
    assert_solves(hub.client().env("HF_HUB_OFFLINE", "1"));
    assert_solves(&mut hub.client());
    assert_eq!(hub.count(""), requests);
}

#[test]
fn an_error_page_in_place_of_a_file_spoils_only_one_start() {
    for file in FILES {
        for page in ["<html>Sign in to the proxy</html>", "{\"error\": \"busy\"}", ""] {
            let hub = Hub::with(Fault::Page(file, page));
            assert_fails(&mut hub.client(), NAME, file);
            hub.set(Fault::None);
            assert_solves(&mut hub.client());
            assert_eq!(hub.count("GET"), FILES.len() + 1);
        }
    }
}

#[test]
fn a_download_goes_on_from_where_it_broke_and_follows_the_hub_to_its_storage() {
    for (fault, request) in [(Fault::Breaks, WEIGHTS), (Fault::Redirects(None), "GET storage/")] {
        let hub = Hub::with(fault);
        assert_solves(hub.client().env("HF_TOKEN", "hf_example"));
        assert!(hub.count(request) >= 3);
        assert_eq!(hub.count("Bearer hf_example"), hub.count(""));
    }
}

#[test]
fn weights_that_are_damaged_in_the_cache_are_downloaded_again() {
    let hub = Hub::with(Fault::None);
    assert_solves(&mut hub.client());
    let weights = format!("hub/models--acme--tiny/snapshots/{MAIN}/model.safetensors");
    for damaged in [&damaged_weights(), &tiny_file("model.safetensors")[..50_000]] {
        hub.home.write(&weights, damaged);
        assert_fails(hub.client().env("HF_HUB_OFFLINE", "1"), NAME, "it is damaged");
        assert_solves(&mut hub.client());
    }
    assert_eq!(hub.count(WEIGHTS), 3);
}

#[test]
fn weights_that_arrive_damaged_are_refused_and_not_kept() {
    let hub = Hub::with(Fault::Damages);
    assert_fails(&mut hub.client(), NAME, "model.safetensors: it is damaged");
    assert!(!PathBuf::from(hub.home.path(&weights_blob())).exists() && !partial(&hub).exists());
    hub.set(Fault::None);
    assert_solves(&mut hub.client());
}

fn weights_blob() -> String {
    format!("hub/models--acme--tiny/blobs/{}", sha256(&tiny_file("model.safetensors")))
}

fn partial(hub: &Hub) -> PathBuf {
    hub.home.path(&(weights_blob() + ".part")).into()
}

#[test]
fn a_download_that_was_killed_resumes_at_the_next_start() {
    let hub = Hub::with(Fault::Stall);
    let half = tiny_file("model.safetensors").len() / 2;
    let server = Starting::new(&hub, NAME);
    wait_until(|| partial(&hub).metadata().is_ok_and(|file| file.len() == half as u64));
    drop(server);
    hub.set(Fault::None);
    assert_solves(&mut hub.client());
    assert_eq!(hub.count(WEIGHTS), 2);
    assert_eq!(hub.count(&format!("{WEIGHTS} bytes={half}-")), 1);
}

#[test]
fn whatever_a_killed_download_left_the_next_start_succeeds() {
    let whole = tiny_file("model.safetensors");
    for left in [&whole, &damaged_weights()[..60_000], &whole.repeat(2), &[]] {
        let hub = Hub::with(Fault::None);
        std::fs::create_dir_all(partial(&hub).with_file_name("")).unwrap();
        std::fs::write(partial(&hub), left).unwrap();
        assert_solves(&mut hub.client());
    }
}

#[test]
fn a_busy_hub_is_asked_again_but_not_for_ever() {
    for (refusal, wait) in
        [("429 Slow Down\r\nRetry-After: 0", "in 0s"), ("502 Bad Gateway", "in 1s")]
    {
        let hub = Hub::with(Fault::Once(refusal));
        let server = Starting::new(&hub, NAME);
        server.line_with(&format!("the hub answered {}; trying again {wait}", &refusal[..3]));
        if wait != "in 0s" {
            hub.set(Fault::None);
        }
        assert_eq!(server.revision(), MAIN);
    }
    let hub = Hub::with(Fault::Always("503 Busy\r\nRetry-After: 0"));
    assert_fails(&mut hub.client(), NAME, "config.json: the hub answered 503");
    assert_eq!(hub.count(""), 5);
    hub.set(Fault::Always("503 Busy\r\nRetry-After: Fri, 01 Jan 2100 00:00:00 GMT"));
    Starting::new(&hub, NAME).line_with("trying again in 300s");
}

#[test]
fn the_wait_that_the_hubs_limiter_gives_is_kept() {
    let hub = Hub::with(Fault::Always("429 Slow Down\r\nRateLimit: \"resolvers\";r=0;t=123"));
    Starting::new(&hub, NAME).line_with("trying again in 123s");
}

#[test]
fn a_connection_that_is_reset_is_made_again() {
    let hub = Hub::with(Fault::Resets);
    assert_solves(&mut hub.client());
    assert_eq!(hub.count(WEIGHTS), 2);
}

#[test]
#[cfg(unix)]
fn weights_that_the_python_client_keeps_behind_a_second_link_are_checked_and_used() {
    let hub = Hub::with(Fault::None);
    assert_solves(&mut hub.client());
    let blob = hub.home.path(&weights_blob());
    let stored = hub.home.path(&"a".repeat(64));
    std::fs::rename(&blob, &stored).unwrap();
    std::os::unix::fs::symlink(&stored, &blob).unwrap();
    assert_solves(&mut hub.client());
    assert_eq!(hub.count(WEIGHTS), 1);

    std::fs::write(&stored, damaged_weights()).unwrap();
    assert_fails(hub.client().env("HF_HUB_OFFLINE", "1"), NAME, "it is damaged");
}

#[test]
fn a_wrong_model_is_refused_before_its_weights_are_downloaded_or_after_one_download() {
    for (config, phrase) in [
        (r#"{"model_type": "bert"}"#, "only \"modernbert\""),
        (r#"{"model_type": "modernbert", "architectures": ["ModernBertModel"]}"#, "architectures"),
    ] {
        let hub = Hub::with(Fault::Page("config.json", config));
        assert_fails(&mut hub.client(), NAME, phrase);
        assert_eq!(hub.count("model.safetensors"), 0);
    }
    let hub = Hub::with(Fault::Headless);
    for _ in 0..2 {
        assert_fails(&mut hub.client(), NAME, "it has no head.dense.weight");
    }
    assert_eq!(hub.count(WEIGHTS), 1);
}

#[test]
fn the_token_does_not_follow_a_redirect_to_another_port() {
    let storage = Hub::with(Fault::None);
    let hub = Hub::with(Fault::Redirects(Some(storage.port)));
    assert_solves(hub.client().env("HF_TOKEN", "hf_example"));
    assert_eq!(hub.count("Bearer hf_example"), hub.count(""));
    assert_eq!(storage.count("GET"), FILES.len());
    assert_eq!(storage.count("Bearer"), 0);
}

#[test]
fn a_token_that_is_refused_is_named_by_where_it_is() {
    let hub = Hub::with(Fault::Always("401 Unauthorized"));
    assert_fails(&mut hub.client(), NAME, "wants an HF_TOKEN (401)");
    let file = hub.home.write("token", "hf_old\n");
    assert_fails(&mut hub.client(), NAME, &format!("refused the token in {file} (401)"));
    assert_fails(hub.client().env("HF_TOKEN", "hf_old"), NAME, "refused the token in HF_TOKEN");
}

#[test]
fn the_proxy_is_chosen_by_scheme() {
    let hub = Hub::with(Fault::None);
    let plain = Hub::with(Fault::None);
    let secure = Hub::with(Fault::None);
    let mut client = hub.client();
    client.env("HTTP_PROXY", plain.url("http")).env("HTTPS_PROXY", secure.url("http"));
    assert_solves(&mut client);
    assert_eq!([&hub, &plain, &secure].map(|server| server.count("GET")), [0, FILES.len(), 0]);

    // The mock speaks no TLS, so this gets no further than the tunnel.
    let before = plain.count("");
    let mut client = hub.client();
    client.env("HTTP_PROXY", plain.url("http")).env("HTTPS_PROXY", secure.url("http"));
    client.env("HF_ENDPOINT", hub.url("https"));
    assert_fails(&mut client, "acme/tiny@v1", "cannot download");
    assert_eq!(plain.count(""), before);
    assert_eq!(secure.count("CONNECT"), 1);
}

#[test]
fn a_socks_proxy_is_used_unless_the_host_is_exempt_and_an_unknown_kind_is_an_error() {
    for (exempt, is_used) in [("", true), ("7.0.0.1", true), ("example.org, 127.0.0.1", false)] {
        let hub = Hub::with(Fault::None);
        let proxy = Hub::with(Fault::None);
        assert_solves(hub.client().env("all_proxy", proxy.url("socks5")).env("NO_PROXY", exempt));
        assert_eq!(proxy.count("SOCKS") > 0, is_used);
        assert_eq!(hub.count("") == 0, is_used);
    }
    let hub = Hub::with(Fault::None);
    assert_fails(hub.client().env("HTTP_PROXY", hub.url("ftp")), NAME, "HTTP_PROXY is not usable");
    assert_eq!(hub.count(""), 0);
}

#[test]
fn the_cache_is_where_the_python_client_keeps_it() {
    for (name, value, cache) in [
        ("HF_HOME", "~/hf", "hf/hub"),
        ("HF_HUB_CACHE", "~/models", "models"),
        ("XDG_CACHE_HOME", "~/xdg", "xdg/huggingface/hub"),
        ("HF_HOME", "", ".cache/huggingface/hub"),
    ] {
        let hub = Hub::with(Fault::None);
        let home = Folder::new();
        let mut client = hub.client();
        client.env_remove("HF_HOME").env_remove("XDG_CACHE_HOME").env("HOME", home.path(""));
        assert_solves(client.env(name, value));
        let read = |file| home.read(&format!("{cache}/models--acme--tiny/{file}"));
        assert_eq!(read("refs/main").unwrap(), MAIN);
        assert_eq!(read("blobs/of-config.json").unwrap().as_bytes(), tiny_file("config.json"));
    }
}

#[test]
fn replicas_that_share_a_cache_wait_for_one_download() {
    let hub = Hub::with(Fault::Stall);
    let mut replicas = vec![Starting::new(&hub, NAME)];
    wait_until(|| hub.count(WEIGHTS) == 1);
    for _ in 0..2 {
        replicas.push_mut(Starting::new(&hub, NAME)).line_with("waiting for another process");
    }
    hub.set(Fault::None);
    for replica in &replicas {
        assert_eq!(replica.revision(), MAIN);
    }
    assert_eq!(hub.count("GET"), FILES.len());
}

#[test]
fn a_replica_takes_over_when_the_one_that_downloads_dies() {
    let hub = Hub::with(Fault::Stall);
    let first = Starting::new(&hub, NAME);
    wait_until(|| hub.count(WEIGHTS) == 1);
    let second = Starting::new(&hub, NAME);
    second.line_with("waiting for another process");
    drop(first);
    hub.set(Fault::None);
    assert_eq!(second.revision(), MAIN);
}

#[test]
fn sigterm_stops_a_download() {
    let hub = Hub::with(Fault::Stall);
    let server = Starting::new(&hub, NAME);
    wait_until(|| hub.count(WEIGHTS) == 1);
    server.assert_handles_sigterm();
}

#[test]
fn sigterm_stops_a_load() {
    let hub = Hub::with(Fault::None);
    let folder = Folder::new();
    for file in ["config.json", "tokenizer.json"] {
        folder.write(file, tiny_file(file));
    }
    // The weights are a named pipe, so reading them starts when it is opened here, and never ends.
    let weights = folder.path("model.safetensors");
    assert!(Command::new("mkfifo").arg(&weights).status().unwrap().success());
    let server = Starting::new(&hub, &folder.path(""));
    let pipe = std::thread::spawn(|| File::create(weights).unwrap());
    wait_until(|| pipe.is_finished());
    server.assert_handles_sigterm();
}

#[test]
fn a_revision_can_be_pinned_and_the_log_names_the_one_loaded() {
    let hub = Hub::with(Fault::None);
    for (suffix, commit) in [("@v1", V1), ("", MAIN), (&format!("@{V1}"), V1)] {
        assert_eq!(Starting::new(&hub, &format!("{NAME}{suffix}")).revision(), commit);
    }
    assert_eq!(hub.count("GET"), FILES.len(), "the revisions have the same files");
    // A branch may move between two files, so only the first is asked for by name.
    assert_eq!(hub.count("main/"), hub.count("main/config.json"));
}

#[test]
fn a_revision_that_cannot_be_had_stops_the_start() {
    let hub = Hub::with(Fault::None);
    assert_fails(&mut hub.client(), "acme/tiny@v9", "acme/tiny@v9: cannot download config.json");
    for name in ["acme/tiny@", "acme/tiny@../v1", "acme/tiny@v1@v1", "acme@v1"] {
        assert_fails(&mut hub.client(), name, "neither a folder nor a name");
    }
    hub.set(Fault::OnlyMain);
    assert_fails(&mut hub.client(), &format!("{NAME}@{V1}"), &format!("sent revision {MAIN}"));
}
