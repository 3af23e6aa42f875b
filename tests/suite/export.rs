//! `ders export`, and solutions that are withheld. The ignored tests need pandoc, typst and pdftotext.

use std::io::Read;

use crate::driver::{Course, has, lacks};

const EVERY_ELEMENT: &str = "tests/data/export";
const FORMATS: [&str; 3] = ["pdf", "docx", "epub"];
const SECRETS: [&str; 5] = ["Saklı", "saklı", "sakli", "987654", "987.654"];
const EXERCISE: &str = "# Ders\n\n> [!ALIŞTIRMA] {#soru}\n> Soru.\n\n";

/// The text of an export, which must have given no warning.
#[track_caller]
fn read_back(course: &Course, format: &str, arguments: &str) -> String {
    course.run(&format!("export --format {format} --out ../k.{format} {arguments}")).ok().omits(&["warning"]);
    let reader =
        if format == "pdf" { "pdftotext -raw ../k.pdf -" } else { "pandoc --wrap=none -t html --mathml ../k.*" };
    let text = course.shell(&reader.replace('*', format)).ok().stdout.replace('\u{a0}', " ");
    if format == "pdf" { text } else { words_of(&text) }
}

fn words_of(html: &str) -> String {
    let text: String = html.split('<').filter_map(|part| part.split_once('>')).map(|(_, text)| text).collect();
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&#39;", "'").replace("&amp;", "&")
}

/// Lines break anywhere, with or without a hyphen.
fn letters(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || "-\u{ad}\u{200b}".contains(c), "")
}

