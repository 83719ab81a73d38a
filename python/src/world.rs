//! One world, which Python's threads may share.
//!
//! A run takes the world's lock for one slice at a time. Between two slices Python runs its signal handlers, and
//! they or another thread may look at the world. A slice may end within a turn. That turn then counts as run,
//! and whoever needs the cells finishes it first.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use biotope_controller::arguments::{TURNS, Values};
use biotope_controller::lattice::{self, Inputs, Picture, RunSettings, RunStatus, View};
use biotope_controller::picture::{Scheme, Viewport, write_grid_png};
use biotope_controller::sweep::THREADS;
use biotope_controller::{Destination, Error, Every, PickedTurns, Saved, Snapshot};
use biotope_model::lattice::{Lattice, Measuring, Model as LatticeModel, Until};
use biotope_model::rps::Exponents;
use biotope_model::{Progress, SettingError, Size, Turn};
use numpy::{PyArray1, PyArrayDyn};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;

use crate::arrays::{self, States};
use crate::bytes::Bytes;
use crate::errors::{exception, in_argument};
use crate::fields::{self, Texts};
use crate::fork::NoFork;
use crate::gil::{self, SIGNAL_INTERVAL};
use crate::inputs::{Arrays, dropped_links};
use crate::model::Model;
use crate::parameters::{Assignments, assigned};
use crate::series::Series;

struct State {
    world: Lattice,
    progress: Progress,
}

/// Why a slice of a run has ended.
enum Ending {
    TimeIsUp,
    Arrived,
    /// The run has no last turn, and its event can never come.
    Frozen,
    /// The run has met a wrong rate, or its series cannot go on.
    Fault(SettingError),
}

impl State {
    /// The turn that it is at, or will be at once the turn under way is finished.
    fn turn(&self) -> Turn {
        let whole = self.world.turn();
        if self.progress == Progress::MidTurn { whole.next() } else { whole }
    }

    /// A `series` is shown each turn that it picks.
    fn run_slice(&mut self, last: Turn, until: Option<Until>, mut series: Option<&mut Series>) -> Ending {
        let began = Instant::now();
        self.world.stop_at(until);
        loop {
            let world = &mut self.world;
            if let Some(series) = &mut series
                && self.progress == Progress::WholeTurn
                && (world.turn() >= series.due() || world.has_stopped())
                && let Err(error) = series.observe(world)
            {
                return Ending::Fault(error);
            }
            if world.turn() >= last || world.has_stopped() {
                return Ending::Arrived;
            }
            if let Some(fault) = world.fault() {
                return Ending::Fault(fault);
            }
            if last == Turn::NEVER && world.is_absorbed() {
                return Ending::Frozen;
            }
            if began.elapsed() >= SIGNAL_INTERVAL {
                return Ending::TimeIsUp;
            }
            // An absorbed world goes straight to the last turn, if there is one.
            let next = series.as_ref().map_or(last, |series| series.due());
            self.progress =
                if last == Turn::NEVER { self.world.advance(next) } else { self.world.fast_forward(next) };
        }
    }
}

/// The settings that never change in a world.
#[derive(IntoPyObject)]
struct Constants {
    /// The width and the height, and the depth of a cube.
    size: Vec<u32>,
    longest_side: f64,
    has_outside: bool,
    /// What was left out of its network.
    dropped: Option<String>,
    engine: String,
    seed: u64,
}

/// What [`World::measure`] has found.
#[derive(IntoPyObject)]
struct Measured {
    value: Option<f64>,
    correlation: Vec<f64>,
    spectrum: Vec<f64>,
}

#[pyclass(frozen, module = "pybiotope._native")]
pub(crate) struct World {
    state: Mutex<State>,
    /// Whoever waits for `state` holds this, so that a run cannot take that lock again and again.
    queue: Mutex<()>,
}

impl From<Lattice> for World {
    fn from(world: Lattice) -> Self {
        Self { state: State { world, progress: Progress::WholeTurn }.into(), queue: Mutex::default() }
    }
}

impl World {
    fn locked<T: Send>(&self, py: Python<'_>, action: impl FnOnce(&mut State) -> T + Send) -> PyResult<T> {
        gil::released(py, || {
            let _no_fork = NoFork::begin();
            let place_in_queue = self.queue.lock();
            let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
            drop(place_in_queue);
            action(&mut state)
        })
    }

    fn at_whole_turn<T: Send>(&self, py: Python<'_>, look: impl Fn(&Lattice) -> T + Sync) -> PyResult<T> {
        loop {
            let seen = self.locked(py, |state| {
                state.run_slice(state.turn(), None, None);
                (state.progress == Progress::WholeTurn).then(|| look(&state.world))
            })?;
            if let Some(seen) = seen {
                return Ok(seen);
            }
            py.check_signals()?;
        }
    }

