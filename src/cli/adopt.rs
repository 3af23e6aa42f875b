//! `ders adopt`.

use std::path::Path;

use super::console::{self, counted};
use super::{Outcome, Settings, Workspace};
use crate::model::Caching;
use crate::output;
use crate::review::adopt::{self, Adoption, Left};

const LISTED_CANDIDATES: usize = 4;

#[derive(clap::Args)]
pub(super) struct Arguments {
    lesson: String,
    /// Change lesson.md instead of showing a diff
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    settings: Settings,
}

pub(super) fn run(directory: &Path, arguments: &Arguments) -> Outcome {
    let workspace = Workspace::open(directory, &arguments.settings, Caching::ReadOnly)?;
    let Adoption { source, text, bound, left } =
        adopt::adopt(workspace.pipeline(), workspace.course.named(&arguments.lesson)?)?;
    if arguments.write && bound > 0 {
        output::source::replace(&workspace.course.folder, &source, &text)?;
    }
    let mut out = if arguments.write { String::new() } else { changed_lines(&source.path, &source.text, &text) };
    for Left { place, reason, candidates } in &left {
        out += &format!("{}: `{}` is left as typed: {reason}\n", place.label(), place.text());
        out.extend(candidates.iter().take(LISTED_CANDIDATES).map(|candidate| format!("    {candidate}\n")));
        out.extend(
            (candidates.len() > LISTED_CANDIDATES)
                .then(|| format!("    and {} more\n", candidates.len() - LISTED_CANDIDATES)),
        );
    }
    let (verb, advice) =
        if arguments.write || bound == 0 { ("Bound", "") } else { ("Would bind", "; `--write` applies it") };
    console::print(&format!("{out}{verb} {bound} of {}{advice}\n", counted(bound + left.len(), "typed number")))
}

/// A unified diff. Placeholders never add a line, so the two texts pair line by line.
fn changed_lines(path: &str, old: &str, new: &str) -> String {
    let [red, green, reset] = if console::stdout_has_colour() { ["\x1b[31m", "\x1b[32m", "\x1b[0m"] } else { [""; 3] };
    let changed = (1..).zip(old.lines().zip(new.lines())).filter(|(_, (old, new))| old != new);
    let hunks: String = changed
        .map(|(line, (old, new))| format!("@@ -{line} +{line} @@\n{red}-{old}{reset}\n{green}+{new}{reset}\n"))
        .collect();
    if hunks.is_empty() { hunks } else { format!("--- a/{path}\n+++ b/{path}\n{hunks}\n") }
}
