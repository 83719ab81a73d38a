//! The tiled engine against the exact one, within its tiles and across their seams.

use std::sync::Arc;

use biotope_model::lattice::{Edge, Engine, Model, Neighbourhood, RunNumber, Settings, Start};
use biotope_model::{Cells, Size};
use proptest::strategy::{Just, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::random_models::{self, seeded};
use crate::sampling::{cells, on, setup, with, world_at};
use crate::statistics::{Sample, widest_gap};

const WIDTH: usize = 272;
const HEIGHT: usize = 256;
const LIMIT: f64 = 5.5;

/// The counts, and how often a cell equals each of four neighbours: anywhere, from the last column or
/// row of a tile, and from the last column or row of the world.
fn measures(settings: &Settings) -> Vec<Sample> {
    Sample::each((0..40).map(|run| {
        let world = world_at(settings, RunNumber::after(run), 2);
        let cells = cells(&world);
        let mut measures: Vec<f64> = world.counts().into_iter().map(|count| count as f64).collect();
        for (right, down) in [(1, 0), (0, 1), (1, 1), (WIDTH - 1, 1)] {
            let mut alike = [0.0; 3];
            for (x, y) in (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y))) {
                let (other_x, other_y) = ((x + right) % WIDTH, (y + down) % HEIGHT);
                if cells[y * WIDTH + x] == cells[other_y * WIDTH + other_x] {
                    alike[0] += 1.0;
                    alike[1] += f64::from(x / 17 != other_x / 17 || y / 16 != other_y / 16);
                    alike[2] += f64::from(x.abs_diff(other_x) > 1 || y.abs_diff(other_y) > 1);
                }
            }
            measures.extend(alike);
        }
        measures
    }))
}

#[test]
fn tiled_agrees_with_exact_on_random_models_and_not_with_wrong_ones() {
    let mut runner = TestRunner::new(seeded(1));
    let size = Just((WIDTH as u32, HEIGHT as u32));
    let setups = random_models::setup(size)
        .prop_filter("tiled runs only squares", |setup| {
            [Neighbourhood::VonNeumann, Neighbourhood::Moore].contains(&setup.neighbourhood)
        })
        .prop_filter("to be quick", |setup| !setup.model.text().contains("swap @ 40"));
    let mut caught = 0;
    for _ in 0..8 {
        let setup = setups.new_tree(&mut runner).unwrap().current();
        let tiled = measures(&on(Engine::Tiled, &setup));
        let gap = widest_gap(&tiled, &measures(&on(Engine::Exact, &setup)));
        assert!(gap < LIMIT, "{gap} for {setup:?}");
        let wrong = measures(&on(Engine::Exact, &with(setup.clone(), "pace", 1.3)));
        caught += u32::from(widest_gap(&tiled, &wrong) > LIMIT);
    }
    // A random model's reactions may all change nothing, and then their pace does not matter.
    assert!(caught >= 6, "only {caught} wrong models were caught");
}

/// A fire spreads only between cells of fuel. Lines of fuel one cell thick show which cells are neighbours.
fn burnt(neighbourhood: Neighbourhood, edge: Edge, line: &[(usize, usize)]) -> Vec<u8> {
    let model =
        Model::parse("states = ['rock', 'fuel', 'fire']\nreactions = ['fire + fuel -> fire + fire @ 8']");
    let mut states = vec![0; WIDTH * HEIGHT];
    for &(x, y) in line {
        states[y * WIDTH + x] = 1;
    }
    states[line[0].1 * WIDTH + line[0].0] = 2;
    let mut setup = setup(model.unwrap(), WIDTH as u32, HEIGHT as u32);
    let size = Size { width: WIDTH as u32, height: HEIGHT as u32 };
    setup.start = Start::Cells(Arc::new(Cells::new(size, states).unwrap()));
    setup.neighbourhood = neighbourhood;
    setup.edge = edge;
    cells(&world_at(&on(Engine::Tiled, &setup), RunNumber::after(0), 90))
}

#[test]
fn a_fire_crosses_every_seam_and_the_torus_but_no_wall() {
    // Each line begins inside, and leaves the world after 20 cells. The diagonals pass a corner.
    let line = |start: (usize, usize), (right, down): (usize, usize)| -> Vec<(usize, usize)> {
        (0..40).map(|step| ((start.0 + step * right) % WIDTH, (start.1 + step * down) % HEIGHT)).collect()
    };
    let lines = [
        (line((WIDTH - 20, 5), (1, 0)), true),
        (line((40, HEIGHT - 20), (0, 1)), true),
        (line((WIDTH - 20, HEIGHT - 20), (1, 1)), false),
        (line((19, HEIGHT - 20), (WIDTH - 1, 1)), false),
        (line((WIDTH - 20, 100), (1, 1)), false),
        (line((19, 100), (WIDTH - 1, 1)), false),
    ];
    for (line, is_straight) in lines {
        for neighbourhood in [Neighbourhood::VonNeumann, Neighbourhood::Moore] {
            for (edge, reach) in [(Edge::Torus, 40), (Edge::Wall, 20)] {
                let reach = if is_straight || neighbourhood == Neighbourhood::Moore { reach } else { 1 };
                let cells = burnt(neighbourhood, edge, &line);
                let expected: Vec<u8> = (0..40).map(|step| if step < reach { 2 } else { 1 }).collect();
                let found: Vec<u8> = line.iter().map(|&(x, y)| cells[y * WIDTH + x]).collect();
                assert_eq!(found, expected, "{neighbourhood} {edge} from {:?}", line[0]);
            }
        }
    }
}
