//! Fills in a lesson's report from its leaves and their partners.

mod structure;
mod tables;

use std::collections::HashSet;

use self::structure::Trail;
use super::authorship::Authorship;
use super::matching::{self, Step};
use super::outline::{Content, Figure, Leaf, Listing};
use super::redline::{Difference, alert};
use super::report::{self, Cause, Redline, Sentence, Status, Stretch};
use super::{align, phrase};
use crate::document::OUTPUT;
use crate::render::data_url;

pub(super) struct Comparison<'c> {
    report: &'c mut report::Lesson,
    authorship: &'c Authorship<'c>,
    /// The values and the numbers that the report has.
    listed: HashSet<Vec<String>>,
}

/// Where a value stands.
#[derive(Default)]
struct Spot<'s> {
    /// A heading, or a table's caption.
    section: &'s str,
    row: Option<&'s str>,
    column: Option<&'s str>,
}

type Sides<'l, T> = [Option<&'l T>; 2];

impl<'c> Comparison<'c> {
    pub(super) fn run(report: &'c mut report::Lesson, [old, new]: [&[Leaf]; 2], authorship: &'c Authorship) {
        let mut comparison = Self { report, authorship, listed: HashSet::new() };
        let steps = matching::steps(old, new);
        let mut trail = Trail::default();
        for Step { pair: (a, b), is_moved } in &steps {
            let sides = [a.map(|a| &old[a]), b.map(|b| &new[b])];
            if let [Some(before), Some(after)] = sides {
                comparison.blocks([before, after], *is_moved, &mut trail);
            }
            comparison.leaf(sides);
        }
        comparison.moves(&steps, [old, new]);
        if !comparison.report.structure.is_empty() {
            // Arms may differ by their markup alone.
            let branch = authorship.branch_with([&[], &[]]);
            comparison.report.causes.push(match branch {
                Some(Cause::Branch(condition)) => Cause::EditOrBranch(condition),
                _ => Cause::Edit,
            });
        }
    }

    fn leaf(&mut self, sides: Sides<Leaf>) {
        let Some(leaf) = sides[1].or(sides[0]) else { return };
        macro_rules! both {
            ($kind:path) => {
                sides.map(|side| if let $kind(content) = &side?.content { Some(content) } else { None })
            };
        }
        match leaf.content {
            Content::Heading(_) | Content::Sentence(_) => self.sentence(leaf, sides),
            Content::Table(_) => self.table(leaf, both!(Content::Table)),
            Content::Figure(_) => self.figure(leaf, both!(Content::Figure)),
            Content::Listing(_) => self.listing(leaf, both!(Content::Listing)),
        }
        match sides.map(|side| side.map(|leaf| leaf.label.as_ref())) {
            [Some(Some(old)), Some(Some(new))] if phrase::without_digits(old) == phrase::without_digits(new) => {
                self.renumber(old, new)
            }
            // Another kind of block is noted as that.
            [Some(Some(old)), Some(Some(new))] if old.split(' ').next() == new.split(' ').next() => {
                self.note(leaf, format!("{old} → {new}"))
            }
            _ => {}
        }
    }

    fn sentence(&mut self, leaf: &Leaf, sides: Sides<Leaf>) {
        let [old, new] = sides.map(|side| side?.phrase());
        let difference = Difference::of(old, new);
        self.list(&difference, &Spot { section: &leaf.section, ..Spot::default() });
        difference.markup.iter().for_each(|change| self.note(leaf, change.clone()));
        if !difference.is_reworded() && difference.values.is_empty() {
            return;
        }
        let unguarded = difference.values.iter().filter(|[_, new]| !new.guarded);
        let alerts =
            unguarded.filter_map(|[old, new]| Some(format!("{} {}", new.expression, alert(&old.raw, &new.raw)?)));
        let list = if difference.is_reworded() { &mut self.report.wording } else { &mut self.report.numbers };
        list.push(Sentence {
            section: leaf.section.to_string(),
            label: leaf.label.clone(),
            old: old.map(phrase::Phrase::text),
            new: new.map(phrase::Phrase::text),
            alerts: alerts.collect(),
            causes: self.authorship.causes([old, new], &difference),
            redline: difference.redline,
        });
    }

