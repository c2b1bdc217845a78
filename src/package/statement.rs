//! One plain-text statement serves as text, as HTML and as LaTeX.
//!
//! Blank lines part its blocks. The first is the title, a single word is a heading, an indented
//! block is a figure, and the rest are paragraphs, with code between backticks.

const STYLE: &str = "body { font: 1rem/1.5 sans-serif; max-width: 46rem; margin: 2rem auto; \
                     padding: 0 1rem } pre { background: #8882; padding: 0.75rem; overflow-x: auto }";

#[derive(Clone)]
pub struct Statement {
    pub title: String,
    blocks: Vec<(Kind, String)>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Heading,
    Figure,
    Paragraph,
}

impl Statement {
    pub fn parse(text: &str) -> Self {
        let (title, rest) = text.split_once("\n\n").unwrap_or((text, ""));
        let mut statement = Self { title: title.to_owned(), blocks: Vec::new() };
        statement.add_text(rest);
        statement
    }

    /// Adds blocks in the plain form.
    pub fn add_text(&mut self, text: &str) {
        for block in text.trim_end().split_terminator("\n\n") {
            let kind = match block.find(' ') {
                None => Kind::Heading,
                Some(0) => Kind::Figure,
                Some(_) => Kind::Paragraph,
            };
            self.add(kind, block);
        }
    }

    pub fn add(&mut self, kind: Kind, block: &str) {
        self.blocks.push((kind, block.to_owned()));
    }

    pub fn append(&mut self, other: &Self) {
        self.blocks.extend_from_slice(&other.blocks);
    }

    pub fn to_text(&self) -> String {
        format!("{}\n\n{}", self.title, self.render(|_, text| text.to_owned()))
    }

    pub fn to_html_page(&self) -> String {
        let (title, body) = (escape_html(&self.title), self.to_html_body());
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n\n{body}"
        )
    }

    pub fn to_html_body(&self) -> String {
        self.render(|kind, text| match (kind, escape_html(text)) {
            (Kind::Heading, text) => format!("<h2>{text}</h2>"),
            (Kind::Figure, text) => format!("<pre>\n{text}</pre>"),
            (Kind::Paragraph, text) => format!("<p>{}</p>", mark_code(&text, "<code>", "</code>")),
        })
    }

    pub fn to_latex(&self) -> String {
        let escape = |text: &str| {
            let specials = ["#", "$", "%", "&", "_", "{", "}"];
            specials.iter().fold(text.to_owned(), |text, c| text.replace(c, &format!("\\{c}")))
        };
        let body = self.render(|kind, text| match kind {
            Kind::Heading => format!("\\section*{{{}}}", escape(text)),
            Kind::Figure => format!("\\begin{{verbatim}}\n{text}\n\\end{{verbatim}}"),
            Kind::Paragraph => mark_code(&escape(text), "\\texttt{", "}"),
        });
        format!("\\problemname{{{}}}\n\n{body}", escape(&self.title))
    }

    fn render(&self, block: impl Fn(Kind, &str) -> String) -> String {
        let blocks: Vec<_> = self.blocks.iter().map(|(kind, text)| block(*kind, text)).collect();
        blocks.join("\n\n") + "\n"
    }
}

fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn mark_code(text: &str, open: &str, close: &str) -> String {
    let pieces = text.split('`').zip([("", ""), (open, close)].into_iter().cycle());
    pieces.flat_map(|(piece, (before, after))| [before, piece, after]).collect()
}
