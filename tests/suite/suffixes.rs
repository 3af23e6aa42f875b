//! Suffixes and clitics after values.

use ders::turkish::reading::{Kind, Reading, Readings, attach};
use ders::turkish::suffix::Chain;

use crate::driver::{Course, prints, refuses};

/// `chain` after each value, joined by spaces.
fn after(values: &[&str], chain: &str) -> String {
    values.iter().map(|value| format!("{{{{ {value} }}}}{chain}")).collect::<Vec<_>>().join(" ")
}

#[test]
fn any_variant_of_a_suffix_follows_the_value() {
    let values = ["8709", "3", "40", "1000"];
    let cases =
        ["'den", "'tan", "’dan", "‘ten"].map(|chain| (after(&values, chain), "8.709’dan 3’ten 40’tan 1.000’den"));
    prints("", &cases);
}

#[test]
fn chains() {
    prints(
        "",
        &[
            ("{{ 4 }}'sinde {{ 6 }}'liktir {{ 9 }}'nci {{ 5 }}'ydi", "4’ünde 6’lıktır 9’uncu 5’ti"),
            ("{{ 6 }}'ündekilerdenmiş {{ 40 }}'nciliklerindeyken", "6’sındakilerdenmiş 40’ıncılıklarındayken"),
            ("{{ 10 }}'liğinin {{ 3 }}'siz {{ 30 }}'mizinki {{ 7 }}'unuzla", "10’luğunun 3’süz 30’umuzunki 7’nizle"),
            ("{{ 100 }}'yse {{ 60 }}'yle {{ 2 }}'er {{ 1000000 }}'dekine", "100’se 60’la 2’şer 1.000.000’dakine"),
            ("{{ 0 }}'yi {{ 90 }}'lerinden {{ 1000000000 }}'ye {{ 4 }}'DEN", "0’ı 90’larından 1.000.000.000’a 4’TEN"),
            ("x {{ 3 }}.'si {{ 6 }}.'de {{ 10 }}.'ye", "x 3.’sü 6.’da 10.’ya"),
        ],
    );
}

#[test]
fn fractions_and_negatives() {
    prints(
        "",
        &[
            (
                after(&["3.2 | num(digits=2)", "3.06", "3 | num(digits=2)", "3.2"], "'ye"),
                "3,20’ye 3,06’ya 3,00’a 3,2’ye",
            ),
            (after(&["0.1 | num(digits=3)", "0.0013", "2.6 | num(digits=2)"], "'de"), "0,100’de 0,0013’te 2,60’ta"),
            (after(&["-40", "-0.5", "-0.09 | percent", "1960 | plain"], "'nin"), "-40’ın -0,5’in -%9’un 1960’ın"),
        ],
    );
}

#[test]
fn number_words_take_no_apostrophe() {
    prints(
        "",
        &[
            (
                "{{ 4 | words }}'si {{ 6 | words }}'si {{ 6 | words }}'şer {{ 14 | words }}şer",
                "dördü altısı altışar on dörder",
            ),
            ("{{ 4 | words }}den {{ 40 | words }}ye {{ 4 | words | upper }}'si", "dörtten kırka DÖRDÜ"),
            ("{{ 0.04 | percent | words }}'sinde **{{ 4 | words }}**'ye", "yüzde dördünde **dörde**"),
        ],
    );
}

#[test]
fn units_labels_and_names() {
    prints(
        "",
        &[
            (
                "{{ 5000000 | bytes(unit='MB') }}'tan {{ 3 | unit(name='ms') }}'den {{ 3 | unit(name='kg') }}'den",
                "5,0 MB’den 3 ms’den 3 kg’dan",
            ),
            ("{{ 2 | unit(name='sa') }}'de {{ ('en çok ' ~ (2048 | bytes)) }}'yi", "2 sa’te en çok 2,0 KiB’yi"),
            (
                "{{ 'T1' }}'ye {{ 'Ankara' }}'ye {{ 'FNV-1a' }}'de {{ 'CRC16' }}'yle {{ 'Sinop' }}'de",
                "T1’e Ankara’ya FNV-1a’da CRC16’yla Sinop’ta",
            ),
            (
                "{{ 'ABD' }}'ye {{ 'TÜBİTAK' }}'ye {{ 'Kemal' }}'ye {{ 'Merkez Şubesi' }}'de",
                "ABD’ye TÜBİTAK’a Kemal’e Merkez Şubesi’nde",
            ),
            ("{{ [3, 40] | list }}'den {{ '2.4.10' }}'de", "3 ve 40’tan 2.4.10’da"),
        ],
    );
    let course = Course::of(
        "{{ 5000000 | bytes(unit='MB') }}'den {{ 'Google' }}'ye {{ 'Kız Kulesi' }}'de {{ 'Ege Sahili' }}'ye",
        "",
    );
    course
        .write("lessons/course.toml", "[units]\nMB = \"megabayt\"\nGoogle = \"gugıl\"\n\"Ege Sahili\" = \"sahili-n\"");
    assert_eq!(course.markdown(), "5,0 MB’tan Google’a Kız Kulesi’nde Ege Sahili’ne");
}

