//! Typed numbers.

use crate::driver::{Course, refuses};

const CLUSTER: &str = "[c]\nmodel = \"cluster\"";

#[track_caller]
fn accepts(params: &str, paragraphs: &[&str]) {
    Course::of(&format!("# Ders\n\n{}\n", paragraphs.join("\n\n")), params).run("build").ok().omits(&["is typed"]);
}

#[test]
fn a_typed_number_comes_with_the_placeholder_that_prints_it() {
    refuses(
        "[cluster]\nmodel = \"cluster\"",
        &[
            (
                "Toplam 1.539,6 KiB’dir.",
                &["`1.539,6 KiB` is typed", "{{ cluster.by_tag.none.total_bytes | bytes(unit=\"KiB\") }}"],
            ),
            ("Oran %11,43 olur.", &["{{ cluster.by_nodes[0].t1 | percent(digits=2) }}"]),
            ("Oran yüzde 16,83 olur.", &["percent(digits=2, spelled=true)"]),
            ("Tohum 20260731 olsun.", &["{{ cluster.params.seed | plain }}"]),
            ("Kümede 6 düğüm var.", &["write `{{ cluster.params.nodes }}`\n", "true constant, `{{ 6 }}`"]),
        ],
    );
}

#[test]
fn digits_are_found_wherever_a_reader_sees_them() {
    let typed: &[&str] = &["`32` is typed"];
    let in_string: &[&str] = &["`32` is typed", "`\"…\" ~ n ~ \"…\"`"];
    refuses(
        "n = 32",
        &[
            ("## 32 Bit", typed),
            ("Tablo: 32 satır\n\n| a |\n|---|", typed),
            ("| **32**’ye |\n|---|", typed),
            ("[32 sayfa](https://example.org)", typed),
            ("{% if false %}32 bayt{% endif %}", typed),
            ("<p>32 bayt</p>", typed),
            ("32ms sürer", &["`32ms` is typed"]),
            ("Toplam:32", typed),
            ("{% if true %}sıfır{% else %}32 adım{% endif %}", typed),
            ("$k = 32$", typed),
            ("$k\\cdot32$", typed),
            ("$k-32$", typed),
            ("$k = 32 \\cdot {{ n }}$", typed),
            ("{{ 'tam 32 bayt' if true else '' }}", in_string),
            ("{{ change(from=1, to=2, up='32 kat çıkar') }}", in_string),
            ("{% set ad = '32 raf' %}{{ ad }}", in_string),
            ("{{ plot(kind='bar', x=['a'], y=[n], y_label='32 rafın yükü') }}", in_string),
            ("{{ plot(kind='bar', x=['a'], y={'32 raf': [n]}) }}", in_string),
        ],
    );
}

#[test]
fn a_parameter_is_found_in_each_form() {
    refuses(
        "raf = 7\npay = 0.4\nsure = 8.25\nogrenci = 1450",
        &[
            ("Depoda 7 raf durur.\n\n{{ raf }} raf.", &["{{ raf }}"]),
            ("Raf sayısı 7 seçildi.\n\n{{ raf }} raf.", &["`7` is typed"]),
            ("Deney 7 rafla yapıldı.", &["`7` is typed"]),
            ("Kutuların %40’ı boştur.", &["{{ pay | percent }}"]),
            ("Yanıt 8,25 ms sürer.", &["{{ sure | unit(name=\"ms\", digits=2) }}"]),
            ("Yanıt 8.25 ms sürer.", &["`8.25 ms` is typed"]),
            ("$t = 8{,}25$", &["{{ sure | num(digits=2) }}"]),
            ("$p = \\%40$", &["{{ pay | percent }}"]),
            ("Okulda 1450 öğrenci okur.", &["{{ ogrenci | plain }}"]),
        ],
    );
}

#[test]
fn a_number_that_looks_like_a_result_needs_no_match() {
    refuses(
        "n = 7",
        &[
            ("{{ n }} rafın doluluğu %37,21 olur.", &["compute it", "`{{ 0.3721 | percent(digits=2) }}`"]),
            ("Toplam 4.310 kitap eder. Raf sayısı {{ n }}.", &["`4.310` is typed"]),
            ("Dosya 2.407,3 KiB tutar.", &["`2.407,3 KiB` is typed"]),
            ("Ortalamayı 3,72 buluruz.", &["`3,72` is typed"]),
            ("Buradan $z = 3{,}72$ bulunur.", &["`3{,}72` is typed"]),
            ("Yanıt 14,8 ms sürer.\n\n{{ n | unit(name='ms') }}", &["`14,8 ms` is typed"]),
            ("Bkz. Tablo 1.\n\nTablo: Raflar\n\n| a |\n|---|", &["ref(id="]),
        ],
    );
}

#[test]
fn a_sentence_gets_one_error() {
    let course = Course::of("# D\n\nDepoda 7 raf ve 45 kutu var. Yine 7 raf.", "a = 7\nb = 45");
    course.run("build").fails(&["2 errors", "also typed here: `45`"]);
}

