//! The values that a sentence may be about: its own, and those that it leans on.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::grids::{self, Grid, unit_of};
use super::measures::{self, Measure, Scale};
use super::stance::Stance;
use super::topics::{Subject, Topics};
use super::twins::{self, Twins};
use super::vocabulary::Sense;
use super::words::{Words, quantities};
use crate::course::lock::{Datum, Entry};
use crate::document::{Document, Object, Role, Sentence};
use crate::turkish::numerals;
use crate::value::{Raw, is_near};

/// How many sentences back a sentence can lean, and on how many values of each.
const REACH: usize = 6;
const MOST_OF_A_SENTENCE: usize = 24;
/// How many named numbers are searched for one that a sentence may mean, which keeps a long lesson linear.
pub(super) const MOST_NAMED: usize = 500;
/// Of a longer table only the rows that are named count, and who leads and who trails.
const SMALL_TABLE: usize = 12;

pub(super) struct Observed {
    pub name: String,
    pub datum: Datum,
    /// Empty where it is not known.
    pub unit: String,
    pub tie: Tie,
    /// Its column and row, if it is a cell.
    pub cell: Option<(usize, usize)>,
}

/// How the sentence is tied to a value, from the closest.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Tie {
    Own,
    /// It names the value, or the value's row.
    Named,
    /// In the nearest sentence that has values, or in the table above.
    Near,
    /// In another sentence or row.
    Far,
    /// It is printed nowhere near, but a measure of the sentence is true of it.
    Fitting,
    /// The sentence types the number that it was.
    Twin,
}

pub(super) struct Lesson<'a> {
    pub document: &'a Document,
    /// None for a cell that is only a value.
    pub sentences: Vec<Option<Words<'a>>>,
    grids: OnceCell<Vec<Grid>>,
    topics: OnceCell<Topics>,
    twins: OnceCell<Twins>,
}

impl Observed {
    pub(super) fn named((name, number): &(String, f64), tie: Tie) -> Self {
        Self { name: name.clone(), datum: Datum::Number(*number), unit: String::new(), tie, cell: None }
    }

    fn is_number(&self) -> bool {
        matches!(self.datum, Datum::Number(_))
    }

    fn is_literal(&self) -> bool {
        self.name.parse::<f64>().is_ok()
    }

    /// Whether it makes sense to ask which of the two is greater.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let units = [self.unit.as_str(), &other.unit];
        match self.cell.zip(other.cell) {
            Some((a, b)) => a.0 == b.0 || (a.1 == b.1 && units[0] == units[1]),
            // A share that the sentence names may be printed nowhere, and so have no unit.
            None if units == ["%", ""] && other.tie == Tie::Named => {
                matches!(other.datum, Datum::Number(share) if share.abs() < 1.0)
            }
            None => units[0] == units[1] || (units.contains(&"") && !units.contains(&"%") && !units.contains(&"bayt")),
        }
    }
}

