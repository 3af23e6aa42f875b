//! The lengths of a book's record.

pub(super) const FIELDS: u64 = 7;
pub(super) const NAME_BYTES: u64 = length("ad")
    + length("yazar")
    + length("raf")
    + length("durum")
    + length("odunc")
    + length("eklenme")
    + length("isbn");
/// Two braces, and for each field four quotes, a colon and, but for the last, a comma.
pub(super) const JSON_MARKS: u64 = 2 + 6 * FIELDS - 1;
/// For each field an equals sign and, but for the last, a semicolon.
pub(super) const PACKED_MARKS: u64 = 2 * FIELDS - 1;

const FIRST_ID: u32 = 100_000;

/// Bytes, kept small so that the catalogue stays in the processor's cache.
#[derive(Clone, Copy)]
pub(super) struct Record {
    key: u8,
    values: u8,
    loan_count: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    /// Counted from one.
    pub position: u64,
    pub name: u64,
    pub value: u64,
}

pub(super) fn key_of(book: u32) -> String {
    format!("kitap:{}", FIRST_ID + book)
}

const fn length(text: &str) -> u64 {
    text.len() as u64
}

pub(super) fn digits(number: u32) -> u64 {
    u64::from(number.checked_ilog10().unwrap_or_default()) + 1
}

impl Record {
    // region: record
    pub(super) fn of_book(book: u32) -> Self {
        let id = digits(FIRST_ID + book);
        let title = length("Kitap ") + id + length(" uzerine notlar");
        let author = length("Yazar ") + digits(book % 997);
        let shelf = length("K-") + digits(1 + book % 20) + length("-027");
        let status = length("raftaki");
        let loan_count = digits(1 + book.wrapping_mul(7919) % 4096);
        let added = length("2017-08-14");
        let isbn = length("9780000000427");
        let values = title + author + shelf + status + loan_count + added + isbn;
        Self::new(length("kitap:") + id, values, loan_count)
    }
    // endregion

    fn new(key: u64, values: u64, loan_count: u64) -> Self {
        Self { key: key as u8, values: values as u8, loan_count: loan_count as u8 }
    }

    pub(super) fn key(self) -> u64 {
        self.key.into()
    }

    /// Names and values, with nothing between them.
    pub(super) fn text(self) -> u64 {
        NAME_BYTES + u64::from(self.values)
    }

    pub(super) fn json(self) -> u64 {
        self.text() + JSON_MARKS
    }

    pub(super) fn packed(self) -> u64 {
        self.text() + PACKED_MARKS
    }

    /// Its two values, `oduncte` and `raftaki`, are equally long, so a loan never changes a record's size.
    pub(super) fn status(self) -> Field {
        Field { position: 4, name: length("durum"), value: length("raftaki") }
    }

    pub(super) fn loan_count(self) -> Field {
        Field { position: 5, name: length("odunc"), value: self.loan_count.into() }
    }
}
