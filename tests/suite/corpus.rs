//! Suffixed numbers from real text, and ICU's number words. Their licences keep them out of this repository, so these
//! run only on request: `DERS_TURKISH_CORPUS=FOLDER cargo test -- --ignored corpus`.

use crate::driver::prints;

fn rows(file: &str) -> Vec<Vec<String>> {
    let folder = std::env::var("DERS_TURKISH_CORPUS").expect("DERS_TURKISH_CORPUS names the corpus folder");
    let text = std::fs::read_to_string(format!("{folder}/{file}")).unwrap();
    let rows: Vec<Vec<String>> = text
        .lines()
        .filter(|line| !line.starts_with('#'))
        .skip(1)
        .map(|line| line.split('\t').map(str::to_owned).collect())
        .collect();
    assert!(rows.len() > 100);
    rows
}

#[test]
#[ignore = "needs the corpus"]
fn suffixes_on_digits() {
    let case = |row: &Vec<String>| {
        let [written, value, decimals, chain, suffix, ..] = &row[..] else { panic!("{row:?}") };
        let expression = match written {
            _ if written.starts_with('%') => format!("({value} / 100) | percent(digits={decimals})"),
            _ if written.contains('.') => format!("{value} | num(digits={decimals})"),
            _ => format!("{value} | plain(digits={decimals})"),
        };
        // One writer left a percentage ungrouped, which `percent` never does.
        (format!("{{{{ {expression} }}}}'{chain}"), format!("{}’{suffix}", written.replace("%4576", "%4.576")))
    };
    prints("", &rows("suffixes.tsv").iter().map(case).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs the corpus"]
fn suffixes_on_words() {
    let case = |row: &Vec<String>| (format!("{{{{ {} | words }}}}'{}", row[1], row[3]), row[0].clone());
    prints("", &rows("words.tsv").iter().map(case).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs the corpus"]
fn cardinals_and_ordinals() {
    let case = |row: &Vec<String>| {
        (format!("{{{{ {0} | words }}}}, {{{{ {0} | words }}}}'nci", row[0]), format!("{}, {}", row[1], row[2]))
    };
    prints("", &rows("spellout.tsv").iter().map(case).collect::<Vec<_>>());
}
