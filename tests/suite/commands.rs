//! `command` runs and their cache.

use std::process::Stdio;

use crate::driver::{Course, eventually};

/// A lesson that prints `m.n`, from a shell script.
fn scripted(script: &str, keys: &str) -> Course {
    let course = Course::of("{{ m.n }}", &format!("[m]\ncommand = [\"sh\", \"m.sh\"]\n{keys}"));
    course.write("lessons/a/m.sh", script);
    course
}

const COUNTS: &str = "echo >> ../../runs\n";

fn runs(course: &Course) -> usize {
    course.read("runs").len()
}

/// A process that has been killed but not yet collected counts as gone.
fn assert_ends(course: &Course) {
    let is_gone = || course.shell("ps -o stat= -p $(cat pid) | grep -qv Z").status != Some(0);
    eventually("the program's child ends", is_gone);
}

#[test]
fn parameters_go_in_and_results_come_out() {
    let course = scripted("cat", "n = 3\nad = \"ş\"\nrun_timeout = 5");
    assert_eq!(
        course.values("a --set a.m.n=8")["m"],
        serde_json::json!({ "n": 8, "ad": "ş", "params": { "n": 8, "ad": "ş" } })
    );
    assert_eq!(scripted("printf 'a\\r\\nb\\n'", "output = \"text\"").values("a")["m"]["text"], "a\nb");
}

#[test]
fn equal_runs_are_computed_once_and_others_in_parallel() {
    let course = scripted(&format!("{COUNTS}cat"), "n = 1\n[k]\nlike = \"m\"");
    course.lesson("b", "{{ k.n }}", "[k]\nlike = \"a.m\"").run("build").ok();
    assert_eq!(runs(&course), 1);
    // Each waits until all three have started.
    let script = format!("{COUNTS}until [ $(wc -l < ../../runs) -ge 3 ]; do sleep 0.02; done; cat");
    scripted(&script, "n = 1\n[k]\nlike = \"m\"\nn = 2\n[l]\nlike = \"m\"\nn = 3").run("build").ok();
}

#[test]
fn each_failure_says_what_happened() {
    let cases: [(&str, &[&str]); 7] = [
        ("echo 'sıfıra bölme' >&2; exit 3", &["exit status: 3", "sıfıra bölme"]),
        ("echo başlıyor; echo {}", &["is not JSON", "line 1, column 1: başlıyor", "send logs to stderr"]),
        ("printf '{\\n\"n\": NaN}'", &["line 2", "JSON has no NaN"]),
        ("true", &["is not JSON"]),
        ("echo [1]", &["not a JSON object"]),
        ("echo '{\"params\": 1}'", &["key `params`"]),
        ("yes", &["over the limit of 16 MiB"]),
    ];
    for (script, words) in cases {
        let course = scripted(script, "");
        course.run("build").fails(words).says(&["params.toml:2"]);
        assert!(!course.path("out").exists());
    }
    Course::of("", "[m]\ncommand = [\"yok-program\"]").run("build").fails(&["cannot start `yok-program`"]);
    Course::of("", "[m]\ncommand = \"node a.mjs\"").run("build").fails(&["`command` must be a list"]);
    scripted("cat", "inputs = [\"*.csv\"]").run("build").fails(&["`*.csv` matches no file", "params.toml:3"]);
}

#[test]
fn a_timeout_and_a_finished_program_leave_no_child() {
    let course = scripted("sleep 600 & echo $! > ../../pid; wait", "run_timeout = 1.5");
    course.run("build").fails(&["timed out after 1.5 s", "running lessons/a: sh m.sh"]);
    assert_ends(&course);
    course
        .write("lessons/a/m.sh", "sleep 600 & echo $! > ../../pid; echo '{\"n\": 1}'")
        .edit("lessons/a/params.toml", "1.5", "100")
        .run("build")
        .ok();
    assert_ends(&course);
}

#[test]
fn ctrl_c_leaves_no_child_and_no_output() {
    let course = scripted("sleep 600 & echo $! > ../../p; mv ../../p ../../pid; wait", "");
    let mut build = course.command("build").stderr(Stdio::null()).spawn().unwrap();
    eventually("the program starts", || course.path("pid").exists());
    course.shell(&format!("kill -INT {}", build.id())).ok();
    assert_eq!(build.wait().unwrap().code(), Some(130));
    assert_ends(&course);
    assert!(!course.path("out").exists());
    assert_eq!(course.path("lessons").read_dir().unwrap().count(), 1);
}

