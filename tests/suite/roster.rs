//! Variants: `answer`, a sheet a student, the key, and Moodle's question bank.

use std::collections::HashSet;

use crate::driver::{Course, has, lacks, refuses};
use crate::export::stand_ins;

/// 50 combinations, of which the five with one year stop.
const INTEREST: &str = "# Faiz\n\n\
    {{ knob(name='anapara', values=[1000, 2000, 3000, 4000, 5000], hidden=true) }}\n\
    {{ knob(name='yil', values=range(start=1, end=11), hidden=true) }}\n\n\
    > [!ALIŞTIRMA] Birikim {#birikim}\n\
    > Yatırılan {{ anapara }} lira, yıllık {{ oran | percent(digits=1) }} basit faizle bekliyor.\n\
    > Yıl sayısı {{ yil }}'dir.{{ claim(that=yil > 1) }} Birikim kaç lira olur?\n\n\
    > [!ÇÖZÜM]\n> Saklı sonuç {{ answer(value=(anapara * (1 + oran * yil)) | unit(name='TL'), tolerance=0.01) }}'dir.\n";
const PARAMS: &str = "anapara = 2000\nyil = 3\noran = 0.125";
/// How each number of years, from two on, takes its suffix.
const YEARS: [&str; 9] = ["2’dir", "3’tür", "4’tür", "5’tir", "6’dır", "7’dir", "8’dir", "9’dur", "10’dur"];
const BANK: &str = "export --format moodle --out ../banka.xml";

fn between<'a>(text: &'a str, opener: &str, closer: &str) -> &'a str {
    text.split_once(opener).unwrap_or_else(|| panic!("no {opener} in {text}")).1.split(closer).next().unwrap()
}

/// Worked out from a question's own words, whose suffix must be right.
fn savings(question: &str) -> f64 {
    let principal: f64 = between(question, "Yatırılan ", " lira").replace('.', "").parse().unwrap();
    let years = YEARS.iter().position(|years| *years == between(question, "Yıl sayısı ", ".")).unwrap() + 2;
    principal * (1.0 + 0.125 * years as f64)
}

/// Each question of the bank, with its HTML unescaped.
fn questions(course: &Course) -> Vec<String> {
    course.run(BANK).ok();
    let xml = course.read("../banka.xml");
    let xml = xml.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&");
    xml.split("<question type=").skip(1).filter(|it| !it.starts_with("\"category")).map(str::to_owned).collect()
}

fn exercise(asked: &str, solution: &str) -> String {
    format!("> [!ALIŞTIRMA]\n> {asked}\n\n> [!ÇÖZÜM]\n> {solution}\n\n")
}

#[test]
fn an_answer_outside_a_solution_is_an_error() {
    let outside: &[&str] = &["students would see it"];
    refuses(
        "n = 3",
        &[("Sonuç {{ answer(value=n) }}.", outside), ("> [!ALIŞTIRMA] $x = {{ answer(value=n) }}$", outside)],
    );
    for solution in
        ["> [!ÇÖZÜM] {{ answer(value=n) }}\n> Böyle.", "> [!ÇÖZÜM]\n> Böyle.[^a]\n>\n> [^a]: {{ answer(value=n) }}"]
    {
        Course::of(&format!("# Ders\n\n> [!ALIŞTIRMA]\n> Kaç?\n\n{solution}\n"), "n = 3").run("build").fails(outside);
    }
}

#[test]
fn a_given_that_is_rounded_unasked_is_an_error() {
    let course = Course::of(&INTEREST.replace("percent(digits=1)", "percent"), PARAMS);
    course.run("build").fails(&["gives 0,125 as %13", "lessons/a/lesson.md:7"]);
}

