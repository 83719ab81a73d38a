//! What the Models tab says of itself.

use crate::tabs::about::About;

pub(super) const ABOUT: About = About {
    what: &[
        "Each cell of a grid is in one of a few states. A model is a list of reactions, which change a \
         cell or two neighbours at random, each at its own rate.",
        "Epidemics, voters, and predators with their prey can all be written in this way.",
    ],
    things_to_try: &[
        "Play predator-prey. Which population peaks first?",
        "Play contact, and change its parameter until the activity only just survives.",
        "Play voter. What happens to the borders between opinions as time goes on?",
        "Play one model twice with the seed pinned, and then with a new seed. What stays the same?",
    ],
    source: &["The command `biotope models` names the paper behind each built-in model."],
};
