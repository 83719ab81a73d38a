//! What the Vehicles tab says of itself.

use crate::tabs::about::About;

pub(super) const ABOUT: About = About {
    what: &[
        "Vehicles steer by four genes: how much they are drawn to food and to poison, and how far they see \
         each. They eat, are harmed, and clone themselves with small errors.",
        "Nothing scores them. Those that live longer leave more clones, and so the genes of the population \
         change.",
    ],
    things_to_try: &[
        "Press Play, raise the speed, and watch the plots of the genes. Which gene changes first?",
        "Click a vehicle to follow it, and tick Debug layer to see what it sees.",
        "Set Mutation to 0. Does the population still adapt?",
        "Choose Add poison, and lay a wall of it across the field.",
    ],
    source: &["The rules are set out in full in docs/vehicles.md, in Biotope's manual."],
};
