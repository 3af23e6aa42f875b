//! Entry points for the targets in `.fuzz/`. Each feeds its input to the product as an author's file, and may only
//! return: any panic, hang or runaway allocation is a finding. None lets its input into `params.toml`, which alone can start a
//! program.

use std::fs;

use crate::course::Course;
use crate::course::cells::{self, Language};
use crate::course::folder::Folder;
use crate::course::lock::Lock;
use crate::diagnostic::Source;
use crate::model::{Caching, Runner};
use crate::pipeline::Pipeline;
use crate::review::diff::format;
use crate::review::{adopt, diff};
use crate::turkish::number::{Number, ambiguity};
use crate::turkish::reading::{Kind, Reading, Readings};
use crate::turkish::suffix::Chain;
use crate::turkish::{casing, quantity, sentence};

const PARAMS: &str = "n = 4\nx = 1234.5\ns = \"T1\"\nk = \"a|`b`*\\n<\"\nxs = [1, 2]\n[m]\na = 0.25";
const REFERENCES: &str = "@book{a, author={Işık, Ali and Can, Ece}, title={Kuyruk}, year={1961}}";
/// A sentence for each way of being watched.
const WATCHED: &str = "# Ders\n\nTren {{ n }} dakika, otobüs {{ x }} dakika sürer. Tren daha hızlıdır.\n\n\
                       Kayıp yalnızca {{ m.a | percent }} olur. Birincisi {{ s }} olur. Yük {{ x }}'ten {{ n }}'e çıkar.";

/// The bytes as `lesson.md`: through the scanner, the rewriting, the weaving, both outputs, `diff` and `adopt`.
pub fn lesson(bytes: &[u8]) {
    // `PARAMS` runs no cells, so their options are read apart.
    let python = Vec::from_iter(Language::named("python"));
    drop(cells::find(&Source::new("lesson.md", String::from_utf8_lossy(bytes).into_owned()), &python));
    run(&[("lesson.md", bytes), ("params.toml", PARAMS.as_bytes()), ("../references.bib", REFERENCES.as_bytes())]);
}

/// The text as TeX, in a sentence and as a numbered equation. `@` stands for a value.
pub fn formula(tex: &str) {
    let tex = with_values(tex);
    let text = format!("# Ders\n\nBurada ${tex}$ olur.\n\n$$\n{tex}\n$$ {{#id}}\n");
    run(&[("lesson.md", text.as_bytes()), ("params.toml", PARAMS.as_bytes())]);
}

/// The text as prose that is read and watched. `@` stands for a value.
pub fn readings(prose: &str) {
    let text = format!("# Ders\n\n{}\n", with_values(prose));
    run(&[("lesson.md", text.as_bytes()), ("params.toml", PARAMS.as_bytes())]);
}

/// The bytes as the `lesson.lock` of a lesson with watched sentences. What ders writes of it must be readable again.
pub fn lock(bytes: &[u8]) {
    if let Ok(lock) = Lock::parse(&Source::new("lesson.lock", String::from_utf8_lossy(bytes).into_owned())) {
        Lock::parse(&Source::new("lesson.lock", lock.to_text())).expect("a written lock can be read");
    }
    run(&[("lesson.md", WATCHED.as_bytes()), ("params.toml", PARAMS.as_bytes()), ("lesson.lock", bytes)]);
}

/// Each `@` becomes the next kind of value, so that few inputs end at a mistyped tag.
fn with_values(text: &str) -> String {
    let values = ["n", "x", "m.a | percent", "0 - n", "n | words", "x | unit(name='dakika')", "n - n", "xs | join"];
    let (mut parts, tags) = (text.split('@'), values.iter().cycle());
    let start = parts.next().unwrap_or_default().to_owned();
    parts.zip(tags).fold(start, |text, (part, value)| text + "{{ " + value + " }}" + part)
}

/// The bytes as a CSV file.
pub fn table(bytes: &[u8]) {
    run(&[("lesson.md", b"{{ d.rows | length }}"), ("params.toml", b"[d]\ndata = \"d.csv\""), ("d.csv", bytes)]);
}

/// The text as a value with a suffix after its last apostrophe, as a number, and as a paragraph.
pub fn turkish(text: &str) {
    let (value, suffix) = text.rsplit_once('\'').unwrap_or((text, "de"));
    if let (Ok(reading), Ok(chain)) = (Reading::of(value, Kind::Text, &Readings::new()), Chain::parse(suffix)) {
        reading.inflect(value, &chain);
    }
    if let Some(number) = Number::parse(value) {
        quantity::hundredths(&number, None);
        quantity::in_byte_unit(&number, quantity::fitting_unit(&number, false), None);
    }
    ambiguity(value);
    casing::slug(&casing::title(text));
    assert!(sentence::split(text).into_iter().all(|range| !text[range].trim().is_empty()));
}

fn run(files: &[(&str, &[u8])]) {
    let root = std::env::temp_dir().join(format!("ders-fuzz-{}", std::process::id()));
    fs::create_dir_all(root.join("lessons/a")).expect("the scratch course can be made");
    files
        .iter()
        .for_each(|(name, bytes)| fs::write(root.join("lessons/a").join(name), bytes).expect("it can be written"));
    let folder = Folder::find(&root).expect("it has lessons");
    let course = Course::open(&folder).expect("it opens");
    let pipeline =
        Pipeline { course: &course, settings: &[], runner: &Runner::new(&folder, Caching::Verify, |_| Box::new(())) };

    let generation = pipeline.generate(&[&course.lessons[0]]);
    generation.diagnostics.iter().for_each(|diagnostic| drop(diagnostic.render(false)));
    drop(course.lessons[0].text().map(|text| adopt::numbers::adopt(pipeline, &course.lessons[0], &text)));
    if let Ok(new) = pipeline.site(&generation, Vec::new(), false, &|_| ()).map(|site| site.files) {
        let mut old = new.clone();
        old.insert("markdown/a.md".to_owned(), files[0].1.to_vec());
        drop(
            diff::diff(&old, &new, &course, &generation.lessons)
                .map(|report| format::terminal(&report, false) + &format::markdown(&report)),
        );
    }
}
