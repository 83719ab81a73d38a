//! A run as the window has it, with its frames and its history, beside the same run headless.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use biotope_controller::picture::Viewport;
use biotope_controller::{Controller, Outputs, Report, Run, RunState, Speed};
use biotope_model::Size;
use biotope_model::rps::{Ecosystem, Engine, Rules};

use crate::Outcome;
use crate::contest::{self, ROUNDS, Rates, median};

const SIDE: u32 = 4096;
const TURNS: u64 = 2000;
/// What the window asks for at its usual size.
const PIXELS: Size = Size { width: 1352, height: 1352 };

pub(crate) fn run() -> Outcome {
    let (mut headless, mut live, mut frames) = (Rates(Vec::new()), Rates(Vec::new()), Vec::new());
    for _ in 0..ROUNDS {
        let (run, start) = (new_run()?, Instant::now());
        let events = run.headless(|| false).world.events() as f64;
        headless.0.push(events / start.elapsed().as_secs_f64());
        let (time, count) = watch(new_run()?.with_history()?)?;
        live.0.push(events / time.as_secs_f64());
        frames.push(f64::from(count) / time.as_secs_f64());
    }
    println!("\nLive, {SIDE}², no speed limit, frames of {PIXELS}; medians of {ROUNDS} rounds");
    println!("  headless {:.0} M events/s", headless.millions());
    println!(
        "  live     {:.0} M events/s, {:.2} of headless, at {:.0} frames a second",
        live.millions(),
        live.over(&headless),
        median(frames)
    );
    Ok(())
}

fn new_run() -> Outcome<Run<Ecosystem>> {
    Ok(Run::new(contest::world(SIDE, Engine::Tiled, Rules::default())?, Some(TURNS), &Outputs::default())?)
}

/// How long it took, and how many frames came.
fn watch(run: Run<Ecosystem>) -> Outcome<(Duration, u32)> {
    let (wake, woken) = mpsc::channel();
    let mut controller = Controller::spawn(move || wake.send(()).unwrap_or(()));
    let (start, mut frames) = (Instant::now(), 0);
    controller.set_speed(Speed::MAX);
    controller.start(RunState::Playing, || Ok(run));
    loop {
        controller.look(Viewport::whole(PIXELS));
        woken.recv()?;
        match controller.report() {
            Some(Report::Frame(_)) => frames += 1,
            Some(Report::State(RunState::Stopped)) => return Ok((start.elapsed(), frames)),
            Some(Report::Failed(error)) => return Err(error.into()),
            _ => {}
        }
    }
}
