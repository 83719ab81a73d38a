//! What the Race tab says of itself.

use crate::tabs::about::About;

pub(super) const ABOUT: About = About {
    what: &[
        "You and a rival each run a Pokémon over a track of obstacles. The aim is to finish together, not \
         first.",
        "Each obstacle tests strength, dexterity or intelligence, and takes less time after others of its \
         kind. Some of the rival's obstacles are hidden.",
    ],
    things_to_try: &[
        "On easy, work out the rival's least and greatest possible time before you build your track.",
        "Use the first round's score to narrow down what is hidden.",
        "Does a Pokémon with even attributes make the game easier than one with uneven ones?",
    ],
    source: &[
        "The rules are set out in full in docs/race.md, in Biotope's manual. The built-in roster's numbers \
         are Biotope's own.",
    ],
};
