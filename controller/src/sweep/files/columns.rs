//! Finding a sweep's columns in the header of a file.

use biotope_model::lattice::Measure;
use biotope_model::rps::{Community, SPECIES, Species};
use biotope_model::{FormatError, Row, SettingError};

use crate::sweep::plan::schema::{
    AVERAGE_ENDINGS, BATCH, BURN_IN, CELLS, DEPTH, EXTINCTION_ENDING, STOPPED, SWEEP, Schema, TIMES,
};

/// The five arguments' header, in a message.
pub(crate) const OUTLINE: &str =
    "xdim,ydim,swap,repr,selc,engine,seed,run,turn,empty,…,first_extinction,mobility";
const MODEL_OUTLINE: &str =
    "xdim,ydim,PARAMETERS…,engine,seed,run,turn,STATES…,first_extinction,fixation,SPECIES_extinction…";

pub(crate) fn is_header(row: &Row) -> bool {
    row.fields.iter().any(|name| name.eq_ignore_ascii_case("xdim"))
}

/// Whether `field` has no value, as we or R or pandas write that.
pub(crate) fn is_blank(field: &str) -> bool {
    ["", "NA", "NaN", "nan"].contains(&field)
}

/// The columns of a file, found by name. Others are let be.
pub(crate) struct Columns {
    pub(crate) schema: Schema,
    /// Where each of the schema's columns stands.
    pub(crate) places: Vec<usize>,
}

impl Columns {
    /// `first` is the row below `header`. `known` is the schema that the sweep's settings or its
    /// other files have told, which gives the order of the states.
    pub(crate) fn find(
        header: &Row,
        first: Option<&Row>,
        known: Option<&Schema>,
    ) -> Result<Self, FormatError> {
        let names = Names(&header.fields);
        let columns = |schema: Schema, outline| {
            let places =
                schema.columns().iter().map(|name| names.require(name, outline)).collect::<Result<_, _>>()?;
            Ok(Self { schema, places })
        };
        let found: Result<Self, SettingError> = if names.are_of_a_model_file() {
            let as_known = known.filter(|known| known.has_extinctions);
            match as_known.map(|known| columns(known.clone(), MODEL_OUTLINE)) {
                Some(Ok(columns)) => Ok(columns),
                _ => model_schema(names, first).and_then(|schema| columns(schema, MODEL_OUTLINE)),
            }
        } else {
            five_argument_schema(names, first, known).and_then(|schema| columns(schema, OUTLINE))
        };
        found.map_err(|error| header.error(error))
    }
}

/// The fields of a header.
#[derive(Clone, Copy)]
struct Names<'a>(&'a [String]);

impl Names<'_> {
    /// Where `wanted` stands, in any letter case and with spaces for underscores. A model's own names
    /// may differ in case alone, so the very spelling comes first.
    fn places(self, wanted: &str) -> Vec<usize> {
        let matching = |is_it: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.0.len()).filter(|&place| is_it(&self.0[place])).collect()
        };
        let lower_case = wanted.to_lowercase();
        let mut places = matching(&|name| name == wanted);
        if places.is_empty() {
            places = matching(&|name| name.to_lowercase() == lower_case);
        }
        if places.is_empty() {
            places = matching(&|name| name.to_lowercase() == lower_case.replace('_', " "));
        }
        places
    }

    fn has(self, wanted: &str) -> bool {
        !self.places(wanted).is_empty()
    }

    fn require(self, wanted: &str, outline: &str) -> Result<usize, SettingError> {
        match self.places(wanted)[..] {
            [place] => Ok(place),
            [] => Err(SettingError::new(format!(
                "the header must be {outline}, in any order, and this has no {wanted}"
            ))),
            _ => Err(twice(wanted)),
        }
    }

    fn has_extinction_of(self, state: &str) -> bool {
        let column = format!("{state}{EXTINCTION_ENDING}");
        let has_twin = self.0.iter().any(|name| name != state && name.to_lowercase() == state.to_lowercase());
        let has_column = if has_twin { self.0.contains(&column) } else { self.has(&column) };
        has_column && !state.eq_ignore_ascii_case("first")
    }

    /// The measures that have a column, with their places, from left to right.
    fn measures(self) -> Vec<(usize, Measure)> {
        let place_of = |&measure: &Measure| Some((self.places(&measure.to_string()).pop()?, measure));
        let mut found: Vec<_> = Measure::ALL.iter().filter_map(place_of).collect();
        found.sort_by_key(|&(place, _)| place);
        found
    }

    /// Where the rows have their batch and their sweep, if they do. A model's own names may be like those, but
    /// its columns are written further left, and hold numbers in the `first` row.
    fn batch_and_sweep(self, first: Option<&Row>) -> Option<[usize; 2]> {
        let sweep = self.last(SWEEP)?;
        let is_ours = first.map_or(
            !self.averages().is_empty()
                || self.0[sweep + 1..]
                    .iter()
                    .all(|name| [DEPTH, CELLS].contains(&name.trim_end_matches('_'))),
            |row| row.field(sweep).parse::<f64>().is_err(),
        );
        Some([self.last(BATCH)?, sweep]).filter(|_| is_ours)
    }

    /// Where the rows have a column of their space, if they do. It is written after their sweep.
    fn of_space(self, wanted: &str) -> Option<usize> {
        self.last(wanted).filter(|&place| self.last(SWEEP).is_some_and(|sweep| place > sweep))
    }

    /// Where the rows have their burn-in and their time averages, from left to right. That is nowhere if they have none.
    fn averages(self) -> Vec<usize> {
        let columns_of = |name: &String| {
            AVERAGE_ENDINGS.iter().map(|ending| self.last(&format!("{name}{ending}"))).collect()
        };
        let Some(burn_in) = self.last(BURN_IN) else { return Vec::new() };
        let mut places: Vec<usize> =
            self.0.iter().filter_map::<Vec<usize>, _>(columns_of).flatten().collect();
        places.extend((!places.is_empty()).then_some(burn_in));
        places.sort_unstable();
        places
    }

    /// Where the rows have their times, if they do.
    fn times(self) -> Option<[usize; 2]> {
        Some([self.last(TIMES[0])?, self.last(TIMES[1])?])
    }

    /// Where a column stands whose name gives way to a model's own.
    fn last(self, wanted: &str) -> Option<usize> {
        self.0
            .iter()
            .rposition(|name| name.trim_end_matches('_').replace(' ', "_").eq_ignore_ascii_case(wanted))
    }

    fn are_of_a_model_file(self) -> bool {
        self.has("fixation") && self.0.iter().any(|name| self.has_extinction_of(name))
    }
}

