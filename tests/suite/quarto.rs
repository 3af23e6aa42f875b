//! The habits of Quarto, Jupyter and LaTeX, and `ders adopt FILE`.

use serde_json::json;

use crate::driver::{Course, has, lacks};

/// Each with what it is converted to.
const HABITS: [(&str, &str); 21] = [
    ("::: {.callout-tip title=\"Öneri\"}\nOku.\n:::", "> [!TIP] Öneri\n> Oku."),
    ("::: {#thm-a}\n## Yasa\nDoğru.\n:::", "> [!TEOREM] Yasa {#thm-a}\n> Doğru."),
    ("::: columns\nYan yana.\n:::", "Yan yana."),
    ("## Ek {.unnumbered}", "## Ek\n"),
    ("## Son {#sec-a .unnumbered}", "## Son {#sec-a}"),
    ("![Ağ](a.svg){#fig-a}", "Şekil: Ağ {#fig-a}\n![Ağ](a.svg)"),
    ("![Ağ](a.svg){width=50%}", "<img src=\"a.svg\" alt=\"Ağ\" width=\"50%\">"),
    ("[Git](https://a.org){target=\"_blank\"}", "[Git](https://a.org)\n"),
    ("[Altı]{.underline}", "<u>Altı</u>"),
    ("| a |\n|--|\n| b |\n\n: Türler {#tbl-a}", "Tablo: Türler {#tbl-a}\n\n| a |"),
    ("Söz^[Kısa bir not.]", "Söz[^not-1]"),
    ("Bilinir [bkz.\n@k].", "[bkz. @k]"),
    ("+---+---+\n| a | b |\n+===+==:+\n| c | d |\n| e |   |\n+---+---+", "| a | b |\n|--|--:|\n| c e | d |"),
    ("Düğüm\n: Bir nokta.", "- **Düğüm**: Bir nokta."),
    ("\\section{Eski}\\label{eski}", "## Eski {#eski}"),
    ("\\textbf{Kalın}", "**Kalın**"),
    ("\\cite[s.~3]{k}", "[@k, s. 3]"),
    ("\\includegraphics[width=3cm]{a.svg}", "![](a.svg)"),
    ("\\begin{itemize}\n  \\item Bir\n  \\item İki\n\\end{itemize}", "- Bir\n- İki"),
    ("\\begin{lemma}[Ad]\\label{ad}\nDoğru.\n\\end{lemma}", "> [!ÖNSAV] Ad {#ad}\n> Doğru."),
    ("\\newpage", ""),
];
const SOURCE: &str = "@book{k, author = {Can, Ali}, title = {Kuyruk}, year = {2001}}\n";
const IMAGE: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\"/>";

fn course_with(text: &str) -> Course {
    let course = Course::of(&format!("# Ders\n\n{text}\n"), "");
    course.write("lessons/references.bib", SOURCE).write("lessons/a/a.svg", IMAGE);
    course
}

#[test]
fn each_habit_is_a_warning_until_it_is_adopted() {
    let course = course_with(&HABITS.map(|(written, _)| written).join("\n\n"));
    course.run("build").ok().says(&["21 warnings", "lesson.md:3:1", "> [!TIP] Öneri", "write `**Kalın**`"]);
    course.run("adopt a").ok().says(&["+**Kalın**", "Would convert 21 habits"]);
    course.run("adopt a --write").ok();
    has(&course.read("lessons/a/lesson.md"), &HABITS.map(|(_, converted)| converted));
    course.run("build").ok().omits(&["warning"]);
}

#[test]
fn what_cannot_be_converted_says_what_to_write() {
    let course = course_with("```{python}\nx = 1\n```\n\n```{r}\nx\n```\n\n`r mean(x)`, `{python} x`\n\n::: açık");
    course.run("build").ok().says(&["cells = \"python\"", "write ```r", "{{ hesap.NAME }}", "`:::`", "5 warnings"]);
    course_with("{{< video https://a.org/v >}}").run("build").fails(&["[Videoyu izleyin](https://a.org/v)"]);

    let course =
        Course::of("# Ders\n\n```{python}\nx = 1\n```\n\n{% include \"ek.md\" %}\n", "[h]\ncells = \"python\"");
    course.write("lessons/a/ek.md", "```{python}\ny = 2\n```\n");
    course.run("build").ok().says(&["ek.md:1", "not those of an included file"]);
}

