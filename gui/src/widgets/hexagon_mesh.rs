//! The cells of a hexagonal lattice as a mesh of hexagons.

use biotope_controller::picture::{Raster, hexagons};
use eframe::egui::{Color32, Mesh, Pos2, vec2};

/// With fewer pixels across, the points of a hexagon cannot be seen.
const LEAST_PIXELS: f32 = 6.0;

/// A large screen holds no more hexagons of that size than this.
const MOST_CELLS: u64 = 100_000;

/// It keeps the cells only if they are few enough, and each has a pixel of the raster to itself.
pub(super) struct HexagonMesh(Option<(Raster, Vec<Color32>)>);

impl HexagonMesh {
    pub(super) fn of(raster: &Raster, colours: Vec<Color32>) -> Self {
        let has_each_cell = raster.size == raster.region.size && raster.size.area() <= MOST_CELLS;
        Self(has_each_cell.then(|| (raster.clone(), colours)))
    }

    /// Its hexagons, each of this `width` in points, for a world with this `corner`. There are none if they are too small.
    pub(super) fn at(&self, corner: Pos2, width: f32, pixels_a_point: f32) -> Option<Mesh> {
        let (raster, colours) = self.0.as_ref().filter(|_| width * pixels_a_point >= LEAST_PIXELS)?;
        let tip = hexagons::CORNER as f32;
        let corners = [
            [0.0, -tip],
            [0.5, -tip / 2.0],
            [0.5, tip / 2.0],
            [0.0, tip],
            [-0.5, tip / 2.0],
            [-0.5, -tip / 2.0],
        ];
        let mut mesh = Mesh::default();
        for (row, y) in raster.states.chunks(raster.size.width as usize).zip(i64::from(raster.region.top)..) {
            for (&ink, x) in row.iter().zip(i64::from(raster.region.left)..) {
                let [across, down] = hexagons::middle([x, y]).map(|side| side as f32);
                let first = mesh.vertices.len() as u32;
                for [right, below] in corners {
                    mesh.colored_vertex(
                        corner + width * vec2(across + right, down + below),
                        colours[usize::from(ink)],
                    );
                }
                (1..5).for_each(|side| mesh.add_triangle(first, first + side, first + side + 1));
            }
        }
        Some(mesh)
    }
}
