//! Starts a program in its own process group, so that it and all it started can be ended together.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use super::STEADY_DATE;
use super::scratch::Scratch;
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::sync::locked;
use crate::unix::ProcessGroup;

/// The groups now running. Global because a signal reaches the process, not a caller.
static RUNNING: Mutex<Vec<ProcessGroup>> = Mutex::new(Vec::new());

const STDERR_BYTES: usize = 4000;
/// So that a program gives the same output on every run and machine.
const STEADY: [(&str, &str); 5] = [
    // Python trusts modification times for its own cache, and would write it into the course.
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    // No window opens.
    ("MPLBACKEND", "agg"),
    STEADY_DATE,
];

enum Event {
    Exited,
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// Ends every running program. No new one starts while the returned guard lives.
pub(super) fn end_all() -> MutexGuard<'static, Vec<ProcessGroup>> {
    let groups = running();
    groups.iter().for_each(|group| group.end());
    groups
}

pub(super) fn running() -> MutexGuard<'static, Vec<ProcessGroup>> {
    locked(&RUNNING)
}

/// Lets another thread end a program, also one that is only about to start.
#[derive(Default)]
pub(crate) struct Cancellation(Mutex<Target>);

#[derive(Default)]
struct Target {
    is_cancelled: bool,
    group: Option<ProcessGroup>,
}

impl Cancellation {
    pub(crate) fn cancel(&self) {
        self.update(|target| target.is_cancelled = true);
    }

    fn update(&self, change: impl FnOnce(&mut Target)) {
        let mut target = locked(&self.0);
        change(&mut target);
        if let Target { is_cancelled: true, group: Some(group) } = *target {
            group.end();
        }
    }
}

pub(super) struct Started(Child, ProcessGroup);

pub(super) fn start(arguments: &[String], scratch: &Scratch) -> Result<Started> {
    let (name, directory) = (&arguments[0], scratch.directory());
    let mut command = Command::new(if name.contains('/') { directory.join(name) } else { name.into() });
    command.args(&arguments[1..]).current_dir(directory).envs(STEADY).env("DERS_OUT", scratch.out());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut groups = running();
    let spawned = ProcessGroup::spawn(&mut command);
    let (child, group) = spawned.map_err(|error| Diagnostic::error(format!("cannot start `{name}`: {error}")))?;
    groups.push(group);
    Ok(Started(child, group))
}

impl Started {
    /// Runs it to its end and returns what it printed.
    pub(super) fn finish(
        self,
        shown: &str,
        input: String,
        timeout: Duration,
        cancellation: &Cancellation,
    ) -> Result<Vec<u8>> {
        let Self(mut child, group) = self;
        cancellation.update(|target| target.group = Some(group));
        let events = watch(&mut child, group, input);
        let deadline = Instant::now() + timeout;
        let (mut output, mut errors, mut fault) = (Vec::new(), Vec::new(), None);
        loop {
            match events.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                // What it left behind would keep the pipes open.
                Ok(Event::Exited) => group.end(),
                Ok(Event::Output(bytes)) if bytes.len() > limits::DATA_BYTES => {
                    let limit = limits::mebibytes(limits::DATA_BYTES);
                    fault = Some(Diagnostic::error(format!("the output of `{shown}` is over the limit of {limit}")));
                    break;
                }
                Ok(Event::Output(bytes)) => output = bytes,
                Ok(Event::Errors(bytes)) => errors = bytes,
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    let error = Diagnostic::error(format!("`{shown}` timed out after {} s", timeout.as_secs_f64()));
                    fault = Some(error.hint("allow it more seconds with `run_timeout`"));
                    break;
                }
            }
        }
        group.end();
        // Once it is reaped, its number can pass to another.
        cancellation.update(|target| target.group = None);
        running().retain(|&other| other != group);
        let status = child.wait().map_err(|error| Diagnostic::error(format!("lost track of `{shown}`: {error}")))?;
        match (fault, String::from_utf8_lossy(&errors).trim()) {
            (Some(fault), _) => Err(fault),
            _ if status.success() => Ok(output),
            (_, "") => Err(Diagnostic::error(format!("`{shown}` failed ({status}) and wrote nothing to stderr"))),
            (_, errors) => {
                Err(Diagnostic::error(format!("`{shown}` failed ({status})")).note(format!("its stderr:\n{errors}")))
            }
        }
    }
}

/// Each pipe has its own thread, since a program may fill any of them before it touches another.
fn watch(child: &mut Child, group: ProcessGroup, input: String) -> mpsc::Receiver<Event> {
    let (sender, events) = mpsc::channel();
    let report = |work: Box<dyn FnOnce() -> Event + Send>| {
        let sender = sender.clone();
        thread::spawn(move || sender.send(work()));
    };
    let (Some(mut stdin), Some(stdout), Some(stderr)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three are piped");
    };
    // A program that needs no parameters may close stdin unread.
    thread::spawn(move || stdin.write_all(input.as_bytes()));
    report(Box::new(move || {
        let mut bytes = Vec::new();
        let _ = stdout.take(limits::DATA_BYTES as u64 + 1).read_to_end(&mut bytes);
        Event::Output(bytes)
    }));
    report(Box::new(move || Event::Errors(tail(stderr))));
    report(Box::new(move || {
        group.wait_for_leader();
        Event::Exited
    }));
    events
}

fn tail(mut pipe: impl Read) -> Vec<u8> {
    let mut kept = Vec::new();
    while pipe.by_ref().take(1 << 16).read_to_end(&mut kept).is_ok_and(|read| read > 0) {
        kept.drain(..kept.len().saturating_sub(STDERR_BYTES));
    }
    kept
}