    /// Does `work` that cannot be cut into slices on a copy, so that Ctrl-C can leave it behind.
    fn on_a_copy<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Lattice) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let copy = self.at_whole_turn(py, Lattice::try_clone)?.map_err(exception)?;
        gil::interruptibly(py, |_| work(copy))
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(
        py: Python<'_>,
        model: Model,
        texts: Texts,
        parameters: Assignments,
        arrays: Arrays<'_>,
    ) -> PyResult<Self> {
        let inputs = arrays.inputs()?;
        gil::interruptibly(py, move |_| {
            let values = fields::values(lattice::fields::FIELDS, texts)?;
            new_world(model.0, &values, &parameters, inputs).map(Self::from)
        })
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        gil::interruptibly(py, move |_| lattice_in(Saved::open(&path)?).map(Self::from))
    }

    #[staticmethod]
    fn of_checkpoint(py: Python<'_>, checkpoint: PyBackedBytes) -> PyResult<Self> {
        gil::interruptibly(py, move |_| {
            let saved = Saved::read(&*checkpoint).map_err(|error| Error::Read("this world".into(), error))?;
            lattice_in(saved).map(Self::from)
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.on_a_copy(py, |world| Snapshot::Checkpoint.write(&world, &Destination::File(path)))
    }

    fn checkpoint(&self, py: Python<'_>) -> PyResult<Bytes> {
        self.on_a_copy(py, |world| {
            Bytes::of(|out| Saved::write(&world, out))
                .map_err(|error| Error::Write("this world".into(), error))
        })
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        self.at_whole_turn(py, Lattice::try_clone)?.map(Self::from).map_err(exception)
    }

    /// It gives a series if `every` is given.
    fn run<'py>(
        &self,
        py: Python<'py>,
        turns: Option<String>,
        until: Option<String>,
        threads: Option<String>,
        every: Option<String>,
        measures: Texts,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        let every = every.map(|text| text.parse::<Every>()).transpose().map_err(in_argument("every"))?;
        let measures =
            fields::values(&[lattice::MEASURE], measures).and_then(|values| lattice::parse_measures(&values));
        let measuring = Measuring::of(&measures.map_err(exception)?);
        let turns = turns.map(|text| TURNS.parse(&text)).transpose().map_err(in_argument("turns"))?;
        let until = until.map(|text| text.parse::<Until>()).transpose().map_err(in_argument("until"))?;
        let threads = threads.map(|text| THREADS.parse(&text)).transpose().map_err(in_argument("threads"))?;
        let threads =
            lattice::threads_for_a_world(threads.and_then(|count| NonZeroUsize::new(count as usize)));
        let first = self.locked(py, |state| {
            state.world.use_threads(threads);
            state.turn().0
        })?;
        let listed_last = every.as_ref().and_then(Every::last_listed).filter(|_| until.is_none());
        let last =
            turns.map(|turns| Turn(first.saturating_add(turns))).or(listed_last).unwrap_or(Turn::NEVER);
        let mut series = None;
        if let Some(every) = every {
            every
                .check_within(Turn(first), if turns.is_some() { last } else { Turn::NEVER })
                .map_err(exception)?;
            let picks = PickedTurns { first: Turn(first), last, every };
            let begin = |state: &mut State| Series::new(&state.world, picks, measuring);
            series = Some(self.locked(py, begin)?.map_err(exception)?);
        }
        loop {
            match self.locked(py, |state| state.run_slice(last, until, series.as_mut()))? {
                Ending::TimeIsUp => py.check_signals()?,
                Ending::Arrived => return series.map(|series| series.into_columns(py)).transpose(),
                Ending::Fault(fault) => return Err(exception(fault)),
                Ending::Frozen => {
                    return Err(PyRuntimeError::new_err(
                        "no cell can change again, so the event in until will never come",
                    ));
                }
            }
        }
    }

    fn turn(&self, py: Python<'_>) -> PyResult<u64> {
        self.locked(py, |state| state.turn().0)
    }

    fn model(&self, py: Python<'_>) -> PyResult<Model> {
        self.locked(py, |state| Model(state.world.settings().model().clone()))
    }

    fn constants(&self, py: Python<'_>) -> PyResult<Constants> {
        self.locked(py, |state| {
            let world = &state.world;
            let settings = world.settings();
            Constants {
                size: settings.size().array_shape().into_iter().rev().map(|side| side as u32).collect(),
                longest_side: settings.longest_side(),
                has_outside: settings.has_outside(),
                dropped: dropped_links(settings.setup().network.as_ref()),
                engine: world.settings().engine().to_string(),
                seed: world.seed().0,
            }
        })
    }

    /// How the run came to be, in words.
    fn identity(&self, py: Python<'_>) -> PyResult<String> {
        self.locked(py, |state| RunStatus::of(&state.world).identity())
    }

    fn values(&self, py: Python<'_>) -> PyResult<Vec<f64>> {
        self.locked(py, |state| next_values(&state.world))
    }

    /// Changes all of these parameters or none.
    fn set_parameters(&self, py: Python<'_>, parameters: Assignments) -> PyResult<()> {
        let set = |State { world, .. }: &mut State| {
            let values =
                assigned(world.settings().setup(), next_values(world), &parameters, Exponents::parameter)?;
            world.set_values(values)
        };
        self.locked(py, set)?.map_err(exception)
    }

    fn counts(&self, py: Python<'_>) -> PyResult<Vec<u64>> {
        self.at_whole_turn(py, |world| world.counts())
    }

    /// The name of each extinct species and the turn at which it died out, earliest first.
    fn extinctions(&self, py: Python<'_>) -> PyResult<Vec<(String, u64)>> {
        self.at_whole_turn(py, |world| {
            let model = world.settings().model();
            world
                .extinctions()
                .iter()
                .map(|gone| (model.species_name(gone.species).into(), gone.turn.0))
                .collect()
        })
    }

    fn turn_of(&self, py: Python<'_>, event: &str) -> PyResult<Option<u64>> {
        let event = event.parse().map_err(exception)?;
        self.at_whole_turn(py, |world| world.turn_of(event).map(|turn| turn.0))
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        arrays::of_cells(py, self.at_whole_turn(py, Lattice::cells)?.map_err(exception)?)
    }

    /// The name of each node, if it is a network.
    fn nodes(&self, py: Python<'_>) -> PyResult<Option<Vec<String>>> {
        let network = self.locked(py, |state| state.world.settings().network().cloned())?;
        Ok(network.map(|network| (0..network.nodes() as u32).map(|node| network.name(node).into()).collect()))
    }

    /// The two nodes of each link, one link after another, if it is a network.
    fn links<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray1<u32>>>> {
        let network = self.locked(py, |state| state.world.settings().network().cloned())?;
        Ok(network.map(|network| PyArray1::from_slice(py, network.links().as_flattened())))
    }

    fn set_cells(&self, py: Python<'_>, cells: States<'_>) -> PyResult<()> {
        let cells = arrays::cells(&cells)?;
        let changed = self.on_a_copy(py, |mut world| {
            world.set_cells(cells.into())?;
            Ok(world)
        })?;
        self.locked(py, |state| *state = State { world: changed, progress: Progress::WholeTurn })
    }

    fn measure(
        &self,
        py: Python<'_>,
        name: Option<&str>,
        correlation: bool,
        spectrum: bool,
    ) -> PyResult<Measured> {
        let named = name.map(str::parse).transpose().map_err(exception)?;
        let measuring = Measuring { correlation, spectrum, ..Measuring::of(named.as_slice()) };
        self.on_a_copy(py, move |world| {
            measuring.check(world.settings())?;
            let measured = world.measure(&measuring)?;
            let value = measured.values.first().copied().flatten();
            Ok(Measured { value, correlation: measured.correlation, spectrum: measured.spectrum })
        })
    }

    /// The place of a species, a size, and how many patches have both.
    fn patches(&self, py: Python<'_>) -> PyResult<Vec<(u8, u32, u32)>> {
        let measuring = Measuring { patches: true, ..Measuring::default() };
        self.on_a_copy(py, move |world| {
            measuring.check(world.settings())?;
            Ok(world.measure(&measuring)?.patches.iter().map(|it| (it.species, it.size, it.count)).collect())
        })
    }

    /// A PNG of up to so many `pixels` a side.
    fn picture(&self, py: Python<'_>, pixels: u32) -> PyResult<Vec<u8>> {
        let (raster, palette) = self.at_whole_turn(py, |world| {
            let picture = Picture::of(world, View::default());
            let palette = picture.palette(lattice::palette(world.settings().model(), Scheme::Standard));
            (picture.raster(Viewport::whole(Size { width: pixels, height: pixels })), palette)
        })?;
        let scale = (pixels / raster.size.width.max(raster.size.height)).max(1);
        let mut png = Vec::new();
        write_grid_png(&raster, &palette, scale, &mut png)?;
        Ok(png)
    }
}

