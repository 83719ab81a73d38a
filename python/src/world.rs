//! One world, which Python's threads may share.
//!
//! A run takes the world's lock for one slice at a time. Between two slices Python runs its signal handlers, and
//! they or another thread may look at the world. A slice may end within a turn. That turn then counts as run,
//! and whoever needs the cells finishes it first.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use biotope_controller::arguments::TURNS;
use biotope_controller::lattice::{self, Standing};
use biotope_controller::picture::{Raster, Viewport, write_grid_png};
use biotope_controller::{Destination, Error, Saved};
use biotope_model::lattice::{Lattice, Measuring, Until};
use biotope_model::{Grid, Progress, SettingError, Size, Turn};
use numpy::PyArray2;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::any_world::{AnyWorld, Assignments};
use crate::arrays::{self, Rows, States};
use crate::errors::exception;
use crate::fields::{self, Texts};
use crate::gil::{self, SIGNAL_INTERVAL};
use crate::model::Model;

struct State {
    world: AnyWorld,
    progress: Progress,
}

/// Why a slice of a run has ended.
enum Ending {
    TimeIsUp,
    Arrived,
    /// The run has no last turn, and its event can never come.
    Frozen,
}

impl State {
    /// The turn that it is at, or will be at once the turn under way is finished.
    fn turn(&self) -> Turn {
        let whole = self.world.lattice().turn();
        if self.progress == Progress::MidTurn { whole.next() } else { whole }
    }

    fn run_slice(&mut self, last: Turn, until: Option<Until>) -> Ending {
        let began = Instant::now();
        self.world.stop_at(until);
        loop {
            let world = self.world.lattice();
            if world.turn() >= last || world.has_stopped() {
                return Ending::Arrived;
            }
            if last == Turn::NEVER && world.is_absorbed() {
                return Ending::Frozen;
            }
            if began.elapsed() >= SIGNAL_INTERVAL {
                return Ending::TimeIsUp;
            }
            self.progress = self.world.advance(last);
        }
    }
}

/// The settings that never change in a world.
#[derive(IntoPyObject)]
struct Constants {
    size: (u32, u32),
    engine: String,
    seed: u64,
    /// What is needed to reproduce the run, in words.
    identity: String,
}

/// What [`World::measure`] has found.
#[derive(IntoPyObject)]
struct Measured {
    value: Option<f64>,
    correlation: Vec<f64>,
    spectrum: Vec<f64>,
    caveat: Option<&'static str>,
}

#[pyclass(frozen, module = "pybiotope._native")]
pub(crate) struct World {
    state: Mutex<State>,
    /// Whoever waits for `state` holds this, so that a run cannot take that lock again and again.
    queue: Mutex<()>,
}

impl From<AnyWorld> for World {
    fn from(world: AnyWorld) -> Self {
        Self { state: State { world, progress: Progress::WholeTurn }.into(), queue: Mutex::default() }
    }
}

impl World {
    fn locked<T: Send>(&self, py: Python<'_>, action: impl FnOnce(&mut State) -> T + Send) -> PyResult<T> {
        gil::released(py, || {
            let place_in_queue = self.queue.lock();
            let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
            drop(place_in_queue);
            action(&mut state)
        })
    }