fn unzipped(course: &Course, format: &str) -> String {
    let file = std::fs::File::open(course.path(&format!("../k.{format}"))).unwrap();
    let (mut archive, mut bytes) = (zip::ZipArchive::new(file).unwrap(), Vec::new());
    (0..archive.len()).for_each(|index| drop(archive.by_index(index).unwrap().read_to_end(&mut bytes)));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Every stretch of text between two tags of the lessons' pages, but for formulas, plots and the page's own words.
fn stretches_of_the_site(course: &Course) -> Vec<String> {
    course.run("build").ok();
    let mut stretches = Vec::new();
    for (_, page) in course.tree("out/html").iter().filter(|(path, _)| path.ends_with(".html") && *path != "index.html")
    {
        let page = String::from_utf8_lossy(page);
        let body = page.split("<main").nth(1).unwrap().split("</main>").next().unwrap();
        let mut body =
            body.split("<section class=\"parameters\"").next().unwrap().split("<nav").next().unwrap().to_owned();
        let own = [("<math", "</math>"), ("<div class=\"plot\"", "</details>"), ("<summary>Kodu", "</summary>")];
        for (opener, closer) in own {
            while let Some(start) = body.find(opener) {
                body.replace_range(start..start + body[start..].find(closer).unwrap() + closer.len(), "<>");
            }
        }
        stretches.extend(body.split('<').map(|part| words_of(&format!("<{part}"))).filter(|text| text != "↑"));
    }
    stretches
}

#[test]
#[ignore = "needs pandoc, typst and pdftotext"]
fn every_format_has_all_that_the_site_says() {
    for folder in ["", EVERY_ELEMENT] {
        let course = Course::copy_of(folder);
        let stretches = stretches_of_the_site(&course);
        assert!(stretches.iter().filter(|text| text.len() > 10).count() > 50);
        for format in FORMATS {
            let text = letters(&read_back(&course, format, "--solutions"));
            for stretch in &stretches {
                // A page's foot and the next one's head may stand in the middle of a paragraph.
                let whole = letters(stretch);
                let goes_on = |(at, _)| text.contains(&whole[..at]) && text.contains(&whole[at..]);
                let is_there = text.contains(&whole) || (format == "pdf" && whole.char_indices().any(goes_on));
                assert!(is_there, "the {format} of `{folder}` lacks {stretch:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs pandoc, typst and pdftotext"]
fn a_book_has_its_title_contents_and_parts_and_a_handout_has_none() {
    let course = Course::copy_of(EVERY_ELEMENT);
    let book = read_back(&course, "pdf", "");
    has(&book, &["Ayşe Işık", "İçindekiler", "2. Kısım: Ekler", "Çağrı Öztürk", "(3)", "Sabah"]);
    assert!(book.matches("Gişe Yük Açıklama").count() > 1, "a table repeats its header");
    read_back(&course, "docx", "");
    has(&unzipped(&course, "docx"), &["\"Heading2\"", "<w:tblHeader", "<m:oMath>", "<m:borderBox>", ">(3)<", "PNG"]);
    read_back(&course, "epub", "");
    has(&unzipped(&course, "epub"), &["epub:type=\"toc\"", "properties=\"mathml\"", "<menclose"]);
    for format in FORMATS {
        let handout = read_back(&course, format, "ek");
        has(&letters(&handout), &["Kuyruklar&Bekleme", "“KuyrukKuramı”dersindekiTeorem1’e", "Ekindipnotu."]);
        lacks(&handout, &["İçindekiler", "Kısım"]);
    }
}

#[test]
#[ignore = "needs pandoc, typst and pdftotext"]
fn an_export_has_no_solution_writes_nothing_else_and_repeats_its_bytes() {
    let (course, copy) = (Course::copy_of(EVERY_ELEMENT), Course::copy_of(EVERY_ELEMENT));
    let sources = course.tree("");
    for format in FORMATS {
        let text = read_back(&course, format, "");
        lacks(&text, &SECRETS);
        has(&letters(&text), &["Bekleyenleribulun.", "Şekil2.Saatlere", "Alıştırma1çözümündekiDenklem4’ten"]);
        if format != "pdf" {
            lacks(&unzipped(&course, format), &SECRETS);
        }
        read_back(&copy, format, "");
        let bytes = |course: &Course| std::fs::read(course.path(&format!("../k.{format}"))).unwrap();
        assert!(bytes(&course) == bytes(&copy), "two {format} files differ");
    }
    assert!(course.tree("") == sources);
}

#[test]
#[ignore = "needs pandoc, typst and pdftotext"]
fn a_hundred_formulas_come_out_in_every_format() {
    let formulas = include_str!("../data/formulas.txt").lines().filter(|line| !line.starts_with('#'));
    let course = Course::of(&formulas.fold("# Ders\n\n".to_owned(), |text, tex| text + "$$" + tex + "$$\n\n"), "");
    let pdf = read_back(&course, "pdf", "");
    has(&pdf, &["değilse", "GSYİH", "1.250,50", "(5)", "İtiraf"]);
    lacks(&pdf, &["frac", "begin", "/**/", "#"]);
    read_back(&course, "docx", "");
    let word = unzipped(&course, "docx");
    // Each cell of a numbered row is an equation of its own.
    assert_eq!(word.matches("<m:oMath>").count(), 106);
    has(&word, &["<w:color w:val=\"FF0000\"/>", "<m:strikeBLTR", ">1.250,50<"]);
    read_back(&course, "epub", "");
    assert_eq!(unzipped(&course, "epub").matches("<math ").count(), 100);
}

#[test]
#[ignore = "needs pandoc, typst and pdftotext"]
fn what_a_format_cannot_show_is_a_warning_or_an_error_at_its_line() {
    let text = "# Ders\n\n<script>gizle()</script>\n\n![Uzak](https://example.invalid/a.png)\n\n\
                <svg><g id=\"g\"></g></svg>\n\n## <a id=\"b\"></a>Başlık[^n]\n\n[Git](#g) [oraya](#b)\n\n\
                ```{=typst}\n#panic()\n```\n\n<p hidden>Örtülü</p>\n\n[^n]: Dış[^m]\n\n[^m]: İç[^n]\n";
    let course = Course::of(&text.replace("{=", "{% raw %}{={% endraw %}"), "");
    course.lesson("b", "# Öteki\n", "");
    for format in FORMATS {
        let run = course.run(&format!("export --format {format} --out ../k.{format}")).ok();
        run.says(&["`<script>`", "lesson.md:3", "not a file of the course", "lesson.md:5", "`<svg>`"]);
    }
    let pdf = course.shell("pdftotext ../k.pdf -").ok().says(&["[Uzak]", "Git oraya", "#panic()", "Dış (İç"]);
    pdf.omits(&["gizle", "Örtülü"]);

    let course = Course::of("# Ders\n\n![Bozuk](a.svg)\n", "");
    course.write("lessons/a/a.svg", "<svg><g>").write("../k", "eski");
    for format in ["pdf", "docx"] {
        course.run(&format!("export --format {format} --out ../k")).fails(&["cannot be read", "lesson.md:3"]);
    }
    assert_eq!(course.read("../k"), "eski");
}

#[test]
#[ignore = "needs pandoc, typst and pdftotext"]
fn a_letter_that_no_font_has_is_an_error_and_never_a_box() {
    let export = |course: &Course, format: &str| course.run(&format!("export --format {format} --out ../k.{format}"));
    let plot = "{{ plot(kind='bar', x=['漢'], y=[1], x_label='Ad', y_label='Yük') }}";
    for (text, letter) in [("Bak 😀", "😀"), ("`ሀ`", "ሀ"), ("{{ ad }}", "한"), ("$$\\text{ก}$$", "ก"), (plot, "漢")]
    {
        let course = Course::of(&format!("# Ders ✔ ℝ\n\n{text}\n"), "ad = '한'");
        export(&course, "pdf").fails(&[&format!("have no `{letter}`"), "lessons/a/lesson.md:3"]);
        assert_eq!(export(&course, "docx").status, Some((text == plot).into()));
        assert!(!course.path("../k.pdf").exists());
    }
    let course = Course::of("# Ders\n\n✔ ☐ ℝ ⚠\n", "");
    has(&read_back(&course, "pdf", ""), &["✔", "⚠"]);
    export(course.write("lessons/course.toml", "author = '漢'"), "pdf").fails(&["have no `漢`"]);
    export(&course, "epub").ok();
}

#[test]
#[ignore = "needs pandoc, typst and pdftotext"]
fn a_course_can_replace_the_template_which_reads_nothing_outside() {
    let course = Course::of(EXERCISE, "");
    course.write("templates/assets/ad.txt", "Fakülte").write("../dis.txt", "dış");
    course
        .write("templates/book.typ", "#let book(title: none, ..rest, body) = [#read(\"assets/ad.txt\"): #title #body]");
    has(&read_back(&course, "pdf", ""), &["Fakülte: Ders", "Alıştırma 1"]);
    for line in [format!("#read({:?})", course.path("../dis.txt")), "#yok".to_owned()] {
        course.write("templates/book.typ", format!("\n{line}"));
        course.run("export --format pdf --out k.pdf").fails(&["templates/book.typ:2"]);
    }
}

/// For the shell: a pandoc and a typst that give back their input, with 200 kB after it.
pub(crate) fn stand_ins(course: &Course) -> &'static str {
    let script = |version: &str, input: &str| {
        format!(
            "#!/bin/sh\n[ $1 = --version ] && exec echo {version}\ncat {input}\n\
             case \"$*\" in *to=typst*) ;; *) head -c 200000 /dev/zero ;; esac"
        )
    };
    course.write("../bin/pandoc", script("pandoc 3.8", "manuscript.json"));
    course.write("../bin/typst", script("typst 0.14", "main.typ")).shell("chmod +x ../bin/*").ok();
    "mkdir -p ../gecici; export PATH=$PWD/../bin:$PATH TMPDIR=$PWD/../gecici"
}

#[test]
fn a_full_disk_a_kill_or_a_rival_leaves_an_exported_file_whole() {
    let text = format!("{EXERCISE}> [!ÇÖZÜM]\n> ![Kare](k.png) {{{{ answer(value=n) }}}}\n\nSayı {{{{ n }}}}.");
    let course = Course::of(&text, "n = 1");
    let tools = stand_ins(course.write("lessons/a/k.png", [0; 200_000]));
    for format in ["pdf", "docx", "epub", "moodle"] {
        let export = |n: usize| format!("$DERS export --format {format} --out ../k --set a.n={n}");
        let after = |script: String, saying: &[&str]| {
            course.shell(&format!("{tools}; {script}")).ok().says(saying);
            std::fs::read(course.path("../k")).unwrap()
        };
        let [new, old] = [2, 1].map(|n| after(export(n), &[]));
        assert!(new != old);
        assert!(after(format!("trap '' XFSZ; ulimit -f 100; ! {}", export(2)), &["cannot write", "/k`"]) == old);
        assert!(course.tree("../gecici").is_empty());
        // Without the trap, the limit kills the process in the middle of its write.
        assert!(after(format!("ulimit -c 0 -f 100; {}; kill -l $?", export(2)), &["XFSZ"]) == old);
        assert!([new, old].contains(&after(format!("{} & {} && wait $!", export(1), export(2)), &[])));
    }
}

#[test]
fn a_missing_or_old_program_is_an_error_that_says_how_to_install_it() {
    let course = Course::of(EXERCISE, "");
    let export = |format: &str| course.shell(&format!("PATH=$PWD/bin $DERS export --format {format} --out k"));
    export("pdf").fails(&["needs pandoc 3.8", "needs typst 0.14", "conda install -c conda-forge typst"]);
    course.write("bin/pandoc", "#!/bin/sh\necho pandoc 2.17.1").shell("chmod +x bin/pandoc").ok();
    export("epub").fails(&["is 2.17.1", "pandoc.org"]).omits(&["typst"]);
    assert!(!course.path("k").exists());

    course.write("bin/pandoc", "#!/bin/sh\necho pandoc 3.10").write("bin/typst", "#!/bin/sh\necho typst 1.0.0");
    course.write("templates/book.typ", "\n#import \"@preview/a:1.0.0\"").shell("chmod +x bin/typst").ok();
    export("pdf").fails(&["templates/book.typ:2", "downloads no Typst package"]);
    course.lesson("a", "# Ders\n\nİki büyüktür. {{ claim(that=1 > 2) }}", "");
    export("epub").fails(&["lessons/a/lesson.md:3"]);
}

#[test]
fn an_export_goes_over_no_source_and_no_folder() {
    let course = Course::of(EXERCISE, "");
    course.write("model.py", "").shell("ln -s lessons/a/lesson.md bag.pdf").ok();
    for out in ["lessons/a/lesson.md", "templates/book.typ", "bag.pdf", "model.py", ".", "yeni/"] {
        course.run(&format!("export --format pdf --out {out}")).exits(2);
    }
    assert_eq!(course.read("lessons/a/lesson.md"), EXERCISE);
}

#[test]
fn a_site_without_solutions_has_no_trace_of_them_and_keeps_its_numbers() {
    let course = Course::copy_of(EVERY_ELEMENT);
    course.run("build").ok();
    has(&course.read("out/markdown/kuyruk.md"), &["Saklı yanıt"]);
    let sources = course.tree("lessons");
    course.run("build --no-solutions").ok().omits(&["warning"]);
    for (path, bytes) in course.tree("out") {
        lacks(&(path + &String::from_utf8_lossy(&bytes)), &SECRETS);
    }
    assert!(course.tree("lessons") == sources, "the lock sees the whole lesson");
    let kept = ["Şekil 2", r"\rho < 1 \tag{5}", "[Alıştırma 1 çözümündeki Denklem 4’ten](#banko)", "Little, J."];
    has(&course.read("out/markdown/kuyruk.md"), &kept);
    has(&course.read("out/html/ek.html"), &["kuyruk.html#banko\">“Kuyruk Kuramı” dersindeki Alıştırma 1 çözümündeki"]);

    course.run("check").fails(&["is not what a build gives"]);
    course.edit("lessons/course.toml", "author", "solutions = false\nauthor").run("check").ok();
    course.run("diff --exit-code").ok();
    course.run("build ek").ok().says(&["0 files written"]);
    course.run("build ek --no-solutions").exits(2);
}

#[test]
fn a_withheld_solution_is_still_checked() {
    let course =
        Course::of(&format!("{EXERCISE}> [!ÇÖZÜM]\n> Bellek {{{{ a }}}}'dan {{{{ b }}}}'a iner.\n"), "a = 10\nb = 30");
    course.run("build --no-solutions").fails(&["lessons/a/lesson.md:7"]);
}

#[test]
fn a_solution_is_cut_wherever_it_stands_and_what_the_rest_needs_stays() {
    let text = "# Ders\n\n> [!ALIŞTIRMA]\n> Soru.[^ortak] [Bağ][b]\n>\n> > [!ÇÖZÜM]\n> > Saklı.\n>\n> Devamı.\n\n\
                - > [!ALIŞTIRMA]\n  > Öteki.\n\n  > [!ÇÖZÜM]\n  > Saklı.\n- Madde.\n\n> [!ÖRNEK]\n> Üçüncü.\n\n\
                > [!ÇÖZÜM]\n> ## Saklı başlık {#ic}\n>\n> [b]: https://example.org/b\n>\n> [^ortak]: Ortak not.\n\n\
                {{ ref(id=\"ic\") }}'de yazar.\n\n> [!ÇÖZÜM]\n> Saklı {{ gizemli }}.";
    let course = Course::of(text, "gizemli = 'Saklı'");
    course.write("lessons/course.toml", "solutions = false\nshow_parameters = true");
    let kept = ["Devamı.", "Madde.", "Ortak not.", "href=\"https://example.org/b\"", "Örnek 1 çözümündeki bölümde"];
    has(&course.html(), &kept);
    course.tree("out").values().for_each(|bytes| lacks(&String::from_utf8_lossy(bytes), &SECRETS));
}
