//! What the controller needs of a world.

use std::io::{self, Write};
use std::time::Duration;

use biotope_model::lattice::Lattice;
use biotope_model::{OutOfMemory, Progress, Provenance, SettingError, Size, Turn};

use super::speed::Speed;
use crate::picture::{Palette, Raster, Scheme, Viewport, write_grid_png};
use crate::store::checkpoint;

/// How often a job that is [busy](Background::Busy) is asked for its result.
pub(crate) const JOB_POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Something that takes inputs, advances in turns, and can be looked at.
pub trait World: Send + 'static {
    /// What a user can do to it.
    type Input: Send;
    /// What a view needs to draw it.
    type Scene: Send;

    /// Takes an input, between two turns.
    fn take(&mut self, input: Self::Input);

    /// Does a few milliseconds of work. `next_look` is the next turn that will be shown or recorded,
    /// and the world must stop there. The one exception: if `next_look` is lowered while the world is
    /// not at a whole turn, it may stop a few turns later.
    fn advance(&mut self, next_look: Turn) -> Progress;

    /// How many whole turns have run.
    fn turn(&self) -> Turn;

    /// What is in `viewport`. Looking changes nothing.
    fn scene(&self, viewport: Viewport) -> Self::Scene;

    /// What has been done to it that its settings and seed would not repeat.
    fn provenance(&self) -> Provenance {
        Provenance::default()
    }

    /// Whether an input has wound it back, and the later turns are still part of its run.
    fn has_future(&self) -> bool {
        false
    }

    /// The turns in one step of a live run. Such a run stops at multiples of this, and its speed counts steps.
    fn stride(&self) -> u64 {
        1
    }

    /// Why it can go no further, if it cannot.
    fn impasse(&self) -> Option<String> {
        None
    }

    /// Whether nothing happens in it until its next input, as in a game.
    fn is_waiting(&self) -> bool {
        false
    }

    /// Collects the results of its jobs on other threads, such as a solver's answer. It never waits.
    fn attend(&mut self) -> Background {
        Background::Idle
    }

    /// Whether the turn that has just ended is one at which a live run is to pause. It says so only once.
    fn take_pause(&mut self) -> bool {
        false
    }
}

/// The state of a world's background jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Background {
    /// There are none.
    Idle,
    /// One is still running: ask again soon.
    Busy,
    /// One has ended, and the world's scene has changed: ask again at once.
    Changed,
}

/// A world that also has counts, a picture and a checkpoint.
pub trait Simulation: World + Sized {
    /// What a checkpoint calls this kind of world.
    const NAME: &'static str;
    /// The speed at which a view starts it.
    const USUAL_SPEED: Speed = Speed::turns_a_second(30);
    /// Each extension that a file of its cells may have, and its format. The first is the usual one.
    const CELL_FORMATS: &[(&str, Self::CellFormat)];
    /// The extension of a format that holds a world of any size, if some of those do not.
    const ROOMIEST_FORMAT: Option<&str> = None;
    /// What its log starts with.
    const LOG_HEADER: &str = "";
    /// Whether [`Simulation::fast_forward`] gives the very checkpoint that running each turn would.
    const SKIPS_EXACTLY: bool = true;

    /// A format for its cells.
    type CellFormat: Copy + 'static;

    /// The CSV header: the name of a turn, then of each count.
    fn columns(&self) -> Vec<String>;

    /// The numbers that describe this turn. NaN stands for one that has no value.
    fn counts(&self) -> Vec<f64>;

    /// The counts as whole numbers, if they may pass 2⁵³, from where [`Simulation::counts`] are rounded.
    fn exact_counts(&self) -> Option<Vec<u128>> {
        None
    }

    /// What a history keeps of this turn: the counts, then anything else that a view plots.
    fn readings(&self) -> Vec<f64> {
        self.counts()
    }

    /// The lattice that it is, if it is one. Only a lattice can be measured and plotted.
    fn as_lattice(&self) -> Option<&Lattice> {
        None
    }

    /// Whether it has come to an end of its own, such as an extinction. That is no failure.
    fn is_over(&self) -> bool {
        false
    }

    /// Whether it is known that nothing in it can change again.
    fn is_frozen(&mut self) -> bool {
        false
    }

    /// Whether one turn takes too long to wait for, when the run is told to stop.
    fn has_long_turns(&self) -> bool {
        false
    }

    /// As [`World::advance`], but it may leave out turns that would change nothing that can be seen.
    fn fast_forward(&mut self, next_look: Turn) -> Progress {
        self.advance(next_look)
    }

    /// The colour of each state of a cell.
    fn palette(&self, scheme: Scheme) -> Palette;

    /// The colours of its picture, which may have more than its states.
    fn picture_palette(&self, scheme: Scheme) -> Palette {
        self.palette(scheme)
    }

    /// The pixels of its picture at scale 1.
    fn picture_size(&self) -> Size;

    /// For a world that grows: how many times its picture has been halved to keep it small enough. The scale
    /// of such a picture is lowered too, if the world has outgrown it since the run began.
    fn picture_halvings(&self) -> Option<u32> {
        None
    }

    /// Writes its picture, `scale` times that size each way. The default holds it whole in memory.
    fn write_png(&self, palette: &Palette, scale: u32, out: &mut impl Write) -> io::Result<()> {
        write_grid_png(&self.staged(Viewport::whole(self.picture_size())), palette, scale, out)
    }

    /// The world's picture for a GIF. A world that grows keeps the same frame throughout.
    fn staged(&self, viewport: Viewport) -> Raster;

    /// Refuses a format that could not hold this world.
    fn check_cells(&self, _format: Self::CellFormat) -> Result<(), SettingError> {
        Ok(())
    }

    /// Writes its cells for other programs.
    fn write_cells(&self, format: Self::CellFormat, out: &mut impl Write) -> io::Result<()>;

    /// Writes this turn's part of its log, if it keeps one.
    fn write_log(&self, _out: &mut impl Write) -> io::Result<()> {
        Ok(())
    }

    /// A copy that goes on exactly as this world will.
    fn try_clone(&self) -> Result<Self, OutOfMemory>;

    /// What its checkpoint calls it, and the lowest version of that format that can hold it.
    fn checkpoint_kind(&self) -> (&'static str, u16) {
        (Self::NAME, checkpoint::FIRST_VERSION)
    }

    /// Writes all that is needed to resume it.
    fn write_checkpoint(&self, out: &mut impl Write) -> io::Result<()>;
}
