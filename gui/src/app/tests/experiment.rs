//! The Experiment tab.

use eframe::egui::accesskit::Invalid;
use eframe::egui::{PointerButton, Pos2, Role};

use super::visibility::assert_greyed;
use super::*;

const ROWS: [&str; 2] = ["Export", "Runs as CSV…"];
const SUMMARY: [&str; 2] = ["Export", "Summary as CSV…"];
const FIGURE: [&str; 2] = ["Export", "Curve as PNG or SVG…"];

/// A CSV file that the window has written.
struct Table(String);

impl Table {
    fn column(&self, name: &str) -> Vec<&str> {
        let mut lines = self.0.lines().map(|line| line.split(','));
        let place = lines.next().unwrap().position(|heading| heading == name).unwrap();
        lines.map(|mut cells| cells.nth(place).unwrap()).collect()
    }
}

impl Window {
    /// With small, short and seeded runs. `line` sets up another tab first.
    fn of_experiment(line: &str, model: &str) -> Self {
        let mut window = Self::open(line);
        for tab in TABS {
            if let Some(controls) = window.0.state_mut().pages.get_mut(tab.name).controls_mut() {
                controls.set_speed(Speed::MAX);
            }
        }
        window.click("Experiment");
        window.pick("Model", model);
        window.fill_all(&[("Size", "16"), ("Turns", "50"), ("Runs", "8"), ("Seed", "7")]);
        window
    }

    /// Chooses from a list, in which the choice may have to be scrolled to.
    #[track_caller]
    pub(super) fn pick(&mut self, label: &str, choice: &str) {
        self.click(label);
        self.0.get_all_by_role_and_label(Role::Button, choice).last().unwrap().click_accesskit();
        self.0.run_steps(3);
    }

    #[track_caller]
    fn fill_all(&mut self, fields: &[(&str, &str)]) {
        for (field, text) in fields {
            self.fill(field, text);
        }
    }

    #[track_caller]
    fn run_experiment(&mut self, runs: u64) {
        self.click("Run");
        self.wait_for(&format!("Done: {runs} runs"));
        self.0.run_steps(3);
    }

    fn exported(&mut self, item: [&str; 2], name: &str) -> String {
        let path = self.1.path().join(name);
        String::from_utf8(self.export(item, &path)).unwrap()
    }

    pub(super) fn copied_command(&mut self) -> String {
        self.0.get_by_label("Copy the command").click_accesskit();
        self.0.step();
        match &self.0.output().platform_output.commands[..] {
            [OutputCommand::CopyText(text)] => text.clone(),
            commands => panic!("{commands:?}"),
        }
    }

    /// The place in the plot at these shares of its width and its height, from its lower left corner.
    fn hover_in_plot(&mut self, [across, up]: [f32; 2]) -> Pos2 {
        let plot = self.widget("The plot").rect();
        let place = plot.lerp_inside(vec2(across, 1.0 - up));
        self.0.hover_at(place);
        self.0.run_steps(8);
        place
    }

