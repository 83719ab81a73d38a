//! Opening, saving and exporting.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use biotope_controller::{Destination, Error, Export, Job, RunState, Snapshot};
use eframe::egui::Context;

use super::App;
use super::requests::Request;
use super::screenshot::Screenshot;
use crate::host::{self, GivenFile};
use crate::tabs::opening::Opening;
use crate::tabs::page::{ChosenFile, FileReader};
use crate::widgets::file_dialog::{Answer, FileDialog, FileTask};
use crate::widgets::notices::Notices;
use crate::widgets::repaint::repainter;

/// A small world's picture is offered at about this many pixels a side.
const GOOD_PICTURE_SIDE: u32 = 1200;
const LARGEST_OFFERED_SCALE: u32 = 32;

type Reading = Job<Result<Opening, Error>>;

#[derive(Default)]
pub(super) struct Files {
    dialog: Option<FileDialog>,
    /// The file that the dialog is waiting to have read.
    reading: Option<Reading>,
    /// The file that the dialog is waiting for a simulation to write.
    writing: Option<Destination>,
    /// Where the last file was.
    folder: Option<PathBuf>,
    /// A file that was dropped, or is being picked in a browser, and what is to read it.
    awaited: Option<(Receiver<GivenFile>, FileReader)>,
    /// That file, while it is read.
    reading_given: Option<Reading>,
    screenshot: Option<Screenshot>,
}

impl Files {
    pub(super) fn is_asking(&self) -> bool {
        self.dialog.is_some()
    }

    pub(super) fn close_dialog(&mut self) {
        self.dialog = None;
        self.reading = None;
        self.writing = None;
    }

    /// Has `reader` read the file that the returned function is given.
    fn await_file(&mut self, reader: FileReader, context: &Context) -> impl FnOnce(GivenFile) + use<> {
        let (sender, receiver) = mpsc::channel();
        self.awaited = Some((receiver, reader));
        let repaint = repainter(context);
        move |file| {
            if sender.send(file).is_ok() {
                repaint();
            }
        }
    }

    fn take_given_file(&mut self) -> Option<(GivenFile, FileReader)> {
        let file = self.awaited.as_ref()?.0.try_recv().ok()?;
        Some((file, self.awaited.take()?.1))
    }

    /// Closes the dialog, or else keeps it open with the error.
    fn conclude(&mut self, outcome: Result<(), Error>) {
        match (outcome, &mut self.dialog) {
            (Err(error), Some(dialog)) => dialog.fail(error),
            _ => self.close_dialog(),
        }
    }
}

impl App {
    pub(super) fn ask_for_file(&mut self, task: FileTask, context: &Context) {
        if task.opens() {
            let reader = self.reader(task);
            if host::pick(self.files.await_file(reader, context)) {
                return;
            }
        } else {
            self.page_mut().put_back();
        }
        let side = self.page_mut().controls_mut().map_or(1, |controls| {
            let size = controls.view().world_size();
            size.width.max(size.height).max(1)
        });
        let scale = (GOOD_PICTURE_SIDE / side).clamp(1, LARGEST_OFFERED_SCALE);
        let folder = self.files.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        self.files.dialog = Some(FileDialog::new(
            task,
            self.page().file_name(task),
            folder,
            scale,
            self.page().omission(task),
        ));
        self.hold_world();
    }

    /// Takes the notices of the tab on show, which may tell what became of the file that is being written.
    pub(super) fn take_notices(&mut self, mut news: Notices) {
        if let Some(destination) = self.files.writing.clone()
            && let Some(outcome) = news.take_outcome(&destination.to_string())
        {
            self.conclude_writing(&destination, outcome);
        }
        self.notices.append(news);
        // A GIF is complete only when its recording ends, so its dialog waits just for the beginning.
        let asks_for_gif = self.files.dialog.as_ref().is_some_and(|dialog| dialog.task == FileTask::Movie);
        if self.is_recording() && asks_for_gif && self.files.writing.is_some() {
            self.files.close_dialog();
        }
    }

