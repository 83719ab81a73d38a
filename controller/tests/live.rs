//! The simulation thread, driven as a view drives it.
#![cfg(test)]

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use biotope_controller::picture::{Scheme, Viewport};
use biotope_controller::rps::Scene;
use biotope_controller::{
    Controller, Destination, Export, Frame, Outputs, Report, Run, RunState, Saved, Snapshot, Speed, World,
};
use biotope_model::rps::{Ecosystem, EngineChoice, Exponents, Rules, Settings};
use biotope_model::{Seed, Size, Turn};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
const PIXELS: Size = Size { width: 300, height: 300 };

fn world(side: u32) -> Ecosystem {
    let size = Size { width: side, height: side };
    let settings =
        Settings::new(size, Exponents::default(), Rules::default(), "exact".parse::<EngineChoice>().unwrap());
    Ecosystem::new(settings.unwrap(), Seed(4)).unwrap()
}

fn scene_at(side: u32, turn: Turn) -> Scene {
    let mut world = world(side);
    world.run_to(turn);
    world.scene(Viewport::whole(PIXELS))
}

struct View {
    controller: Controller<Ecosystem>,
    woken: Receiver<()>,
}

impl View {
    fn of(side: u32, state: RunState, turns: Option<u64>, speed: &str) -> Self {
        let (wake, woken) = mpsc::channel();
        let controller = Controller::spawn(move || wake.send(()).unwrap_or(()));
        controller.set_speed(speed.parse::<Speed>().unwrap());
        controller.start(state, move || Run::new(world(side), turns, &Outputs::default())?.with_history());
        Self { controller, woken }
    }

    fn wait_for<T>(&mut self, mut pick: impl FnMut(Report<Scene>) -> Option<T>) -> T {
        loop {
            self.controller.look(Viewport::whole(PIXELS));
            self.woken.recv_timeout(PATIENCE).unwrap();
            if let Some(picked) = self.controller.report().and_then(&mut pick) {
                return picked;
            }
        }
    }

    fn frame_from(&mut self, turn: u64) -> Box<Frame<Scene>> {
        self.wait_for(|report| {
            if let Report::Frame(frame) = report {
                Some(frame).filter(|frame| frame.turn.0 >= turn)
            } else {
                None
            }
        })
    }

    fn saved(&mut self) -> Result<String, String> {
        self.wait_for(|report| match report {
            Report::Saved(name) => Some(Ok(name)),
            Report::Failed(error) => Some(Err(error.to_string())),
            _ => None,
        })
    }
}

#[test]
fn every_frame_is_a_whole_turn_of_the_headless_run() {
    // A turn of this world takes several slices.
    let (mut view, mut next) = (View::of(1000, RunState::Playing, Some(12), "max"), 0);
    while next <= 12 {
        let frame = view.frame_from(next);
        let expected = scene_at(1000, frame.turn);
        assert_eq!((frame.scene.raster, frame.scene.counts), (expected.raster, expected.counts));
        next = frame.turn.0 + 1;
    }
}

#[test]
fn a_paused_run_moves_by_its_steps_alone_and_is_otherwise_silent() {
    let mut view = View::of(40, RunState::Paused, None, "max");
    assert_eq!(view.frame_from(0).turn, Turn(0));
    (0..3).for_each(|_| view.controller.step());
    assert_eq!(view.frame_from(3).turn, Turn(3));
    view.controller.look(Viewport::whole(PIXELS));
    assert!(view.woken.recv_timeout(Duration::from_millis(200)).is_err());
}

#[test]
fn a_view_that_does_not_look_gets_no_frames_and_does_not_hold_the_run() {
    let mut view = View::of(40, RunState::Playing, Some(500), "max");
    let mut states = Vec::new();
    while states.last() != Some(&RunState::Stopped) {
        view.woken.recv_timeout(PATIENCE).unwrap();
        let Some(Report::State(state)) = view.controller.report() else {
            panic!("a report that nobody asked for")
        };
        states.push(state);
    }
    assert_eq!(view.frame_from(0).turn, Turn(500));
}

#[test]
fn commands_are_answered_between_slow_turns_and_within_long_ones() {
    for (side, speed) in [(40, "0.01"), (16_384, "max")] {
        let mut view = View::of(side, RunState::Playing, None, speed);
        view.frame_from(0);
        view.controller.set_state(RunState::Paused);
        // The answer comes before the end of turn 1, whose frame is on order.
        assert!(matches!(view.wait_for(Some), Report::State(RunState::Paused)));
        let frames = view
            .controller
            .shut_down()
            .into_iter()
            .filter_map(|report| if let Report::Frame(frame) = report { Some(frame.turn) } else { None });
        assert!(frames.max() <= Some(Turn(0)));
    }
}

#[test]
fn new_rates_take_effect_from_the_next_turn() {
    let (mut view, faster) =
        (View::of(40, RunState::Paused, None, "max"), Exponents::new(1.0, 0.0, 0.0).unwrap());
    view.controller.input(faster);
    view.controller.step();
    assert_eq!(view.frame_from(1).scene.settings.exponents(), faster);
}

#[test]
fn exports_hold_the_turn_on_show_and_a_failed_one_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let mut view = View::of(40, RunState::Playing, Some(25), "max");
    let frame = view.frame_from(25);
    assert_eq!(frame.history.line(1).last(), Some((Turn(25), frame.scene.counts[1] as f64)));
    for (what, name) in [(Export::Counts, "live.csv"), (Export::Snapshot(Snapshot::Checkpoint), "world")] {
        view.controller.export(what, Destination::File(path(name)));
        assert!(view.saved().unwrap().ends_with(name));
    }
    view.controller.export(
        Export::Snapshot(Snapshot::Picture(Scheme::Standard, 1)),
        Destination::File(path("no/a.png")),
    );
    assert!(view.saved().unwrap_err().contains("there is no folder"));

    let mut outputs = Outputs::default();
    outputs.csv = Some(Destination::File(path("headless.csv")));
    assert!(Run::new(world(40), Some(25), &outputs).unwrap().headless(|| false).errors.is_empty());
    assert_eq!(std::fs::read(path("live.csv")).unwrap(), std::fs::read(path("headless.csv")).unwrap());
    let Ok(Saved::Rps(saved)) = Saved::open(&path("world")) else { panic!("the checkpoint does not open") };
    assert_eq!(saved.scene(Viewport::whole(PIXELS)).raster, frame.scene.raster);
}

#[test]
fn shutting_down_gives_the_last_turn_even_with_no_frame_on_order() {
    let mut view = View::of(40, RunState::Paused, None, "max");
    view.frame_from(0);
    view.controller.step();
    view.controller.input(Exponents::default());
    let reports = view.controller.shut_down();
    assert!(matches!(reports.last(), Some(Report::Frame(frame)) if frame.turn == Turn(1)));
}
