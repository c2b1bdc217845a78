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
        let prose = files::read_text(path)?;
        add_prose(prose.as_str(), &mut corpus).with_context(|| files::name(path))?;
    }
    if let Some(path) = &args.words {
        let list = files::read_text(path)?;
        add_list(list.as_str(), Corpus::add_word, &mut corpus)
            .with_context(|| files::name(path))?;
    }
    if let Some(path) = &args.names {
        let list = files::read_text(path)?;
        add_list(list.as_str(), Corpus::add_name, &mut corpus)
            .with_context(|| files::name(path))?;
    }
    let model = train(&corpus, &progress)?;
    files::write(&args.out, &model)?;
    progress(&format!("wrote {}: {} bytes", args.out.display(), model.len()));
    Ok(())
}

fn add_prose(prose: &str, corpus: &mut Corpus) -> Result<()> {
    for line in text::lines(prose) {
        check_is_plain_text(line)?;
        corpus.add_line(line.text);
    }
    // A file's end is also an article's.
    corpus.add_line("");
    Ok(())
}

/// Calls `add` with each word of the list and its count.
fn add_list(list: &str, add: fn(&mut Corpus, &str, u32), corpus: &mut Corpus) -> Result<()> {
    for line in text::lines(list).filter(|line| !line.is_blank()) {
        check_is_plain_text(line)?;
        if let Some((word, count)) = line.trimmed().split_once('\t')
            && let Ok(count @ 1..) = count.parse()
        {
            add(corpus, word, count);
        } else {
            bail!("line {}: expected a word, a tab and a count above 0", line.number);
        }
    }
    Ok(())
}

fn check_is_plain_text(line: Line) -> Result<()> {
    match line.text.find('\0') {
        Some(offset) => Err(line.invalid_character(offset, "this is not plain text").into()),
        None => Ok(()),
    }
}