fn twice(name: &str) -> SettingError {
    SettingError::new(format!("two columns are called {name}"))
}

/// Without the model, only their places tell its parameters and states from other columns.
fn model_schema(names: Names, first: Option<&Row>) -> Result<Schema, SettingError> {
    let between = |after: &str, before: &str| {
        let places = names.require(after, MODEL_OUTLINE)? + 1..names.require(before, MODEL_OUTLINE)?;
        let found = names.0.get(places).ok_or_else(moved)?;
        found.iter().try_for_each(|name| check_name(name))?;
        Ok::<_, SettingError>(found.to_vec())
    };
    let order = ["xdim", "ydim", "engine", "seed", "run", "turn", "first_extinction", "fixation"];
    let places =
        order.map(|name| names.require(name, MODEL_OUTLINE)).into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut states = between("turn", "first_extinction")?;
    // After the extinctions come the groups' counts and the measures, and then the columns of every sweep.
    let fixation = places[order.len() - 1];
    let end = names
        .places(STOPPED)
        .pop()
        .or(names.times().map(|[first, _]| first))
        .filter(|_| names.times().is_some());
    let own = names.0.get(fixation + 1..end.unwrap_or(0)).unwrap_or_default();
    let groups: Vec<&String> = own.iter().filter(|name| names.has_extinction_of(name)).collect();
    groups.iter().try_for_each(|name| check_name(name))?;
    states.extend(groups.iter().map(|&name| name.clone()));
    let extinction_of = |state: usize| names.places(&format!("{}{EXTINCTION_ENDING}", states[state])).pop();
    let mut species: Vec<usize> =
        (0..states.len()).filter(|&state| names.has_extinction_of(&states[state])).collect();
    // Only [species] can list them in another order than that of the states.
    species.sort_by_key(|&state| extinction_of(state).filter(|_| names.times().is_some()));
    if !places.is_sorted() || species.is_empty() {
        return Err(moved());
    }
    let parameters = between("ydim", "engine")?.into();
    let is_measure = |&(place, name): &(usize, &String)| {
        let is_number = first.is_none_or(|row| {
            row.field(place).replace(',', ".").parse::<f64>().is_ok() || is_blank(row.field(place))
        });
        is_number
            && !groups.contains(&name)
            && species.iter().all(|&state| extinction_of(state) != Some(place))
    };
    let own = (fixation + 1..)
        .zip(own)
        .filter(is_measure)
        .filter_map(|(place, name)| Some((place, name.parse().ok()?)));
    let mut measures: Vec<(usize, Measure)> = own.chain(names.measures()).collect();
    measures.sort_by_key(|&(place, _)| place);
    measures.dedup();
    let measures = measures.into_iter().map(|(_, measure)| measure).collect();
    Ok(Schema {
        parameters,
        groups: groups.len(),
        states,
        species,
        measures,
        has_stopped: names.has(STOPPED),
        has_mobility: false,
        has_extinctions: true,
        has_batches: names.batch_and_sweep(first).is_some(),
        has_times: names.times().is_some(),
        has_averages: !names.averages().is_empty(),
        has_depth: names.of_space(DEPTH).is_some(),
        has_outside: names.of_space(CELLS).is_some(),
    })
}

