//! The race's rosters and tracks.

use biotope_model::Seed;
use biotope_model::race::{Attributes, Difficulty, Game, Roster, Track};

use crate::campaign::fuzz;

/// Each name that a roster shows must find its Pokémon again.
#[test]
fn rosters() {
    let samples = [
        "Onix,8,2,3\nMr. Mime,1,6,10\nÉvoli,0,5,8",
        "\u{feff}Our roster;;\r\n#;int;name;f;d\r\n\r\n1;3;ONIX;8,0;2\r\n2;10;\"Nidoran♀\";1;6\r\n",
    ];
    fuzz(&samples, |input, _| {
        let roster = Roster::from_csv(input)?;
        assert!(roster.all().iter().all(|pokemon| roster.find(pokemon.name.as_str()) == Ok(pokemon)));
        let game = Game::new(&roster, Difficulty::Easy, roster.all()[0].name.as_str(), Seed(1))?;
        Ok(format!("'{} {}'", game.player().name, game.rival().name))
    });
}

#[test]
fn names_and_tracks() {
    fuzz(&["pikachu"], |input, _| {
        Ok(Roster::default().find(&String::from_utf8_lossy(input))?.name.to_string())
    });
    fuzz(&["IFDDDDII", "f, d i"], |input, _| {
        Ok(String::from_utf8_lossy(input).parse::<Track>()?.time(Attributes::new(3, 8, 1)?).to_string())
    });
}
