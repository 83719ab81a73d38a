//! One running world.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use fearless_simd::Level;

use super::clock::{self, Clock, SLICE_CYCLES};
use super::extinction::{Extinction, Until};
use super::losses::{Losses, states_held};
use super::network::NextSearch;
use super::possible_reactions::PossibleReactions;
use crate::cells::{Cells, OUTSIDE};
use crate::grid::{Grid, Size};
use crate::lattice::dealing::RunNumber;
use crate::lattice::engine::{Origin, Stepper, Storage};
use crate::lattice::measures::{EventWindow, Measured, Measuring, Sample};
use crate::lattice::settings::Settings;
use crate::lattice::start::Start;
use crate::memory::OutOfMemory;
use crate::memory::growth::zeroed;
use crate::provenance::Provenance;
use crate::random::Seed;
use crate::setting_error::SettingError;
use crate::threads::Threads;
use crate::time::{Progress, Turn};

/// A world of any lattice model.
pub struct Lattice {
    pub(super) settings: Settings,
    /// The settings that the next turn will begin with, if a parameter has been changed.
    pub(super) next_settings: Option<Settings>,
    pub(super) stepper: Box<dyn Stepper>,
    pub(super) clock: Clock,
    pub(super) possible_reactions: PossibleReactions,
    pub(super) next_search: NextSearch,
    pub(super) seed: Seed,
    pub(super) run: Option<RunNumber>,
    pub(super) provenance: Provenance,
    pub(super) losses: Losses,
    pub(super) until: Option<Until>,
    pub(super) threads: Threads,
}

impl Lattice {
    /// A world at turn 0.
    pub fn new(settings: impl Into<Settings>, seed: Seed) -> Result<Self, OutOfMemory> {
        Self::start(settings.into(), seed, None, Level::new())
    }

    /// Turn 0 of one of the runs that [`Replicas`](super::Replicas) make of these settings and seed.
    pub fn replay(settings: impl Into<Settings>, seed: Seed, run: RunNumber) -> Result<Self, OutOfMemory> {
        Self::start(settings.into(), seed, Some(run), Level::new())
    }

    pub(super) fn start(
        settings: Settings,
        seed: Seed,
        run: Option<RunNumber>,
        vectors: Level,
    ) -> Result<Self, OutOfMemory> {
        let own_seed = run.map_or(seed, |run| settings.batch_seed(seed, settings.dealing().batch_of(run)));
        let mut world = Self { seed, ..Self::blank(settings.drawn(own_seed)?, own_seed, run, vectors)? };
        set_start(world.stepper.cells_mut(), &world.settings, own_seed);
        world.note_changed_cells();
        Ok(world)
    }

    /// Makes it turn 0 of another `run` of its settings and seed. Its engine keeps its tables and its memory if it can,
    /// which spares a short run in a large world most of its cost.
    pub(super) fn restart(&mut self, run: RunNumber) -> Result<(), OutOfMemory> {
        let own_seed = self.settings.batch_seed(self.seed, self.settings.dealing().batch_of(run));
        if self.settings.space().drawing.is_some()
            || !self.stepper.restart(&origin(own_seed, 0..1, Level::new()))
        {
            let (settings, until, threads) = (self.settings.clone(), self.until, self.threads);
            *self = Self { until, threads, ..Self::start(settings, self.seed, Some(run), Level::new())? };
            return Ok(());
        }
        self.run = Some(run);
        self.clock = Clock::START;
        self.losses = Losses::default();
        set_start(self.stepper.cells_mut(), &self.settings, own_seed);
        self.note_changed_cells();
        Ok(())
    }

    /// A world at turn 0 whose cells are all in state 0.
    pub(super) fn blank(
        settings: Settings,
        seed: Seed,
        run: Option<RunNumber>,
        vectors: Level,
    ) -> Result<Self, OutOfMemory> {
        let process = settings.process();
        let lanes = run.map_or(0..1, |run| settings.dealing().only(run).lanes());
        Ok(Self {
            stepper: (settings.engine().recipe().start)(&process, origin(seed, lanes, vectors))?,
            possible_reactions: PossibleReactions::new(&process, settings.model().species()),
            next_search: NextSearch::AT_ONCE,
            settings,
            next_settings: None,
            clock: Clock::START,
            seed,
            run,
            provenance: Provenance::default(),
            losses: Losses::default(),
            until: None,
            threads: Threads::ONE,
        })
    }

