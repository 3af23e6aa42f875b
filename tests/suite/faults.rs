//! Kills, full disks, races, damaged state and paths that lead outside.

use std::os::unix::fs::symlink;
use std::process::Stdio;
use std::time::Duration;

use crate::driver::{Course, Tree, eventually};

/// For the shell: from here on, writing past a file's first kibibyte fails, as it would on a full disk.
pub(crate) const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 1";

/// Thirty lessons, and what `out/` is for `n = 1` and for `n = 2`.
fn two_versions() -> (Course, [Tree; 2]) {
    let course = Course::of("", "[m]\ndata = \"m.json\"");
    for index in 0..30 {
        course.lesson(
            &format!("d{index}"),
            "{{ m.n }}\n\nŞekil: Ş {#s{{ m.n }}}\n{{ plot(kind='bar', x=[1], y=[m.n]) }}",
            "[m]\nlike = \"a.m\"",
        );
    }
    course.write("out/notlar.txt", "benim");
    let versions = [1, 2].map(|n| {
        version(&course, n).run("build").ok();
        course.tree("out")
    });
    (course, versions)
}

fn version(course: &Course, n: usize) -> &Course {
    course.write("lessons/a/m.json", format!("{{\"n\": {n}}}"))
}

#[test]
fn a_killed_build_leaves_whole_files_and_the_next_one_is_clean() {
    let (course, versions) = two_versions();
    for step in 0..24 {
        let mut build = version(&course, 1).command("build").stderr(Stdio::null()).spawn().unwrap();
        while !course.path("out/.ders-staging").exists() && build.try_wait().unwrap().is_none() {}
        std::thread::sleep(Duration::from_micros(step * step * 60));
        build.kill().and_then(|()| build.wait()).unwrap();
        for (path, content) in course.tree("out").iter().filter(|(path, _)| !path.starts_with(".ders")) {
            assert!(versions.iter().any(|version| version.get(path) == Some(content)), "{path} is torn");
        }
        version(&course, 2).run("build").ok();
        assert!(course.tree("out") == versions[1], "after step {step}");
    }
}

#[test]
fn builds_at_once_end_in_one_whole_result() {
    let (course, versions) = two_versions();
    version(&course, 1).write("lessons/a/iki.json", "{\"n\": 2}");
    for _ in 0..5 {
        let builds = ["", "--set a.m.data=iki.json", ""]
            .map(|set| course.command(&format!("build {set}")).stderr(Stdio::null()).spawn().unwrap());
        builds.into_iter().for_each(|mut build| assert!(build.wait().unwrap().success()));
        let (out, pages) = (course.tree("out"), |tree: &Tree| {
            tree.clone().into_iter().filter(|(path, _)| path.starts_with(['h', 'm', 'n'])).collect::<Tree>()
        });
        assert!(versions.iter().any(|version| pages(version) == pages(&out)));
    }
}

#[test]
fn a_full_disk_changes_nothing() {
    let (course, versions) = two_versions();
    version(&course, 1).shell(&format!("{FULL_DISK}; $DERS build")).fails(&["cannot write `out/"]);
    assert!(course.tree("out") == versions[1]);
    course.run("build").ok();
    assert!(course.tree("out") == versions[0]);
}

const LOCK: &str = "lessons/a/lesson.lock";

/// Two texts that print alike, and the lock of each, which is over a kibibyte. `out/` and the lock are the second's.
fn two_locks() -> (Course, [String; 2], [String; 2]) {
    let course = Course::of("", "tren = 40\notobus = 55");
    let texts = ["tren", "tren + 0"].map(|tren| {
        format!("Tren {{{{ {tren} }}}} dakika ile otobüsten ({{{{ otobus }}}} dakika) daha hızlıdır.\n\n").repeat(20)
    });
    let locks = texts.each_ref().map(|text| {
        course.write("lessons/a/lesson.md", text).run("build").ok();
        course.read(LOCK)
    });
    assert_ne!(locks[0], locks[1]);
    (course, texts, locks)
}

#[test]
fn a_full_disk_or_a_kill_in_its_write_leaves_the_lock_as_it_was() {
    let (course, _, [old, new]) = two_locks();
    // `out/` is current, so the lock is all that these builds write.
    course.write(LOCK, &old).shell(&format!("{FULL_DISK}; $DERS build")).fails(&["cannot write", LOCK]);
    assert_eq!(course.read(LOCK), old);
    // Without the trap, the limit kills the process in the middle of its write.
    course.shell("ulimit -c 0 -f 1; $DERS build; kill -l $?").says(&["XFSZ"]);
    assert_eq!(course.read(LOCK), old);
    course.run("build").ok();
    assert_eq!(course.read(LOCK), new);
}

#[test]
fn builds_at_once_leave_one_whole_lock() {
    let (course, texts, locks) = two_locks();
    for round in 0..6 {
        course.write("lessons/a/lesson.md", &texts[round % 2]);
        // A first lock is created, and a later one replaced.
        if round % 3 == 0 {
            std::fs::remove_file(course.path(LOCK)).unwrap();
        }
        let builds = [(); 3].map(|()| course.command("build").stderr(Stdio::null()).spawn().unwrap());
        builds.into_iter().for_each(|mut build| assert!(build.wait().unwrap().success()));
        assert_eq!(course.read(LOCK), locks[round % 2]);
    }
    // With no watched sentence left, one removes the lock, and the others neither miss it nor write an empty one.
    course.write("lessons/a/lesson.md", "# Ders");
    course.shell("$DERS build & one=$!; $DERS build & $DERS build && wait $! && wait $one").ok();
    assert!(!course.path(LOCK).exists());
}

