//! What is said of a command line that is valid, but may not mean what its user thought.

use biotope_controller::arguments::Values;
use biotope_controller::lattice::{parse_value, start_file};
use biotope_controller::text::counted;
use biotope_model::lattice::{Edge, Neighbourhood, NetworkChoice};
use biotope_model::quoted;

/// `reason` completes the sentence "`option` has no effect".
pub(crate) fn no_effect(option: &str, reason: &str) -> String {
    format!("Warning: {option} has no effect {reason}.")
}

/// Says how a number with a decimal comma was read, since `0,1` could have been meant as a list.
pub(crate) fn decimal_comma(name: &str, typed: &str) -> Option<String> {
    let value = parse_value(name, typed).ok().filter(|_| typed.contains(','))?;
    Some(format!("Note: {name} {} was read as {value}.", quoted(typed)))
}

/// A note on each flag's number that has a decimal comma. A file's name may hold a comma too, and gets none.
pub(crate) fn decimal_commas(flags: &Values) -> impl Iterator<Item = String> {
    let numbers =
        flags.iter().filter(|(field, _)| !["FILE", "START", "NAME=FILE", "FILE|KIND"].contains(&field.value));
    numbers.filter_map(|(field, value)| decimal_comma(&field.flag(), &value.to_string_lossy()))
}

/// A warning for each option about a lattice's rules that means nothing beside the others.
pub(crate) fn idle_rules(
    flags: &Values,
    neighbourhood: Neighbourhood,
    edge: Edge,
    is_ring: bool,
) -> Vec<String> {
    let mut warnings = Vec::new();
    if flags.has("species") && flags.has("dominance") {
        warnings.push(no_effect("--species", "with --dominance, whose matrix gives the species"));
    }
    if flags.has("edge") && edge == Edge::Wall && neighbourhood == Neighbourhood::All {
        warnings.push(no_effect("--edge", "in a well-mixed world"));
    }
    if flags.has("neighbourhood")
        && [Neighbourhood::Moore, Neighbourhood::Hexagonal].contains(&neighbourhood)
        && is_ring
    {
        warnings.push(no_effect(
            &format!("--neighbourhood {neighbourhood}"),
            "on a ring, where a cell has two neighbours",
        ));
    }
    if flags.has("no-data") && !flags.has("map") && start_file(flags).is_none() {
        warnings.push(no_effect("--no-data", "without --map or a file as --start"));
    }
    warnings
}

/// Says which links of a network's file are not in the network, if any are not.
pub(crate) fn dropped_links(network: Option<&NetworkChoice>) -> Option<String> {
    let Some(NetworkChoice::Given(network)) = network else { return None };
    (!network.dropped().is_nothing()).then(|| {
        format!(
            "Note: {}, which leaves {}.",
            network.dropped(),
            counted(network.links().len() as u64, "link")
        )
    })
}
