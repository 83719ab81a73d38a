//! The Flood-It tab.

mod about;
mod board;
mod cells;
mod entry;
mod panels;
mod preview;

use biotope_controller::flood::{self, DealtGame, Flood, Input, Scene, fields};
use biotope_controller::picture::Scheme;
use biotope_controller::{Autosave, DataFolder, Error};
use biotope_model::flood::{Game, Level, Recipe};
use biotope_model::{Seed, SettingError};
use eframe::egui::{Context, Event, Key, Modifiers, Ui};
pub(super) use entry::TAB;

use super::action::{self, Action, Undoing};
use super::enter;
use super::form::Form;
use super::link::Link;
use super::memory::Memory;
use super::opening::Opening;
use super::page::{ChosenFile, Page};
use super::session::{NoCopy, Session};
use super::unsaved::Unsaved;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::layout::{self, Verdict};
use crate::widgets::notices::Notices;

/// The part of kept work with the game.
const GAME_FILE: &str = "game.flood";

pub(crate) struct FloodPage {
    session: Session<Flood>,
    form: Form,
    has_digits: bool,
    typed_id: String,
    id_fault: Option<String>,
    /// The new game that was ordered, until the next order.
    dealt: Option<(Recipe, Option<Seed>)>,
    /// Until the tab is first shown or given a game, it holds a classic one, whatever the form says.
    is_unseen: bool,
    /// The game as it was last opened or saved.
    saved: Option<Game>,
    opening: Option<Opening>,
}

fn form_of(recipe: Recipe) -> Form {
    let mut form = Form::new(fields::FIELDS);
    form.load(&fields::values(recipe));
    form
}

impl FloodPage {
    fn new(context: &Context, data: DataFolder) -> Self {
        Self {
            session: Session::of_game(context, Flood::new(DealtGame::classic(), data)),
            form: form_of(Level::Classic.into()),
            has_digits: false,
            typed_id: String::new(),
            id_fault: None,
            dealt: None,
            is_unseen: true,
            saved: None,
            opening: None,
        }
    }

    fn open(&mut self, start: DealtGame) {
        self.form = form_of(start.recipe);
        self.is_unseen = false;
        self.saved = Some(start.game.clone());
        self.order(Input::Open(start.into()));
    }

    fn order(&mut self, input: Input) {
        if matches!(input, Input::Deal(..) | Input::Open(_)) {
            self.typed_id.clear();
            self.id_fault = None;
        }
        self.dealt = if let Input::Deal(recipe, seed) = input { Some((recipe, seed)) } else { None };
        self.session.make_move(input);
    }

    /// What is wrong in the settings panel. That no board fits the limit is known only after a deal.
    fn fault(&self) -> Option<Verdict> {
        let next = match self.next_game() {
            Ok(next) => next,
            Err(error) => return Some(self.form.fault(&error)),
        };
        if let Some(fault) = &self.id_fault {
            return Some(Verdict::fault_at(panels::GAME_ID, fault));
        }
        let complaint = self.session.scene()?.complaint.as_ref()?;
        (self.dealt == Some(next) && !self.session.is_behind()).then(|| Verdict::fault_at("Moves", complaint))
    }

    fn start_level(&mut self, level: Level) {
        self.form = form_of(level.into());
        self.deal();
    }

    fn next_game(&self) -> Result<(Recipe, Option<Seed>), SettingError> {
        fields::recipe(&self.form.values())
    }

    fn deal(&mut self) {
        if let Ok((recipe, seed)) = self.next_game() {
            self.order(Input::Deal(recipe, seed));
        }
    }

    fn ask_for_new_game(&mut self) {
        if self.next_game().is_ok() {
            self.opening = Some(Opening::anew(Self::deal));
        }
    }

    fn take_letter(&mut self, letter: char) {
        match letter.to_ascii_lowercase() {
            'g' => self.ask_for_new_game(),
            'd' => self.has_digits ^= true,
            letter => {
                if let Some(input) = Input::of_key(letter) {
                    self.order(input);
                }
            }
        }
    }

    /// Asks to open a game ID, or any board as text.
    fn open_text(&mut self, text: &str) -> Result<(), Error> {
        let game = flood::open_text(text)?;
        self.opening = Some(entry::of_start(game.into()));
        Ok(())
    }
}

