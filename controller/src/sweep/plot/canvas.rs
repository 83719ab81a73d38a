//! What all of a sweep's figures share: their points, and the words for their settings.

use crate::arguments::TURNS;
use crate::figure::LogAxes;
use crate::figure::chart::Mark;
use crate::figure::file::{LONGEST_SUBTITLE, Titles};
use crate::sweep::plan::place::Place;
use crate::sweep::plan::schema::Schema;
use crate::sweep::plan::varied::{Varied, fixed_parameters, varying_settings};
use crate::sweep::statistics::Interval;
use crate::sweep::statistics::column::{Column, Part};
use crate::sweep::statistics::quantity::{Quantity, Statistic};
use crate::sweep::statistics::summary::Summary;
use crate::sweep::statistics::tally::Tally;
use crate::text;
use crate::worlds::lattice::caption;

pub(super) const WITH_INTERVALS: &str = "95% intervals";

pub(super) struct Canvas<'a> {
    pub(super) summary: &'a Summary,
    /// In the summary's order.
    pub(super) tallies: Vec<&'a Tally>,
    /// The points that have a tally, and any that have no runs yet. The axes hold them all.
    pub(super) places: Vec<&'a Place>,
    pub(super) log: Option<LogAxes>,
}

pub(super) fn mark(x: f64, Interval { estimate, low, high }: Interval) -> Mark {
    Mark { x, y: estimate, low, high }
}

/// Says how few runs a mean rests on, if any lacks some. Each mean has its runs with a value, and all its runs.
pub(super) fn fewest_runs(means: impl Iterator<Item = (u64, u64)>) -> Option<String> {
    let (fewest, _) = means.filter(|&(with_value, all)| 0 < with_value && with_value < all).min()?;
    Some(format!("means of the runs that have a value, down to {}", text::counted(fewest, "run")))
}

impl<'a> Canvas<'a> {
    /// For the points that `summary` has.
    pub(super) fn new(summary: &'a Summary, log: Option<LogAxes>) -> Self {
        let tallies = summary.tallies();
        let places = tallies.iter().map(|tally| &tally.label.place).collect();
        Self { summary, tallies, places, log }
    }

    pub(super) fn schema(&self) -> &Schema {
        &self.summary.schema
    }

    /// What tells each place from the others, but for the setting that lies `along` an axis.
    pub(super) fn names(&self, along: Option<Varied>) -> Vec<String> {
        varying_settings(&self.places, along, self.schema())
    }

    /// The value of `column` at a point, if it has one there.
    pub(super) fn value(&self, column: &Column, tally: &Tally) -> Option<Interval> {
        let estimate = tally.estimate(column.quantity, self.schema())?;
        let number = column.part.of(estimate)?;
        Some(if column.part == Part::Value {
            estimate.interval
        } else {
            Interval { estimate: number, low: number, high: number }
        })
    }

    /// A figure's title for `column`, and that of its axis.
    pub(super) fn titles(&self, column: &Column) -> (String, String) {
        let (title, axis) = column.quantity.titles(self.schema());
        if column.part == Part::Value { (title, axis) } else { (format!("{title}: {}", column.name), axis) }
    }

    /// What tells `column` from others in a legend, or at a colour bar.
    pub(super) fn name(&self, column: &Column) -> String {
        match column.quantity {
            _ if column.part != Part::Value => column.name.clone(),
            Quantity::Steady(Statistic::Mean, _) => {
                format!("mean {}", column.quantity.at_one_turn(self.schema()).label(self.schema()))
            }
            Quantity::Reached(event) => format!("probability of {event}"),
            quantity => quantity.label(self.schema()),
        }
    }

    /// The words that stand before the turns, in a figure of these `columns`.
    pub(super) fn when(&self, columns: &[&Column]) -> String {
        let has_averages = columns.iter().any(|column| matches!(column.quantity, Quantity::Steady(..)));
        let are_of_cells = columns.iter().all(|column| column.quantity.is_of_cells());
        match self.tallies.first().and_then(|tally| tally.label.burn_in).filter(|_| has_averages) {
            Some(first) if self.tallies.iter().all(|tally| tally.label.burn_in == Some(first)) => {
                format!("burn-in {first} of")
            }
            Some(_) => {
                let formula = self.summary.caption.as_ref().and_then(|known| known.burn_in.as_ref());
                formula.map_or("a burn-in within".into(), |formula| format!("burn-in {formula} of"))
            }
            None if are_of_cells && !self.schema().has_stopped => "after".into(),
            None => "within".into(),
        }
    }