    fn click_in_plot(&mut self, shares: [f32; 2]) {
        let pos = self.hover_in_plot(shares);
        for pressed in [true, false] {
            let button = PointerButton::Primary;
            self.0.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self.0.run_steps(3);
    }

    /// The number of the run that the hovered point offers.
    fn offered_run(&self) -> String {
        let hint = self.0.get_by_label_contains("Click to watch run").value().unwrap();
        hint.rsplit(' ').next().unwrap().into()
    }

    #[track_caller]
    fn is_marked(&self, label: &str) -> bool {
        self.widget(label).accesskit_node().data().invalid() == Some(Invalid::True)
    }
}

#[test]
fn a_curve_of_the_five_arguments_can_be_watched_exported_and_repeated() {
    let mut window = Window::of_experiment("", "first tab's");
    window.fill_all(&[("From", "1e-3"), ("Points", "3"), ("Size", "32"), ("Turns", "200"), ("Runs", "40")]);
    window.run_experiment(120);
    let command =
        "biotope sweep --size 32x32 --mobility 1e-3:2e-3:log:3 --turns 200 --runs 40 --seed 7 --out runs.csv";
    assert!(window.copied_command().starts_with(command));
    assert!(window.exported(FIGURE, "curve.svg").starts_with("<svg"));
    let rows = window.exported(ROWS, "runs.csv");

    window.click("Watch");
    window.wait_for("Turn 200");
    window.wait_for("stopped");
    assert!(window.says("Replays run"));
    let cells = window.export(["Export", "Cells as .npy, .csv or .asc…"], &window.1.path().join("cells.npy"));
    let count = |state: u8| cells[cells.len() - 32 * 32..].iter().filter(|&&cell| cell == state).count();
    let counts = format!(",200,{},{},{},{},", count(0), count(1), count(2), count(3));
    assert!(rows.lines().any(|row| row.contains(&counts) && row.contains(",0.001,")), "{counts}");
}

#[test]
fn watching_a_run_leaves_the_users_own_model_to_the_next_experiment() {
    let mut window = Window::of_experiment("lattice contact --set lambda=2.5 --edge wall", "voter");
    window.fill("Size", "8 9");
    window.run_experiment(16);
    window.click("Watch");
    window.wait_for("Turn 50");
    assert_greyed(&mut window, "Size", "the experiment's settings");
    window.click("Experiment");
    window.pick("Model", "Models tab's");
    window.activate("Copy the form's command");
    assert!(window.says("--model contact --edge wall"));
    window.click("Models");
    window.click("Back to mine");
    assert_eq!(window.text_of("lambda"), "2.5");
    window.wait_for("Turn 0");
}

#[test]
fn the_experiment_waits_for_a_fault_or_an_edit_in_the_models_tab() {
    let mut window = Window::of_experiment("lattice contact --edge wall", "Models tab's");
    window.fill("From", "3");
    for (size, is_sound) in [("wide", false), ("20", true)] {
        window.click("Models");
        window.fill("Size", size);
        window.click("Experiment");
        assert_eq!(window.says("Mend the Models tab first"), !is_sound);
        assert_eq!(window.is_enabled("Run"), is_sound);
    }
    assert!(window.copied_command().contains("--edge wall --size 16x16 --set 'lambda=3:"));
    window.click("Models");
    window.click("Edit");
    window.write_model("states = ['a', 'b']\nreactions = ['a -> b @ 1']");
    window.click("Experiment");
    assert_greyed(&mut window, "Run", "apply or revert it there first");
}

#[test]
fn two_curves_say_that_their_models_differ() {
    let mut window = Window::of_experiment("lattice", "Models tab's");
    for (number, rate) in [(1, "r"), (2, "2 * r")] {
        window.click("Models");
        if number == 1 {
            window.click("Edit");
        }
        window.write_model(&format!(
            "states = ['empty', 'a']\nreactions = ['a -> empty @ {rate}']\nparameters.r = 1"
        ));
        window.click("Apply");
        window.click("Experiment");
        window.click("Run");
        window.wait_for(&format!("POINTS OF #{number}"));
        window.wait_for("Done: ");
    }
    assert!(window.says("#1, own model A"));
    assert!(window.says("#2, own model B"));
}

#[test]
fn the_settings_of_a_watched_run_are_kept_without_its_turns_and_its_seed() {
    let mut window = Window::of_experiment("", "first tab's");
    window.fill("Points", "2");
    window.run_experiment(16);
    window.click("Watch");
    window.wait_for("Turn 50");
    window.wait_for("stopped");
    assert_eq!(["Seed", "Turns"].map(|label| window.text_of(label)), ["7", "50"]);
    window.click("Keep these");
    assert_eq!(["Width", "Turns"].map(|label| window.text_of(label)), ["16", ""]);
    assert!(!window.says("Replays run"));
    assert!(window.is_enabled("Width"));
}

#[test]
fn an_experiment_can_be_cancelled() {
    let mut window = Window::of_experiment("", "first tab's");
    window.fill("Runs", "100000000");
    window.click("Run");
    window.wait_for("Watch");
    assert_greyed(&mut window, "Run", "An experiment is running");
    window.click("Cancel");
    window.wait_for("Stopped after");
    assert!(window.is_enabled("Run"));
    assert_greyed(&mut window, "Cancel", "No experiment is running");
}

#[test]
fn a_models_own_measure_is_what_its_experiment_plots() {
    let mut window = Window::of_experiment("", "ising");
    window.run_experiment(80);
    let command = window.copied_command();
    assert!(command.contains("--measure m") && command.contains("--y m_mean"), "{command}");
}

#[test]
fn every_model_can_be_run_as_it_is_offered() {
    for (_, names) in biotope_model::lattice::Model::built_in_fields() {
        let mut window = Window::of_experiment("", "first tab's");
        window.fill_all(&[("Size", "8 9"), ("Turns", "3"), ("Runs", "2")]);
        for (number, name) in (1..).zip(names) {
            window.pick("Model", name);
            assert!(window.is_enabled("Run"), "{name}");
            window.click("Run");
            window.wait_for(&format!("POINTS OF #{number}"));
            window.wait_for("Done: ");
            assert!(window.says(&format!("{name}; ")) && window.says("seed 7"), "{name}");
        }
    }
}

#[test]
fn a_click_on_a_point_of_a_built_in_model_replays_its_run_in_the_models_tab() {
    let mut window = Window::of_experiment("", "contact");
    window.fill_all(&[("From", "1"), ("To", "4"), ("Step", "3")]);
    window.run_experiment(16);
    let rows = Table(window.exported(ROWS, "runs.csv"));

    window.hover_in_plot([0.04, 0.96]);
    assert!(window.says("λ = 1: 100% ("));
    window.hover_in_plot([0.96, 0.04]);
    assert!(window.says("λ = 4: 0% ("));
    let run = window.offered_run();
    let is_offered = |&row: &usize| rows.column("lambda")[row] == "4" && rows.column("run")[row] == run;
    let infected = rows.column("infected")[(0..16).find(is_offered).unwrap()];
    window.click_in_plot([0.96, 0.04]);
    assert_eq!(window.0.state().tab.word, "lattice");
    window.wait_for("Turn 50");
    assert!(window.says(&format!("{infected} {:>5.1}%", infected.parse::<f64>().unwrap() / 2.56)));
}

#[test]
fn the_model_of_the_models_tab_is_run_with_its_values_start_and_edge() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("decay.toml");
    let model = "states = ['empty', 'ember']\nreactions = ['ember -> empty @ fading', 'empty -> ember @ spark']\n\
                 [parameters]\nfading = 1\nspark = 1";
    std::fs::write(&file, model).unwrap();
    let line = format!("lattice {} --set spark=0 --start stripes --edge wall", file.display());
    let mut window = Window::of_experiment(&line, "Models tab's");
    window.fill("Step", "2");
    window.run_experiment(16);
    let command = window.copied_command();
    assert!(
        command.starts_with(&format!("biotope sweep --model {} --start stripes --edge wall", file.display()))
    );
    assert!(command.contains("'fading=0:2:2' --set 'spark=0'"), "{command}");
    assert!(window.exported(ROWS, "runs.csv").contains("ember"));
    assert!(std::fs::read_to_string(window.1.path().join("runs.csv.json")).unwrap().contains("wall"));
    // Stripes of the only species fill half of the world, and nothing happens to them at a rate of 0.
    let summary = Table(window.exported(SUMMARY, "summary.csv"));
    let shares = summary.column("ember_mean").into_iter().map(|share| share.parse::<f64>().unwrap());
    assert_eq!(Vec::from_iter(shares), [0.5, 0.0]);