impl Page for FloodPage {
    fn poll(&mut self, notices: &mut Notices) {
        self.session.follow(notices);
    }

    fn show(&mut self, ui: &mut Ui, scheme: &mut Scheme, _: &mut Vec<Action>) {
        if std::mem::take(&mut self.is_unseen) && self.next_game() != Ok((Level::Classic.into(), None)) {
            self.deal();
        }
        layout::settings(ui, "flood", self.fault(), |ui| self.settings(ui));
        let has_figures = layout::figures(ui, "flood", |ui| {
            self.figures(ui, scheme);
            true
        });
        layout::stage(ui, |ui| self.stage(ui, *scheme, has_figures));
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
        if enter::take(context) {
            self.ask_for_new_game();
        }
    }

    fn keys(&self) -> &'static [[&'static str; 2]] {
        &[
            ["Click, or 0 to 9", "Flood with that colour"],
            ["Point", "Preview that move"],
            ["U or Ctrl+Z", "Undo"],
            ["Y or Ctrl+Y", "Redo"],
            ["R", "Restart"],
            ["H", "Hint"],
            ["V", "Show a solution"],
            ["N", "Play its next move"],
            ["Esc", "Cancel the solver"],
            ["G or Enter", "New game"],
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

    fn write_file(&mut self, file: &ChosenFile) -> Result<(), Error> {
        let scene =
            self.session.scene().ok_or_else(|| Error::Refused("there is no game to save yet".into()))?;
        match file.task {
            FileTask::Picture => {
                flood::save_picture(scene.game.board(), file.scheme, file.scale, &file.destination())
            }
            FileTask::Open
            | FileTask::OpenInTab { .. }
            | FileTask::SaveWorld
            | FileTask::SaveGame
            | FileTask::SaveModel
            | FileTask::Plot
            | FileTask::Window
            | FileTask::Counts
            | FileTask::Cells { .. }
            | FileTask::Movie
            | FileTask::Sweep(_)
            | FileTask::ForCommand => flood::save(&scene.game, &file.destination()),
        }
    }

    /// A move that is still on its way may be the first of a game, so it counts until it has come.
    fn unsaved(&self) -> Option<Unsaved> {
        let is_unsaved = |game: &Game| {
            !game.played().is_empty() && game.outcome().is_none() && self.saved.as_ref() != Some(game)
        };
        let is_at_stake =
            self.session.is_behind() || self.session.scene().is_some_and(|scene| is_unsaved(&scene.game));
        is_at_stake.then_some(Unsaved { description: "a game in progress", saved_by: self.saves() })
    }

    fn mark_saved(&mut self, task: FileTask) {
        if task == FileTask::SaveGame {
            self.saved = self.session.scene().map(|scene| scene.game.clone());
        }
    }

    fn take_opening(&mut self) -> Option<Opening> {
        self.opening.take()
    }

    fn has_world(&self) -> bool {
        self.session.frame.is_some() && !self.session.is_behind()
    }

    /// The game's ID, which holds its first board and its limit, and its level.
    fn add_to_link(&self, link: &mut Link) -> Result<(), Error> {
        let scene = self.session.scene().ok_or_else(|| Error::Refused("there is no game yet".into()))?;
        link.add(scene.game.id());
        if scene.level != Level::Classic {
            link.add_option(fields::LEVEL, scene.level);
        }
        if !scene.game.played().is_empty() {
            link.remark = Some("It has the board before your moves. Save the game to keep those.".into());
        }
        Ok(())
    }

    fn keep_work(&self, work: &mut Autosave) -> Result<(), NoCopy> {
        let mut text = Vec::new();
        self.session.scene().ok_or(NoCopy::Busy)?.game.write(&mut text).map_err(|_| NoCopy::TooLarge)?;
        work.add(GAME_FILE, &text);
        Ok(())
    }

    fn restore_work(&mut self, work: &Autosave) -> Result<(), Error> {
        if let Some(text) = work.part(GAME_FILE)? {
            self.open(flood::open_text(&String::from_utf8_lossy(&text))?.into());
            self.saved = None;
        }
        Ok(())
    }

    fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        self.form.store_or_load(memory);
        memory.keep("digits", &mut self.has_digits);
    }

    fn close(&mut self) -> Vec<Error> {
        self.session.close()
    }
}
