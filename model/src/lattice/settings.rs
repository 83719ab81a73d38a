//! All that decides a run but its seed, validated once.

use std::sync::Arc;

use super::dealing::Dealing;
use super::engine::{self, Engine, EngineChoice, Process, RateError, StartKind, Swaps, sliced};
use super::measures::{EventWindow, Measure, Measured, Measuring, Sample};
use super::model::{Model, Rates, Reaction, State};
use super::setup::Setup;
use super::space::Space;
use super::start::Start;
use crate::grid::Dimensions;
use crate::memory::OutOfMemory;
use crate::network::Network;
use crate::random::Seed;
use crate::setting_error::{SettingError, quoted};
use crate::time::Turn;

/// The most that the cells times the sum of the constant rates may be, so that no sum of rates overflows.
const MOST_EVENTS_A_TURN: f64 = 1e300;
/// A random start counts as uniform if one state has this share of it.
const UNIFORM_FROM: f64 = 0.9;

impl Setup {
    /// Refuses a rate that is wrong whatever its surroundings.
    fn check_rates(&self, process: &Process) -> Result<(), SettingError> {
        let circumstances = || self.model.circumstances(&self.values, &process.space);
        if process.rates.total() * process.space.cells() as f64 > MOST_EVENTS_A_TURN {
            return Err(SettingError::new(format!(
                "the rates are too large{}: their sum times the cells may be up to {MOST_EVENTS_A_TURN:e}",
                circumstances()
            )));
        }
        let wrong = (!process.rates.are_plain()).then(|| process.channels().always_wrong()).flatten();
        let Some((line, wrong)) = wrong else { return Ok(()) };
        let formula = &self.model.0.lines[line].rate;
        let text = quoted(&formula.text);
        let what = match wrong {
            RateError::Value(value) => {
                let value = if value < 0.0 { "negative".into() } else { value.to_string() };
                format!("a rate must be a finite number from 0 up, but {text} is {value}")
            }
            RateError::Sum(sum) => {
                format!("a cell's probabilities may add up to 1, but with {text} they make {sum} or more")
            }
        };
        Err(formula.error(format!("{what} in any surroundings{}", circumstances())))
    }
}

/// A [`Setup`] that has been checked, with its engine settled.
#[derive(Clone, Debug)]
pub struct Settings {
    setup: Setup,
    space: Space,
    /// The probability of each state in a cell of a random start.
    shares: Vec<f64>,
    /// The probability of each state in a cell of this start, if it draws its cells.
    drawn_shares: Option<Vec<f64>>,
    engine: Engine,
    /// This follows from the rates. A batch keeps that of turn 0 if they are changed.
    pub(super) swaps: Swaps,
}

/// Two that differ only in which network they have drawn are equal.
impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        (&self.setup, self.engine, self.swaps) == (&other.setup, other.engine, other.swaps)
    }
}

impl Settings {
    /// Checks the size, the rates and the start, and that the chosen engine can run them.
    pub fn new(setup: Setup) -> Result<Self, SettingError> {
        setup.check_values()?;
        let space = setup.space(None)?;
        Self::in_space(setup, space)
    }

    /// New settings with another `size` and other `values`. The two share what they can.
    pub fn varied(&self, size: Dimensions, values: Vec<f64>) -> Result<Self, SettingError> {
        let setup = Setup { size, values, ..self.setup.clone() };
        setup.check_values()?;
        let space = setup.space(Some(&self.space))?;
        Self::in_space(setup, space)
    }