    /// Lists each value that moved, and each new number, once.
    fn list(&mut self, difference: &Difference, spot: &Spot) {
        difference.renumbered.iter().for_each(|[old, new]| self.renumber(old, new));
        for [old, new] in &difference.values {
            if old.expression != new.expression {
                let edit = || Cause::Expression(format!("{} → {}", old.expression, new.expression));
                let branch = self.authorship.branch_with([&[&old.expression], &[&new.expression]]);
                self.report.causes.push(branch.unwrap_or_else(edit));
            }
            let identity = [&new.expression, &old.text, &new.text, spot.row.unwrap_or_default()];
            if self.listed.insert(identity.map(str::to_owned).into()) {
                let change = old.raw.as_f64().zip(new.raw.as_f64()).map(|(old, new)| (new - old) / old.abs());
                self.report.values.push(report::Value {
                    expression: new.expression.clone(),
                    section: spot.section.to_owned(),
                    row: spot.row.map(str::to_owned),
                    column: spot.column.map(str::to_owned),
                    old: old.text.clone(),
                    new: new.text.clone(),
                    old_raw: old.raw.clone(),
                    new_raw: new.raw.clone(),
                    change: change.filter(|change| change.is_finite()),
                });
            }
        }
    }

    /// Names the branch, if any, that brought or took a block which is written with one of these signs.
    fn find_branch<T>(&mut self, sides: Sides<T>, signs: &[&str]) {
        if sides.iter().any(Option::is_none) {
            self.report.causes.extend(self.authorship.branch_with(sides.map(|side| side.map_or(&[][..], |_| signs))));
        }
    }

    fn renumber(&mut self, old: &str, new: &str) {
        if old != new && self.listed.insert(vec![old.to_owned(), new.to_owned()]) {
            self.report.renumbered.push(report::Renumbered { old: old.to_owned(), new: new.to_owned() });
        }
    }

    /// A change of structure, markup or a link.
    fn note(&mut self, leaf: &Leaf, change: String) {
        let (section, text) = (leaf.section.to_string(), super::cut_short(&leaf.name()));
        self.report.structure.push(report::Structure { section, text, change });
    }

    fn listing(&mut self, leaf: &Leaf, sides: Sides<Listing>) {
        if let [Some(old), Some(new)] = sides.map(|side| side.map(|listing| &listing.language))
            && old != new
        {
            self.note(leaf, format!("language “{old}” → “{new}”"));
        }
        self.find_branch(sides, &["listing(", "```", "~~~"]);
        let [a, b] = sides.map(|side| side.map_or(Vec::new(), |listing| listing.code.lines().collect::<Vec<_>>()));
        let (mut lines, mut next) = (Redline::new(), (0, 0));
        for (i, j) in align::common(&a, &b).into_iter().chain([(a.len(), b.len())]) {
            lines.extend(a[next.0..i].iter().map(|line| Stretch::Old(line.to_string())));
            lines.extend(b[next.1..j].iter().map(|line| Stretch::New(line.to_string())));
            next = (i + 1, j + 1);
        }
        if !lines.is_empty() {
            let is_output = sides.iter().flatten().all(|listing| listing.language == OUTPUT);
            self.report.listings.push(report::Listing { section: leaf.section.to_string(), is_output, lines });
        }
    }

    fn figure(&mut self, leaf: &Leaf, [old, new]: Sides<Figure>) {
        if let Some((old, new)) = old.zip(new) {
            if old.markup != new.markup {
                self.note(leaf, format!("“{}” → “{}”", old.markup, new.markup));
            }
            if old.digest == new.digest && old.data.zip(new.data).is_none_or(|(old, new)| old == new) {
                // Without a caption, a plot's text alternative describes it, and beside one it repeats that.
                if let Some((before, after)) = old.alt.as_ref().zip(new.alt.as_ref())
                    && before != after
                    && (old.title == new.title || *after == new.title)
                {
                    self.note(leaf, format!("text alternative “{before}” → “{after}”"));
                }
                return;
            }
        }
        self.find_branch([old, new], &["plot(", "!["]);
        let Some(figure) = new.or(old) else { return };
        self.report.figures.push(report::Figure {
            title: figure.title.clone(),
            status: Status::of(&old, &new),
            path: figure.path.clone(),
            pictures: [old, new].map(|side| Some(data_url(&side?.path, side?.bytes?))),
        });
    }
}
