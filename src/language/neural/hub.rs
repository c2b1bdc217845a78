//! A model on the Hugging Face hub, read through the cache that the hub's other clients use too.
//!
//! ```text
//! models--OWNER--NAME/refs/main                       a commit
//!                     snapshots/COMMIT/config.json    a link to a blob
//!                     blobs/ETAG                      a file; a large one's ETag is its SHA-256
//! ```

use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use super::download::{Client, Token, env_var, report};

pub struct Repository {
    /// `OWNER/NAME`
    id: String,
    /// As asked for, until the first file fixes the commit that the others must come from.
    pub revision: String,
    home: PathBuf,
    cache: PathBuf,
    folder: String,
}

impl Repository {
    pub fn new(name: &str) -> Result<Self> {
        let (id, revision) = name.split_once('@').unwrap_or((name, "main"));
        // A revision may be `refs/pr/1`.
        ensure!(
            id.split('/').count() == 2
                && id.split('/').chain(revision.split('/')).all(is_safe_name),
            "it is neither a folder nor a name such as answerdotai/ModernBERT-base@main"
        );
        let caches = || path_in("XDG_CACHE_HOME").unwrap_or_else(|| expand("~/.cache"));
        let home = path_in("HF_HOME").unwrap_or_else(|| caches().join("huggingface"));
        let cache = path_in("HF_HUB_CACHE").or_else(|| path_in("HUGGINGFACE_HUB_CACHE"));
        let (cache, folder) = (cache.unwrap_or(home.join("hub")), id.replace('/', "--"));
        let folder = format!("models--{folder}");
        Ok(Self { id: id.into(), revision: revision.into(), home, cache, folder })
    }

    /// A good copy in the cache needs no network, no lock and no right to write.
    pub fn read<T>(&mut self, file: &str, parse: impl Fn(&Path) -> Result<T>) -> Result<T> {
        let parse = |commit: String| Ok((parse(&self.snapshot(&commit).join(file))?, commit));
        // The outer error means that a download may help. It cannot if the checksum is right.
        let cached = || -> Result<Result<_>> {
            let commit = self.commit().context("it is not there")?;
            let blob =
                self.snapshot(&commit).join(file).canonicalize().context("it is not there")?;
            if verify(&blob)? { Ok(parse(commit)) } else { parse(commit).map(Ok) }
        };
        let (parsed, commit) = cached().or_else(|cause| {
            let offline =
                format!("the cache has no usable {file}, and HF_HUB_OFFLINE forbids a download");
            ensure!(!is_switched_on("HF_HUB_OFFLINE"), cause.context(offline));
            let cache = self.cache.display();
            let _lock = self.lock().with_context(|| format!("cannot use the cache {cache}"))?;
            // Whoever held the lock may have fetched it.
            let download =
                || self.download(file).with_context(|| format!("cannot download {file}"));
            cached().or_else(|_| download().map(parse))
        })??;
        self.revision = commit;
        Ok(parsed)
    }

    fn commit(&self) -> Option<String> {
        let noted = || fs::read_to_string(self.reference()).ok();
        as_commit(&self.revision).or_else(|| as_commit(noted()?.trim()))
    }

    /// Gives the commit that the file is from.
    fn download(&self, file: &str) -> Result<String> {
        let path = format!("{}/resolve/{}/{file}", self.id, self.revision.replace('/', "%2F"));
        let client = Client::new(&path, self.token())?;
        let [commit, etag] = client.version()?;
        let commit =
            as_commit(&commit).filter(|_| is_safe_name(&etag)).context("it is not a hub")?;
        let asked = as_commit(&self.revision);
        ensure!(
            asked.as_ref().is_none_or(|asked| *asked == commit),
            "the hub sent revision {commit}"
        );

        let (link, blobs) =
            (self.snapshot(&commit).join(file), self.cache.join(&self.folder).join("blobs"));
        fs::create_dir_all(&blobs).and(fs::create_dir_all(self.snapshot(&commit)))?;
        // A copy that is linked already has been refused.
        let blob = blobs.join(&etag);
        if link.exists() || !blob.exists() || verify(&blob).is_err() {
            fetch(&client, file, &blobs.join(format!("{etag}.part")), &blob)?;
        }
        let _ = fs::remove_file(&link);
        #[cfg(unix)]
        std::os::unix::fs::symlink(format!("../../blobs/{etag}"), link)?;
        #[cfg(not(unix))]
        fs::hard_link(blob, link)?;
        if asked.is_none() {
            fs::create_dir_all(self.reference().with_file_name(""))?;
            fs::write(self.reference(), &commit)?;
        }
        Ok(commit)
    }

    fn token(&self) -> Option<Token> {
        let file = path_in("HF_TOKEN_PATH").unwrap_or(self.home.join("token"));
        let (secret, source) = match env_var("HF_TOKEN") {
            Some(secret) => (secret, "HF_TOKEN".into()),
            None => (fs::read_to_string(&file).ok()?, file.display().to_string()),
        };
        let is_wanted =
            !secret.trim().is_empty() && !is_switched_on("HF_HUB_DISABLE_IMPLICIT_TOKEN");
        is_wanted.then(|| Token { secret: secret.trim().into(), source })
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

/// Goes on from what an earlier process left in `partial`, if a checksum can tell that it was right.
fn fetch(client: &Client, name: &str, partial: &Path, blob: &Path) -> Result<()> {
    let is_resumed = partial.exists() && checksum(blob).is_some();
    let mut file = File::options().write(true).create(true).truncate(!is_resumed).open(partial)?;
    client.fetch(name, &mut file)?;
    if let Err(error) = verify(partial) {
        fs::remove_file(partial)?;
        return if is_resumed { fetch(client, name, partial, blob) } else { Err(error) };
    }
    Ok(fs::rename(partial, blob)?)
}

/// The SHA-256 that a blob is named after, if it is.
fn checksum(blob: &Path) -> Option<&str> {
    blob.file_stem()?.to_str().filter(|name| is_hex(name, 64))
}

/// Fails if the blob differs from its checksum, and is false if it has none.
fn verify(blob: &Path) -> Result<bool> {
    let Some(expected) = checksum(blob) else { return Ok(false) };
    let (mut file, mut hash) =
        (BufReader::with_capacity(1 << 18, File::open(blob)?), Sha256::new());
    while let count @ 1.. = file.fill_buf()?.len() {
        hash.update(file.buffer());
        file.consume(count);
    }
    let found: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    let is_intact = found.eq_ignore_ascii_case(expected);
    ensure!(
        is_intact,
        "it is damaged: its SHA-256 is {found}, and the hub's checksum is {expected}"
    );
    Ok(true)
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
    is_hex(text, 40).then(|| text.to_ascii_lowercase())
}

fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
