//! A model: its states, its parameters, and its reactions with their rates as expressions.

mod built_in;
mod cyclic;
pub(super) mod expression;
mod file;
mod rates;
mod species;
mod states;
mod weights;

use std::sync::Arc;

use expression::{Binding, Expression, Node, Reads};
pub(super) use file::names::check as check_name;
pub use rates::Reaction;
pub(super) use rates::{Rates, Rule, Update};
pub use species::Species;
pub(super) use states::{ByState, MOST_STATES, State, StateSet};

use super::space::{Edge, Neighbourhood, Space};
use crate::grid::Size;
use crate::setting_error::{SettingError, quoted};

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
    pub(super) size: Size,
    pub(super) neighbourhood: Neighbourhood,
    pub(super) edge: Edge,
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

    /// The states that are no species.
    pub fn background(&self) -> impl Iterator<Item = u8> {
        (0..self.states().len() as State).filter(|&state| !self.species().iter().any(|it| it.has(state)))
    }

    /// Whether a rate, a weight of the start or a measure has the parameter at `place`.
    pub fn uses(&self, place: usize) -> bool {
        let is_measured = self.0.measures.iter().any(|(_, formula)| formula.uses(place));
        self.rates_use(place) || self.weights_use(place, None) || is_measured
    }

    /// Refuses to give a value to the parameter at `place`, if nothing [uses](Model::uses) it.
    pub fn check_used(&self, place: usize) -> Result<(), SettingError> {
        if self.uses(place) {
            return Ok(());
        }
        let name = &self.parameters()[place].name;
        Err(SettingError::new(format!(
            "no rate uses the parameter {name}, so its value would change nothing: write {name} after the @ of \
             the reaction that it is for"
        )))
    }

    /// Whether a rate has the parameter at `place`. If none has, a change to it does nothing after turn 0.
    pub fn rates_use(&self, place: usize) -> bool {
        self.0.lines.iter().any(|line| line.rate.uses(place))
    }

    /// Its reactions, with `values` for its parameters in `space`.
    pub(super) fn rates(&self, values: &[f64], space: Space) -> Result<Rates, SettingError> {
        let Definition { lines, reaction_names, update, .. } = &*self.0;
        let mut listed = Vec::new();
        let mut rules = Vec::new();
        for (place, line) in lines.iter().enumerate() {
            let name = reaction_names.iter().position(|name| Some(name) == line.name.as_ref());
            let is_constant = line.rate.expression.reads().is_empty();
            let constant =
                is_constant.then(|| self.amount("rate", &line.rate, values, space.size)).transpose()?;
            if let (Some(rate), None, Update::Continuous) = (constant, name, update) {
                let rate = if line.is_per_link { rate * space.directions() as f64 } else { rate };
                listed.extend(line.reactions.iter().map(|&reaction| (reaction, rate)));
                continue;
            }
            for (&reaction, terms) in line.reactions.iter().zip(&line.terms) {
                let binding = Binding { terms, ..Binding::new(values, space.size) };
                let rate = constant.map_or_else(|| line.rate.expression.bound(&binding), Expression::from);
                if reaction.changes_a_cell() {
                    rules.push(Rule { reaction, rate, is_per_link: line.is_per_link, name, line: place });
                }
            }
        }
        Ok(Rates {
            rules,
            names: reaction_names.len(),
            update: *update,
            may_read_shares: lines.iter().any(|line| line.rate.expression.reads().contains(Reads::SHARES)),
            ..Rates::new(self.states().len(), listed)
        })
    }

    /// Refuses a well-mixed `space` if an expression asks where a neighbour lies.
    pub(super) fn check_space(&self, space: Space) -> Result<(), SettingError> {
        let rates = self.0.lines.iter().map(|line| &line.rate);
        let mut formulas = rates.chain(self.0.measures.iter().map(|(_, formula)| formula));
        match formulas.find(|formula| formula.expression.reads().intersects(Reads::STEP | Reads::FAR_PLACE)) {
            Some(formula) if space.is_well_mixed() => Err(formula.error(format!(
                "{} asks where a neighbour lies, which a well-mixed world does not tell: choose another neighbourhood",
                quoted(&formula.text)
            ))),
            _ => Ok(()),
        }
    }

    /// The value of a formula that must be finite and not negative.
    fn amount(&self, what: &str, formula: &Formula, values: &[f64], size: Size) -> Result<f64, SettingError> {
        let amount = formula.expression.constant(values, size);
        if amount.is_finite() && amount >= 0.0 {
            return Ok(amount);
        }
        Err(formula.error(format!(
            "a {what} must be a finite number from 0 up, but {} is {amount}{}",
            quoted(&formula.text),
            self.circumstances(values, size)
        )))
    }

    /// " with mu = 1, M = 0.5 at 200 × 200", for the end of a message.
    pub(super) fn circumstances(&self, values: &[f64], size: Size) -> String {
        let assignment = |(parameter, value): (&Parameter, &f64)| format!("{} = {value:?}", parameter.name);
        let assignments: Vec<String> = self.parameters().iter().zip(values).map(assignment).collect();
        if assignments.is_empty() {
            format!(" at {size}")
        } else {
            format!(" with {} at {size}", assignments.join(", "))
        }
    }
}
