//! Pandoc's inline notes, table captions, grid tables and definition lists, and citations that span lines.

use super::attributes::Attributes;
use super::prose::{Line, Prose};
use super::{Cure, Habit, anchor, one_line};
use crate::weave::mentions;

pub(super) fn find(prose: &Prose) -> Vec<Habit> {
    let mut habits = Vec::new();
    if prose.masked.contains("^[") || prose.masked.contains('@') {
        habits.extend(prose.masked.match_indices('[').filter_map(|(at, _)| in_brackets(prose, at)));
    }
    let lines = prose.lines();
    if !lines.iter().any(|line| is_rule(line) || is_marked(line) || line.words.starts_with("Table: ")) {
        return habits;
    }
    let is_blank = |line: &Line| line.words.trim().is_empty();
    let runs = lines.chunk_by(|a, b| !is_blank(a) && !is_blank(b) && is_tabular(a) == is_tabular(b) && !is_marked(b));
    let runs: Vec<&[Line]> = runs.filter(|run| !is_blank(&run[0])).collect();
    for (index, &run) in runs.iter().enumerate() {
        let (before, after) = (runs[..index].last().copied(), runs.get(index + 1).copied());
        if is_rule(&run[0]) && run.len() > 2 {
            habits.extend(grid_table(prose, run));
        } else if is_marked(&run[0]) || run[0].words.starts_with("Table: ") {
            // Before a table, a caption looks like a definition. That one follows its term closely, or is indented.
            let is_definition = run[0].words.starts_with(":  ")
                || before.is_some_and(|term| term[term.len() - 1].end + 1 == run[0].start);
            let has_own_caption = runs.get(index + 2).is_some_and(|next| is_marked(&next[0]));
            let after = after.filter(|_| !is_definition && !has_own_caption);
            match before.into_iter().chain(after).find(|table| table.len() > 1 && is_tabular(&table[0])) {
                Some(table) => habits.push(caption(prose, run, table)),
                None => {
                    habits.extend(before.filter(|_| is_marked(&run[0])).and_then(|term| definition(prose, term, run)))
                }
            }
        }
    }
    habits
}

fn in_brackets(prose: &Prose, at: usize) -> Option<Habit> {
    // Brackets that close on their own line can only be a note.
    let rest = &prose.masked[at + 1..];
    if !prose.masked[..at].ends_with('^')
        && rest.find(['[', ']', '\n', '\\']).is_some_and(|next| rest[next..].starts_with(']'))
    {
        return None;
    }
    let (inside, end) = prose.group(at, '[')?;
    // `x^[2]` and `^[a-z]+` are no notes.
    if prose.masked[..at].ends_with('^') && !prose.masked[..at].ends_with("\\^") {
        let is_note = inside.contains([' ', '@', '\n']) || inside.chars().filter(|c| c.is_alphabetic()).count() > 6;
        let is_link = prose.masked[end..].starts_with('(');
        return (is_note && !is_link).then(|| Habit::new(at - 1..end, "an inline note", Cure::Note(one_line(inside))));
    }
    let whole = (inside.contains('\n') && inside.contains('@')).then(|| format!("[{}]", one_line(inside)))?;
    let is_citation = mentions::is_citation(&whole) && !prose.masked[end..].starts_with('(');
    is_citation.then(|| Habit::new(at..end, "a citation over two lines", Cure::Write(whole)))
}

fn is_rule(line: &Line) -> bool {
    let words = line.words.trim_end();
    words.len() > 3 && words.starts_with('+') && words.ends_with('+') && words.chars().all(|c| "+-=:".contains(c))
}

fn is_tabular(line: &Line) -> bool {
    line.words.starts_with('|') || line.words.contains("-|") || line.words.contains(" | ") || is_rule(line)
}

fn is_marked(line: &Line) -> bool {
    line.words.starts_with(": ")
}

fn text_of<'a>(prose: &Prose<'a>, run: &[Line]) -> &'a str {
    &prose.text[run[0].words_start()..run[run.len() - 1].end]
}

fn caption(prose: &Prose, run: &[Line], table: &[Line]) -> Habit {
    let words = one_line(text_of(prose, run).split_once(':').map_or("", |(_, words)| words));
    let split = words.strip_suffix('}').and_then(|words| words.rsplit_once('{'));
    let split = split.and_then(|(words, inside)| Some((words.trim(), Attributes::parse(inside)?.id)));
    let (words, id) = split.unwrap_or((&words, None));
    let margin = &prose.text[table[0].start..table[0].words_start()];
    let text = format!("Tablo: {words}{}\n{margin}\n{margin}{}", anchor(id.as_deref()), text_of(prose, table));
    let start = run[0].words_start().min(table[0].words_start());
    let end = run[run.len() - 1].end.max(table[table.len() - 1].end);
    Habit { at: run[0].words_start(), ..Habit::new(start..end, "a caption that starts with `:`", Cure::Write(text)) }
}

fn definition(prose: &Prose, term: &[Line], run: &[Line]) -> Option<Habit> {
    let meaning = one_line(&text_of(prose, run)[1..]);
    let (start, text) = match term {
        [first, ..] if is_marked(first) => (run[0].words_start(), format!("  {meaning}")),
        [line] => (line.words_start(), format!("- **{}**: {meaning}", text_of(prose, term).trim().trim_matches('*'))),
        _ => return None,
    };
    Some(Habit::new(start..run[run.len() - 1].end, "a definition list", Cure::Write(text)))
}

fn grid_table(prose: &Prose, run: &[Line]) -> Option<Habit> {
    let range = run[0].words_start()..run[run.len() - 1].end;
    let columns = run[0].words.matches('+').count() - 1;
    let mut rows = Vec::new();
    for lines in run.split(is_rule).filter(|lines| !lines.is_empty()) {
        let mut row = vec![String::new(); columns];
        for line in lines {
            let bars: Vec<usize> = line.words.match_indices('|').map(|(at, _)| line.words_start() + at).collect();
            if bars.len() != columns + 1 {
                let advice = "write a table of `|` rows, or an HTML `<table>` if it has merged cells";
                return Some(Habit::new(range, "a grid table", Cure::Advice(advice.to_owned())));
            }
            for (cell, ends) in row.iter_mut().zip(bars.windows(2)) {
                cell.extend([" ", &prose.text[ends[0] + 1..ends[1]]]);
            }
        }
        let cells: Vec<String> = row.iter().map(|cell| cell.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        rows.push(format!("| {} |", cells.join(" | ")));
    }
    let rule = run.iter().find(|line| is_rule(line) && line.words.contains('=')).unwrap_or(&run[0]);
    let alignments = rule.words.trim_end().trim_matches('+').split('+').map(|column| {
        format!("{}--{}|", if column.starts_with(':') { ":" } else { "" }, if column.ends_with(':') { ":" } else { "" })
    });
    rows.first()?;
    rows.insert(1, format!("|{}", alignments.collect::<String>()));
    let margin = &prose.text[run[0].start..range.start];
    Some(Habit::new(range, "a grid table", Cure::Write(rows.join(&format!("\n{margin}")))))
}
