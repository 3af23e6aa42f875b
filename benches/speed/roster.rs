//! A hundred students' PDFs of a one-page exercise, with the key, and then a thousand.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::measure::{compare, ders, measure, remove};

const STUDENTS: usize = 100;
const LESSON: &str = "# Bileşik Faiz\n\n\
    {{ knob(name='anapara', values=range(start=1000, end=21000, step_by=500), hidden=true) }}\n\
    {{ knob(name='yil', values=range(start=2, end=12), hidden=true) }}\n\n\
    > [!ALIŞTIRMA] Birikim\n\
    > Yatırılan {{ anapara }} lira, yıllık {{ oran | percent }} bileşik faizle {{ yil | words }} yıl bekliyor.\n\
    > Birikimi $S = A (1 + r)^n$ bağıntısıyla bulun.\n\n\
    > [!ÇÖZÜM]\n\
    > Birikim {{ answer(value=(anapara * (1 + oran) ** yil) | unit(name='TL', digits=0), tolerance=0.01) }}'dir.\n";

pub(crate) fn roster(scratch: &Path) {
    if let Some(missing) = ["pandoc", "typst"].iter().find(|it| Command::new(it).arg("--version").output().is_err()) {
        return println!("skipped: {missing} is not on the PATH");
    }
    let lesson = scratch.join("lessons/faiz");
    fs::create_dir_all(&lesson).unwrap();
    fs::write(lesson.join("lesson.md"), LESSON).unwrap();
    fs::write(lesson.join("params.toml"), "anapara = 5000\nyil = 3\noran = 0.12\n").unwrap();

    let export = |count: usize| {
        let students: String = (0..count).map(|at| format!("{};Işıl Çağlar\n", 20_260_001 + at)).collect();
        fs::write(scratch.join("sinif.csv"), format!("Numara;Ad Soyad\n{students}")).unwrap();
        remove(&scratch.join("sinav"));
        let cost = measure(ders(scratch, &["export", "--format", "pdf", "--roster", "sinif.csv", "--out", "sinav"]));
        assert_eq!(glob::glob(scratch.join("sinav/*/*.pdf").to_str().unwrap()).unwrap().count(), 2 * count);
        cost
    };
    let (small, large) = compare(3, || export(STUDENTS), || export(10 * STUDENTS));
    println!("{STUDENTS} students' sheets and their key: {small} (target 15 s)");
    println!(
        "ten times the students: {large}: {:.1}× the time and {:.1}× the memory (target 12× each)",
        large.seconds / small.seconds,
        large.mebibytes / small.mebibytes,
    );
}