#[test]
fn ordinary_text_is_no_habit() {
    let text = "C:\\section\\newpage ve .\\dots.txt yolu; {a, b} kümesi; [a]{x=1}; ^[a-z]+ kalıbı; a ::: b.\n\n\
                `\\textbf{a}`, `r = n`, $\\textbf{a}^[b c]$, \\\\emph{a}\n\n## Küme {a, b}\n\n\
                ````markdown\n::: note\n```{r}\n```\n:::\n````\n\n\\begin{equation}\\label{e} a \\end{equation}\n\n\\eqref{e}";
    course_with(text).run("build").ok().omits(&["warning"]);
}

#[test]
fn a_book_comes_over_and_builds() {
    let first = "---\ntitle: Kuyruk\nformat: html\nparams: {hiz: 1.125}\n---\n\n{{< include _ortak.qmd >}}\n\n\
        ```{python}\n#| tags: [parameters]\ngise = 4\n```\n\n\
        ```{python}\n#| code-fold: true\nx = float(open('../veri/x.txt').read()) * hiz / gise\n```\n\n\
        Süre `{python} f\"{x:.2f}\"` olur [@k]. `{{ a }}`, $\\frac{{a}}{b}$ ve @thm-sonra.\n\n\
        ::: {#exr-a}\nBulun.\n\n::: solution\n```{python}\nx = 7\n```\n:::\n:::\n\nSonra `{python} x` olur.\n";
    let course = course_with("Metin.");
    course.write("kitap/_quarto.yml", "bibliography: k.bib\n").write("kitap/veri/x.txt", "10");
    course.write("kitap/k.bib", format!("{SOURCE}@book{{y, title = {{Yeni}}}}\n"));
    course.write("kitap/b/_ortak.qmd", "```{python}\nopen('ran', 'w').close()\n```\n").write("kitap/b/bir.qmd", first);
    course.write("kitap/b/iki.qmd", "# İki\n\n::: {#thm-sonra}\nBkz. @exr-a.\n:::\n");
    let before = (course.tree("lessons"), course.tree("kitap"));
    course.run("adopt kitap/b/bir.qmd").ok().says(&["Would create lessons/bir/veri/x.txt", "the id `thm-sonra`"]);
    assert!(course.tree("lessons") == before.0);

    course.run("adopt kitap/b/bir.qmd --write").ok();
    assert!(course.tree("kitap") == before.1 && !course.path("lessons/bir/ran").exists());
    course.run("adopt kitap/b/bir.qmd --write").fails(&["`lessons/bir` already exists"]);
    course.run("adopt kitap/b/iki.qmd --write").ok();
    course.run("adopt bir --write").ok();
    course.run("build").ok().omits(&["warning"]);
    has(&course.read("lessons/bir/params.toml"), &["inputs = []", "gise = 4", "hiz = 1.1250"]);
    assert_eq!(course.read("lessons/references.bib").matches("@book").count(), 2);
    let page = course.read("out/markdown/bir.md");
    has(&page, &["Süre 2,81 olur", "Sonra 7 olur", "`{{ a }}`", "Can, 2001", "“İki” dersindeki Teorem"]);
}

#[test]
fn a_notebook_comes_over_without_its_magics() {
    let cells = json!([
        {"cell_type": "markdown", "source": ["# Defter\n", "\n", "![Ağ](attachment:a b.svg)"],
         "attachments": {"a b.svg": {"image/svg+xml": IMAGE}}},
        {"cell_type": "code", "metadata": {"tags": ["parameters"]}, "source": "n = 6"},
        {"cell_type": "code", "source": "%matplotlib inline\n!pip install x\nprint(n * 7, '.gizli')"},
        {"cell_type": "code", "source": "%%bash\nls"},
        {"cell_type": "code", "source": "%%capture\nprint(n * 1111)"},
    ]);
    let course = course_with("Metin.");
    course.write("Ilk_Defter.ipynb", json!({"cells": cells}).to_string()).write(".gizli", "parola");
    course.run("adopt Ilk_Defter.ipynb --write").ok().says(&["lesson.md:6: `!pip install x`", "`%%bash`"]);
    course.run("build").ok().omits(&["warning"]);
    let page = course.read("out/markdown/ilk-defter.md");
    has(&page, &["42 .gizli", "ek-1-a-b.svg"]);
    lacks(&page, &["%matplotlib", "6666"]);
    assert!(!course.path("lessons/ilk-defter/.gizli").exists());
    course.write("bozuk.ipynb", "{\n[").run("adopt bozuk.ipynb").fails(&["bozuk.ipynb:2", "not a notebook"]);
}