    /// A copy that goes on exactly as this world will.
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self {
            settings: self.settings.clone(),
            next_settings: self.next_settings.clone(),
            stepper: self.stepper.try_clone()?,
            possible_reactions: self.possible_reactions.clone(),
            losses: self.losses.clone(),
            ..*self
        })
    }

    /// Runs until `turn`, if that is still ahead, or until it [has stopped](Lattice::has_stopped) or has a
    /// [fault](Lattice::fault).
    pub fn run_to(&mut self, turn: Turn) {
        while self.turn() < turn && !self.has_stopped() && !self.has_fault() {
            self.advance(turn);
        }
    }

    /// Does a few milliseconds of work at most, and stops at turn `until` at the latest.
    /// How a run is cut into such slices changes nothing in it.
    pub fn advance(&mut self, until: Turn) -> Progress {
        self.advance_by(SLICE_CYCLES, until)
    }

    /// As [`Lattice::advance`], but once no cell can change again it goes straight to `until`.
    ///
    /// The turns left out draw no steps and add no [events](Lattice::events). So if a parameter
    /// is changed later, the run differs from one that used [`Lattice::advance`].
    pub fn fast_forward(&mut self, until: Turn) -> Progress {
        if self.has_stopped() || self.has_fault() || !self.is_absorbed() {
            return self.advance(until);
        }
        self.clock.turn = self.clock.turn.max(until);
        Progress::WholeTurn
    }

    /// Whether it is known to be in an absorbing state, where no reaction can change a cell again. If the states that
    /// it holds could react, but no such cells are neighbours, it may take a quarter more turns to find that out.
    pub fn is_absorbed(&mut self) -> bool {
        if self.progress() == Progress::MidTurn || self.next_settings.is_some() {
            return false;
        }
        let (cells, turn) = (self.stepper.cells(), self.turn());
        let held = states_held(cells, self.settings.model());
        let is_varying = self.possible_reactions.is_varying();
        let network = self.possible_reactions.network(held, turn);
        if !network.can_react(&held.by_state()) {
            return true;
        }
        if let Some(is_frozen) = self.stepper.is_frozen() {
            return is_frozen;
        }
        if !self.next_search.is_due(turn) {
            return false;
        }
        let can_change = if is_varying {
            self.possible_reactions.has_rate(&|cell| cells.state_of(cell as usize), &cells.counts(), turn)
        } else {
            network.is_restless(&held.by_state())
                || network.has_reacting_neighbours(self.settings.space(), |cell| cells.state_of(cell))
        };
        if can_change {
            self.next_search = NextSearch::after(self.turn());
        }
        !can_change
    }

    pub(super) fn advance_by(&mut self, budget: f64, until: Turn) -> Progress {
        if self.has_stopped() || self.has_fault() {
            return Progress::WholeTurn;
        }
        if self.progress() == Progress::WholeTurn && self.turn() < until {
            self.take_up_next_settings();
        }
        let species = self.settings.model().species();
        self.clock.advance(&mut *self.stepper, budget, self.threads, until, |stepper, turn| {
            self.losses.note_turn(self.settings.model(), &mut self.possible_reactions, stepper, turn);
            let stops =
                self.until.is_some_and(|until| until.turn(&self.losses.extinctions, species.len()).is_some());
            if stops || self.next_settings.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }

    fn take_up_next_settings(&mut self) {
        self.provenance = self.provenance();
        let Some(settings) = self.next_settings.take() else { return };
        let process = settings.process();
        self.stepper.follow(&process);
        self.possible_reactions = PossibleReactions::new(&process, settings.model().species());
        self.settings = settings;
        // A rate that is no longer 0 may bring a species back.
        self.note_changed_cells();
    }

    /// Gives the model's parameters these `values`, from the next turn that begins.
    pub fn set_values(&mut self, values: Vec<f64>) -> Result<(), SettingError> {
        // An engine may draw new random numbers for new rates, so the same values must not count as such.
        let are_new = values != self.settings.setup().values;
        self.next_settings = are_new.then(|| self.settings.with_values(values)).transpose()?;
        Ok(())
    }

    /// Replaces all its cells, between two turns. A species that they bring back is no longer extinct.
    pub fn set_cells(&mut self, cells: Arc<Cells>) -> Result<(), SettingError> {
        if self.progress() == Progress::MidTurn {
            return Err(SettingError::new("the cells cannot be set in the middle of a turn"));
        }
        let cells = Start::Cells(cells);
        let (model, space) = (self.settings.model(), self.settings.space());
        cells.check(model, space)?;
        cells.set_cells(model, space, self.seed, self.stepper.cells_mut());
        self.provenance.is_painted = true;
        self.note_changed_cells();
        Ok(())
    }

    /// Gives `state` to the `cells`, each a column, a row and a layer, between two turns. Those beyond the edge or
    /// outside the map are passed over. This may bring a species back, or make one extinct at the present turn.
    pub fn paint(
        &mut self,
        state: u8,
        cells: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<(), SettingError> {
        let states = self.settings.model().states().len();
        if usize::from(state) >= states {
            let allowed = format!("from 0 to {}", states - 1);
            return Err(SettingError::must_be("the state to paint", &allowed, &state.to_string()));
        }
        if self.progress() == Progress::MidTurn {
            return Err(SettingError::new("a world cannot be painted in the middle of a turn"));
        }
        let space = self.settings.space();
        let is_within = |place: &[u32; 3]| place.iter().zip(space.size.sides()).all(|(&at, side)| at < side);
        for cell in
            cells.into_iter().filter(is_within).filter_map(|place| space.cell_at(space.size.index(place)))
        {
            self.stepper.cells_mut().set(cell, state);
            self.provenance.is_painted = true;
        }
        self.note_changed_cells();
        Ok(())
    }

    fn note_changed_cells(&mut self) {
        self.next_search = NextSearch::AT_ONCE;
        self.losses.note_change(
            self.settings.model(),
            &mut self.possible_reactions,
            self.stepper.cells(),
            self.clock.turn,
        );
    }

    /// Lends it `threads`, which a large or a synchronous world on the exact engine's steps has a use for. They change
    /// nothing in its run. A checkpoint does not keep them.
    pub fn use_threads(&mut self, threads: Threads) {
        self.threads = threads;
    }

    /// Makes it stop at the end of the turn in which `until` comes. A checkpoint does not keep this.
    pub fn stop_at(&mut self, until: Option<Until>) {
        self.until = until;
    }

    /// Whether the event of [`Lattice::stop_at`] has come, so that it runs no further.
    pub fn has_stopped(&self) -> bool {
        self.progress() == Progress::WholeTurn
            && self.until.is_some_and(|until| self.turn_of(until).is_some())
    }

    /// Why it cannot go on, if it cannot: it has met a rate that is negative or no number, or has run out of memory.
    /// Its cells are those of that moment, and the turn that it was in does not count. New values or cells may mend it.
    pub fn fault(&self) -> Option<SettingError> {
        let fault = self.stepper.ledger()?.fault.as_ref().filter(|_| self.next_settings.is_none())?;
        Some(fault.error(self.settings.model(), &self.settings.setup().values, self.settings.space()))
    }

    fn has_fault(&self) -> bool {
        self.next_settings.is_none() && self.stepper.ledger().is_some_and(|ledger| ledger.fault.is_some())
    }

    /// The turn of the first extinction or of fixation, if it has come.
    pub fn turn_of(&self, event: Until) -> Option<Turn> {
        event.turn(self.extinctions(), self.settings.model().species().len())
    }

    /// The values that the next turn will begin with, if they have been changed.
    pub fn next_values(&self) -> Option<&[f64]> {
        self.next_settings.as_ref().map(|settings| &settings.setup().values[..])
    }

    /// The settings of the latest turn.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The seed that it started from.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Which of a sweep's runs it replays, if any.
    pub fn run(&self) -> Option<RunNumber> {
        self.run
    }

    /// What has been done to it that its settings and seed would not repeat.
    pub fn provenance(&self) -> Provenance {
        let has_new_values = self.next_values().is_some_and(|values| values != self.settings.setup().values);
        Provenance { is_adjusted: self.provenance.is_adjusted || has_new_values, ..self.provenance }
    }

    /// How many whole turns have run.
    pub fn turn(&self) -> Turn {
        self.clock.turn
    }

    /// How many events its engine has tried, those that changed nothing included.
    pub fn events(&self) -> u64 {
        self.clock.events
    }

    /// The number of cells in each state.
    pub fn counts(&self) -> Vec<u64> {
        self.stepper.cells().counts()
    }

    /// A copy of its cells.
    pub fn cells(&self) -> Result<Cells, OutOfMemory> {
        Ok(Cells::of(self)?.in_layers(self.settings.size()))
    }

    /// The state at this column, row and layer, or [`OUTSIDE`].
    ///
    /// # Panics
    /// If it has no such place.
    pub fn state_at(&self, place: [u32; 3]) -> u8 {
        let space = self.settings.space();
        space.cell_at(space.size.index(place)).map_or(OUTSIDE, |cell| self.stepper.cells().state_of(cell))
    }

    /// Measures its cells. [`Measuring::check`] tells whether it has those measures, and is small enough for them.
    /// A named reaction's events are counted since turn 0.
    pub fn measure(&self, measuring: &Measuring) -> Result<Measured, OutOfMemory> {
        self.measure_since(measuring, &mut EventWindow::default())
    }

    /// Measures its cells, and counts the events since the turn that was last measured with this `window`.
    pub fn measure_since(
        &self,
        measuring: &Measuring,
        window: &mut EventWindow,
    ) -> Result<Measured, OutOfMemory> {
        if *measuring == Measuring::default() {
            return Ok(Measured::default());
        }
        self.move_window(window);
        let needed =
            if measuring.needs_cells(self.settings.model()) { self.settings.space().cells() } else { 0 };
        let cells = &mut zeroed(needed)?;
        self.stepper.cells().read(0, cells);
        self.settings.measure(Sample { cells, counts: &self.counts(), turn: self.turn(), window }, measuring)
    }

    /// Moves `window` on to end at the present turn.
    pub(super) fn move_window(&self, window: &mut EventWindow) {
        window.move_to(self.turn().0, self.stepper.ledger().map_or(&[], |ledger| &ledger.named_events));
    }

    /// The species that have died out, earliest first.
    pub fn extinctions(&self) -> &[Extinction] {
        &self.losses.extinctions
    }

    pub(super) fn progress(&self) -> Progress {
        clock::progress(&*self.stepper)
    }
}

/// The engine and the start each have their own stream of a run's `seed`.
pub(super) fn origin(seed: Seed, lanes: Range<usize>, vectors: Level) -> Origin {
    Origin { seed: seed.branch(0), lanes, vectors }
}

/// Gives the cells their states of turn 0.
pub(super) fn set_start(cells: &mut dyn Storage, settings: &Settings, seed: Seed) {
    let start = &settings.setup().start;
    if settings.has_mapped_start() {
        let shares_at =
            |cell| settings.start_shares_at(cell).unwrap_or_else(|_| unreachable!("they have been checked"));
        cells.draw_each(settings.space().cells(), &shares_at, seed.branch(1));
    } else if let Some(shares) =
        settings.start_shares().map(Vec::from).or_else(|| start.shares_of_rest(settings.model()))
    {
        cells.draw(&shares, seed.branch(1));
    }
    start.set_cells(settings.model(), settings.space(), seed.branch(3), cells);
}

/// The layers of a cube lie one below another, and the nodes of a network in one row.
impl Grid for Lattice {
    fn size(&self) -> Size {
        self.settings.size().stacked()
    }

    fn read_row(&self, y: u32, row: &mut [u8]) {
        let size = self.size();
        assert!(y < size.height, "no such row in {size}");
        assert!(row.len() == size.width as usize, "no such row in {size}");
        let (first, cells) = (y as usize * row.len(), self.stepper.cells());
        match &self.settings.space().inside {
            Some(inside) => inside.spread(first, row, |first, states| cells.read(first, states)),
            None => cells.read(first, row),
        }
    }
}
