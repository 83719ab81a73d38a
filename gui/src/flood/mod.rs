//! The Flood-It tab.

mod board;
mod form;
mod panels;

use biotope_controller::flood::{self, Flood, Input, Scene, Start};
use biotope_controller::picture::Scheme;
use biotope_controller::{DataFolder, Destination, Error};
use biotope_model::flood::Level;
use eframe::egui::{Context, Event, Key, Modifiers, Ui};
use form::Form;

use crate::action::{self, Action, Undoing};
use crate::file_dialog::FileTask;
use crate::memory::Memory;
use crate::notices::Notices;
use crate::page::{ChosenFile, Page};
use crate::session::Session;
use crate::widgets::layout::{self, Verdict};

pub(crate) struct FloodPage {
    session: Session<Flood>,
    form: Form,
    has_digits: bool,
    typed_id: String,
    id_fault: Option<String>,
    /// Until the tab is first shown or given a game, it holds a classic one, whatever the form says.
    is_unseen: bool,
    orders: u64,
}

impl FloodPage {
    pub(crate) fn new(context: &Context, data: DataFolder) -> Self {
        Self {
            session: Session::of_game(context, Flood::new(Start::classic(), data)),
            form: Form::of(Level::Classic.into()),
            has_digits: false,
            typed_id: String::new(),
            id_fault: None,
            is_unseen: true,
            orders: 0,
        }
    }

    pub(crate) fn open(&mut self, start: Start) {
        (self.form, self.is_unseen) = (Form::of(start.recipe), false);
        self.order(Input::Open(start.into()));
    }

    fn order(&mut self, order: Input) {
        self.session.controller.input(order);
        self.orders += 1;
    }

    fn new_game(&mut self) {
        if let Ok((recipe, seed)) = self.form.game() {
            self.order(Input::New(recipe, seed));
        }
    }

    fn take_letter(&mut self, letter: char) {
        match letter.to_ascii_lowercase() {
            'g' => self.new_game(),
            'd' => self.has_digits ^= true,
            letter => Input::of_key(letter).into_iter().for_each(|input| self.order(input)),
        }
    }

    /// Opens a game ID, or any board as text.
    fn open_text(&mut self, text: &str) -> Result<(), Error> {
        flood::open_text(text).map(|game| self.open(game.into()))
    }
}

impl Page for FloodPage {
    fn poll(&mut self, notices: &mut Notices) {
        self.session.follow(notices);
    }

    fn show(&mut self, ui: &mut Ui, scheme: &mut Scheme, _: &mut Vec<Action>) {
        if std::mem::take(&mut self.is_unseen) && self.form.game() != Form::of(Level::Classic.into()).game() {
            self.new_game();
        }
        let verdict =
            self.form.game().err().map(Verdict::fault).or(self.id_fault.as_ref().map(Verdict::fault));
        layout::settings(ui, "flood", verdict, |ui| self.settings(ui));
        layout::figures(ui, "flood", |ui| self.figures(ui, scheme));
        layout::stage(ui, |ui| self.stage(ui, *scheme));
    }

    fn buttons(&mut self, ui: &mut Ui) {
        self.button_row(ui);
    }

    fn take_keys(&mut self, context: &Context, notices: &mut Notices) {
        // As text, a digit is the same on every keyboard layout, and a slow frame's keys keep their order.
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Text(text) => text.chars().for_each(|letter| self.take_letter(letter)),
                Event::Paste(text) => self.open_text(&text).unwrap_or_else(|error| notices.fail(error)),
                _ => {}
            }
        }
        match action::undo_shortcut(context) {
            Some(Undoing::Undo) => self.order(Input::Undo),
            Some(Undoing::Redo) => self.order(Input::Redo),
            None => {}
        }
        if self.session.scene().is_some_and(Scene::can_cancel)
            && context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
        {
            self.order(Input::Cancel);
        }
    }

    fn keys(&self) -> &'static [[&'static str; 2]] {
        &[
            ["Click, or 0 to 9", "Flood with that colour"],
            ["U or Ctrl+Z", "Undo"],
            ["Y or Ctrl+Y", "Redo"],
            ["R", "Restart"],
            ["H", "Hint"],
            ["V", "Show a solution"],
            ["N", "Play its next move"],
            ["Esc", "Cancel the solver"],
            ["G", "New game"],
            ["D", "Digits"],
            ["Ctrl+V", "Paste a game ID"],
        ]
    }

    fn saves(&self) -> Option<FileTask> {
        Some(FileTask::SaveGame)
    }

    fn exports(&self) -> &'static [FileTask] {
        &[FileTask::Picture]
    }

    fn use_file(&mut self, file: ChosenFile, _: &Context, notices: &mut Notices) {
        let (Some(scene), destination) = (self.session.scene(), Destination::File(file.path)) else { return };
        let saved = match file.task {
            FileTask::Picture => {
                flood::save_picture(scene.game.board(), file.scheme, file.scale, &destination)
            }
            _ => flood::save(&scene.game, &destination),
        };
        notices.saved(saved.map(|()| destination.to_string()));
    }

    fn has_world(&self) -> bool {
        self.session.frame.as_ref().is_some_and(|frame| frame.inputs == self.orders)
    }

    fn remember(&mut self, memory: &mut Memory<'_>) {
        self.form.remember(memory);
        memory.keep("digits", &mut self.has_digits);
    }

    fn close(&mut self) -> Vec<Error> {
        self.session.close()
    }
}
