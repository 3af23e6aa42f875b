//! Plots, captions, references and listings.

use crate::driver::{Course, has, lacks, refuses};

/// The text elements of a plot with these arguments.
fn labels(arguments: &str) -> Vec<String> {
    let course = Course::of(&format!("{{{{ plot({arguments}) }}}}"), "");
    course.run("build").ok();
    let svg = course.read("out/markdown/a/cizim.svg");
    svg.split("<text").skip(1).map(|text| text.split(['>', '<']).nth(1).unwrap().trim().to_owned()).collect()
}

#[test]
fn captions_are_numbered_and_references_inflected() {
    let text = r#"Boş düğümler {{ ref(id="yuk") }}'de, ölçüler {{ ref(id="dugum") }}'nin içinde.

Şekil: Başka
{{ plot(kind="line", x=[1, 2], y=[3, 4]) }}
Şekil: Etikete göre düğüm yükü {#yuk}
{{ plot(kind="bar", x=["a", "b"], y={"Şube": [1024, 0], "Kitap": [512, 512]}, x_label="Düğüm", y_label="Yük", unit="KiB") }}

Tablo: {{ 2 | words | capitalize }} düğüm {#dugum}
| Düğüm |
|--:|
{% for n in [3, 4] %}
| {{ n }} |
{% endfor %}
"#;
    let course = Course::of(text, "");
    assert_eq!(
        course.markdown(),
        "Boş düğümler [Şekil 2’de](#yuk), ölçüler [Tablo 1’in](#dugum) içinde.\n\n\
         **Şekil 1.** Başka\n\n![Başka](a/sekil-1.svg)\n\n\
         <a id=\"yuk\"></a>**Şekil 2.** Etikete göre düğüm yükü\n\n![Etikete göre düğüm yükü](a/yuk.svg)\n\n\
         <a id=\"dugum\"></a>**Tablo 1.** İki düğüm\n\n| Düğüm |\n|--:|\n| 3 |\n| 4 |"
    );
    let html = course.html();
    has(
        &html,
        &[
            "<figure id=\"yuk\"><figcaption><b>Şekil 2.</b>",
            "<svg role=\"img\" aria-label=\"Çubuk grafiği.",
            "href=\"#yuk\">Şekil 2’de</a>",
        ],
    );
    has(
        &html,
        &[
            "<title>Düğüm: a\nŞube: 1,0 KiB\nKitap: 0,5 KiB</title>",
            "<tr><td>b</td><td>0,0 KiB</td><td>0,5 KiB</td></tr>",
        ],
    );
    assert_eq!((html.matches("<figure").count(), html.matches("</figure>").count()), (3, 3));
    has(
        &course.read("out/markdown/a/yuk.svg"),
        &["<title>Etikete göre düğüm yükü</title>", "Şube: en az 0,0 KiB, en çok 1,0 KiB."],
    );
}

#[test]
fn ticks_are_round_and_turkish() {
    assert_eq!(labels("kind='bar', x=['a'], y=[13700]"), ["0", "5.000", "10.000", "15.000", "a"]);
    assert_eq!(
        labels("kind='stacked', x=['a'], y={'p': [0.01], 'q': [0.004]}, unit='%'"),
        ["%0,0", "%0,5", "%1,0", "%1,5", "a", "p", "q"]
    );
    assert_eq!(labels("kind='scatter', x=[1, 3], y=[200, 800], log_y=true"), ["200", "500", "1.000", "1", "2", "3"]);
    assert_eq!(
        labels("kind='bar', x=[1000], y=[-2], rules=[{'name': 'Sınır', 'y': 1}]"),
        ["-2", "-1", "0", "1", "1.000", "Sınır"]
    );
}

#[test]
fn flat_and_single_points_draw() {
    for kind in ["bar", "stacked", "line", "scatter"] {
        has(&labels(&format!("kind='{kind}', x=[1, 2, 3], y=[100, 100, 100]")).join(" "), &["0 ", "100"]);
        has(&labels(&format!("kind='{kind}', x=[5], y=[7]")).join(" "), &["8"]);
        has(&labels(&format!("kind='{kind}', x=[0], y=[0]")).join(" "), &["0 1"]);
    }
    assert_eq!(labels("kind='line', x=[10], y=[1], log_x=true, log_y=true"), ["1", "2", "10", "20"]);
}

#[test]
fn plots_that_cannot_be_true_are_errors() {
    refuses(
        "",
        &[
            ("{{ plot(kind='bar', x=[], y=[]) }}", &["no data"]),
            ("{{ plot(kind='line', x=[1, 2], y=[1, 0], log_y=true) }}", &["log axis"]),
            ("{{ plot(kind='line', x=[0, 2], y=[1, 2], log_x=true) }}", &["log axis"]),
            ("{{ plot(kind='line', x=[1, 2], y={'a': [1]}) }}", &["`x` has 2 items, but “a” has 1"]),
            ("{{ plot(kind='line', x=[1], y=[10.0 ** 400]) }}", &["not finite"]),
            ("{{ plot(kind='line', x=[1], y=[1 | percent]) }}", &["item 1", "plain numbers"]),
            ("{{ plot(kind='pie', x=[1], y=[1]) }}", &["unknown plot kind"]),
            (
                "{{ plot(kind='line', x=[1], y=[{'name': 'a', 'values': [1], 'dash': true}]) }}",
                &["did you mean `dashed`?"],
            ),
            ("Metin {{ plot(kind='bar', x=[1], y=[1]) }}", &["own line"]),
            ("Şekil: Yalnız", &["not followed by a plot"]),
            ("{{ ref(id='yok') }}", &["no figure or table has the id `yok`"]),
        ],
    );
}

#[test]
fn a_listing_is_the_source_that_ran() {
    let text = "{{ listing(model='cluster', region='slot') }}\n{{ listing(file='k.mjs') }}\n{{ listing(file='k.mjs', region='ic') }}\n{{ listing(file='k.mjs', lines='1-1') }}";
    let course = Course::of(text, "");
    course.write("lessons/a/k.mjs", "const a = `{{ 5 }}```;\n  // region: ic\n  f();\n  // endregion\n");
    let markdown = course.markdown();
    let source = std::fs::read_to_string(format!("{}/src/model/cluster/placement.rs", crate::driver::ROOT)).unwrap();
    has(&source, &[markdown.split("```").nth(1).unwrap().strip_prefix("rust\n").unwrap()]);
    has(
        &markdown,
        &[
            "fn slot_of",
            "````javascript\nconst a = `{{ 5 }}```;\n  f();\n````",
            "```javascript\nf();\n```",
            "```;\n````",
        ],
    );
    lacks(&markdown, &["region"]);
    refuses(
        "",
        &[
            ("{{ listing(model='cluster', region='slots') }}", &["did you mean `slot`?"]),
            ("{{ listing(file='yok.py') }}", &["does not exist"]),
        ],
    );
}

#[test]
fn formatted_x_values_keep_their_places() {
    assert_eq!(
        labels("kind='line', x=[y | plain for y in [1970, 2020, 2022]], y=[0, 1, 1]")[2..],
        ["1970", "1980", "1990", "2000", "2010", "2020", "2030"]
    );
    assert_eq!(
        labels("kind='line', x=[0.1 | percent, 0.3 | percent], y=[0, 1]")[2..],
        ["%10", "%15", "%20", "%25", "%30"]
    );
    assert_eq!(labels("kind='bar', x=[0.0011, 0.00112], y=[0, 1]")[2..], ["0,0011", "0,00112"]);
}