#[test]
fn a_bank_has_each_true_variant_once_with_its_answer() {
    let course = Course::of(
        &format!("{INTEREST}\n{{{{ knob(name='k', values=[1, 2], hidden=true) }}}}\n\nSayı {{{{ k }}}}."),
        &format!("{PARAMS}\nk = 1"),
    );
    course.command(BANK).env("PATH", "").output().unwrap();
    has(&course.read("../banka.xml"), &["<text>$course$/Faiz/Alıştırma 1. Birikim</text>"]);
    course.run(BANK).ok().says(&["10 of 100 combinations stop", "45 questions of 1 exercise"]);
    let all = questions(&course);
    assert_eq!(all.iter().map(|it| between(it, "<questiontext", "</questiontext>")).collect::<HashSet<_>>().len(), 45);
    for question in all {
        let (asked, right) = (between(&question, "<questiontext", "</questiontext>"), savings(&question));
        has(&question, &[&format!("<text>{right}</text><tolerance>{}</tolerance>", right / 100.0), "<unit_name>TL<"]);
        has(between(&question, "<generalfeedback", "</generalfeedback>"), &["Saklı"]);
        lacks(asked, &["Saklı"]);
    }
    course.run(&format!("{BANK} --set a.yil=4")).ok().says(&["5 questions"]);
    assert!(!course.path("out").exists());
}

#[test]
fn a_bank_accepts_what_a_student_would_type() {
    let cases: [(&str, &[&str]); 9] = [
        ("x | num(digits=1)", &["<text>1234.6</text><tolerance>0.05<", "en az bir basamak"]),
        ("x | num(digits=0)", &["<text>1235</text><tolerance>0.5<"]),
        ("x | num(digits=0), tolerance=0.0001", &["<text>1235</text><tolerance>0.44<"]),
        ("-x, tolerance=0.1", &["<text>-1234.57</text><tolerance>123.457<"]),
        ("p | percent(digits=1)", &["<text>11.4</text><tolerance>0.05<", "yüzde olarak", "<unitsleft>1<"]),
        ("x | about", &["<text>1200</text><tolerance>50<"]),
        ("(x / 1000000) | scientific", &["<text>0.00123</text><tolerance>0.000005<", "üç anlamlı basamak"]),
        ("y", &["<text>0.5</text><tolerance>0.005<"]),
        ("il", &["\"shortanswer\"", "<text>Iğdır</text>", "<text>ığdır</text>"]),
    ];
    let text: String =
        cases.iter().map(|(value, _)| exercise("Nedir?", &format!("{{{{ answer(value={value}) }}}}"))).collect();
    let several = exercise("İkisi {1:NM:=a} nedir?", "{{ answer(value=y) }}, {{ answer(value=il) }}");
    let course = Course::of(
        &format!("# Ders\n\n{text}{several}{}", exercise("Neden?", "Çünkü.")),
        "x = 1234.5678\np = 0.1137\ny = 0.5\nil = 'Iğdır'",
    );
    course.run(BANK).ok().says(&["this exercise has no answer", "10 questions of 10 exercises"]);
    let all = questions(&course);
    all.iter().zip(cases).for_each(|(question, (_, parts))| has(question, parts));
    has(&all[9], &["\"cloze\"", "{1:NUMERICAL:=0.5:0.005}", "{1:SHORTANSWER:=Iğdır~=", "&#123;1:NM"]);
}

