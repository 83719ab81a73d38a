//! Opening, saving and exporting.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use biotope_controller::rps::read_dominance;
use biotope_controller::{Destination, Error, Export, RunState, Saved, Snapshot};
use eframe::egui::Context;

use super::App;
use crate::background;
use crate::file_dialog::{Answer, FileDialog, FileTask};
use crate::screenshot::Screenshot;

/// A small world's picture is offered at about this many pixels a side.
const GOOD_PICTURE_SIDE: u32 = 1200;

#[derive(Default)]
pub(super) struct Files {
    dialog: Option<FileDialog>,
    /// The world is held while a name is typed, so that what is saved is what was seen.
    plays_afterwards: bool,
    /// Where the last file was.
    folder: Option<PathBuf>,
    opening: Option<Receiver<Result<Saved, Error>>>,
    screenshot: Option<Screenshot>,
}

impl Files {
    pub(super) fn is_asking(&self) -> bool {
        self.dialog.is_some()
    }
}

impl App {
    pub(super) fn ask_for_file(&mut self, task: FileTask) {
        let session = &mut self.page.session;
        let size = session.frame.as_ref().map(|frame| frame.scene.settings.size());
        let scale = size.map_or(1, |size| (GOOD_PICTURE_SIDE / size.width.max(size.height)).max(1));
        let folder = self.files.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        self.files.dialog = Some(FileDialog::new(task, &folder, scale));
        self.files.plays_afterwards = session.state() == RunState::Playing;
        session.set_state(RunState::Paused);
    }

    pub(super) fn attend_to_files(&mut self, context: &Context) {
        match background::finished(&mut self.files.opening) {
            Some(Ok(saved)) => drop(self.resume(saved, None)),
            Some(Err(error)) => self.notices.fail(error),
            None => {}
        }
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
            self.page.session.set_state(RunState::Playing);
        }
        context.request_repaint();
    }

    fn use_file(&mut self, task: FileTask, path: PathBuf, scale: u32, context: &Context) {
        let (page, destination) = (&mut self.page, Destination::File(path.clone()));
        if task == FileTask::Movie && page.session.state() == RunState::Stopped {
            page.start(RunState::Paused);
            self.files.plays_afterwards = true;
        }
        let export = |what| page.session.controller.export(what, destination.clone());
        match task {
            FileTask::OpenWorld => {
                self.files.opening = Some(background::start(context, move || Saved::open(&path)))
            }
            FileTask::OpenDominance => match read_dominance(&path) {
                Ok(community) => (page.form.rules.community, page.form.dominance) = (community, Some(path)),
                Err(error) => self.notices.fail(error),
            },
            FileTask::SaveWorld => export(Export::Snapshot(Snapshot::Checkpoint)),
            FileTask::Picture => export(Export::Snapshot(Snapshot::Picture(page.scheme, scale))),
            FileTask::Cells => export(Export::Snapshot(Snapshot::Cells)),
            FileTask::Counts => export(Export::Counts),
            FileTask::Movie => export(Export::Movie(page.scheme)),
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
