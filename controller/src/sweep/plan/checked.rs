//! What a sweep will run.

use std::collections::{HashMap, HashSet};

use biotope_model::lattice::{Engine, EngineChoice, Recording, Settings, Setup, Start};
use biotope_model::rps::{Exponents, XDIM, YDIM};
use biotope_model::{Dimensions, Seed, Setting, SettingError, Turn, WholeParameter, quoted};

use super::burn_in::{BURN_IN_TURNS, BurnIn};
use super::checksum::Checksum;
use super::extension::Extent;
use super::fields;
use super::label::Label;
use super::order::{Schedule, Shard};
use super::outline::Outline;
use super::place::Place;
use super::point::Point;
use super::request::{RUNS, Rates, Request};
use super::schema::Schema;
use super::stored_request;
use crate::arguments::{self, Field, TURNS};
use crate::worlds::lattice::fields::{NETWORK, UNTIL};
use crate::worlds::lattice::measures;

pub(crate) const POINTS: WholeParameter =
    WholeParameter { name: "the number of a sweep's points", help: "", min: 1, max: 100_000 };

/// The settings' file holds a start's cells, and must stay within its own limit.
const MOST_START_CELLS: u64 = 2048 * 2048;

/// The cells of a round of batches are held together, a byte each, until they are handed over.
const MOST_KEPT_CELLS: u64 = 1 << 32;
/// The turns that are picked for time averages make a series too, unless they are more than this. So the memory of an
/// average does not grow with its turns.
pub(crate) const MOST_TURNS_KEPT_UNASKED: u64 = 1000;
/// An engine is worth naming if it should be this many times as fast.
const MUCH_FASTER: f64 = 4.0;

/// A request that has been checked, with its seed settled.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) request: Request,
    pub(crate) seed: Seed,
    pub(crate) schema: Schema,
    pub(crate) points: Vec<Point>,
    checksum: Checksum,
    /// What a sweep in shards was before each time that it was extended, oldest first.
    pub(crate) earlier: Vec<Extent>,
    /// The fingerprint in its sums and saved batches, if it was begun with settings that were spelled otherwise.
    pub(crate) inherited_fingerprint: Option<u32>,
}

impl Plan {
    /// Checks `request`. A size or value that is given twice counts once.
    pub fn new(mut request: Request) -> Result<Self, SettingError> {
        RUNS.check(request.runs)?;
        request.turns.map(|turns| TURNS.check(turns.0)).transpose()?;
        if request.engine == EngineChoice::Only(Engine::Tiled) {
            return Err(SettingError::must_be(
                "a sweep's engine",
                "auto, exact, events, batched or literal",
                "tiled",
            ));
        }
        if request.seed.is_none() && request.shard != Shard::default() {
            let sentence = "{} needs {}: all shards of a sweep must have the same";
            return Err(SettingError::about(sentence, [fields::SHARD, fields::SEED]));
        }
        if let Start::Cells(cells) = &request.start
            && cells.dimensions().cells() > MOST_START_CELLS
        {
            let size = cells.dimensions();
            return Err(SettingError::new(format!(
                "a sweep's start has up to {MOST_START_CELLS} cells, not {size}"
            )));
        }
        let seed = *request.seed.get_or_insert_with(arguments::draw_seed);
        drop_repeats(&mut request.sizes, |&size| size);
        drop_repeats(&mut request.measuring.measures, |measure| measure.to_string());
        if request.network.is_some() && !request.sizes.is_empty() {
            return Err(SettingError::about(
                "{} is for a lattice, so it cannot be used with {}",
                [fields::SIZE, NETWORK],
            ));
        }
        stored_request::check_space(&request)?;
        let setup = request.setup();
        let sizes = if request.network.is_some() { vec![setup.size] } else { request.sizes.clone() };
        let mut count = sizes.len() as u64;
        for list in request.rates.lists_mut() {
            drop_repeats(list, |value| (value + 0.0).to_bits());
            count = count.saturating_mul(list.len() as u64);
        }
        POINTS.check(count)?;
        let mut schema = schema(&request, &setup)?;
        let mut points: Vec<Point> = Vec::new();
        for size in sizes {
            for Values { of_parameters, mobility } in values_at(size, &request)? {
                let settings = match points.last() {
                    Some(before) => before.settings.varied(size, of_parameters)?,
                    None => Settings::new(Setup { size, values: of_parameters, ..setup.clone() })?,
                };
                let point = point(settings, mobility, &request, &schema)?;
                request.measuring.check(&point.settings)?;
                schema.has_depth |= point.place.size.depth > 1;
                schema.has_outside |= point.settings.has_outside();
                points.push(point);
            }
        }
        if let Some(every) = &request.every {
            every.check_within(Turn(0), points.iter().map(|point| point.turns).max().unwrap_or(Turn(0)))?;
        }
        let has_few_turns = |point: &Point| point.picks(&request).count() <= MOST_TURNS_KEPT_UNASKED + 1;
        let only_averages =
            request.burn_in.is_some() && request.every.is_some() && !points.iter().all(has_few_turns);
        request.keeps_series.get_or_insert(!only_averages);
        Outline::check(points.iter().map(|point| Outline::of(point, &request, &schema)))?;
        Ok(Self {
            checksum: stored_request::checksum(&request),
            request,
            seed,
            schema,
            points,
            earlier: Vec::new(),
            inherited_fingerprint: None,
        })
    }

