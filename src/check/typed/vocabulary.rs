//! The word lists by which a number is judged. All are in lower case, with spaces between the words.

pub(super) struct Words(&'static str);

impl Words {
    pub(super) fn has(&self, word: &str) -> bool {
        self.0.split(' ').any(|known| known == word)
    }

    /// Whether `word` is one of them with any ending.
    pub(super) fn has_stem_of(&self, word: &str) -> bool {
        self.0.split(' ').any(|known| word.starts_with(known))
    }
}

/// Things that are numbered: `Bölüm 3`.
pub(super) const NUMBERED: Words = Words(
    "bölüm kısım ünite konu ders hafta dönem modül cilt baskı sayfa satır dipnot madde fıkra ek soru alıştırma ödev \
     problem örnek etkinlik çözüm adım aşama deney lab laboratuvar proje teorem önerme tanım kural denklem eşitlik \
     formül algoritma şekil tablo çizelge grafik harita resim belge slayt sürüm versiyon seviye düzey katman tip tür \
     grup sıra salon amfi oda derslik blok saat yıl tarih kod kodu kapı #",
);

/// After these a number is never a count: `s. 245`, `RFC 793`.
pub(super) const NUMBER_SIGNS: Words =
    Words("s ss sf no nr numara md c v port dahili tel isbn issn doi rfc iso ieee ts din mö ms m.ö m.s hicri miladi");

/// Stems before which a number is a name, a date or a credit: `404 numaralı`.
pub(super) const NAMING: Words = Words("numaralı nolu sayılı tarihli kodlu akts ects tabanı üzerinden");

/// Stems before which three or four digits are a year.
pub(super) const OF_A_YEAR: Words = Words("yılı yılları senesi dönem güz bahar");

pub(super) const MARKS: Words = Words("puan puanlık puandır p pt kredi kredilik");

/// They join the numbers of a series: `80 ve 443`.
pub(super) const JOINERS: [&str; 7] = ["-", "–", " ve ", " ile ", " ila ", " veya ", " ya da "];

/// Words after a number that do not say what it counts.
pub(super) const COUNTING_NOTHING: Words = Words(
    "ve ile ila veya ya da de ise iken için kadar gibi yerine olur olarak olan olsun oldu olup olduğu olduğuna \
     olduğundan olduğunda olurdu olmuştur idi değil değildir çıkar bulunur eder alınır tane adet",
);

/// Words before a number that say what it counts: `düğüm sayısı 6`.
pub(super) const COUNT_OF: Words = Words("sayısı sayısını adedi değeri değerini");

/// Words that open an exercise.
pub(super) const EXERCISES: Words = Words("soru alıştırma ödev problem etkinlik");

/// Words that end as an order does and set no task.
pub(super) const NO_TASK: Words =
    Words("için yakın uzun uygun gün bütün bugün yoğun bin ürün kesin unutmayın hatırlayın anımsayın düşünün");

/// Stems that make a sentence one about the running of the course.
pub(super) const COURSE_RULES: Words =
    Words("sınav vize final bütünleme yoklama devamsızlı zorunlulu ödev notunun notunda notuna teslim");

/// Stems that follow a number which the author chose: `9,8 kabul edersek`.
pub(super) const ASSUMING: Words =
    Words("kabul varsay alalım alırsak alarak alınırsa sayarsak diyelim olsun olsaydı güven anlamlılık");

/// Stems that precede a constant of nature.
pub(super) const OF_A_CONSTANT: Words = Words("sabit yerçekim avogadro");

/// Words that report a result.
pub(super) const REPORTING: Words = Words(
    "buluruz bulduk bulundu bulunmuştur çıktı çıkmıştır çıkıyor ölçtük ölçüldü ölçülür ölçülen ölçülmüştür \
     hesaplanır hesaplanan hesaplandı hesapladık hesaplanmıştır",
);

/// Words that report a result only right after it, since `bulunur` also means “there is”.
pub(super) const AFTER_A_RESULT: Words = Words("bulunur çıkar eder elde");

/// Conversions and constants that only look like results.
pub(super) const WELL_KNOWN: Words = Words(
    "0,5 0,05 0,01 1,96 2,54 2,718 3,14 3,1416 3,14159 3,6 6,02 6,022 8,314 9,8 9,81 22,4 255 273 273,15 365 1.440 \
     3.600 65.535 86.400",
);
