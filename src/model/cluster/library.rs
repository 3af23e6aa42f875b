//! Draws the loans and the waiting queues from a seed.

use super::Params;

pub(super) struct Library {
    /// One for each pair of a book and a branch, sorted by book.
    pub loans: Vec<Loan>,
    /// By book.
    pub has_queue: Vec<bool>,
}

pub(super) struct Loan {
    pub book: usize,
    pub branch: usize,
    pub times: u32,
}

// region: loans
struct Random(u32);

impl Random {
    fn fraction(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        f64::from(self.0) / 4_294_967_296.0
    }
}

fn draw_loan(random: &mut Random, bounds: &[f64], books: u32) -> (u32, u32) {
    let point = random.fraction();
    let branch = bounds.partition_point(|&bound| bound <= point);
    let book = random.fraction() * f64::from(books);
    (book as u32, branch.min(bounds.len() - 1) as u32)
}
// endregion

impl Library {
    pub(super) fn simulate(params: &Params) -> Self {
        let mut random = Random(params.seed);
        let running_total = |total: &mut f64, share: &f64| {
            *total += share;
            Some(*total)
        };
        let bounds: Vec<f64> = params.branch_shares.iter().scan(0.0, running_total).collect();
        let drawn: Vec<_> = (0..params.loans).map(|_| draw_loan(&mut random, &bounds, params.books)).collect();
        let drawn =
            sorted_by(sorted_by(drawn, bounds.len(), |(_, branch)| branch), params.books as usize, |(book, _)| book);
        let loan = |same: &[(u32, u32)]| Loan {
            book: same[0].0 as usize,
            branch: same[0].1 as usize,
            times: same.len() as u32,
        };
        Self {
            loans: drawn.chunk_by(|a, b| a == b).map(loan).collect(),
            has_queue: (0..params.books).map(|_| random.fraction() < params.queue_share).collect(),
        }
    }
}

/// A stable counting sort by keys below `limit`, which is quicker than comparing.
fn sorted_by(loans: Vec<(u32, u32)>, limit: usize, key: impl Fn((u32, u32)) -> u32) -> Vec<(u32, u32)> {
    let mut ends = vec![0_u32; limit];
    loans.iter().for_each(|&loan| ends[key(loan) as usize] += 1);
    let mut total = 0;
    for end in &mut ends {
        total += *end;
        *end = total;
    }
    let mut sorted = vec![(0, 0); loans.len()];
    for &loan in loans.iter().rev() {
        let end = &mut ends[key(loan) as usize];
        *end -= 1;
        sorted[*end as usize] = loan;
    }
    sorted
}
