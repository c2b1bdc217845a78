//! One plain-text statement serves as text, as HTML and as LaTeX.
//!
//! Blank lines part its blocks. The first is the title, a single word is a heading, an indented
//! block is a figure, and the rest are paragraphs, with code between backticks.

const STYLE: &str = "body { font: 1rem/1.5 sans-serif; max-width: 46rem; margin: 2rem auto; \
                     padding: 0 1rem } pre { background: #8882; padding: 0.75rem; overflow-x: auto }";
const LATEX_SPECIALS: [char; 7] = ['#', '$', '%', '&', '_', '{', '}'];

#[derive(Clone)]
pub struct Statement {
    pub title: String,
    blocks: Vec<Block>,
}

#[derive(Clone)]
pub enum Block {
    Heading(String),
    Figure(String),
    Paragraph(String),
}

impl Statement {
    pub fn new(title: &str) -> Self {
        Self { title: title.to_owned(), blocks: Vec::new() }
    }

    pub fn parse(text: &str) -> Self {
        let (title, rest) = text.split_once("\n\n").unwrap_or((text, ""));
        let mut statement = Self::new(title);
        statement.add_text(rest);
        statement
    }

    /// Adds blocks in the plain form.
    pub fn add_text(&mut self, text: &str) {
        for block in text.trim_end().split_terminator("\n\n") {
            self.add(match block.find(' ') {
                None => Block::Heading(block.to_owned()),
                Some(0) => Block::Figure(block.to_owned()),
                Some(_) => Block::Paragraph(block.to_owned()),
            });
        }
    }

    pub fn add(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub fn append(&mut self, other: &Self) {
        self.blocks.extend_from_slice(&other.blocks);
    }

    pub fn to_text(&self) -> String {
        format!("{}\n\n{}", self.title, self.render(Block::to_text))
    }

    pub fn to_html_page(&self) -> String {
        let title = escape_html(&self.title);
        let body = self.to_html_body();
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n\n{body}"
        )
    }

    pub fn to_html_body(&self) -> String {
        self.render(Block::to_html)
    }

    pub fn to_latex(&self) -> String {
        let title = escape_latex(&self.title);
        format!("\\problemname{{{title}}}\n\n{}", self.render(Block::to_latex))
    }

    fn render(&self, render_block: fn(&Block) -> String) -> String {
        let blocks: Vec<String> = self.blocks.iter().map(render_block).collect();
        blocks.join("\n\n") + "\n"
    }
}

impl Block {
    fn to_text(&self) -> String {
        match self {
            Self::Heading(text) | Self::Figure(text) | Self::Paragraph(text) => text.clone(),
        }
    }

    fn to_html(&self) -> String {
        match self {
            Self::Heading(text) => format!("<h2>{}</h2>", escape_html(text)),
            Self::Figure(text) => format!("<pre>\n{}</pre>", escape_html(text)),
            Self::Paragraph(text) => {
                format!("<p>{}</p>", mark_code(&escape_html(text), "<code>", "</code>"))
            }
        }
    }

    fn to_latex(&self) -> String {
        match self {
            Self::Heading(text) => format!("\\section*{{{}}}", escape_latex(text)),
            Self::Figure(text) => format!("\\begin{{verbatim}}\n{text}\n\\end{{verbatim}}"),
            Self::Paragraph(text) => mark_code(&escape_latex(text), "\\texttt{", "}"),
        }
    }
}

fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn escape_latex(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if LATEX_SPECIALS.contains(&character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Puts `open` and `close` in place of each pair of backticks.
fn mark_code(text: &str, open: &str, close: &str) -> String {
    let mut marked = String::new();
    for (index, piece) in text.split('`').enumerate() {
        let is_code = index % 2 == 1;
        if is_code {
            marked.extend([open, piece, close]);
        } else {
            marked.push_str(piece);
        }
    }
    marked
}