#[test]
fn clitics() {
    prints(
        "",
        &[
            (
                "{{ 6 }} de, {{ 6 }}'si mi, {{ 5 }} da, {{ 40 }} te, {{ 9 }} midir",
                "6 da, 6’sı mı, 5 de, 40 da, 9 mudur",
            ),
            (
                "{{ 'kitap' }} de, **{{ 10 }}** miydi, {{ 6 }} defa, {{ 3 }} müdür",
                "kitap da, **10** muydu, 6 defa, 3 müdür",
            ),
        ],
    );
}

#[test]
fn closers_and_silent_tags_may_stand_between() {
    prints(
        "",
        &[
            ("**{{ 3 }}**'den _{{ 6 }}_'ye `{{ 40 }}`'de $n = {{ 9 }}$'yi", "**3**’ten _6_’ya `40`’ta $n = 9$’u"),
            ("{{ 3 }}{{ claim(that=true) }}{# not #}{% if true %}'den{% endif %}", "3’ten"),
            ("{% if false %}{{ 6 }}{% else %}{{ 5 }}{% endif %}'si", "5’i"),
            ("{% set x %}{{ 40 }}{% endset %}{{ x }}'ye", "40’a"),
            (
                "[{{ 6 }}](https://example.org)'ye '{{ 6 }}' `f('{{ 6 }}'x)`",
                "[6](https://example.org)’ya '6' `f('6'x)`",
            ),
        ],
    );
}

#[test]
fn doubtful_suffixes_are_errors() {
    refuses(
        "ad = \"kayıt\"",
        &[
            ("{{ 6 }}'i", &["`'yi`", "`'si`"]),
            ("{{ 6 }}'ü", &["two ways"]),
            ("{{ 6 }}'xyz", &["unknown suffix"]),
            ("{{ 6 }}'dende", &["unknown suffix"]),
            ("{{ 6 }}den", &["needs an apostrophe"]),
            ("{{ ad | title }}'ye", &["common noun", "`\"Kayıt\" = \"kayd-ı\"`", "{{ ad | title }} türüne"]),
            ("{{ 'Şehir' }}'ye", &["`\"Şehir\" = \"şehir\"` for a name"]),
            ("{{ 'su' }}'nin", &["common noun"]),
            ("{{ 3 | unit(name='mSv') }}'den", &["“mSv”", "[units]"]),
            ("{{ 3 | unit(name='oz') }}'den", &["“oz”", "[units]"]),
            ("{{ 3 | unit(name='fersat') }}'ye", &["`fersat = \"fersat-ı\"`", "`fersat = \"fersad-ı\"`"]),
            ("{{ 3 | unit(name='iş günü') }}'lik", &["is a compound"]),
            ("{{ 'Thoreau' }}'ye", &["not spelled like a Turkish word", "`Thoreau = \"thoreau\"`"]),
            ("{{ 'Thoreau' | upper }} de", &["not spelled like a Turkish word"]),
            ("{{ 'Jane Lane' }}'ye", &["“Lane”"]),
            ("{{ 'Ege Sahili' }}'ye", &["\"Ege Sahili\" = \"sahili-n\""]),
        ],
    );
}

#[test]
fn names_follow_their_own_rules() {
    prints(
        "",
        &[
            (
                after(
                    &["'Eminönü'", "'Zeytinburnu'", "'Gölbaşı'", "'İnönü'", "'Doğu Anadolu'", "'Atatürk Barajı'"],
                    "'de",
                ),
                "Eminönü’nde Zeytinburnu’nda Gölbaşı’nda İnönü’de Doğu Anadolu’da Atatürk Barajı’nda",
            ),
            (
                after(&["'Faz II'", "'XIX'", "'14:00'", "'14:30'", "'ASCII'", "'Meral'", "'Erdal'"], "'de"),
                "Faz II’de XIX’da 14:00’te 14:30’da ASCII’de Meral’de Erdal’da",
            ),
            (
                after(&["'Kars' | upper", "['Van', 'Kayseri'] | list", "['Van', 'Bolu'] | join(sep=', ')"], "'de"),
                "KARS’ta Van ve Kayseri’de Van, Bolu’da",
            ),
            (
                "{{ 'Ankara' }}'li {{ 'İzmir' }}lı {{ 'ABD' }}'li {{ 'sinyal' }} da".to_owned(),
                "Ankaralı İzmirli ABD’li sinyal de",
            ),
        ],
    );
}