#[test]
fn read_only_output_and_sources_are_left_alone() {
    let course = Course::of("{{ n }} ve 98.765", "n = 1\nk = 98765");
    course.write("lessons/course.toml", "allow_typed_numbers = [\"a\"]").run("build").ok();
    let before = course.tree("");
    // Root ignores permissions, unless it gives up that power.
    let unprivileged = "as=; [ $(id -u) = 0 ] && as='setpriv --bounding-set=-dac_override'";
    let locked = |line: &str| {
        course.shell(&format!(
            "{unprivileged}; chmod -R a-w .; $as $DERS {line}; status=$?; chmod -R u+w .; exit $status"
        ))
    };
    locked("build").ok();
    locked("build --set a.n=2").fails(&["cannot write `out/", "Permission denied"]);
    locked("adopt a --write").fails(&["cannot write `lessons/a/lesson.md`"]);
    assert_eq!(course.tree(""), before);
}

#[test]
fn adopt_survives_a_full_disk_a_kill_and_an_edit_meanwhile() {
    let text = format!("98.765 tane.\n{}", "Dolgu.\n".repeat(500));
    let course = Course::of(
        &text,
        "[m]\ncommand = [\"sh\", \"-c\", \"touch ../../hazir; until [ -e ../../devam ]; do sleep 0.02; done; cat\"]\nk = 98765",
    );
    let adopt = course.command("adopt a --write").stderr(Stdio::piped()).spawn().unwrap();
    eventually("the model starts", || course.path("hazir").exists());
    let edited = format!("{text}Yeni.\n");
    course.write("lessons/a/lesson.md", &edited).write("devam", "");
    assert!(String::from_utf8(adopt.wait_with_output().unwrap().stderr).unwrap().contains("changed on disk"));
    course.shell(&format!("{FULL_DISK}; $DERS adopt a --write")).fails(&["cannot make a working copy"]);
    course.write("lessons/a/params.toml", "k = 98765");
    course.shell(&format!("{FULL_DISK}; $DERS adopt a --write")).fails(&["cannot write"]);
    // Without the trap, the limit kills the process in the middle of its write.
    assert_ne!(course.shell("ulimit -c 0 -f 1; $DERS adopt a --write").status, Some(0));
    assert_eq!(course.read("lessons/a/lesson.md"), edited);
    course.run("adopt a --write").ok().says(&["Bound 1 of 1"]);
}

#[test]
fn a_damaged_list_deletes_nothing_else() {
    let course = Course::of("x", "");
    course.write("out/html/benim.html", "benim").write("../dis.txt", "benim").run("build").ok();
    symlink(course.path(".."), course.path("out/html/bag")).unwrap();
    let (clean, hash) = (course.tree(".."), xxhash_rust::xxh3::xxh3_64(b"benim"));
    let outside =
        ["../../dis.txt", "html/../../../dis.txt", "html/bag/dis.txt", course.path("../dis.txt").to_str().unwrap()]
            .map(|path| format!("{hash:016x} {path}\n"));
    for damage in [
        outside.concat(),
        "0000000000000000 html/benim.html\nhtml/benim.html\n".to_owned(),
        "\0\u{1}<<<<<<<".to_owned(),
        String::new(),
    ] {
        course.write("out/.ders-files", damage).run("build").ok();
        assert!(course.tree("..").iter().all(|(path, bytes)| path.ends_with(".ders-files") || clean[path] == *bytes));
        assert_eq!(course.tree("..").len(), clean.len());
    }
}

#[test]
fn no_path_leads_outside_the_course() {
    let course = Course::of("", "");
    course.write("../sir.json", "{\"n\": \"sır\"}").write(".env", "sır");
    symlink(course.path("../sir.json"), course.path("lessons/a/bag.json")).unwrap();
    for path in ["../../../sir.json", "bag.json", course.path("../sir.json").to_str().unwrap()] {
        let uses = [
            (format!("{{{{ listing(file='{path}') }}}}"), String::new()),
            (format!("{{% include '{path}' %}}"), String::new()),
            (format!("![x]({path})"), String::new()),
            ("{{ m.n }}".to_owned(), format!("[m]\ndata = \"{path}\"")),
        ];
        for (text, params) in uses {
            course.lesson("a", &text, &params).run("build").fails(&["outside the course"]);
        }
    }
    for text in ["[x](../../.env)", "{{ listing(file='../../.env') }}", "{% include '../../.env' %}"] {
        course.lesson("a", text, "").run("build").fails(&["hidden file"]);
    }
    course.lesson("a", "x", "").shell("mkdir out ../dis && ln -s ../../dis out/html").ok();
    course.run("build").fails(&["`out/html` is a link"]);
    assert!(course.tree("../dis").is_empty());
}

#[test]
fn a_closed_pipe_is_no_error_and_a_named_pipe_no_hang() {
    let course = Course::of("{{ m.books_lent }}", "[m]\nmodel = \"cluster\"");
    for line in ["build", "values a", "diff --set a.m.seed=1", "vary --runs 2", "adopt a", "completions bash", "--help"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert!(
            course.command(line).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().success(),
            "{line}"
        );
    }
    course.shell("rm lessons/a/params.toml; mkfifo lessons/a/params.toml; $DERS build").fails(&["is not a file"]);
}
