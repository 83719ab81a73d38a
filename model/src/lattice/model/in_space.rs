//! A model with numbers for its parameters, in one space.

use super::expression::{Binding, Expression, Node, Reads};
use super::rates::merged;
use super::{Definition, Formula, Model, Parameter, Rates, Rule, Update};
use crate::lattice::space::Space;
use crate::setting_error::{SettingError, quoted};

/// What a network does not have.
const OF_LATTICES: [(&str, Node); 7] = [
    ("x", Node::Place(0)),
    ("y", Node::Place(1)),
    ("z", Node::Place(2)),
    ("dx", Node::Step(0)),
    ("dy", Node::Step(1)),
    ("dz", Node::Step(2)),
    ("L", Node::Width),
];

impl Model {
    /// Its reactions, with `values` for its parameters in `space`.
    pub(in crate::lattice) fn rates(&self, values: &[f64], space: &Space) -> Result<Rates, SettingError> {
        let Definition { lines, reaction_names, update, .. } = &*self.0;
        let (mut listed, mut per_link, mut rules) = (Vec::new(), Vec::new(), Vec::new());
        for (place, line) in lines.iter().enumerate() {
            let name = reaction_names.iter().position(|name| Some(name) == line.name.as_ref());
            let expression = line.rate.expression.in_space(space);
            let is_constant = expression.reads().is_empty();
            let constant = is_constant
                .then(|| self.amount("rate", &line.rate, &expression, values, space))
                .transpose()?;
            if let (Some(rate), None, Update::Continuous) = (constant, name, update) {
                if line.is_per_link && space.is_uneven() {
                    let reactions =
                        line.reactions.iter().flat_map(|reaction| reaction.spelled_out(self.states().len()));
                    per_link.extend(reactions.map(|reaction| (reaction, rate)));
                } else {
                    let rate = if line.is_per_link { rate * space.directions() as f64 } else { rate };
                    listed.extend(line.reactions.iter().map(|&reaction| (reaction, rate)));
                }
                continue;
            }
            for (&reaction, terms) in line.reactions.iter().zip(&line.terms) {
                let binding = Binding { terms, ..Binding::new(values, space) };
                let rate = constant.map_or_else(|| expression.bound(&binding), Expression::from);
                if reaction.changes_a_cell() {
                    rules.push(Rule { reaction, rate, is_per_link: line.is_per_link, name, line: place });
                }
            }
        }
        Ok(Rates {
            // A network may have no link at all.
            per_link: if space.link_count() == 0 { Vec::new() } else { merged(per_link) },
            rules,
            names: reaction_names.len(),
            update: *update,
            may_read_shares: lines.iter().any(|line| line.rate.expression.reads().contains(Reads::SHARES)),
            ..Rates::new(self.states().len(), listed)
        })
    }

    /// Refuses a `space` that lacks what a rate or a weight of the start reads. A measure is refused once it is asked for.
    pub(in crate::lattice) fn check_space(&self, space: &Space) -> Result<(), SettingError> {
        let weights = self.0.weights.iter().flatten().map(|(_, formula)| formula);
        self.0
            .lines
            .iter()
            .map(|line| &line.rate)
            .chain(weights)
            .try_for_each(|formula| formula.check_space(space))
    }

    /// The value of a `formula`, which stands as this `expression` in `space`. It must be finite and not negative.
    pub(super) fn amount(
        &self,
        what: &str,
        formula: &Formula,
        expression: &Expression,
        values: &[f64],
        space: &Space,
    ) -> Result<f64, SettingError> {
        let amount = expression.constant(&Binding::new(values, space));
        if amount.is_finite() && amount >= 0.0 {
            return Ok(amount);
        }
        Err(formula.error(format!(
            "a {what} must be a finite number from 0 up, but {} is {amount}{}",
            quoted(&formula.text),
            self.circumstances(values, space)
        )))
    }

    /// " with mu = 1, M = 0.5 at 200 × 200", for the end of a message.
    pub(in crate::lattice) fn circumstances(&self, values: &[f64], space: &Space) -> String {
        let assignment = |(parameter, value): (&Parameter, &f64)| format!("{} = {value:?}", parameter.name);
        let assignments: Vec<String> = self.parameters().iter().zip(values).map(assignment).collect();
        if assignments.is_empty() {
            format!(" at {space}")
        } else {
            format!(" with {} at {space}", assignments.join(", "))
        }
    }
}

impl Formula {
    /// Refuses a `space` that lacks what it reads.
    pub(in crate::lattice) fn check_space(&self, space: &Space) -> Result<(), SettingError> {
        let lacking = OF_LATTICES.iter().find(|(_, node)| space.is_network() && self.expression.has(node));
        let wrong_weight = space.network.as_ref().and_then(|network| network.wrong_weight());
        let fault = match (lacking, wrong_weight) {
            (Some((name, _)), _) => format!("has {name}, which a network lacks: choose a lattice"),
            (_, Some(reason)) if self.expression.reads().contains(Reads::WEIGHT) => {
                format!("reads the weights of the network, but {}", reason.replace(char::is_control, " "))
            }
            _ if space.is_well_mixed() && self.expression.in_space(space).reads().intersects(Reads::STEP | Reads::FAR_PLACE) => {
                "asks where a neighbour lies, which a well-mixed world does not tell: choose another neighbourhood".into()
            }
            _ => return Ok(()),
        };
        Err(self.error(format!("{} {fault}", quoted(&self.text))))
    }
}