#[test]
fn the_author_s_own_words_take_harmony_too() {
    prints(
        "",
        &[
            (
                "{{ 'düşük' if true else 'az' }}dır, {{ change(from=2, to=1) }}dı, {{ 'gel' if true else 'al' }}in",
                "düşüktür, 2’den 1’e inerdi, gelin",
            ),
            ("{{ 6 }}'ydiyse {{ 3 }}'ydik {{ 9 }}'desiniz", "6’ydıysa 3’tük 9’dasınız"),
        ],
    );
    refuses(
        "",
        &[("{{ 'Yalnız ' ~ 6 ~ \"'si\" }}", &["inside a string"]), ("{{ 0.25 | percent }}'nde", &["unknown suffix"])],
    );
}

#[test]
fn near_misses_in_typing_are_still_inflected() {
    prints(
        "",
        &[
            (
                r"{{ 6 }}´den {{ 6 }}ʼden {{ 6 }} 'den {{ 6 }}\'den ({{ 6 }})'den “{{ 6 }}”'den",
                "6’dan 6’dan 6’dan 6’dan (6)’dan “6”’dan",
            ),
            ("$2^{ {{ 10 }} }$'den {{ 6 }} 'de' sözü", "$2^{ 10 }$’dan 6 'de' sözü"),
            (
                "x {{ 6 }}. mi, {{ 5 }}. da, {{ 6 }} **de**, {{ 6 }}&nbsp;de, {{ 6 }} DE, {{ 6 }} müdür?",
                "x 6. mı, 5. de, 6 **da**, 6&nbsp;da, 6 DA, 6 mıdır?",
            ),
            ("> {{ 6 }}\n> de", "> 6\n> da"),
            ("<div>{{ 6 }} de {{ 3 }}'den</div>", "<div>6 da 3’ten</div>"),
            ("{{ 6 }}[^a]'den\n\n[^a]: Not.", "6[^a]’dan\n\n[^a]: Not."),
        ],
    );
}

/// Each text takes `chain` as shown: `Bolu’ya` for `Bolu`.
#[track_caller]
fn texts_take(chain: &str, inflected: &[&str]) {
    let case =
        |right: &&str| (format!("x {{{{ '{}' }}}}{chain}", right.split('’').next().unwrap()), format!("x {right}"));
    prints("", &inflected.iter().map(case).collect::<Vec<_>>());
}

#[test]
fn foreign_names_are_read_from_a_list_or_by_a_sure_ending() {
    texts_take("'ye", &["Google’a", "YouTube’a", "Isaac Newton’a", "Rousseau’ya", "SourceHub’a", "numpy’a"]);
    texts_take("'nin", &["Kandinsky’nin", "Wittgenstein’ın", "Heidelberg’in", "Puccini’nin", "Chebyshev’in"]);
}

#[test]
fn compounds_are_told_from_names_that_end_alike() {
    texts_take("'ye", &["Orta Doğu’ya", "Mesnevi’ye", "Zeynep Kuyucu’ya", "Gelibolu’ya"]);
    texts_take("'de", &["Fourier Analizi’nde", "Sarayburnu’nda", "Gözlemevi’nde", "Kaan Hacıoğlu’nda"]);
}

#[test]
fn capitals_are_read_as_a_word_or_by_letter() {
    texts_take("'de", &["KARS’ta", "TCDD’de", "SALI’da", "API’de", "TOBB’da", "AİHM’de", "MICROSOFT’ta", "A.Ş.’de"]);
    prints(
        "ad = \"ELİF KUYUCU\"",
        &[
            ("{{ ad | title }}'ye {{ ad | lower | title }}'nin", "Elif Kuyucu’ya Elif Kuyucu’nun"),
            ("{{ 'TCDD VE TÜBİTAK İÇİN II. PROGRAM' | title }}", "TCDD ve TÜBİTAK İçin II. Program"),
            ("{{ 'NoSQL ve KOSBİ' | title }}, {{ 'ali YILMAZ' | title }}", "NoSQL ve KOSBİ, Ali Yılmaz"),
            ("{{ 'INTEL' | title }}, {{ 'izmir' | capitalize }}'de", "Intel, İzmir’de"),
        ],
    );
}