    /// This plan with the columns of `begun`, and with its engine and batches at each point that it has too.
    pub(crate) fn keeping_to(mut self, begun: &Self) -> Result<Self, SettingError> {
        if self.schema.has_depth && !begun.schema.has_depth {
            return Err(SettingError::new(
                "these rows have no column for a depth: run the cubes as a sweep of their own",
            ));
        }
        self.schema.set_last_columns(begun.schema.has_batches);
        self.inherited_fingerprint = begun.inherited_fingerprint;
        let begun: HashMap<_, _> = begun.points.iter().map(|point| (point.place.key(), point)).collect();
        for point in &mut self.points {
            if let Some(begun) = begun.get(&point.place.key()) {
                point.set_engine(begun.settings.engine(), begun.consecutive_runs())?;
            }
        }
        Ok(self)
    }

    /// This plan as the extension of `smaller`. Only shards need to know what that was.
    pub(crate) fn extending(mut self, smaller: Self) -> Self {
        if self.request.shard != Shard::default() {
            self.earlier = smaller.earlier;
            self.earlier.push(Extent::of(&smaller.request));
        }
        self
    }

    /// Makes the plan keep each run's last cells for [`crate::sweep::run::running::Sweep::run_with_cells`].
    /// Saved batches hold no cells, so a resume begins those batches again.
    pub fn keeping_cells(mut self) -> Result<Self, SettingError> {
        self.request.measuring.cells = true;
        for point in &self.points {
            let cells = self.kept_cells(point) * point.dealing.batches_a_round();
            if cells > MOST_KEPT_CELLS {
                let sentence = format!(
                    "the batches at {} have {cells} cells to hand over at once, and the limit is \
                     {MOST_KEPT_CELLS}: choose exact as {{}}",
                    point.place.size
                );
                return Err(SettingError::about(&sentence, [fields::ENGINE]));
            }
        }
        Ok(self)
    }

    /// How many cells a finished batch of `point` holds.
    pub(crate) fn kept_cells(&self, point: &Point) -> u64 {
        let runs = if self.request.measuring.cells { point.runs_a_batch(self.request.runs) } else { 0 };
        runs * point.place.size.cells()
    }

    /// This plan for this `shard` alone.
    pub fn in_shard(mut self, shard: Shard) -> Self {
        self.request.shard = shard;
        self
    }

    /// What is wanted of each run.
    pub(crate) fn recording(&self) -> Recording {
        Recording {
            until: self.request.until,
            measuring: self.request.measuring.clone(),
            later_extinctions: self.schema.tells_fixation(),
            times: self.schema.has_times,
        }
    }

