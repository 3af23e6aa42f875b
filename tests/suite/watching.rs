//! Watched sentences: `lesson.lock` and `ders accept`.

use std::collections::BTreeSet;

use crate::driver::{Course, ROOT, has, lacks};

const LOCK: &str = "lessons/a/lesson.lock";
const PARAMS: &str = "lessons/a/params.toml";
const GIT: &str = "git() { command git -c user.name=t -c user.email=t@example.com \"$@\"; }; set -e";

fn built() -> Course {
    let text = "# Yol\n\nTren {{ tren }} dakika, otobüs {{ otobus }} dakika sürer.\nTren daha hızlıdır.\n";
    let course = Course::of(text, "tren = 40\notobus = 55");
    course.run("build").ok();
    course
}

#[test]
fn a_judgement_stops_when_its_values_flip_and_is_shown_then_and_now() {
    let course = built();
    has(&course.read(LOCK), &["sentence: Tren daha hızlıdır.", "tren → 40"]);
    course.edit(PARAMS, "40", "42").run("build").ok();
    let page = course.tree("out");
    course.edit(PARAMS, "42", "60").run("build").fails(&["lesson.md:4", "tren: 40 → 60", "ders accept a:4"]);
    assert_eq!(course.tree("out"), page);
}

#[test]
fn a_comparison_is_watched_across_units() {
    let own = "Değer {{ a | unit(name='A') }} olur.\nBu, {{ b | unit(name='B') }} olan örnekten daha derişiktir.";
    let before = "İlki {{ a | unit(name='A') }}, öteki {{ b | unit(name='B') }} gelir.\nİlki daha ağırdır.";
    for (text, [a, b], params, [holds, breaks]) in [
        (own, ["M", "mol/L"], "a = 0.41\nb = 0.154", ["0.2", "0.14"]),
        (own, ["M", "mM"], "a = 0.41\nb = 154", ["0.2", "0.14"]),
        (own, ["g/L", "g/dm³"], "a = 16\nb = 15", ["17", "14"]),
        (before, ["kg", "g"], "a = 0.9\nb = 800", ["0.85", "0.75"]),
    ] {
        let text = text.replace("'A'", &format!("'{a}'")).replace("'B'", &format!("'{b}'"));
        let course = Course::of(&format!("# Ölçüm\n\n{text}\n"), params);
        course.run("build").ok();
        course.run(&format!("build --set a.a={holds}")).ok();
        course.run(&format!("build --set a.a={breaks}")).fails(&["lesson.md:4", "may no longer be true"]);
    }
}

#[test]
fn small_steps_cannot_drift_past_the_lock() {
    let course = Course::of("# Pay\n\nKayıp yalnızca {{ pay | percent }} olur.\n", "pay = 0.1");
    let builds = |step: &u32| course.write(PARAMS, format!("pay = 0.{}", 10 + step)).run("build").status == Some(0);
    assert!((2..12).contains(&(0..30).take_while(builds).count()));
    has(&course.read(LOCK), &["pay → 0.1\n"]);
}

#[test]
fn only_a_plain_build_writes_the_lock_and_check_wants_it_fresh() {
    let course = built();
    course.run("check").ok();
    std::fs::remove_file(course.path(LOCK)).unwrap();
    course.run("check").fails(&["lesson.lock"]);
    course.run("build --out ../site").ok();
    course.run("build --set a.tren=41").ok();
    course.run("build --set a.tren=60").fails(&["Tren daha hızlıdır."]);
    assert!(!course.path(LOCK).exists());

    course.run("build").ok();
    course.edit("lessons/a/lesson.md", "Tren daha hızlıdır.", "Otobüs daha yavaştır.").run("build").ok();
    has(&course.read(LOCK), &["Otobüs daha yavaştır."]);
    lacks(&course.read(LOCK), &["hızlıdır"]);
}

#[test]
fn an_accepted_sentence_builds_and_shows_in_the_diff() {
    let course = built();
    course.edit(PARAMS, "40", "60").run("accept").exits(2).says(&["--all"]);
    course.run("accept a:1").fails(&["no sentence"]);
    course.run("accept a:4").ok().says(&["Tren daha hızlıdır."]);
    course.run("diff").says(&["Accepted as still true", "Tren daha hızlıdır."]);
    course.run("build").ok();
    course.edit(PARAMS, "60", "40").run("build").fails(&["tren: 60 → 40"]);
}

#[test]
fn a_terminal_is_asked_one_sentence_at_a_time() {
    let course = built();
    course.edit(PARAMS, "40", "60");
    let answer = |key: &str| course.shell(&format!("echo {key} | script -qec \"$DERS accept\" /dev/null")).ok();
    answer("n").says(&["Is it true as it stands?", "Accepted 0"]);
    course.run("build").exits(1);
    answer("y").says(&["Accepted 1"]);
    course.run("build").ok();
}

