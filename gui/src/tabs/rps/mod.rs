//! The tab of the Rock-Paper-Scissors ecosystem.

mod about;
mod entry;
mod form;
mod legend;
mod settings_panel;
mod status_panel;

use std::time::Instant;

use biotope_controller::arguments::Values;
use biotope_controller::picture::Scheme;
use biotope_controller::rps::{self, Start};
use biotope_controller::{RateMeter, RunState};
use biotope_model::rps::{Ecosystem, EngineChoice, Exponents, Rules, Settings};
use eframe::egui::{Context, Ui};
pub(super) use entry::{TAB, replay};
use form::RpsForm;

use super::action::Action;
use super::lattice::populations;
use super::memory::Memory;
use super::page::{FileReader, Page};
use super::session::{Controls, Session};
use crate::widgets::file_dialog::FileTask;
use crate::widgets::layout;
use crate::widgets::notices::Notices;
use crate::widgets::world_view::WorldView;

pub(crate) struct RpsPage {
    pub(crate) session: Session<Ecosystem>,
    form: RpsForm,
    /// The rates that the running world was last given.
    exponents: Exponents,
    event_meter: RateMeter,
}

impl RpsPage {
    fn new(context: &Context) -> Self {
        Self {
            session: Session::new(context, WorldView::default()),
            form: RpsForm::new(),
            exponents: Exponents::default(),
            event_meter: RateMeter::default(),
        }
    }

    /// The rules of its form, and the values with which a command line would ask for them.
    pub(crate) fn rules(&self) -> (Rules, Values) {
        let rules = self.form.rules();
        let values = rps::rule_values(&rules, self.form.dominance.as_deref());
        (rules, values)
    }

    /// Shows a saved world, paused.
    fn resume(&mut self, world: Ecosystem, turns: Option<u64>) {
        let settings = world.settings();
        let mut start = Start::new(settings.clone());
        start.seed = Some(world.seed());
        start.run = world.run();
        let on_auto = Settings::new(
            settings.size(),
            settings.exponents(),
            settings.rules().clone(),
            EngineChoice::Auto,
        );
        let on_auto = on_auto.and_then(|auto| auto.with_start(settings.lattice().setup().start.clone()));
        if start.run.is_none() && on_auto.is_ok_and(|auto| auto.engine() == settings.engine()) {
            start.choice = EngineChoice::Auto;
        }
        self.form.load(&start, turns);
        self.form.fields.is_seed_pinned = start.run.is_some();
        self.exponents = settings.exponents();
        self.session.start(RunState::Paused, turns, || Ok(world));
    }
}

impl Page for RpsPage {
    fn show(&mut self, ui: &mut Ui, scheme: &mut Scheme, actions: &mut Vec<Action>) {
        let stopped = self.session.state() == RunState::Stopped;
        let verdict = settings_panel::verdict(&self.form);
        layout::settings(ui, "rps", verdict, |ui| settings_panel::show(ui, &mut self.form, stopped, actions));
        self.form.end_replay_if_edited();
        // A number counts once it has been typed to its end.
        if let Ok(typed) = self.form.exponents()
            && typed != self.exponents
            && !stopped
            && !ui.ctx().text_edit_focused()
        {
            self.exponents = typed;
            self.session.change_by_hand(typed);
        }
        layout::figures(ui, "rps", |ui| self.status(ui, scheme));
        layout::stage(ui, |ui| {
            populations::stage(ui, &mut self.session, *scheme, |scene| {
                (scene.standing(), &scene.raster, rps::palette(&scene.settings.rules().community, *scheme))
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
        self.form.next_run().is_ok()
    }

    fn start(&mut self, state: RunState) {
        let Ok((mut start, turns)) = self.form.next_run() else { return };
        self.form.fields.ensure_seed(&mut start.seed);
        self.exponents = start.settings.exponents();
        self.session.start(state, turns, move || Ok(start.world()?));
    }

    fn poll(&mut self, notices: &mut Notices) {
        if self.session.poll(notices)
            && let Some(frame) = &self.session.frame
        {
            self.event_meter.read(Instant::now(), frame.scene.events);
        }
        if self.session.state() != RunState::Playing {
            self.event_meter = RateMeter::default();
        }
    }

    fn file_reader(&self) -> Option<FileReader> {
        Some(|path| Ok(entry::of_matrix(rps::read_dominance(path)?, path)))
    }
}
