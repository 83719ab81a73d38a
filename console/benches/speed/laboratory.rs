//! How many frames a second answer a hand that paints a world, or drags its time line.
//!
//! Each move waits for the frame that shows it. The baseline is a move that changes nothing.

use std::time::{Duration, Instant};

use biotope_controller::laboratory::{Dab, Input, Laboratory};
use biotope_controller::{Outputs, Report, Run, RunState};
use biotope_model::lattice::{Lattice, Model, Settings, Setup};
use biotope_model::rps::{Engine, Rules};
use biotope_model::{Seed, Size, Turn};

use crate::Outcome;
use crate::contest::{self, median};
use crate::view::{PIXELS, View};

const SIZE: Size = Size { width: 500, height: 500 };
const BRUSH_DIAMETER: u32 = 50;
/// The past that there is to wind through.
const TURNS: u64 = 500;
const TIME_A_HAND: Duration = Duration::from_secs(2);

pub(crate) fn run() -> Outcome {
    println!("\nPainting and rewinding at {SIZE}, after {TURNS} turns, with frames of {PIXELS}");
    println!("  {:<44} {:>10} {:>8} {:>9}", "hand", "frames/s", "of idle", "worst ms");
    let ecosystem = || contest::world(SIZE.width, Engine::Exact, Rules::default());
    time_hands("five arguments", Laboratory::new(ecosystem()?))?;
    time_hands("two such worlds", Laboratory::of_two(ecosystem()?, ecosystem()?)?)?;
    let mut setup = Setup::new(Model::built_in("lizard-spock")?);
    setup.size = SIZE.into();
    time_hands("lizard-spock", Laboratory::new(Lattice::new(Settings::new(setup)?, Seed(1))?))
}

/// The brush goes round in a circle.
fn dab(step: u64) -> Input {
    let place = |step: u64| {
        let (sine, cosine) = (step as f64 / 10.0).sin_cos();
        [0.5 + 0.4 * cosine, 0.5 + 0.4 * sine]
    };
    Input::Paint(Dab::new(1, BRUSH_DIAMETER, [place(step), place(step + 1)]))
}

fn time_hands(name: &str, laboratory: Laboratory) -> Outcome {
    let view = View::play(Run::new(laboratory, None, &Outputs::default())?.with_history()?);
    let mut hand = Hand { view, moves: 0 };
    hand.view.wait_for(|report| matches!(report, Report::Frame(frame) if frame.turn.0 >= TURNS))?;
    hand.view.controller.set_state(RunState::Paused);
    let idle = hand.time(|_| Input::PauseAt(None))?;
    let rewinding = hand.time(|step| Input::GoTo(Turn(step * 37 % TURNS)))?;
    let painting = hand.time(dab)?;
    hand.view.controller.set_state(RunState::Playing);
    let running = hand.time(dab)?;
    let idle = median(idle);
    for (what, millis) in
        [("rewinding", rewinding), ("painting, paused", painting), ("painting, no speed limit", running)]
    {
        let worst = millis.iter().copied().fold(0.0, f64::max);
        let usual = median(millis);
        println!(
            "  {:<44} {:>10.0} {:>8.2} {worst:>9.1}",
            format!("{name}, {what}"),
            1e3 / usual,
            idle / usual
        );
    }
    Ok(())
}

struct Hand {
    view: View<Laboratory>,
    moves: u64,
}

impl Hand {
    /// The milliseconds from each move to its frame.
    fn time(&mut self, input: impl Fn(u64) -> Input) -> Outcome<Vec<f64>> {
        let began = Instant::now();
        let mut millis = Vec::new();
        while began.elapsed() < TIME_A_HAND {
            let sent = Instant::now();
            self.view.controller.input(input(self.moves));
            self.moves += 1;
            self.view
                .wait_for(|report| matches!(report, Report::Frame(frame) if frame.inputs == self.moves))?;
            millis.push(sent.elapsed().as_secs_f64() * 1e3);
        }
        Ok(millis)
    }
}
