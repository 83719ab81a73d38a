//! What a figure says of the model that it shows.

use biotope_model::lattice::{Edge, Neighbourhood, NetworkChoice, Setup, Start};
use biotope_model::rps::Community;

use super::status::RunStatus;
use crate::figure::file::LONGEST_SUBTITLE;
use crate::figure::labels::{number_label, symbol};

/// "sir; from a dot of infected; walls". A model that is not built in is called `model_name`, or else
/// by its species.
pub(crate) fn of_setup(setup: &Setup, model_name: Option<&str>) -> String {
    format!("{}; {}; {}", model(setup, model_name), start(setup), space(setup))
}

/// "torus", "walls, hexagonal, radius 2, a map of rain".
fn space(setup: &Setup) -> String {
    let edge = match (&setup.network, setup.neighbourhood, setup.edge) {
        (Some(NetworkChoice::Drawn(recipe)), ..) => return format!("on {recipe}"),
        (Some(NetworkChoice::Given(network)), ..) => {
            return format!("on a network of {} links", network.links().len());
        }
        (None, Neighbourhood::All, _) => "well mixed",
        (None, _, Edge::Torus) => "torus",
        (None, _, Edge::Wall) => "walls",
    };
    let mut words = vec![edge.to_owned()];
    match setup.neighbourhood {
        Neighbourhood::Moore if setup.radius == 1 && setup.size.depth == 1 => {
            words.push("8 neighbours".into())
        }
        Neighbourhood::Moore => words.push("Moore".into()),
        Neighbourhood::Hexagonal => words.push("hexagonal".into()),
        Neighbourhood::VonNeumann | Neighbourhood::All => {}
    }
    words.extend((setup.radius > 1).then(|| format!("radius {}", setup.radius)));
    words.extend(
        setup.maps.iter().map(|&(place, _)| format!("a map of {}", setup.model.parameters()[place].name)),
    );
    words.join(", ")
}

/// Two lines: the model with the parameters that count, and then the run.
pub(crate) fn of_run(status: &RunStatus, model_name: Option<&str>) -> String {
    let setup = status.settings.setup();
    let first = of_setup(setup, model_name);
    let parameters = setup.model.parameters().iter().zip(&setup.values).enumerate();
    let counting =
        parameters.filter(|&(place, _)| status.settings.depends_on(place) && setup.map_of(place).is_none());
    let values = counting
        .map(|(_, (parameter, &value))| format!("{} = {}", symbol(&parameter.name), number_label(value)));
    let values = listed(values.collect(), LONGEST_SUBTITLE.saturating_sub(first.len() + 2));
    let between = if values.is_empty() { "" } else { "; " };
    format!("{first}{between}{values}\n{}", status.identity())
}

/// As many of `items` as have `room`, and at least one.
pub(crate) fn listed(mut items: Vec<String>, room: usize) -> String {
    while items.len() > 2 && items.join(", ").chars().count() > room {
        items.truncate(items.len() - 2);
        items.push("…".into());
    }
    items.join(", ")
}

fn model(setup: &Setup, model_name: Option<&str>) -> String {
    const MOST_LETTERS: usize = 40;
    let model = &setup.model;
    let species = model.species().iter().map(|species| model.species_name(*species).into());
    match model.built_in_name().or(model_name) {
        Some(name) => name.chars().take(MOST_LETTERS).collect(),
        None if Community::of(model) == Some(Community::default()) => "Rock-Paper-Scissors".into(),
        None => format!("model of {}", listed(species.collect(), MOST_LETTERS)),
    }
}

/// "random start", "from stripes".
pub(crate) fn start(setup: &Setup) -> String {
    let name = |state: u8| &setup.model.states()[usize::from(state)];
    match &setup.start {
        Start::Random => "random start".into(),
        Start::Stripes => "from stripes".into(),
        Start::Sectors => "from sectors".into(),
        &Start::Dot(dot) => format!("from a dot of {}", name(dot)),
        &Start::DotInRandom(dot) => format!("random start with a dot of {}", name(dot)),
        &Start::DotAmong { dot, rest } if dot == rest => format!("from all {}", name(dot)),
        &Start::DotAmong { dot, rest } => format!("from a dot of {} among {}", name(dot), name(rest)),
        Start::Weights(weights) => {
            format!(
                "start by weights {}",
                Vec::from_iter(weights.iter().copied().map(number_label)).join(":")
            )
        }
        Start::Cells(_) => "from given cells".into(),
    }
}
