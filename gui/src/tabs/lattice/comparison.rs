//! The one setting in which a second world differs from the first.

use biotope_controller::arguments::Field;
use biotope_controller::lattice::parse_value;
use biotope_model::lattice::{self, Edge, Neighbourhood, Settings, Setup};
use biotope_model::{Dimensions, SettingError};
use eframe::egui::Ui;

use super::plan::Second;
use super::slider::ParameterSlider;
use super::start_choice::{Layout, StartChoice};
use crate::tabs::choice::parse_named;
use crate::widgets::fields;

/// The option that asks for a second world.
pub(crate) const VERSUS: Field = Field::new(
    "versus",
    "DIFFERENCE",
    "A second world, which differs in set=NAME=X, size=WxH, neighbourhood=KIND, edge=KIND, start=KIND or seed=next",
);
/// The starts that it can name.
const STARTS: [(Layout, &str); 4] = [
    (Layout::Random, "random"),
    (Layout::Stripes, "stripes"),
    (Layout::Sectors, "sectors"),
    (Layout::Dot, "dot"),
];

/// The label of the row with the second world's value.
pub(super) const RIGHT_WORLD: &str = "Right world";
const RIGHT_WORLD_ROW: [&str; 2] = [RIGHT_WORLD, "The left world has the value that is set above"];
const NEIGHBOURHOODS: &[Neighbourhood] =
    &[Neighbourhood::VonNeumann, Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::All];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    /// By its place in the model's list.
    Parameter(usize),
    Size,
    Neighbourhood,
    Edge,
    Start,
    Seed,
}

/// A setting, with the second world's value of it.
#[derive(Clone)]
enum Difference {
    Parameter { place: usize, name: String, text: String },
    Size(String),
    Neighbourhood(Neighbourhood),
    Edge(Edge),
    Start(Layout),
    Seed,
}

#[derive(Clone, Default)]
pub(crate) struct Comparison(Option<Difference>);

pub(super) fn neighbours_name(neighbourhood: Neighbourhood, is_cube: bool) -> &'static str {
    match neighbourhood {
        Neighbourhood::VonNeumann if is_cube => "6, von Neumann",
        Neighbourhood::Moore if is_cube => "26, Moore",
        Neighbourhood::VonNeumann => "4, von Neumann",
        Neighbourhood::Moore => "8, Moore",
        Neighbourhood::Hexagonal => "6, hexagonal",
        Neighbourhood::All => "all, well mixed",
    }
}

impl Difference {
    /// It begins with a value unlike that of the `first` world.
    fn new(setting: Setting, first: &Setup, sliders: &[ParameterSlider]) -> Self {
        match setting {
            Setting::Parameter(place) => Self::Parameter {
                place,
                name: sliders[place].name.clone(),
                text: sliders[place].unlike(first.values[place]),
            },
            Setting::Size => {
                let [width, height, depth] = first.size.sides().map(|side| side.div_ceil(2));
                Self::Size(Dimensions { width, height, depth }.typed())
            }
            Setting::Neighbourhood if first.neighbourhood == Neighbourhood::All => {
                Self::Neighbourhood(Neighbourhood::VonNeumann)
            }
            Setting::Neighbourhood => Self::Neighbourhood(Neighbourhood::All),
            Setting::Edge => Self::Edge(if first.edge == Edge::Wall { Edge::Torus } else { Edge::Wall }),
            Setting::Start if first.start == lattice::Start::Random => Self::Start(Layout::Sectors),
            Setting::Start => Self::Start(Layout::Random),
            Setting::Seed => Self::Seed,
        }
    }

    fn setting(&self) -> Setting {
        match self {
            Self::Parameter { place, .. } => Setting::Parameter(*place),
            Self::Size(_) => Setting::Size,
            Self::Neighbourhood(_) => Setting::Neighbourhood,
            Self::Edge(_) => Setting::Edge,
            Self::Start(_) => Setting::Start,
            Self::Seed => Setting::Seed,
        }
    }
}

