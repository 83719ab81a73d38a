//! A plan to and from its stored settings, and what follows from those: its fingerprint, and how two sweeps differ.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use biotope_model::lattice::{Measuring, Model, NetworkChoice};
use biotope_model::rps::{Community, Rules};
use biotope_model::{Seed, SettingError, Turn};
use serde_json::Value;

use super::checked::Plan;
use super::extension::Extent;
use super::point::Point;
use super::request::{Rates, Request};
use super::stored_request::{Stored, StoredExtent, StoredStart, parse_sizes, size_names};
use crate::arguments::TURNS;
use crate::text;

/// Earlier versions have no `engines`, and their rows no batches.
const FIRST_WITH_ENGINES: u64 = 3;

impl Stored {
    pub(crate) fn of(plan: &Plan) -> Self {
        let extent = |Extent { sizes, lists, runs }: &Extent| StoredExtent {
            size: size_names(sizes),
            values: lists.clone(),
            runs: *runs,
        };
        let consecutive_runs: Vec<Option<u64>> = plan.points.iter().map(Point::consecutive_runs).collect();
        Self {
            biotope: env!("CARGO_PKG_VERSION").into(),
            earlier: plan.earlier.iter().map(extent).collect(),
            batch_column: plan.schema.has_batches,
            model_name: plan.request.model_name.clone(),
            fingerprint: plan.inherited_fingerprint,
            engines: plan.points.iter().map(|point| point.settings.engine().to_string()).collect(),
            consecutive_runs: if consecutive_runs.iter().any(Option::is_some) {
                consecutive_runs
            } else {
                Vec::new()
            },
            ..Self::of_request(&plan.request)
        }
    }

    pub(crate) fn plan(mut self) -> Result<Plan, SettingError> {
        let is_of_0_1 = self.version < FIRST_WITH_ENGINES;
        if is_of_0_1 {
            self.fingerprint = Some(Self { earlier: Vec::new(), ..self.clone() }.lasting().crc());
            // A number such as 1e4 was an expression there.
            if let Some(Ok(turns)) = self.turns_formula.as_deref().map(|formula| TURNS.parse(formula)) {
                (self.turns, self.turns_formula) = (Some(turns), None);
            }
        }
        let (rates, community) = match self.model {
            Some(text) => {
                let model = if is_of_0_1 { Model::stored_by_0_1(&text) } else { Model::parse(&text) }
                    .map_err(|error| SettingError::new(format!("in its model, {error}")))?;
                if self.set.len() != model.parameters().len() {
                    return Err(SettingError::new(
                        "'set' must have a list for each of the model's parameters",
                    ));
                }
                (Rates::Model(model, self.set), Community::default())
            }
            None if self.mobility.is_empty() => (
                Rates::Exponents([self.swap, self.repr, self.selc]),
                Community::new(self.species, self.dominance)?,
            ),
            None => (Rates::Mobilities(self.mobility), Community::new(self.species, self.dominance)?),
        };
        let measuring = Measuring {
            measures: self.measure.iter().map(|name| name.parse()).collect::<Result<_, _>>()?,
            correlation: self.correlation,
            spectrum: self.spectrum,
            patches: self.patches,
            cells: false,
        };
        let mut request = Request {
            radius: self.radius.unwrap_or(1),
            network: None,
            maps: Vec::new(),
            model_name: self.model_name.map(|name| text::path(Path::new(&name))),
            measuring,
            every: self.every.map(|every| every.parse()).transpose()?,
            burn_in: self.burn_in,
            survivors: self.survivors,
            keeps_series: Some(!self.no_series),
            sizes: parse_sizes(&self.size)?,
            rates,
            turns_formula: self.turns_formula,
            start: self.start.map(StoredStart::start).transpose()?.unwrap_or_default(),
            until: self.until.map(|until| until.parse()).transpose()?,
            runs: self.runs,
            turns: self.turns.map(Turn),
            seed: Some(Seed(self.seed)),
            engine: self.engine.parse()?,
            rules: Rules::new(community, self.neighbourhood.parse()?, self.edge.parse()?),
            shard: self.shard.parse()?,
        };
        let mut setup = request.setup();
        setup.network =
            self.network.map(|text| setup.model.network_recipe(&text)).transpose()?.map(NetworkChoice::Drawn);
        if let Some(space) = self.space {
            let damaged = |why: String| SettingError::new(format!("its network or maps are damaged: {why}"));
            let bytes = BASE64_STANDARD.decode(space).map_err(|error| damaged(error.to_string()))?;
            setup.read_space(&mut &bytes[..]).map_err(|error| damaged(error.to_string()))?;
        }
        request = request.in_space_of(setup);
        let mut plan = Plan::new(if is_of_0_1 { request.stored_by_0_1()? } else { request })?;
        plan.inherited_fingerprint = self.fingerprint;
        let whole = Extent::of(&plan.request);
        for StoredExtent { size, values, runs } in self.earlier {
            let extent = Extent { sizes: parse_sizes(&size)?, lists: values, runs };
            if !extent.lies_within(&whole) {
                return Err(SettingError::new("each of 'earlier' must be a part of the sweep"));
            }
            plan.earlier.push(extent);
        }
        plan.schema.set_last_columns(self.batch_column);
        if is_of_0_1 {
            for point in &mut plan.points {
                let (engine, dealing) = point.settings.engine_of_version_1(point.turns);
                point.set_engine(engine, Some(dealing.lanes()))?;
            }
            return Ok(plan);
        }
        if self.engines.len() != plan.points.len() {
            return Err(SettingError::new("'engines' must have one for each point"));
        }
        for (index, (point, engine)) in plan.points.iter_mut().zip(self.engines).enumerate() {
            point.set_engine(engine.parse()?, self.consecutive_runs.get(index).copied().flatten())?;
        }
        Ok(plan)
    }
}

