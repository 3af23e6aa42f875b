//! What each call costs in each of the three stores, and the day's calls.

use serde::Serialize;

use super::Params;
use super::record::{FIELDS, Field, Record};

pub(super) const LOAN_STRIDE: usize = 4241;
pub(super) const STATUS_STRIDE: usize = 7919;

#[derive(Default, Serialize)]
pub(super) struct Stores {
    pub whole: Store,
    packed: Store,
    hash: Store,
}

#[derive(Default, Serialize)]
pub(super) struct Store {
    pub held_bytes: u64,
    bytes_per_record: f64,
    written_bytes: u64,
    read_bytes: u64,
    round_trips: u64,
    steps: u64,
}

impl Store {
    fn call(&mut self) -> &mut Self {
        self.round_trips += 1;
        self
    }

    fn reads(&mut self, bytes: u64) -> &mut Self {
        self.read_bytes += bytes;
        self
    }

    fn writes(&mut self, bytes: u64) -> &mut Self {
        self.written_bytes += bytes;
        self
    }

    fn steps(&mut self, steps: u64) -> &mut Self {
        self.steps += steps;
        self
    }
}

impl Stores {
    // region: stores
    fn read_field(&mut self, book: Record, field: Field) {
        self.whole.call().reads(book.json()).steps(FIELDS);
        self.packed.call().reads(book.packed()).steps(field.position);
        self.hash.call().reads(field.value).steps(1);
    }

    fn write_field(&mut self, book: Record, field: Field) {
        self.whole.call().reads(book.json()).steps(FIELDS);
        self.whole.call().writes(book.key() + book.json());

        self.packed.call().reads(book.packed()).steps(FIELDS);
        self.packed.writes(book.key() + book.packed());

        self.hash.call().steps(1);
        self.hash.writes(book.key() + field.name + field.value);
    }

    fn read_record(&mut self, book: Record) {
        self.whole.call().reads(book.json()).steps(FIELDS);
        self.packed.call().reads(book.packed());
        self.hash.call().reads(book.text()).steps(FIELDS);
    }
    // endregion

    fn hold(&mut self, book: Record, params: &Params) {
        let key = book.key() + params.key_overhead;
        self.whole.held_bytes += key + book.json();
        self.packed.held_bytes += key + book.packed();
        self.hash.held_bytes += key + book.text() + FIELDS * params.field_overhead;
    }

    /// Also returns what the status queries alone read from whole values.
    pub(super) fn after_a_day(books: &[Record], params: &Params) -> (Self, u64) {
        let mut stores = Self::default();
        books.iter().for_each(|&book| stores.hold(book, params));
        // region: day
        visit(books, STATUS_STRIDE, params.status_reads, |book| stores.read_field(book, book.status()));
        let status_bytes = stores.whole.read_bytes;
        visit(books, LOAN_STRIDE, params.loan_events, |book| {
            stores.write_field(book, book.status());
            stores.write_field(book, book.loan_count());
        });
        visit(books, LOAN_STRIDE, params.page_reads, |book| stores.read_record(book));
        // endregion
        for store in [&mut stores.whole, &mut stores.packed, &mut stores.hash] {
            store.bytes_per_record = store.held_bytes as f64 / books.len() as f64;
        }
        (stores, status_bytes)
    }
}

/// Every `stride`-th book, round and round. A whole round meets each book once, so it is read in the order of memory.
fn visit(books: &[Record], stride: usize, times: u32, mut call: impl FnMut(Record)) {
    let (rounds, rest) = (times as usize / books.len(), times as usize % books.len());
    (0..rounds).for_each(|_| books.iter().copied().for_each(&mut call));
    let (step, mut next) = (stride % books.len(), 0);
    for _ in 0..rest {
        call(books[next]);
        next = if next + step < books.len() { next + step } else { next + step - books.len() };
    }
}
