//! The time from a command to its answer, on the largest world of each kind, with no speed limit.
//!
//! A simulation is told to pause, and answers with its new state. A game is given a move, and answers
//! with a frame that shows it. All along, a view orders frames as the window does.

use std::time::{Duration, Instant};

use biotope_controller::laboratory::Laboratory;
use biotope_controller::life::Colony;
use biotope_controller::vehicles::Habitat;
use biotope_controller::{DataFolder, Game, Outputs, Report, Run, RunState, Simulation, World, flood, race};
use biotope_model::flood::{Colour, Level, Recipe};
use biotope_model::lattice::{Lattice, Model, Settings, Setup};
use biotope_model::life::{Edge, Life, Rule, Shape};
use biotope_model::race::{Difficulty, Roster};
use biotope_model::rps::{Engine, Rules};
use biotope_model::{Seed, Size};

use crate::contest::{self, median};
use crate::view::{PIXELS, View};
use crate::{Outcome, vehicles};

/// A lattice of this size still keeps a past to wind back to.
const LARGE: Size = Size { width: 4096, height: 4096 };
const LARGEST: Size = Size { width: 16_384, height: 16_384 };
const TIME_A_WORLD: Duration = Duration::from_secs(7);

pub(crate) fn run() -> Outcome {
    println!("\nFrom a command to its answer, in ms, with no speed limit and frames of {PIXELS}");
    println!("  {:<48} {:>8} {:>8} {:>8}", "world", "commands", "median", "worst");
    for size in [LARGE, LARGEST] {
        for engine in [Engine::Tiled, Engine::Exact] {
            let world = contest::world(size.width, engine, Rules::default())?;
            time_pauses(&format!("five arguments, {size}, {engine}"), Laboratory::new(world))?;
        }
        for name in ["lizard-spock", "dilemma", "forest-fire"] {
            let world = Lattice::new(
                Settings::new(Setup { size: size.into(), ..Setup::new(Model::built_in(name)?) })?,
                Seed(1),
            )?;
            time_pauses(&format!("{name}, {size}"), Laboratory::new(world))?;
        }
    }
    let mut life = Life::new(Shape::new(LARGEST, Edge::Torus)?, Rule::default())?;
    life.sow(Seed(1))?;
    time_pauses(&format!("Life, a soup of {LARGEST}"), Colony::new(life, String::new()))?;
    time_pauses("900,000 vehicles and 4 million items", Habitat::from(vehicles::largest_field()?))?;
    let folder = tempfile::tempdir()?;
    time_flood(DataFolder::at(folder.path()))?;
    time_race(DataFolder::at(folder.path()))
}

/// Every other input asks for a hint, so that the solver is at work throughout.
fn time_flood(scores: DataFolder) -> Outcome {
    let recipe = Recipe::new(Level::Classic, Some(Size { width: 64, height: 64 }), Some(10), Some(9999))?;
    let game = flood::Flood::new(recipe.deal(Seed(1), &|| false)?.into(), scores);
    let colours = ('0'..='9').filter_map(Colour::of);
    let inputs = colours.flat_map(|colour| [flood::Input::Hint, flood::Input::Play(colour)]);
    time_moves("Flood-It, 64 × 64 in ten colours", game, inputs.cycle())
}

/// Starts one game after another, and runs the first race of each.
fn time_race(scores: DataFolder) -> Outcome {
    let row = |index: u32| format!("P{index},{},{},{}\n", index % 11, index / 11 % 11, index / 121 % 11);
    let mut start = race::GameSettings::default();
    start.roster = Roster::from_csv(String::from_iter((0..10_000).map(row)).as_bytes())?;
    start.seed = Seed(1);
    let hardest = Difficulty::ALL[Difficulty::ALL.len() - 1];
    let inputs = [
        race::Input::GiveUp,
        race::Input::Choose(hardest),
        race::Input::Pick("P5000".into()),
        race::Input::Submit("D".repeat(hardest.obstacles()).parse()?),
        race::Input::Proceed,
    ];
    time_moves("the race, with 10,000 Pokémon", race::Race::new(start, scores), inputs.into_iter().cycle())
}

fn time_pauses(name: &str, world: impl Simulation) -> Outcome {
    let run = Run::new(world, None, &Outputs::default())?.with_history()?;
    measure(name, run, |view| {
        view.controller.set_state(RunState::Paused);
        view.wait_for(|report| matches!(report, Report::State(RunState::Paused)))?;
        view.controller.set_state(RunState::Playing);
        Ok(())
    })
}

fn time_moves<G: Game>(name: &str, game: G, inputs: impl Iterator<Item = G::Input>) -> Outcome {
    let mut numbered = inputs.zip(1..);
    measure(name, Run::of_game(game), |view| {
        let (input, number) = numbered.next().ok_or("the moves have run out")?;
        view.controller.input(input);
        view.wait_for(|report| matches!(report, Report::Frame(frame) if frame.inputs == number))
    })
}

/// Times `exchange` again and again, at uneven intervals so that it meets every phase of a turn.
fn measure<W: World>(name: &str, run: Run<W>, mut exchange: impl FnMut(&mut View<W>) -> Outcome) -> Outcome {
    let mut view = View::play(run);
    view.wait_for(|report| matches!(report, Report::Frame(_)))?;
    let began = Instant::now();
    let mut millis = Vec::new();
    while began.elapsed() < TIME_A_WORLD {
        view.watch_for(Duration::from_millis(5 + 7 * millis.len() as u64 % 31))?;
        let sent = Instant::now();
        exchange(&mut view)?;
        millis.push(sent.elapsed().as_secs_f64() * 1e3);
    }
    let worst = millis.iter().copied().fold(0.0, f64::max);
    println!("  {name:<48} {:>8} {:>8.1} {worst:>8.1}", millis.len(), median(millis.clone()));
    Ok(())
}
