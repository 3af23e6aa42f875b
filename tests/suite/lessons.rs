//! The repository's own lessons and its example course.

use std::path::Path;

use crate::driver::{Course, ROOT, has, lacks, tree};

fn built(settings: &str) -> [String; 2] {
    let course = Course::copy_of("");
    let settings: String =
        settings.split(' ').filter(|setting| !setting.is_empty()).map(|setting| format!(" --set {setting}")).collect();
    course
        .run(&format!(
            "build {}",
            settings.replace(" k.", " kumeleme.cluster.").replace(" h.", " karma-yapilar.store.")
        ))
        .ok()
        .omits(&["warning"]);
    ["kumeleme", "karma-yapilar"].map(|name| course.read(&format!("out/markdown/{name}.md")))
}

#[test]
fn the_committed_output_is_a_fresh_build() {
    let course = Course::copy_of("");
    course.run("build").ok();
    assert!(course.tree("out") == tree(&Path::new(ROOT).join("out")), "run `cargo run --release -- build`");
    let loaded = ["kumeleme.html", "assets/style.css", "assets/site.js", "assets/search.js", "assets/search-index.js"];
    assert!(loaded.iter().map(|file| course.read(&format!("out/html/{file}")).len()).sum::<usize>() <= 150_000);
}

#[test]
fn the_lessons_show_the_reference_figures() {
    let [cluster, hash] = built("");
    has(
        &cluster,
        &["%11,43’ü", "8.709’dan 6’ya", "1.539,6 KiB’den 2.899,0 KiB’ye", "3,006’dan 2,323’e", "Altı düğümün dördü"],
    );
    has(&hash, &["280 - 43 = 237", "939.972’den 699.986’ya", "2,13’ten 3,20’ye", "%53,1", "%137,8’dir"]);
}

#[test]
fn the_wording_follows_the_results() {
    let [cluster, hash] = built("k.hash=crc16 h.threshold=256 h.field_overhead=16");
    has(&cluster, &["Altı düğümün ikisi", "işlemlerin hiçbiri tek düğümde kalmaz"]);
    has(&hash, &["Hiçbir kayıt eşiği aşmadığından", "112 - 43 = 69"]);
    let [cluster, hash] = built("k.slots=1024 k.node_counts=[8,2,5] h.threshold=6");
    has(&cluster, &["iki, beş ve sekiz düğüme"]);
    lacks(&cluster, &["sıfır", "düğümün sıfırı"]);
    has(&hash, &["Bütün kayıtlar eşiği aştığından"]);
}

#[test]
fn nearly_every_plausible_setting_builds() {
    let reports = Course::copy_of("").run("vary --runs 200 --format json").ok().json();
    assert_eq!(reports["lessons"].as_array().unwrap().len(), 2);
    for report in reports["lessons"].as_array().unwrap() {
        assert!(report["built"].as_u64().unwrap() >= 190 && report["errors"] == serde_json::json!([]), "{report:#}");
    }
}

#[test]
fn the_example_course_builds_from_its_program_and_its_spreadsheet() {
    let course = Course::copy_of("examples/kuyruk-kursu");
    course.run("build").ok();
    course.run("check").ok();
    has(&course.read("out/markdown/kuyruk.md"), &["6’dan 27’ye çıkınca", "%10’unda boştadır", "def ortalama_bekleme"]);
    has(
        &course.read("out/markdown/olcum.md"),
        &["toplam 5.660 okur", "| Salı | 986 | 2,3 dk |", "cuma günü görülür ve 5,8 dk’dır", "(kuyruk.md#bekleme)"],
    );
}
