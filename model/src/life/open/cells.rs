//! An open world's cells, in the form that one of its engines needs.

use super::choice::Engine;
use super::tiles::{TILE_BYTES, Tiles};
use crate::area::Cell;
use crate::life::layers::{self, ALIVE, CLASSES, LAYERS, Visitor};
use crate::life::tree::hashlife::HashLife;
use crate::life::tree::quadtree::Quadtree;
use crate::life::tree::sketch::Sketch;
use crate::life::tree::store::Id;
use crate::life::wide_area::WideArea;
use crate::memory::OutOfMemory;

pub(super) enum Cells {
    Tiles(Tiles),
    Tree(HashLife),
}

impl Cells {
    pub(super) fn engine(&self) -> Engine {
        match self {
            Self::Tiles(_) => Engine::Tiles,
            Self::Tree(_) => Engine::HashLife,
        }
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        match self {
            Self::Tiles(tiles) => tiles.try_clone().map(Self::Tiles),
            Self::Tree(life) => life.tree.try_clone().map(HashLife::new).map(Self::Tree),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Tiles(tiles) => tiles.len() * TILE_BYTES,
            Self::Tree(life) => life.bytes(),
        }
    }

    /// The first `layers` as a new quadtree.
    pub(super) fn to_tree(&self, layers: usize) -> Result<Quadtree, OutOfMemory> {
        if let Self::Tree(life) = self {
            return life.tree.try_clone();
        }
        let mut tree = Quadtree::new()?;
        for layer in 0..layers {
            let mut sketch = Sketch::default();
            self.visit(layer, WideArea::ALL, 0, &mut |corner, rows| sketch.add_rows(corner, rows));
            tree.stamp(layer, sketch)?;
        }
        Ok(tree)
    }

    /// All the layers as new tiles, unless those would take more than `most_bytes`.
    pub(super) fn to_tiles(&self, most_bytes: usize) -> Result<Option<Tiles>, OutOfMemory> {
        let mut tiles = Tiles::new()?;
        let mut outcome = Ok(());
        for layer in 0..LAYERS {
            self.visit(layer, WideArea::ALL, 0, &mut |corner, rows| {
                if outcome.is_ok() && tiles.len() * TILE_BYTES <= most_bytes {
                    let (area, word_at) = layers::piece(corner, rows);
                    outcome = tiles.stamp(layer, area, word_at);
                }
            });
        }
        outcome.map(|()| (tiles.len() * TILE_BYTES <= most_bytes).then_some(tiles))
    }

    /// Sets those bits of `layer` that `word_at` has in `area`. It gives the 64 cells from a cell on.
    pub(super) fn stamp(
        &mut self,
        layer: usize,
        area: WideArea,
        word_at: impl Fn(Cell) -> u64,
    ) -> Result<(), OutOfMemory> {
        match self {
            Self::Tiles(tiles) => tiles.stamp(layer, area, word_at),
            Self::Tree(life) => life.tree.stamp(layer, sketch(area, word_at)),
        }
    }

    /// Kills the cells that `word_at` has in `area`.
    pub(super) fn erase(&mut self, area: WideArea, word_at: impl Fn(Cell) -> u64) -> Result<(), OutOfMemory> {
        match self {
            Self::Tiles(tiles) => tiles.erase(area, word_at),
            Self::Tree(life) => life.tree.erase(sketch(area, word_at))?,
        }
        Ok(())
    }

    /// As [`Quadtree::visit`], in no order.
    pub(super) fn visit(&self, layer: usize, area: WideArea, halvings: u32, visitor: Visitor<'_>) {
        match self {
            Self::Tiles(tiles) => tiles.visit(layer, area, visitor),
            Self::Tree(life) => life.tree.visit(layer, area, halvings, visitor),
        }
    }

    pub(super) fn census(&self) -> [u128; CLASSES] {
        match self {
            Self::Tiles(tiles) => tiles.census(),
            Self::Tree(life) => life.tree.census(),
        }
    }

    pub(super) fn bounding_box(&self) -> Option<WideArea> {
        match self {
            Self::Tiles(tiles) => tiles.bounding_box(),
            Self::Tree(life) => life.tree.bounding_box(),
        }
    }

    /// Gives every live cell the age 1.
    pub(super) fn forget_ages(&mut self) {
        match self {
            Self::Tiles(tiles) => tiles.forget_ages(),
            Self::Tree(life) => life.tree.roots[ALIVE + 1..].fill(Id::EMPTY),
        }
    }
}

fn sketch(area: WideArea, word_at: impl Fn(Cell) -> u64) -> Sketch {
    let mut sketch = Sketch::default();
    sketch.stamp(area, word_at);
    sketch
}
