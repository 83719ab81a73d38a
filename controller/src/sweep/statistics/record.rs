//! What a row says of one run.

use biotope_model::lattice::{Model, Outcome, RunNumber, Until};
use biotope_model::{SettingError, Turn};

use super::moments::RunAverage;
use super::quantity::{EVENTS, Quantity, Statistic};
use crate::sweep::plan::schema::{Schema, TIMES};
use crate::worlds::lattice::measures::Decimals;

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) run: RunNumber,
    /// The number of its batch, from 0, if that is known.
    pub(crate) batch: Option<u64>,
    /// The turn of its counts: the sweep's last, unless it stopped before.
    pub(crate) stopped: Turn,
    /// The cells of each state, and then of each group.
    pub(crate) counts: Vec<u64>,
    pub(crate) first_extinction: Option<Turn>,
    /// The turn of fixation. It is kept only if the schema has that column.
    pub(crate) fixation: Option<Turn>,
    /// The turn at which each species died out. They are kept only if the schema has those columns.
    pub(crate) extinctions: Vec<Option<Turn>>,
    /// The value of each measure, in units of its last [decimal](Decimals).
    pub(crate) measures: Vec<Option<i128>>,
    /// The moment of each of [`EVENTS`], likewise. They are kept only if the schema has those columns.
    pub(crate) times: [Option<i128>; 2],
    /// The time average of each count's share, and then of each measure. They are kept only if the schema has those columns.
    pub(crate) averages: Vec<Option<RunAverage>>,
}

impl Record {
    pub(crate) fn of(outcome: Outcome, batch: u64, model: &Model, schema: &Schema) -> Self {
        let turn_of = |event: Until| event.turn(&outcome.extinctions, schema.species.len());
        let extinction =
            |species| outcome.extinctions.iter().find(|gone| gone.species == species).map(|gone| gone.turn);
        let time_of =
            |event: Until| outcome.time_of(event, schema.species.len()).filter(|_| schema.has_times);
        let (fixation, extinctions) = if schema.has_extinctions {
            (turn_of(Until::Fixation), model.species().iter().copied().map(extinction).collect())
        } else {
            (None, Vec::new())
        };
        let first_extinction = turn_of(Until::Extinction);
        let measures = schema.measures.iter().zip(&outcome.measured.values);
        Self {
            measures: measures.map(|(&measure, &value)| Some(Decimals::of(measure).units(value?))).collect(),
            run: outcome.run,
            averages: Vec::new(),
            batch: Some(batch),
            stopped: outcome.turn,
            counts: model.with_groups(&outcome.counts),
            times: EVENTS.map(|event| Some(Decimals::FINE.units(time_of(event)?))),
            first_extinction,
            fixation,
            extinctions,
        }
    }

    /// Whether each species is not extinct.
    pub(crate) fn survivors<'a>(&'a self, schema: &'a Schema) -> impl Iterator<Item = bool> + 'a {
        schema.species.iter().enumerate().map(|(species, &state)| {
            if schema.has_extinctions { self.extinctions[species].is_none() } else { self.counts[state] > 0 }
        })
    }

    fn living(&self, schema: &Schema) -> usize {
        self.survivors(schema).filter(|&lives| lives).count()
    }

    pub(crate) fn is_fixed(&self, schema: &Schema) -> bool {
        let living = self.living(schema);
        living == 0 || (living == 1 && schema.species.len() > 1)
    }

    /// When `event` came, if it did and the row tells, in units of the [last decimal](Schema::time_decimals). Without a
    /// column of its own, only a stop tells of fixation.
    pub(crate) fn time_of(&self, event: Until, schema: &Schema) -> Option<i128> {
        let turn = match event {
            _ if schema.has_times => return self.times[usize::from(event == Until::Fixation)],
            Until::Fixation if schema.has_extinctions => self.fixation,
            Until::Fixation => (schema.has_stopped && self.is_fixed(schema)).then_some(self.stopped),
            Until::Extinction => self.first_extinction,
        };
        turn.map(|turn| turn.0.into())
    }

    /// What it adds to the mean of `quantity`, if anything.
    pub(crate) fn value(&self, quantity: Quantity, schema: &Schema) -> Option<i128> {
        let survives = |species: usize| self.survivors(schema).nth(species) == Some(true);
        match quantity {
            Quantity::Share(state) => Some(self.counts[state].into()),
            Quantity::Measure(measure) => self.measures[measure],
            Quantity::Steady(Statistic::Mean, index) => Some(self.averages[index]?.mean),
            Quantity::Steady(Statistic::Drift, index) => self.averages[index]?.drift,
            Quantity::Reached(Until::Fixation) => Some(self.is_fixed(schema).into()),
            Quantity::Reached(Until::Extinction) => Some(self.first_extinction.is_some().into()),
            Quantity::MeanTime(event) => self.time_of(event, schema),
            Quantity::Survives(species) => Some(survives(species).into()),
            Quantity::Alone(species) => Some((survives(species) && self.living(schema) == 1).into()),
            Quantity::Runs
            | Quantity::EffectiveRuns
            | Quantity::RunsWith(_)
            | Quantity::Extinct
            | Quantity::Quartile(..)
            | Quantity::Steady(Statistic::Susceptibility | Statistic::Binder, _)
            | Quantity::Surviving => None,
        }
    }

    /// Refuses a time that is not within the turn of its event.
    fn check_times(&self, schema: &Schema) -> Result<(), SettingError> {
        let have_come = [self.first_extinction.is_some(), self.is_fixed(schema)];
        for (index, turn) in [self.first_extinction, self.fixation].into_iter().enumerate() {
            let time = self.times[index].map(|units| units as f64 / Decimals::FINE.scale());
            // A spreadsheet may have rounded it.
            let is_near = |(time, turn): (f64, Turn)| (time + 0.5 - turn.0 as f64).abs() <= 0.5 + 1e-5 * time;
            if time.is_some() != have_come[index] || !time.zip(turn).is_none_or(is_near) {
                let (name, event) = (TIMES[index], EVENTS[index]);
                return Err(SettingError::new(format!(
                    "{name} must be given if the run came to its {event}, and only then, and lie within that turn"
                )));
            }
        }
        Ok(())
    }

    /// Refuses counts and turns that contradict each other.
    pub(crate) fn check(&self, schema: &Schema) -> Result<(), SettingError> {
        self.check_turns(schema)?;
        if schema.has_times { self.check_times(schema) } else { Ok(()) }
    }

    fn check_turns(&self, schema: &Schema) -> Result<(), SettingError> {
        let has_lost_one = self.survivors(schema).any(|lives| !lives);
        let mut counts = schema.species.iter().map(|&state| self.counts[state]).zip(self.survivors(schema));
        let fault = if !schema.has_extinctions {
            if self.first_extinction.is_some() == has_lost_one {
                return Ok(());
            }
            "first_extinction must be given if a species' count is 0, and only then"
        } else if self.first_extinction != self.extinctions.iter().copied().flatten().min() {
            "first_extinction must be the earliest of the species' extinctions"
        } else if self.fixation.is_some() != self.is_fixed(schema) {
            "fixation must be given if the species' extinctions make one, and only then"
        } else if counts.any(|(count, lives)| count > 0 && !lives) {
            "a species that has an extinction must have a count of 0"
        } else {
            return Ok(());
        };
        Err(SettingError::new(fault))
    }
}
