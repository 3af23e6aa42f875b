//! Numbered equations and blocks, references across lessons, and citations.

use crate::driver::{Course, has, lacks, refuses};

const BIB: &str = r#"
@article{little1961, author = {Little, John D. C.}, title = {A Proof for the Queuing Formula: {$L = \lambda W$}},
  journal = {Operations Research}, volume = 9, number = 3, pages = {383--387}, year = 1961, doi = {10.1287/opre.9.3.383}}
@book{uc, author = {{\c{C}}elik, Ay{\c{s}}e and Demir, Can and Er, Su}, title = {Daha Hızlı *Kuyruklar*}, year = 2020,
  edition = 2, publisher = {Örnek Yayınları}}
@incollection{iki-a, author = {Can, Ali and Işık, İpek}, title = {Bir}, booktitle = {Derleme}, editor = {Su, Naz}, pages = {5--9}, year = 2001}
@misc{iki-b, author = {Can, Ali and Işık, İpek}, title = {İki}, year = 2001, url = {https://example.org/a_b}}
@misc{tarihsiz, title = {Kılavuz}}
"#;

#[test]
fn every_way_of_numbering_an_equation_shares_one_count() {
    let text = r"# Ders

$$L = {{ n }} W$$ {#little}

\begin{equation}
a = b \label{eq:b}
\end{equation}

$$\begin{align} c &= d \label{c} \\ e &= \begin{cases} 1 \\ 0 \end{cases} \notag \\ g &= h \label{g} \end{align}$$

$$x = y \tag{A} \label{a}$$

$$u = v$$

$$
p = q
$$ {#eq-son}

{{ ref(id='little') }}'den, \eqref{eq:b}'ü, \ref{g}'a, @eq-son'a, {{ ref(id='a') }} ve $z = \eqref{c}$.";
    let course = Course::of(text, "n = 3");
    has(
        &course.markdown(),
        &[
            "<a id=\"little\"></a>\n\n$$L = 3 W \\tag{1}$$",
            "\\begin{equation*}\na = b  \\tag{2}\n\\end{equation*}",
            "c &= d  \\tag{3} \\\\",
            "g &= h  \\tag{4} \\end{align*}",
            "$$u = v$$",
            "p = q \\tag{5}",
            "[Denklem 1’den](#little), [(2)’yi](#eq%3Ab), [4’e](#g), [Denklem 5’e](#eq-son), [Denklem A](#a) ve $z = \\text{(3)}$.",
        ],
    );
    has(&course.html(), &["id=\"little\"", "id=\"eq:b\"", "id=\"g\"", "(4)", "(A)"]);
    lacks(&course.html(), &["??", "{#", "(6)"]);
    course.run("check").ok();
    refuses(
        "",
        &[
            (r"\eqref{yok}", &["has the id `yok`"]),
            (r"$\eqref{yok}$", &["has the id `yok`"]),
            ("@fig-yok", &["has the id `fig-yok`"]),
            ("$$a$$ {#x} $$b$$ {#x}", &["duplicate id `x`"]),
            ("$$10 + {{ 30 }} = 6$$ {#x}", &["not true"]),
        ],
    );
}

#[test]
fn blocks_are_numbered_and_a_solution_is_folded() {
    let text = "# Ders\n\n> [!TEOREM] Little *yasası* {#yasa}\n> Her zaman.\n\n> [!İSPAT]\n> Açık.\n\n\
                > [!alistirma] {#banko}\n>\n> Kaç {{ n }}'dir?\n\n> [!ÇÖZÜM]\n> {{ n }}'dir.\n\n> [!ALIŞTIRMA]\n> Neden?\n\nAra söz.\n\n\
                > [!ÇÖZÜM]\n> - Öyle.\n\n> [!NOTE] Başlık\n> Not.\n\n## Özet {#ozet}\n\n\
                {{ ref(id='yasa') }}'a, {{ ref(id='banko') }}'da, {{ ref(id='ozet') }}'de, {{ ref(id='ozet') }}'ye.";
    let course = Course::of(text, "n = 40");
    assert_eq!(
        course.markdown(),
        "# Ders\n\n> <a id=\"yasa\"></a>**Teorem 1.** Little *yasası*\n>\n> Her zaman.\n\n> **İspat**\n>\n> Açık.\n\n\
         > <a id=\"banko\"></a>**Alıştırma 1**\n>\n> Kaç 40’tır?\n\n> <details><summary>Çözüm</summary>\n>\n> 40’tır.\n>\n> </details>\n\n\
         > **Alıştırma 2**\n>\n> Neden?\n\nAra söz.\n\n> <details><summary>Çözüm (Alıştırma 2)</summary>\n>\n> - Öyle.\n>\n> </details>\n\n\
         > [!NOTE]\n> Başlık\n>\n> Not.\n\n## Özet <a id=\"ozet\"></a>\n\n\
         [Teorem 1’e](#yasa), [Alıştırma 1’de](#banko), [“Özet” başlıklı bölümde](#ozet), [“Özet” başlıklı bölüme](#ozet)."
    );
    has(
        &course.html(),
        &[
            "<div class=\"callout theorem\" id=\"yasa\"><p class=\"label\">Teorem 1. <span>Little <em>yasası</em></span></p>",
            "<details class=\"callout solution\" id=\"cozum\"><summary class=\"label\">Çözüm</summary>",
        ],
    );
    refuses("", &[("> [!ÇÖZÜM]\n> x", &["belongs to nothing"]), ("[!ÇÖZÜM] x", &["does not open a quote"])]);
    Course::of("> [!ALIŞTIRMA]\n> x\n>\n> [!ÇÖZÜM]\n> y", "")
        .run("build")
        .fails(&["lesson.md:4", "line above it empty"]);
    Course::of("> [!TEORM]\n> x", "").run("build").ok().says(&["did you mean `TEOREM`"]);
}

#[test]
fn a_theorem_is_not_watched_and_an_exercise_has_its_own_givens() {
    let text = "# Ders\n\nSüre {{ a }} ile {{ b }} dakikadır.\n\n> [!TEOREM]\n> İlki her zaman daha hızlıdır.\n\n\
                > [!ALIŞTIRMA]\n> Bir bankaya saatte 37,5 müşteri gelir.\n>\n> Ortalama nedir?";
    let course = Course::of(text, "a = 10\nb = 30");
    course.run("build").ok();
    course.run("build --set a.a=90").ok();
}

#[test]
fn a_reference_reaches_into_another_lesson_and_follows_it() {
    let course = Course::of("# Kuyruk\n\n$$a$$ {#ilk}\n\n{{ ref(id='b#yasa') }}'a bakın.", "");
    course
        .lesson("b", "# Yasalar\n\n> [!TEOREM] {#yasa}\n> {{ ref(id='a#ilk') }}'dan çıkar.", "")
        .lesson("c", "# C", "");
    has(&course.markdown(), &["[“Yasalar” dersindeki Teorem 1’e](b.md#yasa) bakın."]);
    has(&course.read("out/html/b.html"), &["href=\"a.html#ilk\">“Kuyruk” dersindeki Denklem 1’den</a>"]);
    course
        .edit("lessons/b/lesson.md", "> [!T", "> [!TEOREM]\n> Yeni.\n\n> [!T")
        .run("build b")
        .ok()
        .says(&["Built 2 lessons"]);
    has(&course.read("out/markdown/a.md"), &["Teorem 2’ye"]);
    course.run("check").ok();
    course.run("build --single-file --out tek").ok();
    lacks(&course.read("tek/html/a.html"), &["b.html"]);
    course
        .edit("lessons/b/lesson.md", "#yasa", "#yassa")
        .run("build a")
        .fails(&["lessons/a/lesson.md:5", "did you mean `yassa`"]);
    course.write("lessons/b/lesson.md", "{{ yok }}").run("build a").fails(&["the lesson `b` has errors"]);
    course.edit("lessons/a/lesson.md", "'b#", "'z#").run("build a").fails(&["no lesson `z`"]);
}

#[test]
fn citations_have_turkish_terms_and_a_list_at_the_end() {
    let text = "# Ders\n\nYasa {{ n }} yerde geçer [@little1961, s. 3]. @little1961'a göre [bkz. @uc, pp. 4-5; @iki-a; @iki-b] ve [-@tarihsiz].\n\
                `[@uc]`, \\@uc, @kullanici ve a@uc.org.";
    let course = Course::of(text, "n = 3");
    course.write("lessons/references.bib", BIB);
    assert_eq!(
        course.markdown(),
        "# Ders\n\nYasa 3 yerde geçer [(Little, 1961, s. 3)](#kaynak-little1961). [Little (1961)’e](#kaynak-little1961) göre \
         [(bkz. Çelik vd., 2020, s. 4-5; Can ve Işık, 2001a; Can ve Işık, 2001b)](#kaynak-uc) ve [(t.y.)](#kaynak-tarihsiz).\n\
         `[@uc]`, \\@uc, @kullanici ve a@uc.org.\n\n## Kaynakça\n\n\
         <a id=\"kaynak-iki-a\"></a>Can, A. ve Işık, İ. (2001a). Bir. <i>Derleme</i> içinde (N. Su, Ed.; s. 5–9).\n\n\
         <a id=\"kaynak-iki-b\"></a>Can, A. ve Işık, İ. (2001b). <i>İki</i>. [https://example.org/a_b](https://example.org/a_b)\n\n\
         <a id=\"kaynak-uc\"></a>Çelik, A., Demir, C. ve Er, S. (2020). <i>Daha Hızlı \\*Kuyruklar\\*</i> (2. baskı). Örnek Yayınları.\n\n\
         <a id=\"kaynak-tarihsiz\"></a><i>Kılavuz</i> (t.y.).\n\n\
         <a id=\"kaynak-little1961\"></a>Little, J. D. C. (1961). A Proof for the Queuing Formula: $L = \\lambda W$. \
         <i>Operations Research</i>, 9(3), 383–387. [https://doi.org/10.1287/opre.9.3.383](https://doi.org/10.1287/opre.9.3.383)"
    );
    course.run("check").ok();
    course
        .write("lessons/a/lesson.md", "# Ders\n\n[@litle1961]")
        .run("build")
        .fails(&["lesson.md:3", "did you mean `little1961`"]);
    course
        .write("lessons/references.bib", "@book{a,\n title = {x\n")
        .run("build")
        .fails(&["references.bib:", "not BibTeX"]);
    let unclosed = Course::of("# Ders\n\n[@uc]\n\n```\nkod\n", "");
    unclosed.write("lessons/references.bib", BIB).run("build").fails(&["lesson.md:5", "never closes"]);
    Course::of("# Ders\n\n[@a]", "").run("build").ok().says(&["has no `lessons/references.bib`"]);
}

#[test]
fn a_lone_backslash_in_a_label_is_not_dropped() {
    refuses("", &[(r#"{{ plot(kind="bar", x=[1], y=[2], y_label="$\rho$") }}"#, &["write a backslash as"])]);
}

#[test]
fn sources_are_listed_as_reference_managers_save_them() {
    let cases = [
        (
            "@article{k, author={Sartre, Jean-Paul and others}, title={``Ne'' mi?}, journal={D}, pages={075130}, year={2001-02-20}}",
            "(Sartre vd., 2001)",
            "Sartre, J.-P. vd. (2001). “Ne” mi? <i>D</i>, 075130.",
        ),
        (
            "@phdthesis{k, author={{\\\"O}zge van Dam}, title={Tez}, subtitle={Alt}, school={ODTÜ}, year={baskıda}}",
            "(van Dam, baskıda)",
            "van Dam, Ö. (baskıda). <i>Tez: Alt</i> \\[Tez\\]. ODTÜ.",
        ),
        (
            "@book{k, editor={{Türk Dil Kurumu}}, translator={Su, Naz}, title={Sözlük}, date={2011-05}, doi={https://doi.org/10.1/a}}",
            "(Türk Dil Kurumu, 2011)",
            "Türk Dil Kurumu (Ed.) (2011). <i>Sözlük</i> (N. Su, Çev.). [https://doi.org/10.1/a](https://doi.org/10.1/a)",
        ),
    ];
    for (entry, cited, listed) in cases {
        has(&Course::of("# Ders\n\n[@k]", "").write("lessons/references.bib", entry).markdown(), &[cited, listed]);
    }
}
