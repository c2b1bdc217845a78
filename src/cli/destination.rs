//! `--out` and `--force`: nothing that exists is replaced unasked, and a command's own input never.

use std::fs::canonicalize;
use std::path::Path;

use anyhow::{Result, ensure};

use super::files;

#[derive(clap::Args)]
pub struct Overwrite {
    /// Replace a file that --out names, or what an earlier run wrote into its folder
    #[arg(long)]
    pub force: bool,
}

impl Overwrite {
    /// Fails now if a write would fail, or lose a file, after a long job.
    pub fn check(&self, out: &Path, inputs: &[&Path]) -> Result<()> {
        // Standard input may come from a file too.
        let real =
            |input: &Path| canonicalize(if input == "-" { Path::new("/dev/stdin") } else { input });
        let is_input = out.canonicalize().is_ok_and(|out| {
            inputs.iter().any(|input| real(input).is_ok_and(|input| input == out))
        });
        ensure!(
            !is_input,
            "{} is an input of this command, so it is never replaced",
            out.display()
        );
        ensure!(
            self.force || out.symlink_metadata().is_err(),
            "{} exists: to replace it, add --force",
            out.display()
        );
        files::check_writable(out)
    }
}
