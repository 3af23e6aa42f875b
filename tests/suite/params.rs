//! `params.toml`, `course.toml`, `--set` and `like`.

use serde_json::json;

use crate::driver::Course;

#[test]
fn slips_in_the_file_name_the_key_and_what_to_write() {
    let cases: [(&str, &[&str]); 11] = [
        ("books = 1\nbooks = 2", &["params.toml:4", "duplicate", "`books`"]),
        ("books = 3.000", &["params.toml:3", "`m.books = 3.000`", "`3000`", "`3.0000`"]),
        ("books = \"3.000\"", &["params.toml:3", "`books`", "`3000`"]),
        ("books = 1.000.000", &["params.toml:3", "`books = 1000000`"]),
        ("queue_share = 0,25", &["`queue_share = 0.25`"]),
        ("queue_share = %25", &["`queue_share = 0.25`"]),
        ("queue_share = nan", &["not a finite number"]),
        ("bokos = 8", &["params.toml:3", "did you mean `books`?"]),
        ("hash = “crc16”", &["straight quotes"]),
        ("düğüm = 3", &["`dugum`"]),
        ("data = \"a.csv\"", &["both `model` and `data`"]),
    ];
    for (line, words) in cases {
        Course::of("", &format!("[m]\nmodel = \"cluster\"\n{line}")).run("build").fails(words);
    }
    Course::of("", "[m]\ncommand = [\"cat\"]\nn = \"3.000\"").run("build").fails(&["params.toml:3", "`3000`"]);
    Course::of("", "[m]\ncommand = [\"cat\"]\nboy = 1\n[k]\nlike = \"m\"\nboyy = 2")
        .run("build")
        .fails(&["params.toml:6", "did you mean `boy`?"]);
    Course::of("", "[m]\nmodel = \"clustr\"").run("build").fails(&["did you mean `cluster`?"]);
}

#[test]
fn set_takes_toml_or_a_bare_word() {
    let course = Course::of("", "n = 1\nad = \"x\"\n[t]\nk = [1]\n[m]\nmodel = \"hash_structure\"");
    let values = course.values(
        "a --set a.n=2.5 --set a.ad=İzmir --set 'a.t.k=[3, 4]' --set a.m.books=5000 --set a.m.other_records.1.count=9",
    );
    assert_eq!([&values["n"], &values["ad"], &values["t"]["k"]], [&json!(2.5), &json!("İzmir"), &json!([3, 4])]);
    assert_eq!(
        [&values["m"]["records"][0]["count"], &values["m"]["records"][2]["count"], &values["m"]["params"]["threshold"]],
        [5000, 9, 64]
    );
}

#[test]
fn a_wrong_setting_is_wrong_usage() {
    let course = Course::of("", "n = 1\n[m]\nmodel = \"cluster\"");
    course.lesson("b", "x", "");
    let cases = [
        ("a.m.bokos=8", "did you mean `books`?"),
        ("a.k=8", "no parameter `k`"),
        ("a.n.x=8", "no parameter `n.x`"),
        ("c.n=8", "no lesson `c`"),
        ("a.m.books=3.000", "`3000`"),
        ("a.n=0,5", "cannot be set to \"0,5\""),
        ("a.n", "LESSON.PATH=VALUE"),
    ];
    for (setting, message) in cases {
        course.run(&format!("build b --set {setting}")).exits(2).says(&[message]);
    }
    course.run("build yok").exits(2);
    course.run("bulid").exits(2);
}

#[test]
fn like_follows_its_base_across_lessons() {
    let course = Course::of(
        "{{ m.params.books }} {{ r.params.books }} {{ r.params.hash }}",
        "[m]\nmodel = \"cluster\"\nbooks = 500\n[r]\nlike = \"m\"\nhash = \"crc16\"",
    );
    course.lesson(
        "b",
        "{{ k.params.books }} {{ k.params.hash }} {{ k.params.nodes }}",
        "[k]\nlike = \"a.r\"\nnodes = 4",
    );
    course.run("build --set a.m.books=700").ok();
    assert_eq!(
        [course.read("out/markdown/a.md"), course.read("out/markdown/b.md")],
        ["700 700 crc16\n", "700 crc16 4\n"]
    );
    course.write("lessons/a/params.toml", "[r]\nlike = \"b.k\"").run("build b").fails(&["cycle: b.k → a.r → b.k"]);
    course.write("lessons/a/params.toml", "r = 1").run("build b").fails(&["has no run `r`", "lessons/b/params.toml:2"]);
}

#[test]
fn the_course_file_is_checked() {
    let course = Course::of("x", "");
    course
        .write("lessons/course.toml", "titel = \"x\"")
        .run("build")
        .fails(&["course.toml:1", "did you mean `title`?"]);
    course.write("lessons/course.toml", "order = [\"b\"]").run("build").fails(&["`b`, which is not a lesson"]);
    course.write("lessons/course.toml", "title = 3").run("build").fails(&["`title`", "expected a string"]);
    course.write("lessons/course.toml", "[units]\ntitle = \"x\"").run("build").fails(&["inside `[units]`"]);
}
