//! The bar along the top.

use biotope_controller::sweep::Product;
use biotope_controller::{RunState, Speed};
use eframe::egui::{Align, Button, Layout, RichText, Slider, Ui};

use crate::action::Action;
use crate::file_dialog::FileTask;
use crate::theme;
use crate::widgets::icon_button::{Icon, icon_button};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tab {
    World,
    Experiment,
}

/// What the bar shows, and the two things that it changes in place.
pub(crate) struct Toolbar<'a> {
    pub(crate) tab: &'a mut Tab,
    pub(crate) speed: &'a mut Speed,
    pub(crate) state: RunState,
    pub(crate) recording: bool,
    pub(crate) is_possible: &'a dyn Fn(Action) -> bool,
}

const WORLD_EXPORTS: [FileTask; 5] =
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
            ui.selectable_value(self.tab, Tab::World, "World");
            ui.selectable_value(self.tab, Tab::Experiment, "Experiment");
            if *self.tab == Tab::World {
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
                let exports: &[FileTask] =
                    if *self.tab == Tab::World { &WORLD_EXPORTS } else { &SWEEP_EXPORTS };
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
            (Icon::Stop, "Stop", Action::Stop, "Ends this world, and frees the settings: S"),
        ] {
            let is_main =
                action == if self.state == RunState::Playing { Action::Pause } else { Action::Play };
            let button = ui
                .add_enabled_ui((self.is_possible)(action), |ui| icon_button(ui, icon, label, is_main))
                .inner;
            actions.extend(button.on_hover_text(hint).clicked().then_some(action));
        }
        ui.separator();
        let label = ui.label("Speed");
        let last = Speed::LADDER.len() - 1;
        let mut step = Speed::LADDER.iter().position(|step| step >= self.speed).unwrap_or(last);
        ui.spacing_mut().slider_width = (ui.available_width() - 440.0).clamp(50.0, 150.0);
        if ui.add(Slider::new(&mut step, 0..=last).show_value(false)).labelled_by(label.id).changed() {
            *self.speed = Speed::LADDER[step];
        }
        ui.label(if *self.speed == Speed::MAX { "no limit".into() } else { self.speed.to_string() });
    }
}
