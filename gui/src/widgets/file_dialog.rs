//! Asking for a file's name. The system's own dialog is optional, since not every desktop has one.

use std::path::{Path, PathBuf};

use biotope_controller::picture::SCALE;
use biotope_controller::sweep::Product;
use biotope_controller::{Destination, Error, Job, text};
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Context, Label, Response, RichText, TextEdit, Ui};

use crate::host;
use crate::widgets::fields;
use crate::widgets::repaint::repainter;
use crate::widgets::{theme, verdict};

/// The room that the name leaves for the button beside it.
const BROWSE_WIDTH: f32 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileTask {
    /// Opens a file of any world.
    Open,
    /// Opens a file that the tab on show reads itself.
    OpenInTab {
        title: &'static str,
        file: &'static str,
    },
    SaveWorld,
    SaveGame,
    SaveModel,
    Picture,
    /// The large plot of a lattice.
    Plot,
    Window,
    Counts,
    /// The cells, in one of the formats that their world has.
    Cells {
        title: &'static str,
        file: &'static str,
    },
    Movie,
    Sweep(Product),
    /// A file that a copied command reads. Its page tells its name.
    ForCommand,
}

impl FileTask {
    pub(crate) const LATTICE_CELLS: Self =
        Self::Cells { title: "Cells as .npy, .csv or .asc", file: "cells.npy" };

    /// Its name in a menu, and the name of its file unless the user gives another.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("Open a file of any world", "world.biotope"),
            Self::OpenInTab { title, file } | Self::Cells { title, file } => (title, file),
            Self::SaveWorld => ("Save the world", "world.biotope"),
            Self::SaveGame => ("Save the game", "game.flood"),
            Self::SaveModel => ("Model as TOML", "model.toml"),
            Self::Plot => ("Plot as PNG, SVG or CSV", "plot.png"),
            Self::Picture => ("World as PNG", "world.png"),
            Self::Window => ("Window as PNG", "window.png"),
            Self::Counts => ("Counts as CSV", "counts.csv"),
            Self::Movie => ("Record a GIF", "world.gif"),
            Self::Sweep(Product::Plot) => ("Curve as PNG or SVG", "curve.png"),
            Self::Sweep(Product::Summary) => ("Summary as CSV", "summary.csv"),
            Self::Sweep(Product::Rows | Product::RowsAlone) => ("Runs as CSV", "runs.csv"),
            Self::Sweep(Product::Settings) => ("Their settings as JSON", "runs.csv.json"),
            Self::ForCommand => ("Save a file that the command reads", ""),
        }
    }

    pub(crate) fn title(self) -> &'static str {
        self.names().0
    }

    pub(crate) fn opens(self) -> bool {
        matches!(self, Self::Open | Self::OpenInTab { .. })
    }
}

/// Whether what follows the last full stop of a name is a kind of file, and no part of a name like `swap 0.5`.
fn has_ending(path: &Path) -> bool {
    path.extension().and_then(|ending| ending.to_str()).is_some_and(|ending| {
        ending.starts_with(|first: char| first.is_ascii_alphabetic())
            && ending.chars().all(|letter| letter.is_ascii_alphanumeric())
    })
}

/// What the user made of the dialog.
pub(crate) enum Answer {
    Cancelled,
    /// With the pixels a cell, which only a picture uses.
    Chosen(PathBuf, u32),
}

/// It stays open until its file has been read or written, so that a name that failed can be mended.
pub(crate) struct FileDialog {
    pub(crate) task: FileTask,
    /// Where a name that is no whole path is looked for.
    folder: PathBuf,
    usual_name: String,
    name: String,
    /// What the file leaves out of what is on show, if anything.
    omission: Option<&'static str>,
    scale: String,
    browsing: Option<Job<Option<PathBuf>>>,
    browsing_gave_nothing: bool,
    /// Whether the name is to be selected, and given the keyboard, in the next frame.
    selects_name: bool,
    /// Whether the chosen file is being read or written.
    is_busy: bool,
    failure: Option<Error>,
}

impl FileDialog {
    /// It offers this `name`, or else that of its `task`.
    pub(crate) fn new(
        task: FileTask,
        name: Option<String>,
        folder: PathBuf,
        scale: u32,
        omission: Option<&'static str>,
    ) -> Self {
        let name = name.unwrap_or_else(|| task.names().1.into());
        Self {
            task,
            folder,
            usual_name: name.clone(),
            name,
            omission,
            scale: scale.to_string(),
            browsing: None,
            browsing_gave_nothing: false,
            selects_name: true,
            is_busy: false,
            failure: None,
        }
    }

    /// Shows why the chosen file could not be used, and asks again.
    pub(crate) fn fail(&mut self, error: Error) {
        self.failure = Some(error);
        self.is_busy = false;
        self.selects_name = true;
    }

    /// With `~` as the home folder, and a new file given the usual extension if it has none.
    fn path(&self) -> PathBuf {
        let typed = Path::new(self.name.trim());
        let at_home =
            typed.strip_prefix("~").ok().zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let path = at_home.unwrap_or_else(|| self.folder.join(typed));
        match Path::new(&self.usual_name).extension() {
            Some(usual)
                if !has_ending(&path)
                    && (!self.task.opens() || path.with_added_extension(usual).exists())
                    && !path.exists() =>
            {
                path.with_added_extension(usual)
            }
            _ => path,
        }
    }

