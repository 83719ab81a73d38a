//! A world as a texture, with zoom and pan.

use biotope_controller::picture::{BLANK, Palette, Raster, Region, Viewport, hexagons};
use biotope_model::Size;
use biotope_model::lattice::HEXAGONAL_ROW;
use biotope_model::{Area, Cell};
use eframe::egui::{
    Color32, ColorImage, Context, PointerButton, Pos2, Rect, Response, Role, Sense, TextureFilter,
    TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use crate::widgets::hexagon_mesh::HexagonMesh;
use crate::widgets::theme;

/// The longest side that every driver takes.
pub(crate) const LONGEST_TEXTURE_SIDE: f32 = 2048.0;
pub(crate) const LARGEST_CELL_POINTS: f32 = 80.0;
/// The most points that zooming gives to a unit of a world that has no cells.
const LARGEST_UNIT_POINTS: f32 = 8.0;
/// From this many pixels up, all cells of a whole world get the same number of them.
pub(crate) const LEAST_EVEN_CELL_PIXELS: f32 = 6.0;
const ZOOM_A_SCROLLED_POINT: f32 = 0.0025;
/// Crisp when it is enlarged, and smooth when it is shrunk.
pub(crate) const FILTERS: TextureOptions =
    TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };

pub(crate) const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// The cells outside a map. Empty ones may have the colour of the backdrop, so these lie over it as a faint grey.
const OUTSIDE: Color32 = Color32::from_rgba_premultiplied(36, 38, 42, 72);

/// By how much the wheel or a pinch zooms in this frame.
pub(crate) fn zoom_factor(ui: &Ui) -> f32 {
    ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y * ZOOM_A_SCROLLED_POINT).exp())
}

/// Which part of the world is in view.
#[derive(Clone, Copy, PartialEq)]
struct Camera {
    /// 1 shows the whole world.
    zoom: f32,
    /// As a share of the world's sides.
    centre: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, centre: Vec2::splat(0.5) }
    }
}

/// What the first button does on the world. The middle one always pans.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pointer {
    Pans,
    Edits,
    /// It edits, and the second button pans.
    Paints,
}

/// What was drawn, and where.
pub(crate) struct Shown {
    /// The one that would suit it.
    pub(crate) viewport: Viewport,
    pub(crate) response: Response,
    /// The world's top left cell, and its corner on the screen.
    first: (Cell, Pos2),
    /// In points.
    pub(crate) cell_side: f32,
    is_hexagonal: bool,
}

impl Shown {
    pub(crate) fn cell_at(&self, position: Pos2) -> Cell {
        let offset = self.place_at(position).floor();
        self.first.0.moved(offset.x as i64, offset.y as i64)
    }

    /// In columns and rows, from the world's top left corner. All of a hexagon is at its middle.
    pub(crate) fn place_at(&self, position: Pos2) -> Vec2 {
        let place = (position - self.first.1) / self.cell_side;
        if !self.is_hexagonal {
            return place;
        }
        let [column, row] = hexagons::cell_at([place.x.into(), place.y.into()]);
        vec2(column as f32 + 0.5, row as f32 + 0.5)
    }

    pub(crate) fn position_of(&self, place: Vec2) -> Pos2 {
        self.first.1 + place * self.cell_side
    }

    pub(crate) fn rect_of(&self, area: Area) -> Rect {
        Rect::from_min_size(
            self.position_of(offset(self.first.0, area.corner)),
            covered(area.size, self.is_hexagonal) * self.cell_side,
        )
    }
}

/// What a world is made of, which decides how it is scaled.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Content {
    /// Cells that all matter, as in a lattice.
    #[default]
    Dense,
    /// Cells of which few are alive, as in Life.
    Sparse,
    /// A plane with no cells, as for the vehicles.
    Continuous,
}

#[derive(Default)]
pub(crate) struct WorldView {
    content: Content,
    corner: Cell,
    texture: Option<(TextureHandle, Region)>,
    world: Vec2,
    /// The cells as hexagons, if the lattice is hexagonal.
    hexagons: Option<HexagonMesh>,
    camera: Camera,
}

fn extent(size: Size) -> Vec2 {
    vec2(size.width as f32, size.height as f32)
}

