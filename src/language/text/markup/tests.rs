use proptest::collection::vec;
use proptest::sample::select;

use super::*;
use crate::diagnostic::Code;
use crate::testing::for_all;

const PARAGRAPH: &str = "The river rose in the night, and the mill stood in it by morning.";

fn prose(document: &str) -> Prose {
    let is_stop_word = |word: &str| ["the", "and", "in", "it", "is"].contains(&word);
    Prose::of(document, '#', is_stop_word, &Cancel::default()).unwrap()
}

fn paragraphs(document: &str) -> Vec<String> {
    let text = running_text(document, &Cancel::default()).unwrap();
    text.lines().filter(|line| !line.trim().is_empty()).map(str::to_owned).collect()
}

#[test]
fn markup_that_is_not_closed_or_is_a_comparison_hides_no_mark() {
    for document in [
        "Look <!-- the r#ver ro#e",
        "<!-- the r#ver\n\nro#e <!-- done -->",
        "If x<y the val#e is sm#ll, and when a=b or c>d",
        "If x<y, a=b>c and the val#e is sm#ll.",
        "An <a href=\"the r#ver ro#e to> the mill.",
        "<script>\nThe r#ver ro#e.",
        "The <code> tag is cl#sed, and <code>x</code> is an el#ment.",
        "```\nThe r#ver rose in the night.\n\nIt f#ll.",
        "```sh\nThe r#ver ro#e in the night.\n\n```c\nint x;\n```",
        "~~~ ~~~\nThe r#ver ro#e.",
        "`Go h#me,' he s#id--`It is late.'",
        "It was {\\em the r#ver} that ro#e.",
        "[The r#ver](and the m#ll",
    ] {
        assert_eq!(prose(document).has_mark, [true, true], "{document}");
    }
}

#[test]
fn markup_that_is_closed_hides_its_marks() {
    for document in [
        "Look <!-- #1\n\n#2 --> here",
        "<a href='#top' download>x</a><td bgcolor=#fade>",
        "<script async src=\"#\">\nlet a;\n\nb.#c</script>",
        "Use `a #b` or `` `#c ``.",
        "> ```\n> # one\n> ```\n\n````\n```\n# two\n```\n````",
        "[a]: #one\n[a]: #two\n\nText.",
        "See [](#one) and [two](#two).",
        "```sh\nx=1 # one\n\ny=2 # two",
        &format!("At https://example.org/#{}#b, too.", "a".repeat(999)),
    ] {
        assert_eq!(prose(document).has_mark, [false, false], "{document}");
    }
}

#[test]
fn a_document_reads_the_same_wherever_its_windows_end() {
    let section = format!(
        "# Title\n\nThe *[river][r]* &amp; `x`\nrose.\n\n```\ncode #\n\nmore\n```\n\n- an item\n\n  \
         and its rest\n\n<!-- a\n\nb -->\n\n{PARAGRAPH}\n\n"
    );
    let definition = "[r]: https://example.org\n\n";
    let alone = format!("{section}{definition}");
    assert_eq!(paragraphs(&alone), ["The river & x", "rose.", PARAGRAPH]);
    let copies = 3 * WINDOW_BYTES / section.len();
    for shift in 0..section.len() / 3 {
        let document = "\n\n\n".repeat(shift) + &section.repeat(copies) + definition;
        assert_eq!(paragraphs(&document), vec![paragraphs(&alone); copies].concat(), "{shift}");
        assert_eq!(prose(&document).has_mark, prose(&alone).has_mark.repeat(copies), "{shift}");
    }
}

#[test]
fn code_that_is_longer_than_a_window_ends_at_its_fence() {
    let code = "It is a line of the log.\n\n".repeat(WINDOW_BYTES / 8);
    let document = format!("{PARAGRAPH}\n```\n{code}```\n{PARAGRAPH}\n```\nx\n```\n");
    assert_eq!(paragraphs(&document), [PARAGRAPH; 2]);
}

#[test]
fn nesting_past_the_limit_is_refused_with_its_place() {
    for opener in ["> ", "- ", "1. "] {
        let nested = |depth| format!("Text.\n\n{}a", opener.repeat(depth));
        assert!(running_text(&nested(256), &Cancel::default()).is_ok());
        let fault = running_text(&nested(257), &Cancel::default()).unwrap_err();
        assert_eq!(fault.code, Code::NestedTooDeeply);
        assert_eq!(fault.place.line, Some(3));
        assert_eq!(fault.place.column, Some(256 * opener.len() + 1));
    }
}

#[test]
fn it_stops_when_it_is_cancelled() {
    let cancel = Cancel::default();
    drop(cancel.on_drop());
    assert_eq!(running_text(PARAGRAPH, &cancel).unwrap_err().code, Code::DeadlineExceeded);
}

/// With a quadratic pass, each of these would take hours.
#[test]
fn long_runs_of_one_piece_of_markup_are_read() {
    for piece in ["<!--", "<pre>", "{\\", "&", "a.", "a@", "a.b/(", "[a](", "```a\n", "_", "*a "] {
        let document = format!("#{}#", piece.repeat((1 << 20) / piece.len()));
        assert_eq!(prose(&document).has_mark.len(), 2, "{piece}");
    }
}

#[test]
fn fuzz_memory_stays_within_its_bound() {
    let pieces =
        "a|é| |\n|\n\n|    |*|_|~|`|```|[|]|(|)|![|[a]: b|<|>|<b>|<!--|-->|&lt;|\\|\\*|#|- |a.b/";
    let pieces: Vec<&str> = pieces.split('|').collect();
    for_all((vec(select(pieces), 1..5), 1..2 * WINDOW_BYTES), |(unit, bytes)| {
        let unit = unit.concat();
        let document = unit.repeat(bytes.div_ceil(unit.len()));
        let taken = allocation_counter::measure(|| {
            let _ = extract(&document, |_, _| None, |_| {}, &Cancel::default());
        });
        assert!(
            taken.bytes_max as usize <= memory_for_markup(document.len()),
            "{unit:?} {taken:?}"
        );
    });
}
