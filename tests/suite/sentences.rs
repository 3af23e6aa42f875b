//! Sentences with no claim: what they are read to say, and the phrases and digits that keep them true.

use crate::driver::{Course, has, prints, refuses};

const PARAMS: &str = "az = 10\ncok = 30\nalti = 6\nsifir = 0\npay = 0.1\nbuyuk = 1200000";

#[test]
fn a_sentence_that_its_values_contradict_stops_the_first_build() {
    let untrue: &[&str] = &["is not true"];
    refuses(
        PARAMS,
        &[
            ("Bellek {{ az }}'den {{ cok }}'ye iner.", &["Bellek 10’dan 30’a iner.", "change("]),
            ("Süre {{ cok }} saniyeden {{ az }} saniyeye yükselmiştir.", untrue),
            ("Fiyat {{ cok }} liradan {{ az }} liraya artacak.", untrue),
            ("Değer {{ cok }} ile {{ az }} arasındadır.", &["between("]),
            ("{{ alti | words }} düğümün {{ cok | words }}'si boştur.", &["portion("]),
            ("{{ alti | words }} düğümün {{ sifir | words }}'si boştur.", untrue),
            ("Sınıfta {{ az }} öğrenci var; bunların {{ cok }}'si geldi.", untrue),
            ("Kira {{ -pay | percent }} arttı.", untrue),
            ("Disk {{ (az - cok) | unit(name='ms') }} daha yavaştır.", untrue),
            ("Yükün yarısı ({{ pay | percent }}) buradadır.", untrue),
            ("Yükün çoğu ({{ pay | percent }}) buradadır.", untrue),
            ("Nüfus bir milyonu bulmaz ({{ buyuk }}).", untrue),
            ("Üstveri ({{ az }} bayt) içerikten ({{ cok }} bayt) büyüktür.", untrue),
            ("Toplam ${{ az }} + {{ cok }} = {{ alti }}$ olur.", untrue),
            ("{% if az > 0 %}Bellek {{ az }}'den {{ cok }}'ye iner.{% endif %}", untrue),
        ],
    );
}

#[test]
fn the_same_sentences_build_when_they_are_true() {
    prints(
        PARAMS,
        &[
            ("Bellek {{ cok }}'den {{ az }}'ye iner.", "Bellek 30’dan 10’a iner."),
            ("Bellek {{ az }}'den {{ cok }}'ye inmez.", "Bellek 10’dan 30’a inmez."),
            ("Değer {{ az }} ile {{ cok }} arasındadır.", "Değer 10 ile 30 arasındadır."),
            ("{{ cok | words }} düğümün {{ alti | words }}'si boştur.", "Otuz düğümün altısı boştur."),
            ("Yükün çoğu ({{ (1 - pay) | percent }}) buradadır.", "Yükün çoğu (%90) buradadır."),
            ("Nüfus bir milyonu aşar ({{ buyuk }}).", "Nüfus bir milyonu aşar (1.200.000)."),
            ("Yük {{ az }}'den {{ cok }}'ye iner mi?", "Yük 10’dan 30’a iner mi?"),
        ],
    );
}

#[test]
fn one_run_reports_every_stopped_sentence_on_its_line() {
    let text = "# Ders\n\nYük {{ az }}'den {{ cok }}'ye iner.\nDeğer {{ cok }} ile {{ az }} arasındadır.\n";
    Course::of(text, PARAMS).run("build").fails(&["lesson.md:3", "lesson.md:4"]);
}

#[test]
fn phrases_are_true_at_every_value() {
    let portion = |part| format!("Rafların {{{{ portion(part={part}, of=6, yes='boş kalır', no='boş kalmaz') }}}}.");
    prints(
        "",
        &[
            (portion(4), "Rafların dördü boş kalır."),
            (portion(6), "Rafların tamamı boş kalır."),
            (portion(0), "Rafların hiçbiri boş kalmaz."),
        ],
    );
    prints(
        "iller = [{ ad = \"Muş\", n = 3 }, { ad = \"Van\", n = 9 }]",
        &[
            ("Kira {{ change_by(from=100, to=90) }}.", "Kira %10 azalır."),
            ("Kira {{ change_by(from=100, to=125, up='yükseldi') }}.", "Kira %25 yükseldi."),
            ("Kira {{ change_by(from=100, to=100) }}.", "Kira değişmez."),
            ("Boy {{ between(values=[30, 10, 20]) }} olur.", "Boy 10 ile 30 arasında olur."),
            ("Raf {{ compare(a=2, b=3, less='daha dar') }} olur.", "Raf daha dar olur."),
            ("Nüfus {{ 2512345 | about }} olur.", "Nüfus yaklaşık 2,5 milyon olur."),
            ("Nüfus {{ 3000 | about }} olur.", "Nüfus 3 bin olur."),
            ("Payın {{ (1 / 3) | fraction }}'si gider.", "Payın üçte biri gider."),
            ("Payın {{ 0.5 | fraction }}'si gider.", "Payın yarısı gider."),
            ("Pay {{ 0.74 | fraction }} olur.", "Pay yaklaşık dörtte üç olur."),
            ("Sabit {{ 6.626e-34 | scientific }} olur.", "Sabit 6,63 × 10⁻³⁴ olur."),
            ("Hız {{ 299792458 | scientific }} olur.", "Hız 3 × 10⁸ olur."),
            ("Hız {{ 299792458 | scientific(digits=1) }} olur.", "Hız 3,0 × 10⁸ olur."),
            ("İl {{ (iller | top(by='n')).ad }}, {{ (iller | bottom(by='n')).ad }}.", "İl Van, Muş."),
            (
                "Yol {{ change(from=8 | unit(name='dakika'), to=3 | unit(name='dakika')) }}.",
                "Yol 8 dakikadan 3 dakikaya iner.",
            ),
        ],
    );
    refuses("iller = [{ n = 3 }, { n = 3 }]", &[("{{ (iller | top(by='n')).n }}", &["tie"])]);
}

#[test]
fn digits_years_and_capitals_follow_the_sentence() {
    prints(
        "r = 0.996\na = 0.504\nb = 0.496\ny = 2027\nn = 6",
        &[
            ("Oran {{ r }} olup birden küçüktür.{{ claim(that=r < 1) }}", "Oran 0,996 olup birden küçüktür."),
            ("Pay {{ a | percent }}, {{ b | percent }}'den büyüktür.", "Pay %50,4, %49,6’dan büyüktür."),
            ("Okul {{ y }} yılında açılır.", "Okul 2027 yılında açılır."),
            ("{{ n | words }} düğüm var.", "Altı düğüm var."),
        ],
    );
    let markdown = Course::of("{% set r = 29 / 30 %}Yani ${{ r }}/(1-{{ r }}) = {{ r / (1 - r) }}$.", "").markdown();
    assert_eq!(markdown, "Yani $0{,}96667/(1-0{,}96667) = 29$.");
    refuses("iller = [\"Muğla\"]", &[("Yağış {{ iller | list }} illerinde görülür.", &["illerinde"])]);
}

#[test]
fn a_printed_product_rounds_to_its_printed_result() {
    let course = Course::of("# Ders\n\n${{ n }} \\times {{ 2 / 3 }} = {{ (n * 2 / 3) | round }}$ olur.", "n = 50000");
    has(&course.markdown(), &["0{,}666667 = 33.333"]);
}
