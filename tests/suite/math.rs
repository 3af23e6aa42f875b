//! Formulas.

use crate::driver::{Course, has, lacks, prints, refuses};

const FONT: &str = "out/html/assets/math.woff2";

#[test]
fn a_hundred_formulas_that_teachers_write_are_set() {
    let formulas: Vec<&str> =
        include_str!("../data/formulas.txt").lines().filter(|line| !line.starts_with('#')).collect();
    let text: String = formulas.iter().map(|tex| format!("$${tex}$$\n\n")).collect();
    let html = Course::of(&text, "").html();
    assert_eq!((formulas.len(), html.matches("<math").count()), (100, 100));
    lacks(&html, &["\\", "<merror", "$t", "<mi>p</mi><mi>t</mi>", "(tag", "#0102"]);
    has(&html, &["<mtext>değilse</mtext>", "<mtext>GSYİH</mtext>", "<mi class=\"italic\">ş</mi>", "<mn>1.250,50</mn>"]);
}

#[test]
fn the_courses_macros_are_expanded_for_every_output() {
    let course = Course::of(r"$x \in \R$, $\kare{{ a }}$, $\ikili{\alpha}x$, $\çıktı$, $\iki{{ a }}$", "a = -3");
    let macros = [r"R = '\mathbb{R}'", r"'\kare' = '#1^2'", "ikili = '#1#2'", r"'çıktı' = '\R'", "iki = '#1 + #1'"];
    course.write("lessons/course.toml", format!("[macros]\n{}", macros.join("\n")));
    assert_eq!(course.markdown(), r"$x \in \mathbb{R}$, $(-3)^2$, $\alpha x$, $\mathbb{R}$, $-3 + (-3)$");
    has(&course.html(), &["ℝ"]);
}

#[test]
fn a_definition_holds_for_the_rest_of_its_lesson_and_shows_nothing() {
    prints(
        "",
        &[
            (r"$\newcommand{\us}[2][n]{#2^#1} \us{x} \us[k]{y}$ $\us z$", "$x^n y^k$ $z^n$"),
            (r"$\renewcommand\us{u}\providecommand{\us}{v}\us$", "$u$"),
            (r"$\def\ic#1#2{(#1|#2)}\ic a{bc}$", "$(a|bc)$"),
            (r"$\DeclareMathOperator{\Var}{Var}\Var X$", r"$\operatorname{Var} X$"),
            (r"$\def\ac{\begin{matrix}}\def\kapa{\end{matrix}}\ac a\kapa$", r"$\begin{matrix} a\end{matrix}$"),
        ],
    );
    let course = Course::of("$$\n\\newcommand{\\q}[1]{\\mathbf{#1}}\n\\def\\w{w}\n$$\n\nYük $\\q\\w$ olur.", "");
    assert_eq!(course.html().matches("<math").count(), 1);
    lacks(&(course.html() + &course.markdown()), &["newcommand", "class=\"formula", "$$$$"]);
    course.lesson("b", r"$\w$", "").run("build").fails(&["lessons/b/lesson.md:1", r"\w", "[macros]"]);
}

#[test]
fn packages_become_tex_that_a_git_host_knows() {
    prints(
        "n = 12",
        &[
            (r"$\ce{C_{ {{ n }} }H22}$", r"$`{\mathrm{C}_{\mathrm{ 12 }}\mathrm{H}_{22}}`$"),
            (r"$\ce{Na+ + Cl- -> NaCl}$", r"$\mathrm{Na}^{+} + \mathrm{Cl}^{-} \longrightarrow \mathrm{NaCl}$"),
            (r"$\SI{3e8}{m/s}$", r"$`3 \times 10^{8}\,\mathrm{m/s}`$"),
            (r"$\pdv[2]{u}{x}$", r"$\frac{\partial^{2} u}{\partial x^{2}}$"),
            ("$p = %85$", r"$`p = \%85`$"),
            ("$q = %p + 1$", r"$`q = \%p + 1`$"),
        ],
    );
}

