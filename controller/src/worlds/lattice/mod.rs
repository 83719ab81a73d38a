//! Any lattice model: its scene, colours, words and settings.

pub(crate) mod caption;
pub(crate) mod colours;
mod diagram;
mod enlargement;
pub mod fields;
pub mod five_arguments;
pub(crate) mod functions;
mod gallery;
mod input_file;
pub(crate) mod inputs;
pub(crate) mod measures;
mod model_file;
mod picture;
mod plane;
mod run_settings;
pub(crate) mod start;
mod status;
pub(crate) mod values;

use std::io::{self, Write};

use biotope_model::lattice::{Lattice, Settings};
use biotope_model::{GridFormat, OutOfMemory, Progress, Provenance, SettingError, Size, Turn};
pub use colours::palette;
pub use diagram::{Arrow, Diagram, Effect, spelled};
pub use enlargement::undo_enlargement;
pub use gallery::GalleryEntry;
pub use input_file::{InputFile, space_values};
pub use inputs::{Inputs, open_map, open_network, parse_no_data, space_files};
pub use measures::{MEASURE, check_measure_names, parse_measures};
pub use model_file::{model_file, model_name, open_model, save_model};
pub use picture::{Picture, View, all_inks, state_of_ink};
pub use plane::{Layer, Plane};
pub use run_settings::{RunSettings, parse_setup};
pub use start::{START_FILE, holds_only_cells, open_drawn_start, parse_pattern, start_file, start_text};
pub use status::{RunStatus, state_label, state_words};
pub use values::parse_value;

pub use crate::jobs::threads_for_a_world;
use crate::picture::{Palette, Raster, Scheme, Viewport};
use crate::run::world::{Simulation, World};

/// One turn of a lattice, as a view shows it.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The [ink](state_of_ink) of each cell in view.
    pub raster: Raster,
    /// Which cells of the world the raster is a part of.
    pub plane: Plane,
    /// The counts, settings and extinctions of the whole world.
    pub status: RunStatus,
}

impl Scene {
    /// What `view` and `viewport` show of `world`.
    pub(crate) fn of(world: &Lattice, view: View, viewport: Viewport) -> Self {
        let picture = Picture::of(world, view);

        Self { raster: Raster::of(&picture, viewport), plane: picture.plane, status: RunStatus::of(world) }
    }
}

impl World for Lattice {
    /// Settings of the same model. The world takes their parameters' values, and nothing else.
    type Input = Settings;
    type Scene = Scene;

    fn take(&mut self, settings: Settings) {
        // Values that do not suit this world leave it as it is, which its next scene shows.
        let _ = self.set_values(settings.setup().values.clone());
    }

    fn advance(&mut self, next_look: Turn) -> Progress {
        Lattice::advance(self, next_look)
    }

    fn turn(&self) -> Turn {
        Lattice::turn(self)
    }

    fn scene(&self, viewport: Viewport) -> Scene {
        Scene::of(self, View::default(), viewport)
    }

    fn provenance(&self) -> Provenance {
        Lattice::provenance(self)
    }

    fn impasse(&self) -> Option<String> {
        self.fault().map(|fault| fault.to_string())
    }
}

impl Simulation for Lattice {
    const NAME: &str = "lattice";
    const CELL_FORMATS: &[(&str, GridFormat)] =
        &[("csv", GridFormat::Csv), ("npy", GridFormat::Npy), ("asc", GridFormat::Asc)];
    const SKIPS_EXACTLY: bool = false;

    type CellFormat = GridFormat;

    fn columns(&self) -> Vec<String> {
        ["turn".into()].into_iter().chain(self.settings().model().counted_names()).collect()
    }

    fn counts(&self) -> Vec<f64> {
        self.settings()
            .model()
            .with_groups(&Lattice::counts(self))
            .into_iter()
            .map(|count| count as f64)
            .collect()
    }

    fn as_lattice(&self) -> Option<&Lattice> {
        Some(self)
    }

    fn is_over(&self) -> bool {
        self.has_stopped()
    }

    fn is_frozen(&mut self) -> bool {
        self.is_absorbed()
    }

    fn has_long_turns(&self) -> bool {
        // In processor cycles: about a second, and many times what a copy of the cells costs.
        let work = self.settings().work(Turn(1), 1);
        work > 3e9 && work > 50.0 * self.settings().bytes(1) as f64
    }

    fn fast_forward(&mut self, next_look: Turn) -> Progress {
        Lattice::fast_forward(self, next_look)
    }

    fn palette(&self, scheme: Scheme) -> Palette {
        palette(self.settings().model(), scheme)
    }

    fn picture_palette(&self, scheme: Scheme) -> Palette {
        Picture::of(self, View::default()).palette(self.palette(scheme))
    }

    fn picture_size(&self) -> Size {
        Picture::of(self, View::default()).pixels()
    }

    fn write_png(&self, palette: &Palette, scale: u32, out: &mut impl Write) -> io::Result<()> {
        Picture::of(self, View::default()).write_png(palette, scale, out)
    }

    fn staged(&self, viewport: Viewport) -> Raster {
        Picture::of(self, View::default()).raster(viewport)
    }

    fn check_cells(&self, format: GridFormat) -> Result<(), SettingError> {
        self.check_format(format)
    }

    fn write_cells(&self, format: GridFormat, out: &mut impl Write) -> io::Result<()> {
        Lattice::write_cells(self, format, out)
    }

    fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Lattice::try_clone(self)
    }

    fn write_checkpoint(&self, out: &mut impl Write) -> io::Result<()> {
        Lattice::write_checkpoint(self, out)
    }
}
