//! Asking for a file's name. The system's own dialog is optional, since not every desktop has one.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use biotope_controller::picture::SCALE;
use biotope_controller::sweep::Product;
use biotope_controller::{Destination, text};
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Context, Key, TextEdit, Ui};

use crate::widgets::fields;
use crate::{background, theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileTask {
    Open,
    OpenDominance,
    OpenPattern,
    OpenRoster,
    SaveWorld,
    SaveGame,
    Picture,
    Window,
    Counts,
    Cells,
    Pattern,
    Vehicles,
    Movie,
    Sweep(Product),
}

impl FileTask {
    /// Its name in a menu, and the name of its file unless the user gives another.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("Open a file of any world", "world.biotope"),
            Self::OpenDominance => ("Open a dominance matrix", "dominance.csv"),
            Self::OpenPattern => ("Add a pattern", "pattern.rle"),
            Self::OpenRoster => ("Open a roster", "roster.csv"),
            Self::Pattern => ("Pattern as .rle, .cells or .json", "pattern.rle"),
            Self::SaveWorld => ("Save the world", "world.biotope"),
            Self::SaveGame => ("Save the game", "game.flood"),
            Self::Picture => ("World as PNG", "world.png"),
            Self::Window => ("Window as PNG", "window.png"),
            Self::Counts => ("Counts as CSV", "counts.csv"),
            Self::Cells => ("Cells as .npy or .csv", "cells.npy"),
            Self::Vehicles => ("Vehicles and items as CSV", "vehicles.csv"),
            Self::Movie => ("Record a GIF", "world.gif"),
            Self::Sweep(Product::Plot) => ("Curve as PNG or SVG", "curve.png"),
            Self::Sweep(Product::Summary) => ("Summary as CSV", "summary.csv"),
            Self::Sweep(_) => ("Runs as CSV", "runs.csv"),
        }
    }

    pub(crate) fn title(self) -> &'static str {
        self.names().0
    }

    pub(crate) fn opens(self) -> bool {
        matches!(self, Self::Open | Self::OpenDominance | Self::OpenPattern | Self::OpenRoster)
    }
}

/// What the user made of the dialog.
pub(crate) enum Answer {
    Cancelled,
    /// With the pixels a cell, which only a picture uses.
    Chosen(PathBuf, u32),
}

pub(crate) struct FileDialog {
    pub(crate) task: FileTask,
    path: String,
    scale: String,
    browsing: Option<Receiver<Option<PathBuf>>>,
    browsing_gave_nothing: bool,
    is_new: bool,
}

impl FileDialog {
    pub(crate) fn new(task: FileTask, folder: &Path, scale: u32) -> Self {
        let path = folder.join(task.names().1).to_string_lossy().into();
        Self {
            task,
            path,
            scale: scale.to_string(),
            browsing: None,
            browsing_gave_nothing: false,
            is_new: true,
        }
    }

    /// With `~` as the home folder, and a new file given the usual extension if it has none.
    fn path(&self) -> PathBuf {
        let typed = Path::new(self.path.trim());
        let at_home =
            typed.strip_prefix("~").ok().zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let path = at_home.unwrap_or_else(|| std::path::absolute(typed).unwrap_or_else(|_| typed.into()));
        match Path::new(self.task.names().1).extension() {
            Some(usual)
                if path.extension().is_none()
                    && (!self.task.opens() || path.with_extension(usual).exists())
                    && !path.exists() =>
            {
                path.with_extension(usual)
            }
            _ => path,
        }
    }

    pub(crate) fn show(&mut self, context: &Context) -> Option<Answer> {
        if let Some(picked) = background::finished(&mut self.browsing) {
            self.browsing_gave_nothing = picked.is_none();
            picked.inspect(|path| self.path = path.to_string_lossy().into());
        }
        let modal = theme::modal(context, "file").show(context, |ui| self.contents(ui));
        let cancelled = modal.should_close().then_some(Answer::Cancelled);
        modal.inner.or(cancelled)
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.set_width(620.0);
        ui.heading(self.task.title());
        let entered = ui.horizontal(|ui| self.path_row(ui)).inner;
        if self.task == FileTask::Picture {
            fields::text_row(ui, "Pixels a cell", SCALE.help, &mut self.scale);
        }
        if self.browsing_gave_nothing {
            ui.weak("If no file chooser opened, this desktop has none: type the name instead.");
        }
        let (path, scale) = (self.path(), SCALE.parse(&self.scale));
        let replaces = !self.task.opens() && Destination::File(path.clone()).is_taken();
        if replaces {
            ui.colored_label(
                theme::of(ui).warning,
                format!("{} exists, and will be replaced.", text::path(&path)),
            );
        }
        let scale = fields::checked(ui, scale).filter(|_| !self.path.trim().is_empty());
        let verb = if self.task.opens() {
            "Open"
        } else if replaces {
            "Replace"
        } else {
            "Save"
        };
        ui.horizontal(|ui| {
            let confirmed =
                ui.add_enabled(scale.is_some(), fields::main_button(ui, verb)).clicked() || entered;
            let cancelled = ui.button("Cancel").clicked().then_some(Answer::Cancelled);
            cancelled.or(scale.filter(|_| confirmed).map(|scale| Answer::Chosen(path, scale as u32)))
        })
        .inner
    }

    /// Tells whether Enter was pressed.
    fn path_row(&mut self, ui: &mut Ui) -> bool {
        let label = ui.label("File name");
        let field = ui.add(TextEdit::singleline(&mut self.path).desired_width(440.0)).labelled_by(label.id);
        if std::mem::take(&mut self.is_new) {
            // With the name selected, typing replaces it and keeps the folder.
            let end = self.path.chars().count();
            let name = CCursorRange::two(CCursor::new(end - self.task.names().1.len()), CCursor::new(end));
            let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            state.cursor.set_char_range(Some(name));
            state.store(ui.ctx(), field.id);
            field.request_focus();
        }
        if ui.button("Browse…").clicked() && self.browsing.is_none() {
            let (task, path) = (self.task, self.path());
            self.browsing = Some(background::start(ui.ctx(), move || browse(task, &path)));
        }
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }
}

fn browse(task: FileTask, path: &Path) -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().set_title(task.title()).set_directory(path.parent()?);
    if task.opens() {
        dialog.pick_file()
    } else {
        dialog.set_file_name(path.file_name()?.to_string_lossy()).save_file()
    }
}
