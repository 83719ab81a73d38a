//! A model: its states, its parameters, and its reactions with their rates as expressions.

mod built_in;
mod cyclic;
pub(super) mod expression;
mod file;
mod in_space;
mod network_recipe;
mod rates;
mod species;
mod states;
mod weights;

use std::sync::Arc;

use expression::{Expression, Node};
pub(super) use file::names::check as check_name;
pub use network_recipe::NetworkRecipe;
pub use rates::Reaction;
pub(super) use rates::{Rates, Rule, Update};
pub use species::Species;
pub(super) use states::{ByState, MOST_STATES, State, StateSet};

use super::space::{Edge, Neighbourhood};
use crate::cells::Legend;
use crate::grid::Dimensions;
use crate::setting_error::SettingError;

/// A named number that rates and weights may use.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// Its name in expressions and columns.
    pub name: String,
    /// Its value unless another is set.
    pub value: f64,
    /// The lower end of its slider. This is no limit on the value.
    pub min: Option<f64>,
    /// The upper end of its slider.
    pub max: Option<f64>,
    /// Whether its slider is logarithmic.
    pub log: bool,
    /// What it means. It may be blank.
    pub about: String,
}

/// An expression, and where the file has it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Formula {
    pub(super) expression: Expression,
    /// The expression as it was typed.
    pub(super) text: String,
    /// Counted from 1.
    pub(super) line: u64,
}

impl Formula {
    /// Whether it has the parameter at `place`.
    fn uses(&self, place: usize) -> bool {
        self.expression.has(&Node::Parameter(place))
    }

    /// An error of its line that says `words`.
    pub(super) fn error(&self, words: String) -> SettingError {
        SettingError::new(format!("line {} of the model: {words}", self.line)).on_line(self.line)
    }
}

/// One line of a model's reactions. With names from `[each]` it stands for several.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Line {
    /// The whole line as it was typed.
    text: String,
    name: Option<String>,
    pub(super) reactions: Vec<Reaction>,
    /// For each of those, the state of each name from `[each]` that the rate has.
    terms: Vec<Vec<(usize, State)>>,
    pub(super) rate: Formula,
    is_per_link: bool,
}

/// The names of `lines`, each once.
fn reaction_names(lines: &[Line]) -> Vec<String> {
    let mut names = Vec::new();
    for name in lines.iter().filter_map(|line| line.name.as_ref()) {
        if !names.contains(name) {
            names.push(name.clone());
        }
    }
    names
}

impl Line {
    /// Whether it changes no cell, whatever its rate.
    fn is_idle(&self) -> bool {
        !self.reactions.iter().any(|reaction| reaction.changes_a_cell())
    }
}

/// All that a model file says, after it has been checked.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Definition {
    /// The file itself, which checkpoints and sweeps keep.
    pub(super) text: String,
    pub(super) about: String,
    /// The name of each state, which is its label if it has one.
    pub(super) states: Vec<String>,
    /// In the order of `[species]`, or else of their states.
    pub(super) species: Vec<Species>,
    /// One for each species.
    species_names: Vec<String>,
    /// In the file's order.
    pub(super) parameters: Vec<Parameter>,
    update: Update,
    pub(super) lines: Vec<Line>,
    pub(super) reaction_names: Vec<String>,
    /// Each name in `[measures]`, with its expression.
    pub(super) measures: Vec<(String, Formula)>,
    /// The weights of a random start. They may leave out states. `None` is equal weights.
    pub(super) weights: Option<Vec<(State, Formula)>>,
    /// One for each state.
    pub(super) colours: Vec<Option<[u8; 3]>>,
    /// Each class code of `[codes]`, with its state.
    codes: Vec<(f64, State)>,
    pub(super) size: Dimensions,
    pub(super) neighbourhood: Neighbourhood,
    pub(super) radius: u32,
    pub(super) edge: Edge,
    pub(super) network: Option<NetworkRecipe>,
}

