//! Links, fed to the loop that the controller's readers get.

#[path = "../../../../controller/tests/fuzz/campaign.rs"]
mod campaign;
#[path = "../../../../controller/tests/fuzz/mutator.rs"]
mod mutator;

use biotope_controller::arguments;

use crate::app::launch::Launch;
use crate::tabs::link::Link;

#[test]
fn links() {
    let pinned = super::links::PINNED.lines().filter_map(|line| line[1..].split('\t').next());
    campaign::fuzz(&Vec::from_iter(pinned), |input, _| {
        let fragment = String::from_utf8_lossy(input);
        let link = Link::decode(&fragment)?;
        if let Ok(again) = link.encode() {
            assert_eq!(Link::decode(&again).as_ref(), Ok(&link));
        }
        let launch = Launch::of_link(&fragment).map_err(|error| arguments::worded(&error))?;
        assert!(launch.screenshot.is_none());
        Ok(launch.tab.word.into())
    });
}
