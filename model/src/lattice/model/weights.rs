//! The weights of a model's random start, as the probability of each state.

use super::{Formula, Model, State};
use crate::lattice::space::Space;
use crate::setting_error::SettingError;

/// Weights that add up to 1 but for rounding leave no rest.
const LEAST_REST: f64 = 1e-9;

impl Model {
    /// The probability of each state in a random start. Weights that add up to less than 1 are shares, and a state
    /// that they leave out gets the rest. Any others are ratios.
    pub(in crate::lattice) fn start_shares(
        &self,
        values: &[f64],
        space: &Space,
    ) -> Result<Vec<f64>, SettingError> {
        let states = self.states().len();
        let Some(formulas) = &self.0.weights else { return Ok(vec![1.0 / states as f64; states]) };
        let mut weights = vec![0.0; states];
        for (state, formula) in formulas {
            weights[usize::from(*state)] =
                self.amount("weight", formula, &formula.expression, values, space)?;
        }
        let total: f64 = weights.iter().sum();
        let left_out = self.left_out_of_start();
        if total < 1.0 - LEAST_REST && !left_out.is_empty() {
            let background: Vec<State> = self.background().filter(|state| left_out.contains(state)).collect();
            let heir = match (&left_out[..], &background[..]) {
                (&[only], _) | (_, &[only]) => only,
                _ => return Err(self.unclear_rest(formulas, values, space)),
            };
            weights[usize::from(heir)] = 1.0 - total;
            return Ok(weights);
        }
        if total == 0.0 || total.is_infinite() {
            return Err(SettingError::new(format!(
                "the weights of [start] must add up to a finite number above 0, not {total}{}",
                self.circumstances(values, space)
            )));
        }
        Ok(weights.into_iter().map(|weight| weight / total).collect())
    }

    /// The states that `[start]` gives no weight of their own.
    pub(in crate::lattice) fn left_out_of_start(&self) -> Vec<State> {
        let Some(formulas) = &self.0.weights else { return Vec::new() };
        (0..self.states().len() as State)
            .filter(|&state| formulas.iter().all(|given| given.0 != state))
            .collect()
    }

    /// Whether the weight of any state but `passed_over` has the parameter at `place`.
    pub(in crate::lattice) fn weights_use(&self, place: usize, passed_over: Option<State>) -> bool {
        let mut formulas = self.0.weights.iter().flatten();
        formulas.any(|(state, formula)| Some(*state) != passed_over && formula.uses(place))
    }

    fn unclear_rest(&self, formulas: &[(State, Formula)], values: &[f64], space: &Space) -> SettingError {
        let names: Vec<&str> =
            self.left_out_of_start().into_iter().map(|state| &*self.states()[usize::from(state)]).collect();
        let given: Vec<String> = formulas.iter().map(|(_, formula)| formula.bracketed()).collect();
        let line = formulas.first().map_or(1, |(_, formula)| formula.line);
        SettingError::new(format!(
            "line {line} of the model: the weights of [start] add up to less than 1{}, and the rest could go to {}. \
             If they are shares, give it to one, as in {} = \"1 - {}\". If they are ratios, add {} = 0",
            if self.parameters().is_empty() { String::new() } else { self.circumstances(values, space) },
            names.join(" or "),
            names[0],
            given.join(" - "),
            names.join(" = 0 and "),
        ))
        .on_line(line)
    }
}

impl Formula {
    /// Its text, fit to follow a minus sign.
    fn bracketed(&self) -> String {
        if self.text.contains(['+', '-']) { format!("({})", self.text) } else { self.text.clone() }
    }
}
