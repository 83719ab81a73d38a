//! What the controller needs of a world.

use std::io::{self, Write};

use biotope_model::{Grid, OutOfMemory, Progress, Turn};

use crate::picture::{Palette, Scheme, Viewport};

/// Something that takes inputs, moves on in turns, and can be looked at.
pub trait World: Send + 'static {
    /// What a user can do to it.
    type Input: Send;
    /// What a view needs to draw it.
    type Scene: Send;

    /// Takes an input, between two turns.
    fn take(&mut self, input: Self::Input);

    /// Does a few milliseconds of work. Nobody looks before `next_look`, and it must not pass that.
    fn advance(&mut self, next_look: Turn) -> Progress;

    /// How many whole turns have run.
    fn turn(&self) -> Turn;

    /// What is in `viewport`. Looking changes nothing.
    fn scene(&self, viewport: Viewport) -> Self::Scene;
}

/// A world that also has counts, a picture and a checkpoint.
pub trait Simulation: World + Grid + Sized {
    /// What a checkpoint calls this kind of world.
    const NAME: &str;

    /// The CSV header: the name of a turn, then of each count.
    fn columns(&self) -> Vec<String>;

    /// The numbers that describe this turn.
    fn counts(&self) -> Vec<f64>;

    /// The colour of each state of a cell.
    fn palette(&self, scheme: Scheme) -> Palette;

    /// A copy that goes on exactly as this world will.
    fn try_clone(&self) -> Result<Self, OutOfMemory>;

    /// Writes all that it needs to go on.
    fn write_checkpoint(&self, out: &mut impl Write) -> io::Result<()>;
}