    fn at_whole_turn<T: Send>(&self, py: Python<'_>, look: impl Fn(&AnyWorld) -> T + Sync) -> PyResult<T> {
        loop {
            let seen = self.locked(py, |state| {
                state.run_slice(state.turn(), None);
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
        work: impl FnOnce(AnyWorld) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let copy = self.at_whole_turn(py, AnyWorld::try_clone)?.map_err(exception)?;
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
        cells: Option<States<'_>>,
    ) -> PyResult<Self> {
        let cells = cells.as_ref().map(arrays::cells).transpose()?;
        gil::interruptibly(py, move |_| {
            let values = fields::values(lattice::fields::FIELDS, texts)?;
            AnyWorld::new(model, values, &parameters, cells).map(Self::from)
        })
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        gil::interruptibly(py, move |_| AnyWorld::resumed(Saved::open(&path)?).map(Self::from))
    }

    #[staticmethod]
    fn of_checkpoint(py: Python<'_>, checkpoint: PyBackedBytes) -> PyResult<Self> {
        gil::interruptibly(py, move |_| {
            let saved = Saved::read(&*checkpoint).map_err(|error| Error::Read("this world".into(), error))?;
            AnyWorld::resumed(saved).map(Self::from)
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.on_a_copy(py, |world| world.save(&Destination::File(path)))
    }

    fn checkpoint(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.on_a_copy(py, |world| {
            world.checkpoint().map_err(|error| Error::Write("this world".into(), error))
        })
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        self.at_whole_turn(py, AnyWorld::try_clone)?.map(Self::from).map_err(exception)
    }

    fn run(&self, py: Python<'_>, turns: Option<String>, until: Option<String>) -> PyResult<()> {
        let turns = turns.map(|text| TURNS.parse(&text)).transpose().map_err(exception)?;
        let until = until.map(|text| text.parse::<Until>()).transpose().map_err(exception)?;
        let first = self.turn(py)?;
        let last = turns.map_or(Turn::NEVER, |turns| Turn(first.saturating_add(turns)));
        loop {
            match self.locked(py, |state| state.run_slice(last, until))? {
                Ending::TimeIsUp => py.check_signals()?,
                Ending::Arrived => return Ok(()),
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
        self.locked(py, |state| state.world.model())
    }

    fn constants(&self, py: Python<'_>) -> PyResult<Constants> {
        self.locked(py, |state| {
            let world = state.world.lattice();
            Constants {
                size: (world.size().width, world.size().height),
                engine: world.settings().engine().to_string(),
                seed: world.seed().0,
                identity: Standing::of(world).identity(),
            }
        })
    }

    fn values(&self, py: Python<'_>) -> PyResult<Vec<f64>> {
        self.locked(py, |state| state.world.values().to_vec())
    }

    fn set_parameters(&self, py: Python<'_>, parameters: Assignments) -> PyResult<()> {
        self.locked(py, |state| state.world.set_parameters(&parameters))?.map_err(exception)
    }

    fn counts(&self, py: Python<'_>) -> PyResult<Vec<u64>> {
        self.at_whole_turn(py, |world| world.lattice().counts())
    }

    /// The state of each extinct species and the turn at which it died out, earliest first.
    fn extinctions(&self, py: Python<'_>) -> PyResult<Vec<(u8, u64)>> {
        self.at_whole_turn(py, |world| {
            world.lattice().extinctions().iter().map(|gone| (gone.species.state(), gone.turn.0)).collect()
        })
    }

    fn turn_of(&self, py: Python<'_>, event: &str) -> PyResult<Option<u64>> {
        let event = event.parse().map_err(exception)?;
        self.at_whole_turn(py, |world| world.lattice().turn_of(event).map(|turn| turn.0))
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        self.at_whole_turn(py, |world| Rows::of(world.lattice()))?.into_array(py)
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
        let mut measuring = Measuring::of(named.as_slice());
        measuring.correlation = correlation;
        measuring.spectrum = spectrum;
        self.on_a_copy(py, move |world| Ok(measure(world.lattice(), &measuring)?))
    }

    /// A PNG of up to so many `pixels` a side.
    fn picture(&self, py: Python<'_>, pixels: u32) -> PyResult<Vec<u8>> {
        let (raster, palette) = self.at_whole_turn(py, |world| {
            (
                Raster::of(world.lattice(), Viewport::whole(Size { width: pixels, height: pixels })),
                world.palette(),
            )
        })?;
        let scale = (pixels / raster.size.width.max(raster.size.height)).max(1);
        let mut png = Vec::new();
        write_grid_png(&raster, &palette, scale, &mut png)?;
        Ok(png)
    }
}

fn measure(world: &Lattice, measuring: &Measuring) -> Result<Measured, SettingError> {
    measuring.check(world.size())?;
    let measured = world.measure(measuring);
    Ok(Measured {
        value: measured.values.first().copied().flatten(),
        correlation: measured.correlation,
        spectrum: measured.spectrum,
        caveat: lattice::measuring_caveat(measuring, world.settings().engine()),
    })
}
