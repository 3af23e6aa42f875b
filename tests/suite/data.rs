//! `data` runs: tables as spreadsheets save them, and JSON.

use serde_json::{Value, json};

use crate::driver::{Course, Run};

fn read(file: &str, content: impl AsRef<[u8]>, keys: &str) -> Run {
    Course::of("", &format!("[m]\ndata = \"{file}\"\n{keys}"))
        .write(&format!("lessons/a/{file}"), content)
        .run("values a")
}

#[track_caller]
fn rows(content: impl AsRef<[u8]>, keys: &str) -> Value {
    read("m.csv", content, keys).ok().json()["m"]["rows"].take()
}

#[test]
fn every_way_of_saving_one_table_reads_the_same() {
    let expected = json!([{ "Şube": "Kadıköy", "Ödünç sayısı": 1234.5, "Pay": 0.125 }, { "Şube": "Muğla", "Ödünç sayısı": -7, "Pay": null }]);
    let turkish = "Şube;Ödünç sayısı;Pay\nKadıköy;1.234,5;%12,5\nMuğla;-7;\n";
    for saved in [
        turkish.to_owned(),
        format!("\u{feff}{}", turkish.replace('\n', "\r\n")),
        format!("Şube raporu;;\nHazırlayan: kütüphane\n;;\n\n{}", turkish.replace("\nMuğla", "\n;;\n\nMuğla")),
        format!("sep=;\n{turkish}"),
        turkish.replace(';', "\t"),
        turkish.replace(';', " ; ").replace("ğ", "g\u{306}"),
        turkish.replace('\n', ";;\n").replace("Ödünç sayısı", "\"Ödünç\nsayısı\""),
        turkish.replace("1.234,5", "1\u{a0}234,50").replace("%12,5", "12,5 %").replace('-', "−"),
        turkish.replace("1.234,5", "1,2345E+03"),
        "Şube,Ödünç sayısı,Pay\nKadıköy,1234.5,0.125\nMuğla,-7,".to_owned(),
        "Şube,Ödünç sayısı,Pay\nKadıköy,\"1,234.5\",12.5%\nMuğla,-7,".to_owned(),
        "Rapor\n\nŞube,Ödünç sayısı,Pay\nKadıköy,\"1234,5\",\"%12,5\"\nMuğla,-7,".to_owned(),
    ] {
        assert_eq!(rows(&saved, ""), expected, "{saved}");
    }
    assert_eq!(rows(encoding_rs::WINDOWS_1254.encode(turkish).0, "encoding = \"windows-1254\""), expected);
}

#[test]
fn one_column_codes_and_years() {
    assert_eq!(rows("süre\n1,5\n2,25\n3\n", ""), json!([{ "süre": 1.5 }, { "süre": 2.25 }, { "süre": 3 }]));
    assert_eq!(
        rows("kod;gün\n007;01.02.2027\n120;03.02.2027\n340;04.02.2027", "")[1],
        json!({ "kod": "120", "gün": "03.02.2027" })
    );
    assert_eq!(rows("il;2025;2026\nVan;5;6", ""), json!([{ "il": "Van", "2025": 5, "2026": 6 }]));
}

#[test]
fn money_truth_and_long_codes() {
    let saved = "f;d;hesap;n\n₺1.234,50;DOĞRU;12345678901234567891;1.204\n₺92,00;YANLIŞ;12345678901234567892;2.500";
    assert_eq!(rows(saved, "")[0], json!({ "f": 1234.5, "d": true, "hesap": "12345678901234567891", "n": 1204 }));
    assert_eq!(rows("ad,etiket\na,x;y\nb,z;w\nc,k;l", "")[0], json!({ "ad": "a", "etiket": "x;y" }));
}

