//! Values for a model's parameters, given by name.

use biotope_model::lattice::Setup;
use biotope_model::rps::{Community, EventKind, Exponents};
use biotope_model::{RealParameter, SettingError};

/// What stands for the three exponents among the five arguments' parameters.
pub(crate) const MOBILITY: &str = "mobility";
/// The five arguments' parameters, which are also fields of a sweep.
pub(crate) const EXPONENTS: [&str; 3] = ["swap", "repr", "selc"];

/// Values for some parameters, by name.
pub(crate) type Assignments = Vec<(String, f64)>;

/// The `values` of the parameters of `setup`, after the `assignments`. The five arguments' exponents
/// must lie in their `range`, or be given by a mobility.
pub(crate) fn assigned(
    setup: &Setup,
    mut values: Vec<f64>,
    assignments: &Assignments,
    range: fn(EventKind) -> RealParameter,
) -> Result<Vec<f64>, SettingError> {
    let model = &setup.model;
    let has_exponents = Community::of(model).is_some();
    if has_exponents && let Some((_, mobility)) = assignments.iter().find(|(name, _)| name == MOBILITY) {
        if let Some((other, _)) = assignments.iter().find(|(name, _)| name != MOBILITY) {
            return Err(SettingError::new(format!("{MOBILITY} cannot be used with {other}")));
        }
        if setup.size.depth > 1 || setup.network.is_some() {
            return Err(SettingError::new(format!(
                "{MOBILITY} is defined for a lattice of two dimensions: give the exponents"
            )));
        }
        return Ok(Exponents::from_mobility(*mobility, setup.size.layer())?.values().into());
    }
    for (name, value) in assignments {
        let place = model.parameter_place(name)?;
        setup.check_used(place)?;
        values[place] = if has_exponents {
            let exponent = range(EventKind::ALL[place]).parse(&format!("{value:?}"));
            exponent.map_err(|error| error.in_field(EXPONENTS[place]))?
        } else {
            *value
        };
    }
    Ok(values)
}
