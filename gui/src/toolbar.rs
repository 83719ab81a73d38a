//! The bar along the top.

use biotope_controller::sweep::Product;
use biotope_controller::{RunState, Speed};
use eframe::egui::{Align, Button, Layout, RichText, Slider, Ui, WidgetInfo};

use crate::action::Action;
use crate::file_dialog::FileTask;
use crate::theme;
use crate::widgets::icon_button::{Icon, icon_button};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tab {
    Ecosystem,
    Experiment,
    Life,
}

/// What the bar shows, and the two things that it changes in place.
pub(crate) struct Toolbar<'a> {
    pub(crate) tab: &'a mut Tab,
    pub(crate) speed: &'a mut Speed,
    pub(crate) state: RunState,
    pub(crate) recording: bool,
    pub(crate) is_possible: &'a dyn Fn(Action) -> bool,
}

const LIFE_EXPORTS: [FileTask; 5] =
    [FileTask::Picture, FileTask::Window, FileTask::Counts, FileTask::Pattern, FileTask::Movie];
const RPS_EXPORTS: [FileTask; 5] =
    [FileTask::Picture, FileTask::Window, FileTask::Counts, FileTask::Cells, FileTask::Movie];
const SWEEP_EXPORTS: [FileTask; 4] = [
    FileTask::Sweep(Product::Plot),
    FileTask::Sweep(Product::Summary),
    FileTask::Sweep(Product::Rows),
    FileTask::Window,
];

impl Toolbar<'_> {
    pub(crate) fn show(mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        ui.horizontal(|ui| {
            ui.selectable_value(self.tab, Tab::Ecosystem, "Ecosystem");
            ui.selectable_value(self.tab, Tab::Experiment, "Experiment");
            ui.selectable_value(self.tab, Tab::Life, "Life");
            if *self.tab != Tab::Experiment {
                ui.separator();
                self.transport(ui, actions);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions.extend(ui.button("Quit").clicked().then_some(Action::Quit));
                ui.menu_button("View", |ui| {
                    let items = [
                        ("Full screen", Action::FullScreen),
                        ("Whole world", Action::Fit),
                        ("Keys and mouse", Action::Help),
                    ];
                    items.into_iter().for_each(|(label, action)| self.item(ui, label, action, actions));
                });
                let exports: &[FileTask] = match self.tab {
                    Tab::Ecosystem => &RPS_EXPORTS,
                    Tab::Experiment => &SWEEP_EXPORTS,
                    Tab::Life => &LIFE_EXPORTS,
                };
                for (menu, tasks) in
                    [("Export", exports), ("File", &[FileTask::OpenWorld, FileTask::SaveWorld])]
                {
                    ui.menu_button(menu, |ui| {
                        tasks.iter().for_each(|&task| {
                            self.item(ui, &format!("{}…", task.title()), Action::File(task), actions)
                        });
                    });
                }
                if self.recording && ui.button(RichText::new("End GIF").color(theme::ERROR)).clicked() {
                    actions.push(Action::EndRecording);
                }
            });
        });
    }

    fn item(&self, ui: &mut Ui, label: &str, action: Action, actions: &mut Vec<Action>) {
        actions.extend(
            ui.add_enabled((self.is_possible)(action), Button::new(label)).clicked().then_some(action),
        );
    }

    fn transport(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        for (icon, label, action, hint) in [
            (Icon::Play, "Play", Action::Play, "Space"),
            (Icon::Pause, "Pause", Action::Pause, "Space"),
            (Icon::Step, "Step", Action::Step, "One turn: N"),
            (Icon::Stop, "Stop", Action::Stop, "Ends this run, and frees the settings: S"),
        ] {
            let is_main =
                action == if self.state == RunState::Playing { Action::Pause } else { Action::Play };
            let button = ui
                .add_enabled_ui((self.is_possible)(action), |ui| icon_button(ui, icon, label, is_main))
                .inner;
            actions.extend(button.on_hover_text(hint).clicked().then_some(action));
        }
        ui.separator();
        // In a narrow window the slider goes without its word.
        if ui.available_width() > 560.0 {
            ui.label("Speed");
        }
        let last = Speed::LADDER.len() - 1;
        let mut step = Speed::LADDER.iter().position(|step| step >= self.speed).unwrap_or(last);
        ui.spacing_mut().slider_width = (ui.available_width() - 440.0).clamp(50.0, 150.0);
        let slider =
            ui.add(Slider::new(&mut step, 0..=last).show_value(false)).on_hover_text("Speed: + and -");
        slider.widget_info(|| WidgetInfo::slider(true, step as f64, "Speed slider"));
        if slider.changed() {
            *self.speed = Speed::LADDER[step];
        }
        ui.label(if *self.speed == Speed::MAX { "no limit".into() } else { self.speed.to_string() });
    }
}
