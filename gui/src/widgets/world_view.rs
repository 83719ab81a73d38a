//! A world as a texture, with zoom and pan.

use biotope_controller::picture::{Palette, Raster, Region, Viewport};
use biotope_model::Size;
use eframe::egui::{
    Color32, ColorImage, Context, Pos2, Rect, Response, Role, Sense, TextureFilter, TextureHandle,
    TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use crate::theme;

/// The longest side that every driver takes.
const LONGEST_TEXTURE_SIDE: f32 = 2048.0;
/// A world too large for the screen is sampled twice as finely as it is shown, and averaged down.
const OVERSAMPLING: f32 = 2.0;
const LARGEST_CELL_POINTS: f32 = 80.0;
/// From this many pixels up, all cells of a whole world get the same number of them.
const LEAST_EVEN_CELL_PIXELS: f32 = 6.0;
const ZOOM_A_SCROLLED_POINT: f32 = 0.0025;
/// Crisp when it is enlarged, and smooth when it is shrunk.
const FILTERS: TextureOptions =
    TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };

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

#[derive(Default)]
pub(crate) struct WorldView {
    texture: Option<(TextureHandle, Region)>,
    world: Vec2,
    camera: Camera,
}

fn extent(size: Size) -> Vec2 {
    vec2(size.width as f32, size.height as f32)
}

fn rounded_up(extent: Vec2) -> Size {
    Size { width: extent.x.ceil() as u32, height: extent.y.ceil() as u32 }
}

impl WorldView {
    pub(crate) fn fit(&mut self) {
        self.camera = Camera::default();
    }

    pub(crate) fn zoom(&self) -> f32 {
        self.camera.zoom
    }

    /// Takes `raster`, which is part of a world of size `world`.
    pub(crate) fn load(&mut self, context: &Context, world: Size, raster: &Raster, palette: &Palette) {
        if std::mem::replace(&mut self.world, extent(world)) != extent(world) {
            self.fit();
        }
        let mut colours = [Color32::BLACK; 256];
        colours.iter_mut().zip(&palette.0).for_each(|(colour, &rgb)| *colour = theme::colour(rgb));
        let pixels = raster.states.iter().map(|&state| colours[usize::from(state)]).collect();
        let image = ColorImage::new([raster.size.width as usize, raster.size.height as usize], pixels);
        match &mut self.texture {
            Some((texture, region)) => {
                texture.set(image, FILTERS);
                *region = raster.region;
            }
            None => self.texture = Some((context.load_texture("world", image, FILTERS), raster.region)),
        }
    }

    /// Fills the room that is left, and gives the viewport that would suit it.
    pub(crate) fn show(&mut self, ui: &mut Ui) -> Viewport {
        let (room, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::splat(1.0)), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The world"));
        let pixels = rounded_up(
            (room.size() * ui.pixels_per_point() * OVERSAMPLING).min(Vec2::splat(LONGEST_TEXTURE_SIDE)),
        );
        let Some((texture, region)) = self.texture.as_ref().map(|(texture, region)| (texture.id(), *region))
        else {
            return Viewport::whole(pixels);
        };
        let fit = self.fitting_cell(room, ui.pixels_per_point());
        self.steer(ui, &response, fit);
        let cell = fit * self.camera.zoom;
        let corner = room.center() - self.camera.centre * self.world * cell;
        let corner = (corner * ui.pixels_per_point()).round() / ui.pixels_per_point();
        let place = Rect::from_min_size(
            corner + vec2(region.left as f32, region.top as f32) * cell,
            extent(region.size) * cell,
        );
        ui.painter_at(room).image(
            texture,
            place,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        if self.camera == Camera::default() {
            return Viewport::whole(pixels);
        }
        let first = ((room.min - corner) / cell).floor().max(Vec2::ZERO);
        let size = rounded_up((room.max - corner) / cell - first);
        Viewport::part(Region { left: first.x as u32, top: first.y as u32, size }, pixels)
    }

    /// The side of a cell in points when the whole world is in view.
    fn fitting_cell(&self, room: Rect, pixels_a_point: f32) -> f32 {
        let pixels = (room.size() / self.world).min_elem() * pixels_a_point;
        (if pixels >= LEAST_EVEN_CELL_PIXELS { pixels.floor() } else { pixels }) / pixels_a_point
    }

    /// The cell under the pointer stays there as the zoom changes, and the world never leaves the room.
    fn steer(&mut self, ui: &Ui, response: &Response, fit: f32) {
        let (whole, camera) = (self.world * fit, &mut self.camera);
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|input| {
                input.zoom_delta() * (input.smooth_scroll_delta.y * ZOOM_A_SCROLLED_POINT).exp()
            });
            let zoom = (camera.zoom * factor).clamp(1.0, (LARGEST_CELL_POINTS / fit).max(1.0));
            camera.centre += (pointer - response.rect.center()) / whole * (1.0 / camera.zoom - 1.0 / zoom);
            camera.zoom = zoom;
        }
        camera.centre -= response.drag_delta() / (whole * camera.zoom);
        let reach = (response.rect.size() / (2.0 * whole * camera.zoom)).min(Vec2::splat(0.5));
        camera.centre = camera.centre.clamp(reach, Vec2::splat(1.0) - reach);
        if response.double_clicked() {
            self.fit();
        }
    }
}