    window.click("Models");
    window.fill("spark", "3");
    window.click("Experiment");
    assert!(window.says("'fading=0:2:2' --set 'spark=3'"));
    assert_eq!(window.copied_command(), command, "that of the curve on show");
    assert!(window.says("The plot shows earlier settings"));
}

#[test]
fn the_copied_command_spells_each_start_that_needs_no_file() {
    for start in ["sectors", "dot=infected", "dot=infected:empty", "weights=3:0.5"] {
        let mut window = Window::of_experiment(&format!("lattice contact --start {start}"), "Models tab's");
        let command = window.copied_command().replace('\'', "");
        assert!(command.starts_with(&format!("biotope sweep --model contact --start {start} ")), "{command}");
    }
}

#[test]
fn another_measure_is_plotted_at_once_if_the_runs_tell_it_and_otherwise_after_a_run() {
    let mut window = Window::of_experiment("", "contact");
    window.fill_all(&[("From", "3"), ("Step", "1")]);
    window.run_experiment(16);
    window.pick("Measure", "share of infected");
    assert!(window.says("Mean share of the cells in the state infected"));
    assert!(window.says("Done: 16 runs"));

    window.pick("Measure", "interface");
    assert!(window.says("Mean share of the cells in the state infected"));
    assert!(window.says("The plot shows earlier settings"));
    assert!(window.says("--measure interface --y interface_mean"));
    window.run_experiment(16);
    let summary = Table(window.exported(SUMMARY, "summary.csv"));
    let mean: f64 = summary.column("interface_mean")[0].parse().unwrap();
    assert!(window.says(&((mean * 1000.0).round() / 1000.0).to_string()), "{mean}");
}

