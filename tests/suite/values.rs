//! How values print, and which mistakes in expressions are refused.

use crate::driver::{Course, prints, refuses};

#[test]
fn the_opening_example_prints_what_it_shows() {
    let text = r#"{% set az = cluster.by_nodes | first %}
{% set etiket = cluster.by_tag %}
{{ az.nodes | words | capitalize }} düğümde işlemlerin {{ az.t1 | percent(digits=2) }}'si tek düğümde biter.
Şube etiketiyle tutulan veri {{ change(from=etiket.none.total_bytes | bytes(unit="KiB"), to=etiket.branch.total_bytes | bytes(unit="KiB")) }}.
Kitap etiketi belleğe hiçbir şey eklemez.{{ claim(that=etiket.book.total_bytes == etiket.none.total_bytes) }}
"#;
    assert_eq!(
        Course::of(text, "[cluster]\nmodel = \"cluster\"").markdown(),
        "Üç düğümde işlemlerin %11,43’ü tek düğümde biter.\n\
         Şube etiketiyle tutulan veri 1.539,6 KiB’den 2.899,0 KiB’ye çıkar.\n\
         Kitap etiketi belleğe hiçbir şey eklemez."
    );
}

#[test]
fn numbers_are_turkish_and_never_exponents() {
    prints(
        "a = -1e7\nb = 3e-7\nc = 1e21",
        &[
            ("{{ 12000 }} {{ 128.5 }} {{ 1.1083 }} {{ 0.00133 }}", "12.000 128,5 1,11 0,0013"),
            ("{{ 200000 }} {{ a }} {{ b }} {{ c }}", "200.000 -10.000.000 0,0000003 1.000.000.000.000.000.000.000"),
            (
                "{{ 3.2 | num(digits=2) }} {{ 20260731 | plain }} {{ 14 / 7 }} {{ 0 }} {{ 0.999 }}",
                "3,20 20260731 2 0 0,999",
            ),
            ("{{ 2 ** 70 }} {{ 9007199254740993 }}", "1.180.591.620.717.411.303.424 9.007.199.254.740.993"),
            ("{{ 4.2 | unit(name='ms', digits=1) }}", "4,2 ms"),
        ],
    );
}

#[test]
fn ties_round_away_from_zero_and_zero_has_no_sign() {
    prints(
        "",
        &[
            (
                "{{ 0.125 | num(digits=2) }} {{ -0.004 | num(digits=2) }} {{ 999.996 | num(digits=2) }}",
                "0,13 0,00 1.000,00",
            ),
            ("{{ 1.005 | num(digits=2) }} {{ -1.005 | num(digits=2) }} {{ 128.5 | num(digits=0) }}", "1,01 -1,01 129"),
            ("{{ 0.285 | percent }} {{ 1.2750 | round(precision=2) }} {{ -0.4 | round }} {{ -0.0 }}", "%29 1,28 0 0"),
            ("{{ 1250 | round(precision=-2) }} {{ 2.1 | round(method='ceil') }} {{ (2.5 | round) * 2 }}", "1.300 3 6"),
        ],
    );
}

#[test]
fn percentages_and_sizes_add_digits_rather_than_mislead() {
    prints(
        "t = 0.11433",
        &[
            ("{{ t | percent }} {{ t | percent(digits=2) }} {{ t | percent(spelled=true) }}", "%11 %11,43 yüzde 11"),
            (
                "{{ 0.0013 | percent }} {{ 0.9996 | percent }} {{ 1.0004 | percent }} {{ 0 | percent }}",
                "%0,1 %99,96 %100,04 %0",
            ),
            ("{{ 0.9999999999999999 | percent }} {{ -0.05 | percent }}", "%100 -%5"),
            ("{{ 1576544 | bytes(unit='KiB') }} {{ 1576544 | bytes }} {{ 512 | bytes }}", "1.539,6 KiB 1,5 MiB 512 B"),
            (
                "{{ 2375 | bytes(unit='MB') }} {{ 2375 | bytes(unit='MB', digits=1) }} {{ 1048575 | bytes }}",
                "0,002 MB 0,0 MB 1,0 MiB",
            ),
            ("{{ 1150000 | bytes(unit='MB') }} {{ 0 | bytes(unit='kB') }}", "1,2 MB 0,0 kB"),
            (
                "{{ 2375 | bytes(decimal=true) }} {{ 43833793 | bytes(decimal=true) }} {{ 999 | bytes(decimal=true) }}",
                "2,4 kB 43,8 MB 999 B",
            ),
        ],
    );
}