#[test]
fn a_question_brings_what_it_refers_to_but_no_solution() {
    let text = format!(
        "# Ders\n\n{{{{ knob(name='n', values=[2, 3], hidden=true) }}}}\n\n$$y = x < z$$ {{#denk}}\n\n\
         Şekil: Yük {{#yuk}}\n\n{{{{ plot(kind='bar', x=['a', 'b'], y=[n, 1], x_label='Ad', y_label='Yük') }}}}\n\n{}{}[^a]: Dipnot ![Kare](k.svg)\n",
        exercise(
            "{{ ref(id='yuk') }} ve {{ ref(id='denk') }} ne der?[^a]",
            "{{ answer(value=n) }}\n>\n> $$s = gizli$$ {#sir}"
        ),
        exercise("{{ ref(id='sir') }} ne der?", "{{ answer(value='evet') }}"),
    );
    let course = Course::of(&text, "n = 2");
    course.write("lessons/a/k.svg", "<svg/>").run(BANK).ok().says(&["without what this refers to"]);
    let all = questions(&course);
    assert_eq!(all.len(), 3);
    let asked = between(&all[0], "<questiontext", "</questiontext>");
    has(asked, &["Şekil 1.", "\\[y = x &lt; z \\tag{1}\\]", "Dipnot", "encoding=\"base64\">PHN2Zy8+<"]);
    has(asked, &[&format!("<file name=\"{}\"", between(asked, "@@PLUGINFILE@@/", "\""))]);
    lacks(between(&all[2], "<questiontext", "</questiontext>"), &["gizli"]);

    course.edit("lessons/a/lesson.md", "{{ ref(id='yuk') }} ve", "Şekil ve");
    course.run(BANK).fails(&["reads the same in two variants", "lessons/a/lesson.md:11", "--set a.n=3"]);
}

#[test]
fn a_wrong_roster_is_an_error_at_its_row() {
    let course = Course::of(INTEREST, PARAMS);
    let cases: [(&str, &[&str]); 5] = [
        ("No;Ad\n007;Ali\n8;Can\n007;Veli\n", &["`007` is in the roster twice", "sinif.csv:4"]),
        ("No;Ad\n1;Ali\n;Veli\n", &["has no id", "sinif.csv:3"]),
        ("No;Ad\n1;Ali\n;Ayşe Nur Gül Kaya Demir\n", &["has no id", "sinif.csv:3"]),
        ("Kod;Ad\n1;Ali\n", &["no column of student numbers", "Kod, Ad", "--roster-key id="]),
        ("No;Ad\n", &["has no students"]),
    ];
    let export = "export --format pdf --roster ../sinif.csv --out ../sinav";
    for (roster, words) in cases {
        course.write("../sinif.csv", roster).run(export).fails(words);
    }
    course.write("../sinif.csv", b"No;Ad\n1;Ay\xfee\n").run(export).fails(&["--roster-key"]).omits(&["params.toml"]);
    course.run(&format!("{export} --roster-key shet=A")).exits(2).says(&["sheet"]);
    assert!(!course.path("../sinav").exists());
}

#[test]
fn nothing_of_a_class_goes_where_it_would_be_published() {
    let course = Course::of(INTEREST, PARAMS);
    course.write("sinif.csv", "No;Ad\n1;Ali\n").run("build --out ../site").ok();
    for place in ["out", "out/html/x", "x/../out/y", "../site/html/x"] {
        course.run(&format!("export --format pdf --roster sinif.csv --out {place}")).exits(2).says(&["published"]);
        course.run(&format!("export --format moodle --out {place}/b.xml")).exits(2).says(&["published"]);
    }
    course.run("export --format pdf --roster sinif.csv --out sinif.csv").exits(2).says(&["not a folder"]);
    course.run(&format!("{BANK} --roster sinif.csv")).exits(2).says(&["takes no roster"]);
    assert!(!course.path("out").exists());
}

const WORD_SHEETS: &str = "$DERS export --format docx --roster ../sinif.csv --out ../sinav";

#[test]
fn ids_whose_step_passes_over_most_variants_are_refused() {
    let course = Course::of(INTEREST, PARAMS);
    let export = |step: usize| {
        let students: String = (0..12).map(|at| format!("{};Ali\n", 1000 + at * step)).collect();
        course
            .write("../sinif.csv", format!("No;Ad\n{students}"))
            .shell(&format!("{}; {WORD_SHEETS}", stand_ins(&course)))
    };
    export(10).fails(&["only 9 of the 45 variants of `a`", "1000 and 1090", "in common with 5"]);
    assert!(!course.path("../sinav").exists());
    [1, 3, 7].into_iter().for_each(|step| drop(export(step).ok().says(&["no two students share"])));
}

