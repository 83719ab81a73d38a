use biotope_model::lattice::{
    Engine, EngineChoice, Lattice, Measure, Measuring, Model, Settings, Setup, Until,
};
use biotope_model::rps::{self, Exponents, Rules};
use biotope_model::{Seed, Size, Turn};

use super::*;
use crate::picture::{Scheme, Viewport};
use crate::run::world::{Background, Simulation, World};
use crate::store::Destination;

fn ecosystem(side: u32, engine: Engine) -> Lattice {
    let size = Size { width: side, height: side };
    let settings =
        rps::Settings::new(size, Exponents::default(), Rules::default(), EngineChoice::Only(engine));
    Lattice::new(settings.unwrap(), Seed(1)).unwrap()
}

fn contact(side: u32, lambda: f64) -> Lattice {
    let mut setup = Setup::new(Model::built_in("contact").unwrap());
    setup.size = Size { width: side, height: side }.into();
    setup.values = vec![lambda];
    Lattice::new(Settings::new(setup).unwrap(), Seed(1)).unwrap()
}

fn run_to(world: &mut impl World, turn: u64) {
    while world.turn() < Turn(turn) {
        world.advance(Turn(turn));
    }
}

fn bytes(world: &impl Simulation) -> Vec<u8> {
    let mut bytes = Vec::new();
    world.write_checkpoint(&mut bytes).unwrap();
    bytes
}

fn scene(laboratory: &Laboratory) -> Scene {
    laboratory.scene(Viewport::whole(Size { width: 300, height: 300 }))
}

fn kept_turns(laboratory: &Laboratory) -> Vec<u64> {
    scene(laboratory).past.unwrap().turns.iter().map(|turn| turn.0).collect()
}

fn stroke(laboratory: &mut Laboratory, state: u8) {
    laboratory.take(Input::BeginStroke);
    laboratory.take(Input::Paint(Dab::new(state, 5, [[0.1, 0.1], [0.5, 0.5]])));
    laboratory.take(Input::Paint(Dab::new(state, 5, [[0.5, 0.5], [0.9, 0.1]])));
}

#[test]
fn a_world_that_was_wound_back_goes_on_as_the_unbroken_run_on_every_engine() {
    for (side, engine) in [
        (20, Engine::Exact),
        (7, Engine::Events),
        (20, Engine::Literal),
        (20, Engine::Batched),
        (256, Engine::Tiled),
    ] {
        let mut unbroken = ecosystem(side, engine);
        let mut laboratory = Laboratory::new(ecosystem(side, engine));
        run_to(&mut laboratory, 12);
        laboratory.take(Input::GoTo(Turn(5)));
        unbroken.run_to(Turn(5));
        assert!(bytes(&laboratory) == bytes(&unbroken), "{engine}");
        assert_eq!(kept_turns(&laboratory), Vec::from_iter(0..=12));
        run_to(&mut laboratory, 8);
        unbroken.run_to(Turn(8));
        assert!(bytes(&laboratory) == bytes(&unbroken), "{engine}");
        assert_eq!(kept_turns(&laboratory), Vec::from_iter(0..=8));
    }
}

#[test]
fn a_large_tiled_world_keeps_one_turn_in_64_and_those_at_which_it_is_touched() {
    let mut unbroken = ecosystem(1024, Engine::Tiled);
    unbroken.run_to(Turn(130));
    let mut laboratory = Laboratory::new(ecosystem(1024, Engine::Tiled));
    run_to(&mut laboratory, 130);
    assert_eq!(kept_turns(&laboratory), [0, 64, 128, 130]);
    laboratory.take(Input::GoTo(Turn(70)));
    assert_eq!(laboratory.turn(), Turn(64));
    assert_eq!(kept_turns(&laboratory), [0, 64, 128, 130]);
    run_to(&mut laboratory, 70);
    assert_eq!(kept_turns(&laboratory), [0, 64, 70]);
    run_to(&mut laboratory, 130);
    stroke(&mut laboratory, 1);
    run_to(&mut laboratory, 135);
    laboratory.take(Input::Undo);
    assert!(bytes(&laboratory) == bytes(&unbroken));
    laboratory.take(Input::Redo);
    assert_eq!(laboratory.turn(), Turn(135));
}