#[test]
fn accept_overrules_a_reading_but_never_a_claim() {
    let course = Course::of("# Lig\n\nTakım {{ once }}'den {{ sonra }}'ye yükselir.\n", "once = 5\nsonra = 3");
    course.run("build").fails(&["is not true"]);
    course.run("accept --all").ok();
    course.edit(PARAMS, "3", "2").run("build").ok();
    course.edit(PARAMS, "2", "8").run("build").exits(1);

    let claimed = Course::of("# Yük\n\nYük azdır.{{ claim(that=yuk < 5) }}\n", "yuk = 9");
    claimed.run("accept --all").says(&["1 still stopped"]);
    claimed.run("build").exits(1);
}

#[test]
fn a_typed_number_is_watched_beside_the_value_that_it_equals() {
    let course = Course::of("# Raf\n\nOdada {{ n }} dolap vardır.\n\n## Boya\n\nAltı dolap boyanır.\n", "n = 6");
    course.run("build").ok();
    course.run("build --set a.n=7").fails(&["lesson.md:7", "is typed"]);
    let unprinted = Course::of("# Raf\n\nSekiz raf boyanır ve {{ raf * 3 }} lira ödenir.\n", "raf = 8");
    unprinted.run("build").ok();
    unprinted.run("build --set a.raf=9").fails(&["is typed"]);
}

/// Each sentence is true at first, still builds after the first setting and stops after the second.
#[test]
fn each_kind_of_judgement_stops_when_it_may_have_turned() {
    let params = "yagis_van = 400\nyagis_mus = 750\nsure = 79\nara = 12\nfiyat = 50\nmaliyet = 40\nbki = 22.2\nk = 1";
    let cases = [
        ("En çok yağışı {{ yagis_mus }} mm ile Muş alır.", "yagis_van=500", "yagis_van=800"),
        ("Depo {{ sure }} gün, yani üç aydan kısa dayanır.", "sure=85", "sure=95"),
        ("Vapur {{ ara }} dakikada bir, yani saatte beş kez kalkar.", "k=2", "ara=15"),
        ("Fiyat {{ fiyat }} liradır. Maliyet ({{ maliyet }} TL) bunun gerisinde kalır.", "fiyat=45", "fiyat=35"),
        ("Ali {{ fiyat - maliyet }} dakika sonra gelir.", "fiyat=52", "fiyat=30"),
        ("İndeks {{ bki }} çıkar. Bu değer normaldir.", "bki=22.5", "bki=27.0"),
        ("Fiyat {{ fiyat }} liradır. Bunu ödeyemeyiz.", "fiyat=55", "fiyat=20"),
        ("Marj {{ (1 - maliyet / fiyat) | percent }} ile çift hanelidir.", "maliyet=42", "maliyet=46"),
    ];
    for (text, harmless, turning) in cases {
        let course = Course::of(&format!("# Ders\n\n{text}\n"), params);
        course.run("build").ok();
        course.run(&format!("build --set a.{harmless}")).ok();
        course.run(&format!("build --set a.{turning}")).fails(&["lesson.md:3"]);
    }
}

#[test]
fn labels_general_truths_and_phrases_are_not_watched() {
    let text = "# Değer ve Ek\n\nSüre {{ a }} dakika, mola {{ b }} dakikadır.\nYol uzadıkça süre artar.\n\
                Dengesizlik yeni yolda {{ change(from=a, to=b) }}.\n\n| En uzun yol | Büyüklük |\n|---|---|\n| A | {{ a }} |\n";
    let course = Course::of(text, "a = 10\nb = 30");
    course.run("build").ok();
    course.run("build --set a.a=90").ok();
}

#[test]
fn vary_reports_watched_sentences() {
    built().run("vary").ok().says(&["lesson.md:4", "Tren daha hızlıdır."]);
}

#[test]
fn a_lock_opens_as_editors_save_it_and_a_damaged_one_names_its_line() {
    let course = built();
    let lock = course.read(LOCK);
    course.write(LOCK, format!("\u{feff}{}", lock.replace('\n', "\r\n"))).run("check").ok();
    course.run("build --set a.tren=60").fails(&["tren: 40 → 60"]);
    let damaged = format!("<<<<<<< HEAD\n{lock}");
    course.write(LOCK, &damaged).run("build").fails(&["lesson.lock:1"]);
    assert_eq!(course.read(LOCK), damaged);
}

