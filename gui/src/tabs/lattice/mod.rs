//! The Models tab: any lattice model.

mod about;
mod entry;
mod form;
pub(super) mod populations;
pub(super) mod rows;
mod settings_panel;

use std::path::PathBuf;

use biotope_controller::RunState;
use biotope_controller::arguments::TURNS_FIELD;
use biotope_controller::lattice::{self, Start};
use biotope_controller::picture::Scheme;
use biotope_model::lattice::{Lattice, Model, Setup};
use eframe::egui::{Context, Ui};
pub(super) use entry::{TAB, replay};
use form::LatticeForm;

use super::action::Action;
use super::memory::Memory;
use super::page::{FileReader, Page};
use super::session::{Controls, Session};
use crate::widgets::file_dialog::FileTask;
use crate::widgets::world_view::WorldView;
use crate::widgets::{figures, layout, theme};

pub(crate) struct LatticePage {
    session: Session<Lattice>,
    form: LatticeForm,
    /// The model that was last read from a file, and that file.
    file: Option<(Model, PathBuf)>,
}

impl LatticePage {
    fn new(context: &Context) -> Self {
        Self {
            session: Session::new(context, WorldView::default()),
            form: LatticeForm::default(),
            file: None,
        }
    }

    /// Fills the form for another run, and ends the one under way.
    fn open(&mut self, start: &Start, turns: Option<u64>) {
        self.stop();
        self.form.load(start, turns);
    }

    /// The same, for a model with its own settings. They may not run yet, which the form then says.
    fn open_model(&mut self, model: Model, turns: Option<u64>) {
        self.stop();
        self.form.use_setup(&Setup::new(model));
        self.form.fields.set_or_clear(TURNS_FIELD, turns);
    }

    /// Shows a saved world, paused.
    fn resume(&mut self, world: Lattice, turns: Option<u64>) {
        let mut start = Start::new(world.settings().clone());
        start.seed = Some(world.seed());
        start.run = world.run();
        self.form.load(&start, turns);
        self.form.fields.is_seed_pinned = start.run.is_some();
        self.session.start(RunState::Paused, turns, || Ok(world));
    }

    fn status(&mut self, ui: &mut Ui, scheme: &mut Scheme) {
        theme::section(ui, "States");
        figures::scheme_switch(ui, scheme);
        figures::close_up(ui);
        if let Some(frame) = &self.session.frame {
            let standing = &frame.scene.standing;
            populations::show(
                ui,
                standing,
                &frame.history,
                &lattice::palette(standing.settings.model(), *scheme),
            );
        } else {
            let model = &self.form.model;
            for (name, colour) in model.states().iter().zip(lattice::palette(model, *scheme).0) {
                figures::count(ui, colour, &lattice::state_label(name), String::new());
            }
        }
        theme::section(ui, "Speed");
        figures::rate(ui, "Turns a second", self.session.turns_a_second());
    }
}

impl Page for LatticePage {
    fn show(&mut self, ui: &mut Ui, scheme: &mut Scheme, actions: &mut Vec<Action>) {
        let stopped = self.session.state() == RunState::Stopped;
        let verdict = settings_panel::verdict(&self.form);
        layout::settings(ui, "lattice", verdict, |ui| {
            settings_panel::show(ui, &mut self.form, stopped, actions)
        });
        layout::figures(ui, "lattice", |ui| self.status(ui, scheme));
        layout::stage(ui, |ui| {
            populations::stage(ui, &mut self.session, *scheme, |scene| {
                (
                    scene.standing.clone(),
                    &scene.raster,
                    lattice::palette(scene.standing.settings.model(), *scheme),
                )
            });
        });
    }

    fn keys(&self) -> &'static [[&'static str; 2]] {
        &[["Drag", "Pan"]]
    }

    fn exports(&self) -> &'static [FileTask] {
        populations::EXPORTS
    }

    fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        self.form.store_or_load(memory);
    }

    fn controls(&self) -> Option<&dyn Controls> {
        Some(&self.session)
    }

    fn controls_mut(&mut self) -> Option<&mut dyn Controls> {
        Some(&mut self.session)
    }

    fn can_start(&self) -> bool {
        self.form.start().is_ok()
    }

    fn start(&mut self, state: RunState) {
        let Ok((mut start, turns)) = self.form.start() else { return };
        self.form.fields.ensure_seed(&mut start.seed);
        self.session.start(state, turns, move || Ok(start.world()?));
    }

    fn file_reader(&self) -> Option<FileReader> {
        Some(|path| lattice::open_model(path.as_os_str()).map(|model| entry::of_model(model, path)))
    }
}
