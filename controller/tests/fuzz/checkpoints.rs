//! Checkpoints. Each mutant gets a correct checksum, since otherwise only the checksum would be tested.

use std::path::Path;

use biotope_controller::laboratory::Laboratory;
use biotope_controller::life::Colony;
use biotope_controller::picture::Viewport;
use biotope_controller::vehicles::Habitat;
use biotope_controller::{Destination, Outputs, Run, Saved, Simulation};
use biotope_model::lattice::{self, Lattice, Model, Setup, Start};
use biotope_model::life::{self, Life, Rule, Shape};
use biotope_model::rps::{self, Exponents, Rules, Settings};
use biotope_model::vehicles::{self, Field, Placement, Rates};
use biotope_model::{Cells, Seed, Size, Turn};

use crate::campaign::{Answer, Scratch, fuzz};

/// The checkpoint of `world` a few turns on, without its checksum.
fn sample(world: impl Simulation) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let mut outputs = Outputs::default();
    outputs.save = Some(Destination::File(folder.path().join("saved")));
    assert!(Run::new(world, Some(30), &outputs).unwrap().headless(|| false).errors.is_empty());
    let bytes = std::fs::read(folder.path().join("saved")).unwrap();
    bytes[..bytes.len() - 4].into()
}

fn open(unsummed: &[u8], scratch: &Scratch) -> Result<Saved, biotope_controller::Error> {
    Saved::open(&scratch.file("saved", &[unsummed, &crc32fast::hash(unsummed).to_le_bytes()].concat()))
}

/// What is read must run, be drawn, and be saved as something that can be read.
fn go_on<S: Simulation>(world: S) -> Answer {
    let ending = Run::new(world, Some(2), &Outputs::default())?.headless(|| false);
    let viewport = Viewport::whole(Size { width: 16, height: 16 });
    let raster = ending.world.staged(viewport);
    let palette = ending.world.palette(Default::default());
    assert!(raster.states.iter().all(|&state| usize::from(state) < palette.0.len()), "a cell has no colour");
    assert!(ending.world.counts().iter().all(|count| !count.is_infinite()), "a count is infinite");
    ending.world.scene(viewport);
    let mut again = Vec::new();
    Saved::write(&ending.world, &mut again).unwrap();
    Saved::read(&again[..]).unwrap();
    Ok(ending.world.columns().join(" "))
}

fn read(input: &[u8], scratch: &Scratch) -> Answer {
    match open(input, scratch)? {
        Saved::Lattice(world) => go_on(*world),
        Saved::TwoLattices(worlds) => {
            let [left, right] = *worlds;
            go_on(Laboratory::of_two(left, right)?)
        }
        Saved::Life(world) => go_on(*world),
        Saved::Vehicles(world) => go_on(*world),
    }
}

/// A fixture without its checksum.
fn stored(name: &str) -> Vec<u8> {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../console/tests/cli/fixtures");
    let bytes = std::fs::read(fixtures.join(name).with_extension("biotope")).unwrap();
    bytes[..bytes.len() - 4].to_vec()
}

#[test]
fn made_by_hand() {
    fuzz(&["v3-two-lattices", "v3-vehicles"].map(stored), read);
}

/// Nothing writes this kind any more, so the samples are stored ones.
#[test]
fn rps() {
    fuzz(
        &["v1-exact", "v1-rules", "v1-tiled", "v1-batched", "lattice-checkpoints/v1-rps-stripes"].map(stored),
        read,
    );
}

#[test]
fn lattice() {
    let model = Model::parse(
        "states = ['a', 'b', 'c']\nreactions = ['a + b -> c + a @ 1', 'swap @ k']\nparameters.k = 1",
    );
    let world = |(engine, start, swaps): (&str, Start, f64)| {
        let mut setup = Setup::new(model.as_ref().unwrap().clone());
        setup.size = Size { width: 3, height: 2 }.into();
        setup.engine = engine.parse().unwrap();
        setup.start = start;
        setup.values = vec![swaps];
        sample(Lattice::new(lattice::Settings::new(setup).unwrap(), Seed(1)).unwrap())
    };
    let cells =
        Start::Cells(Cells::new(Size { width: 3, height: 2 }, vec![0, 1, 2, 0, 1, 1]).unwrap().into());
    let worlds = [
        ("literal", Start::Dot(1), 1.0),
        ("exact", cells, 1.0),
        ("batched", Start::Stripes, 1.0),
        ("batched", Start::Random, 9.0),
    ];
    // A mutated rate may be allowed and still make a turn take an hour.
    fuzz(&worlds.map(world), |input, scratch| match open(input, scratch)? {
        Saved::Lattice(world) if world.settings().work(Turn(2), 1) > 1e8 => Ok("slow".into()),
        _ => read(input, scratch),
    });
}

#[test]
fn life() {
    let sown = |edge| {
        let mut life =
            Life::new(Shape::new(Size { width: 9, height: 8 }, edge).unwrap(), Rule::default()).unwrap();
        life.sow(Seed(5)).unwrap();
        sample(Colony::new(life, String::new()))
    };
    fuzz(&[life::Edge::Rim, life::Edge::Torus, life::Edge::Open].map(sown), read);
}

#[test]
fn vehicles() {
    let field = |(side, placement, cloning)| {
        let size = Size { width: side, height: 60 };
        let rates = Rates::new([0.1, 0.1, cloning, 0.5]).unwrap();
        let settings = vehicles::Settings::new(size, 2, [6, 1], placement, rates).unwrap();
        sample(Habitat::from(Field::new(settings, Seed(6)).unwrap()))
    };
    fuzz(&[(50, Placement::Together, 0.0), (300, Placement::Scattered, 0.04)].map(field), read);
}

/// A generator of zeros gives only zeros, so no turn would end.
#[test]
fn a_checkpoint_with_zeros_in_the_place_of_a_generator_is_refused_or_goes_on() {
    const GENERATOR_BYTES: usize = 256;
    let size = Size { width: 3, height: 2 };
    let settings =
        Settings::new(size, Exponents::default(), Rules::default(), rps::EngineChoice::Auto).unwrap();
    let mut sound = Vec::new();
    Lattice::new(settings, Seed(1)).unwrap().write_checkpoint(&mut sound).unwrap();
    for start in 0..=sound.len() - GENERATOR_BYTES {
        let mut bytes = sound.clone();
        bytes[start..start + GENERATOR_BYTES].fill(0);
        if let Ok(mut world) = Lattice::read_checkpoint(&mut &bytes[..]) {
            world.run_to(Turn(3));
            assert_eq!(world.counts().iter().sum::<u64>(), size.area(), "from byte {start}");
        }
    }
}