#[test]
fn words_lists_and_casing() {
    prints(
        "",
        &[
            (
                "{{ 6 | words }}, {{ 0.11 | percent | words }}, {{ (146 / 16) | round | words }}",
                "altı, yüzde on bir, dokuz",
            ),
            ("{{ -1001 | words }}, {{ 1001000 | words }}, {{ (14 / 7) | words }}", "eksi bin bir, bir milyon bin, iki"),
            (
                "{{ [34, 24, 5] | list }}; {{ [1000] | list }}; {{ ['a', 'b'] | list(last='ya da') }}",
                "34, 24 ve 5; 1.000; a ya da b",
            ),
            (
                "{{ 2 | words | capitalize }} {{ 'SINIR' | lower }} {{ 'işlem' | upper }} {{ 'noSQL' | capitalize }}",
                "İki sınır İŞLEM NoSQL",
            ),
            ("{{ 'ışık ve işlem' | title }}", "Işık ve İşlem"),
            ("{{ [1, 2, 3.5] | sum }} {{ [3, 1, 2] | min }} {{ ([3, 1, 2] | max) * 1000 }}", "6,5 1 3.000"),
            ("{{ ['zil', 'çay', 'ırmak', 'cam', 'İz'] | sort | join(sep=' ') }}", "cam çay ırmak İz zil"),
            ("{{ 'n=' ~ 12000 ~ ' ' ~ 0.5 | percent }} {{ [1000, 2.5] | join(sep='; ') }}", "n=12.000 %50 1.000; 2,5"),
        ],
    );
}

#[test]
fn formatted_values_are_equal_when_they_print_alike() {
    let verdict = |test: &str| format!("{{{{ 'evet' if {test} else 'hayır' }}}}");
    prints(
        "a = 1.0410\nb = 1.0440",
        &[
            (verdict("a | num(digits=2) == b | num(digits=2)"), "evet"),
            (verdict("a | num(digits=3) == b | num(digits=3)"), "hayır"),
            (verdict("a | num(digits=2) != '1,04'"), "hayır"),
            (verdict("a | num(digits=0) == 1"), "evet"),
            (verdict("a | num(digits=2) in [b | num(digits=2)]"), "evet"),
            (verdict("a not in [b] and not a == b"), "evet"),
        ],
    );
}

#[test]
fn change_picks_its_verb_and_suffixes() {
    prints(
        "",
        &[
            ("{{ change(from=8709, to=6) }}", "8.709’dan 6’ya iner"),
            ("{{ change(from=3, to=40, up='yükselir') }}", "3’ten 40’a yükselir"),
            ("{{ change(from=1.0410 | num(digits=2), to=1.0440 | num(digits=2)) }}", "1,04’te kalır"),
            ("{{ change(from=2 | words, to=4 | words) | capitalize }}", "İkiden dörde çıkar"),
            ("{{ change(from=2000 | bytes, to=900 | bytes) }}", "2,0 KiB’den 900 B’ye iner"),
        ],
    );
}

#[test]
fn undefined_names_are_errors_everywhere() {
    let nearest: &[&str] = &["`m.orna` is not defined", "did you mean `oran`?"];
    refuses(
        "[m]\noran = 1\nliste = [1]",
        &[
            ("{{ m.orna }}", nearest),
            ("{% if m.orna != 0 %}x{% endif %}", nearest),
            ("{% set x = m.orna %}", nearest),
            ("{{ [x for x in m.liste if m.orna] | length }}", nearest),
            ("{{ claim(that=m.orna != 0) }}", nearest),
            ("{{ 'a' ~ m.orna }}", nearest),
            ("{{ m.orna.x | num }}", &["did you mean `oran`?"]),
            ("{% set toplam = 1 %}{{ toplma }}", &["unknown name `toplma`", "did you mean `toplam`?"]),
            ("{{ m.liste[3] }}", &["the list has 1 item"]),
        ],
    );
    prints(
        "[m]\noran = 1",
        &[
            ("{{ m.orna | default(value=5) }} {{ yok.a.b | default(value=6) }}", "5 6"),
            ("{% if m.orna is defined %}var{% elif m.a.b is not defined %}yok{% endif %}", "yok"),
        ],
    );
}