impl Comparison {
    /// Reads a value of [`VERSUS`].
    pub(super) fn parse(text: &str, sliders: &[ParameterSlider]) -> Result<Self, SettingError> {
        let (setting, value) = text.split_once('=').unwrap_or((text, ""));
        let difference = match (setting, value.split_once('=')) {
            ("set", Some((name, text))) => {
                let names = Vec::from_iter(sliders.iter().map(|slider| slider.name.as_str()));
                let place = names.iter().position(|&known| known == name);
                let allowed = format!("one of the model's: {}", names.join(", "));
                let place = place.ok_or_else(|| SettingError::must_be("the parameter", &allowed, name))?;
                parse_value(name, text)?;
                Difference::Parameter { place, name: name.into(), text: text.into() }
            }
            ("size", _) => lattice::parse_size(value).map(|_| Difference::Size(value.into()))?,
            ("neighbourhood", _) => Difference::Neighbourhood(value.parse()?),
            ("edge", _) => Difference::Edge(value.parse()?),
            ("start", _) => Difference::Start(parse_named("the second world's start", &STARTS, value)?),
            ("seed", _) if value == "next" => Difference::Seed,
            _ => {
                let allowed = "set=NAME=X, size=WxH, neighbourhood=KIND, edge=KIND, start=KIND or seed=next";
                return Err(SettingError::must_be("the second world's difference", allowed, text));
            }
        };
        Ok(Self(Some(difference)))
    }

    /// The one in which the `right` world differs from the `left`.
    pub(super) fn between(
        left: &Setup,
        right: &Setup,
        has_next_seed: bool,
        sliders: &[ParameterSlider],
    ) -> Self {
        let parameter = (0..sliders.len()).find(|&place| left.values.get(place) != right.values.get(place));
        Self(Some(match parameter.zip(parameter.and_then(|place| right.values.get(place))) {
            _ if has_next_seed => Difference::Seed,
            Some((place, &value)) => Difference::Parameter {
                place,
                name: sliders[place].name.clone(),
                text: fields::number_text(value),
            },
            None if left.neighbourhood != right.neighbourhood => {
                Difference::Neighbourhood(right.neighbourhood)
            }
            None if left.edge != right.edge => Difference::Edge(right.edge),
            None if left.start != right.start => Difference::Start(StartChoice::of(&right.start).layout),
            None => Difference::Size(right.size.typed()),
        }))
    }

    /// The value of [`VERSUS`] that asks for it, if there is a second world.
    pub(super) fn to_text(&self) -> Option<String> {
        Some(match self.0.as_ref()? {
            Difference::Parameter { name, text, .. } => format!("set={name}={text}"),
            Difference::Size(text) => format!("size={text}"),
            Difference::Neighbourhood(neighbourhood) => format!("neighbourhood={neighbourhood}"),
            Difference::Edge(edge) => format!("edge={edge}"),
            Difference::Start(layout) => format!("start={}", STARTS.iter().find(|(it, _)| it == layout)?.1),
            Difference::Seed => "seed=next".into(),
        })
    }

    pub(super) fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// Follows a model that has been edited. A parameter that it no longer has leaves one world.
    pub(crate) fn follow(&mut self, sliders: &[ParameterSlider]) {
        if let Some(Difference::Parameter { place, name, .. }) = &mut self.0 {
            match sliders.iter().position(|slider| slider.name == *name) {
                Some(found) => *place = found,
                None => self.0 = None,
            }
        }
    }