    /// The seed of all its runs.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// How many batches its shard has. That is none for some shards, if there are more shards than batches.
    pub fn batches(&self) -> u64 {
        let schedule = self.schedule();
        (0..self.points.len()).map(|point| schedule.count(point)).sum()
    }

    pub(crate) fn schedule(&self) -> Schedule {
        let mut schedule = Schedule::new(self.points.iter().map(|point| point.dealing), self.request.shard);
        for extent in &self.earlier {
            schedule.deal(extent.points_in(&self.points), extent.runs);
        }
        schedule.deal(0..self.points.len(), self.request.runs);
        schedule
    }

    pub(crate) fn outline(&self, point: usize) -> Outline {
        Outline::of(&self.points[point], &self.request, &self.schema)
    }

    pub(crate) fn places(&self) -> Vec<&Place> {
        self.points.iter().map(|point| &point.place).collect()
    }

    /// At how many turns the runs of `point` are measured. It is one at least.
    pub(crate) fn looks(&self, point: usize) -> u64 {
        self.outline(point).turns().max(self.points[point].averaged_turns(&self.request)).max(1)
    }

    /// The label of the point with this index.
    pub(crate) fn label(&self, point: usize) -> Label {
        let Point { place, settings, turns, burn_in, .. } = &self.points[point];
        Label {
            place: place.clone(),
            engine: settings.engine(),
            seed: self.seed,
            turn: *turns,
            burn_in: *burn_in,
            sweep: self.schema.has_batches.then_some(self.checksum),
        }
    }

    /// The request that makes this plan again.
    pub fn request(&self) -> &Request {
        &self.request
    }

    /// An engine that would do its longest point much faster than the one that it has kept from before an extension.
    pub fn faster_engine(&self) -> Option<Engine> {
        let runs = self.request.runs;
        let works = self.points.iter().map(|point| (point.settings.work(point.turns, runs), point));
        let (_, longest) = works.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let Point { settings, turns, .. } = longest;
        let best = settings.clone().for_replicas(*turns, runs);
        (MUCH_FASTER * best.work(*turns, runs) < settings.work(*turns, runs)).then(|| best.engine())
    }
}

fn drop_repeats<T, Key: Eq + std::hash::Hash>(list: &mut Vec<T>, key: impl Fn(&T) -> Key) {
    let mut seen = HashSet::new();
    list.retain(|item| seen.insert(key(item)));
}

fn schema(request: &Request, setup: &Setup) -> Result<Schema, SettingError> {
    let mut schema = match request.rates {
        Rates::Model(..) => Schema::of_model(&setup.model),
        Rates::Exponents(_) | Rates::Mobilities(_) => Schema::of_five_arguments(&setup.model),
    };
    schema.has_stopped = request.until.is_some();
    schema.has_averages = request.burn_in.is_some();
    schema.measures.clone_from(&request.measuring.measures);
    measures::check_measure_names(&schema.measures, &schema.states)?;
    let mut seen = HashSet::new();
    match schema.columns().into_iter().find(|name| !seen.insert(name.clone())) {
        Some(name) => {
            Err(SettingError::new(format!("'{name}' names a column of these rows: rename that species")))
        }
        None => Ok(schema),
    }
}

/// What tells a point from the others of its size.
struct Values {
    of_parameters: Vec<f64>,
    mobility: Option<f64>,
}

fn values_at(size: Dimensions, request: &Request) -> Result<Vec<Values>, SettingError> {
    let is_square = size.depth == 1 && request.network.is_none();
    if is_square && !matches!(request.rates, Rates::Model(..)) {
        XDIM.check(size.width.into())?;
        YDIM.check(size.height.into())?;
    }
    let plain = |of_parameters| Values { of_parameters, mobility: None };
    match &request.rates {
        Rates::Mobilities(_) if !is_square => Err(SettingError::about(
            "{} is defined for a lattice of two dimensions: give the exponents",
            [fields::MOBILITY],
        )),
        Rates::Mobilities(mobilities) => {
            let of_mobility = |&mobility: &f64| {
                let exponents = Exponents::from_mobility(mobility, size.layer())?;
                Ok(Values { of_parameters: exponents.values().into(), mobility: Some(mobility) })
            };
            mobilities.iter().map(of_mobility).collect()
        }
        Rates::Exponents(lists) => {
            let checked = |values: Vec<f64>| {
                Exponents::new(values[0], values[1], values[2]).map(|it| plain(it.values().into()))
            };
            combinations(lists).into_iter().map(checked).collect()
        }
        Rates::Model(_, lists) => Ok(combinations(lists).into_iter().map(plain).collect()),
    }
}