#[test]
fn only_a_command_with_inputs_is_cached() {
    let course = scripted(&format!("{COUNTS}cat"), "n = 3");
    assert_eq!((course.markdown(), course.markdown(), runs(&course)), ("3".into(), "3".into(), 2));
    course.edit("lessons/a/params.toml", "n = 3", "n = 3\ninputs = []").run("build").ok();
    course.write("lessons/a/lesson.md", "# {{ m.n }}!");
    assert_eq!((course.markdown(), runs(&course)), ("# 3!".into(), 3));
    course.run("check").ok();
    assert_eq!(runs(&course), 4);
}

#[test]
fn the_cache_is_never_stale() {
    let course = scripted(
        ". ./sabit.sh; . ../../ortak.sh; echo \"{\\\"n\\\": $a$b$(tr -dc 0-9)}\"",
        "inputs = [\"../../ortak.sh\"]\nn = 3",
    );
    course.write("lessons/a/sabit.sh", "a=1").write("ortak.sh", "b=1");
    assert_eq!(course.markdown(), "113");
    course.run("build --set a.m.n=8").ok();
    assert_eq!((course.read("out/markdown/a.md"), course.markdown()), ("118\n".into(), "113".into()));
    course
        .shell("cp -p lessons/a/sabit.sh eski; printf a=2 > lessons/a/sabit.sh; touch -r eski lessons/a/sabit.sh")
        .ok();
    assert_eq!(course.markdown(), "213");
    assert_eq!(course.write("ortak.sh", "b=5").markdown(), "253");

    course.shell("for entry in .ders/cache/*; do LC_ALL=C sed -i.b s/253/999/ $entry; done; grep -rqa 999 .ders").ok();
    assert_eq!(course.markdown(), "253");
    course.shell("rm -r .ders").ok();
    assert_eq!(course.markdown(), "253");
}

#[test]
fn a_whole_folder_and_the_script_itself_are_inputs() {
    let course = Course::of("{{ m.n }}", "[m]\ncommand = [\"sh\", \"../../m.sh\"]\ninputs = [\"../../lib/**\"]");
    course
        .write("m.sh", ". ../../lib/s.sh; echo \"{\\\"n\\\": 1$a}\"")
        .write("lib/s.sh", "a=1")
        .write("lib/alt/bos", "");
    assert_eq!(course.markdown(), "11");
    assert_eq!(course.write("lib/s.sh", "a=2").markdown(), "12");
    assert_eq!(course.edit("m.sh", "1$a", "3$a").markdown(), "32");
}

const DRAWS: &str = "p=$(cat); echo $p > tmp.txt; sleep 0.2; cp tmp.txt f.svg; cp tmp.txt $DERS_OUT/g.svg; cat tmp.txt";

#[test]
fn each_run_has_its_own_files_and_leaves_the_authors_alone() {
    let course = scripted(DRAWS, "n = 1\ninputs = []\n[k]\nlike = \"m\"\nn = 2");
    let text = "# Ders\n\n{{ m.n }}\n\n![M]({{ m.files['g.svg'] }}) ![K]({{ k.files['g.svg'] }})";
    course.write("lessons/a/lesson.md", text).write("lessons/a/f.svg", "benim");
    // The second build takes them from the cache.
    for _ in 0..2 {
        course.shell("rm -rf out").ok();
        assert_eq!(course.markdown(), "# Ders\n\n1\n\n![M](a/uretilen/m/g.svg) ![K](a/uretilen/k/g.svg)");
        assert_eq!(
            ["m", "k"].map(|run| course.read(&format!("out/html/a/uretilen/{run}/g.svg"))),
            ["{\"n\":1}\n", "{\"n\":2}\n"]
        );
    }
    let sources = course.tree("lessons");
    ["check", "diff --set a.m.n=5", "vary --runs 2"].iter().for_each(|line| drop(course.run(line).ok()));
    assert_eq!(course.tree("lessons"), sources);

    course
        .write("lessons/a/lesson.md", "{{ k.n }} ![F](f.svg)")
        .run("build")
        .fails(&["both write `lessons/a/f.svg`", "DERS_OUT"]);
    course.write("lessons/a/params.toml", "[k]\ncommand = [\"sh\", \"m.sh\"]\nn = 7").run("build").ok();
    assert_eq!([course.read("out/html/a/f.svg"), course.read("lessons/a/f.svg")], ["{\"n\":7}\n", "benim"]);
}