#[test]
fn what_is_ambiguous_names_the_key_that_settles_it() {
    let thousands = "ad;n\na;1.234\nb;2.500\n";
    read("m.csv", thousands, "").fails(&["m.csv:2", "`1.234` in the column `n` is ambiguous", "decimal = \",\""]);
    assert_eq!(
        [&rows(thousands, "decimal = \",\"")[0]["n"], &rows(thousands, "decimal = \".\"")[0]["n"]],
        [&json!(1234), &json!(1.234)]
    );
    read("m.csv", b"ad;n\nMu\xf0la;1\n", "").fails(&["m.csv:2", "not UTF-8", "encoding = \"windows-1254\""]);
    read("m.csv", "ad;n\nMuğla;1\n", "encoding = \"windows-1254\"").fails(&["is UTF-8"]);
    let mixed = "ad;n\na;1\n\nb;yok\nc;3\n";
    read("m.csv", mixed, "").fails(&["m.csv:4", "`yok` in the column `n`", "text_columns = [\"n\"]"]);
    assert_eq!(rows(mixed, "text_columns = [\"n\"]")[0]["n"], "1");
    let totalled = "ad;n\na;1\nTOPLAM;1\n";
    read("m.csv", totalled, "").fails(&["m.csv:3", "total_row"]);
    assert_eq!(rows(totalled, "total_row = \"drop\""), json!([{ "ad": "a", "n": 1 }]));
    assert_eq!(rows(totalled, "total_row = \"keep\"")[1]["ad"], "TOPLAM");
    read("m.csv", "1;2\n3;4\n", "").fails(&["m.csv:1", "header_line"]);
    assert_eq!(rows("1;2\n3;4\n", "header_line = 1"), json!([{ "1": 3, "2": 4 }]));
}

#[test]
fn nothing_is_silently_misread() {
    let cases: [(&str, &[&str]); 14] = [
        ("ad;n\na;1,5\nb;2.5\n", &["m.csv:3", "decimal comma"]),
        ("ad,n\na,1\nb,2,5\nc,3\n", &["m.csv:3", "decimal comma splits a cell"]),
        ("ad,n\na,1,5\nb,2,5\nc,3,5\n", &["m.csv:2", "has 3 cells, but the header has 2"]),
        ("ad;n;k\na;1;2\nb;2\n", &["m.csv:3", "has 2 cells"]),
        ("ad;n;n\na;1;2\n", &["repeats the name `n`"]),
        ("ad;;k\na;1;2\nb;3;4\n", &["m.csv:1", "column 2 has values but no name"]),
        ("ad;n\na;%5\nb;7\n", &["m.csv:3", "has no `%`"]),
        ("n;ad\n1;\"a\n2;b\n3;c\n", &["m.csv:2", "never closes"]),
        ("\n", &["is empty"]),
        ("ad;x\n\"a;5\n\"b;6\nc;7\n", &["m.csv:2", "closes in the middle of a cell"]),
        ("ad\nAli, Veli\nCan, Su\nEk, Bu\n", &["m.csv:1", "header_line"]),
        (";Bölge\nAnkara;İç\nRize;Karadeniz\n", &["m.csv:1", "header_line"]),
        ("İl;Bölge\nAnkara;\nRize;Karadeniz;fazla\n", &["m.csv:1", "header_line"]),
        ("ad;fiyat\na;5 TL\nb;$6\n", &["m.csv:3", "has no `TL`"]),
    ];
    for (content, words) in cases {
        read("m.csv", content, "").fails(words);
    }
    read("m.xlsx", "PK", "").fails(&["CSV UTF-8"]);
    read("m.csv", "a\n1", "decimals = \",\"").fails(&["did you mean `decimal`?"]);
}

#[test]
fn json_files() {
    assert_eq!(read("m.json", "\u{feff}{\"a\": [0.1]}", "").ok().json()["m"]["a"], json!([0.1]));
    assert_eq!(read("m.json", "[{\"a\": 1}]", "").ok().json()["m"]["rows"], json!([{ "a": 1 }]));
    read("m.json", "{\n\"a\": 1,5}", "").fails(&["m.json:2", "not JSON"]);
}
