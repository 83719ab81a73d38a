//! What leaves the window is what it showed: exports, checkpoints, links and commands.

use std::ops::ControlFlow;

use biotope_controller::arguments::Values;
use biotope_controller::sweep::{self, Plan, Request, Sweep};
use biotope_model::Turn;
use biotope_model::lattice::Model;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::life::BAR;
use super::*;

const COUNTS: [&str; 2] = ["Export", "Counts as CSV…"];

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(25);
    ProptestConfig {
        cases,
        rng_seed,
        max_shrink_iters: 0,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// One choice of each list, joined to a command line.
fn line_of(lists: &[&[&'static str]]) -> BoxedStrategy<String> {
    Vec::from_iter(lists.iter().map(|list| select(list.to_vec()))).prop_map(|words| words.join(" ")).boxed()
}

const SPACES: &[&str] = &["", "--edge wall", "--neighbourhood moore"];
const STARTS: &[&str] = &["", "--start stripes", "--start sectors"];
const SECOND_WORLDS: &[&str] = &["", "", "--versus seed=next", "--versus size=9x7", "--versus edge=wall"];

/// A simulation of any kind. Its seed is the window's own to draw.
fn simulation() -> impl Strategy<Value = String> {
    let models = Vec::from_iter(Model::built_in_names());
    prop_oneof![
        line_of(&[
            &["rps 12 9 0 0 0", "rps 16 16 -0.5 0.25 1", "rps 14 14 --mobility 1e-3"],
            &["", "--species 5", "--engine literal"],
            SPACES,
            STARTS,
            &[SECOND_WORLDS, &["--versus set=selection=0.5"]].concat(),
        ]),
        line_of(&[&["lattice"], &models, &["--size 12x10"], SPACES, STARTS, SECOND_WORLDS]),
        line_of(&[
            &["life -ws 30x24"],
            &["", "--edge torus", "--edge open"],
            &["", "--rule B36/S23", "--step 2"]
        ]),
        line_of(&[&["vehicles"], &["", "--preset lean", "--scatter --size 400x300"]]),
    ]
}

/// What a user may do before copying a link.
#[derive(Clone, Copy, Debug)]
enum UserAction {
    Step,
    Paint,
    Undo,
    Adjust,
    Reopen,
}

impl Window {
    /// Waits until the world on show has taken all that it was sent, and has had time for a step.
    fn rest(&mut self) {
        self.wait_until(|window| window.0.state().page().has_world());
        let path = self.1.path().join("rest.csv");
        self.export(COUNTS, &path);
        self.0.run_steps(2);
    }

    fn after(mut self, action: UserAction) -> Self {
        let tab = self.0.state().tab.word;
        match (action, tab) {
            (UserAction::Step, _) => self.click("Step"),
            (UserAction::Paint, "life") => self.click("The world"),
            (UserAction::Paint, _) => {
                if !self.says("Brush slider") {
                    self.click(if tab == "vehicles" { "Add food" } else { "Paint" });
                }
                self.click("The world");
            }
            (UserAction::Undo, _) => self.key(Key::U),
            (UserAction::Adjust, "rps" | "vehicles") => {
                let field = if tab == "rps" { "Reproduction" } else { "Food rate" };
                if !self.is_enabled(field) {
                    self.activate("Adjust while running");
                }
                visibility::type_in(&mut self, field, "0.75");
                self.key(Key::Enter);
            }
            (UserAction::Adjust, _) => {}
            (UserAction::Reopen, _) => {
                let path = self.1.path().join("saved.biotope");
                self.export(["File", "Save…"], &path);
                self = Self::open_with(&format!("{} --turns 8", path.display()), self.1);
            }
        }
        self.rest();
        self
    }

    /// The rows of its counts, once it has played to its end.
    fn rows_played_out(&mut self) -> Vec<String> {
        self.0.state_mut().page_mut().controls_mut().unwrap().set_speed(Speed::MAX);
        self.0.run_steps(2);
        self.click("Play");
        String::from_utf8(self.counts_at_the_end()).unwrap().lines().map(String::from).collect()
    }

    /// The rows of the sweep that the copied command runs, after the files that it needs have been saved.
    fn rows_of_command(&mut self) -> String {
        let folder = self.1.path().to_owned();
        for file in [sweep::MODEL_FILE, "start.npy", "dominance.csv"] {
            if self.says(&format!("First save {file}")) {
                self.activate(&format!("First save {file}…"));
                self.name_file(&folder.join(file));
                self.wait_for(&format!("Saved {}", folder.join(file).display()));
            }
        }
        let command = self.copied_command().replace('\'', "");
        let words = Vec::from_iter(command.split(' ').skip(2));
        let mut values = Values::default();
        for option in words.chunks(2) {
            if let Some(&field) = sweep::fields::FIELDS.iter().find(|field| field.flag() == option[0]) {
                let file = folder.join(option[1]);
                values.push(field, if file.is_file() { file.to_str().unwrap() } else { option[1] });
            }
        }
        let mut sweep = Sweep::in_memory(Plan::new(Request::parse(&values).unwrap()).unwrap());
        assert!(sweep.run(None, |_, _| ControlFlow::Continue(())).unwrap().is_continue());
        let mut rows = Vec::new();
        sweep.write_rows(&mut rows).unwrap();
        String::from_utf8(rows).unwrap()
    }
}

/// The words of a link to an experiment on the model of a tab. A link names no file that a command could read.
fn experiment() -> impl Strategy<Value = String> {
    let attached = |name: &str, text: &str| {
        let mut link = crate::tabs::link::Link::default();
        link.attach(name, text);
        link.encode().unwrap()
    };
    let files = [
        attached(
            "own.toml",
            "states = ['empty', 'a']\nreactions = ['a + empty -> a + a @ r', 'a -> empty @ 1']\nparameters.r = 2",
        ),
        attached("cells.csv", "1,0,1,1\n0,1,1,0\n1,1,0,0\n"),
        attached("matrix.csv", ",ant,bee,fly\nant,0,0.3,0\nbee,0,0,1\nfly,0.7,0,0"),
    ];
    let starts = ["", "--start stripes", "--start weights=3:1", "--start cells.csv"];
    let of_model = "--experiment model=Models%20tab%27s";
    let lines = prop_oneof![
        line_of(&[&["lattice own.toml", "lattice contact"], &starts, SPACES, &[of_model]]),
        line_of(&[
            &["lattice sir"],
            &["--start dot=infected", "--start dot=infected:susceptible"],
            &[of_model]
        ]),
        line_of(&[&["rps 9 9 0 0 0"], &["", "--species 4", "--dominance matrix.csv"], SPACES]),
    ];
    let question = "--experiment size=8 --experiment turns=5 --experiment runs=3 --experiment seed=1";
    lines.prop_map(move |line| format!("#{line} {question} {}", files.join("+")).replace(' ', "+"))
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn a_link_gives_the_senders_own_counts(
        line in simulation(),
        actions in prop::collection::vec(select(vec![UserAction::Step, UserAction::Step, UserAction::Paint, UserAction::Undo, UserAction::Adjust, UserAction::Reopen]), 0..5),
    ) {
        let mut sender = Window::open(&format!("{line} --turns 12"));
        sender.rest();
        for action in actions {
            sender = sender.after(action);
        }
        let link = sender.copy_link();
        let received = Window::open(&link).rows_played_out();
        let sent = sender.rows_played_out();
        prop_assert_eq!(&received[0], &sent[0]);
        // One of them may begin at the turn of a checkpoint.
        let shared = received.len().min(sent.len()) - 1;
        prop_assert!(shared > 1);
        prop_assert_eq!(&received[received.len() - shared..], &sent[sent.len() - shared..], "{}", link);
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn the_copied_command_gives_the_rows_of_the_experiment_on_show(link in experiment(), changes_form: bool) {
        let mut window = Window::open(&format!("{link}+--play"));
        window.wait_for("Done: ");
        let path = window.1.path().join("runs.csv");
        let rows = String::from_utf8(window.export(["Export", "Runs as CSV…"], &path)).unwrap();
        if changes_form {
            window.pick("Model", "voter");
        }
        prop_assert_eq!(window.rows_of_command(), rows);
    }
}

#[test]
fn the_counts_and_the_plots_follow_a_fill_and_its_undoing() {
    let mut window = Window::open("10 10 0 0 0 --seed 1");
    let last_row = |window: &mut Window, name| {
        let counts = window.export(COUNTS, &window.1.path().join(name));
        String::from_utf8(counts).unwrap().lines().last().unwrap().to_owned()
    };
    let last_plotted = |window: &Window| window.frame().history.line(1).last().unwrap();
    window.step_to(3);
    let unpainted = (last_row(&mut window, "before.csv"), last_plotted(&window));
    window.click("Paint");
    window.click("Fill");
    window.settle();
    assert_eq!(
        (last_row(&mut window, "filled.csv"), last_plotted(&window)),
        ("3,0,100,0,0".into(), (Turn(3), 100.0))
    );
    window.step_to(5);
    let whole = window.export(COUNTS, &window.1.path().join("whole.csv"));
    assert!(whole.ends_with(b"\n3,0,100,0,0\n4,0,100,0,0\n5,0,100,0,0\n"));

    window.click("Undo");
    window.settle();
    assert_eq!((last_row(&mut window, "undone.csv"), last_plotted(&window)), unpainted);
    assert_eq!(window.frame().scene.plot.as_ref().unwrap().as_ref().unwrap().turns.last(), Some(&Turn(3)));
    window.click("Redo");
    window.settle();
    assert_eq!(window.export(COUNTS, &window.1.path().join("redone.csv")), whole);
}

#[test]
fn a_reopened_world_is_headed_by_what_a_hand_has_done_to_it() {
    for (line, action, words) in [
        ("rps 9 9 0 0 0", UserAction::Paint, "seed 1, painted"),
        ("rps 9 9 0 0 0", UserAction::Adjust, "seed 1, rates changed"),
        ("vehicles", UserAction::Paint, "seed 1, items added"),
        ("vehicles", UserAction::Adjust, "seed 1, rates changed"),
    ] {
        let mut window = Window::open(&format!("{line} --seed 1"));
        window.rest();
        let mut window = window.after(UserAction::Step).after(action);
        window.wait_for(words);
        window.after(UserAction::Reopen).wait_for(words);
    }
    let mut life = Window::open("life --seed 1");
    life.rest();
    life.after(UserAction::Paint).wait_for("seed 1, edited");
}

#[test]
fn a_link_says_when_it_is_not_of_the_run_on_show_and_is_refused_for_a_world_too_large() {
    let mut window = Window::open("20 20 0 0 0 --turns 2 --play");
    window.wait_until(|window| window.says("Turn 2") && window.says("stopped"));
    window.copy_link();
    window.0.run_steps(2);
    assert!(!window.says("the run on show had others"));
    window.fill("Swap", "0.5");
    window.copy_link();
    window.wait_for("the run on show had others");

    let mut window = Window::open("600 600 0 0 0 --seed 1");
    window.rest();
    let mut window = window.after(UserAction::Paint);
    window.choose("File", "Copy a link");
    assert!(window.says("No link was copied"));
    assert!(window.says("Save a file, and hand that out instead"));
}

#[test]
fn both_of_two_worlds_are_saved_and_counted() {
    let mut window = Window::open("20 20 0 0 0 --seed 1 --versus set=swap=1");
    window.step_to(2);
    let sides = |window: &Window| {
        Vec::from_iter(window.frame().scene.sides.iter().map(|side| side.raster.states.clone()))
    };
    let before = sides(&window);
    let mut window = window.after(UserAction::Reopen);
    assert_eq!(sides(&window), before);
    assert!(window.says("swap = 1"));
    let counts = window.export(COUNTS, &window.1.path().join("counts.csv"));
    assert!(
        counts.starts_with(
            b"turn,empty,rock,paper,scissors,empty_right,rock_right,paper_right,scissors_right\n"
        )
    );
    window.key(Key::P);
    assert!(window.says("This file has the left world alone"));
}

#[test]
fn a_drawing_that_is_picked_up_is_saved_exported_and_linked() {
    let routes: [fn(&mut Window) -> String; 3] = [
        |window| window.exported_to(["File", "Save…"], "drawing.biotope"),
        |window| window.exported_to(["Export", "Pattern as .rle, .cells, .mc or .json…"], "drawing.rle"),
        Window::copy_link,
    ];
    for route in routes {
        let mut window = Window::with_drawing();
        window.click("Pick all up");
        window.wait_for_cells(&[]);
        let mut other = Window::open(&route(&mut window));
        other.wait_for("Generation 0");
        assert_eq!(other.scene().counts()[0], BAR.len() as u128);
    }
}

impl Window {
    /// Exports a file of this `name`, and gives its path.
    fn exported_to(&mut self, item: [&str; 2], name: &str) -> String {
        let path = self.1.path().join(name);
        self.export(item, &path);
        path.to_str().unwrap().into()
    }
}