/// One value from each list, in every way. The last list's changes fastest.
fn combinations(lists: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let mut all = vec![Vec::new()];
    for list in lists {
        // Adding zero turns -0 into 0.
        all = all
            .iter()
            .flat_map(|start| list.iter().map(|value| [&start[..], &[value + 0.0]].concat()))
            .collect();
    }
    all
}

fn point(
    settings: Settings,
    mobility: Option<f64>,
    request: &Request,
    schema: &Schema,
) -> Result<Point, SettingError> {
    let values = settings.setup().values.clone();
    let place = Place {
        size: settings.size(),
        cells: settings.cells(),
        parameters: schema.parameters.clone(),
        values,
        mobility,
    };
    let turns = match (request.turns, &request.turns_formula) {
        (Some(turns), _) => turns,
        (None, Some(formula)) => evaluate_turns(formula, (fields::TURNS, TURNS), &place, &settings)?,
        (None, None) if place.mobility.is_some() => Turn(place.cells),
        (None, None) if request.until.is_some() => {
            if request.every.is_some() || request.burn_in.is_some() {
                let what = if request.burn_in.is_some() { "a time average" } else { "a series" };
                let sentence = format!("{what} needs {{}}, the last of its turns, even with {{}}");
                return Err(SettingError::about(&sentence, [fields::TURNS, UNTIL]));
            }
            Turn(TURNS.max)
        }
        (None, None) => {
            let what = if matches!(request.rates, Rates::Model(..)) { "a model" } else { "exponents" };
            let sentence = format!("a sweep of {what} needs {{}}, the length of each run");
            return Err(SettingError::about(&sentence, [fields::TURNS]));
        }
    };
    let burn_in = match &request.burn_in {
        None => None,
        Some(BurnIn::Turns(turns)) => Some(Turn(*turns)),
        Some(BurnIn::Formula(formula)) => {
            Some(evaluate_turns(formula, (fields::BURN_IN, BURN_IN_TURNS), &place, &settings)?)
        }
    };
    let settings = settings.for_replicas(turns, request.runs);
    let point = Point { place, dealing: settings.dealing(), settings, turns, burn_in };
    match burn_in.filter(|_| point.averaged_turns(request) == 0) {
        Some(burn_in) => {
            let last = point.picks(request).every.last_listed().unwrap_or(turns).min(turns);
            let allowed = format!("below the last picked turn, which is {last} at {}", point.place);
            Err(SettingError::must_be(BURN_IN_TURNS.name, &allowed, &burn_in.to_string())
                .in_field(fields::BURN_IN.name))
        }
        None => Ok(point),
    }
}

/// The nearest whole number of turns. The `formula` was given in this `field`, which has this `range`.
fn evaluate_turns(
    formula: &str,
    (field, range): (Field, WholeParameter),
    place: &Place,
    settings: &Settings,
) -> Result<Turn, SettingError> {
    let value = settings.evaluate(formula);
    let about_turns = || SettingError::about("{}", [Setting::named(range.name)]).in_field(field.name);
    let turns = value.map_err(|error| about_turns().prefixed("in ").suffixed(format!(", {error}")))?.round();
    if !(0.0..=range.max as f64).contains(&turns) {
        let allowed = range.allowed();
        let formula = quoted(formula);
        let fault = format!(" must be {allowed}, but {formula} is {turns:?} at {place}");
        return Err(about_turns().suffixed(fault));
    }
    Ok(Turn(turns as u64))
}
