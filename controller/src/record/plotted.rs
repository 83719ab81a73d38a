//! What the figure of a single run is asked to show.

use biotope_model::lattice::{Lattice, Measure, Measuring, Model};
use biotope_model::{SettingError, parse_choice};

use crate::figure::fields::{KIND, Y};
use crate::figure::{PlotKind, PlotOptions, ternary};
use crate::worlds::lattice::functions::Function;

/// One line against the turn.
#[derive(Clone, Copy, Debug)]
pub(super) enum Plotted {
    /// The share of the state or the group at this place among the model's counted names.
    Share(usize),
    Measure(Measure),
}

impl Plotted {
    fn named(name: &str, model: &Model) -> Result<Self, SettingError> {
        let states = model.counted_names();
        let measures = [Measure::ALL, &model.measures()].concat();
        let names: Vec<String> =
            states.iter().cloned().chain(measures.iter().map(Measure::to_string)).collect();
        // Two names may differ in letter case alone, so the very spelling comes first.
        match names.iter().position(|known| known == name) {
            Some(state) if state < states.len() => Ok(Self::Share(state)),
            Some(place) => Ok(Self::Measure(measures[place - states.len()])),
            None => {
                let names: Vec<&str> = names.iter().map(String::as_str).collect();
                Self::named(parse_choice("the quantity to plot", &names, name)?, model)
            }
        }
    }
}

/// What a run's figure shows.
#[derive(Clone, Debug)]
pub(super) enum Subject {
    Series(Vec<Plotted>),
    /// The shares of these states.
    Ternary([usize; 3]),
    SpaceTime,
    Function(Function),
    /// The patches of the species at these places in the model's list.
    Patches(Vec<usize>),
}

impl Subject {
    /// The first of the run's `measures` is shown, unless `options` name something else.
    pub(super) fn of(
        options: &PlotOptions,
        measures: &[Measure],
        lattice: &Lattice,
    ) -> Result<Self, SettingError> {
        let model = lattice.settings().model();
        if let Some(function) = Function::plotted_by(options) {
            return options.only_y(function.name()).map(|_| Self::Function(function));
        }
        match options.kind.unwrap_or(PlotKind::Series) {
            PlotKind::Series => Ok(Self::Series(match (&options.y[..], measures.first()) {
                ([], Some(&measure)) => vec![Plotted::Measure(measure)],
                ([], None) => (0..model.states().len()).map(Plotted::Share).collect(),
                (names, _) => {
                    names.iter().map(|name| Plotted::named(name, model)).collect::<Result<_, _>>()?
                }
            })),
            PlotKind::Ternary => {
                ternary::corner_states(&model.species_places(), model.states().len()).map(Self::Ternary)
            }
            PlotKind::SpaceTime => Ok(Self::SpaceTime),
            PlotKind::Patches => {
                let names: Vec<&str> =
                    model.species().iter().map(|&species| model.species_name(species)).collect();
                options.chosen_species(&names).map(Self::Patches)
            }
            PlotKind::Curve => {
                Err(SettingError::about("the curve of a single run needs {} correlation or spectrum", [Y]))
            }
            PlotKind::Times => Err(SettingError::about("{} times needs the many runs of a sweep", [KIND])),
        }
    }

    /// The measures that it has a line for.
    pub(super) fn measures(&self) -> Vec<Measure> {
        let Self::Series(lines) = self else { return Vec::new() };
        lines
            .iter()
            .filter_map(|line| if let Plotted::Measure(measure) = line { Some(*measure) } else { None })
            .collect()
    }

    /// Adds what it measures.
    pub(super) fn add_to(&self, measuring: &mut Measuring) {
        match self {
            Self::Series(_) => measuring.measures.extend(self.measures()),
            Self::Function(function) => function.add_to(measuring),
            Self::Patches(_) => measuring.patches = true,
            Self::Ternary(_) | Self::SpaceTime => {}
        }
    }
}
