//! Blocks and inlines. A range is a stretch of `Document::source`, and an index is into one of the document's lists.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use crate::turkish::casing;

#[derive(Debug)]
pub(crate) struct Block {
    pub range: Range<usize>,
    pub kind: BlockKind,
}

#[derive(Debug)]
pub(crate) enum BlockKind {
    Paragraph(Vec<Inline>),
    /// The text of an item in a tight list.
    Bare(Vec<Inline>),
    Heading {
        level: usize,
        anchor: Anchor,
        content: Vec<Inline>,
    },
    Quote {
        call_out: Option<CallOut>,
        /// Of a call-out that git hosts do not know, or that has a title.
        heading: Option<Box<Caption>>,
        blocks: Vec<Block>,
    },
    /// `start` is the first number of an ordered one.
    List {
        start: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Code {
        language: String,
        content: Vec<Inline>,
    },
    /// The header is the first row.
    Table {
        alignments: Vec<Alignment>,
        rows: Vec<Vec<Vec<Inline>>>,
    },
    /// A plot, an image or a table under its caption.
    Figure {
        caption: Box<Caption>,
        body: Option<Box<Block>>,
    },
    /// A plot or a listing.
    Embed(usize),
    /// HTML that the author typed. Its text is not decoded.
    Html(Vec<Inline>),
    /// A footnote, where it was defined. One that nothing cites has no number, and no output shows it.
    Note {
        label: String,
        number: Option<usize>,
        blocks: Vec<Block>,
    },
    Rule,
}

#[derive(Debug)]
pub(crate) struct Inline {
    pub range: Range<usize>,
    pub kind: InlineKind,
}

#[derive(Debug)]
pub(crate) enum InlineKind {
    /// Reads as its source does.
    Text,
    /// An escape or an entity.
    Decoded(String),
    /// Text that differs from what the author typed, such as an inflected suffix.
    Respelled(String),
    Value(usize),
    Formula(usize),
    Code(Vec<Inline>),
    Emphasis(Emphasis, Vec<Inline>),
    Link {
        link: usize,
        form: LinkForm,
        content: Vec<Inline>,
    },
    /// With its text alternative.
    Image {
        link: usize,
        content: Vec<Inline>,
    },
    NoteMark(Box<NoteMark>),
    /// HTML that shows no text: a tag, a comment, a script. An end tag's name starts with `/`.
    Tag {
        name: Box<str>,
        content: Vec<Inline>,
    },
    /// A link's address, inside a tag.
    Address(usize),
    Checkbox(bool),
    SoftBreak,
    HardBreak,
    SentenceEnd(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Emphasis {
    Italic,
    Bold,
    Struck,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LinkForm {
    /// `[text](address)`.
    Worded,
    /// `<address>`.
    Angled,
    Bare,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CallOut {
    Note,
    Tip,
    Important,
    Warning,
    Caution,
    Definition,
    Theorem,
    Lemma,
    Proposition,
    Corollary,
    Example,
    Exercise,
    Proof,
    Solution,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Alignment {
    None,
    Left,
    Centre,
    Right,
}

#[derive(Debug)]
pub(crate) struct NoteMark {
    pub label: String,
    pub number: usize,
    /// The note leads back to this one.
    pub is_first: bool,
}

#[derive(Debug)]
pub(crate) struct Caption {
    /// `Şekil 2`, `Teorem 1`, `Çözüm`.
    pub label: String,
    /// Where `Şekil:` or `[!TEOREM]` stands.
    pub opener: Range<usize>,
    pub anchor: Anchor,
    pub content: Vec<Inline>,
}

#[derive(Debug, Default)]
pub(crate) struct Anchor {
    pub id: String,
    /// Where `{#id}` stands, with the space before it; empty if the author wrote none.
    pub range: Range<usize>,
}

impl Emphasis {
    /// Its name in HTML, which Markdown knows too.
    pub(crate) fn element(self) -> &'static str {
        match self {
            Self::Italic => "em",
            Self::Bold => "strong",
            Self::Struck => "del",
        }
    }
}

impl CallOut {
    pub(crate) const LABELS: [(Self, &str); 14] = [
        (Self::Note, "Not"),
        (Self::Tip, "İpucu"),
        (Self::Important, "Önemli"),
        (Self::Warning, "Uyarı"),
        (Self::Caution, "Dikkat"),
        (Self::Definition, "Tanım"),
        (Self::Theorem, "Teorem"),
        (Self::Lemma, "Önsav"),
        (Self::Proposition, "Önerme"),
        (Self::Corollary, "Sonuç"),
        (Self::Example, "Örnek"),
        (Self::Exercise, "Alıştırma"),
        (Self::Proof, "İspat"),
        (Self::Solution, "Çözüm"),
    ];

    /// By its Turkish or its English name, however that is cased or accented.
    pub(crate) fn named(name: &str) -> Option<Self> {
        static NAMES: LazyLock<HashMap<String, CallOut>> = LazyLock::new(|| {
            let names = |(kind, label): (CallOut, &str)| [(casing::slug(label), kind), (kind.english(), kind)];
            CallOut::LABELS.into_iter().flat_map(names).collect()
        });
        NAMES.get(&casing::slug(name)).copied()
    }

    pub(crate) fn label(self) -> &'static str {
        Self::LABELS[self as usize].1
    }

    pub(crate) fn english(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Git hosts know it.
    pub(crate) fn is_alert(self) -> bool {
        matches!(self, Self::Note | Self::Tip | Self::Important | Self::Warning | Self::Caution)
    }

    /// It belongs to the numbered block before it.
    pub(crate) fn is_sequel(self) -> bool {
        matches!(self, Self::Proof | Self::Solution)
    }

    /// What it says does not hang on a lesson's values.
    pub(crate) fn is_general(self) -> bool {
        !self.is_alert() && !matches!(self, Self::Example | Self::Solution)
    }
}

/// Each accessor comes in a shared and a mutable form.
macro_rules! parts {
    ($inner:ident, $passages:ident, $content:ident, $iter:ident $(, $mutable:tt)?) => {
        impl Block {
            /// The blocks directly inside it.
            pub(crate) fn $inner(&$($mutable)? self) -> impl Iterator<Item = &$($mutable)? Block> {
                let (blocks, items): (&$($mutable)? [Block], &$($mutable)? [Vec<Block>]) = match &$($mutable)? self.kind {
                    BlockKind::Quote { blocks, .. } | BlockKind::Note { blocks, .. } => (blocks, &$($mutable)? []),
                    BlockKind::List { items, .. } => (&$($mutable)? [], items),
                    BlockKind::Figure { body: Some(body), .. } => (parts!(@one body $($mutable)?), &$($mutable)? []),
                    _ => Default::default(),
                };
                blocks.$iter().chain(items.$iter().flatten())
            }

            /// Its own runs of inlines: its text, its caption or its cells.
            pub(crate) fn $passages(&$($mutable)? self) -> impl Iterator<Item = &$($mutable)? Vec<Inline>> {
                let (content, rows): (_, &$($mutable)? [Vec<Vec<Inline>>]) = match &$($mutable)? self.kind {
                    BlockKind::Paragraph(content)
                    | BlockKind::Bare(content)
                    | BlockKind::Html(content)
                    | BlockKind::Heading { content, .. }
                    | BlockKind::Code { content, .. } => (Some(content), &$($mutable)? []),
                    BlockKind::Figure { caption, .. } | BlockKind::Quote { heading: Some(caption), .. } => (Some(&$($mutable)? caption.content), &$($mutable)? []),
                    BlockKind::Table { rows, .. } => (None, rows),
                    _ => (None, &$($mutable)? []),
                };
                content.into_iter().chain(rows.$iter().flatten())
            }
        }

        impl Inline {
            /// The inlines directly inside it.
            pub(crate) fn $content(&$($mutable)? self) -> Option<&$($mutable)? Vec<Inline>> {
                match &$($mutable)? self.kind {
                    InlineKind::Code(content)
                    | InlineKind::Emphasis(_, content)
                    | InlineKind::Link { content, .. }
                    | InlineKind::Image { content, .. }
                    | InlineKind::Tag { content, .. } => Some(content),
                    _ => None,
                }
            }
        }
    };
    (@one $body:ident) => { std::slice::from_ref(&**$body) };
    (@one $body:ident mut) => { std::slice::from_mut(&mut **$body) };
}

parts!(inner, passages, content, iter);
parts!(inner_mut, passages_mut, content_mut, iter_mut, mut);

impl Inline {
    pub(crate) fn is_break(&self) -> bool {
        matches!(self.kind, InlineKind::SoftBreak | InlineKind::HardBreak)
    }
}

/// From the start of the first to the end of the last.
pub(crate) fn extent(content: &[Inline]) -> Range<usize> {
    content.first().zip(content.last()).map_or(0..0, |(first, last)| first.range.start..last.range.end)
}

impl Block {
    /// If a link can name it.
    pub(crate) fn anchor(&self) -> Option<&Anchor> {
        match &self.kind {
            BlockKind::Heading { anchor, .. } => Some(anchor),
            BlockKind::Figure { caption, .. } | BlockKind::Quote { heading: Some(caption), .. } => {
                Some(&caption.anchor)
            }
            _ => None,
        }
    }
}

/// Visits every block in the order of the source, outer ones first.
pub(crate) fn walk<'a>(blocks: impl IntoIterator<Item = &'a Block>, visit: &mut dyn FnMut(&'a Block)) {
    for block in blocks {
        visit(block);
        block.inner().for_each(|inner| walk([inner], visit));
    }
}

pub(crate) fn walk_mut<'a>(blocks: impl IntoIterator<Item = &'a mut Block>, visit: &mut dyn FnMut(&mut Block)) {
    for block in blocks {
        visit(block);
        block.inner_mut().for_each(|inner| walk_mut([inner], visit));
    }
}
