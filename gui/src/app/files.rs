//! Opening, saving and exporting.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use biotope_controller::{Destination, Error, Export, RunState, Snapshot};
use eframe::egui::Context;

use super::App;
use crate::background;
use crate::file_dialog::{Answer, FileDialog, FileTask};
use crate::opening::Opening;
use crate::page::ChosenFile;
use crate::screenshot::Screenshot;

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
    screenshot: Option<Screenshot>,
}

impl Files {
    pub(super) fn is_asking(&self) -> bool {
        self.dialog.is_some()
    }
}

impl App {
    pub(super) fn ask_for_file(&mut self, task: FileTask) {
        let (side, state) = self.pages.simulation_mut(self.tab).map_or((1, RunState::Stopped), |page| {
            let size = page.view().world_size();
            (size.width.max(size.height).max(1), page.controls().state())
        });
        let scale = (GOOD_PICTURE_SIDE / side).clamp(1, LARGEST_OFFERED_SCALE);
        let folder = self.files.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        self.files.dialog = Some(FileDialog::new(task, &folder, scale));
        self.files.plays_afterwards = state == RunState::Playing;
        self.set_state(RunState::Paused);
    }

    pub(super) fn attend_to_files(&mut self, context: &Context) {
        if let Some(path) = context.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned())) {
            self.use_file(FileTask::Open, path, 1, context);
        }
        // While a name is being asked for, the tab must stay the one that asked.
        match self.files.dialog.is_none().then(|| background::finished(&mut self.files.opening)).flatten() {
            Some(Ok(opening)) => self.open(opening, None),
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
            self.set_state(RunState::Playing);
        }
        context.request_repaint();
    }

    fn use_file(&mut self, task: FileTask, path: PathBuf, scale: u32, context: &Context) {
        let file = ChosenFile { task, path, scale, scheme: self.scheme };
        match (task, self.pages.simulation_mut(self.tab).zip(export_of(&file))) {
            (FileTask::Open, _) => {
                self.files.opening = Some(background::start(context, move || Opening::of_file(&file.path)))
            }
            (FileTask::Window, _) => {
                self.files.screenshot = Some(Screenshot::new(Destination::File(file.path)))
            }
            (_, Some((page, export))) => {
                if task == FileTask::Movie && page.controls().state() == RunState::Stopped {
                    page.start(RunState::Paused);
                    self.files.plays_afterwards = true;
                }
                page.controls().export(export, Destination::File(file.path));
            }
            (_, None) => self.pages.get_mut(self.tab).use_file(file, context, &mut self.notices),
        }
    }
}

/// What the task is to a simulation, if all of them have it.
fn export_of(file: &ChosenFile) -> Option<Export> {
    Some(match file.task {
        FileTask::SaveWorld => Export::Snapshot(Snapshot::Checkpoint),
        FileTask::Picture => Export::Snapshot(Snapshot::Picture(file.scheme, file.scale)),
        FileTask::Cells | FileTask::Pattern | FileTask::Vehicles => Export::Snapshot(Snapshot::Cells),
        FileTask::Counts => Export::Counts,
        FileTask::Movie => Export::Movie(file.scheme),
        _ => return None,
    })
}
