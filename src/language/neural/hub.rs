//! A model on the Hugging Face hub, read through the cache that the hub's other clients use too.
//!
//! ```text
//! models--OWNER--NAME/refs/main                       a commit
//!                     snapshots/COMMIT/config.json    a link to a blob
//!                     blobs/ETAG                      a file; a large one's ETag is its SHA-256
//! ```

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::blob::{Blob, is_hex};
use super::download::{Client, RemoteFile, Token, report};
use crate::language::network::env_var;

const COMMIT_DIGITS: usize = 40;

pub struct Repository {
    /// `OWNER/NAME`
    id: String,
    /// As asked for, until the first file fixes the commit that the others must come from.
    pub revision: String,
    home: PathBuf,
    cache: PathBuf,
    /// This model's folder in the cache.
    folder: String,
}

/// What the cache has of one file.
enum Cached<T> {
    Usable(T),
    /// It is missing or may be damaged, so a download may help.
    Wanting(anyhow::Error),
    /// Its checksum is right, so the hub's own copy is no better.
    Unusable(anyhow::Error),
}

impl Repository {
    pub fn new(name: &str) -> Result<Self> {
        let (id, revision) = name.split_once('@').unwrap_or((name, "main"));
        let has_owner = id.split('/').count() == 2;
        // A revision may be `refs/pr/1`.
        let is_safe = id.split('/').chain(revision.split('/')).all(is_safe_name);
        ensure!(
            has_owner && is_safe,
            "it is neither a folder nor a name such as answerdotai/ModernBERT-base@main"
        );
        let caches = path_in("XDG_CACHE_HOME").unwrap_or_else(|| expand("~/.cache"));
        let home = path_in("HF_HOME").unwrap_or_else(|| caches.join("huggingface"));
        let cache = path_in("HF_HUB_CACHE").unwrap_or_else(|| home.join("hub"));
        let folder = format!("models--{}", id.replace('/', "--"));
        Ok(Self { id: id.into(), revision: revision.into(), home, cache, folder })
    }

    /// A good copy in the cache needs no network, no lock and no right to write.
    pub fn read<T>(&mut self, file: &str, parse: impl Fn(&Path) -> Result<T>) -> Result<T> {
        let cause = match self.look_up(file, &parse) {
            Cached::Usable(parsed) => return Ok(parsed),
            Cached::Unusable(cause) => return Err(cause),
            Cached::Wanting(cause) => cause,
        };
        if is_switched_on("HF_HUB_OFFLINE") {
            return Err(cause.context(format!(
                "the cache has no usable {file}, and HF_HUB_OFFLINE forbids a download"
            )));
        }

        let cache = self.cache.display();
        let _lock = self.lock().with_context(|| format!("cannot use the cache {cache}"))?;
        // Whoever held the lock may have fetched it.
        match self.look_up(file, &parse) {
            Cached::Usable(parsed) => Ok(parsed),
            Cached::Unusable(cause) => Err(cause),
            Cached::Wanting(_) => {
                let commit = self.download(file);
                self.revision = commit.with_context(|| format!("cannot download {file}"))?;
                parse(&self.snapshot(&self.revision).join(file))
            }
        }
    }

    /// A usable copy fixes the revision at its commit.
    fn look_up<T>(&mut self, file: &str, parse: impl Fn(&Path) -> Result<T>) -> Cached<T> {
        let Some(commit) = self.commit() else {
            return Cached::Wanting(anyhow!("it is not there"));
        };
        let blob = Blob::behind(self.snapshot(&commit).join(file));
        if let Err(cause) = blob.verify() {
            return Cached::Wanting(cause);
        }
        match parse(&blob.path) {
            Ok(parsed) => {
                self.revision = commit;
                Cached::Usable(parsed)
            }
            Err(cause) if blob.has_checksum() => Cached::Unusable(cause),
            Err(cause) => Cached::Wanting(cause),
        }
    }

    /// The commit that the revision is, or was when it was first downloaded.
    fn commit(&self) -> Option<String> {
        as_commit(&self.revision).or_else(|| {
            let noted = fs::read_to_string(self.reference()).ok()?;
            as_commit(noted.trim())
        })
    }