#[test]
fn what_would_be_silently_wrong_is_refused() {
    refuses(
        "a = 7\nb = 2\nxs = [1, 2]\n[m]\nk = 1",
        &[
            ("{{ none }}", &["missing (null)"]),
            ("{{ a | num(digits=1, digits=b) }}", &["`digits` is given twice"]),
            ("{{ (0 - 1) ** 0.5 }}", &["NaN"]),
            ("{{ 10.0 ** 400 }}", &["inf"]),
            ("{{ xs }}", &["| list"]),
            ("{{ m }}", &["`k`"]),
            ("{{ a > b }}", &["true and false cannot be printed"]),
            ("{% if a | num < b | num %}x{% endif %}", &["cannot compare formatted values"]),
            ("{{ (a | num) * 2 }}", &["format once at the end"]),
            ("{{ a | percent | num }}", &["already formatted"]),
            ("{{ 16.384 }}", &["`16384`", "`16.3840`"]),
            ("{% if a < 3.000 %}x{% endif %}", &["`3000`"]),
            ("{{ 1.234.567 }}", &["`1234567`"]),
            ("{{ 0,25 }}", &["decimals take a point"]),
            ("{{ a / b | round }}", &["`(a / b) | round`", "`a / (b | round)`"]),
            ("{{ a - b | percent(digits=1) }}", &["`(a - b) | percent(digits=1)`"]),
            ("{{ (a / b) | words }}", &["whole number", "| round | words"]),
            ("{{ a | num(digit=2) }}", &["no argument `digit`", "did you mean `digits`?"]),
            ("{{ a | precent }}", &["did you mean `percent`?"]),
            ("{{ a | bytes(unit='KB') }}", &["unknown byte unit"]),
            ("{{ a | safe }}", &["always text"]),
            ("{{ a / (b - 2) }}", &["divide by 0"]),
            ("{{ düğüm }}", &["`dugum`", "['düğüm']"]),
            ("{{ “a” }}", &["straight quotes"]),
            ("{{ a", &["never closes"]),
            ("{% if a %}x", &["`if` is never closed"]),
            ("{% for x in xs %}x{% endif %}", &["cannot close the `for`"]),
            ("{% set c = claim(that=false) %}", &["never be checked"]),
            ("{{ claim(that='a > b') }}", &["true or false"]),
            ("$\\frac{{z}}{b}$", &["{% raw %}"]),
        ],
    );
}

#[test]
fn a_number_that_arrives_as_text_is_not_printed_with_its_point() {
    refuses("s = \"3.14\"", &[("{{ s }}", &["`s | float`", "`s | str`"])]);
    prints("s = \"3.14\"", &[("{{ s | float }} {{ s | str }} `{{ s }}` {{ '2.4' }}", "3,14 3.14 `3.14` 2.4")]);
}

