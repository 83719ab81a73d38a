//! What the Race tab says of itself.

use crate::tabs::about::About;

pub(super) const ABOUT: About = About {
    what: &[
        "You and a rival each run a Pokémon over a track of obstacles. The aim is to finish together, not \
         first.",
        "Each obstacle tests strength, dexterity or intelligence, and takes less time after others of its \
         kind. You build your first track before you see the rival's, and its time stays the same in \
         every round.",
    ],
    things_to_try: &[
        "On Easy, build FFD and then FDF. Why do the same obstacles take different times?",
        "Before your first track, read the rival's attributes. What are the least and the most time that \
         it could take?",
        "After a race, work out the hidden obstacles from the rival's total. Is there only one answer?",
        "Let the class play Impossible with random tracks, and count the wins. Then do the same on Exact.",
        "On Exact, press Last track in round 2, and change one obstacle at a time until the times are \
         equal.",
    ],
    source: &["The rules, and how often luck wins, are in docs/race.md, in Biotope's manual. The built-in \
         roster's numbers are Biotope's own."],
};
