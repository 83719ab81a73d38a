//! The Models tab.

use biotope_model::lattice::{Lattice, Model, Settings, Setup};
use biotope_model::{Seed, Size, Turn};
use eframe::egui::Role;

use super::*;

#[test]
fn a_built_in_model_runs_with_the_typed_values_as_the_library_does() {
    let mut window = Window::open("lattice --seed 3 --turns 7");
    window.choose("Built in", "contact");
    window.wait_for("Infected");
    window.fill("lambda", "2,5");
    window.fill("Size", "30x20");
    window.click("Play");
    window.wait_for("Turn 7");

    let mut setup = Setup::new(Model::built_in("contact").unwrap());
    setup.values = vec![2.5];
    setup.size = Size { width: 30, height: 20 }.into();
    let mut world = Lattice::new(Settings::new(setup).unwrap(), Seed(3)).unwrap();
    world.run_to(Turn(7));
    let infected = world.counts()[1];
    assert!(window.says(&format!("{infected} {:>5.1}%", infected as f64 / 6.0)));
}

#[test]
fn a_value_that_gives_a_negative_rate_is_told_and_nothing_can_play() {
    let mut window = Window::open("lattice contact");
    window.fill("lambda", "-1");
    assert!(window.says("a rate must be a finite number from 0 up"));
    assert!(!window.is_enabled("Play"));
}

#[test]
fn a_rate_that_is_too_large_is_marked_at_its_own_parameter() {
    let mut window = Window::open("lattice predator-prey");
    window.fill("death", "1e299");
    assert!(window.says("The rates are too large"));
    assert_eq!(window.marked_fields(), ["death"]);
}

#[test]
fn a_parameter_of_the_start_says_so_and_is_locked_during_a_run() {
    let mut window = Window::open("lattice habitat --size 20");
    assert!(window.says("loss acts only at the start"));
    window.click("Play");
    visibility::assert_greyed(&mut window, "loss", "Stop to change it");
    assert_eq!(window.0.query_all_by_label_contains("acts only at the start.").count(), 2);
}

#[test]
fn long_names_are_shown_whole_and_clear_of_their_counts() {
    assert!(visibility::is_in_view(&Window::open("lattice kerr"), "death_sensitive"));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("long.toml");
    let name = "resistant_toxin_producer";
    std::fs::write(&file, format!("states = ['empty', '{name}']\nreactions = ['{name} -> empty @ 1']"))
        .unwrap();
    let mut window = Window::open(&format!("lattice {} --start weights=0:1 --size 200", file.display()));
    window.wait_for("40000 100.0%");
    let label = window.0.get_all_by_label("Resistant toxin producer").last().unwrap().rect();
    assert!(label.right() <= window.widget("40000 100.0%").rect().left());
}

#[test]
fn a_fault_is_marked_at_its_own_field_though_another_has_the_same_label_and_text() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("names.toml");
    let model = "states = ['empty', 'size']\nreactions = ['size -> empty @ Size']\nparameters.Size = 1";
    std::fs::write(&file, model).unwrap();
    let mut window =
        Window::open(&format!("lattice {} --start weights=1:1 --window 1280x2000", file.display()));
    let fields = |window: &Window| -> Vec<bool> {
        let fields = window.0.get_all_by_role_and_label(Role::TextInput, "Size");
        fields.map(|field| field.accesskit_node().data().invalid().is_some()).collect()
    };
    let mut type_in = |place: usize, text: &str| {
        window.0.get_all_by_role_and_label(Role::TextInput, "Size").nth(place).unwrap().focus();
        window.0.run_steps(2);
        window.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        window.0.event(Event::Text(text.into()));
        window.0.run_steps(4);
        fields(&window)
    };
    // The rows are the parameter, the lattice's size and the state's weight. The weight is read first.
    assert_eq!(type_in(1, "x"), [false, true, false]);
    assert_eq!(type_in(0, "x"), [true, false, false]);
    assert_eq!(type_in(2, "x"), [false, false, true]);
    assert_eq!(type_in(2, "1"), [true, false, false]);
    assert_eq!(type_in(0, "1"), [false, true, false]);
}

#[test]
fn a_model_file_opens_in_its_tab_pauses_at_its_extinction_and_is_saved_with_its_world() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("decay.toml");
    let saved = folder.path().join("decay.biotope");
    std::fs::write(&file, "states = ['empty', 'ember']\nsize = '9x9'\nreactions = ['ember -> empty @ 1']")
        .unwrap();
    let mut window = Window::open("");
    window.use_file(["File", "Open…"], &file);
    window.wait_for("Ember");
    window.click("Start and end");
    window.choose("Pause at", "first extinction");
    window.click("Play");
    window.wait_for("Ember died out at turn");
    window.wait_for("paused");
    window.export(["File", "Save…"], &saved);
    std::fs::remove_file(&file).unwrap();
    Window::open(saved.to_str().unwrap()).wait_for("Ember died out at turn");
}

#[test]
fn the_five_arguments_keep_their_start_and_their_pause() {
    let mut window = Window::open("rps 9 9 0 0 0 --start stripes --until extinction --seed 1");
    window.wait_for("27  33.3%");
    window.click("Play");
    window.wait_for("died out at turn");
    window.wait_for("paused");
}

#[test]
fn the_built_in_model_is_remembered() {
    let mut window = Window::open("lattice");
    window.pick("Built in", "voter");
    let mut window = window.reopen("lattice");
    window.wait_for("Yes");
}