#[test]
fn a_null_result_is_refused() {
    let course = Course::of("{{ m.oran | percent }}", "[m]\ndata = \"m.json\"");
    course.write("lessons/a/m.json", r#"{"oran": null}"#).run("build").fails(&["lesson.md:1", "null"]);
}

#[test]
fn a_broken_claim_shows_its_sentence_and_names() {
    let text = "# D\n\nİlk cümle. Yük {{ m.a }}'den küçüktür.{{ claim(that=m.b < m.a, why='lower m.b') }} Son cümle.\n";
    let course = Course::of(text, "[m]\na = 3\nb = 2");
    course.run("build").ok();
    let before = course.tree("out");
    let run = course.run("build --set a.m.b=9");
    run.fails(&[
        "no longer true: Yük 3’ten küçüktür.\n",
        "lesson.md:3",
        "m.b < m.a",
        "m.b = 9",
        "m.a = 3",
        "lower m.b",
    ]);
    assert_eq!(course.tree("out"), before);
}

#[test]
fn a_claim_finds_its_sentence_wherever_it_stands() {
    for text in [
        "Önceki.\nDoğru cümle.\n{{ claim(that=false) }}\nSonraki.",
        "Önceki.\n{{ claim(that=false) }}Doğru cümle.",
        "Önceki.\n\n{{ claim(that=false) }}\nDoğru cümle.",
        "- Önceki.\n- Doğru{{ claim(that=false) }} cümle. Sonraki.",
    ] {
        Course::of(text, "").run("build").fails(&["no longer true: Doğru cümle.\n"]);
    }
}

#[test]
fn a_claim_that_explains_a_later_error_is_what_is_reported() {
    let course = Course::of("Yazma vardır.{{ claim(that=n > 0) }}\nOran {{ 5 / n }} olur.", "n = 0");
    course.run("build").fails(&["Yazma vardır."]).omits(&["divide"]);
}

#[test]
fn habits_from_other_languages_work_or_say_what_to_write() {
    prints(
        "",
        &[
            (
                "{{ 3e-7 }} {{ -1e7 }} {{ 1_000_000 }} {{ [3, 4] | mean }} {{ -(2 ** 2) }}",
                "0,0000003 -10.000.000 1.000.000 3,5 -4",
            ),
            (
                "{{ 0.12345 | round(precision=4) }} {{ (0.29 * 100) | round(method='floor') }} {{ (0.07 * 100) | round(method='ceil') }}",
                "0,1235 29 7",
            ),
            ("{{ 'evet' if 'Çorum' < 'Zonguldak' and 0 | num(digits=1) == 0 else 'hayır' }}", "evet"),
            (
                "{% for k, v in [{'b': 'Ege'}, {'b': 'Van'}, {'b': 'Ege'}, {'b': 'Ada'}] | group_by(attribute='b') %}{{ k }}{{ v | length }};{% endfor %}",
                "Ege2;Van1;Ada1;",
            ),
            ("{{ 90 | unit(name='°') }}'de {{ 5000 | bytes | upper }}", "90°’de 4,9 KiB"),
            ("{% set t = 0 %}{% for x in [1, 2] if true else [] %}{% set_global t = t + x %}{% endfor %}{{ t }}", "3"),
        ],
    );
    refuses(
        "x = 2\nxs = [1]",
        &[
            ("{{ -x ** 2 }}", &["`-(a ** b)`"]),
            ("{{ max(a=1) }}", &["`values | max`"]),
            ("{{ x ? 1 : 2 }}", &["a if test else b"]),
            ("{{ 'a' + 'b' }}", &["`~`"]),
            ("{% for r in xs if r > 0 %}{% endfor %}", &["takes no `if`"]),
            ("{% set t = 0 %}{% for r in xs %}{% set t = t + r %}{% endfor %}", &["`set_global`"]),
            ("{{ [1, none] | sum }}", &["item 2", "is not none"]),
            ("{{ 'Kaldı: {{ x }}' if x > 1 else 'hiç' }}", &["not filled in"]),
            ("{% component k(a=3.000) %}{% endcomponent %}", &["`3000`"]),
            ("{% component k() %}{{ x }}{% endcomponent %}{{ <k /> }}", &["only its own arguments"]),
        ],
    );
}

#[test]
fn formatted_values_cannot_mislead_a_test_or_a_verb() {
    refuses(
        "",
        &[
            ("{% if 0 | percent %}x{% endif %}", &["already in print"]),
            ("{% set q %}var{% endset %}{{ claim(that=q != 'var') }}", &["already in print"]),
            ("{{ claim(that=0.5 | percent != 0.5) }}", &["bare number"]),
            ("{{ change(from=2 | unit(name='s'), to=500 | unit(name='ms')) }}", &["same unit and digits"]),
            ("{{ change(from=2 | unit(name='GB'), to=500 | unit(name='MB')) }}", &["same unit and digits"]),
            ("{{ change(from=1.04 | num(digits=1), to=1.01 | num(digits=2)) }}", &["same unit and digits"]),
            ("%{{ 0.12 | percent }}", &["both typed and printed"]),
        ],
    );
}
