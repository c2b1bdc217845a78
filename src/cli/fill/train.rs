//! `model train`: plain text in, a model file out.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail};

use crate::cli::console::tell;
use crate::cli::destination::Overwrite;
use crate::cli::files;
use crate::language::train::{Corpus, train};
use crate::text::{self, Line};

/// Build a fill model from plain text
///
/// Each line is a paragraph, and an empty line ends an article. The same text gives the same model.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  xzcat prose.txt.xz | puzzle-judge model train --out my.model")]
pub struct Args {
    /// The text; `-` is standard input
    #[arg(default_value = "-")]
    files: Vec<PathBuf>,
    /// Words that were counted in other text: a word, a tab and a count on each line
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Words that are only known to exist, in the same form; they never push out a common word
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
    /// Where to write the model
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: Args) -> Result<()> {
    let inputs = args.files.iter().chain(&args.words).chain(&args.names);
    let inputs: Vec<&Path> = inputs.map(PathBuf::as_path).collect();
    args.overwrite.check(&args.out, &inputs)?;
    let start = Instant::now();
    let progress = |step: &str| tell(format_args!("[{:4} s] {step}", start.elapsed().as_secs()));
    let mut corpus = Corpus::default();
    for path in &args.files {
        progress(&format!("reading {}", files::name(path)));
        each_line(path, |line| {
            corpus.add_line(line.text);
            Ok(())
        })?;
        corpus.add_line("");
    }
    if let Some(path) = &args.words {
        each_line(path, |line| counted_word(line, |word, count| corpus.add_word(word, count)))?;
    }
    if let Some(path) = &args.names {
        each_line(path, |line| counted_word(line, |name, count| corpus.add_name(name, count)))?;
    }
    let model = train(&corpus, &progress)?;
    files::write(&args.out, &model)?;
    progress(&format!("wrote {}: {} bytes", args.out.display(), model.len()));
    Ok(())
}

fn each_line(path: &Path, mut take: impl FnMut(Line) -> Result<()>) -> Result<()> {
    let text = files::read_text(path)?;
    let take = |line: Line| match line.text.find('\0') {
        Some(offset) => Err(line.invalid_character(offset, "this is not plain text").into()),
        None => take(line),
    };
    text::lines(text.as_str()).try_for_each(take).with_context(|| files::name(path))
}

fn counted_word(line: Line, take: impl FnOnce(&str, u32)) -> Result<()> {
    match line.trimmed().split_once('\t').map(|(word, count)| (word, count.parse())) {
        Some((word, Ok(count @ 1..))) => take(word, count),
        _ if line.is_blank() => {}
        _ => bail!("line {}: expected a word, a tab and a count above 0", line.number),
    }
    Ok(())
}