/// The width and the height of so many cells, in cells' widths.
fn covered(size: Size, is_hexagonal: bool) -> Vec2 {
    if is_hexagonal { hexagons::extent(size).map(|side| side as f32).into() } else { extent(size) }
}

fn offset(from: Cell, to: Cell) -> Vec2 {
    vec2((to.x - from.x) as f32, (to.y - from.y) as f32)
}

/// A raster in its colours.
pub(crate) fn image(raster: &Raster, palette: impl IntoIterator<Item = Color32>) -> ColorImage {
    let mut colours = [Color32::BLACK; 256];
    for (colour, given) in colours.iter_mut().zip(palette) {
        *colour = given;
    }
    let pixels = raster.states.iter().map(|&state| colours[usize::from(state)]).collect();
    ColorImage::new([raster.size.width as usize, raster.size.height as usize], pixels)
}

/// The colours of `palette`, with that of a `blank` in the place of its own.
pub(crate) fn inks(palette: &Palette, blank: Color32) -> impl Iterator<Item = Color32> {
    palette
        .0
        .iter()
        .zip(0..=BLANK)
        .map(move |(&colour, ink)| if ink == BLANK { blank } else { theme::colour(colour) })
}

fn rounded_up(extent: Vec2) -> Size {
    Size { width: extent.x.ceil() as u32, height: extent.y.ceil() as u32 }
}

impl WorldView {
    /// For a world whose lone cells must stay bright when it is shrunk.
    pub(crate) fn sparse() -> Self {
        Self { content: Content::Sparse, ..Self::default() }
    }

    /// For a world that has no cells, and is drawn anew at each zoom.
    pub(crate) fn continuous() -> Self {
        Self { content: Content::Continuous, ..Self::default() }
    }

    /// Brings a place, in cells, as near to the middle as the world's edges allow.
    pub(crate) fn centre_on(&mut self, place: Vec2) {
        self.camera.centre = place / self.world;
    }

    pub(crate) fn fit(&mut self) {
        self.camera = Camera::default();
    }

    /// Shows the same part of its world as `other` does of its own.
    pub(crate) fn follow(&mut self, other: &Self) {
        self.camera = other.camera;
    }

    pub(crate) fn zoom(&self) -> f32 {
        self.camera.zoom
    }

    pub(crate) fn world_size(&self) -> Size {
        rounded_up(self.world)
    }

    fn covered(&self) -> Vec2 {
        if self.hexagons.is_some() { covered(self.world_size(), true) } else { self.world }
    }

    /// If `world` has only grown, a zoomed view keeps its cells.
    fn move_to(&mut self, world: Area) {
        let old = Area { corner: self.corner, size: self.world_size() };
        if old != world && world.contains(old) && self.camera != Camera::default() {
            self.camera.centre =
                (offset(world.corner, old.corner) + self.camera.centre * self.world) / extent(world.size);
            self.camera.zoom *= extent(world.size).max_elem() / self.world.max_elem();
        } else if old != world {
            self.fit();
        }
        self.corner = world.corner;
        self.world = extent(world.size);
    }

    /// Takes a world that the caller draws itself.
    pub(crate) fn load_without_picture(&mut self, world: Area) {
        self.move_to(world);
        self.texture = None;
        self.hexagons = None;
    }

    /// Takes `raster`, which is part of `world`.
    pub(crate) fn load(&mut self, context: &Context, world: Area, raster: &Raster, palette: &Palette) {
        self.move_to(world);
        self.hexagons = None;
        let image = image(raster, inks(palette, OUTSIDE));
        match &mut self.texture {
            Some((texture, region)) => {
                texture.set(image, FILTERS);
                *region = raster.region;
            }
            None => self.texture = Some((context.load_texture("world", image, FILTERS), raster.region)),
        }
    }

    /// Takes the cells of a hexagonal lattice.
    pub(crate) fn load_hexagons(
        &mut self,
        context: &Context,
        world: Area,
        raster: &Raster,
        palette: &Palette,
    ) {
        self.load(context, world, raster, palette);
        self.hexagons = Some(HexagonMesh::of(raster, inks(palette, OUTSIDE).collect()));
    }

