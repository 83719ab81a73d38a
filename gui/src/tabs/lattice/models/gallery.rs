//! The built-in models, to choose from by their pictures.

use biotope_controller::lattice::{self, GalleryEntry};
use biotope_controller::picture::Scheme;
use biotope_controller::{Error, Job, text};
use biotope_model::lattice::Model;
use eframe::egui::{
    Color32, Context, CursorIcon, Frame, Image, Key, Label, Modifiers, RichText, Role, ScrollArea, Sense,
    Sides, TextureHandle, Ui, UiBuilder, WidgetInfo,
};

use crate::widgets::repaint::repainter;
use crate::widgets::{theme, world_view};

const WIDTH: f32 = 1180.0;
const LEAST_CARD_WIDTH: f32 = 370.0;
/// What the dialog's title and margins take of the window's height.
const SURROUND: f32 = 130.0;

#[derive(Default)]
pub(super) struct Gallery {
    is_open: bool,
    /// The thumbnails are runs, which are made when the gallery is first opened.
    making: Option<Job<Result<Vec<GalleryEntry>, Error>>>,
    entries: Option<Result<Vec<GalleryEntry>, Error>>,
    /// One for each entry, in the colours of this scheme.
    thumbnails: Option<(Scheme, Vec<TextureHandle>)>,
}

impl Gallery {
    pub(super) fn open(&mut self, context: &Context) {
        self.is_open = true;
        if self.entries.is_none() && self.making.is_none() {
            self.making =
                Some(Job::start_in_slices(repainter(context), async |_, _| GalleryEntry::all().await));
        }
    }

    /// Esc closes it, and is no business of the window's then.
    pub(super) fn take_keys(&mut self, context: &Context) {
        if self.is_open && context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) {
            self.is_open = false;
        }
    }

    /// Shows it if it is open, and gives the model that was chosen.
    pub(super) fn show(&mut self, context: &Context, scheme: Scheme) -> Option<Model> {
        if let Some(entries) = Job::finished(&mut self.making) {
            self.entries = Some(entries);
        }
        if !self.is_open {
            return None;
        }
        let modal = theme::modal(context, "gallery").show(context, |ui| self.contents(ui, scheme));
        if modal.should_close() || modal.inner.is_some() {
            self.is_open = false;
        }
        modal.inner
    }

    fn contents(&mut self, ui: &mut Ui, scheme: Scheme) -> Option<Model> {
        theme::set_dialog_width(ui, WIDTH);
        if Sides::new().show(ui, |ui| ui.heading("Built-in models"), |ui| ui.button("Close").clicked()).1 {
            ui.close();
        }
        let entries = match &self.entries {
            Some(Ok(entries)) => entries,
            Some(Err(error)) => {
                ui.colored_label(theme::of(ui).error, text::capitalised(&error.to_string()));
                return None;
            }
            None => {
                ui.label("Running each model for its picture…");
                return None;
            }
        };
        self.thumbnails.take_if(|(own, _)| *own != scheme);
        let load = || (scheme, entries.iter().map(|entry| thumbnail(ui, entry, scheme)).collect());
        let (_, thumbnails) = self.thumbnails.get_or_insert_with(load);
        let cards: Vec<_> = entries.iter().zip(thumbnails).collect();
        let across = ((ui.available_width() / LEAST_CARD_WIDTH) as usize).max(1);
        let mut chosen = None;
        let height = ui.content_rect().height() - SURROUND;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for field in cards.chunk_by(|a, b| a.0.field == b.0.field) {
                theme::section(ui, field[0].0.field);
                for row in field.chunks(across) {
                    ui.columns(across, |columns| {
                        for (ui, (entry, thumbnail)) in columns.iter_mut().zip(row) {
                            if card(ui, entry, thumbnail) {
                                chosen = Some(entry.model.clone());
                            }
                        }
                    });
                }
            }
        });
        chosen
    }
}

fn thumbnail(context: &Context, entry: &GalleryEntry, scheme: Scheme) -> TextureHandle {
    let inks = lattice::all_inks(&lattice::palette(&entry.model, scheme));
    context.load_texture(
        entry.name,
        world_view::image(&entry.thumbnail, world_view::inks(&inks, Color32::TRANSPARENT)),
        world_view::FILTERS,
    )
}

/// Tells whether it was clicked.
fn card(ui: &mut Ui, entry: &GalleryEntry, thumbnail: &TextureHandle) -> bool {
    let card = ui.scope_builder(UiBuilder::new().id_salt(entry.name).sense(Sense::click()), |ui| {
        let is_pointed_at = ui.response().hovered() || ui.response().has_focus();
        let fill = if is_pointed_at { theme::of(ui).control } else { theme::of(ui).backdrop };
        Frame::new().fill(fill).corner_radius(6.0).inner_margin(8.0).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.set_min_height(104.0);
            ui.horizontal_top(|ui| {
                ui.add(Image::new(thumbnail).fit_to_exact_size(1.25 * thumbnail.resolution_vec2()));
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.label(RichText::new(entry.name).color(theme::of(ui).curve));
                    ui.add(Label::new(RichText::new(&entry.sentence).small()).wrap());
                });
            });
        });
    });
    card.response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {}", entry.name)));
    card.response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
