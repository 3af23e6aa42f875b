//! The wall time and peak memory of a process.

use std::borrow::BorrowMut;
use std::fmt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub seconds: f64,
    pub mebibytes: f64,
}

impl Cost {
    /// The median time, and the highest memory.
    pub(crate) fn median(costs: impl IntoIterator<Item = Self>) -> Self {
        let mut costs: Vec<Self> = costs.into_iter().collect();
        costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Self {
            seconds: costs[costs.len() / 2].seconds,
            mebibytes: costs.iter().map(|cost| cost.mebibytes).fold(0.0, f64::max),
        }
    }
}

/// One after another.
impl std::iter::Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.reduce(|a, b| Self { seconds: a.seconds + b.seconds, mebibytes: a.mebibytes.max(b.mebibytes) }).unwrap()
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.1} ms, {:.0} MiB", self.seconds * 1e3, self.mebibytes)
    }
}

pub(crate) fn ders(course: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ders"));
    command.arg("-C").arg(course).args(arguments);
    command
}

pub(crate) fn measure(mut command: impl BorrowMut<Command>) -> Cost {
    let (command, started) = (command.borrow_mut(), Instant::now());
    let usage = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().and_then(|child| child.wait4()).unwrap();
    assert!(usage.status.success(), "{command:?} failed");
    Cost { seconds: started.elapsed().as_secs_f64(), mebibytes: usage.rusage.maxrss as f64 / f64::from(1 << 20) }
}

/// In turns, so that a busy moment of the machine slows both alike.
pub(crate) fn compare(times: usize, a: impl Fn() -> Cost, b: impl Fn() -> Cost) -> (Cost, Cost) {
    let (a, b): (Vec<_>, Vec<_>) = (0..times).map(|_| (a(), b())).unzip();
    (Cost::median(a), Cost::median(b))
}

pub(crate) fn remove(folder: &Path) {
    let _ = std::fs::remove_dir_all(folder);
}
