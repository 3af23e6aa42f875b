//! What `ders build` writes, leaves and deletes.

use std::fs;

use crate::driver::{Course, Run, has, lacks};

fn three_lessons() -> Course {
    let course = Course::of("# Birinci\n\n{{ n }} elma.", "n = 1");
    course.lesson("b", "# İkinci\n\n## Ara Bölüm\n\n{{ n }} armut.", "n = 2").lesson("c", "# Üçüncü", "");
    course.run("build").ok();
    course
}

#[test]
fn the_smallest_course_is_one_file() {
    let course = Course::empty();
    course.run("build").fails(&["no `lessons` folder", "ders init"]);
    course.write("lessons/a/lesson.md", "Merhaba.").run("-C lessons/a build").ok();
    has(
        &course.read("out/html/a.html"),
        &["<html lang=\"tr\">", "<title>a · Dersler</title>", "content=\"Merhaba.\"", "<h1>a</h1>"],
    );
    course.write("lessons/b/lesson.md.txt", "x").run("build").fails(&["lessons/b/lesson.md` does not exist"]);
}

#[test]
fn the_record_lists_parameters_values_and_claims() {
    let course = Course::of("Pay {{ p | percent }}'dir.{{ claim(that=p < 1) }}", "p = 0.4");
    course.run("build").ok();
    let record: serde_json::Value = serde_json::from_str(&course.read("out/values/a.json")).unwrap();
    assert_eq!(record["parameters"]["p"], 0.4);
    let value = &record["values"][0];
    assert_eq!(
        (&value["expression"], &value["raw"], &value["text"]),
        (&"p | percent".into(), &0.4.into(), &"%40".into())
    );
    assert_eq!(record["claims"][0]["sentence"], "Pay %40’tır.");
}

#[test]
fn one_run_reports_every_lesson_and_writes_nothing() {
    let course = three_lessons();
    let before = course.tree("out");
    course.lesson("a", "{{ yok }}", "").lesson("b", "{{ 1 }}'xx {{ 2 }}'i", "n = ").lesson(
        "c",
        "# Yeni {{ 1 }}'xx {{ 2 }}'i",
        "",
    );
    course.run("build").fails(&["lessons/a/lesson.md:1", "lessons/b/params.toml:1", "`'xx`", "`'i`", "4 errors"]);
    assert_eq!(course.tree("out"), before);
}

#[test]
fn unchanged_files_are_not_touched() {
    let course = three_lessons();
    let modified = |file: &str| course.path(file).metadata().unwrap().modified().unwrap();
    let before =
        ["out/markdown/b.md", "out/html/b.html", "out/html/assets/style.css"].map(|file| (file, modified(file)));
    course.run("build").ok().says(&["0 files written"]);
    course.run("build --set a.n=5").ok();
    assert_eq!(course.read("out/markdown/a.md"), "# Birinci\n\n5 elma.\n");
    assert_eq!(before, before.map(|(file, _)| (file, modified(file))));
}

#[test]
fn only_its_own_old_files_are_deleted() {
    let course = three_lessons();
    course
        .write("out/notlar.txt", "x")
        .write("out/.git/HEAD", "x")
        .write("out/html/benim.html", "x")
        .write("out/markdown/c.md", "elle");
    fs::rename(course.path("lessons/b"), course.path("lessons/yeni")).unwrap();
    fs::remove_dir_all(course.path("lessons/c")).unwrap();
    course.run("build").ok();
    let files = course.tree("out").into_keys().collect::<Vec<_>>().join(" ");
    has(&files, &["notlar.txt", ".git/HEAD", "html/benim.html", "html/yeni.html", "markdown/c.md"]);
    lacks(&files, &["/b.html", "/b.md", "/b.json", "/c.html"]);
}

#[test]
fn foreign_files_and_sources_are_never_overwritten() {
    let course = three_lessons();
    let sources = course.tree("lessons");
    for out in ["lessons", "lessons/a/out", "out/../templates"] {
        course.run(&format!("build --out {out}")).exits(2).says(&["among the course's sources"]);
    }
    assert_eq!(course.tree("lessons"), sources);
    course
        .write("site/html/index.html", "benim")
        .run("build --out site")
        .fails(&["site/html/index.html", "did not write it"]);
    course.write("out/markdown/d.md", "benim").lesson("d", "x", "").run("build").fails(&["out/markdown/d.md"]);
    assert_eq!([course.read("site/html/index.html"), course.read("out/markdown/d.md")], ["benim"; 2]);
}

#[test]
fn building_one_lesson_keeps_the_others_in_place() {
    let course = three_lessons();
    course.edit("lessons/b/params.toml", "2", "7").write("lessons/c/lesson.md", "{{ bozuk }}").run("build b").ok();
    course.write("lessons/c/lesson.md", "# Üçüncü").run("check").ok();
    has(&course.read("out/html/b.html"), &["7 armut", "rel=\"prev\" href=\"a.html\"", "Üçüncü"]);
}

