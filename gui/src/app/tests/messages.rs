//! A message stands at its cause, in view, and goes when the cause does.

use eframe::egui::Rect;

use super::*;

impl Window {
    /// The labels of the fields that are marked as wrong.
    pub(super) fn marked_fields(&self) -> Vec<String> {
        let marked = self.0.query_all_by(|node| node.data().invalid().is_some());
        marked.filter_map(|node| node.accesskit_node().label()).collect()
    }

    /// Where the one text with these words is.
    #[track_caller]
    fn place_of(&self, words: &str) -> Rect {
        self.0.get_by_label_contains(words).rect()
    }

    #[track_caller]
    fn assert_fault_at(&mut self, label: &str, words: &str) {
        self.0.run_steps(4);
        assert_eq!(self.marked_fields(), [label]);
        let message = self.place_of(words);
        let gap = message.top() - self.widget(label).rect().bottom();
        assert!((0.0..12.0).contains(&gap), "the message is {gap} below its field");
        assert!(self.0.ctx.content_rect().contains_rect(message));
    }

    pub(super) fn paste_text(&mut self, text: &str) {
        self.0.event(Event::Paste(text.into()));
        self.0.run_steps(3);
    }
}

#[test]
fn a_fault_stands_under_its_field_and_goes_with_it() {
    let mut window = Window::of_life("--window 900x500");
    for (label, wrong, words, right) in [
        ("Height", "tall", "not 'tall'", "20"),
        ("Rule", "B9", "is not supported", "B3/S23"),
        ("Stop at", "soon", "not 'soon'", "7"),
        // This sentence neither names nor quotes its field.
        ("Width", "2", "leaves no room", "20"),
    ] {
        window.fill(label, wrong);
        window.assert_fault_at(label, words);
        assert!(window.widget(label).is_focused());
        window.fill(label, right);
        assert!(!window.says(words));
        assert!(window.marked_fields().is_empty());
    }
}

#[test]
fn mending_one_fault_moves_the_mark_to_the_next() {
    let mut window = Window::of_life("");
    window.fill("Width", "x");
    window.fill("Height", "x");
    window.assert_fault_at("Width", "not 'x'");
    window.fill("Width", "20");
    window.assert_fault_at("Height", "not 'x'");
}

#[test]
fn a_fault_that_is_scrolled_or_folded_away_is_named_in_a_footer() {
    let mut window = Window::of_life("--window 900x500");
    window.fill("Stop at", "soon");
    window.assert_fault_at("Stop at", "not 'soon'");
    window.widget("Draw").scroll_to_me();
    window.0.run_steps(6);
    assert!(window.place_of("Stop at: The number of turns").bottom() < 500.0);
    window.click("Show the field");
    window.assert_fault_at("Stop at", "not 'soon'");
    window.click("Hide the settings");
    assert!(window.place_of("Stop at: The number of turns").bottom() < 500.0);
}

#[test]
fn a_wrong_number_in_any_field_is_marked_there() {
    let mut unmarked = Vec::new();
    for tab in TABS.iter().skip_while(|tab| tab.name != LifePage::NAME) {
        let mut window = Window::open("--window 1280x2000");
        window.click(tab.name.label);
        let is_number = |node: &Node<'_>| node.value().is_some_and(|text| text.parse::<f64>().is_ok());
        let fields = window.0.query_all_by_role(eframe::egui::Role::TextInput).filter(is_number);
        let fields: Vec<_> =
            fields.filter_map(|node| node.accesskit_node().label().zip(node.value())).collect();
        for (label, right) in fields {
            visibility::type_in(&mut window, &label, "?");
            if window.marked_fields() != [label.as_str()] {
                unmarked.push(format!("{}: {label}", tab.name.label));
            }
            visibility::type_in(&mut window, &label, &right);
        }
    }
    assert!(unmarked.is_empty(), "{unmarked:#?}");
}

#[test]
fn old_errors_do_not_stay_above_a_later_saved() {
    let mut window = Window::of_life("");
    window.paste_text("Dear diary");
    assert!(window.says("what was pasted"));
    window.drop_file("Dear diary");
    window.wait_for("is no file of any world");
    assert!(!window.says("what was pasted"));
    window.export(["File", "Save…"], &window.1.path().join("life.biotope"));
    assert!(!window.says("is no file of any world"));
    window.paste_text("Dear diary");
    assert!(!window.says("Saved "));
}

#[test]
fn an_error_goes_with_a_good_paste_a_new_run_or_another_tab() {
    let ways: [fn(&mut Window); 3] = [
        |window| window.paste_text("x = 3, y = 1\n3o!"),
        |window| window.click("Step"),
        |window| window.click("Race"),
    ];
    for go_on in ways {
        let mut window = Window::of_life("");
        window.paste_text("Dear diary");
        window.key(Key::C);
        assert!(window.says("what was pasted"));
        go_on(&mut window);
        assert!(!window.says("what was pasted"));
    }
}

#[test]
fn enter_presses_the_blue_button_from_any_field_of_a_dialog() {
    let mut window = Window::of_life("");
    let path = window.1.path().join("life.png");
    window.key(Key::P);
    window.fill("File name", path.to_str().unwrap());
    window.fill("Pixels a cell", "0");
    window.key(Key::Enter);
    window.assert_fault_at("Pixels a cell", "not '0'");
    assert!(window.widget("Pixels a cell").is_focused());
    window.fill("Pixels a cell", "2");
    window.key(Key::Enter);
    window.wait_for("Saved ");
    assert!(path.is_file());

    window.key(Key::F1);
    assert!(window.says("Keys and mouse"));
    window.key(Key::Enter);
    assert!(!window.says("Keys and mouse"));
}

#[test]
fn enter_on_cancel_cancels() {
    let mut window = Window::of_life("");
    let path = window.1.path().join("life.png");
    window.key(Key::P);
    window.fill("File name", path.to_str().unwrap());
    window.widget("Cancel").focus();
    window.0.run_steps(2);
    window.key(Key::Enter);
    assert!(!window.says("File name"));
    assert!(!path.exists());
}

#[test]
fn enter_ends_the_typing_and_then_presses_play_and_pause() {
    for line in ["life", "vehicles"] {
        let mut window = Window::open(line);
        window.fill("Width", "200");
        window.key(Key::Enter);
        assert!(!window.is_enabled("Pause"));
        window.key(Key::Enter);
        window.wait_until(|window| window.is_enabled("Pause"));
        window.key(Key::Enter);
        window.wait_for("paused");
    }
}