    pub(super) fn attend_to_files(&mut self, context: &Context) {
        self.attend_to_given_file(context);
        if let Some(saved) = self.files.screenshot.as_mut().and_then(|screenshot| screenshot.advance(context))
        {
            self.notices.saved(saved);
            self.files.screenshot = None;
        }
        if let Some(read) = Job::finished(&mut self.files.reading) {
            self.files.conclude(read.map(|opening| self.request = Some(Request::Open(opening))));
        }
        let Some(dialog) = &mut self.files.dialog else { return };
        let task = dialog.task;
        match dialog.show(context) {
            None => return,
            Some(Answer::Cancelled) => self.files.close_dialog(),
            Some(Answer::Chosen(path, scale)) => {
                if let Some(folder) = path.parent().filter(|folder| folder.is_dir()) {
                    self.files.folder = Some(folder.into());
                }
                self.use_file(ChosenFile { task, path, scale, scheme: self.scheme }, context);
            }
        }
        context.request_repaint();
    }

    fn reader(&mut self, task: FileTask) -> FileReader {
        let own = self.page().file_reader(task).filter(|_| task != FileTask::Open);
        own.unwrap_or_else(|| self.reader_of_any())
    }

    fn attend_to_given_file(&mut self, context: &Context) {
        if let Some(file) = context.input(|input| input.raw.dropped_files.first().cloned()) {
            let reader = self.reader_of_any();
            host::receive(&file, self.files.await_file(reader, context));
        }
        if let Some((file, read)) = self.files.take_given_file() {
            self.notices.clear();
            self.files.reading_given = Some(Job::start_waking(repainter(context), |_, _| match file? {
                (path, Some(files)) => files.in_place_of_disk(|| read(&path)),
                (path, None) => read(&path),
            }));
        }
        // While the user is being asked something, the tab must stay the one that asked.
        if self.is_asking() {
            return;
        }
        match Job::finished(&mut self.files.reading_given) {
            Some(Ok(opening)) => self.request = Some(Request::Open(opening)),
            Some(Err(error)) => self.notices.fail(error),
            None => {}
        }
    }

    fn use_file(&mut self, file: ChosenFile, context: &Context) {
        self.notices.clear();
        if file.task.opens() {
            let read = self.reader(file.task);
            self.files.reading = Some(Job::start_waking(repainter(context), move |_, _| read(&file.path)));
            return;
        }
        let destination = file.destination();
        if let Err(error) = destination.check() {
            return self.files.conclude(Err(error));
        }
        let state = self.page().controls().map(|controls| controls.state());
        if file.task == FileTask::Movie && state == Some(RunState::Stopped) {
            self.page_mut().start(RunState::Paused);
            self.held = Some(self.tab);
        }
        if file.task == FileTask::Window {
            // The dialog would be in the picture, so it does not wait for this file.
            self.files.screenshot = Some(Screenshot::new(destination));
            self.files.close_dialog();
        } else if let Some((controls, export)) = self.page().controls().zip(export_of(&file)) {
            controls.export(export, destination.clone());
            self.files.writing = Some(destination);
        } else {
            let outcome = self.page_mut().write_file(&file);
            self.conclude_writing(&destination, outcome);
        }
    }

    fn conclude_writing(&mut self, destination: &Destination, outcome: Result<(), Error>) {
        if let (Ok(()), Some(dialog)) = (&outcome, &self.files.dialog) {
            self.pages.get_mut(self.tab).mark_saved(dialog.task);
            self.notices.saved(Ok(destination.to_string()));
        }
        self.files.writing = None;
        self.files.conclude(outcome);
    }
}

/// The export that writes this file, if it is one that all simulations have.
fn export_of(file: &ChosenFile) -> Option<Export> {
    Some(match file.task {
        FileTask::SaveWorld => Export::Snapshot(Snapshot::Checkpoint),
        FileTask::Picture => Export::Snapshot(Snapshot::Picture(file.scheme, file.scale)),
        FileTask::Cells { .. } => Export::Snapshot(Snapshot::Cells),
        FileTask::Counts => Export::Counts,
        FileTask::Movie => Export::Movie(file.scheme),
        FileTask::Open
        | FileTask::OpenInTab { .. }
        | FileTask::SaveGame
        | FileTask::SaveModel
        | FileTask::Plot
        | FileTask::Window
        | FileTask::Sweep(_)
        | FileTask::ForCommand => return None,
    })
}
