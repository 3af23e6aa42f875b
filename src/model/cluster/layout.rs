//! Which keys a tagging scheme stores, and in which slots.

use super::Params;
use super::library::{Library, Loan};
use super::placement::slot_of;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tagging {
    None,
    Branch,
    Book,
}

/// The slots of the four keys that a loan touches.
pub(super) struct Touched {
    pub catalog: u32,
    pub record: u32,
    pub queue: u32,
    pub counter: u32,
}

/// The slot of every stored key, by kind, and what each loan touches and how often.
#[derive(Default)]
pub(super) struct Layout {
    pub catalog: Vec<u32>,
    pub records: Vec<u32>,
    pub queues: Vec<u32>,
    pub counters: Vec<u32>,
    pub loans: Vec<(Touched, u32)>,
    pub slots_used: usize,
}

/// The slots of the keys and tags that many loans share, each hashed once.
pub(super) struct Slots<'a> {
    params: &'a Params,
    /// By branch.
    records: Vec<Keys>,
    catalog: Vec<u32>,
    queue: Vec<u32>,
    book_tag: Vec<u32>,
    counter: Vec<u32>,
    pub branch_tag: Vec<u32>,
}

impl<'a> Slots<'a> {
    pub(super) fn new(params: &'a Params) -> Self {
        let (books, branches) = (params.books as usize, params.branch_shares.len());
        let each = |count, prefix: &str, suffix| {
            let mut keys = Keys::new(prefix.to_owned());
            (0..count).map(|number| keys.slot(number, suffix, params)).collect()
        };
        Self {
            catalog: each(books, "katalog:", ""),
            queue: each(books, "kuyruk:", ""),
            book_tag: each(books, "kitap:", ""),
            counter: each(branches, "sube:", ":acikOdunc"),
            branch_tag: each(branches, "sube:", ""),
            records: (0..branches).map(|branch| Keys::new(format!("odunc:{branch}:"))).collect(),
            params,
        }
    }

    fn record(&mut self, branch: usize, book: usize) -> u32 {
        self.records[branch].slot(book, "", self.params)
    }
}

/// Keys that differ in a number. Each is spelled over the last, which spares an allocation.
struct Keys {
    spelled: String,
    prefix_length: usize,
}

impl Keys {
    fn new(prefix: String) -> Self {
        Self { prefix_length: prefix.len(), spelled: prefix }
    }

    fn slot(&mut self, number: usize, suffix: &str, params: &Params) -> u32 {
        self.spelled.truncate(self.prefix_length);
        self.spelled.push_str(itoa::Buffer::new().format(number as u32));
        if !suffix.is_empty() {
            self.spelled.push_str(suffix);
        }
        slot_of(&self.spelled, params.hash, params.slots)
    }
}

// region: tags
fn touched(slots: &mut Slots, tagging: Tagging, loan: &Loan) -> Touched {
    let Loan { book, branch, .. } = *loan;
    match tagging {
        Tagging::None => Touched {
            catalog: slots.catalog[book],
            record: slots.record(branch, book),
            queue: slots.queue[book],
            counter: slots.counter[branch],
        },
        Tagging::Branch => {
            let tag = slots.branch_tag[branch];
            Touched { catalog: tag, record: tag, queue: tag, counter: tag }
        }
        Tagging::Book => {
            let (tag, counter) = (slots.book_tag[book], slots.counter[branch]);
            Touched { catalog: tag, record: tag, queue: tag, counter }
        }
    }
}
// endregion

impl Layout {
    pub(super) fn of(library: &Library, tagging: Tagging, shared: &mut Slots) -> Self {
        let mut layout = Self { loans: Vec::with_capacity(library.loans.len()), ..Self::default() };
        let mut counters = vec![None; shared.counter.len()];
        let mut previous_book = None;
        for loan in &library.loans {
            let slots = touched(shared, tagging, loan);
            // A branch tag is part of the key, so each branch has its own copy of the book's entries.
            if previous_book.replace(loan.book) != Some(loan.book) || tagging == Tagging::Branch {
                layout.catalog.push(slots.catalog);
                layout.queues.extend(library.has_queue[loan.book].then_some(slots.queue));
            }
            layout.records.push(slots.record);
            counters[loan.branch] = Some(slots.counter);
            layout.loans.push((slots, loan.times));
        }
        layout.counters = counters.into_iter().flatten().collect();
        let mut is_used = vec![false; shared.params.slots as usize];
        for slots in [&layout.catalog, &layout.records, &layout.queues, &layout.counters] {
            slots.iter().for_each(|&slot| is_used[slot as usize] = true);
        }
        layout.slots_used = is_used.iter().filter(|is_used| **is_used).count();
        layout
    }
}
