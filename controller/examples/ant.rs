//! A sixth world: Langton's ant. On an empty cell it turns right, on a marked one left; then it flips
//! the cell and steps on. After about 10,000 steps of chaos it builds a road.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::Path;

use biotope_controller::picture::{Palette, Raster, Rgb, Scheme, Viewport};
use biotope_controller::{Error, Outputs, Run, Simulation, World};
use biotope_model::{Grid, GridFormat, OutOfMemory, Progress, Size, Turn};

const SIDE: usize = 100;
/// Right and down, for each heading clockwise from up. Adding `SIDE - 1` on a torus takes one away.
const STEPS: [[usize; 2]; 4] = [[0, SIDE - 1], [1, 0], [0, 1], [SIDE - 1, 0]];

/// The rules. In Biotope itself they would be in the model.
#[derive(Clone)]
struct Ant {
    marked: Vec<[bool; SIDE]>,
    place: [usize; 2],
    heading: usize,
    turn: Turn,
}

impl Ant {
    fn new() -> Self {
        Self { marked: vec![[false; SIDE]; SIDE], place: [SIDE / 2; 2], heading: 0, turn: Turn(0) }
    }

    fn step(&mut self) {
        let ([x, y], turn) = (self.place, self.turn.next());
        self.heading = (self.heading + if self.marked[y][x] { 3 } else { 1 }) % STEPS.len();
        self.marked[y][x] ^= true;
        let [right, down] = STEPS[self.heading];
        (self.place, self.turn) = ([(x + right) % SIDE, (y + down) % SIDE], turn);
    }
}

/// State 0 is empty, 1 marked, and 2 the ant.
impl Grid for Ant {
    fn size(&self) -> Size {
        Size { width: SIDE as u32, height: SIDE as u32 }
    }

    fn read_row(&self, y: u32, row: &mut [u8]) {
        for (x, state) in row.iter_mut().enumerate() {
            *state = if [x, y as usize] == self.place { 2 } else { self.marked[y as usize][x].into() };
        }
    }
}

/// This is all that a `Controller` needs to pace it for a view.
impl World for Ant {
    type Input = ();
    type Scene = Raster;

    fn take(&mut self, (): ()) {}

    fn advance(&mut self, _: Turn) -> Progress {
        self.step();
        Progress::WholeTurn
    }

    fn turn(&self) -> Turn {
        self.turn
    }

    fn scene(&self, viewport: Viewport) -> Raster {
        Raster::of(self, viewport)
    }
}

/// And this gives it every kind of file that a run writes.
impl Simulation for Ant {
    const NAME: &str = "ant";
    const CELL_FORMATS: &[(&str, GridFormat)] = &[("csv", GridFormat::Csv)];

    type CellFormat = GridFormat;

    fn columns(&self) -> Vec<String> {
        vec!["turn".into(), "marked".into()]
    }

    fn counts(&self) -> Vec<f64> {
        vec![self.marked.iter().flatten().filter(|&&marked| marked).count() as f64]
    }

    fn palette(&self, _: Scheme) -> Palette {
        Palette(vec![Rgb([16, 19, 24]), Rgb([230, 233, 239]), Rgb([255, 140, 43])])
    }

    fn picture_size(&self) -> Size {
        self.size()
    }

    fn staged(&self, viewport: Viewport) -> Raster {
        self.scene(viewport)
    }

    fn write_cells(&self, format: GridFormat, out: &mut impl Write) -> io::Result<()> {
        format.write(self, out)
    }

    fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(self.clone())
    }

    /// Every ant starts alike, so its turn says all.
    fn write_checkpoint(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.turn.0.to_le_bytes())
    }
}

fn run_into(folder: &Path) -> Result<Vec<String>, Error> {
    let mut outputs = Outputs::default();
    [outputs.csv, outputs.png, outputs.record] =
        ["ant.csv", "ant.png", "ant.gif"].map(|name| Some(folder.join(name).into()));
    (outputs.every, outputs.scale) = (NonZeroU64::new(104).unwrap_or(outputs.every), 4);
    let mut ending = Run::new(Ant::new(), Some(10_920), &outputs)?.headless(|| false);
    ending.errors.pop().map_or(Ok(ending.written), Err)
}

fn main() -> Result<(), Error> {
    run_into(Path::new(""))?.iter().for_each(|name| println!("Wrote {name}"));
    Ok(())
}

#[test]
fn its_road_gains_twelve_cells_in_each_104_steps() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_into(folder.path()).unwrap().len(), 3);
    let csv = std::fs::read_to_string(folder.path().join("ant.csv")).unwrap();
    let marked = |row: &str| row.split_once(',').unwrap().1.parse::<i32>().unwrap();
    let last: Vec<i32> = csv.lines().rev().take(4).map(marked).collect();
    assert!(last.windows(2).all(|pair| pair[0] - pair[1] == 12), "{last:?}");
}