#[test]
fn a_full_disk_a_kill_or_a_rival_leaves_the_sheets_with_their_key() {
    let course = Course::of(INTEREST, PARAMS);
    let tools = stand_ins(course.write("../sinif.csv", "No;Ad\n1;Ali\n2;Can\n"));
    let export = |years: &str| format!("{WORD_SHEETS} --set a.yil={years}");
    let after = |script: String, saying: &[&str]| {
        course.shell(&format!("{tools}; {script}")).ok().says(saying);
        ["ogrenciler", "anahtar"].map(|folder| course.tree(&format!("../sinav/{folder}")))
    };
    let [new, old] = ["2", "3"].map(|years| after(export(years), &[]));
    assert!(new[0] != old[0] && new[1] != old[1]);
    assert!(after(format!("trap '' XFSZ; ulimit -f 100; ! {}", export("2")), &["cannot write"]) == old);
    assert_eq!(course.path("../sinav").read_dir().unwrap().count(), 2);

    // Without the trap, the limit kills the process in the middle of its write.
    assert!(after(format!("ulimit -c 0 -f 100; {}; kill -l $?", export("2")), &["XFSZ"]) == old);
    let untracked = course.shell("cd ../sinav; ls -d .ders-export-*; git init -q; git ls-files -o --exclude-standard");
    assert_eq!(untracked.ok().stdout.matches(".ders-export-").count(), 1, "git would commit what a kill left");

    let rivals = format!("{} & {} && wait $!", export("2"), export("3"));
    assert!([new, old].contains(&after(rivals, &[])));
}

/// These need pandoc, typst and pdftotext.
mod export {
    use super::*;

    const SHEETS: &str = "export --roster ../sinif.csv --out ../sinav --format";

    fn class(ids: impl IntoIterator<Item = usize>) -> String {
        ids.into_iter().fold("Öğrenci No;Adı;Soyadı\n".to_owned(), |list, id| format!("{list}{id:09};Işıl;Çağ\n"))
    }

    fn key(course: &Course) -> Vec<Vec<String>> {
        let text = course.read("../sinav/anahtar/cevaplar.csv");
        let mut reader =
            csv::ReaderBuilder::new().delimiter(b';').from_reader(text.strip_prefix('\u{feff}').unwrap().as_bytes());
        reader.records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
    }

    fn sheets(course: &Course) -> Vec<String> {
        course.tree("../sinav/ogrenciler").into_keys().filter(|name| !name.starts_with('.')).collect()
    }

    #[test]
    #[ignore = "needs pandoc, typst and pdftotext"]
    fn forty_students_get_forty_true_questions_and_no_solution() {
        let (course, ids) = (Course::of(INTEREST, PARAMS), 20_260_181..20_260_221);
        course
            .write("../sinif.csv", class(ids.clone()))
            .run(&format!("{SHEETS} pdf --solutions"))
            .ok()
            .says(&["45 variants, and no two"]);
        let read = |file: String| {
            course.shell(&format!("pdftotext -raw ../sinav/{file}.pdf -")).ok().stdout.replace(['\n', '\u{a0}'], " ")
        };
        let (rows, mut asked) = (key(&course), HashSet::new());
        assert_eq!((rows.len(), sheets(&course).len()), (40, 40));
        for (id, row) in ids.zip(&rows) {
            let sheet = read(format!("ogrenciler/0{id}-isil-cag"));
            has(&sheet, &["Işıl Çağ", &format!("0{id}")]);
            lacks(&sheet, &["Saklı", "Çözüm", "TL"]);
            let right = savings(&sheet).to_string();
            assert_eq!([&row[0], &row[1], &row[5], &row[6]], [&format!("'0{id}"), "Işıl Çağ", &right, "TL"]);
            let solved = read(format!("anahtar/0{id}-isil-cag.cozumlu"));
            has(&solved.replace('.', ""), &["CEVAP ANAHTARI", &format!("Saklı sonuç {right} TL’dir")]);
            assert!(asked.insert(between(&sheet, "Yatırılan", "Birikim kaç").to_owned()));
        }
        assert!(!course.path("out").exists());

        // Another class changes nobody's variant, and leaves none of the earlier sheets.
        course.write("../sinif.csv", class([20_260_226, 20_260_190, 20_260_181]));
        course.run(&format!("{SHEETS} docx")).ok().says(&["2 of 3 students share"]);
        assert_eq!(key(&course)[1..], [rows[9].clone(), rows[0].clone()]);
        assert_eq!((sheets(&course).len(), course.tree("../sinav").len()), (3, 9));
        let word = course.shell("pandoc -s --wrap=none -t plain ../sinav/ogrenciler/020260190-isil-cag.docx").ok();
        assert_eq!(savings(&word.stdout).to_string(), rows[9][5]);
        word.says(&["Işıl Çağ", "020260190"]).omits(&["Saklı"]);
        // No release may deal otherwise.
        assert_eq!(rows[0][8], "anapara=5000 yil=4");
    }

