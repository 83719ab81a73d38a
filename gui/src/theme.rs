//! Large type and strong contrast, to be read from the back of a classroom.

use biotope_controller::picture::Rgb;
use eframe::egui::{
    Align2, Color32, Context, CornerRadius, FontId, Frame, Id, Modal, Panel, RichText, TextStyle, Theme, Ui,
    vec2,
};

pub(crate) const BACKDROP: Color32 = Color32::from_rgb(0x0b, 0x0d, 0x11);
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x1a, 0x1e, 0x26);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xe6, 0xe9, 0xef);
pub(crate) const FAINT: Color32 = Color32::from_rgb(0xa3, 0xab, 0xba);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0x2c, 0x66, 0xc9);
pub(crate) const CURVE: Color32 = Color32::from_rgb(0x6c, 0xb4, 0xff);
pub(crate) const WARNING: Color32 = Color32::from_rgb(0xff, 0xc8, 0x57);
pub(crate) const ERROR: Color32 = Color32::from_rgb(0xff, 0x8f, 0x87);
pub(crate) const GRID: Color32 = Color32::from_rgb(0x4a, 0x52, 0x62);
const CONTROL: Color32 = Color32::from_rgb(0x31, 0x38, 0x46);

const SIDE_PANEL_WIDTH: f32 = 292.0;

pub(crate) fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        let sizes = [
            (TextStyle::Small, 13.0),
            (TextStyle::Body, 15.5),
            (TextStyle::Button, 15.5),
            (TextStyle::Heading, 24.0),
        ];
        style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(14.0));
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.scroll.dormant_handle_opacity = 0.6;
        style.spacing.scroll.floating_width = 4.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, BACKDROP);
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (ACCENT, Color32::WHITE);
        visuals.weak_text_color = Some(FAINT);
        // A blinking cursor would wake a stopped window twice a second.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        (widgets.inactive.bg_fill, widgets.inactive.weak_bg_fill) = (CONTROL, CONTROL);
        for state in [
            &mut widgets.noninteractive,
            &mut widgets.inactive,
            &mut widgets.hovered,
            &mut widgets.active,
            &mut widgets.open,
        ] {
            (state.fg_stroke.color, state.corner_radius) = (TEXT, CornerRadius::same(5));
        }
    });
}

pub(crate) fn colour(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(vec2(12.0, 8.0))
}

pub(crate) fn side(side: Panel) -> Panel {
    side.frame(panel()).resizable(false).exact_size(SIDE_PANEL_WIDTH)
}

/// A strip along the bottom. It is there even when it is empty and takes no room: if it came and
/// went, the fields after it would get new ids and lose the keyboard.
pub(crate) fn footer(name: &str, is_empty: bool) -> Panel {
    let footer = Panel::bottom(name).resizable(false).show_separator_line(!is_empty);
    if is_empty { footer.frame(Frame::NONE).exact_size(0.0) } else { footer.frame(panel()) }
}

/// What to do, in the middle of an empty stage.
pub(crate) fn prompt(ui: &Ui, words: &str) {
    ui.painter().text(
        ui.max_rect().center(),
        Align2::CENTER_CENTER,
        words,
        FontId::proportional(26.0),
        FAINT,
    );
}

pub(crate) fn modal(name: &str) -> Modal {
    Modal::new(Id::unique(name)).frame(panel().inner_margin(20.0).corner_radius(10.0).stroke((1.0, GRID)))
}

pub(crate) fn stage() -> Frame {
    Frame::new().fill(BACKDROP).inner_margin(10.0)
}

/// The title of a part of a side panel.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).small().color(CURVE).extra_letter_spacing(1.0));
}
