//! The five arguments' rule as a model file, for a user to change.

use biotope_model::lattice::Model;
use biotope_model::rps::{EventKind, Settings};
use biotope_model::{FormatError, Size};

use super::rules::palette;
use crate::picture::{Rgb, Scheme};

/// A model with the same reactions, rates, lattice and colours as `settings`. It runs on other kernels, so a
/// seed gives another run of the same law. A species that is called as a model's column would be is refused.
pub fn as_model(settings: &Settings) -> Result<Model, FormatError> {
    let rules = settings.rules();
    let community = &rules.community;
    let states = community.state_names();
    let Size { width, height } = settings.size();
    let mut lines = vec![
        "about = \"Species kill, breed into empty cells and swap places.\"".to_string(),
        format!("states = {states:?}"),
        format!("size = \"{width}x{height}\""),
        format!("neighbourhood = \"{}\"", rules.neighbourhood),
        format!("edge = \"{}\"", rules.edge),
        "reactions = [".into(),
    ];
    for winner in community.species() {
        for loser in community.species() {
            let factor = match community.probability(winner, loser) {
                0.0 => continue,
                1.0 => String::new(),
                probability => format!("{probability} * "),
            };
            let [winner, loser] = [winner, loser].map(|species| community.name(species));
            lines.push(format!("    \"{winner} + {loser} -> {winner} + empty @ {factor}kill\","));
        }
    }
    for name in &states[1..] {
        lines.push(format!("    \"{name} + empty -> {name} + {name} @ breed\","));
    }
    lines.extend(["    \"swap @ move\",", "]", "", "[parameters]"].map(String::from));
    // Each event is a third of its power of ten. One that kills or breeds acts whichever cell is picked first.
    for (name, kind, thirds) in [
        ("kill", EventKind::Selection, 2.0),
        ("breed", EventKind::Reproduction, 2.0),
        ("move", EventKind::Swap, 1.0),
    ] {
        let rate = thirds * (libm::exp10(settings.exponents().get(kind)) / 3.0);
        lines.push(format!("{name} = {{ value = {rate:?}, min = 0, max = {} }}", rate.ceil().max(7.0)));
    }
    lines.extend(["", "[colours]"].map(String::from));
    for (name, Rgb([red, green, blue])) in states.iter().zip(palette(community, Scheme::Standard).0).skip(1) {
        lines.push(format!("{name:?} = \"#{red:02x}{green:02x}{blue:02x}\""));
    }
    Model::parse(&(lines.join("\n") + "\n"))
}

#[cfg(test)]
mod tests {
    use biotope_model::lattice::{self, Edge, EngineChoice, Neighbourhood, Setup};
    use biotope_model::rps::{Community, Exponents, Rules};

    use super::*;

    #[test]
    fn the_model_has_the_reactions_rates_and_lattice_of_the_five_arguments() {
        let weakest =
            Community::from_csv(&b",ant,bee,wasp\nant,0,0.4,0\nbee,0.1,0,1\nwasp,1,0,0"[..]).unwrap();
        for community in [Community::default(), Community::cycle(15).unwrap(), weakest] {
            let rules = Rules::new(community, Neighbourhood::Moore, Edge::Wall);
            let exponents = Exponents::new(1.0, 0.7, -0.2).unwrap();
            let five =
                Settings::new(Size { width: 30, height: 20 }, exponents, rules, EngineChoice::Auto).unwrap();
            let file = lattice::Settings::new(Setup::new(as_model(&five).unwrap())).unwrap();
            let lattice = |setup: &Setup| (setup.size, setup.neighbourhood, setup.edge);
            assert_eq!(lattice(file.setup()), lattice(five.lattice().setup()));
            assert_eq!(file.reactions(), five.lattice().reactions());
        }
    }
}
