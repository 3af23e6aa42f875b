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
}

/// Spells keys into one buffer, which spares an allocation for each.
pub(super) struct Keys<'a> {
    params: &'a Params,
    key: String,
}

impl<'a> Keys<'a> {
    pub(super) fn new(params: &'a Params) -> Self {
        Self { params, key: String::new() }
    }

    /// The slot of `prefix:1:2` followed by `suffix`.
    pub(super) fn slot(&mut self, prefix: &str, numbers: &[usize], suffix: &str) -> u32 {
        self.key.clear();
        self.key.push_str(prefix);
        for &number in numbers {
            self.key.push(':');
            self.key.push_str(itoa::Buffer::new().format(number));
        }
        self.key.push_str(suffix);
        slot_of(&self.key, self.params.hash, self.params.slots)
    }
}

// region: tags
fn touched(keys: &mut Keys, tagging: Tagging, loan: &Loan) -> Touched {
    let Loan { book, branch, .. } = *loan;
    match tagging {
        Tagging::None => Touched {
            catalog: keys.slot("katalog", &[book], ""),
            record: keys.slot("odunc", &[branch, book], ""),
            queue: keys.slot("kuyruk", &[book], ""),
            counter: keys.slot("sube", &[branch], ":acikOdunc"),
        },
        Tagging::Branch => {
            let tag = keys.slot("sube", &[branch], "");
            Touched { catalog: tag, record: tag, queue: tag, counter: tag }
        }
        Tagging::Book => {
            let tag = keys.slot("kitap", &[book], "");
            let counter = keys.slot("sube", &[branch], ":acikOdunc");
            Touched { catalog: tag, record: tag, queue: tag, counter }
        }
    }
}
// endregion

impl Layout {
    pub(super) fn of(library: &Library, tagging: Tagging, params: &Params) -> Self {
        let mut keys = Keys::new(params);
        let mut layout = Self { loans: Vec::with_capacity(library.loans.len()), ..Self::default() };
        let mut counters = vec![None; params.branch_shares.len()];
        let mut previous_book = None;
        for loan in &library.loans {
            let slots = touched(&mut keys, tagging, loan);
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
        layout
    }
}