#[test]
fn branches_that_edit_different_sentences_merge_their_locks() {
    let text = "# Yol\n\nTren {{ tren }} dakika, otobüs {{ otobus }} dakika sürer.\n\
                Tren daha hızlıdır.\n\nOtobüs daha yavaştır.\n";
    let course = Course::of(text, "tren = 40\notobus = 55");
    course.write(".gitignore", "out\n.ders*\n");
    let script = format!(
        "{GIT}
        edit() {{ sed -i \"$1\" lessons/a/lesson.md; $DERS build; git commit -qam edit; }}
        git init -qb main; $DERS build; git add -A; git commit -qm start
        git checkout -qb other; edit s/hızlıdır/çabuktur/
        git checkout -q main; edit s/yavaştır/ağırdır/
        git merge -q --no-edit other; $DERS build; git diff --exit-code"
    );
    course.shell(&script).ok();
    has(&course.read(LOCK), &["çabuktur", "ağırdır"]);
}

/// Each sentence of the model-labelled lesson ends in a claim that says when it is true. Without the claims, ders
/// must stop at the same lines.
#[test]
fn a_plain_lesson_stops_where_its_labels_do() {
    let read = |file: &str| std::fs::read_to_string(format!("{ROOT}/tests/data/labelled/{file}")).unwrap();
    let (labelled, params) = (read("lesson.md"), read("params.toml"));
    let plain: Vec<&str> = labelled.lines().map(|line| line.split("{{ claim(").next().unwrap()).collect();
    let (oracle, course) = (Course::of(&labelled, &params), Course::of(&plain.join("\n"), &params));
    oracle.run("build").ok();
    course.run("build").ok();
    let stopped = |course: &Course, setting: &str| -> BTreeSet<usize> {
        let errors = course.run(&format!("build --out ../site --set a.{setting}")).stderr;
        let line = |after: &str| after.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok();
        errors.split("lesson.md:").skip(1).filter_map(line).collect()
    };
    let mut falsified = BTreeSet::new();
    for setting in read("settings.txt").lines() {
        let false_lines = stopped(&oracle, setting);
        let stopped_lines = stopped(&course, setting);
        assert!(false_lines.is_subset(&stopped_lines), "{setting}: {false_lines:?}, stopped {stopped_lines:?}");
        assert!(!false_lines.is_empty() || stopped_lines.is_empty(), "{setting}: stopped {stopped_lines:?}");
        falsified.extend(false_lines);
    }
    assert_eq!(falsified.len(), labelled.matches("claim(").count());
}

#[test]
fn a_stop_under_a_setting_offers_a_claim_since_accept_cannot_record_it() {
    built().run("build --set a.tren=60").fails(&["lesson.md:4", "claim(that=…)"]).omits(&["ders accept"]);
}

#[test]
fn the_givens_of_an_exercise_may_move_far_but_not_against_its_words() {
    let text = "# Ders\n\n> [!ALIŞTIRMA]\n> {{ m }} gram tuzlu çözelti 2 litreye seyreltiliyor.\n\
                > İlk kap ({{ a }} litre) daha doludur, ikincisinde {{ b }} litre vardır.\n";
    let course = Course::of(text, "m = 12\na = 9\nb = 5");
    course.run("build").ok();
    course.run("build --set a.m=40").ok();
    course.run("build --set a.b=11").fails(&["lesson.md:5"]);
}

#[test]
fn a_far_move_leaves_alone_what_it_cannot_make_false() {
    let plot = "Şekil: Eğri {#egri}\n{{ plot(kind='line', x=[1, 2], y=[a, 30]) }}\n\n{{ ref(id='egri') }}'de iki eğri birlikte görülüyor.";
    let cases = [
        plot,
        "Süre {{ a }} gündür. Gereken en küçük oran şudur (tanım):",
        "Tepe {{ a }} gün gecikir.",
        "Hastanede yalnızca {{ a }} yatak vardır.",
        "Ölçüm {{ a }} olur. En sıcak yemek {{ ad }} olur.",
        "Gelir {{ a }} liradır. Tasarruf oranı, artan paranın gelire bölünmesiyle bulunur.",
    ];
    for text in cases {
        let course = Course::of(&format!("# Ders\n\n{text}\n"), "a = 90\nad = \"pilav\"");
        course.run("build").ok();
        course.run("build --set a.a=20").ok();
    }
}

#[test]
fn a_sentence_leans_on_the_table_that_its_paragraph_names() {
    let text = "# Ders\n\nTablo: Risk {#risk}\n\n| Yemek | Risk |\n|---|---|\n| Pilav | {{ a }} |\n| Sütlaç | {{ b }} |\n\n## Yorum\n\n\
                {{ ref(id='risk') }}'de pilavın riski {{ a }} olur.\nÖteki yiyeceklerin hiçbirinde anlamlı bir ilişki yoktur.\n";
    let course = Course::of(text, "a = 4.5\nb = 0.9");
    course.run("build").ok();
    course.run("build --set a.b=1.6").fails(&["lesson.md:13"]);
}
