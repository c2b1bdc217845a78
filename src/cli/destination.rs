//! `--out` and `--force`: nothing that exists is replaced unasked, and a command's own input never.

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
        check_not_an_input(out, inputs)?;
        ensure!(
            self.force || out.symlink_metadata().is_err(),
            "{} exists: to replace it, add --force",
            out.display()
        );
        files::check_writable(out)
    }
}

pub fn check_not_an_input(out: &Path, inputs: &[&Path]) -> Result<()> {
    let Ok(real_out) = out.canonicalize() else { return Ok(()) };
    for &input in inputs {
        // Standard input may come from a file too.
        let input = if input == "-" { Path::new("/dev/stdin") } else { input };
        let is_same = input.canonicalize().is_ok_and(|real_input| real_input == real_out);
        ensure!(!is_same, "{} is an input of this command, so it is never replaced", out.display());
    }
    Ok(())
}