impl<'a> Lesson<'a> {
    pub(super) fn of(document: &'a Document) -> Self {
        let words = |sentence: &'a Sentence| {
            let is_bare =
                matches!(&sentence.objects[..], [(range, Object::Value(_))] if range.len() == sentence.text.len());
            (!(is_bare && sentence.role == Role::Cell)).then(|| Words::of(sentence, document))
        };
        let sentences = document.sentences.iter().map(words).collect();
        Self { document, sentences, grids: OnceCell::new(), topics: OnceCell::new(), twins: OnceCell::new() }
    }

    /// What one sentence prints. A phrase is true at every value, so its own sentence only leans on it.
    pub(super) fn printed(&self, index: usize, tie: Tie) -> Vec<Observed> {
        let values = self.document.values_in(&self.document.sentences[index]).take(MOST_OF_A_SENTENCE);
        values.flat_map(|value| self.observe(index, value, tie)).take(2 * MOST_OF_A_SENTENCE).collect()
    }

    fn observe(&self, sentence: usize, index: usize, tie: Tie) -> Vec<Observed> {
        let (value, words) = (&self.document.values[index], self.sentences[sentence].as_ref());
        let at = words
            .and_then(|words| words.amounts().find(|(_, amount)| amount.value.is_some_and(|(own, _)| own == index)));
        let tie = if value.is_phrase && tie == Tie::Own { Tie::Near } else { tie };
        let name = one_line(
            value
                .expression
                .text()
                .split(" | ")
                .next()
                .filter(|name| !name.contains(['(', '[']))
                .unwrap_or(value.expression.text()),
        );
        let observed = |datum, unit| Observed { name: name.clone(), datum, unit, tie, cell: None };
        let numbers = quantities(value).into_iter().map(|quantity| {
            let unit = words
                .zip(at)
                .map_or_else(|| unit_of(&quantity.format.style), |(words, (at, _))| words.unit(at).to_owned());
            observed(Datum::Number(quantity.real.to_f64()), unit)
        });
        match value.printed.raw {
            Raw::Wording => Vec::new(),
            _ if value.refers_to.is_some() => Vec::new(),
            _ if numbers.len() > 0 => numbers.collect(),
            _ => vec![observed(Datum::Text(one_line(&value.printed.text)), String::new())],
        }
    }

    /// `own` with what the sentence leans on, each under a name of its own. It does not depend on the values' sizes.
    pub(super) fn scope(
        &self,
        index: usize,
        mut own: Vec<Observed>,
        stance: Stance,
        measures: &[Measure],
    ) -> Vec<Observed> {
        let words = self.sentences[index].as_ref().expect("a bare cell is not watched");
        let numbers: Vec<&Observed> = own.iter().filter(|one| one.tie == Tie::Own && one.is_number()).collect();
        let has_pair = numbers.iter().enumerate().any(|(at, a)| numbers[..at].iter().any(|b| a.is_like(b)));
        let is_measured = |measure: &Measure| {
            measure.described(words).is_some()
                || (measure.scale == Scale::Share && numbers.iter().any(|one| one.unit == "%"))
        };
        let stands_alone = has_pair || (!measures.is_empty() && measures.iter().all(is_measured));
        if !stands_alone {
            let has_own = !numbers.is_empty();
            let mut leaned_on = self.spoken_of(index, words);
            leaned_on.extend(self.leaned_on(index, words, stance, has_own));
            own.extend(self.rivals(words, &own));
            own.extend(leaned_on);
        }
        let mut counts: HashMap<String, (usize, Tie)> = HashMap::new();
        own.retain_mut(|one| {
            let (count, tie) = counts.entry(one.name.clone()).or_insert((0, one.tie));
            *count += 1;
            // A list or a loop gives one expression several values. Anywhere else it is the same value again.
            let is_again = *count > 1 && (*tie != one.tie || one.tie == Tie::Named);
            if *count > 1 {
                one.name = format!("{} ({count})", one.name);
            }
            !is_again
        });
        own
    }

    fn spoken_of(&self, index: usize, words: &Words) -> Vec<Observed> {
        let topics = self.topics.get_or_init(|| Topics::of(self.document, &self.sentences));
        let subjects = topics.of_sentence(index, words).into_iter();
        subjects.flat_map(|subject| self.subject(subject, Tie::Named)).take(MOST_OF_A_SENTENCE).collect()
    }

    /// For a superlative, the values that are named like its own: `yagis_rize` beside `yagis_izmir`, `r2` beside `r1`.
    fn rivals(&self, words: &Words, own: &[Observed]) -> Vec<Observed> {
        fn family(name: &str) -> Option<&str> {
            name.rfind(|letter: char| letter == '_' || letter.is_ascii_digit()).map(|at| &name[..at])
        }
        let is_superlative = words.is_superlative();
        let Some(one) = own.iter().find(|one| is_superlative && family(&one.name).is_some()) else { return Vec::new() };
        let named = self
            .document
            .named
            .iter()
            .take(MOST_NAMED)
            .filter(|(name, _)| *name != one.name && family(name) == family(&one.name));
        named
            .take(SMALL_TABLE)
            .map(|named| Observed { unit: one.unit.clone(), ..Observed::named(named, Tie::Named) })
            .collect()
    }

    fn subject(&self, subject: Subject, tie: Tie) -> Vec<Observed> {
        match subject {
            Subject::Printed(sentence, value) => self.observe(sentence, value, tie),
            Subject::Named(named) => vec![Observed::named(&self.document.named[named], tie)],
        }
    }

    /// A value that a typed number of the sentence equalled when the sentence was written.
    pub(super) fn twin(&self, words: &Words, old: Option<&Entry>) -> Option<Observed> {
        let twins =
            twins::has_typed(words).then(|| self.twins.get_or_init(|| Twins::of(self.document, &self.sentences)))?;
        twins.of_sentence(words).find_map(|(typed, subject)| {
            let mut twin = self.subject(subject, Tie::Twin).pop()?;
            twin.name.insert_str(0, "typed as ");
            let then = match old {
                Some(old) => &old.values.iter().find(|(name, _)| *name == twin.name)?.1,
                None => &twin.datum,
            };
            matches!(*then, Datum::Number(then) if is_near(then, typed)).then_some(twin)
        })
    }

    /// The sentences before it in its section, the nearest first.
    fn before(&self, index: usize) -> impl Iterator<Item = usize> {
        let sentences = &self.document.sentences;
        let in_section = move |other: &usize| {
            sentences[*other].section == sentences[index].section && sentences[*other].role == Role::Prose
        };
        (index.saturating_sub(REACH)..index).rev().take_while(in_section)
    }

    /// The limits that the sentences just before it state, as “en az üç ay” does.
    pub(super) fn limits_before(&self, index: usize) -> Vec<f64> {
        let near = self.before(index).take(2).filter_map(|other| self.sentences[other].as_ref());
        let limits = near
            .flat_map(measures::measures)
            .filter(|measure| measure.bound.denied().is_some() && measure.scale != Scale::Multiple);
        limits.map(|measure| measure.size).collect()
    }

    fn leaned_on(&self, index: usize, words: &Words, stance: Stance, has_own: bool) -> Vec<Observed> {
        let (sentences, this) = (&self.document.sentences, words.sentence);
        let (mut observed, mut last) = (Vec::<Observed>::new(), index);
        for other in self.before(index) {
            let numbers = observed.iter().filter(|one| one.is_number() && !one.is_literal()).count();
            let is_other_paragraph = sentences[other].paragraph != sentences[last].paragraph;
            if numbers >= 4 || (is_other_paragraph && (numbers >= 2 || (has_own && !words.senses.has(Sense::Specific))))
            {
                break;
            }
            observed.extend(self.printed(other, if observed.is_empty() { Tie::Near } else { Tie::Far }));
            last = other;
        }
        observed.extend(
            self.grid_for(index, words, observed.is_empty() && !has_own)
                .into_iter()
                .flat_map(|grid| cells(grid, words)),
        );
        // A judgement may come before its numbers, above all where it opens a paragraph.
        if !has_own && stance == Stance::Judging {
            let last_paragraph = this.paragraph + usize::from(this.role == Role::Heading);
            let (count, tie) = if observed.is_empty() { (2, Tie::Far) } else { (1, Tie::Near) };
            let after = (index + 1..sentences.len())
                .take(count)
                .take_while(|&other| sentences[other].paragraph <= last_paragraph);
            observed.extend(after.flat_map(|other| self.printed(other, tie)));
        }
        observed
    }

    /// The table or plot that the sentence or its paragraph names or that it stands in, or the one above it whose rows it names.
    fn grid_for(&self, index: usize, words: &Words, has_nothing_else: bool) -> Option<&Grid> {
        let (grids, this) = (self.grids.get_or_init(|| grids::of(self.document)), words.sentence);
        let named_in = |sentence: &'a Sentence| {
            let ids =
                self.document.values_in(sentence).filter_map(|value| self.document.values[value].refers_to.as_ref());
            ids.map(|id| grids.iter().find(|grid| grid.id.as_ref() == Some(id))).reduce(Option::or)
        };
        if let Some(grid) = named_in(&self.document.sentences[index]) {
            return grid;
        }
        // `Tablo 1’e göre … . Ötekilerde fark yoktur.`
        let earlier = self.before(index).map(|other| &self.document.sentences[other]);
        let named_before =
            earlier.take_while(|other| other.paragraph == this.paragraph).find_map(|other| named_in(other)?);
        if named_before.is_some() && self.document.values_in(this).next().is_none() {
            return named_before;
        }
        let above = grids.partition_point(|grid| grid.range.start <= this.range.start);
        if this.role == Role::Caption {
            return grids.get(above);
        }
        let section_of = |grid: &Grid| {
            let sentences = &self.document.sentences;
            sentences[..sentences.partition_point(|sentence| sentence.range.start < grid.range.start)]
                .last()
                .map_or(0, |one| one.section)
        };
        grids[..above].iter().rev().take(3).find(|grid| {
            let is_here = section_of(grid) == this.section;
            let names_row = || grid.labels.iter().take(1000).any(|label| is_named(label, words));
            words.senses.has(Sense::Table)
                || (is_here && has_nothing_else && !grid.is_plot)
                || ((is_here || has_nothing_else) && names_row())
        })
    }
}