/// Turn 0 of the run that the `values` of a lattice's fields ask for.
fn new_world(
    model: LatticeModel,
    values: &Values,
    parameters: &Assignments,
    inputs: Inputs,
) -> Result<Lattice, Error> {
    // A start's file has a row for each node, and their number may be a parameter.
    let mut with_parameters = values.clone();
    parameters
        .iter()
        .for_each(|(name, value)| with_parameters.push(lattice::fields::SET, format!("{name}={value:?}")));
    let inputs = inputs.read(&model, &with_parameters)?;
    let mut setup = lattice::parse_setup(model, &inputs, values)?;
    // A sweep of the mobility has rows with exponents outside the usual range.
    let range =
        if values.has(lattice::fields::RUN.name) { Exponents::wide_parameter } else { Exponents::parameter };
    setup.values = assigned(&setup, setup.values.clone(), parameters, range)?;
    Ok(RunSettings::of_setup(setup, values)?.world()?)
}

fn lattice_in(saved: Saved) -> Result<Lattice, Error> {
    match saved {
        Saved::Lattice(world) => Ok(*world),
        Saved::TwoLattices(_) => {
            Err(Error::Refused("this checkpoint holds two worlds side by side: open it in the window".into()))
        }
        Saved::Life(_) | Saved::Vehicles(_) => {
            Err(Error::Refused("a World opens the checkpoint of a lattice model, and this is none".into()))
        }
    }
}

/// The parameters' values in the next turn that begins.
fn next_values(world: &Lattice) -> Vec<f64> {
    world.next_values().unwrap_or(&world.settings().setup().values).to_vec()
}