    pub(crate) fn show(&mut self, context: &Context) -> Option<Answer> {
        if let Some(picked) = Job::finished(&mut self.browsing) {
            self.browsing_gave_nothing = picked.is_none();
            if let Some(path) = picked {
                self.name = path.to_string_lossy().into();
                self.failure = None;
            }
        }
        let modal = theme::modal(context, "file").show(context, |ui| self.contents(ui));
        let cancelled = modal.should_close().then_some(Answer::Cancelled);
        self.is_busy |= matches!(modal.inner, Some(Answer::Chosen(..)));
        modal.inner.or(cancelled)
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<Answer> {
        theme::set_dialog_width(ui, 620.0);
        ui.heading(self.task.title());
        if let Some(omission) = self.omission {
            ui.colored_label(theme::of(ui).warning, omission);
        }
        fields::locked(ui, self.is_busy.then_some("Wait for this file first."), |ui| self.rows(ui));
        if self.is_busy {
            return self.progress(ui);
        }
        if self.browsing_gave_nothing {
            ui.weak("If no file chooser opened, this desktop has none: type the name instead.");
        }
        let path = self.path();
        let replaces = !self.task.opens() && Destination::File(path.clone()).is_taken();
        if replaces {
            ui.colored_label(
                theme::of(ui).warning,
                format!("{} exists, and will be replaced.", text::path(&path)),
            );
        }
        let scale = SCALE.parse(&self.scale).ok();
        let reason = match scale {
            _ if self.name.trim().is_empty() => Some("Type a file's name first."),
            None => Some("Mend the pixels a cell first."),
            Some(_) => None,
        };
        let verb = if self.task.opens() {
            "Open"
        } else if replaces {
            "Replace"
        } else {
            "Save"
        };
        ui.horizontal(|ui| {
            let button = fields::button_unless(ui, reason, fields::main_button(ui, verb));
            let confirmed = button.clicked() || (reason.is_none() && fields::is_entered(ui));
            let cancelled = ui.button("Cancel").clicked().then_some(Answer::Cancelled);
            cancelled.or(scale.filter(|_| confirmed).map(|scale| Answer::Chosen(path, scale as u32)))
        })
        .inner
    }

    /// A read can be given up. A write goes on without the dialog, and ends in a notice.
    fn progress(&self, ui: &mut Ui) -> Option<Answer> {
        let (button, doing) =
            if self.task.opens() { ("Cancel", "Opening…") } else { ("Hide", "Saving…") };
        ui.horizontal(|ui| {
            ui.label(doing);
            ui.button(button).clicked().then_some(Answer::Cancelled)
        })
        .inner
    }

    fn rows(&mut self, ui: &mut Ui) {
        // The scope is there either way, so that the field below keeps its id.
        ui.scope(|ui| {
            let field = ui.horizontal(|ui| self.name_row(ui)).inner;
            if let Some(error) = &self.failure {
                verdict::mark(ui, &field, &text::capitalised(&error.to_string()));
            }
        });
        let path = self.path();
        let folder = path.parent().filter(|_| !self.name.trim().is_empty()).unwrap_or(&self.folder);
        let place = if host::IS_DESKTOP {
            format!("In the folder {}", text::path(folder))
        } else {
            "Among the browser's downloads".into()
        };
        ui.add(Label::new(RichText::new(place).weak()).wrap());
        if self.task == FileTask::Picture {
            let field = fields::text_row(ui, "Pixels a cell", SCALE.help, &mut self.scale);
            self.failure.take_if(|_| field.changed());
            if let Err(error) = SCALE.parse(&self.scale) {
                // Enter has taken the keyboard from a field, and could not press the button.
                if fields::is_entered(ui) {
                    field.request_focus();
                }
                verdict::mark(ui, &field, &text::capitalised(&error.to_string()));
            }
        }
    }

    fn name_row(&mut self, ui: &mut Ui) -> Response {
        let label = ui.label("File name");
        let width = ui.available_width() - if host::IS_DESKTOP { BROWSE_WIDTH } else { 0.0 };
        let field = ui.add(fields::one_line(ui, &mut self.name).desired_width(width)).labelled_by(label.id);
        if field.changed() {
            self.failure = None;
        }
        let is_entered_blank = self.name.trim().is_empty() && fields::is_entered(ui);
        if std::mem::take(&mut self.selects_name) || is_entered_blank {
            let name = CCursorRange::two(CCursor::new(0), CCursor::new(self.name.chars().count()));
            let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            state.cursor.set_char_range(Some(name));
            state.store(ui.ctx(), field.id);
            field.request_focus();
        }
        if host::IS_DESKTOP && ui.button("Browse…").clicked() && self.browsing.is_none() {
            let task = self.task;
            let path = self.path();
            self.browsing = Some(Job::start_waking(repainter(ui.ctx()), move |_, _| {
                host::browse(task.title(), task.opens(), &path)
            }));
        }
        field
    }
}
