//! What a sweep's runs add up to at each point.

use std::collections::HashMap;
use std::sync::Arc;

use biotope_model::lattice::Until;
use biotope_model::{Dimensions, SettingError};

use super::curves::Curves;
use super::quantity::Quantity;
use super::record::Record;
use super::tally::Tally;
use crate::sweep::plan::burn_in::BurnIn;
use crate::sweep::plan::checked::Plan;
use crate::sweep::plan::fields;
use crate::sweep::plan::label::Label;
use crate::sweep::plan::place::{Place, PlaceKey};
use crate::sweep::plan::schema::Schema;
use crate::text;
use crate::worlds::lattice::caption;

/// A [`Tally`] for each point that has runs.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(crate) schema: Schema,
    averaged: Arc<[Quantity]>,
    tallies: HashMap<PlaceKey, Tally>,
    /// Whether the means of shares and measures count only the runs that have lost no species.
    pub(crate) survivors_only: bool,
    /// What the rows do not hold.
    pub(crate) curves: Curves,
    /// Rows that lack their settings do not tell this.
    pub(crate) caption: Option<Caption>,
}

/// What a figure says of a sweep's settings, beyond those that its rows hold.
#[derive(Clone, Debug)]
pub(crate) struct Caption {
    /// The model, the start and the edge.
    pub(crate) setup: String,
    /// The places of the parameters that bear on no run, or have a map.
    pub(crate) idle_parameters: Vec<usize>,
    pub(crate) is_of_networks: bool,
    pub(crate) until: Option<Until>,
    pub(crate) turns_formula: Option<String>,
    pub(crate) burn_in: Option<BurnIn>,
}

impl Summary {
    pub(crate) fn new(schema: Schema) -> Self {
        let averaged = Quantity::averaged(&schema).collect();
        Self {
            schema,
            averaged,
            survivors_only: false,
            tallies: HashMap::new(),
            curves: Curves::default(),
            caption: None,
        }
    }

    pub(crate) fn of_plan(plan: &Plan) -> Self {
        let request = &plan.request;
        let mut setup = request.setup();
        setup.size = plan
            .points
            .iter()
            .map(|point| point.place.size)
            .max_by_key(|size| size.depth)
            .unwrap_or(setup.size);
        let is_idle = |&place: &usize| {
            setup.map_of(place).is_some() || !plan.points.iter().any(|point| point.settings.depends_on(place))
        };
        let caption = Caption {
            setup: caption::of_setup(&setup, request.model_name.as_deref()),
            idle_parameters: (0..plan.schema.parameters.len()).filter(is_idle).collect(),
            is_of_networks: request.network.is_some(),
            until: request.until,
            turns_formula: request.turns_formula.clone(),
            burn_in: request.burn_in.clone(),
        };
        Self { caption: Some(caption), survivors_only: request.survivors, ..Self::new(plan.schema.clone()) }
    }

    /// Makes the means count only the survivors, if that `is_wanted`. The summary must have no runs yet.
    pub(crate) fn of_survivors_if(self, is_wanted: bool) -> Self {
        Self { survivors_only: self.survivors_only || is_wanted, ..self }
    }

    /// Adds `records`, which are of one batch. So many `runs_a_batch` share their random numbers.
    pub(crate) fn add(&mut self, label: &Label, runs_a_batch: u64, records: &[Record]) {
        let new = || Tally::new(label.clone(), self.averaged.clone(), runs_a_batch);
        self.tallies.entry(label.place.key()).or_insert_with(new).add(
            records,
            &self.schema,
            self.survivors_only,
        );
    }

    /// The runs at `place`, if it has any.
    pub(crate) fn at(&self, place: &Place) -> Option<&Tally> {
        self.tallies.get(&place.key())
    }

    /// By size, then by mobility or the parameters' values, ascending.
    pub fn tallies(&self) -> Vec<&Tally> {
        fn order(tally: &Tally) -> (Dimensions, Option<f64>, &[f64]) {
            (tally.size(), tally.mobility(), tally.values())
        }
        let mut tallies: Vec<&Tally> = self.tallies.values().collect();
        tallies.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
        tallies
    }

    /// Refuses to make anything of a series that it does not have.
    pub(crate) fn check_series(&self) -> Result<(), SettingError> {
        if self.tallies.is_empty() || self.curves.0.values().any(|curves| curves.every().is_some()) {
            return Ok(());
        }
        Err(SettingError::about("these results have no series: that needs a sweep with {}", [fields::EVERY]))
    }

    /// The points whose time averages still drift.
    pub(crate) fn unsettled(&self) -> Vec<&Tally> {
        self.tallies().into_iter().filter(|tally| tally.has_settled(&self.schema) == Some(false)).collect()
    }

    /// A sentence that names the points whose time averages still drift, if there are any.
    pub fn drift_warning(&self) -> Option<String> {
        const MOST_NAMED: usize = 3;
        let unsettled = self.unsettled();
        let mut names: Vec<String> =
            unsettled.iter().take(MOST_NAMED).map(|it| it.label.place.to_string()).collect();
        names
            .extend((unsettled.len() > MOST_NAMED).then(|| format!("{} more", unsettled.len() - MOST_NAMED)));
        (!names.is_empty()).then(|| {
            format!(
                "the runs have not settled at {} of {}, since their averages differ between the two halves of the turns \
                 after the burn-in: {}. The summary has a 0 under settled there",
                unsettled.len(),
                text::counted(self.tallies.len() as u64, "point"),
                names.join("; ")
            )
        })
    }

    /// How many runs are in, at all points.
    pub fn runs(&self) -> u64 {
        self.tallies.values().map(Tally::runs).sum()
    }
}