    /// The world beside `first`, whose start is `cells`.
    pub(super) fn second(
        &self,
        first: &Settings,
        cells: &StartChoice,
    ) -> Result<Option<Second>, SettingError> {
        let Some(difference) = &self.0 else { return Ok(None) };
        let left = first.setup();
        let mut right = left.clone();
        let differences = match difference {
            Difference::Size(_) | Difference::Neighbourhood(_) | Difference::Edge(_)
                if first.is_network() =>
            {
                return Err(SettingError::new(
                    "two networks can differ in a parameter, the start or the seed",
                ));
            }
            Difference::Parameter { place, name, text } => {
                if left.map_of(*place).is_some() {
                    left.check_used(*place)?;
                }
                right.values[*place] = parse_value(name, text)?;
                [left, &right].map(|setup| format!("{name} = {}", fields::number_text(setup.values[*place])))
            }
            Difference::Size(text) => {
                right.size = lattice::parse_size(text)?;
                [left, &right].map(|setup| setup.size.to_string())
            }
            Difference::Neighbourhood(neighbourhood) => {
                right.neighbourhood = *neighbourhood;
                [left, &right].map(|setup| {
                    format!("Neighbours: {}", neighbours_name(setup.neighbourhood, setup.size.depth > 1))
                })
            }
            Difference::Edge(edge) => {
                right.edge = *edge;
                [left, &right].map(|setup| format!("Edge: {}", setup.edge))
            }
            Difference::Start(layout) => {
                right.start = cells.start_as(*layout, &left.model)?;
                [cells.layout, *layout].map(|layout| format!("Start: {}", cells.name(layout)))
            }
            Difference::Seed => ["This seed".into(), "The next seed".into()],
        };
        let has_next_seed = difference.setting() == Setting::Seed;
        Ok(Some(Second { settings: Settings::new(right)?, has_next_seed, differences }))
    }

    /// The row that chooses the setting.
    pub(super) fn setting_row(&mut self, ui: &mut Ui, first: &Setup, sliders: &[ParameterSlider]) {
        let others = [Setting::Size, Setting::Neighbourhood, Setting::Edge, Setting::Start, Setting::Seed];
        let settings = (0..sliders.len()).map(Setting::Parameter).chain(others);
        let choices: Vec<_> = [None].into_iter().chain(settings.map(Some)).collect();
        let name = |choice| match choice {
            None => "no second world".into(),
            Some(Setting::Parameter(place)) => sliders[place].name.clone(),
            Some(Setting::Size) => "size".into(),
            Some(Setting::Neighbourhood) => "neighbours".into(),
            Some(Setting::Edge) => "edge".into(),
            Some(Setting::Start) => "start".into(),
            Some(Setting::Seed) => "seed".into(),
        };
        let before = self.0.as_ref().map(Difference::setting);
        let mut chosen = before;
        let row = ["Differ in", "Two worlds run in step, with the same seed, and differ in this alone"];
        fields::choice_row(ui, row, &mut chosen, &choices, name);
        if chosen != before {
            self.0 = chosen.map(|setting| Difference::new(setting, first, sliders));
        }
    }

    pub(super) fn is_of_parameter(&self) -> bool {
        matches!(self.0, Some(Difference::Parameter { .. }))
    }

    /// The row with the second world's value.
    pub(super) fn value_row(
        &mut self,
        ui: &mut Ui,
        sliders: &[ParameterSlider],
        cells: &StartChoice,
        is_cube: bool,
        is_stopped: bool,
    ) {
        match &mut self.0 {
            None | Some(Difference::Seed) => {}
            Some(Difference::Parameter { place, text, .. }) => {
                sliders[*place].row(ui, RIGHT_WORLD, text, is_stopped);
            }
            Some(Difference::Size(text)) => drop(fields::text_row(ui, RIGHT_WORLD, "Width x height", text)),
            Some(Difference::Neighbourhood(chosen)) => {
                fields::choice_row(ui, RIGHT_WORLD_ROW, chosen, NEIGHBOURHOODS, |it| {
                    neighbours_name(it, is_cube).into()
                });
            }
            Some(Difference::Edge(chosen)) => {
                fields::choice_row(ui, RIGHT_WORLD_ROW, chosen, &[Edge::Torus, Edge::Wall], |it| {
                    it.to_string()
                });
            }
            Some(Difference::Start(chosen)) => {
                fields::choice_row(ui, RIGHT_WORLD_ROW, chosen, Layout::PLAIN, |it| cells.name(it).into());
            }
        }
    }
}