    #[test]
    #[ignore = "needs pandoc, typst and pdftotext"]
    fn ids_in_steps_differ_in_every_lesson_when_variants_are_plenty() {
        let text = format!(
            "# Ders\n\n{{{{ knob(name='n', values=range(start=1, end=111), hidden=true) }}}}\n\n{}",
            exercise("{{ n }} nedir?", "{{ answer(value=n) }}")
        );
        let course = Course::of(&text, "n = 1");
        course.lesson("b", &text, "n = 1").write("../sinif.csv", class([110, 220, 330]));
        course
            .run(&format!("{SHEETS} docx"))
            .ok()
            .says(&["a: 109 variants, and no two", "b: 109 variants, and no two"]);
        assert_eq!(key(&course).len(), 6);

        course.edit("lessons/a/lesson.md", "{{ n }} nedir", "Nedir");
        course.run(&format!("{SHEETS} docx")).fails(&["read the same, but their answers differ"]);
    }

    #[test]
    #[ignore = "needs pandoc, typst and pdftotext"]
    fn names_stay_text_and_only_own_files_are_replaced() {
        let (course, mut book) = (Course::of(INTEREST, PARAMS), rust_xlsxwriter::Workbook::new());
        book.add_worksheet().write_row(0, 0, ["x", "y"]).unwrap().write_row(1, 0, [1, 2]).unwrap();
        let rows = [
            ["Güz", "", ""],
            ["No", "Kod", "Ad Soyad"],
            ["1", "../B7", "=1+1;\"#x"],
            ["2", "b/7", "=1+1;\"#x"],
            ["Toplam", "", ""],
        ];
        book.add_worksheet().set_name("A").unwrap().write_row_matrix(0, 0, rows).unwrap();
        course.write("../s.xlsx", book.save_to_buffer().unwrap()).write("../sinav/notlar.txt", "benim");
        let export = "export --format pdf --roster ../s.xlsx --roster-key sheet=A --roster-key id=Kod --out ../sinav";
        course.run(export).ok();
        assert_eq!(sheets(&course), ["b-7-1-1-x.pdf", "b7-1-1-x.pdf"]);
        assert_eq!(key(&course)[0][..2], ["../B7", "'=1+1;\"#x"]);
        course.shell("pdftotext ../sinav/ogrenciler/b7-1-1-x.pdf -").says(&["=1+1;\"#x", "../B7"]);

        let before = course.tree("../sinav");
        course.write("templates/book.typ", "#let book = 1 +").run(export).fails(&["book.typ"]);
        assert_eq!(course.tree("../sinav"), before);
        course.write("templates/book.typ", "").write("../sinav/anahtar/cevaplar.csv", "notlarım");
        course.run(export).fails(&["cevaplar.csv` is in the way"]);
        assert_eq!(
            [course.read("../sinav/anahtar/cevaplar.csv"), course.read("../sinav/notlar.txt")],
            ["notlarım", "benim"]
        );
    }
}
