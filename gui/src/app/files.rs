//! Opening, saving and exporting.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use biotope_controller::life::read_pattern;
use biotope_controller::rps::read_dominance;
use biotope_controller::{Destination, Error, Export, RunState, Saved, Snapshot};
use biotope_model::life::PatternFile;
use eframe::egui::Context;

use super::App;
use crate::background;
use crate::file_dialog::{Answer, FileDialog, FileTask};
use crate::launch::Opening;
use crate::screenshot::Screenshot;
use crate::toolbar::Tab;

/// A small world's picture is offered at about this many pixels a side.
const GOOD_PICTURE_SIDE: u32 = 1200;
const LARGEST_OFFERED_SCALE: u32 = 32;

#[derive(Default)]
pub(super) struct Files {
    dialog: Option<FileDialog>,
    /// The world is held while a name is typed, so that what is saved is what was seen.
    plays_afterwards: bool,
    /// Where the last file was.
    folder: Option<PathBuf>,
    opening: Option<Receiver<Result<Opening, Error>>>,
    adding: Option<Receiver<Result<PatternFile, Error>>>,
    screenshot: Option<Screenshot>,
}

impl Files {
    pub(super) fn is_asking(&self) -> bool {
        self.dialog.is_some()
    }
}

impl App {
    pub(super) fn ask_for_file(&mut self, task: FileTask) {
        let size = self.page_mut().view().world_size();
        let scale = (GOOD_PICTURE_SIDE / size.width.max(size.height).max(1)).clamp(1, LARGEST_OFFERED_SCALE);
        let folder = self.files.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        self.files.dialog = Some(FileDialog::new(task, &folder, scale));
        self.files.plays_afterwards = self.page().controls().state() == RunState::Playing;
        self.page_mut().controls_mut().set_state(RunState::Paused);
    }

    /// In Life, a dropped pattern is there to be placed. Anything else is opened.
    fn take_dropped_file(&mut self, context: &Context) {
        if let Some(path) =
            context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            let task = if self.tab == Tab::Life && !Saved::is_at(&path) {
                FileTask::OpenPattern
            } else {
                FileTask::OpenWorld
            };
            self.use_file(task, path, 1, context);
        }
    }

    pub(super) fn attend_to_files(&mut self, context: &Context) {
        self.take_dropped_file(context);
        let opened = background::finished(&mut self.files.opening)
            .map(|opening| opening.map(|opening| _ = self.open(opening, None)));
        let added =
            background::finished(&mut self.files.adding).map(|file| file.map(|file| self.life.hold(file)));
        opened.into_iter().chain(added).filter_map(Result::err).for_each(|error| self.notices.fail(error));
        if let Some(saved) = self.files.screenshot.as_mut().and_then(|screenshot| screenshot.advance(context))
        {
            self.notices.saved(saved);
            self.files.screenshot = None;
        }
        let Some((answer, task)) =
            self.files.dialog.as_mut().and_then(|dialog| Some((dialog.show(context)?, dialog.task)))
        else {
            return;
        };
        self.files.dialog = None;
        if let Answer::Chosen(path, scale) = answer {
            self.files.folder = path.parent().filter(|folder| folder.is_dir()).map(Path::to_owned);
            self.use_file(task, path, scale, context);
        }
        if self.files.plays_afterwards {
            self.page_mut().controls_mut().set_state(RunState::Playing);
        }
        context.request_repaint();
    }

    fn use_file(&mut self, task: FileTask, path: PathBuf, scale: u32, context: &Context) {
        let (scheme, destination) = (self.scheme, Destination::File(path.clone()));
        if task == FileTask::Movie && self.page().controls().state() == RunState::Stopped {
            self.page_mut().start(RunState::Paused);
            self.files.plays_afterwards = true;
        }
        let export = |what| self.page().controls().export(what, destination.clone());
        match task {
            FileTask::OpenWorld => {
                self.files.opening = Some(background::start(context, move || Opening::of_file(&path)))
            }
            FileTask::OpenPattern => {
                self.files.adding = Some(background::start(context, move || read_pattern(&path)))
            }
            FileTask::OpenDominance => match read_dominance(&path) {
                Ok(community) => {
                    (self.rps.form.rules.community, self.rps.form.dominance) = (community, Some(path))
                }
                Err(error) => self.notices.fail(error),
            },
            FileTask::SaveWorld => export(Export::Snapshot(Snapshot::Checkpoint)),
            FileTask::Picture => export(Export::Snapshot(Snapshot::Picture(scheme, scale))),
            FileTask::Cells | FileTask::Pattern => export(Export::Snapshot(Snapshot::Cells)),
            FileTask::Counts => export(Export::Counts),
            FileTask::Movie => export(Export::Movie(scheme)),
            FileTask::Window => self.files.screenshot = Some(Screenshot::new(destination)),
            FileTask::Sweep(product) => {
                let exported = self.experiment.finished().map(|job| job.export(product, destination.clone()));
                exported
                    .into_iter()
                    .for_each(|result| self.notices.saved(result.map(|()| destination.to_string())));
            }
        }
    }
}
