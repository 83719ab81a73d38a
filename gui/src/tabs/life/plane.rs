//! The view of an open world, which pans and zooms over any distance.

use biotope_controller::life::{Look, Scene, Stage};
use biotope_controller::picture::Palette;
use biotope_controller::text;
use biotope_model::life::WideArea;
use biotope_model::{Area, Cell, Size};
use eframe::egui::{
    Color32, Context, PointerButton, Rect, Response, Role, Sense, TextureHandle, Ui, Vec2, WidgetInfo, vec2,
};

use super::placement::Placement;
use crate::widgets::theme;
use crate::widgets::world_view::{
    self, FILTERS, LARGEST_CELL_POINTS, LEAST_EVEN_CELL_PIXELS, LONGEST_TEXTURE_SIDE, Pointer, WHOLE_TEXTURE,
};

/// The least side of a cell, in points. All of an open world is then about 200 points wide.
const SMALLEST_CELL: f64 = 1e-16;
/// The middle of the view stays this near to the origin, as the cells do.
const FURTHEST_CELL: i64 = 1 << 60;

/// A place along one axis. An `f64` alone could not tell far cells apart.
#[derive(Clone, Copy)]
struct Coordinate {
    cell: i64,
    /// From 0 to 1.
    fraction: f64,
}

impl Coordinate {
    fn moved(self, cells: f64) -> Self {
        let sum = self.fraction + cells;
        let cell = self.cell.saturating_add(sum.floor() as i64).clamp(-FURTHEST_CELL, FURTHEST_CELL);
        Self { cell, fraction: sum - sum.floor() }
    }
}

#[derive(Clone, Copy)]
struct Camera {
    /// What is in the middle of the view, along x and y.
    middle: [Coordinate; 2],
    /// In points.
    cell_side: f64,
}

impl Camera {
    fn fitting(cells: WideArea, room: Rect, pixels_a_point: f64) -> Self {
        let side = (f64::from(room.width()) / cells.width() as f64)
            .min(f64::from(room.height()) / cells.height() as f64);
        let pixels = side * pixels_a_point;
        let middle =
            |start: i64, length: u64| Coordinate { cell: start, fraction: 0.0 }.moved(length as f64 / 2.0);
        Self {
            middle: [middle(cells.corner.x, cells.width()), middle(cells.corner.y, cells.height())],
            cell_side: if pixels >= LEAST_EVEN_CELL_PIXELS.into() {
                pixels.floor() / pixels_a_point
            } else {
                side
            },
        }
    }

    fn panned(self, points: Vec2) -> Self {
        let middle = [0, 1].map(|axis| self.middle[axis].moved(f64::from(points[axis]) / self.cell_side));
        Self { middle, ..self }
    }

    /// What lies `off_middle` stays where it is.
    fn zoomed(self, factor: f32, off_middle: Vec2) -> Self {
        let cell_side = (self.cell_side * f64::from(factor)).clamp(SMALLEST_CELL, LARGEST_CELL_POINTS.into());
        Self { cell_side, ..self.panned(off_middle) }.panned(-off_middle)
    }

    fn placement(self, response: Response) -> Placement {
        let [x, y] = self.middle;
        let corner =
            response.rect.center() - vec2(x.fraction as f32, y.fraction as f32) * self.cell_side as f32;
        Placement { response, anchor: (Cell { x: x.cell, y: y.cell }, corner), cell_side: self.cell_side }
    }
}

#[derive(Default)]
pub(super) struct PlaneView {
    /// The camera of the last frame.
    camera: Option<Camera>,
    /// What is in view since the user panned or zoomed. Until then the view follows the whole pattern.
    close_up: Option<Stage>,
    /// The last picture, and the cells that it shows.
    texture: Option<(TextureHandle, WideArea)>,
    background: Color32,
}

impl PlaneView {
    /// Follows the whole pattern again.
    pub(super) fn fit(&mut self) {
        self.close_up = None;
    }

    /// What the world must be asked to show, if that is not the whole pattern.
    pub(super) fn look(&self) -> Option<Look> {
        self.close_up.map(Look::At)
    }

    /// Its scale in words, if a point is more than a cell.
    pub(super) fn scale(&self) -> Option<String> {
        let cells = 1.0 / self.camera?.cell_side;
        (cells >= 2.0).then(|| format!("{} cells a point", text::short(cells)))
    }

    pub(super) fn load(&mut self, context: &Context, scene: &Scene, palette: &Palette) {
        let region = scene.raster.region;
        let squares = Area {
            corner: scene.stage.corner.moved(region.left.into(), region.top.into()),
            size: region.size,
        };
        let image = world_view::image(&scene.raster, palette.0.iter().copied().map(theme::colour));
        let cells = Stage { squares, halvings: scene.halvings }.cells();
        match &mut self.texture {
            Some((texture, shown)) => {
                texture.set(image, FILTERS);
                *shown = cells;
            }
            None => self.texture = Some((context.load_texture("plane", image, FILTERS), cells)),
        }
        self.background = theme::colour(palette.0[0]);
    }

    /// Fills the room that is left, and tells how many pixels that is. `whole` holds all the live cells.
    pub(super) fn show(&mut self, ui: &mut Ui, pointer: Pointer, whole: WideArea) -> (Placement, Size) {
        let (room, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::splat(1.0)), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The world"));
        let pixels = (room.size() * ui.pixels_per_point()).min(Vec2::splat(LONGEST_TEXTURE_SIDE)).ceil();
        let pixels = Size { width: pixels.x as u32, height: pixels.y as u32 };
        // A stroke may make the pattern grow, which must not move it under the pointer.
        let stays = self.close_up.is_some() || response.is_pointer_button_down_on();
        let camera = self.camera.filter(|_| stays);
        let camera = camera.unwrap_or_else(|| Camera::fitting(whole, room, ui.pixels_per_point().into()));
        let steered = steer(camera, ui, &response, pointer);
        let camera = *self.camera.insert(steered.unwrap_or(camera));
        let placement = camera.placement(response);
        if steered.is_some() || self.close_up.is_some() {
            self.close_up = Some(Stage::fitting(placement.visible(), pixels));
        }
        let painter = ui.painter_at(room);
        painter.rect_filled(room, 0.0, self.background);
        if let Some((texture, cells)) = &self.texture {
            painter.image(texture.id(), placement.rect_of(*cells), WHOLE_TEXTURE, Color32::WHITE);
        }
        (placement, pixels)
    }
}

/// The camera after the wheel and a drag, if there was either.
fn steer(camera: Camera, ui: &Ui, response: &Response, pointer: Pointer) -> Option<Camera> {
    let factor = world_view::zoom_factor(ui);
    let hover = response.hover_pos().filter(|_| factor != 1.0);
    let zoomed = hover.map(|position| camera.zoomed(factor, position - response.rect.center()));
    if let Some(fingers) = ui.multi_touch().filter(|_| response.hovered()) {
        return Some(zoomed.unwrap_or(camera).panned(-fingers.translation_delta));
    }
    let pans = pointer == Pointer::Pans || response.dragged_by(PointerButton::Middle);
    if pans && response.drag_delta() != Vec2::ZERO {
        return Some(zoomed.unwrap_or(camera).panned(-response.drag_delta()));
    }
    zoomed
}
