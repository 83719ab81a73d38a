//! What the Vehicles tab says of itself.

use crate::tabs::about::About;

pub(super) const ABOUT: About = About {
    what: &[
        "Each triangle is a vehicle, and its colour is its health: see the key under the field. It loses \
         health as it goes, gains some from food, and loses more to poison.",
        "What evolves is four genes: how hard a vehicle steers towards food and towards poison, and how \
         far it sees each. No vehicle learns, and nothing scores them. A clone inherits its parent's \
         genes with small errors, and those that live longer leave more clones.",
    ],
    things_to_try: &[
        "Press Play, raise the speed, and watch the two plots of genes. Which gene changes first?",
        "Click a vehicle to see its genes, and those of its ancestors.",
        "Set Mutation to 0. Food affinity starts between -5 and 5: can it still pass 5?",
        "Run several seeds to turn 100,000. Do the vehicles flee poison, or go blind to it?",
        "Choose Add poison, and lay a wall of it across the field.",
    ],
    source: &["The rules, and what evolved in 20 runs, are in docs/vehicles.md, in Biotope's manual."],
};