pub(super) fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace().filter(|word| *word != "→") {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    line
}

/// Whether the sentence has the first word of a label, in any inflection.
fn is_named(label: &str, words: &Words) -> bool {
    let Some(first) = numerals::tokens(label, 0).next().filter(|_| label.starts_with(char::is_alphabetic)) else {
        return false;
    };
    let stem = &first.text[..first.text.char_indices().nth(5).map_or(first.text.len(), |(at, _)| at)];
    words.words.iter().any(|word| if stem.len() < 3 { word.text == stem } else { word.text.starts_with(stem) })
}

fn cells(grid: &Grid, words: &Words) -> Vec<Observed> {
    let named: Vec<bool> = grid.labels.iter().map(|label| is_named(label, words)).collect();
    let is_meant = |header: &str| header.split([' ', '(', ')']).any(|word| word.len() > 3 && is_named(word, words));
    let (has_meant, others) = (
        grid.columns.iter().any(|column| is_meant(&column.header)),
        if named.contains(&true) { Tie::Far } else { Tie::Near },
    );
    let mut observed = Vec::new();
    for (position, column) in
        grid.columns.iter().enumerate().filter(|(_, column)| !has_meant || is_meant(&column.header))
    {
        let mut push = |label: &str, datum, tie, row| {
            let name = one_line(&format!("{}: {label}", column.header));
            observed.push(Observed { name, datum, unit: column.unit.clone(), tie, cell: Some((position, row)) });
        };
        let mut rows: Vec<(usize, f64)> =
            column.cells.iter().enumerate().filter_map(|(row, cell)| Some((row, (*cell)?))).collect();
        for &(row, number) in
            rows.iter().filter(|(row, _)| named[*row] || grid.labels.len() <= SMALL_TABLE).take(2 * SMALL_TABLE)
        {
            push(&grid.labels[row], Datum::Number(number), if named[row] { Tie::Named } else { others }, row);
        }
        if grid.labels.len() > SMALL_TABLE {
            rows.sort_by(|a, b| b.1.total_cmp(&a.1));
            for end in ["the greatest", "the least"] {
                let leaders: Vec<String> = rows.iter().take(3).map(|(row, _)| one_line(&grid.labels[*row])).collect();
                push(end, Datum::Text(leaders.join(", ")), Tie::Near, usize::MAX);
                rows.reverse();
            }
        }
    }
    observed
}