#[test]
fn numbers_that_name_something_are_no_errors_even_when_a_parameter_equals_them() {
    accepts(
        "a = 4\nb = 12\nc = 1998\nd = 2.7\ne = 1\nf = 0\ng = 822",
        &[
            "## 4. Hafta",
            "## 2.7 Özet",
            "Konu 4’te, 12. sayfada ve s. 4-12 arasında geçer; 4’üncü baskıya, Eşitlik (12)’ye ve [4] kaynağına bakın.",
            "Kitap 1998’de çıktı; 1998 yılında ve 1998-99 döneminde okutuldu.",
            "Toplantı 12 Mart günü 12:04’te, 12.04.1998 tarihli yazıyla C-12 salonunda, 4 ve 12 numaralı masalardadır.",
            "Python 2.7, Debian 12, RFC 822, 10.4.12.1/12 ve ISBN 978-4-12-822 geçerlidir.",
            "Sonuç 0 ya da 1 olur (12 puan).",
            "Kitaptaki Şekil 4 bunu gösterir.",
            "| Hafta | Konu |\n|---|---|\n| 4 | Yığın |",
            "$x^{12} + \\frac{1}{4} + 4\\pi + a_{12}$ ve $[2,7]$",
            "$4 \\times {{ b }} = 48$",
            "{{ 12 }} ve {{ \"2.7\" }}{% set m = {'k': 1} %}{% if m | get(key='12', default=0) == '12' %}x{% endif %}",
        ],
    );
}

#[test]
fn givens_and_coincidences_are_no_errors() {
    accepts(
        "raf = 12\npay = 0.3",
        &[
            "Depodaki {{ raf }} raf {{ pay | percent }} doludur. Yoğunluğu 2,65 kabul edersek {{ raf * 2.65 }} buluruz.",
            "Bir yılda 12 ay vardır. Demirin yoğunluğu 7,87’dir.",
            "Bir depoda 12 raf ve 1.275 kutu var. Rafa kaç kutu düşer?",
            "Fiyatı %30 artırıp yeniden hesaplayın.",
            "Ara sınavın payı %30’dur.",
            "Altı kat, iki kat, yüzde otuz ve on iki raf.",
        ],
    );
    accepts(
        CLUSTER,
        &["{{ c.params.nodes }} düğüm.", "Elin 5 parmağı, haftanın 7 günü, saatin 60 dakikası var; %17 de olur."],
    );
}

#[test]
fn a_chance_match_is_not_suggested() {
    let course = Course::of("# D\n\n3. hafta {{ m.ornek[0] }} ve 168 kişi.", "[m]\ndata = \"m.json\"");
    course.write("lessons/a/m.json", serde_json::json!({ "ornek": (0..1000).collect::<Vec<_>>() }).to_string());
    course.run("build").fails(&["`168` is typed", "compute it"]).omits(&["m.ornek[168]", "m.ornek[3]"]);
}

#[test]
fn another_word_is_not_taken_for_a_slip() {
    for filter in ["meal", "stf", "surt"] {
        let course = Course::of(&format!("{{{{ [1] | {filter} }}}}"), "");
        course.run("build").fails(&["unknown filter", "known: `num`"]).omits(&["did you mean"]);
    }
}

#[test]
fn ordinary_turkish_is_left_alone() {
    let text = "# Ders\n\nBir iki söz: eşiğin altında, bu yüzden onun T1, BK6, FNV-1a, UTF-8, x86-64, HTTP/2, C++17, H<sub>2</sub>O, <code>a 7</code>, iki katlı ev ve 3B adları[^1] binlerce.\n\
                Üçüncü katalog katmanı, onu ona yüzüne, bir katkı. `x = 3`, $2^5$, [bağ](https://example.org/2027) <https://example.org/5> &#8217;\n\n\
                1. madde\n2. madde\n\n```\n42\n```\n\n<img width=\"300\" alt=\"\" src=\"https://example.org/1.png\">\n\n[^1]: Not {{ xs | list }}, {{ 32 }}, {{ 5 }} bin.\n";
    let course = Course::of(text, "xs = [1, 2, 3, 6, 10, 100, 1000]");
    course.run("build").ok().omits(&["warning"]);
    course.run("check").ok();
}

#[test]
fn an_unconverted_lesson_can_be_exempt() {
    let course = Course::of("# 32 bayt", "n = 32");
    course.run("build").fails(&["`32` is typed"]);
    course.write("lessons/course.toml", "allow_typed_numbers = [\"a\"]").run("build").ok().omits(&["is typed"]);
}

#[test]
fn a_number_that_a_set_computes_cannot_be_typed() {
    let course = Course::of("{% set toplam = a * b %}\n# Ders\n\nToplam 12 kitap vardır.", "a = 3\nb = 4");
    course.run("build").fails(&["lesson.md:4", "write `{{ toplam }}`"]);
}
