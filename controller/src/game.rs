//! Worlds that are played, and move on when their player does.

use std::thread;
use std::time::Duration;

use biotope_model::{Size, Turn};

use crate::picture::Viewport;
use crate::{Background, Speed, World};

/// A world's running job is asked after this often.
pub(crate) const JOB_GAP: Duration = Duration::from_millis(10);
/// What a game says when it is first asked for a new one.
pub(crate) const NOT_OVER: &str = "this game is not over: ask for a new one again to give it up";

/// A world whose scene is the whole of what its player may see, whatever the viewport.
pub trait Game: World {
    /// The pace of the turns that pass by themselves, such as those of a race.
    const USUAL_SPEED: Speed;

    /// With no view to pace it: lets all happen that happens without an input, and gives the scene then.
    fn settle(&mut self) -> Self::Scene {
        loop {
            match self.attend() {
                Background::Busy => thread::sleep(JOB_GAP),
                Background::Changed => {}
                Background::Idle if self.is_waiting() => return self.scene(Viewport::whole(Size::ONE)),
                Background::Idle => drop(self.advance(Turn::NEVER)),
            }
        }
    }
}