    /// `space` is that of `setup`, or was so before its values were changed.
    pub(super) fn in_space(mut setup: Setup, space: Space) -> Result<Self, SettingError> {
        setup.check_values()?;
        setup.size = space.size;
        for (place, map) in &setup.maps {
            setup.values[*place] = map.mean();
        }
        setup.start.check(&setup.model, &space)?;
        setup.model.check_space(&space)?;
        let rates = setup.model.rates(&setup.values, &space)?;
        let shares = match setup.start.own_shares() {
            Some(shares) => shares,
            None => setup.model.start_shares(&setup.values, &space)?,
        };
        let drawn_shares = setup.start.drawn_shares(&setup.model, &shares)?;
        let settings =
            Self { setup, space, shares, drawn_shares, engine: Engine::Exact, swaps: Swaps::Apart };
        if settings.has_mapped_start() {
            (0..settings.space.cells()).try_for_each(|cell| settings.start_shares_at(cell).map(drop))?;
        }
        let process = settings.process_with(rates);
        settings.setup.check_rates(&process)?;
        let engine = match settings.setup.engine {
            EngineChoice::Auto => settings.engine_for_one_world(&process),
            EngineChoice::Only(engine) => engine,
        };
        (engine.recipe().check)(&process).map_err(|error| error.in_field("engine"))?;
        Ok(Self { engine, swaps: process.best_swaps(), ..settings })
    }

    /// What `auto` takes for one world of its `process`.
    pub(super) fn engine_for_one_world(&self, process: &Process) -> Engine {
        let rest = self.setup.start.shares_of_rest(self.model());
        engine::for_one_world(process, self.start_shares().or(rest.as_deref()))
    }

    /// These settings with the network that is drawn from a run's `seed`, if theirs is one that is drawn.
    pub(super) fn drawn(self, seed: Seed) -> Result<Self, OutOfMemory> {
        let Some(drawing) = self.space.drawing else { return Ok(self) };
        let mut drawn = self;
        drawn.space.network = None;
        drawn.space.network = Some(Arc::new(drawing.draw(seed.branch(2))?));
        Ok(drawn)
    }

    /// The state of all cells of its start but a dot, if they have one state.
    pub(super) fn backdrop(&self) -> Option<State> {
        let rest = self.setup.start.shares_of_rest(self.model());
        engine::only_state(self.start_shares().or(rest.as_deref())?).filter(|_| !self.has_mapped_start())
    }

