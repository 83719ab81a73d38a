//! The form of the Rock-Paper-Scissors tab: the five arguments.

mod about;
mod entry;
mod form;
mod link;
mod settings_panel;

use biotope_controller::lattice::RunSettings;
use biotope_controller::lattice::five_arguments::read_dominance;
use biotope_controller::{Error, text};
use biotope_model::SettingError;
use biotope_model::lattice::{Model, Settings};
use biotope_model::rps::{self, EventKind, Exponents};
use eframe::egui::{Rect, Ui, vec2};
pub(crate) use entry::TAB;
use form::FiveArgumentsForm;

use super::form::{FormContext, LatticeForm};
use super::page::LatticePage;
use super::run_form::RunForm;
use super::slider::ParameterSlider;
use crate::tabs::link::Link;
use crate::tabs::memory::Memory;
use crate::tabs::opening::TabName;
use crate::tabs::page::FileReader;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::{figures, theme};

pub(crate) type FiveArgumentsPage = LatticePage<FiveArgumentsForm>;

impl LatticeForm for FiveArgumentsForm {
    const NAME: TabName = TabName { label: "Rock-Paper-Scissors", word: "rps" };
    const EXPORTS: &[FileTask] =
        &[FileTask::Picture, FileTask::Plot, FileTask::Counts, FileTask::LATTICE_CELLS, FileTask::Movie];

    fn run_form(&self) -> &RunForm {
        &self.run
    }

    fn run_form_mut(&mut self) -> &mut RunForm {
        &mut self.run
    }

    fn model(&self) -> &Model {
        &self.model
    }

    fn sliders(&self) -> Vec<ParameterSlider> {
        EventKind::ALL.map(settings_panel::slider).into()
    }

    fn settings(&self) -> Result<Settings, SettingError> {
        FiveArgumentsForm::settings(self)
    }

    fn load(&mut self, run: &RunSettings, last_turn: Option<u64>) {
        if let Some(five) = rps::Settings::of(&run.settings) {
            self.load_arguments(&five, run, last_turn);
        }
    }

    fn forget_file(&mut self) {
        self.dominance = None;
    }

    fn check_second(values: &[f64]) -> Result<(), SettingError> {
        Exponents::wide(values[0], values[1], values[2]).map(drop)
    }

    fn show(&mut self, ui: &mut Ui, mut page: FormContext<'_>) {
        self.take_size_of_picture();
        page.settings(ui, Self::NAME, |ui, page| settings_panel::show(ui, self, page));
    }

    fn figures(ui: &mut Ui, settings: &Settings) {
        let Some(five) = rps::Settings::of(settings) else { return };
        theme::section(ui, "Share of events");
        for kind in EventKind::ALL {
            share(ui, kind, five.exponents().share(kind));
        }
    }

    fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        FiveArgumentsForm::store_or_load(self, memory);
    }

    fn add_to_link(&self, settings: &Settings, link: &mut Link) -> Result<(), Error> {
        let five = rps::Settings::of(settings).ok_or_else(Link::needs_sound_settings)?;
        Ok(link::add_settings(link, &five, self.run.is_replay())?)
    }

    fn file_reader(&self, _: FileTask) -> FileReader {
        Box::new(|path| Ok(entry::of_matrix(read_dominance(path)?, path)))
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