#[test]
fn times_powers_and_fractions_are_read_by_their_last_number() {
    texts_take("'de", &["08.30-16.00’da", "14:40:00’ta", "Cilt V’te", "Model X’te", "¾’te", "CO₂’de", "x³’te"]);
    texts_take("'dir", &["6,63 × 10⁻³⁴’tür", "2¹⁰’dur", "O(1)’dir"]);
}

#[test]
fn units_that_are_words_take_no_apostrophe() {
    let cases = [
        ("dakika", "'den", "dakikadan"),
        ("gün", "lik", "günlük"),
        ("milyon", "'ye", "milyona"),
        ("saat", "ye", "saate"),
        ("kişi", "'nin", "kişinin"),
        ("bayt", "'den", "bayttan"),
        ("yaprak", "'ye", "yaprağa"),
        ("mühür", "'ye", "mühre"),
        ("şık", "'ye", "şıkka"),
        ("glikol", "'den", "glikolden"),
        ("yaprak", "'de", "yaprakta"),
        ("adet", "'ye", "adede"),
        ("kayıt", "'si", "kaydı"),
        ("hat", "'nin", "hattın"),
        ("fersat", "'den", "fersattan"),
        ("ışık yılı", "'ye", "ışık yılına"),
        ("istek/gün", "'ye", "istek/güne"),
        ("m/s", "'ye", "m/s’ye"),
        ("km/sa", "'de", "km/sa’te"),
        ("kg/m³", "'ye", "kg/m³’e"),
        ("°C", "'de", "°C’de"),
        ("byte", "'ye", "byte’a"),
    ];
    let case = |(unit, chain, right)| (format!("{{{{ 3 | unit(name='{unit}') }}}}{chain}"), format!("3 {right}"));
    prints("", &cases.map(case));
    prints(
        "",
        &[
            ("{{ change(from=8 | unit(name='dakika'), to=3 | unit(name='dakika')) }}", "8 dakikadan 3 dakikaya iner"),
            ("**{{ 3 | unit(name='renk') }}**'ye, “{{ 3 | unit(name='renk') }}”'ye", "**3 renge**, “3 renk”e"),
            (
                "{{ 3 | unit(name='kitap') | words | upper }}'ye, {{ ['kalem', 'şehir'] | list }}'ye",
                "ÜÇ KİTABA, kalem ve şehre",
            ),
        ],
    );
}

#[test]
fn a_course_says_how_a_word_changes() {
    let course = Course::of(
        "{{ 8 | unit(name='dakika') }}'den {{ 3 | unit(name='fersat') }}'ye {{ 2 | unit(name='rekat') }}'ye \
         {{ 'Kayıt' }}'ye {{ 'Thoreau' }}'ye {{ 5 | unit(name='TL/MB') }}'den",
        "",
    );
    let readings = "dakika = 'dakika'\nfersat = 'fersad-ı'\nrekat = 'rekat-i'\n'Kayıt' = 'kayd-ı'\nThoreau = 'toro'";
    course.write("lessons/course.toml", format!("[units]\n{readings}\nMB = 'megabayt'"));
    assert_eq!(course.markdown(), "8 dakikadan 3 fersada 2 rekate Kayda Thoreau’ya 5 TL/MB’tan");
}

#[test]
fn the_library_inflects_rounded_amounts_powers_and_fractions() {
    for (text, kind, chain, right) in [
        ("yaklaşık 2,5 milyon", Kind::Unit, "ye", "yaklaşık 2,5 milyona"),
        ("3 bin", Kind::Unit, "ye", "3 bine"),
        ("4 milyar", Kind::Unit, "si", "4 milyarı"),
        ("yaklaşık 40", Kind::Unit, "den", "yaklaşık 40’tan"),
        ("6,63 × 10⁻³⁴", Kind::Number, "dir", "6,63 × 10⁻³⁴’tür"),
        ("3 × 10²", Kind::Number, "ye", "3 × 10²’ye"),
        ("üçte bir", Kind::Words, "si", "üçte biri"),
        ("beşte dört", Kind::Words, "si", "beşte dördü"),
        ("yarı", Kind::Words, "sinden", "yarısından"),
        ("çeyrek", Kind::Words, "si", "çeyreği"),
    ] {
        let reading = Reading::of(text, kind, &Readings::new()).unwrap();
        assert_eq!(attach(text, &reading.inflect(text, &Chain::parse(chain).unwrap()).0), right);
    }
}
