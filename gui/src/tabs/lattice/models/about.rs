//! What the Models tab says of itself.

use crate::tabs::about::About;

pub(super) const ABOUT: About = About {
    what: &[
        "Each cell of a grid or a network is in one of a few states. A model is a list of reactions, which \
         change a cell or two neighbours at random, each at its own rate.",
        "Epidemics, voters, and predators with their prey can all be written in this way.",
    ],
    things_to_try: &[
        "Open the Gallery, and play predator-prey with the large plot. Which population peaks first?",
        "Play contact, and move its slider until the infection only just survives.",
        "Play sir from a dot. Rewind, and paint a wall of recovered cells around the outbreak.",
        "Press Edit, and give sir one more reaction, by which the recovered can fall ill again.",
        "Play voter. What happens to the borders between opinions as time goes on?",
        "Play network-sir, and lower k, the number of contacts, until the epidemic fails.",
        "Open Two worlds, and let them differ in the seed. What stays the same?",
    ],
    source: &["A built-in model names the paper behind it, in the settings below its name."],
};
