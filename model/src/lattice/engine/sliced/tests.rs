//! The kernel of the classic rule against the general one.

use fearless_simd::Level;

use super::*;
use crate::lattice::engine::{Origin, Stepper};
use crate::lattice::{Edge, Model, Neighbourhood, Settings, Setup, parse_size};
use crate::random::Seed;
use crate::threads::Threads;

/// Paper kills rock, whatever the order of `states`.
fn process(states: [&str; 4], swap: f64, rate_of_rock: f64, change: fn(&mut Setup)) -> Process {
    let text = format!(
        "states = {states:?}\nreactions = ['p + r -> p + empty @ 0.7', 's + p -> s + empty @ 0.7', \
         'r + s -> r + empty @ {rate_of_rock}', 'X + empty -> X + X @ 1.1', 'swap @ {swap}']\neach.X = ['r', 'p', 's']"
    );
    let mut setup = Setup { size: parse_size("256").unwrap(), ..Setup::new(Model::parse(&text).unwrap()) };
    change(&mut setup);
    Settings::new(setup).unwrap().process()
}

fn state_after_two_turns(process: &Process, slicing: Slicing, lanes: usize, on_classic: bool) -> Vec<u8> {
    let origin = Origin { seed: Seed(1), lanes: 0..lanes, vectors: Level::new() };
    let mut sliced = Sliced::new(process, slicing, &origin).unwrap();
    let reactions::Reactions::Constant(rule) = sliced.reactions_mut() else { panic!("its rates vary") };
    assert!(rule.classic.is_some());
    rule.classic.take_if(|_| !on_classic);
    sliced.cells_mut().draw(&[0.25; 4], Seed(2));
    for turn in [0, 1000] {
        sliced.advance(Turn(turn), f64::INFINITY, Threads::ONE);
    }
    let mut state = Vec::new();
    sliced.write(&mut state).unwrap();
    state
}

#[test]
fn the_classic_kernel_gives_the_general_kernels_cells_in_any_order_of_the_states() {
    let walled: fn(&mut Setup) =
        |setup| (setup.edge, setup.neighbourhood) = (Edge::Wall, Neighbourhood::Moore);
    let processes = [
        process(["empty", "r", "p", "s"], 0.3, 0.7, |_| {}),
        process(["empty", "s", "p", "r"], 0.0, 0.7, walled),
        process(["r", "empty", "p", "s"], 9.0, 0.7, walled),
        process(["p", "r", "empty", "s"], 1.0, 0.7, |_| {}),
        process(["r", "p", "s", "empty"], 1.0, 0.7, |_| {}),
    ];
    for process in &processes {
        for (slicing, lanes) in [(Slicing::Runs, 1), (Slicing::Runs, 256), (Slicing::Tiles, 1)] {
            let [classic, general] =
                [true, false].map(|kernel| state_after_two_turns(process, slicing, lanes, kernel));
            assert!(classic == general, "{:?} on {lanes} lanes of {slicing:?}", process.rates);
        }
    }
}

#[test]
fn a_weaker_species_is_not_the_classic_rule() {
    for rate_of_rock in [0.0, 0.6] {
        let process = process(["empty", "r", "p", "s"], 1.0, rate_of_rock, |_| {});
        assert!(kernel::Rule::new(&process).classic.is_none());
    }
}
