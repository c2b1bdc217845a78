//! Finds a pretrained model's files: in a folder, or in the Hugging Face cache after one download.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hf_hub::HFClientSync;
use hf_hub::progress::{DownloadEvent, Progress, ProgressEvent, ProgressHandler};

use super::LoadError;

/// `source` is a folder, or a name such as `answerdotai/ModernBERT-base`.
pub fn find(source: &str, file: &'static str) -> Result<PathBuf, LoadError> {
    if Path::new(source).is_dir() {
        let path = Path::new(source).join(file);
        return if path.is_file() { Ok(path) } else { Err(LoadError::MissingFile(file)) };
    }
    let is_part = |part: &str| part.starts_with(char::is_alphanumeric) && !part.contains('/');
    let name = source.split_once('/').filter(|(owner, name)| is_part(owner) && is_part(name));
    let (owner, name) = name.ok_or(LoadError::NoSuchFolder)?;
    let failed = |error: hf_hub::HFError| LoadError::Download(file, error.to_string());
    let repository = HFClientSync::new().map_err(failed)?.model(owner, name);
    // The cache comes first, so that a start never waits on the network twice.
    let cached = repository.download_file().filename(file).local_files_only(true).send();
    let progress = Progress::new(Tenths { file, shown: AtomicU64::new(0) });
    cached
        .or_else(|_| repository.download_file().filename(file).progress(progress).send())
        .map_err(failed)
}

/// Reports each tenth of a download on its own line, which suits a terminal and a log alike.
struct Tenths {
    file: &'static str,
    shown: AtomicU64,
}

impl ProgressHandler for Tenths {
    fn on_progress(&self, event: &ProgressEvent) {
        let (done, total) = match event {
            ProgressEvent::Download(DownloadEvent::AggregateProgress {
                bytes_completed,
                total_bytes,
                ..
            }) => (*bytes_completed, *total_bytes),
            ProgressEvent::Download(DownloadEvent::Progress { files }) if !files.is_empty() => {
                (files[0].bytes_completed, files[0].total_bytes)
            }
            _ => return,
        };
        let tenths = 10 * done / total.max(1);
        if self.shown.fetch_max(tenths, Relaxed) < tenths {
            let (file, megabytes) = (self.file, total.div_ceil(1_000_000));
            let _ = writeln!(std::io::stderr(), "downloading {file}: {tenths}0% of {megabytes} MB");
        }
    }
}