#[test]
fn several_sizes_are_several_curves_or_else_the_horizontal_axis() {
    let mut window = Window::of_experiment("", "first tab's");
    window.fill_all(&[("Points", "2"), ("Size", "12, 8 x 10 16")]);
    window.run_experiment(48);
    let figure = window.exported(FIGURE, "curves.svg");
    for size in ["8 × 10", "12 × 12", "16 × 16"] {
        assert!(window.says(size), "{size}");
        assert!(figure.contains(size), "{size}");
    }
    window.pick("Model", "voter");
    window.pick("Measure", "median time to fixation");
    window.fill("Turns", "20*N");
    window.run_experiment(24);
    assert!(!window.says("Saved "));
    assert!(window.says("cells, value, 95% interval"));
    assert_eq!(Table(window.exported(SUMMARY, "summary.csv")).column("turn"), ["1600", "2880", "5120"]);
}

#[test]
fn two_parameters_make_a_heat_map_for_each_size_whose_cells_can_be_watched() {
    let mut window = Window::of_experiment("", "first tab's");
    assert_greyed(&mut window, "Heat map", "The mobility sets all three rates");
    window.pick("Rate", "swap");
    window.pick("Heat map", "with selection");
    window.fill_all(&[("Step", "1"), ("2nd step", "2"), ("Size", "8 12")]);
    window.run_experiment(96);
    assert!(window.copied_command().contains("--swap -1:1:1 --repr 0 --selc -1:1:2"));
    assert!(window.exported(FIGURE, "maps.svg").contains("selection exponent"));

    window.click("12 × 12");
    window.hover_in_plot([0.5, 0.25]);
    assert!(window.says("swap 0, selection -1: "));
    window.click_in_plot([0.9, 0.75]);
    window.wait_for("Turn 50");
    let typed =
        ["Width", "Swap", "Reproduction", "Selection"].map(|label| window.widget(label).value().unwrap());
    assert_eq!(typed, ["12", "1", "0", "1"]);
}

#[test]
fn the_earlier_curve_stays_for_comparison_until_it_is_left_out_or_forgotten() {
    let mut window = Window::of_experiment("", "contact");
    window.fill_all(&[("From", "3"), ("Step", "1")]);
    window.run_experiment(16);
    window.fill_all(&[("Size", "12"), ("To", "5")]);
    window.run_experiment(24);
    let figure = window.exported(FIGURE, "both.svg");
    for name in ["#2, 12 × 12", "#1, 16 × 16", "#2: contact; random start", "12 × 12; within 50 turns"] {
        assert!(window.says(name), "{name}");
        assert!(figure.contains(name), "{name}");
    }
    window.click("Compare");
    assert!(!window.says("#1, 16 × 16"));

    window.click("#1");
    assert!(window.says("POINTS OF #1"));
    assert_eq!(Table(window.exported(SUMMARY, "first.csv")).column("xdim"), ["16", "16"]);
    // Only the other experiment has a point at the right end.
    window.click_in_plot([0.96, 0.04]);
    window.wait_for("Turn 50");
    assert!(window.says("12 × 12"));

    window.click("Experiment");
    window.click("Forget");
    assert!(!window.says("#2"));
    window.pick("Model", "alliances");
    window.run_experiment(88);
    assert!(window.says("contact: lambda. Not drawn: it has other axes"));
}

#[test]
fn the_time_is_estimated_before_the_start_and_follows_the_settings() {
    let mut window = Window::of_experiment("", "contact");
    window.fill("Runs", "1");
    window.wait_for("9 runs will take under a second");
    window.fill_all(&[("From", "3.5"), ("Turns", "1000000000"), ("Runs", "1000000000")]);
    window.wait_for("2000000000 runs will take over a year");
}

