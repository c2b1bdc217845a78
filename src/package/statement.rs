//! One plain-text statement serves as itself and as LaTeX.
//!
//! Blank lines part its blocks. The first is the title, a single word is a heading, an indented
//! block is a figure, and the rest are paragraphs.

pub fn title(statement: &str) -> &str {
    statement.lines().next().unwrap_or_default()
}

pub fn to_latex(statement: &str) -> String {
    let convert = |(index, block): (usize, &str)| match block {
        _ if index == 0 => format!("\\problemname{{{block}}}"),
        _ if block.starts_with(' ') => format!("\\begin{{verbatim}}\n{block}\n\\end{{verbatim}}"),
        _ if !block.contains(' ') => format!("\\section*{{{block}}}"),
        _ => {
            let escaped = block.replace('#', "\\#").replace('%', "\\%");
            let pieces = escaped.split('`').enumerate();
            pieces
                .map(
                    |(at, piece)| {
                        if at % 2 == 0 { piece.to_owned() } else { format!("\\texttt{{{piece}}}") }
                    },
                )
                .collect()
        }
    };
    statement.trim_end().split("\n\n").enumerate().map(convert).collect::<Vec<_>>().join("\n\n")
        + "\n"
}
