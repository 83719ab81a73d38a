//! The part of a question that asks for time averages, or for the survivors alone.

use biotope_controller::arguments::{TURNS, Values};
use biotope_controller::sweep::Observable;
use biotope_controller::sweep::fields::{BURN_IN, SURVIVORS};
use eframe::egui::{CollapsingHeader, Ui};

use crate::tabs::memory::Memory;
use crate::widgets::fields;

const STATISTIC_LABEL: &str = "Statistic";
/// Each choice has its place in [`Observable::of_steady_state`], its name among the remembered settings, and its label.
const STATISTICS: [(Option<usize>, &str, &str); 4] = [
    (None, "last", "the last turn"),
    (Some(0), "average", "time average"),
    (Some(1), "susceptibility", "susceptibility"),
    (Some(2), "binder", "Binder cumulant"),
];

#[derive(Clone, Default, PartialEq)]
pub(super) struct SteadyState {
    /// The place of what is plotted in [`Observable::of_steady_state`]. With none, that is the last turn.
    statistic: Option<usize>,
    burn_in: String,
    survivors_only: bool,
}

impl SteadyState {
    /// What it makes of `measured`, if that is a share or a measure and more than its last turn is wanted.
    pub(super) fn observable<'a>(&self, measured: &'a Observable) -> Option<&'a Observable> {
        measured.of_steady_state.get(self.statistic?)
    }

    /// Adds the values that ask for it. `turns` is the length of each run as typed, and blank for the number of cells.
    pub(super) fn add_to(&self, values: &mut Values, measured: &Observable, turns: &str) {
        if self.observable(measured).is_some() {
            let burn_in = match (self.burn_in.trim(), TURNS.parse(turns)) {
                ("", Ok(turns)) => (turns / 2).to_string(),
                ("", Err(_)) if turns.is_empty() => "N/2".into(),
                ("", Err(_)) => format!("({turns})/2"),
                (typed, _) => typed.into(),
            };
            values.push(BURN_IN, burn_in);
        }
        if self.survivors_only && !measured.of_steady_state.is_empty() {
            values.push(SURVIVORS, "");
        }
    }

    /// It stays folded until it is used, so that the form's first screen is short.
    pub(super) fn show(&mut self, ui: &mut Ui, measured: &Observable) {
        let is_used = self.statistic.is_some() || self.survivors_only;
        CollapsingHeader::new("Steady state").default_open(is_used).show_unindented(ui, |ui| {
            let obstacle = measured.of_steady_state.is_empty().then_some("Choose a share or a measure as the Measure first.");
            fields::locked(ui, obstacle, |ui| {
                let help = "The measure at the last turn or, over the turns after the burn-in: its mean, N times its variance, or \
                            its Binder cumulant, whose curves for several sizes cross at a critical point";
                let label = |choice| STATISTICS.iter().find(|it| it.0 == choice).map_or("", |it| it.2).into();
                fields::choice_row(ui, [STATISTIC_LABEL, help], &mut self.statistic, &STATISTICS.map(|it| it.0), label);
                let idle = self.statistic.is_none().then_some("The last turn needs no burn-in. Choose another statistic.");
                fields::locked(ui, idle.filter(|_| obstacle.is_none()), |ui| {
                    fields::row(ui, BURN_IN.label, BURN_IN.tooltip, |ui| fields::text_field(ui, &mut self.burn_in, "first half"))
                });
                ui.checkbox(&mut self.survivors_only, SURVIVORS.label).on_hover_text(SURVIVORS.tooltip);
            });
        });
    }

    pub(super) fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        memory.keep_choice(
            "statistic",
            &mut self.statistic,
            &STATISTICS.map(|(choice, name, _)| (choice, name)),
        );
        memory.keep(BURN_IN.name, &mut self.burn_in);
        memory.keep(SURVIVORS.name, &mut self.survivors_only);
    }
}