#[test]
fn a_negative_value_keeps_its_sign_under_a_power() {
    prints(
        "a = -3",
        &[
            (r"$\def\kare#1{x {#1}^2}\kare{{ a }}$", "$x {(-3)}^2$"),
            (r"$\textcolor{red}{{ a }}^2$", r"$\textcolor{red}{(-3)}^2$"),
            (r"$\int_{{ a }}^0 x$", r"$\int_{-3}^0 x$"),
        ],
    );
}

#[test]
fn faulty_tex_is_refused_with_its_cause() {
    refuses(
        "",
        &[
            (r"$\def\a{\a}\a$", &[r"`\a` expands without end"]),
            (r"$\def\a#1{\a{#1#1}}\a x$", &[r"`\a` expands without end"]),
            (r"$\def\a#1{#2}\a x$", &["no argument `#2`"]),
            (r"$\def\a#1{#1}\a$", &[r"`\a` lacks an argument"]),
            (r"$\def\a#1,#2{#1}$", &["nothing between them"]),
            (r"$\newcommand{a}{b}$", &["needs a name"]),
            (r"$$\begin{split} a \end{align}$$", &[r"has no `\end{split}`"]),
            (r"$$a \tag{1} \tag{2}$$", &["two tags"]),
            (r"$\ce{A->B}$", &["needs a space"]),
        ],
    );
}

#[test]
fn a_tag_ends_its_row() {
    for tex in [
        r"a \\ b \tag{Ş.1}",
        r"\begin{split} a &= b \tag{Ş.1} \\ &= c \end{split}",
        r"\begin{equation*}\begin{split} a &= b \tag{Ş.1} \end{split}\end{equation*}",
        r"\begin{multline*} a \\ b \tag{Ş.1} \end{multline*}",
        r"\begin{eqnarray*} a &=& b \\ c &=& d \tag*{(Ş.1)} \end{eqnarray*}",
    ] {
        let html = Course::of(&format!("$${tex}$$"), "").html();
        has(&html, &["<mrow class=\"tag\"><mtext>(Ş.1)</mtext></mrow></mtd></mtr></mtable></math>"]);
        lacks(&html, &["(1)"]);
    }
}

#[test]
fn the_font_is_shipped_only_while_a_lesson_needs_it() {
    let course = Course::of(r"$$x_i^2 + \lambda \le 0,5 \tag{1}$$", "");
    course.lesson("b", r"$\sqrt{x}$", "").run("build").ok();
    course.run("build a").ok();
    assert!(course.path(FONT).exists());

    course.run("build --single-file --out tek").ok();
    has(&course.read("tek/html/b.html"), &["data:font/woff2;base64,"]);
    lacks(&course.read("tek/html/a.html"), &["data:font"]);

    course.lesson("b", "$x$", "").run("build").ok();
    assert!(!course.path(FONT).exists());
}

#[test]
fn a_percent_sign_that_may_open_a_comment_is_refused() {
    Course::of("# Ders\n\n$$\nq = %p + 1\n$$", "").run("build").fails(&["lesson.md:3", "per cent or a comment"]);
    lacks(&Course::of("# Ders\n\n$$\nq = 1 + p % gizli\n%eski\n$$", "").markdown(), &["gizli", "eski"]);
}

#[test]
fn a_separator_inside_an_argument_is_refused_and_not_dropped() {
    let cells =
        [r"x^& b", r"\hat& b", r"x_\\ b", r"{a & b}", r"\left( a & b \right)", r"\boxed{a \\ b}", r"\sqrt[&]{b}"];
    for cells in cells {
        let text = format!("# Ders\n\n$$\\begin{{matrix}} {cells} \\end{{matrix}}$$");
        Course::of(&text, "").run("build").fails(&["lesson.md:3", "cannot set this formula"]);
    }
}
