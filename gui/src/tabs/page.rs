//! What the window needs of each world's tab.

use std::any::Any;
use std::path::{Path, PathBuf};

use biotope_controller::picture::Scheme;
use biotope_controller::{Autosave, Destination, Error, RunState};
use eframe::egui::{Context, Ui};

use super::action::Action;
use super::link::Link;
use super::memory::Memory;
use super::opening::Opening;
use super::session::{Controls, NoCopy};
use super::unsaved::Unsaved;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::notices::Notices;

/// Reads a file that one tab has asked for.
pub(crate) type FileReader = Box<dyn FnOnce(&Path) -> Result<Opening, Error> + Send>;

/// A file that the user has named for a task.
pub(crate) struct ChosenFile {
    pub(crate) task: FileTask,
    pub(crate) path: PathBuf,
    /// For a picture, the pixels a cell.
    pub(crate) scale: u32,
    pub(crate) scheme: Scheme,
}

impl ChosenFile {
    pub(crate) fn destination(&self) -> Destination {
        Destination::File(self.path.clone())
    }

    /// The error of a tab that has no such file to write.
    pub(crate) fn refusal(&self) -> Error {
        Error::Refused(format!("this tab cannot write {}", self.destination()))
    }
}

/// The defaults suit a simulation, which gives its [controls](Page::controls).
pub(crate) trait Page: Any {
    fn show(&mut self, ui: &mut Ui, scheme: &mut Scheme, actions: &mut Vec<Action>);

    /// The keys of this tab alone and what the mouse does, for the help.
    fn keys(&self) -> &'static [[&'static str; 2]];

    /// The Export menu, but for the picture of the window.
    fn exports(&self) -> &'static [FileTask];

    /// Stores the settings that outlast the window, or loads them, as `memory` says.
    fn store_or_load(&mut self, memory: &mut Memory<'_>);

    /// Adds the words after the tab's subcommand that bring back its settings, with the seed on show.
    fn add_to_link(&self, link: &mut Link) -> Result<(), Error>;

    /// Adds the words that bring back what is on show, and says in the link's remark if they cannot.
    fn share(&mut self, link: &mut Link) -> Result<(), Error> {
        self.add_to_link(link)
    }

    /// Returns to the world whatever the user has lifted out of it, before that is saved or shared.
    fn put_back(&mut self) {}

    /// What the file of `task` leaves out of what is on show, if anything.
    fn omission(&self, _task: FileTask) -> Option<&'static str> {
        None
    }

    /// The name to offer for the file of `task`, if that depends on the page.
    fn file_name(&self, _task: FileTask) -> Option<String> {
        None
    }

    /// The run that Play, Pause, Step and Stop drive. A game has none.
    fn controls(&self) -> Option<&dyn Controls> {
        None
    }

    fn controls_mut(&mut self) -> Option<&mut dyn Controls> {
        None
    }

    /// Whether its form describes a run.
    fn can_start(&self) -> bool {
        false
    }

    /// Leaves Stop, with a run from the beginning.
    fn start(&mut self, _state: RunState) {}

    /// What Step does while the run is stopped.
    fn first_step(&mut self) {
        self.start(RunState::Paused);
    }

    fn can_stop(&self) -> bool {
        self.controls().is_some_and(|controls| controls.state() != RunState::Stopped)
    }

    /// Whether Stop puts another world in the place of the run.
    fn stop_replaces_run(&self) -> bool {
        false
    }

    fn stop(&mut self) {
        if let Some(controls) = self.controls_mut() {
            controls.set_state(RunState::Stopped);
        }
    }

    /// Shows the whole world.
    fn fit(&mut self) {
        if let Some(controls) = self.controls_mut() {
            controls.view().fit();
        }
    }

    /// Takes in the controller's reports, whether or not the page is on show.
    fn poll(&mut self, notices: &mut Notices) {
        if let Some(controls) = self.controls_mut() {
            controls.take_reports(notices);
        }
    }

    /// A game's buttons, in the place of Play and the others.
    fn buttons(&mut self, _ui: &mut Ui) {}

    /// Takes the keys of this tab alone, before the window takes its own. No field is being typed in.
    fn take_keys(&mut self, _context: &Context, _notices: &mut Notices) {}

    /// What Save writes, if there is anything.
    fn saves(&self) -> Option<FileTask> {
        self.controls().map(|_| FileTask::SaveWorld)
    }

    /// What reads the file of a [`FileTask::OpenInTab`].
    fn file_reader(&self, _task: FileTask) -> Option<FileReader> {
        None
    }

    /// Writes a file that is this page's own. The window writes those that all simulations share.
    fn write_file(&mut self, file: &ChosenFile) -> Result<(), Error> {
        Err(file.refusal())
    }

    /// The work that would be lost with this page. The window asks before it quits or opens anything here.
    fn unsaved(&self) -> Option<Unsaved> {
        self.controls()?.unsaved()
    }

    /// The part of that work which would be lost with the run or the curve on show.
    fn unsaved_run(&self) -> Option<Unsaved> {
        self.controls()?.unsaved()
    }

    /// Puts that work on show, since `task` is about to save it.
    fn show_unsaved(&mut self, _task: FileTask) {}

    /// Adds to `work` the parts that would bring back its unsaved work. A race has none.
    fn keep_work(&self, _work: &mut Autosave) -> Result<(), NoCopy> {
        Ok(())
    }

    /// Brings back the work that an earlier visit has kept. That is still unsaved.
    fn restore_work(&mut self, _work: &Autosave) -> Result<(), Error> {
        Ok(())
    }

    /// Is called before an [`Opening`] changes the page.
    fn make_way(&mut self) {}

    /// Is called when the file of `task` is complete, and nothing was changed while it was written.
    fn mark_saved(&mut self, task: FileTask) {
        if let (FileTask::SaveWorld, Some(controls)) = (task, self.controls_mut()) {
            controls.release_work();
        }
    }

    /// What one of the page's own buttons or keys has asked to open. A page never replaces its work itself.
    fn take_opening(&mut self) -> Option<Opening> {
        None
    }

    /// Whether it shows a world, which can then be saved or photographed.
    fn has_world(&self) -> bool {
        self.controls().is_some_and(Controls::has_frame)
    }

    /// Completes every file, and gives the errors of that.
    fn close(&mut self) -> Vec<Error> {
        self.controls_mut().map_or_else(Vec::new, Controls::shut_down)
    }
}
