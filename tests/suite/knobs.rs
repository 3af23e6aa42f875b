//! Knobs: what a build stores for them. `tests/browser/knobs.test.mjs` turns them.

use serde_json::Value;

use crate::driver::{Course, has, lacks, refuses};

const TEXT: &str = "# Ders\n\n{{ knob(name='n', label='Sayı', values=[2, 6, 40]) }}\n\
                    {{ knob(name='m.k', label='Kat', values=[0.5 | percent, 1 | percent]) }}\n\
                    {{ knob(name='gizli', values=[4217, 4218], hidden=true) }}\n\n\
                    {{ n | words }} düğümün yükü {{ m.k * n }}'dir.{{ claim(that=n < 40 or m.k < 1 or gizli < 0) }}";
const PARAMS: &str = "n = 3\ngizli = 4217\n[m]\ncommand = [\"cat\"]\nk = 0.5";

fn stored(course: &Course, name: &str) -> Value {
    let script = course.read(&format!("out/html/a/durumlar/{name}.js"));
    serde_json::from_str(script.split_once("] = ").unwrap().1.trim_end().trim_end_matches(';')).unwrap()
}

fn page_of(course: &Course, number: usize) -> String {
    let base = stored(course, "taban");
    let pieces: Vec<&str> = base["page"].as_str().unwrap().split_inclusive('>').collect();
    let part = |part: &Value| match serde_json::from_value::<(usize, usize)>(part.clone()) {
        Ok((start, count)) => pieces[start..start + count].concat(),
        Err(_) => part.as_str().unwrap().to_owned(),
    };
    stored(course, &number.to_string())["parts"].as_array().unwrap().iter().map(part).collect()
}

#[test]
fn every_combination_is_rendered_and_one_that_stops_is_not_offered() {
    let course = Course::of(TEXT, PARAMS);
    let run = course.run("build").ok().says(&["a: 1 of 8 combinations", "ders build a --set a.n=40 --set a.m.k=1"]);
    assert_eq!(course.read("out/markdown/a.md"), "# Ders\n\nÜç düğümün yükü 1,5’tir.\n");
    assert_eq!(stored(&course, "taban")["stopped"], serde_json::json!([7]));
    assert_eq!(stored(&course, "taban")["page"], course.read("out/html/a.html"));
    has(&page_of(&course, 3), &["Kırk düğümün yükü 20’dir."]);
    has(&page_of(&course, 6), &["Altı düğümün yükü 6’dır."]);
    has(&course.read("out/html/a.html"), &["%100", "assets/knobs.js"]);
    course.tree("out/html").values().for_each(|file| lacks(&String::from_utf8_lossy(file), &["421", "4.21", "gizli"]));
    course.run(run.stderr.lines().find_map(|line| line.trim().strip_prefix("ders ")).unwrap()).fails(&["Kırk düğümün"]);
    course.run("check").ok();
    course.run("diff --set a.n=6").ok().omits(&["durumlar"]);
    course.write("lessons/a/lesson.md", "# Ders\n\n{{ n }} {{ gizli }} {{ m.k }}").run("build").ok();
    assert!(!course.path("out/html/a").exists() && !course.path("out/html/assets/knobs.js").exists());
}

#[test]
fn a_watched_sentence_that_stops_is_not_offered_either() {
    let text = "# Ders\n\n{{ knob(name='b', label='B', values=[5, 30]) }}\n\nBellek {{ a }}'dan {{ b }}'ya çıkar.";
    Course::of(text, "a = 10\nb = 30").run("build").ok().says(&["1 of 2 combinations", "a.b=5"]);
}

#[test]
fn each_state_has_its_programs_own_figure() {
    let text = "# Ders\n\n{{ knob(name='m.n', label='N', values=[1, 2]) }}\n\n![F]({{ m.files['f.svg'] }})";
    let course = Course::of(text, "[m]\ncommand = [\"sh\", \"-c\", \"tee $DERS_OUT/f.svg\"]\nn = 1");
    course.run("build").ok();
    for (number, content) in [(0, "{\"n\":1}\n"), (1, "{\"n\":2}\n")] {
        let page = page_of(&course, number);
        let address = page.split("<img src=\"").nth(1).unwrap().split('"').next().unwrap();
        assert_eq!(course.read(&format!("out/html/{address}")), content);
    }
}

#[test]
fn withheld_solutions_are_in_no_state_and_no_record() {
    let text = "# Ders\n\n{{ knob(name='n', label='N', values=[2, 3]) }}\n\n> [!ALIŞTIRMA]\n> {{ n }} kaçtır?\n\n\
                > [!ÇÖZÜM]\n> {% if n > 2 %}Saklıdır{% else %}Örtülüdür{% endif %}: {{ answer(value=n * 4217) }}.";
    let course = Course::of(text, "n = 2");
    course.run("build --no-solutions").ok();
    has(&page_of(&course, 1), &["3 kaçtır"]);
    for file in course.tree("out").values() {
        lacks(&String::from_utf8_lossy(file), &["Saklı", "Örtülü", "4217", "8.434", "12.651"]);
    }
}

#[test]
fn a_wrong_knob_is_an_error_at_its_tag() {
    refuses(
        "sayi = 3\nk = 1",
        &[
            ("{{ knob(name='sayı', label='S', values=[1]) }}", &["no parameter `sayı`", "did you mean `sayi`"]),
            ("{{ knob(name='sayi', values=[1]) }}", &["no `label`"]),
            ("{{ knob(name='sayi', label='S', values=[]) }}", &["must be a list of 1 to"]),
            ("{{ knob(name='sayi', label='S', values=['iki']) }}", &["cannot be set to"]),
            (
                "{{ knob(name='k', label='S', values=[1]) }}{{ knob(name='k', label='S', values=[2]) }}",
                &["has a knob already"],
            ),
            (
                "{{ knob(name='k', label='K', values=range(end=40)) }}{{ knob(name='sayi', label='S', values=range(end=40)) }}",
                &["1600 combinations, over the limit of 1000"],
            ),
            ("{{ answer(value=k, tolerance=5) }}", &["a fraction of the value"]),
        ],
    );
}

#[test]
fn the_command_for_a_stopped_state_names_each_parameter_once() {
    let text =
        "# Ders\n\n{{ knob(name='n', label='N', values=[1, 2, 9]) }}\n\nDeğer {{ n }} olur.{{ claim(that=n < 5) }}";
    Course::of(text, "n = 1").run("build --set a.n=2").ok().says(&["ders build a --set a.n=9"]).omits(&["a.n=2"]);
}
