//! A picture that was opened as a file of any world. It has no model, so it is offered as the start of this one.

use std::path::Path;
use std::sync::Arc;

use biotope_controller::{lattice, text};
use biotope_model::Cells;
use biotope_model::lattice::Start;
use eframe::egui::{Align, Button, Context, Layout, Ui};

use crate::widgets::{fields, theme};

pub(super) struct StartImport {
    file: String,
    /// The ways to read it, each with the pixels along a cell's side. The likeliest is first.
    readings: Vec<(u32, Arc<Cells>)>,
}

pub(super) enum Answer {
    Declined,
    Taken(Start),
}

impl StartImport {
    /// The import of the file at `path`, which has these `pixels` or cells.
    pub(super) fn of(path: &Path, pixels: Cells) -> Self {
        let is_picture = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
        let shrunk = is_picture.then(|| lattice::undo_enlargement(&pixels)).flatten();
        let readings = shrunk.into_iter().chain([(1, pixels)]).map(|(side, cells)| (side, Arc::new(cells)));
        Self { file: text::path(path.file_name().map_or(path, Path::new)), readings: readings.collect() }
    }

    pub(super) fn ask(&self, context: &Context) -> Option<Answer> {
        let modal = theme::modal(context, "offered start").show(context, |ui| self.contents(ui));
        if modal.should_close() { Some(Answer::Declined) } else { modal.inner }
    }

    fn contents(&self, ui: &mut Ui) -> Option<Answer> {
        theme::set_dialog_width(ui, 420.0);
        ui.heading("Start from these cells?");
        ui.label(format!("{} has no model, but it can be turn 0 of this one.", self.file));
        ui.add_space(6.0);
        let buttons = |ui: &mut Ui| {
            let mut answer = None;
            for (place, (side, cells)) in self.readings.iter().enumerate() {
                let label = match side {
                    1 => format!("Start with {} cells", cells.dimensions()),
                    _ => format!("Start with {} cells, of {side} × {side} pixels each", cells.dimensions()),
                };
                let button = if place == 0 { fields::main_button(ui, &label) } else { Button::new(&label) };
                if ui.add(button.wrap()).clicked() {
                    answer = Some(Answer::Taken(Start::Cells(cells.clone())));
                }
            }
            answer.or(ui.button("Cancel").clicked().then_some(Answer::Declined))
        };
        ui.with_layout(Layout::top_down_justified(Align::Center), buttons).inner
    }
}
