//! The seed and the roster, as a link has them.

use biotope_controller::race::{ROSTER, SEED, Scene};
use biotope_model::race::{Obstacle, Roster};

use crate::tabs::link::Link;

const ROSTER_FILE: &str = "roster.csv";

pub(super) fn add_game(link: &mut Link, scene: &Scene) {
    link.add_option(SEED, scene.seed);
    if *scene.roster != Roster::default() {
        link.add_option(ROSTER, ROSTER_FILE);
        link.attach(ROSTER_FILE, table(&scene.roster));
    }
}

fn table(roster: &Roster) -> String {
    let mut text = String::from("name,strength,dexterity,intelligence\n");
    for pokemon in roster.all() {
        let attributes = Obstacle::ALL.map(|kind| pokemon.attributes.of(kind).to_string());
        text += &format!("\"{}\",{}\n", pokemon.name.as_str().replace('"', "\"\""), attributes.join(","));
    }
    text
}
