//! Runs for a preview, which never waits for one.
//!
//! A job is one run on one state of its files. It lives while somebody holds it: letting go of an unfinished job
//! cancels it, and letting go of a finished one frees its result.

use std::collections::{HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Once, OnceLock, Weak};
use std::time::{Duration, Instant, SystemTime};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::program::Cancellation;
use super::run::{Engine, Run};
use super::setup::KeyError;
use super::{AT_ONCE, Outcome, Runner};
use crate::diagnostic::{Diagnostic, Result};
use crate::sync::locked;

/// The latest results are kept though no page shows them, so that an undo is quick.
const SPARES: usize = 4;
/// A program that writes into the course and then fails must not cause its own next try.
const REST: Duration = Duration::from_millis(500);
/// How often in a row a run's files may change under it before the run itself is taken for the cause.
const RESTARTS: usize = 10;

/// Whom a run is for. Each has its own queue, so that a lesson never waits behind the others' slow programs.
#[derive(Clone, Copy)]
pub(crate) enum Need {
    Lesson,
    Course,
}

pub(crate) struct Background {
    runner: Runner,
    /// By need.
    programs: [ThreadPool; 2],
    /// Models and data files, which must not queue behind slow programs.
    others: ThreadPool,
    board: Mutex<Board>,
    /// Told when a job has ended.
    ended: Box<dyn Fn() + Send + Sync>,
}

#[derive(Default)]
struct Board {
    /// By the run's identity.
    jobs: HashMap<String, Weak<Job>>,
    spares: VecDeque<Arc<Job>>,
    /// Failures from before this are tried again.
    retry_before: Option<Instant>,
}

struct Job {
    files: u128,
    /// It reads no files but those.
    knows_inputs: bool,
    /// How many jobs before it ended on other files than they started from.
    restarts: usize,
    /// By need. It may stand in both queues, and the first to reach it starts it.
    queued: [Once; 2],
    is_started: AtomicBool,
    end: OnceLock<End>,
    cancellation: Arc<Cancellation>,
}

struct End {
    /// None if its files changed meanwhile, since nobody knows which version it read.
    outcome: Option<Outcome>,
    time: Instant,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancellation.cancel();
    }
}

/// The jobs that one piece of work asked for.
#[derive(Default)]
pub(crate) struct Jobs {
    held: Vec<Arc<Job>>,
    /// Some had not ended, so the work got an error in place of their results.
    pub are_pending: bool,
}

pub(super) struct Errand {
    background: Arc<Background>,
    need: Need,
    jobs: Arc<Mutex<Jobs>>,
}