    /// Gives the commit that the file is from.
    fn download(&self, file: &str) -> Result<String> {
        let client = Client::new(self.token())?;
        let revision = self.revision.replace('/', "%2F");
        let remote = client.locate(&format!("{}/resolve/{revision}/{file}", self.id))?;
        let commit = as_commit(&remote.version.commit).context("it is not a hub")?;
        let etag = &remote.version.etag;
        ensure!(is_safe_name(etag), "it is not a hub");
        let pinned = as_commit(&self.revision);
        if let Some(pinned) = &pinned {
            ensure!(*pinned == commit, "the hub sent revision {commit}");
        }

        let blobs = self.cache.join(&self.folder).join("blobs");
        let snapshot = self.snapshot(&commit);
        fs::create_dir_all(&blobs)?;
        fs::create_dir_all(&snapshot)?;
        let blob = Blob::at(blobs.join(etag));
        let link = snapshot.join(file);
        // A copy that is linked already has been refused.
        if link.exists() || blob.verify().is_err() {
            fetch(&client, &remote, file, &blob)?;
        }
        let _ = fs::remove_file(&link);
        #[cfg(unix)]
        std::os::unix::fs::symlink(format!("../../blobs/{etag}"), link)?;
        #[cfg(not(unix))]
        fs::hard_link(blob.path, link)?;

        if pinned.is_none() {
            fs::create_dir_all(self.reference().with_file_name(""))?;
            fs::write(self.reference(), &commit)?;
        }
        Ok(commit)
    }

    fn token(&self) -> Option<Token> {
        if is_switched_on("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
            return None;
        }
        let file = path_in("HF_TOKEN_PATH").unwrap_or(self.home.join("token"));
        let mut token = match env_var("HF_TOKEN") {
            Some(secret) => Token { secret, source: "HF_TOKEN".into() },
            None => {
                let secret = fs::read_to_string(&file).ok()?;
                Token { secret, source: file.display().to_string() }
            }
        };
        token.secret = token.secret.trim().into();
        (!token.secret.is_empty()).then_some(token)
    }

    /// Waits as long as it takes: the holder gives up on a silent hub, and its death frees the lock.
    fn lock(&self) -> Result<File> {
        let folder = self.cache.join(".locks").join(&self.folder);
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join("puzzle-judge.lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                report(format_args!("waiting for another process to download {}", self.id));
                lock.lock()?;
            }
            other => other?,
        }
        Ok(lock)
    }

    fn snapshot(&self, commit: &str) -> PathBuf {
        self.cache.join(&self.folder).join("snapshots").join(commit)
    }

    fn reference(&self) -> PathBuf {
        self.cache.join(&self.folder).join("refs").join(&self.revision)
    }
}

/// Goes on from what an earlier process left, if a checksum can tell that it was right.
fn fetch(client: &Client, remote: &RemoteFile, name: &str, blob: &Blob) -> Result<()> {
    let partial = blob.partial();
    let is_resumed = partial.path.exists() && partial.has_checksum();
    let mut file =
        File::options().write(true).create(true).truncate(!is_resumed).open(&partial.path)?;
    client.fetch(remote, name, &mut file)?;
    if let Err(damage) = partial.verify() {
        fs::remove_file(&partial.path)?;
        return if is_resumed { fetch(client, remote, name, blob) } else { Err(damage) };
    }
    Ok(fs::rename(&partial.path, &blob.path)?)
}

/// Whether it is safe as a part of a path.
fn is_safe_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.+".contains(c))
}

fn path_in(name: &str) -> Option<PathBuf> {
    env_var(name).map(|path| expand(&path))
}

/// No shell has done this for a path in a Compose file or a service's unit.
fn expand(path: &str) -> PathBuf {
    match (Path::new(path).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// As the hub's Python client reads a switch.
fn is_switched_on(name: &str) -> bool {
    let value = env_var(name).unwrap_or_default().to_ascii_lowercase();
    matches!(value.as_str(), "1" | "on" | "yes" | "true")
}

fn as_commit(text: &str) -> Option<String> {
    is_hex(text, COMMIT_DIGITS).then(|| text.to_ascii_lowercase())
}
