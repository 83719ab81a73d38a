//! What all tabs share.

use eframe::egui::Theme;

use super::*;

impl Window {
    pub(super) fn text_of(&self, label: &str) -> String {
        self.widget(label).value().unwrap()
    }
}

#[test]
fn settings_are_remembered_unless_the_command_line_gives_others() {
    let mut window = Window::open("");
    window.fill("Swap", "0,25");
    window.click("Colour-blind palette");
    window.choose("View", "Light theme");
    window.click("Life");
    window.fill("Rule", "B36/S23");
    window.0.key_press(Key::Enter);
    window.0.run_steps(3);
    window.0.key_press(Key::Plus);
    window.0.run_steps(3);
    let speed = window.0.state().pages.life.session.speed();

    let mut window = window.reopen("");
    assert_eq!((window.0.state().tab, window.text_of("Swap")), (Tab::Ecosystem, "0,25".into()));
    assert_eq!((window.0.state().scheme, window.0.ctx.theme()), (Scheme::ColourBlind, Theme::Light));
    window.click("Life");
    assert_eq!(
        (window.text_of("Rule"), window.0.state().pages.life.session.speed()),
        ("B36/S23".into(), speed)
    );

    let window = window.reopen("40 30 -1 0 0 --theme dark");
    assert_eq!((window.text_of("Swap"), window.0.ctx.theme()), ("-1".into(), Theme::Dark));
}