/// A checksum that a sweep keeps however it is extended, and that other sweeps and shards do not share.
pub(crate) fn fingerprint(plan: &Plan) -> u32 {
    let own = || {
        Stored { batch_column: plan.schema.has_batches, ..Stored::of_request(&plan.request).lasting() }.crc()
    };
    plan.inherited_fingerprint.unwrap_or_else(own)
}

/// What keeps `here` from being `there` or an extension of it, if anything does.
pub(crate) fn obstacle(there: &Plan, here: &Plan) -> Option<String> {
    let asked = |plan: &Plan| Stored::of_request(&plan.request);
    if let Some(difference) = first_difference(asked(there).lasting(), asked(here).lasting()) {
        return Some(difference);
    }
    let [there_extent, here_extent] = [there, here].map(|plan| Extent::of(&plan.request));
    if there_extent.lies_within(&here_extent) {
        return None;
    }
    // More runs are no obstacle, and must not be named as one.
    let runs = there_extent.runs.min(here_extent.runs);
    let difference = first_difference(asked(there), Stored { runs, ..asked(here) })?;
    Some(format!("{difference}. An extension keeps all the runs and values"))
}

/// The first setting in which the requests of two plans differ, as "runs is 10 there and 20 here".
pub(crate) fn difference(there: &Plan, here: &Plan) -> Option<String> {
    first_difference(Stored::of_request(&there.request), Stored::of_request(&here.request))
}

/// Each setting by its key, and the values of each of a model's parameters by its name.
fn by_name(mut stored: Stored) -> Value {
    let model = stored.model.as_deref().and_then(|text| Model::parse(text).ok());
    let lists = std::mem::take(&mut stored.set);
    let mut settings = serde_json::to_value(stored).unwrap_or_default();
    for (parameter, list) in model.iter().flat_map(Model::parameters).zip(lists) {
        settings[format!("the parameter {}", parameter.name)] = list.into();
    }
    settings
}

fn first_difference(there: Stored, here: Stored) -> Option<String> {
    const LONGEST_SHOWN: usize = 80;
    if there.model != here.model {
        return Some("the model's file is not the same there and here".into());
    }
    if there.space != here.space {
        return Some("the network or the maps are not the same there and here".into());
    }
    let [there, here] = [there, here].map(by_name);
    let mut names = there.as_object()?.keys().chain(here.as_object()?.keys());
    let name = names.find(|&name| there[name] != here[name])?;
    let show = |value: &Value| match value.to_string().replace('"', "").replace(',', " ") {
        text if ["null", "[]"].contains(&text.as_str()) => "not given".into(),
        text if text.chars().count() > LONGEST_SHOWN => {
            text.chars().take(LONGEST_SHOWN).chain(['…']).collect()
        }
        text => text,
    };
    Some(format!("{name} is {} there and {} here", show(&there[name]), show(&here[name])))
}