    /// What stands last in the caption of a figure of these `quantities`. `more` is any other remark.
    pub(super) fn remark(&self, mut quantities: impl Iterator<Item = Quantity>, more: &str) -> String {
        let is_of_survivors = self.summary.survivors_only && quantities.any(Quantity::is_of_cells);
        let mut remarks = vec![if is_of_survivors { "survivors only" } else { "" }, more];
        remarks.retain(|remark| !remark.is_empty());
        remarks.join("; ")
    }

    /// What a reader must know of a figure of `columns`: that some points lack a value or have not settled, or that some runs
    /// have no value.
    pub(super) fn cautions(&self, columns: &[&Column]) -> Vec<String> {
        let lacks_value = |tally: &&&Tally| columns.iter().any(|column| self.value(column, tally).is_none());
        let has_averages = columns.iter().any(|column| matches!(column.quantity, Quantity::Steady(..)));
        let unsettled = if has_averages { self.summary.unsettled().len() } else { 0 };
        let counted =
            [("no value at", self.tallies.iter().filter(lacks_value).count()), ("not settled at", unsettled)];
        let told = counted.into_iter().filter(|&(_, points)| points > 0);
        let mut cautions: Vec<String> = told
            .map(|(words, points)| format!("{words} {}", text::counted(points as u64, "point")))
            .collect();
        let of_cells = columns.iter().filter(|column| column.quantity.is_of_cells());
        cautions.extend(fewest_runs(of_cells.flat_map(|column| {
            self.tallies.iter().map(|tally| (tally.runs_with(column.quantity), tally.runs()))
        })));
        cautions
    }

    /// Below the `title` stands what all the points share, and then a `remark`. `when` comes before their turns.
    /// Any `caution` gets a line of its own.
    pub(super) fn heading(&self, title: String, when: &str, remark: &str, caution: String) -> Titles {
        let tallies = &self.tallies;
        if tallies.is_empty() {
            return Titles { title, subtitle: String::new(), caution };
        }
        let all = |same: fn(&Tally, &Tally) -> bool| tallies.iter().all(|tally| same(tally, tallies[0]));
        let mut parts = Vec::new();
        let known = self.summary.caption.as_ref();
        let size = tallies[0].size();
        if self.places.iter().all(|place| place.size == size) {
            let is_network = known.is_some_and(|known| known.is_of_networks);
            parts.push(if is_network { format!("{} nodes", size.width) } else { size.to_string() });
        }
        let until = known.and_then(|known| known.until).map(|until| format!("until {until}"));
        let turns = if !all(|a, b| a.turns() == b.turns()) {
            let are_cells = all(|tally, _| tally.turns().0 == tally.label.place.cells);
            let formula =
                known.and_then(|known| known.turns_formula.as_ref()).map(|it| format!("{it} turns"));
            if are_cells { Some("N turns, for N cells".into()) } else { formula }
        } else {
            Some(tallies[0].turns().0)
                .filter(|&turns| turns < TURNS.max)
                .map(|turns| text::counted(turns, "turn"))
        };
        parts.extend(until);
        parts.extend(turns.map(|turns| format!("{when} {turns}").trim().into()));
        let fewest = tallies.iter().map(|tally| tally.runs()).min().unwrap_or(0);
        let most = tallies.iter().map(|tally| tally.runs()).max().unwrap_or(0);
        let from = if fewest == most { String::new() } else { format!("{fewest} to ") };
        parts.push(format!(
            "{from}{}{}",
            text::counted(most, "run"),
            if tallies.len() > 1 { " a point" } else { "" }
        ));
        let room = LONGEST_SUBTITLE.saturating_sub(parts.join("; ").len() + remark.len() + 2);
        parts.extend([caption::listed(self.fixed_parameters(), room), remark.into()]);
        parts.retain(|part| !part.is_empty());
        let setup = known.map_or(String::new(), |known| format!("{}\n", known.setup));
        Titles { title, subtitle: setup + &parts.join("; "), caution }
    }

    /// The values of those that are the same at every point, and that bear on the runs.
    pub(super) fn fixed_parameters(&self) -> Vec<String> {
        let idle = self.summary.caption.as_ref().map_or(&[][..], |known| &known.idle_parameters);
        fixed_parameters(&self.places, self.schema(), idle)
    }
}
