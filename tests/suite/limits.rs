//! Input past a stated limit is refused with that limit's name, within 1 GiB of memory.

use crate::driver::Course;

#[track_caller]
fn refused(course: &Course, words: &[&str]) {
    course.shell("ulimit -v 1048576; $DERS build").fails(words);
    assert!(!course.path("out").exists());
}

#[test]
fn model_sizes() {
    for model in ["cluster", "hash_structure"] {
        refused(
            &Course::of("", &format!("[m]\nmodel = \"{model}\"\nbooks = 10000000000000")),
            &["`books` must be a whole number from 1 to"],
        );
    }
}

#[test]
fn loop_work() {
    let nested =
        |body: &str| format!("{}{body}{}", "{% for i in range(end=100000) %}".repeat(3), "{% endfor %}".repeat(3));
    for text in [
        nested(""),
        nested("x"),
        format!("{{% set x %}}{}{{% endset %}}", nested("x")),
        "{{ [[j for j in range(end=100000)] for i in range(end=100000)] | length }}".to_owned(),
        "{{ range(end=10000000000) | length }}".to_owned(),
        "{% component c(n) %}{% if n > 0 %}{% for i in range(end=9) %}{{ <c n={n - 1} /> }}{% endfor %}{% endif %}{% endcomponent %}{{ <c n={15} /> }}".to_owned(),
    ] {
        refused(&Course::of(&text, ""), &["limit of", "lesson.md:1"]);
    }
}

#[test]
fn values_that_double() {
    for step in ["x ~ x", "x | replace(from='a', to=x)", "[x, x] | join"] {
        refused(
            &Course::of(
                &format!(
                    "{{% set x = 'aa' %}}{{% for i in range(end=99) %}}{{% set_global x = {step} %}}{{% endfor %}}"
                ),
                "",
            ),
            &["limit of"],
        );
    }
    for step in ["[...x, ...x]", "[x, x]", "[x]", "{'a': x}"] {
        refused(
            &Course::of(
                &format!(
                    "{{% set x = [1] %}}{{% for i in range(end=900000) %}}{{% set_global x = {step} %}}{{% endfor %}}{{{{ x | unique | length }}}}"
                ),
                "",
            ),
            &["limit of"],
        );
    }
}

#[test]
fn rendered_size() {
    refused(
        &Course::of(&format!("{{% for i in range(end=100000) %}}{}{{% endfor %}}", "x".repeat(1000)), ""),
        &["limit of 32 MiB"],
    );
    refused(&Course::of("{% for i in range(end=900000) %}{{ i }} {% endfor %}", ""), &["limit of"]);
    refused(
        &Course::of("{{ plot(kind='line', x=range(end=300000), y=range(end=300000)) }}", ""),
        &["limit of 200000 points"],
    );
    refused(&Course::of(&format!("${}x{}$", "\\sqrt{".repeat(9000), "}".repeat(9000)), ""), &["limit of"]);
}

#[test]
fn file_sizes() {
    let course = Course::of("{{ m.n }}", "[m]\ndata = \"m.json\"");
    refused(course.write("lessons/a/m.json", format!("[{}1]", "1,".repeat(3_000_000))), &["limit of 1000000 values"]);
    course.write("lessons/a/m.csv", format!("a;b\n{}", "1;2\n".repeat(3_000_000))).edit(
        "lessons/a/params.toml",
        "json",
        "csv",
    );
    refused(&course, &["m.csv", "limit of"]);
    for (file, limit) in [("m.csv", "16 MiB"), ("lesson.md", "8 MiB")] {
        std::fs::File::create(course.path(&format!("lessons/a/{file}"))).unwrap().set_len(1 << 33).unwrap();
        refused(&course, &[file, limit]);
    }
}

#[test]
fn depth() {
    let course = Course::of("{% include 'p0.md' %}", "");
    (0..40).for_each(|depth| {
        _ = course.write(&format!("templates/p{depth}.md"), format!("{{% include 'p{}.md' %}}", depth + 1).repeat(9))
    });
    refused(course.write("templates/p40.md", "x"), &["nested past the limit of 32"]);
    refused(course.write("templates/p20.md", "x"), &["limit of"]);
    refused(&Course::of(&format!("{{{{ {}1{} }}}}", "(".repeat(50_000), ")".repeat(50_000)), ""), &["too complex"]);
    refused(
        &Course::of(&format!("{{% if false %}}{}{{% endif %}}", "{% elif false %}".repeat(5000)), ""),
        &["limit of 200 branches"],
    );
    refused(&Course::of("", &format!("a = {}{}", "[".repeat(50_000), "]".repeat(50_000))), &["params.toml:1"]);
}

#[test]
fn input_just_inside_the_limits_fits_in_memory() {
    let course = Course::of(
        "{% for i in range(end=62000) %}\n{{ i }}'de {{ i }},{{ claim(that=i >= 0) }} `{{ i }}`\n{% endfor %}",
        "",
    );
    course.shell("ulimit -v 1048576; $DERS build").ok();
    course
        .lesson("a", "{{ m.rows | length }}", "[m]\ndata = \"m.csv\"")
        .write("lessons/a/m.csv", format!("a;b;c;d\n{}", "1;2;3;4\n".repeat(249_000)));
    course.shell("ulimit -v 1048576; $DERS build").ok();
}