fn moved() -> SettingError {
    SettingError::new(format!(
        "without the sweep's settings beside them, a model's columns must be in the order {MODEL_OUTLINE}"
    ))
}

/// These names go on into a summary's header, where a spreadsheet must not take them for formulas.
fn check_name(name: &str) -> Result<(), SettingError> {
    let is_plain = name.starts_with(char::is_alphabetic)
        && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if is_plain || Species::parse_name(name).is_ok() {
        return Ok(());
    }
    Err(SettingError::must_be(
        "the name of a state or parameter",
        "letters, digits or _, with a letter first",
        name,
    ))
}

fn five_argument_schema(
    names: Names,
    first: Option<&Row>,
    known: Option<&Schema>,
) -> Result<Schema, SettingError> {
    let lower_case: Vec<String> = names.0.iter().map(|name| name.to_lowercase()).collect();
    let names = Names(&lower_case);
    let fixed = OUTLINE.split(',').filter(|&name| name != "…").map(|name| names.require(name, OUTLINE));
    let mut fixed = fixed.collect::<Result<Vec<_>, _>>()?;
    let [empty, first_extinction, mobility] =
        ["empty", "first_extinction", "mobility"].map(|name| names.require(name, OUTLINE));
    let between = empty? + 1..first_extinction?;
    let mobility = mobility?;
    let holds_count = |place: usize| first.is_none_or(|row| row.field(place).parse::<f64>().is_ok());
    // A species may be called so too, but it is written before the mobility.
    let stopped = names
        .places(STOPPED)
        .pop()
        .filter(|&place| known.map_or(place > mobility && holds_count(place), |known| known.has_stopped));
    // The same goes for the measures.
    let mut measures = names.measures();
    measures.retain(|(place, measure)| {
        known.map_or(!between.contains(place), |known| known.measures.contains(measure))
    });
    fixed.extend(measures.iter().map(|&(place, _)| place));
    fixed.extend(stopped);
    fixed.extend(names.times().into_iter().flatten());
    let batch_and_sweep = names.batch_and_sweep(first);
    fixed.extend(batch_and_sweep.into_iter().flatten());
    let averages = names.averages();
    fixed.extend(&averages);
    let [depth, cells] = [(DEPTH, known.map(|it| it.has_depth)), (CELLS, known.map(|it| it.has_outside))]
        .map(|(name, is_known)| if is_known == Some(true) { names.last(name) } else { names.of_space(name) });
    fixed.extend(depth.into_iter().chain(cells));
    measures.sort_by_key(|(_, measure)| {
        known.map(|known| known.measures.iter().position(|other| other == measure))
    });

    // The species stand between `empty` and `first_extinction`. If the columns have been moved, they are
    // all others that hold a number. A wrong one among those cannot pass, since each row's counts must add up.
    let is_as_written = fixed.is_sorted() && between.len() >= 2;
    let is_species = |&place: &usize| match is_as_written {
        true => between.contains(&place),
        false => {
            !fixed.contains(&place) && holds_count(place) && Species::parse_name(&names.0[place]).is_ok()
        }
    };
    let places: Vec<usize> = (0..names.0.len()).filter(is_species).collect();
    if !(2..=SPECIES.max).contains(&(places.len() as u64)) {
        return Err(SettingError::new(format!(
            "there must be a column of counts for each of 2 to {} species, not {}",
            SPECIES.max,
            places.len()
        )));
    }
    let mut species = places
        .into_iter()
        .map(|place| Species::parse_name(&names.0[place]))
        .collect::<Result<Vec<_>, _>>()?;
    let classic = Community::default().state_names();
    let order = known.map_or(&classic, |known| &known.states);
    let rank = |name: &String| order.iter().position(|known| known == name);
    if species.iter().all(|name| rank(name).is_some()) {
        species.sort_by_key(rank);
    }
    Ok(Schema {
        measures: measures.into_iter().map(|(_, measure)| measure).collect(),
        species: (1..=species.len()).collect(),
        states: [classic[0].clone()].into_iter().chain(species).collect(),
        has_stopped: stopped.is_some(),
        has_batches: batch_and_sweep.is_some(),
        has_times: names.times().is_some(),
        has_averages: !averages.is_empty(),
        has_depth: depth.is_some(),
        has_outside: cells.is_some(),
        ..Schema::of_five_arguments(&Community::default().model())
    })
}