#[test]
fn a_wrong_value_is_explained_under_its_own_marked_field() {
    let mut window = Window::of_experiment("", "first tab's");
    let check = |window: &mut Window, cases: &[[&str; 4]]| {
        for &[field, bad, message, good] in cases {
            window.fill(field, bad);
            assert!(window.is_marked(field), "{field} {bad}");
            assert!(!window.is_enabled("Run"), "{field} {bad}");
            let gap =
                window.0.get_by_label_contains(message).rect().top() - window.widget(field).rect().bottom();
            assert!((0.0..12.0).contains(&gap), "{field} {bad}");
            window.fill(field, good);
            assert!(!window.is_marked(field), "{field} {good}");
            assert!(window.is_enabled("Run"), "{field} {good}");
        }
    };
    check(
        &mut window,
        &[
            ["From", "fast", "The mobility at this size must be a number", "1e-4"],
            ["To", "1e-5", "must be above the first, which is 1e-4, not '1e-5'", "1e-3"],
            ["Points", "1", "from 2 to 500, not '1'", "3"],
            ["Size", "16 big", "'big'", "16"],
            ["Size", "2 3 4 5 6 7 8 9", "That is 8 sizes", "16"],
            ["Turns", "2.5", "'2.5'", "9"],
            ["Runs", "0", "'0'", "8"],
            ["Seed", "-1", "'-1'", "7"],
        ],
    );
    window.pick("Model", "habitat");
    check(
        &mut window,
        &[
            ["From", "-1", "a rate must be a finite number from 0 up", "1"],
            ["Step", "0", "The step must be a number above 0, not '0'", "1"],
            ["Step", "1e-9", "500 points at most", "0.1"],
            ["loss", "2", "a weight must be", "0.1"],
            ["Turns", "N*", "number of turns", "N"],
        ],
    );
    window.pick("Heat map", "with loss");
    check(
        &mut window,
        &[["2nd to", "1.2", "a weight must be", "1"], ["2nd step", "0.01", "7171 points in all", "0.5"]],
    );
    window.fill("From", "0");
    window.pick("Scale", "logarithmic");
    assert!(window.is_marked("From"));
    assert_greyed(&mut window, "Run", "From: The first value must be above 0");
}

#[test]
fn enter_runs_and_a_presentation_in_the_least_window_has_only_the_plot() {
    let mut window = Window::of_experiment("", "contact");
    window.0.set_size(vec2(900.0, 500.0));
    window.fill("Size", "8 12 16");
    window.key(Key::Enter);
    window.wait_for("Done: 216 runs");
    window.0.run_steps(3);
    let plot = window.widget("The plot").rect();
    assert!(plot.width() > 240.0, "{plot}");
    assert!(plot.height() > 200.0, "{plot}");

    window.choose("View", "Presentation");
    window.0.run_steps(3);
    assert!(!window.says("Watch"));
    assert!(!window.says("Measure"));
    assert!(window.says("12 × 12"));
    assert!(window.widget("The plot").rect().width() > 0.8 * window.0.ctx.content_rect().width());
}

#[test]
fn an_open_list_keeps_the_keys_until_escape_closes_it() {
    let mut window = Window::of_experiment("", "contact");
    window.click("Model");
    window.key(Key::Enter);
    assert!(window.says("may-leonard"));
    window.key(Key::Escape);
    assert!(!window.says("may-leonard"));
    assert!(!window.says("POINTS OF #1"));
}

#[test]
fn the_question_is_remembered() {
    let mut window = Window::of_experiment("", "predator-prey");
    window.pick("Measure", "share of prey");
    window.pick("Parameter", "death");
    window.pick("Heat map", "with birth");
    window.pick("2nd scale", "logarithmic");
    window.fill_all(&[("2nd from", "0.5"), ("predation", "2")]);
    let command = window.copied_command();
    assert!(command.contains("'birth=0.5:4:log:9' --set 'predation=2' --set 'death=0:1:0.1'"), "{command}");
    let mut window = window.reopen("");
    window.click("Experiment");
    window.fill("Seed", "7");
    assert_eq!(window.copied_command(), command);
}

#[test]
fn a_binder_cumulant_has_its_crossing_marked_and_goes_into_the_command() {
    let mut window = Window::of_experiment("", "ising");
    assert!(!window.says("Burn-in"));
    window.fill_all(&[
        ("From", "1.8"),
        ("To", "3"),
        ("Step", "0.6"),
        ("Size", "4 8"),
        ("Turns", "1000"),
        ("Runs", "64"),
    ]);
    window.0.get_by_label("Steady state").click_accesskit();
    window.0.run_steps(10);
    window.pick("Statistic", "Binder cumulant");
    window.run_experiment(384);
    assert!(window.says("Binder cumulant of m") && window.says("4 × 4 and 8 × 8 cross at"));
    let command = window.copied_command();
    assert!(command.contains("--burn-in 500") && command.contains("--y m_binder"), "{command}");

    // The same runs tell the other statistics.
    window.pick("Statistic", "susceptibility");
    assert!(window.says("Susceptibility of m") && window.says("Done: 384 runs"));
    window.fill("Burn-in", "1000");
    assert!(window.is_marked("Burn-in"));
}
