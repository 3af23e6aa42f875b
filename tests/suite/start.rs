//! `ders init`, `ders new` and completions.

use crate::driver::{Course, has};

#[test]
fn a_new_course_and_new_lessons_build_cleanly() {
    let course = Course::empty();
    course.run("init yeni").ok();
    for name in ["kuyruklar", "'ön söz'", "02-ağaçlar-3", "beş-kat"] {
        course.run(&format!("-C yeni new {name}")).ok();
    }
    course.run("-C yeni build").ok().omits(&["warning"]);
    course.run("-C yeni check").ok();
    has(&course.read("yeni/out/markdown/ilk-ders.md"), &["23’ten 33’e", "| Hafta |", "birikim.svg"]);
    has(&course.read("yeni/out/markdown/ön söz.md"), &["# Ön Söz", "20’si"]);
}

#[test]
fn nothing_is_overwritten() {
    let course = Course::empty();
    course.write(".gitattributes", "benim").run("init").ok().says(&["Kept the existing .gitattributes"]);
    let before = course.write("lessons/ilk-ders/lesson.md", "benim").tree("");
    course.run("init").fails(&["already holds a course"]);
    course.run("new ilk-ders").fails(&["already exists"]);
    course.run("new index").fails(&["would clash"]);
    course.run("new ../dis").exits(2);
    assert_eq!((course.tree(""), course.read(".gitattributes")), (before, "benim".to_owned()));
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        Course::empty().run(&format!("completions {shell}")).ok().says(&["adopt", "single-file"]);
    }
}
