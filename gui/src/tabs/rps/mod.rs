//! The tab of the Rock-Paper-Scissors ecosystem.

mod about;
mod entry;
mod form;
mod link;
mod settings_panel;

use biotope_controller::picture::{Palette, Scheme};
use biotope_controller::{Error, rps, text};
use biotope_model::SettingError;
use biotope_model::lattice::Model;
use biotope_model::rps::{EventKind, Settings};
use eframe::egui::{Rect, Ui, vec2};
pub(super) use entry::{TAB, replay};
use form::RpsForm;

use super::lab::knob::Knob;
use super::lab::run_form::RunForm;
use super::lab::{LabPage, LabTab, Situation};
use super::link::Link;
use super::memory::Memory;
use super::opening::TabName;
use super::page::FileReader;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::{figures, layout, theme};

pub(crate) type RpsPage = LabPage<RpsForm>;

impl LabTab for RpsForm {
    type Settings = Settings;

    const NAME: TabName = TabName { label: "Rock-Paper-Scissors", word: "rps" };
    const EXPORTS: &[FileTask] =
        &[FileTask::Picture, FileTask::Plot, FileTask::Counts, FileTask::LATTICE_CELLS, FileTask::Movie];

    fn run_form(&self) -> &RunForm {
        &self.run
    }

    fn run_form_mut(&mut self) -> &mut RunForm {
        &mut self.run
    }

    fn model(&self) -> Model {
        self.rules().setup().model
    }

    fn knobs(&self) -> Vec<Knob> {
        EventKind::ALL.map(settings_panel::knob).into()
    }

    fn palette(&self, scheme: Scheme) -> Palette {
        rps::palette(&self.community, scheme)
    }

    fn settings(&self) -> Result<Settings, SettingError> {
        RpsForm::settings(self)
    }

    fn advice(settings: &Settings) -> Option<String> {
        settings.faster_size().map(|advice| advice.to_string())
    }

    fn show(&mut self, ui: &mut Ui, mut situation: Situation<'_>) {
        self.take_size_of_picture();
        let verdict = situation.verdict.take();
        layout::settings(ui, Self::NAME.word, verdict, |ui| settings_panel::show(ui, self, situation));
    }

    fn figures(ui: &mut Ui, settings: &Settings) {
        theme::section(ui, "Share of events");
        for kind in EventKind::ALL {
            share(ui, kind, settings.exponents().share(kind));
        }
    }

    fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        RpsForm::store_or_load(self, memory);
    }

    fn add_to_link(&self, settings: &Settings, link: &mut Link) -> Result<(), Error> {
        Ok(link::add_settings(link, settings, self.run.is_replay())?)
    }

    fn file_reader() -> FileReader {
        Box::new(|path| Ok(entry::of_matrix(rps::read_dominance(path)?, path)))
    }
}

fn share(ui: &mut Ui, kind: EventKind, share: f64) {
    const BAR_START: f32 = 104.0;
    const BAR_WIDTH: f32 = 90.0;
    let left = |ui: &mut Ui| {
        let label = ui.label(text::capitalised(kind.name())).rect;
        let bar = Rect::from_min_size(label.left_center() + vec2(BAR_START, -4.0), vec2(BAR_WIDTH, 8.0));
        ui.painter().rect_filled(bar, 3.0, theme::of(ui).backdrop);
        ui.painter().rect_filled(
            bar.with_max_x(bar.left() + BAR_WIDTH * share as f32),
            3.0,
            theme::of(ui).faint,
        );
    };
    figures::line(ui, left, format!("{:.1}%", 100.0 * share));
}