    /// Fills the room that is left.
    pub(crate) fn show(&mut self, ui: &mut Ui, pointer: Pointer) -> Shown {
        let (room, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::splat(1.0)), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The world"));
        // A dense world is sampled twice as finely as it is shown, and averaged down.
        let fineness = if self.content == Content::Dense { 2.0 } else { 1.0 };
        let pixels = rounded_up(
            (room.size() * ui.pixels_per_point() * fineness).min(Vec2::splat(LONGEST_TEXTURE_SIDE)),
        );
        if self.world == Vec2::ZERO {
            return Shown {
                viewport: Viewport::whole(pixels),
                response,
                first: (self.corner, room.min),
                cell_side: 1.0,
                is_hexagonal: false,
            };
        }
        let fit = self.fitting_cell(room, ui.pixels_per_point());
        self.steer(ui, &response, fit, pointer);
        let cell = fit * self.camera.zoom;
        let corner = room.center() - self.camera.centre * self.covered() * cell;
        let corner = (corner * ui.pixels_per_point()).round() / ui.pixels_per_point();
        let is_hexagonal = self.hexagons.is_some();
        // From one column and row to the next, and from the world's corner to where small hexagons begin as squares.
        let step = cell * vec2(1.0, if is_hexagonal { HEXAGONAL_ROW as f32 } else { 1.0 });
        let margin = (self.covered() * cell - self.world * step) / 2.0;
        if let Some(mesh) =
            self.hexagons.as_ref().and_then(|hexagons| hexagons.at(corner, cell, ui.pixels_per_point()))
        {
            ui.painter_at(room).add(mesh);
        } else if let Some((texture, region)) = &self.texture {
            let place = Rect::from_min_size(
                corner + margin + vec2(region.left as f32, region.top as f32) * step,
                extent(region.size) * step,
            );
            ui.painter_at(room).image(texture.id(), place, WHOLE_TEXTURE, Color32::WHITE);
        }
        let first = ((room.min - corner - 2.0 * margin) / step).floor().max(Vec2::ZERO);
        let size = rounded_up((room.max - corner) / step - first);
        let region = Region { left: first.x as u32, top: first.y as u32, size };
        let viewport = if self.camera == Camera::default() {
            Viewport::whole(pixels)
        } else {
            Viewport::part(region, pixels)
        };
        Shown { viewport, response, first: (self.corner, corner), cell_side: cell, is_hexagonal }
    }

    /// The side of a cell in points when the whole world is in view.
    fn fitting_cell(&self, room: Rect, pixels_a_point: f32) -> f32 {
        let pixels = (room.size() / self.covered()).min_elem() * pixels_a_point;
        let is_evened = pixels >= LEAST_EVEN_CELL_PIXELS && self.content != Content::Continuous;
        (if is_evened { pixels.floor() } else { pixels }) / pixels_a_point
    }

    /// The cell under the pointer stays there as the zoom changes, and the world never leaves the room.
    fn steer(&mut self, ui: &Ui, response: &Response, fit: f32, pointer: Pointer) {
        let largest =
            if self.content == Content::Continuous { LARGEST_UNIT_POINTS } else { LARGEST_CELL_POINTS };
        let whole = self.covered() * fit;
        let camera = &mut self.camera;
        if let Some(pointer) = response.hover_pos() {
            let zoom = (camera.zoom * zoom_factor(ui)).clamp(1.0, (largest / fit).max(1.0));
            camera.centre += (pointer - response.rect.center()) / whole * (1.0 / camera.zoom - 1.0 / zoom);
            camera.zoom = zoom;
        }
        let second_pans = pointer == Pointer::Paints && response.dragged_by(PointerButton::Secondary);
        if let Some(fingers) = ui.multi_touch().filter(|_| response.hovered()) {
            camera.centre -= fingers.translation_delta / (whole * camera.zoom);
        }
        if pointer == Pointer::Pans || second_pans || response.dragged_by(PointerButton::Middle) {
            camera.centre -= response.drag_delta() / (whole * camera.zoom);
        }
        let reach = (response.rect.size() / (2.0 * whole * camera.zoom)).min(Vec2::splat(0.5));
        camera.centre = camera.centre.clamp(reach, Vec2::splat(1.0) - reach);
        if pointer == Pointer::Pans && response.double_clicked() {
            self.fit();
        }
    }
}