#[test]
fn a_long_past_keeps_its_latest_turns_and_an_even_spread_of_the_rest_within_its_memory() {
    let world = || ecosystem(100, Engine::Exact);
    let memory = 16 * (bytes(&world()).len() + 4096);
    let mut laboratory = Laboratory::with_memory(vec![world()], memory);
    run_to(&mut laboratory, 100);
    assert_eq!(kept_turns(&laboratory), [0, 16, 32, 48, 64, 80, 96, 97, 98, 99, 100]);
    laboratory.take(Input::GoTo(Turn(45)));
    assert_eq!(laboratory.turn(), Turn(48));

    let mut too_large = Laboratory::with_memory(vec![world()], memory / 3);
    too_large.take(Input::Fill(1));
    assert!(scene(&too_large).past.is_none());
    assert_eq!(too_large.counts(), [0.0, 10_000.0, 0.0, 0.0]);
}

#[test]
fn undo_goes_back_to_before_the_stroke_and_redo_returns_until_the_world_goes_on() {
    let mut laboratory = Laboratory::new(ecosystem(40, Engine::Exact));
    run_to(&mut laboratory, 3);
    let unpainted = bytes(&laboratory);
    stroke(&mut laboratory, 1);
    let painted_once = bytes(&laboratory);
    assert!(painted_once != unpainted);
    stroke(&mut laboratory, 2);
    run_to(&mut laboratory, 9);
    let later = bytes(&laboratory);

    for (input, expected) in [
        (Input::Undo, &painted_once),
        (Input::Undo, &unpainted),
        (Input::Undo, &unpainted),
        (Input::Redo, &painted_once),
        (Input::Redo, &later),
        (Input::Undo, &painted_once),
    ] {
        laboratory.take(input);
        assert!(bytes(&laboratory) == *expected);
    }
    run_to(&mut laboratory, 4);
    assert!(!scene(&laboratory).past.unwrap().can_redo);
    laboratory.take(Input::GoTo(Turn(3)));
    assert!(bytes(&laboratory) == painted_once);
    laboratory.take(Input::GoTo(Turn(2)));
    assert!(!scene(&laboratory).past.unwrap().can_undo);
}

#[test]
fn changed_values_hold_after_going_back() {
    let mut laboratory = Laboratory::new(contact(30, 3.0));
    run_to(&mut laboratory, 5);
    laboratory.take(Input::Values(vec![vec![0.5]]));
    laboratory.take(Input::GoTo(Turn(1)));
    run_to(&mut laboratory, 2);
    assert_eq!(scene(&laboratory).sides[0].status.settings.setup().values, [0.5]);
}

#[test]
fn two_worlds_run_in_step_as_each_would_alone_and_pause_at_each_ones_extinction() {
    let mut laboratory = Laboratory::of_two(contact(20, 0.2), contact(40, 1.0)).unwrap();
    laboratory.take(Input::PauseAt(Some(Until::Extinction)));
    let mut pauses = Vec::new();
    while laboratory.turn() < Turn(200) {
        laboratory.advance(Turn::NEVER);
        if laboratory.take_pause() {
            pauses.push(laboratory.turn());
        }
    }
    let alone = [contact(20, 0.2), contact(40, 1.0)].map(|mut world| {
        world.run_to(Turn(200));
        world.turn_of(Until::Extinction).unwrap()
    });
    assert_eq!(pauses, alone);

    stroke(&mut laboratory, 1);
    for side in scene(&laboratory).sides {
        let Size { width, height } = side.raster.size;
        assert_eq!(side.raster.states[(height / 2 * width + width / 2) as usize], 1);
        assert!(side.status.extinctions.is_empty());
    }
}

#[test]
fn a_measure_that_is_chosen_late_is_found_for_the_past_and_saved_with_both_worlds() {
    let mut laboratory = Laboratory::of_two(contact(20, 2.0), contact(20, 4.0)).unwrap();
    run_to(&mut laboratory, 30);
    laboratory.take(Input::Plot(Some(Subject::Measure(Measure::Clusters))));
    while laboratory.attend() != Background::Idle {
        std::thread::yield_now();
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plot.csv");
    scene(&laboratory).save_plot(&[], Scheme::Standard, &Destination::File(path.clone())).unwrap();

    let mut expected = "turn,clusters_left,clusters_right\n".to_string();
    let mut worlds = [contact(20, 2.0), contact(20, 4.0)];
    for turn in 0..=30 {
        let [left, right] = worlds.each_mut().map(|world| {
            world.run_to(Turn(turn));
            world.measure(&Measuring::of(&[Measure::Clusters])).unwrap().values[0].unwrap()
        });
        expected += &format!("{turn},{left},{right}\n");
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn a_ternary_diagram_of_two_states_is_refused() {
    let mut laboratory = Laboratory::new(contact(20, 2.0));
    laboratory.take(Input::Plot(Some(Subject::Ternary)));
    assert!(scene(&laboratory).plot.unwrap().unwrap_err().to_string().contains("needs three species"));
}