impl Background {
    pub(crate) fn new(runner: Runner, ended: impl Fn() + Send + Sync + 'static) -> Result<Arc<Self>> {
        let pool = || {
            let pool = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().max(AT_ONCE)).build();
            pool.map_err(|error| Diagnostic::error(format!("cannot start a thread: {error}")))
        };
        Ok(Arc::new(Self {
            runner,
            programs: [pool()?, pool()?],
            others: pool()?,
            board: Mutex::default(),
            ended: Box::new(ended),
        }))
    }

    /// Does `work` with a runner that answers at once, from finished jobs.
    pub(crate) fn attempt<T>(self: &Arc<Self>, need: Need, work: impl FnOnce(&Runner) -> T) -> (T, Jobs) {
        let (jobs, Runner { folder, cache, progress, .. }) = (Arc::default(), &self.runner);
        let errand = Some(Errand { background: Arc::clone(self), need, jobs: Arc::clone(&jobs) });
        let result = work(&Runner { folder: folder.clone(), cache: Arc::clone(cache), progress: *progress, errand });
        (result, std::mem::take(&mut *locked(&jobs)))
    }

    /// A failure may have a cause that no fingerprint covers, such as a missing package.
    pub(crate) fn retry_failures(&self) {
        locked(&self.board).retry_before = Instant::now().checked_sub(REST);
    }

    /// A program that declares no `inputs` may have read anything, so only running it again shows what a build would.
    pub(crate) fn forget_undeclared(&self) {
        let is_kept = |job: Arc<Job>| job.knows_inputs || job.end.get().is_none();
        locked(&self.board).jobs.retain(|_, job| job.upgrade().is_some_and(is_kept));
    }

    fn job(&self, run: &Run) -> Result<Arc<Job>, KeyError> {
        let (identity, files) = (run.identity(), self.runner.files_of(run)?);
        let mut board = locked(&self.board);
        let known = board.jobs.get(&identity).and_then(Weak::upgrade);
        let restarts =
            known.as_ref().filter(|job| job.is_void_since(board.retry_before)).map_or(0, |job| job.restarts + 1);
        if let Some(job) = &known
            && job.serves(run, files, board.retry_before)
        {
            return Ok(Arc::clone(job));
        }
        if restarts > RESTARTS {
            let error = Diagnostic::error("the files that this run reads change each time that it runs");
            return Err(KeyError::new("", error.hint("let it write into the folder that `DERS_OUT` names")));
        }
        let job = Arc::new(Job {
            files,
            knows_inputs: !run.is_program() || run.setup.contains_key("inputs"),
            restarts,
            queued: [Once::new(), Once::new()],
            is_started: false.into(),
            end: OnceLock::new(),
            cancellation: Arc::default(),
        });
        if board.jobs.len() == board.jobs.capacity() {
            board.jobs.retain(|_, job| job.strong_count() > 0);
        }
        board.jobs.insert(identity, Arc::downgrade(&job));
        Ok(job)
    }

    fn queue(self: &Arc<Self>, job: &Arc<Job>, run: Run, need: Need) {
        let (background, cancellation, job) = (Arc::clone(self), Arc::clone(&job.cancellation), Arc::downgrade(job));
        let pool = if run.is_program() { &self.programs[need as usize] } else { &self.others };
        pool.spawn(move || {
            if job.upgrade().is_none_or(|job| job.is_started.swap(true, Ordering::Relaxed)) {
                return;
            }
            let times = background.write_times(&run);
            let outcome = catch_unwind(AssertUnwindSafe(|| background.runner.compute(&run, &cancellation)));
            let outcome =
                outcome.unwrap_or_else(|_| Err(KeyError::new("", Diagnostic::error("ders failed on this run"))));
            if let Some(job) = job.upgrade() {
                let has_same_files = background.runner.files_of(&run).is_ok_and(|files| files == job.files);
                let is_sound = has_same_files && background.write_times(&run) == times;
                background.finish(job, is_sound.then_some(outcome));
            }
        });
    }

    /// A program reads a file at any time during its run.
    fn write_times(&self, run: &Run) -> Vec<SystemTime> {
        match &run.engine {
            Engine::Program(program) => program.write_times(&self.runner.folder),
            _ => Vec::new(),
        }
    }

    fn finish(&self, job: Arc<Job>, outcome: Option<Outcome>) {
        job.end.get_or_init(|| End { outcome, time: Instant::now() });
        let mut board = locked(&self.board);
        board.spares.push_front(job);
        board.spares.truncate(SPARES);
        drop(board);
        (self.ended)();
    }
}

impl Job {
    fn is_void_since(&self, time: Option<Instant>) -> bool {
        self.end.get().is_some_and(|end| end.outcome.is_none() && Some(end.time) > time)
    }

    fn serves(&self, run: &Run, files: u128, retry_before: Option<Instant>) -> bool {
        let is_usable = |End { outcome, time }: &End| match (outcome, &run.engine) {
            (None, _) => false,
            (Some(Ok(product)), Engine::Program(program)) => program.is_served_by(product),
            (Some(Err(fault)), Engine::Program(program)) => {
                Some(*time) > retry_before && program.is_placed_right(&fault.error)
            }
            (Some(Err(_)), _) => Some(*time) > retry_before,
            (Some(Ok(_)), _) => true,
        };
        self.files == files && self.end.get().is_none_or(is_usable)
    }
}

impl Errand {
    pub(super) fn ask(&self, run: &Run) -> Outcome {
        let job = self.background.job(run)?;
        job.queued[self.need as usize].call_once(|| self.background.queue(&job, run.clone(), self.need));
        let outcome = job.end.get().and_then(|end| end.outcome.clone());
        let mut jobs = locked(&self.jobs);
        jobs.held.push(job);
        jobs.are_pending |= outcome.is_none();
        outcome.unwrap_or_else(|| Err(KeyError::new("", Diagnostic::error("this run has not ended yet"))))
    }
}

impl Runner {
    /// Whether it has answered with an error for a run that has not ended.
    pub(crate) fn is_waiting(&self) -> bool {
        self.errand.as_ref().is_some_and(|errand| locked(&errand.jobs).are_pending)
    }
}