    /// These settings on an `engine` that is known to take them.
    pub(super) fn on_checked(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// These settings on `engine`, whatever was asked for.
    pub fn on(self, engine: Engine) -> Result<Self, SettingError> {
        (engine.recipe().check)(&self.process())?;
        Ok(Self { engine, ..self })
    }

    /// What was asked for.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The states and reactions.
    pub fn model(&self) -> &Model {
        &self.setup.model
    }

    /// The lattice's extent. A network has a row of nodes.
    pub fn size(&self) -> Dimensions {
        self.space.size
    }

    /// How many cells it has, without those outside its map.
    pub fn cells(&self) -> u64 {
        self.space.cells() as u64
    }

    /// Its size in words: "200 × 200", or "1000 nodes".
    pub fn extent(&self) -> String {
        self.space.to_string()
    }

    /// Whether its cells are the nodes of a network.
    pub fn is_network(&self) -> bool {
        self.space.is_network()
    }

    /// That network, unless it is yet to be drawn. A world's settings have it.
    pub fn network(&self) -> Option<&Arc<Network>> {
        self.space.network.as_ref()
    }

    /// Whether its cells are hexagons.
    pub fn is_hexagonal(&self) -> bool {
        self.space.is_hexagonal()
    }

    /// Whether any place of its lattice is outside its map.
    pub fn has_outside(&self) -> bool {
        self.space.inside.is_some()
    }

    /// Its longest side in cells, by true distances. The rings of S(k) lie 2π over this apart.
    pub fn longest_side(&self) -> f64 {
        self.space.longest()
    }

    /// The value of an `expression` in `N`, `L` and the parameters. One that is not finite is an error.
    pub fn evaluate(&self, expression: &str) -> Result<f64, SettingError> {
        self.model().evaluate(expression, &self.setup.values, &self.space)
    }

    /// Whether [`Settings::reactions`] are all of its model: no rate sees its surroundings, no reaction has a name, and
    /// its time is continuous.
    pub fn has_plain_rates(&self) -> bool {
        self.process().rates.are_plain()
    }

    /// Each such plain reaction that can change a cell, once, with its rate. A rate of 0 leaves its reaction out.
    /// One per link is that of a cell with the mean number of links.
    pub fn reactions(&self) -> Vec<(Reaction, f64)> {
        self.process().rates.constant(self.space.mean_directions())
    }

    /// The probability of each state in a cell of a random start, whether or not this one is random.
    pub fn shares_of_random_start(&self) -> &[f64] {
        &self.shares
    }

    /// Whether the parameter at `place` bears on its runs: on a rate, its network, or cells that its start draws.
    pub fn depends_on(&self, place: usize) -> bool {
        let model = self.model();
        let of_start = match self.setup.start {
            Start::Random | Start::DotInRandom(_) => model.weights_use(place, None),
            Start::Dot(dot) => {
                // The dot's own weight counts only through the rest that it leaves.
                let has_rest =
                    model.left_out_of_start().iter().any(|&state| self.shares[usize::from(state)] > 0.0);
                model.weights_use(place, (!has_rest).then_some(dot))
            }
            Start::Stripes
            | Start::Sectors
            | Start::Cells(_)
            | Start::Weights(_)
            | Start::DotAmong { .. } => false,
        };
        of_start || model.rates_use(place) || self.setup.network_uses(place)
    }

    /// The engine that runs it.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The tiled engine, if `auto` has passed it over though it would run this one world much faster.
    pub fn faster_engine(&self) -> Option<Engine> {
        const LEAST_CELLS: u64 = 512 * 512;
        const TURNS: Turn = Turn(1000);
        const MUCH_FASTER: f64 = 4.0;
        let tiled = self.clone().on(Engine::Tiled).ok().filter(|_| self.cells() >= LEAST_CELLS)?;
        let is_faster = MUCH_FASTER * tiled.work(TURNS, 1) < self.work(TURNS, 1);
        (is_faster && self.setup.engine == EngineChoice::Auto).then_some(Engine::Tiled)
    }

    /// How much work so many `runs` of `turns` turns are. Only the ratio of two such figures has a meaning.
    pub fn work(&self, turns: Turn, runs: u64) -> f64 {
        engine::cycles(&self.process(), self.engine, turns, runs)
    }

    /// About how much memory so many `runs` of one batch take.
    pub fn bytes(&self, runs: u64) -> u64 {
        const BYTES_A_LINK: u64 = 32;
        let of_network =
            if self.space.drawing.is_some() { BYTES_A_LINK * self.space.link_count() } else { 0 };
        of_network + (self.engine.recipe().bytes)(&self.process(), runs)
    }

    /// Which of its runs share random numbers.
    pub fn dealing(&self) -> Dealing {
        if self.engine == Engine::Batched {
            sliced::dealing(self.space(), self.swaps)
        } else {
            Dealing::ALONE
        }
    }

    /// These settings with other `values`, for a world that is under way.
    pub(super) fn with_values(&self, values: Vec<f64>) -> Result<Self, SettingError> {
        let new =
            Self::in_space(Setup { values, ..self.setup.clone() }, self.space.clone())?.on(self.engine)?;
        let swaps = if self.engine == Engine::Batched { self.swaps } else { new.swaps };
        Ok(Self { swaps, ..new })
    }

    /// The probability of each state in a cell of the start, if its cells are drawn.
    pub(super) fn start_shares(&self) -> Option<&[f64]> {
        self.drawn_shares.as_deref()
    }

    /// Whether those differ from cell to cell, since a weight of the start has a parameter with a map.
    pub(super) fn has_mapped_start(&self) -> bool {
        let is_by_weights = matches!(self.setup.start, Start::Random | Start::Dot(_) | Start::DotInRandom(_));
        is_by_weights && self.setup.maps.iter().any(|&(place, _)| self.model().weights_use(place, None))
    }

    /// The probability of each state in one `cell` of a start whose weights differ from place to place.
    pub(super) fn start_shares_at(&self, cell: usize) -> Result<Vec<f64>, SettingError> {
        let mut values = self.setup.values.clone();
        for (parameter, map) in &self.setup.maps {
            values[*parameter] = map.at(self.space.place(cell as u32));
        }
        let shares = self.model().start_shares(&values, &self.space)?;
        Ok(self.setup.start.drawn_shares(self.model(), &shares)?.unwrap_or(shares))
    }

    pub(super) fn space(&self) -> &Space {
        &self.space
    }

    /// Measures a `sample` of a run with these settings.
    pub(super) fn measure(&self, sample: Sample, measuring: &Measuring) -> Result<Measured, OutOfMemory> {
        sample.measure(measuring, self.model(), &self.setup.values, self.space())
    }

    /// Works out the measures that need no more of a run than its `counts` and its `interface`.
    pub(super) fn measure_counts(
        &self,
        counts: &[u64],
        interface: Option<f64>,
        turn: Turn,
        measuring: &Measuring,
    ) -> Measured {
        let sample = Sample { cells: &[], counts, turn, window: &EventWindow::default() };
        let built_in =
            std::array::from_fn(|place| interface.filter(|_| Measure::ALL[place] == Measure::Interface));
        let values = sample.values(measuring, built_in, self.model(), &self.setup.values, self.space());
        Measured { values, ..Measured::default() }
    }

    /// What the engines need. The rates are computed on each call and not stored, since
    /// a sweep holds the settings of up to 100,000 points.
    pub(super) fn process(&self) -> Process {
        let rates = self.model().rates(&self.setup.values, self.space());
        self.process_with(rates.unwrap_or_else(|_| unreachable!("these rates have been checked")))
    }

    fn process_with(&self, rates: Rates) -> Process {
        let kind = match self.start_shares() {
            None => StartKind::Patterned,
            Some(shares) if shares.iter().any(|&share| share >= UNIFORM_FROM) => StartKind::Uniform,
            Some(_) => StartKind::Mixed,
        };
        Process::new(self.space.clone(), rates, kind, self.swaps)
    }

    /// The seed of one `batch`, which no other batch or point of a sweep shares. It depends on the values of
    /// plain rates, and not on how the file writes them. For any others, and on a drawn network, it
    /// depends on the parameters.
    pub(super) fn batch_seed(&self, seed: Seed, batch: u64) -> Seed {
        let mut labels = vec![self.size().width.into(), self.size().height.into()];
        let rates = self.process().rates;
        labels.extend((self.size().depth > 1).then_some(u64::from(self.size().depth)));
        if !rates.are_plain() || self.space.drawing.is_some() {
            labels.extend(self.setup.values.iter().map(|value| value.to_bits()));
        }
        for (reaction, rate) in rates.reactions.into_iter().chain(rates.per_link) {
            let bytes = match reaction {
                Reaction::Pair { from: [a, b], to: [c, d] } => [1, a, b, c, d, 0, 0, 0],
                Reaction::Single { from, to } => [2, from, to, 0, 0, 0, 0, 0],
                Reaction::Swap => [3, 0, 0, 0, 0, 0, 0, 0],
            };
            labels.extend([u64::from_le_bytes(bytes), rate.to_bits()]);
        }
        labels.extend(self.shares.iter().map(|share| share.to_bits()));
        labels.into_iter().fold(seed, Seed::branch).branch(batch)
    }
}

impl Measuring {
    /// Refuses a lattice whose model lacks these measures, that is too large for them, or whose engine would falsify them.
    pub fn check(&self, settings: &Settings) -> Result<(), SettingError> {
        self.check_names(settings.model())?;
        self.check_own(settings.model(), &settings.space)?;
        let built_in = self.built_in(settings.model());
        if settings.engine == Engine::Tiled && built_in.needs_spectrum() {
            return Err(SettingError::new(
                "the tiled engine gives a spectrum false peaks, so it measures neither that nor the \
                 wavelength: choose the exact engine",
            ));
        }
        built_in.check_space(&settings.space)
    }
}

impl Settings {
    /// How many values C(r) and S(k) have. One that `measuring` does not want has none.
    pub fn curve_lengths(&self, measuring: &Measuring) -> (usize, usize) {
        measuring.curve_lengths(&self.space)
    }

    /// About how much memory `measuring` one run takes.
    pub fn measuring_bytes(&self, measuring: &Measuring) -> u64 {
        measuring.bytes(&self.space)
    }

    /// Roughly how much work that is, in the unit of [`Settings::work`].
    pub fn measuring_work(&self, measuring: &Measuring) -> f64 {
        measuring.work(&self.space)
    }
}
