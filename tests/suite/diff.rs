//! `ders diff`.

mod causes;
mod tree;

use serde_json::{Value, json};

use crate::driver::{self, Course, ROOT, Run, has};

const TEXT: &str = r#"# Yük

## Ölçüm

Yük {{ change(from=a, to=b) }}.
Fark {{ b - a }}'dir, **{{ b }}**'si de öyle.
Pay {{ (a / 200) | percent }} kadardır.{{ claim(that=a > 0) }}
Bu cümle hiç değişmez.

Tablo: Satırlar

| Ad | Değer |
|---|--:|
{% for n in satirlar %}
| S{{ n }} | {{ n * b }} |
{% endfor %}

Şekil: Çubuk {#cubuk}
{{ plot(kind="bar", x=["a"], y=[a]) }}
"#;

fn built() -> Course {
    let course = Course::of(TEXT, "a = 10\nb = 16\nsatirlar = [1, 2, 4]");
    course.run("build").ok();
    course
}

fn report(course: &Course, arguments: &str) -> Value {
    course.run(&format!("diff --format json {arguments}")).ok().json()["lessons"].take()
}

/// How many entries each part of a lesson's report has, leaving out the empty ones.
fn sizes(lesson: &Value) -> Value {
    let lists =
        lesson.as_object().unwrap().iter().filter_map(|(key, part)| Some((key.clone(), part.as_array()?.len())));
    lists.filter(|(_, length)| *length > 0).collect()
}

fn commit(course: &Course) {
    course
        .shell("cd .. && git init -q && git add -A && git -c user.name=t -c user.email=t@example.org commit -qm x")
        .ok();
}

#[test]
fn no_change_is_said_so() {
    let course = built();
    assert_eq!(course.run("diff --exit-code").ok().stdout, "No changes.\n");
    let before = course.tree("");
    course.run("diff --set a.b=17").ok();
    course.run("diff --exit-code --set a.b=17").exits(1);
    assert_eq!(course.tree(""), before);
}

#[test]
fn a_change_reads_cause_first_then_wording_then_values() {
    assert_eq!(
        built().run("diff --set a.b=4").fails(&["has changed its sign"]).stdout,
        "== a ==

Cause
    b: 16 → 4

Stopped
    Fark -6’dır, 4’ü de öyle.
      ! lessons/a/lesson.md:6
      ↳ `b - a` has changed its sign
      ↳ it was written as: Fark 6’dır, 16’sı da öyle.
      ↳ b - a: 6 → -6
      ↳ b: 16 → 4
    Bu cümle hiç değişmez.
      ! lessons/a/lesson.md:8
      ↳ `b` was above `a`, and now it is below it
      ↳ b - a: 6 → -6
      ↳ b: 16 → 4

Wording changed
  § Ölçüm
    Yük 10’dan [-16’ya çıkar-]{+4’e iner+}.
      ↳ printed by change(from=a, to=b)

Only values moved
  § Ölçüm
    Fark [-6’dır-]{+-6’dır+}, [-16’sı da-]{+4’ü de+} öyle.

Tables
  § Tablo 1. Satırlar
    Ad | Değer
    S1 | [-16-]{+4+}
    S2 | [-32-]{+8+}
    S4 | [-64-]{+16+}

Values
    Where      | Expression | Old | New | Change
    § Ölçüm    | b          | 16  | 4   | -%75,00
    § Ölçüm    | b - a      | 6   | -6  | -%200,00
    S1 · Değer | n * b      | 16  | 4   | -%75,00
    S2 · Değer | n * b      | 32  | 8   | -%75,00
    S4 · Değer | n * b      | 64  | 16  | -%75,00
"
    );
}

#[test]
fn only_sentences_that_nothing_looks_after_are_marked() {
    let text = "# A\n\nPay {{ n }} kadardır.{{ claim(that=n > 0) }}\n\nYük yalnızca {{ n }} olur.\n\n## Kod `{{ n }}`";
    let course = Course::of(text, "n = 10");
    course.run("build").ok();
    has(&course.read("lessons/a/lesson.lock"), &["sentence: Yük yalnızca"]);
    let alerts = |arguments: &str| -> Vec<usize> {
        let report = course.run(&format!("diff --format json {arguments}")).json();
        let sentences = report["lessons"][0]["numbers"].as_array().unwrap().iter();
        sentences.map(|sentence| sentence["alerts"].as_array().unwrap().len()).collect()
    };
    assert_eq!(alerts("--set a.n=4"), [0, 0, 1]);
    course.edit("lessons/a/params.toml", "10", "4").shell("rm lessons/a/lesson.lock").ok();
    assert_eq!(alerts(""), [0, 1, 1]);
    course.run("diff").ok().says(&["Values moved far", "! unguarded: n moved by more than half"]);
}

#[test]
fn a_stopped_sentence_is_reported_though_its_text_is_the_same() {
    let course =
        Course::of("# A\n\nYük azdır.{{ claim(that=m.n < 5) }}", "[m]\ncommand = [\"cat\", \"../../../n.json\"]");
    course.write("../n.json", r#"{"n": 1}"#).run("build").ok();
    let run = course.write("../n.json", r#"{"n": 7}"#).run("diff --format json").exits(1);
    assert_eq!(
        run.json()["lessons"][0]["stopped"],
        json!([{ "sentence": "Yük azdır.", "place": "lessons/a/lesson.md:3", "reasons": ["m.n = 7"] }])
    );
}

#[test]
fn a_plot_is_reported_though_no_pixel_moves() {
    let course = Course::of("{{ plot(kind='bar', x=['a', 'b', 'c'], y=[100000, n, 0]) }}", "n = 500");
    course.run("build").ok();
    assert_eq!(report(&course, "--set a.n=501")[0]["figures"][0]["path"], "a/cizim.svg");
}

#[test]
fn an_insertion_is_reported_alone() {
    let course = built();
    let lesson = &report(&course, "--set a.satirlar=[1,2,3,4]")[0];
    assert_eq!(sizes(lesson), json!({ "parameters": 1, "tables": 1 }));
    assert_eq!(report(&course, "--set a.a=11")[0]["figures"][0]["path"], "a/cubuk.svg");
    assert_eq!(
        lesson["tables"][0]["rows"],
        json!([{ "status": "added", "cells": [[{ "new": "S3" }], [{ "new": "48" }]] }])
    );

    course.edit("lessons/a/lesson.md", "## Ölçüm\n", "## Ölçüm\n\nYeni {{ b }}'dir.\n");
    let lesson = &report(&course, "")[0];
    assert_eq!(sizes(lesson), json!({ "causes": 1, "wording": 1 }));
    assert_eq!((&lesson["wording"][0]["old"], &lesson["wording"][0]["new"]), (&Value::Null, &json!("Yeni 16’dır.")));
}

#[test]
fn edits_of_words_suffixes_listings_and_markup() {
    let course = built();
    course.edit("lessons/a/lesson.md", "hiç değişmez", "artık değişmez").edit(
        "lessons/a/lesson.md",
        "}}'dir",
        "}}'ydi",
    );
    course
        .run("diff")
        .ok()
        .says(&["Bu cümle [-hiç-]{+artık+} değişmez.", "[-6’dır-]{+6’ydı+}"])
        .omits(&["Only values"]);
    course
        .write("lessons/a/lesson.md", "{{ listing(file='k.py') }}\n\nSon söz.")
        .write("lessons/a/k.py", "a = 1\nb = 2\n")
        .run("build")
        .ok();
    course
        .edit("lessons/a/k.py", "2", "3")
        .run("diff")
        .ok()
        .says(&["a listing changed", "[-b = 2-]", "{+b = 3+}"])
        .omits(&["a = 1"]);
    course.run("build").ok();
    course.edit("lessons/a/lesson.md", "Son", "**Son**").run("diff --exit-code").fails(&["“Son”: plain → bold"]);
}

#[test]
fn one_parameter_lists_only_what_moved() {
    let course = Course::shipped();
    course.run("build").ok();
    let lessons = report(&course, "--set kumeleme.cluster.counter_bytes=65");
    assert_eq!(lessons.as_array().unwrap().len(), 1);
    assert_eq!(lessons[0]["parameters"], json!([{ "path": "cluster.counter_bytes", "old": 64, "new": 65 }]));
    assert_eq!(sizes(&lessons[0]), json!({ "parameters": 1, "numbers": 5, "tables": 1, "values": 5 }), "{lessons:#}");
    let moved: Vec<_> =
        lessons[0]["values"].as_array().unwrap().iter().map(|value| value["new"].as_str().unwrap()).collect();
    assert_eq!(moved, ["65", "2.899,1 KiB", "2.899,1 KiB", "2.968.630", "819.345"]);
}

#[test]
fn a_base_revision_in_a_subfolder_with_turkish_names() {
    let course = built();
    course
        .lesson("ölçüm", "# Ölçüm\n\n{{ n }} elma.", "n = 1")
        .lesson("eski", "# Eski\n\nGider.", "")
        .run("build")
        .ok();
    commit(&course);
    course.shell("mv lessons/a lessons/yük && rm -r lessons/eski").ok();
    course.lesson("yeni", "# Yeni\n\nGelir.", "").edit("lessons/ölçüm/params.toml", "1", "2").run("build").ok();
    let lessons = report(&course, "--base HEAD");
    let statuses: Vec<_> = lessons
        .as_array()
        .unwrap()
        .iter()
        .map(|lesson| format!("{} {} {}", lesson["name"], lesson["status"], sizes(lesson)))
        .collect();
    assert_eq!(
        statuses,
        [
            r#""ölçüm" "changed" {"parameters":1,"numbers":1,"values":1}"#,
            r#""yeni" "added" {"wording":2}"#,
            r#""yük" "renamed" {}"#,
            r#""eski" "removed" {"wording":2}"#
        ]
    );
}

#[test]
fn a_missing_old_side_is_explained() {
    let course = Course::of("x", "");
    course.run("diff").fails(&["run `ders build` first"]);
    Run::of(course.command("diff --base HEAD").env("GIT_CEILING_DIRECTORIES", course.path("../..")))
        .fails(&["needs a git repository"]);
    Run::of(course.command("diff --base HEAD").env("PATH", "")).fails(&["needs git"]);
    commit(&course);
    course.run("diff --base yok").fails(&["no revision `yok`"]);
    course.run("diff --base=--output=x").fails(&["no revision"]);
    course.run("build").ok();
    course.write("out/values/a.json", "{").run("diff").fails(&["out/values/a.json` is damaged"]);
}

#[test]
fn formats() {
    let course = built();
    let coloured = |variable: &str| {
        Run::of(course.command("diff --set a.b=4").env("CLICOLOR_FORCE", "1").env(variable, "1"))
            .stdout
            .contains('\x1b')
    };
    assert_eq!([coloured("UNRELATED"), coloured("NO_COLOR")], [true, false]);
    course
        .run("diff --format markdown --set a.b=4")
        .says(&["- Yük 10’dan <del>16’ya çıkar</del><ins>4’e iner</ins>.", "| S1 | <del>16</del><ins>4</ins> |"]);
    course.run("diff --format markdown --set a.b=4").says(&["<details><summary>Values (5)</summary>\n\n| Where"]);
    let html = course.run("diff --format html --set a.a=9").ok().stdout;
    assert_eq!(html.matches("src=\"data:image/svg+xml;base64,").count(), 2);
}

#[test]
fn markdown_fits_a_comment() {
    let course = Course::empty();
    for name in ["a", "b"] {
        course.lesson(name, "{% for i in range(end=3000) %}\nÖlçüm {{ i + n }} çıkar.\n{% endfor %}", "n = 1");
    }
    course.run("build").ok();
    let comment = course.run("diff --format markdown --set a.n=9000 --set b.n=9000").ok().stdout;
    assert!((50_000..65_000).contains(&comment.len()), "{}", comment.len());
    has(&comment, &["## a\n", "## b\n", "Cut to fit"]);
}

/// A course with its `out/` as that format stored it. It is never regenerated.
fn stored(format: u32) -> Course {
    let course = Course::empty();
    for (path, bytes) in driver::tree(&std::path::Path::new(ROOT).join(format!("tests/data/format-{format}"))) {
        course.write(&path, bytes);
    }
    course
}

#[test]
fn stored_output_of_format_1_still_opens() {
    let course = stored(1);
    course.write("lessons/course.toml", "title = \"Kurs\"");
    // Only its plot is drawn otherwise today.
    let unchanged = course.run("diff --format json").ok().json();
    assert_eq!(
        (&unchanged["course"], sizes(&unchanged["lessons"][0])),
        (&json!([]), json!({ "causes": 1, "figures": 1 }))
    );
    course.run("diff --set a.b=4").fails(&[
        "b: 16 → 4",
        "[-16’ya çıkar-]{+4’e iner+}",
        "b - a changed sign",
        "S4 | [-64-]{+16+}",
    ]);
}

#[test]
fn stored_output_of_format_2_still_opens() {
    let course = stored(2);
    course.run("diff --exit-code").ok();
    course.edit("lessons/a/v.csv", "12", "13").edit("lessons/course.toml", "Kurs", "Ders");
    course.run("diff --set a.n=5").says(&[
        "data file changed: lessons/a/v.csv",
        "flipped: if n > 5",
        "\"Kurs\" → \"Ders\"",
    ]);
}

#[test]
fn a_git_hook_and_the_first_commit_of_out() {
    let course = Course::of("# Ders\n\n{{ n }} elma.", "n = 1");
    course.shell("cd .. && git init -q").ok();
    course.run("diff --base HEAD").ok().says(&["a (added)"]);
    commit(&course);
    course.run("diff --base HEAD").ok().says(&["a (added): Ders", "{+1 elma.+}"]);
    course.run("build").ok();
    commit(&course);
    for git_dir in [course.path("../.git"), ".git".into()] {
        let mut hook = course.command("-C kurs diff --base HEAD --set a.n=2");
        Run::of(hook.current_dir(course.path("..")).env("GIT_DIR", git_dir)).ok().says(&["[-1-]{+2+} elma."]);
    }
}

#[test]
fn the_workflow_pins_ders_and_compares_with_the_merge_s_parent() {
    let workflow = std::fs::read_to_string(format!("{ROOT}/docs/lessons-workflow.yml")).unwrap();
    has(&workflow, &["--rev \"$DERS_REVISION\"", "--base HEAD^1", "fetch-depth: 2", "run: ders build"]);
    driver::lacks(&workflow, &["base.sha", "@v3", "@v4"]);
}

#[test]
fn values_that_shift_along_alike_sentences_are_values() {
    let course = Course::of("{% for n in ns %}\nYük {{ n }} olur.\n{% endfor %}", "ns = [10, 20, 30]");
    course.run("build").ok();
    assert_eq!(
        sizes(&report(&course, "--set a.ns=[20,30,40]")[0]),
        json!({ "parameters": 1, "numbers": 3, "values": 3 })
    );
    assert_eq!(
        sizes(&report(&course, "--set a.ns=[10,15,20,30]")[0]),
        json!({ "parameters": 1, "causes": 1, "wording": 1 })
    );
    course.run("diff --set a.ns=[10,20]").says(&["a loop has other items"]).omits(&["edited"]);
}

#[test]
fn what_a_reviewer_must_not_miss() {
    let text = "{{ ad }} ilinde yağış {{ n }} mm ile düşüktür. Ölçümler: {{ ns | list }}.\n\nArtıdır.{{ claim(that=n > 0) }} [Veri](v.txt)";
    let course = Course::of(text, "ad = \"Van\"\nn = 100\nns = [3, 4]");
    course.write("lessons/a/v.txt", "1").run("build").ok();
    course
        .run("diff --set a.ad=Rize --set a.n=900 --set a.ns=[3,-4]")
        .says(&["Stopped\n    Rize ilinde yağış 900 mm", "unguarded: ns | list changed sign"]);
    course.write("lessons/a/v.txt", "2").run("diff --exit-code").fails(&["a linked file"]);
    course
        .edit("lessons/a/lesson.md", "{{ claim(that=n > 0) }}", "")
        .run("diff --exit-code")
        .fails(&["a claim was removed from: Artıdır."]);
}