#[test]
fn building_one_lesson_leaves_no_other_page_outdated() {
    let course = Course::of("# Birinci", "");
    course.lesson("b", "# İkinci\n\n## Özet", "").run("build").ok();
    let builds = |lesson: &str, count: &str| {
        course.run(&format!("build {lesson}")).ok().says(&[count]);
        course.run("check").ok();
    };
    course.write("lessons/a/lesson.md", "# Yeni Ad");
    builds("a", "Built 2 lessons");
    course.write("lessons/a/lesson.md", "# Yeni Ad\n\n[Özet](../b/lesson.md#ozet)");
    builds("a", "Built 2 lessons");
    course.edit("lessons/a/lesson.md", "[Özet]", "Bakın: [Özet]");
    builds("a", "Built 1 lesson");
    course.lesson("c", "# Üçüncü", "");
    builds("c", "Built 3 lessons");
}

#[test]
fn output_does_not_depend_on_folder_locale_or_threads() {
    let [first, second] = [(); 2].map(|()| Course::shipped());
    Run::of(first.command("build").envs([("TZ", "UTC"), ("LANG", "C"), ("RAYON_NUM_THREADS", "1")])).ok();
    Run::of(second.command("build").envs([("TZ", "Asia/Tokyo"), ("LANG", "tr_TR.UTF-8"), ("RAYON_NUM_THREADS", "7")]))
        .ok();
    assert!(first.tree("out") == second.tree("out"));
}

#[test]
fn any_name_is_reachable_or_refused() {
    let course = Course::empty();
    for name in ["ölçüm", "olcum", "ön söz", "a#b?"] {
        course.lesson(name, &format!("# {name}"), "");
    }
    course.write("lessons/gu\u{308}n/lesson.md", "# gün").run("build").ok();
    has(
        &course.read("out/html/index.html"),
        &["%C3%B6l%C3%A7%C3%BCm.html", "\"olcum.html", "%C3%B6n%20s%C3%B6z.html", "a%23b%3F.html", "g%C3%BCn.html"],
    );
    ["ölçüm", "olcum", "ön söz", "gün"]
        .iter()
        .for_each(|name| has(&course.read(&format!("out/html/{name}.html")), &[&format!(">{name}</h1>")]));
    for (name, other) in [("index", "site's own"), ("assets", "site's own"), ("OLCUM", "the lesson `OLCUM`")] {
        course.lesson(name, "x", "").run("build").fails(&["would clash", other]);
        fs::remove_dir_all(course.path(&format!("lessons/{name}"))).unwrap();
    }
}

#[test]
fn links_and_images_work_in_both_outputs() {
    let course = three_lessons();
    let text = "[x](../b/lesson.md#ara-bolum) [y](c.md) [z][r] ![R](<resim ş.png> \"T\") <img src=\"../ortak.png\">\n\n[r]: ../b/\n";
    course.lesson("a", text, "").write("lessons/a/resim ş.png", "png").write("lessons/ortak.png", "ortak");
    assert_eq!(
        course.markdown(),
        "[x](b.md#ara-bolum) [y](c.md) [z][r] ![R](a/resim%20%C5%9F.png \"T\") <img src=\"a/ortak/lessons/ortak.png\">\n\n[r]: b.md"
    );
    has(
        &course.html(),
        &[
            "href=\"b.html#ara-bolum\"",
            "href=\"c.html\"",
            "href=\"b.html\"",
            "src=\"a/resim%20%C5%9F.png\"",
            "src=\"a/ortak/lessons/ortak.png\"",
        ],
    );
    has(&course.read("out/markdown/b.md"), &["## Ara Bölüm <a id=\"ara-bolum\"></a>"]);
    assert_eq!(
        [course.read("out/html/a/resim ş.png"), course.read("out/markdown/a/ortak/lessons/ortak.png")],
        ["png", "ortak"]
    );

    course.run("build --single-file --out tek").ok();
    let page = course.read("tek/html/a.html");
    has(&page, &["<style>", "src=\"data:image/png;base64,cG5n\""]);
    lacks(&page, &["assets/", "index.html"]);
}

#[test]
fn a_course_can_order_its_lessons_and_override_the_layout() {
    let course = three_lessons();
    course
        .write("lessons/course.toml", "title = \"Kurs <A>\"\norder = [\"c\", \"a\"]")
        .write("templates/custom.css", "p{color:red}");
    course
        .write("templates/index.html", "{{ course.title }}:{% for l in lessons %} {{ l.title }}{% endfor %}")
        .write("templates/assets/logo.svg", "logo");
    course.run("build").ok();
    assert_eq!(course.read("out/html/index.html"), "Kurs &lt;A&gt;: Üçüncü Birinci İkinci");
    has(&course.read("out/html/assets/style.css"), &["--paper", "p{color:red}"]);
    assert_eq!(course.read("out/html/assets/logo.svg"), "logo");
    course.write("templates/lesson.html", "\n{{ yok }}").run("build").fails(&["templates/lesson.html:2"]);
}

#[test]
fn cleaning_survives_windows_line_ends_and_a_lost_list() {
    let course = three_lessons();
    course.tree("out").keys().for_each(|file| {
        _ = course.write(&format!("out/{file}"), course.read(&format!("out/{file}")).replace('\n', "\r\n"))
    });
    fs::remove_dir_all(course.path("lessons/c")).unwrap();
    course.run("build").ok().says(&["3 deleted"]);
    fs::remove_file(course.path("out/.ders-files")).unwrap();
    course
        .write("out/markdown/notlar.md", "benim")
        .lesson("notlar", "x", "")
        .run("build")
        .fails(&["out/markdown/notlar.md"]);
}
