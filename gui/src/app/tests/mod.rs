//! The window, worked through its buttons and fields.

mod autosave;
#[cfg(target_os = "linux")]
mod clipboard;
mod editor;
mod experiment;
mod files;
mod flood;
mod fuzz;
mod greyed;
mod laboratory;
mod lattice;
mod life;
mod links;
mod manual;
mod messages;
mod panels;
mod phone;
mod race;
mod rps;
mod spaces;
mod truth;
mod unsaved;
mod vehicles;
mod visibility;
mod window;

use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use eframe::egui::{Event, Key, Modifiers, OutputCommand, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use tempfile::TempDir;

use super::*;
use crate::tabs::flood::FloodPage;
use crate::tabs::lattice::FiveArgumentsPage;
use crate::tabs::life::LifePage;
use crate::tabs::race::RacePage;
use crate::tabs::session::Controls;
use crate::tabs::vehicles::VehiclesPage;

/// With the folder that holds its scores and settings.
struct Window(Harness<'static, App>, Rc<TempDir>);

impl Window {
    fn open(line: &str) -> Self {
        Self::open_with(line, tempfile::tempdir().unwrap().into())
    }

    fn open_with(line: &str, folder: Rc<TempDir>) -> Self {
        let launch =
            Launch::parse(["biotope-gui"].into_iter().chain(line.split_whitespace()).map(Into::into))
                .unwrap();
        let size = launch.window.unwrap_or(launch::USUAL_SIZE);
        let data = DataFolder::at(folder.path());
        let app = |context: &mut eframe::CreationContext<'_>| {
            App::new(&context.egui_ctx, launch, data, std::sync::mpsc::channel().0)
        };
        Self(Harness::builder().with_size(size).build_eframe(app), folder)
    }

    /// Closes it, and opens another with the same data folder.
    fn reopen(mut self, line: &str) -> Self {
        assert!(self.0.state_mut().close().is_empty());
        Self::open_with(line, self.1)
    }

    fn page<P: Named>(&self) -> &P {
        (self.0.state().pages.get(P::NAME) as &dyn std::any::Any).downcast_ref().unwrap()
    }

    fn page_mut<P: Named>(&mut self) -> &mut P {
        self.0.state_mut().pages.of_type().unwrap()
    }

    /// The first of that name: the settings come before the figures.
    #[track_caller]
    fn widget<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.0.get_all_by_label(label).next().unwrap()
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.widget(label).click();
        self.run_frames();
    }

    /// Three frames, with time between them in which a controller's thread can answer.
    fn run_frames(&mut self) {
        for _ in 0..3 {
            self.0.step();
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    #[track_caller]
    fn fill(&mut self, label: &str, text: &str) {
        self.widget(label).focus();
        self.0.run_steps(2);
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        // A letter a frame, as people type: what is typed so far may be no number yet.
        for letter in text.chars() {
            self.0.event(Event::Text(letter.into()));
            self.0.run_steps(2);
        }
    }

    /// Makes the world on show a run that is paused at turn 0.
    fn pause_at_start(&mut self) {
        self.0.state_mut().page_mut().start(RunState::Paused);
        self.wait_for("Turn 0");
        self.0.run_steps(3);
    }

    /// Clicks a widget that may be scrolled out of view.
    #[track_caller]
    fn activate(&mut self, label: &str) {
        self.widget(label).click_accesskit();
        self.run_frames();
    }

    fn choose(&mut self, label: &str, choice: &str) {
        self.click(label);
        self.click(choice);
    }

    #[track_caller]
    fn is_enabled(&self, label: &str) -> bool {
        !self.widget(label).accesskit_node().is_disabled()
    }

    fn says(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// Only a hang takes a minute.
    #[track_caller]
    fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "it never happened: {:?}",
                self.0.state().notices.errors
            );
            std::thread::sleep(Duration::from_millis(5));
            self.0.step();
        }
    }

    #[track_caller]
    fn wait_for(&mut self, words: &str) {
        self.wait_until(|window| window.says(words));
    }

    fn use_file(&mut self, [menu, item]: [&str; 2], path: &Path) {
        self.choose(menu, item);
        self.name_file(path);
    }

    fn name_file(&mut self, path: &Path) {
        visibility::type_in(self, "File name", path.to_str().unwrap());
        self.key(Key::Enter);
    }

    fn key(&mut self, key: Key) {
        self.0.key_press(key);
        self.run_frames();
    }

    fn export(&mut self, item: [&str; 2], path: &Path) -> Vec<u8> {
        self.use_file(item, path);
        self.wait_for(&format!("Saved {}", path.display()));
        // The message moves other widgets, which the next click must find.
        self.0.run_steps(3);
        std::fs::read(path).unwrap()
    }
}