#[test]
fn a_run_cannot_write_to_the_authors_files_however_large_many_or_linked() {
    let course = scripted("for f in buyuk.db v/* bag mutlak; do echo x >> $f; done; cat", "n = 1");
    (0..1100).for_each(|name| _ = course.write(&format!("lessons/a/v/{name}"), ""));
    course.shell("cd lessons/a; truncate -s 65M buyuk.db; ln -s v/0 bag; ln -s $PWD/v/1 mutlak").ok();
    course.run("build").ok();
    course.run("diff --set a.m.n=5").ok();
    assert_eq!(course.path("lessons/a/buyuk.db").metadata().unwrap().len(), 65 << 20);
    assert!(course.tree("lessons/a/v").values().all(Vec::is_empty));

    course.shell("truncate -s 1025M lessons/a/buyuk.db; $DERS build").fails(&[
        "`buyuk.db`",
        "1024 MiB",
        "params.toml:2",
    ]);
}

#[test]
fn a_matplotlib_figure_is_the_same_on_every_run() {
    let script = "id=$(od -An -N5 -tx1 /dev/urandom | tr -d ' '); echo {}; \
                  echo \"<svg>https://matplotlib.org/ $SOURCE_DATE_EPOCH<g clip-path=\\\"url(#p$id)\\\"/><clipPath id=\\\"p$id\\\"/></svg>\" > $DERS_OUT/f.svg";
    let course = scripted(script, "");
    course.write("lessons/a/lesson.md", "# Ders\n\n![F]({{ m.files['f.svg'] }})").run("build").ok();
    course.run("check").ok();
    assert!(course.read("out/html/a/uretilen/m/f.svg").contains("url(#p0000000000)\"/><clipPath id=\"p0000000000\""));
    course.edit("lessons/a/m.sh", "matplotlib", "example").run("build").ok();
    course.run("check").fails(&["f.svg is missing or stale", "fixed seed"]);
}

#[test]
fn the_order_of_a_tables_keys_is_part_of_a_run() {
    let keys = "output = \"text\"\ninputs = []\nt = { a = 1, b = 2 }\n[k]\nlike = \"m\"\nt = { b = 2, a = 1 }";
    let values = scripted("tr -dc ab", keys).values("a");
    assert_eq!([&values["m"]["text"], &values["k"]["text"]], ["ab", "ba"]);
}

#[test]
fn a_script_is_an_input_however_it_is_named() {
    for command in ["\"sh\", \"./../ortak/m.sh\"", "\"sh\", \"-c\", \"true && sh '../ortak/m.sh'|cat\""] {
        let course = Course::of("{{ m.n }}", &format!("[m]\ncommand = [{command}]\ninputs = []"));
        assert_eq!(course.write("lessons/ortak/m.sh", "echo '{\"n\": 1}'").markdown(), "1");
        assert_eq!(course.edit("lessons/ortak/m.sh", "1", "2").markdown(), "2");
    }
}

#[test]
fn check_names_a_cache_that_has_missed_an_input() {
    let course = scripted("cat ../../n.json", "inputs = []");
    course.write("n.json", "{\"n\": 1}").run("build").ok();
    course.write("n.json", "{\"n\": 2}").run("check").fails(&["the cache has another result", "delete `.ders/cache`"]);
}

#[test]
fn environments_and_swap_files_are_no_inputs() {
    let course = scripted(&format!("{COUNTS}test -e .venv/pyvenv.cfg && cat"), "n = 3\ninputs = []");
    course.write("lessons/a/.venv/pyvenv.cfg", "").run("build").ok();
    ["lessons/a/.venv/lib/x", "lessons/a/.lesson.md.swp", "lessons/a/m.sh~", "lessons/a/~$v.xlsx"]
        .iter()
        .for_each(|file| _ = course.write(file, "x"));
    assert_eq!((course.markdown(), runs(&course)), ("3".into(), 1));
}
