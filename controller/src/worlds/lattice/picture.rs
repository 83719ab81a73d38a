//! A world of any space as a picture.
//!
//! Each pixel has an ink. That is a cell's state, plus 16 times the shade of any map that lies under it.

use std::io::{self, Write};

use biotope_model::lattice::Lattice;
use biotope_model::network::Network;
use biotope_model::{Cells, Grid, Map, Size};

use super::plane::{Layer, Plane};
use crate::picture::hexagons::{self, Hexagons};
use crate::picture::network::{self, LINK};
use crate::picture::{BLANK, Palette, Raster, Region, Rgb, Viewport, write_grid_png};

const INKS_A_SHADE: u8 = 16;

/// A map runs from shade 1, which is black, to this one, which is white.
const SHADES: u8 = 14;

/// How much of a map shows through the cells.
const SHARE_OF_MAP: f32 = 0.5;

const LINK_COLOUR: Rgb = Rgb([204; 3]);

/// The picture of a network with its links, at scale 1.
const NETWORK_PIXELS: Size = Size { width: 800, height: 800 };

/// That picture is drawn up to so many times as finely. A larger scale enlarges its pixels.
const FINEST_NETWORK: u32 = 4;

/// What a user has chosen to see of a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// The layer of a cube. It is the middle one across z, unless told.
    pub layer: Option<Layer>,
    /// The place of the parameter whose map lies under the cells.
    pub map: Option<usize>,
}

/// The state of a cell that is drawn with this `ink`, unless it is outside the map.
pub fn state_of_ink(ink: u8) -> Option<u8> {
    (ink < LINK).then_some(ink % INKS_A_SHADE)
}

/// The colour of every ink, for states of these `colours`.
pub fn all_inks(colours: &Palette) -> Palette {
    let colour = |ink: u8| {
        let of_state = colours.0.get(usize::from(ink % INKS_A_SHADE)).copied().unwrap_or(LINK_COLOUR);
        match ink / INKS_A_SHADE {
            0 => of_state,
            shade @ ..=SHADES => {
                let grey = (f32::from(shade - 1) / f32::from(SHADES - 1) * 255.0) as u8;
                of_state.mixed(Rgb([grey; 3]), SHARE_OF_MAP)
            }
            _ if ink == BLANK => Rgb([255; 3]),
            _ => LINK_COLOUR,
        }
    };
    Palette((0..=BLANK).map(colour).collect())
}

/// A world in one view. As a grid, it has the ink of each cell of its plane.
pub struct Picture<'a> {
    world: &'a Lattice,
    pub(super) plane: Plane,
    map: Option<&'a Map>,
}

impl<'a> Picture<'a> {
    /// What `view` shows of `world`.
    pub fn of(world: &'a Lattice, view: View) -> Self {
        let map = view.map.and_then(|place| world.settings().setup().map_of(place)).map(|map| &**map);
        Self { world, plane: Plane::of(world.settings(), view.layer), map }
    }

    /// Its network, if that is drawn with its links.
    fn drawn_network(&self) -> Option<&'a Network> {
        self.world.settings().network().map(|network| &**network).filter(|network| network::is_drawn(network))
    }

    /// The colour of each ink that it may have, for states of these `colours`. The fewer they are, the smaller a PNG is.
    pub fn palette(&self, colours: Palette) -> Palette {
        let settings = self.world.settings();
        let has_blanks = settings.has_outside() || settings.is_network() || settings.is_hexagonal();
        if has_blanks || self.map.is_some() { all_inks(&colours) } else { colours }
    }

    /// Its pixels at scale 1.
    pub fn pixels(&self) -> Size {
        if self.drawn_network().is_some() { NETWORK_PIXELS } else { self.plane.size() }
    }

    /// Writes it with `scale` pixels across a cell.
    pub(crate) fn write_png(&self, palette: &Palette, scale: u32, out: impl Write) -> io::Result<()> {
        if self.drawn_network().is_some() {
            let fineness = (1..=FINEST_NETWORK).rfind(|&factor| scale.is_multiple_of(factor)).unwrap_or(1);
            let pixels =
                Size { width: fineness * NETWORK_PIXELS.width, height: fineness * NETWORK_PIXELS.height };
            write_grid_png(&self.raster(Viewport::whole(pixels)), palette, scale / fineness, out)
        } else if self.world.settings().is_hexagonal() && scale >= hexagons::LEAST_PIXELS {
            write_grid_png(&Hexagons::at_scale(self, scale), palette, 1, out)
        } else {
            write_grid_png(self, palette, scale, out)
        }
    }

    /// All of it in the pixels of `viewport`. Hexagons and links fill those, and square cells get one each at most.
    pub fn raster(&self, viewport: Viewport) -> Raster {
        let (size, cells) = (viewport.pixels(), self.plane.size());
        let has_room = (size.width / cells.width).min(size.height / cells.height) >= hexagons::LEAST_PIXELS;
        let states = if let Some(network) = self.drawn_network() {
            let states =
                Vec::from_iter((0..network.nodes() as u32).map(|node| self.world.state_at([node, 0, 0])));
            network::draw(network, &states, size)
        } else if self.world.settings().is_hexagonal()
            && has_room
            && let Ok(pixels) = Cells::of(&Hexagons::filling(self, size))
        {
            pixels.into_states()
        } else {
            return Raster::of(self, viewport);
        };
        Raster { region: Region { left: 0, top: 0, size: self.pixels() }, size, states }
    }
}

impl Grid for Picture<'_> {
    fn size(&self) -> Size {
        self.plane.size()
    }

    fn read_row(&self, y: u32, row: &mut [u8]) {
        match self.plane {
            Plane::Flat(_) => self.world.read_row(y, row),
            Plane::Layer(..) | Plane::Nodes(_) => {
                for (state, x) in row.iter_mut().zip(0..) {
                    *state = self.plane.place([x, y]).map_or(BLANK, |place| self.world.state_at(place));
                }
            }
        }
        let Some(map) = self.map else { return };
        let [least, most] = map.range();
        for (ink, x) in row.iter_mut().zip(0..).filter(|(ink, _)| **ink != BLANK) {
            let value = self.plane.place([x, y]).map_or(least, |place| map.at(place));
            let share = if most > least { (value - least) / (most - least) } else { 0.5 };
            *ink += INKS_A_SHADE * (1 + (share * f64::from(SHADES - 1)).round() as u8);
        }
    }
}
