//! The findings, for a person.

use super::counterexample::Counterexample;
use super::crash::reported_error;
use super::flakiness::Flakiness;
use super::shrinking::{Effort, End};
use super::{Findings, Miss, excerpt};
use crate::cli::runner::{Ending, Execution, Resource};
use crate::contest::judge::show;
use crate::diagnostic::counted;

const MOST_MISSES: usize = 20;
const MEBIBYTE: f64 = (1 << 20) as f64;

pub fn render(findings: &Findings) -> String {
    let mut paragraphs = Vec::new();
    if let Some(counterexample) = &findings.counterexample {
        paragraphs.push(origin(counterexample, findings));
        paragraphs.push(files(counterexample));
        paragraphs.push(cause(counterexample));
    }
    if findings.counterexample.is_none() || findings.round.reply.result.score > 0.0 {
        paragraphs.push(misses(&findings.round.misses));
    }
    paragraphs.push(summary(findings));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

/// The test that failed, and what shrinking made of it.
fn origin(counterexample: &Counterexample, findings: &Findings) -> String {
    let Counterexample { name, description, verdict, .. } = counterexample;
    let mut text = format!("{} on test {name}: {description}\n", verdict.name());
    text += &size(counterexample);
    if let Some(Flakiness { input_bytes, runs, failures }) = counterexample.flakiness {
        let input = counted(input_bytes, "byte");
        text += &format!(
            "The program is flaky: on one input of {input}, it failed this way in {failures} of {runs} runs.\n"
        );
    }
    if let Some(path) = &findings.saved {
        text += &format!("The input is saved as {}\n", path.display());
    }
    text
}

fn size(counterexample: &Counterexample) -> String {
    let Effort { end, original_bytes, runs, time } = counterexample.effort;
    let bytes = counted(counterexample.input.len(), "byte");
    let runs = counted(runs, "run");
    let shrunk = format!(
        "Shrunk from {original_bytes} to {bytes}, in {runs} and {:.1} s",
        time.as_secs_f64()
    );
    let mut text = match end {
        End::Finished => format!("{shrunk}.\n"),
        End::OutOfTime => format!("{shrunk}. A longer --shrink-time may get further.\n"),
        End::Interrupted => format!("{shrunk}, and then interrupted.\n"),
        End::NotTried => format!("The test has {bytes}.\n"),
    };
    if !counterexample.large.is_empty() {
        let lead = match end {
            End::Finished => "The failure needs a large input. Shrinking left",
            End::OutOfTime | End::Interrupted => "It is still large, with",
            End::NotTried => "It has",
        };
        let measures: Vec<String> = counterexample
            .large
            .iter()
            .map(|measure| format!("{} {}", measure.count, measure.of))
            .collect();
        text += &format!("{lead} {}.\n", measures.join(", "));
    }
    if end == End::Finished && counterexample.cases > 1 {
        text += &format!(
            "The failure takes {} cases: the program may keep state between them, or miscount them.\n",
            counterexample.cases
        );
    }
    text
}

/// Each is printed bare, so that it can be copied.
fn files(counterexample: &Counterexample) -> String {
    let Counterexample { input, expected, execution, .. } = counterexample;
    let mut text = String::new();
    if excerpt::fits(input) {
        text += &section(&input_title(input), &excerpt::start(input));
        text += &section("right output", &excerpt::start(expected));
        let output = String::from_utf8_lossy(&execution.stdout);
        text += &section("your output", &excerpt::start(&output));
    }
    if !execution.stderr.is_empty() {
        let error_line = reported_error(&execution.stderr).map(|error| error.line);
        let end = excerpt::end(&execution.stderr, error_line);
        text += &section("end of your standard error", &end);
    }
    text
}

/// Blanks at a line's end cannot be seen, and any that shrinking has left are likely to matter.
fn input_title(input: &str) -> String {
    match input.lines().position(|line| line.ends_with(' ')) {
        Some(index) => format!("input (line {} ends with a blank)", index + 1),
        None => "input".to_owned(),
    }
}

fn section(title: &str, body: &str) -> String {
    if body.is_empty() { format!("--- {title} (empty)\n") } else { format!("--- {title}\n{body}") }
}

fn cause(counterexample: &Counterexample) -> String {
    let Some(difference) = &counterexample.difference else {
        return ending(&counterexample.execution) + "\n";
    };
    let mut text = format!(
        "Line {}, column {} of the output: expected {}, found {}.\n",
        difference.line,
        difference.column,
        show(difference.expected.as_deref()),
        show(difference.found.as_deref()),
    );
    if let Some(reason) = &difference.reason {
        text += &format!("{reason}\n");
    }
    if let Some(place) = counterexample.place {
        text += &excerpt::marked(&counterexample.input, place);
    }
    text
}

fn ending(execution: &Execution) -> String {
    let cpu = execution.usage.cpu_time.as_secs_f64();
    let wall = execution.usage.wall_time.as_secs_f64();
    match &execution.ending {
        // Windows gives a crash as a status code, which is known by its hexadecimal form.
        Ending::ExitCode(code) if *code < 0 => format!("The program exited with code {code:#X}."),
        Ending::ExitCode(code) => format!("The program exited with code {code}."),
        Ending::Signal(name) => format!("The program was killed by {name}."),
        Ending::Exceeded(Resource::CpuTime) => {
            format!("The program went over the time limit, with {cpu:.2} s of CPU time.")
        }
        Ending::Exceeded(Resource::WallTime) => format!(
            "The program was stopped after {wall:.1} s, with {cpu:.2} s of CPU time. It was waiting, or the machine is busy."
        ),
        Ending::Exceeded(Resource::Memory) => {
            let mebibytes = execution.usage.memory_bytes as f64 / MEBIBYTE;
            format!("The program went over the memory limit, with {mebibytes:.1} MiB.")
        }
        Ending::Exceeded(Resource::Output) => {
            let most = counted(execution.stdout.len() - 1, "byte");
            format!("The program printed more than the limit of {most}.")
        }
    }
}

fn misses(misses: &[Miss]) -> String {
    if misses.is_empty() {
        return String::new();
    }
    let shown = &misses[..misses.len().min(MOST_MISSES)];
    let width = shown.iter().map(|miss| miss.shown.chars().count()).max().unwrap_or(0);
    let mut text = format!("--- {} missed\n", misses.len());
    for Miss { shown, expected, found } in shown {
        text += &format!("{shown:width$}  is {expected:width$}  not {found}\n");
    }
    if shown.len() < misses.len() {
        text += &format!("… and {} more, which --json lists\n", misses.len() - shown.len());
    }
    text
}

fn summary(findings: &Findings) -> String {
    let Findings { round, suites, peak, limits, repeat, .. } = findings;
    let mut text = String::new();
    if round.is_cut_short {
        text += &format!("Stopped after {}.\n", counted(round.runs.len(), "test"));
    }
    text += &format!("{}\n", round.reply.result.feedback);
    if *suites > 1 {
        text += &format!("Before this suite, {} passed.\n", counted(suites - 1, "other"));
    }
    text += &format!(
        "Slowest run: {:.2} s of {} s. Largest memory: {:.1} of {} MiB.\n",
        peak.cpu_time.as_secs_f64(),
        limits.seconds(),
        peak.memory_bytes as f64 / MEBIBYTE,
        limits.mebibytes,
    );
    text + &format!("To repeat: {repeat}\n")
}