/// A lattice model: 2 to 16 states, and the reactions between them. Copies share one definition.
#[derive(Clone, Debug, PartialEq)]
pub struct Model(pub(super) Arc<Definition>);

impl Model {
    /// The text of its file.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// What it shows. It may be blank.
    pub fn about(&self) -> &str {
        &self.0.about
    }

    /// The name of each state.
    pub fn states(&self) -> &[String] {
        &self.0.states
    }

    /// What can die out.
    pub fn species(&self) -> &[Species] {
        &self.0.species
    }

    /// The name of one of its species.
    pub fn species_name(&self, species: Species) -> &str {
        let place = self.species().iter().position(|&own| own == species);
        place.map_or("", |place| &self.0.species_names[place])
    }

    /// The species that are not called after a state. Each has a count of its own beside those of the states.
    pub fn groups(&self) -> impl Iterator<Item = Species> {
        let is_group =
            |&species: &Species| !self.states().iter().any(|name| name == self.species_name(species));
        self.species().iter().copied().filter(is_group)
    }

    /// The names of its states, and then of its [groups](Model::groups).
    pub fn counted_names(&self) -> Vec<String> {
        self.states()
            .iter()
            .cloned()
            .chain(self.groups().map(|group| self.species_name(group).into()))
            .collect()
    }

    /// Where each species stands among those.
    pub fn species_places(&self) -> Vec<usize> {
        let names = self.counted_names();
        self.0.species_names.iter().filter_map(|own| names.iter().position(|name| name == own)).collect()
    }

    /// The state at this `place` among those, or the first state of the group there.
    pub fn state_at(&self, place: usize) -> usize {
        let group = place.checked_sub(self.states().len()).and_then(|group| self.groups().nth(group));
        group.map_or(place, |group| group.state().into())
    }

    /// The `counts` of its states, and then those of its [groups](Model::groups).
    pub fn with_groups(&self, counts: &[u64]) -> Vec<u64> {
        let of_group = |group: Species| group.states().map(|state| counts[usize::from(state)]).sum();
        counts.iter().copied().chain(self.groups().map(of_group)).collect()
    }

    /// Each line of its reactions, as its file has it.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.lines.iter().map(|line| line.text.as_str())
    }

    /// Whether all its cells change at once in each turn, so that its rates are probabilities.
    pub fn is_synchronous(&self) -> bool {
        self.0.update == Update::Synchronous
    }

    /// Its parameters, in the order of its file.
    pub fn parameters(&self) -> &[Parameter] {
        &self.0.parameters
    }

    /// For each state, the red, green and blue that its file gives it, if any.
    pub fn colours(&self) -> &[Option<[u8; 3]>] {
        &self.0.colours
    }

    /// How a file of cells names its states.
    pub fn legend(&self) -> Legend {
        Legend::with_codes(self.states(), self.0.codes.clone())
    }

    /// The states that are no species.
    pub fn background(&self) -> impl Iterator<Item = u8> {
        (0..self.states().len() as State).filter(|&state| !self.species().iter().any(|it| it.has(state)))
    }

    /// Whether a rate, a weight of the start, a measure or its network has the parameter at `place`.
    pub fn uses(&self, place: usize) -> bool {
        self.uses_on_any_space(place) || self.0.network.as_ref().is_some_and(|network| network.uses(place))
    }

    /// Whether a rate, a weight of the start or a measure has the parameter at `place`.
    pub(super) fn uses_on_any_space(&self, place: usize) -> bool {
        let is_measured = self.0.measures.iter().any(|(_, formula)| formula.uses(place));
        self.rates_use(place) || self.weights_use(place, None) || is_measured
    }

    /// Whether a rate has the parameter at `place`. If none has, a change to it does nothing after turn 0.
    pub fn rates_use(&self, place: usize) -> bool {
        self.0.lines.iter().any(|line| line.rate.uses(place))
    }
}
