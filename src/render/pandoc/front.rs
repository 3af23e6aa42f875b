//! What stands around the lessons: the title, the contents and the parts.

use serde_json::json;

use super::ast::{self, Nodes, node, quoted};
use super::{Book, Format};
use crate::course::Course;
use crate::json::Json;

const CONTENTS: &str = "İçindekiler";
/// Word fills in the page numbers when the reader updates this field.
const CONTENTS_FIELD: &str = "<w:r><w:fldChar w:fldCharType=\"begin\"/></w:r>\
    <w:r><w:instrText xml:space=\"preserve\">TOC \\o \"1-2\" \\h \\z</w:instrText></w:r>\
    <w:r><w:fldChar w:fldCharType=\"separate\"/></w:r>";
const FIELD_END: &str = "<w:r><w:fldChar w:fldCharType=\"end\"/></w:r>";

/// A book's title page, or the head of a handout.
#[derive(Clone)]
pub(crate) struct TitleBlock {
    pub title: Option<String>,
    /// Only a book shows it.
    pub description: Option<String>,
    pub author: Option<String>,
    /// Whom this copy is for, such as a student's name and number.
    pub lines: Vec<String>,
}

impl TitleBlock {
    pub(crate) fn of(course: &Course) -> Self {
        let config = &course.config;
        let (title, description, author) = (config.title.clone(), config.description.clone(), config.author.clone());
        Self { title, description, author, lines: Vec::new() }
    }

    /// `handout` is the title of the one lesson, if there is only one.
    fn of_file<'a>(&'a self, handout: Option<&'a str>) -> &'a str {
        handout.or(self.title.as_deref()).unwrap_or("Dersler")
    }
}

impl Book<'_> {
    pub(super) fn heading(&mut self, level: usize, id: String, content: Nodes, words: &str) -> Nodes {
        if level <= 2 {
            self.contents.push((level, id.clone(), words.trim().to_owned()));
        }
        // The contents would repeat an anchor that stands in a heading.
        let is_moved = |inline: &Json| self.format != Format::Docx && is_anchor(inline);
        let (anchors, content): (Nodes, Nodes) = content.into_iter().partition(is_moved);
        let heading = node("Header", [level.into(), ast::attributes(&id, &[], &[]), content.into()]);
        self.anchors.insert(id);
        [heading].into_iter().chain((!anchors.is_empty()).then(|| node("Plain", anchors))).collect()
    }

    pub(super) fn part(&mut self, index: usize, title: &str) -> Nodes {
        if self.format == Format::Pdf {
            self.note_letters(title);
            return vec![ast::raw_block("typst", &format!("#part({}, {})", index + 1, quoted(title)))];
        }
        let words = format!("{}. Kısım: {title}", index + 1);
        self.heading(1, format!("k{index}"), vec![self.format.text(&words)], &words)
    }

    /// The body, with what goes before it.
    pub(super) fn open(&mut self, block: &TitleBlock, handout: Option<&str>, mut body: Nodes) -> Nodes {
        let format = self.format;
        let line = |style: &str, text: &str| ast::styled(style, vec![node("Para", [format.text(text)])]);
        let mut front = Nodes::new();
        if self.format == Format::Pdf {
            let optional = |text: &Option<String>| text.as_deref().map_or("none".to_owned(), quoted);
            let call = format!(
                "#show: book.with(title: {}, course: {}, description: {}, author: {}, lines: ({}), handout: {})",
                quoted(block.of_file(handout)),
                optional(&block.title),
                optional(&block.description),
                optional(&block.author),
                block.lines.iter().map(|line| quoted(line) + ",").collect::<String>(),
                handout.is_some(),
            );
            self.note_letters(&call);
            front.push(ast::raw_block("typst", &call));
        } else {
            let course: Vec<&str> = block.title.iter().chain(&block.author).map(String::as_str).collect();
            if handout.is_some() && !course.is_empty() {
                front.push(line("Course", &course.join(" · ")));
            }
            front.extend(block.lines.iter().map(|text| line("Author", text)));
        }
        if self.format == Format::Docx && handout.is_none() {
            front.push(line("TOC Heading", CONTENTS));
            front.extend(self.contents_in_word());
        }
        // Anything above an EPUB's first heading would be a chapter of its own.
        let at = usize::from(self.format == Format::Epub).min(body.len());
        body.splice(at..at, front);
        body
    }

    fn contents_in_word(&self) -> impl Iterator<Item = Json> {
        self.contents.iter().enumerate().map(|(at, (level, id, words))| {
            let mut entry = Vec::from_iter((at == 0).then(|| ast::raw("openxml", CONTENTS_FIELD)));
            entry.push(ast::link(&format!("#{id}"), vec![self.format.text(words)]));
            entry.extend((at + 1 == self.contents.len()).then(|| ast::raw("openxml", FIELD_END)));
            ast::styled(&format!("toc {level}"), vec![node("Para", entry)])
        })
    }

    pub(super) fn metadata(&self, block: &TitleBlock, handout: Option<&str>) -> Json {
        let (title, is_epub) = (block.of_file(handout), self.format == Format::Epub);
        let mut fields = vec![("lang", "tr-TR".to_owned())];
        // Word would print these above a handout's own title.
        if is_epub || handout.is_none() {
            fields.push(("title", title.to_owned()));
            fields.extend(block.author.clone().map(|author| ("author", author)));
        }
        fields.extend(block.description.clone().filter(|_| handout.is_none()).map(|text| ("subtitle", text)));
        if is_epub {
            // Left to itself, pandoc would draw a new one each time.
            let digest =
                xxhash_rust::xxh3::xxh3_128(format!("{title}{:?}{:?}", block.author, self.contents).as_bytes());
            fields.extend([("identifier", format!("urn:ders:{digest:032x}")), ("toc-title", CONTENTS.to_owned())]);
        }
        let field =
            |(name, text): (&'static str, String)| (name, json!({ "t": "MetaString", "c": ast::printable(&text) }));
        fields.into_iter().map(field).collect()
    }
}

fn is_anchor(inline: &Json) -> bool {
    let is_label = inline["c"][1].as_str().is_some_and(|typst| typst.starts_with("#[#metadata"));
    (inline["t"] == "RawInline" && is_label) || inline["t"] == "Span"
}
