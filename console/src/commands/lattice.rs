//! Any lattice model on the command line and in the status line.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use biotope_controller::arguments::{Field, Values};
use biotope_controller::lattice::{self, RunSettings, RunStatus, Scene};
use biotope_controller::picture::{Palette, Raster, Rgb, Scheme};
use biotope_controller::{Error, Simulation};
use biotope_model::lattice::{Lattice, Settings};
use clap::Parser;

use crate::args::{Command, FieldArgs, HasFields, KEYS, RunArgs, ThreadArgs, example};
use crate::measuring::MeasureArgs;
use crate::remarks::{decimal_comma, dropped_links, idle_rules};
use crate::simulate::{self, Options};
use crate::terminal::{Count, Shown, Status};

/// Run any lattice model: a built-in one, or a TOML file of reactions
#[derive(Parser)]
#[command(name = "lattice", after_help = format!("{KEYS}\n\n{}", example("lattice may-leonard --size 100x40 --set M=1e-4")))]
pub(crate) struct Arguments {
    /// A built-in model's name, as `biotope models` lists them, or a TOML file
    model: OsString,
    #[command(flatten)]
    flags: FieldArgs<Arguments>,
    /// The cells of the last turn, as .npy, .csv or .asc; takes {turn} as --png does
    #[arg(long, value_name = "FILE")]
    state: Option<OsString>,
    #[command(flatten)]
    options: RunArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    measuring: MeasureArgs,
}

impl HasFields for Arguments {
    const FIELDS: &[Field] = lattice::fields::FIELDS;
}

impl Command for Arguments {
    fn run(&self) -> Result<ExitCode, Error> {
        let flags = &self.flags.0;
        let run = RunSettings::parse(lattice::open_model(&self.model)?, flags)?;
        let mut options = self.options.parse(&self.state)?;
        self.measuring.add_to(&mut options.outputs)?;
        for assignment in flags.texts(lattice::fields::SET) {
            if let Some((name, typed)) = assignment.split_once('=') {
                options.remarks.extend(decimal_comma(name, typed));
            }
        }
        let file = lattice::model_file(&self.model);
        options.outputs.model_name = file.as_deref().and_then(lattice::model_name);
        simulate(&run, flags, file, &self.threads, options)
    }
}

/// Runs a lattice, whichever command has given its settings. `model_file` is the file that its model or its
/// dominance matrix was read from.
pub(super) fn simulate(
    run: &RunSettings,
    flags: &Values,
    model_file: Option<PathBuf>,
    threads: &ThreadArgs,
    mut options: Options,
) -> Result<ExitCode, Error> {
    let threads = threads.parse()?;
    options.check_end(run.until)?;
    for file in model_file.into_iter().chain(lattice::space_files(flags)) {
        options.outputs.spare(&file, None)?;
    }
    // A start's file may be renewed by `--state`, and by nothing else.
    if let Some(file) = lattice::start_file(flags) {
        options.outputs.spare(&file, options.outputs.state.as_ref())?;
    }
    let setup = run.settings.setup();
    options.remarks.extend(idle_rules(
        flags,
        setup.neighbourhood,
        setup.edge,
        setup.size.cells() == u64::from(setup.size.width),
    ));
    options.remarks.extend(dropped_links(setup.network.as_ref()));
    options.remarks.extend(options.outputs.font_warning(&setup.model));
    let faster = run.settings.faster_engine();
    let advice =
        faster.map(|engine| format!("--engine {engine} would run this much faster, as an approximation"));
    let mut world = run.world()?;
    world.use_threads(threads);
    simulate::run(world, &options, advice.as_slice())
}

/// A terminal leaves ink 0 blank. That suits the cells outside a map, or else empty ones. Any other first state moves
/// all states up by one ink.
fn first_ink(settings: &Settings) -> u8 {
    let model = settings.model();
    let is_blank = model.states()[0].eq_ignore_ascii_case("empty")
        && model.species()[0].state() != 0
        && model.colours()[0].is_none();
    u8::from(!is_blank || settings.has_outside())
}

impl Shown for Lattice {
    fn introduction(&self) -> String {
        RunStatus::of(self).identity()
    }

    fn inks(&self, scheme: Scheme) -> Palette {
        let unused = std::iter::repeat_n(Rgb([0; 3]), first_ink(self.settings()).into());
        Palette(unused.chain(self.palette(scheme).0).collect())
    }

    fn raster(scene: &Scene) -> Cow<'_, Raster> {
        let first = first_ink(&scene.status.settings);
        let mut raster = scene.raster.clone();
        for state in &mut raster.states {
            *state = lattice::state_of_ink(*state).map_or(0, |state| first + state);
        }
        Cow::Owned(raster)
    }

    fn status(scene: &Scene) -> Status {
        let status = &scene.status;
        let model = status.settings.model();
        let engine = status.settings.engine();
        let caveat = if engine.is_approximate() { " (approx.)" } else { "" };
        let run = status.run.map_or(String::new(), |run| format!(" run {run}"));
        let layer = scene.plane.layer_name().map_or(String::new(), |name| format!("layer {name}, "));
        let counts = (first_ink(&status.settings)..).zip(model.states()).zip(&status.counts);
        Status {
            turn_name: "turn",
            counts: counts
                .map(|((state, name), &cells)| Count { state, name: name.clone(), cells: cells.into() })
                .collect(),
            most_cells: status.settings.cells(),
            means: Vec::new(),
            origin: format!("{layer}{engine}{caveat} seed {}{run}", status.seed),
            news: status.extinction_notices(),
        }
    }
}
