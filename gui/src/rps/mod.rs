//! The World tab for Rock-Paper-Scissors.

mod form;
mod legend;
mod settings_panel;
mod status_panel;

use std::time::Instant;

use biotope_controller::picture::Scheme;
use biotope_controller::rps::{self, Start};
use biotope_controller::{RateMeter, RunState, arguments};
use biotope_model::rps::{Ecosystem, Exponents};
use eframe::egui::{Align, CentralPanel, Context, Label, Layout, Panel, RichText, ScrollArea, Ui};
pub(crate) use form::Form;
use status_panel::StatusPanel;

use crate::action::Action;
use crate::notices::Notices;
use crate::session::Session;
use crate::theme;
use crate::widgets::world_view::WorldView;

pub(crate) struct Page {
    pub(crate) session: Session<Ecosystem>,
    pub(crate) form: Form,
    pub(crate) view: WorldView,
    pub(crate) scheme: Scheme,
    /// The scheme of the texture, or `None` if that is of an older frame.
    painted: Option<Scheme>,
    /// The rates that the running world was last given.
    exponents: Exponents,
    event_meter: RateMeter,
}

impl Page {
    pub(crate) fn new(context: &Context) -> Self {
        let (form, view, scheme, exponents, event_meter) = Default::default();
        Self { session: Session::new(context), form, view, scheme, painted: None, exponents, event_meter }
    }

    pub(crate) fn can_start(&self) -> bool {
        self.form.start().is_ok()
    }

    /// Starts a fresh world from the form, if that is in order.
    pub(crate) fn start(&mut self, state: RunState) {
        let Ok((mut start, turns)) = self.form.start() else { return };
        self.form.seed = start.seed.get_or_insert_with(arguments::draw_seed).to_string();
        self.exponents = start.settings.exponents();
        self.session.start(state, turns, move || Ok(start.world()?));
    }

    /// Goes on with a saved world.
    pub(crate) fn resume(&mut self, world: Ecosystem, state: RunState, turns: Option<u64>) {
        let mut start = Start::new(world.settings().clone());
        (start.seed, start.run) = (Some(world.seed()), world.run());
        self.form.load(&start, turns);
        self.form.pinned = start.run.is_some();
        self.exponents = world.settings().exponents();
        self.session.start(state, turns, || Ok(world));
    }

    pub(crate) fn poll(&mut self, notices: &mut Notices) {
        if self.session.poll(notices)
            && let Some(frame) = &self.session.frame
        {
            self.event_meter.read(Instant::now(), frame.scene.events);
            self.painted = None;
        }
        if self.session.state() != RunState::Playing {
            self.event_meter = RateMeter::default();
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let stopped = self.session.state() == RunState::Stopped;
        theme::side(Panel::left("settings")).show(ui, |ui| {
            if let Some((verdict, colour)) = settings_panel::verdict(&self.form) {
                Panel::bottom("verdict")
                    .frame(theme::panel())
                    .resizable(false)
                    .show(ui, |ui| ui.colored_label(colour, verdict));
            }
            ScrollArea::vertical()
                .id_salt("form")
                .show(ui, |ui| settings_panel::show(ui, &mut self.form, stopped, actions));
        });
        if let Ok(typed) = self.form.exponents()
            && !stopped
            && std::mem::replace(&mut self.exponents, typed) != typed
        {
            self.session.controller.input(typed);
        }
        theme::side(Panel::right("status"))
            .show(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.status(ui)));
        CentralPanel::default().frame(theme::stage()).show(ui, |ui| self.stage(ui));
    }

    fn status(&mut self, ui: &mut Ui) {
        let frame = self.session.frame.as_deref();
        let shown = frame.map(|frame| &frame.scene.settings);
        let playing = self.session.state() == RunState::Playing;
        let panel = StatusPanel {
            community: &shown.map_or(&self.form.rules, |settings| settings.rules()).community,
            exponents: self.form.exponents().ok(),
            frame,
            rates: [self.session.turn_meter, self.event_meter].map(|meter| meter.rate().filter(|_| playing)),
            scheme: &mut self.scheme,
        };
        panel.show(ui);
    }

    fn stage(&mut self, ui: &mut Ui) {
        if let Some(frame) = &self.session.frame {
            let scene = &frame.scene;
            if self.painted.replace(self.scheme) != Some(self.scheme) {
                let palette = rps::palette(&scene.settings.rules().community, self.scheme);
                self.view.load(ui.ctx(), scene.settings.size(), &scene.raster, &palette);
            }
            ui.horizontal(|ui| {
                ui.heading(format!("Turn {}", frame.turn));
                match self.session.state() {
                    RunState::Paused => drop(ui.weak("paused")),
                    RunState::Stopped => drop(ui.weak("stopped")),
                    RunState::Playing => {}
                }
                let news: Vec<String> = scene.extinction_notices().collect();
                if !news.is_empty() {
                    let latest = news[news.len().saturating_sub(2)..].join(". ");
                    let notice =
                        Label::new(RichText::new(latest).size(17.0).color(theme::WARNING)).truncate();
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.add(notice).on_hover_text(news.join("\n"))
                    });
                }
            });
            let zoom = if self.view.zoom() > 1.0 {
                format!(", zoom {:.1}×", self.view.zoom())
            } else {
                String::new()
            };
            ui.add(
                Label::new(
                    RichText::new(rps::identity(&scene.settings, scene.seed, scene.run) + &zoom).weak(),
                )
                .truncate(),
            );
        } else {
            let prompt = if self.session.state() == RunState::Stopped {
                "Press Play to start a world"
            } else {
                "Making the world…"
            };
            theme::prompt(ui, prompt);
        }
        let viewport = self.view.show(ui);
        self.session.controller.look(viewport);
    }
}
