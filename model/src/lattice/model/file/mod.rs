//! The reader of model files, which `docs/reference/model-file.md` describes.

mod chemistry;
mod codes;
mod columns;
mod definitions;
mod document;
mod expressions;
mod keys;
mod migration;
pub(super) mod names;
mod parameters;
mod punctuation;
mod reactions;
mod species;
mod start;
mod states;
mod terms;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::io::Read;
use std::sync::Arc;

use super::expression::{Binding, Expression, Node};
use super::{Definition, Formula, Model, NetworkRecipe, Species, State, StateSet, Update};
use crate::format_error::FormatError;
use crate::grid::Dimensions;
use crate::lattice::space::{Edge, Neighbourhood, RADIUS, Space, parse_size};
use crate::setting_error::{SettingError, quoted};
use crate::text::decode::read_strictly;
use document::{Document, Entry};
use keys::Keys;
use terms::Terms;
use vocabulary::{Purpose, Vocabulary};

const MOST_MEGABYTES: u64 = 1;
const USUAL_SIZE: Dimensions = Dimensions { width: 200, height: 200, depth: 1 };

impl Model {
    /// Reads the text of a model file.
    ///
    /// ```
    /// use biotope_model::lattice::Model;
    ///
    /// let model = Model::parse(
    ///     r#"
    ///     states = ["empty", "grass"]
    ///     reactions = ["grass + empty -> grass + grass @ 2", "grass -> empty @ 1"]
    ///     "#,
    /// )?;
    /// assert_eq!(model.states(), ["empty", "grass"]);
    /// # Ok::<(), biotope_model::FormatError>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        Self::read(text.as_bytes())
    }

    /// Reads a model file of up to 1 MB, in UTF-8, or in UTF-16 with a byte order mark.
    pub fn read(file: impl Read) -> Result<Self, FormatError> {
        // Checkpoints and sweeps keep this text, which is the same whatever line endings the file has.
        let text = read_strictly(file, MOST_MEGABYTES, "a model")?;
        let document = Document::parse(&text)?;
        let keys = Keys::check(document.entries())?;
        let model = Self(Arc::new(definition(&text, &keys)?));
        keys.get("reactions").map_or(Ok(()), |list| reactions::refuse_idle(list, &model.0.lines))?;
        parameters::refuse_stray_keys(&keys.table("parameters")?, &model)?;
        Ok(model)
    }

    /// Where the parameter called `name` stands in [`Model::parameters`].
    pub fn parameter_place(&self, name: &str) -> Result<usize, SettingError> {
        parameters::place(self.parameters(), name)
    }

    /// Reads a drawn network such as `random:1000:k`, whose numbers may be expressions of its parameters.
    pub fn network_recipe(&self, text: &str) -> Result<NetworkRecipe, SettingError> {
        NetworkRecipe::parse(text, |number| self.parse_constant(number))
    }

    /// Whether `expression`, which [`Settings::evaluate`](crate::lattice::Settings::evaluate) takes, has the parameter at `place`.
    pub fn expression_uses(&self, expression: &str, place: usize) -> bool {
        self.parse_constant(expression).is_ok_and(|expression| expression.has(&Node::Parameter(place)))
    }

    fn parse_constant(&self, text: &str) -> Result<Expression, SettingError> {
        let terms = &Terms::default();
        let vocabulary = Vocabulary { parameters: self.parameters(), definitions: &[], terms, species: &[] };
        expressions::parse(text, vocabulary, Purpose::Constant)
    }

    /// The number of the state called `name`.
    pub fn state_named(&self, name: &str) -> Result<u8, SettingError> {
        states::named(self.states(), name)
    }

    /// The value of an expression in `N`, `L` and the parameters, with `values` for those in their
    /// order. A value that is not finite is an error.
    pub(in crate::lattice) fn evaluate(
        &self,
        text: &str,
        values: &[f64],
        space: &Space,
    ) -> Result<f64, SettingError> {
        let expression = self.parse_constant(text)?;
        if space.is_network() && expression.has(&Node::Width) {
            return Err(SettingError::new(format!(
                "{} has L, which a network lacks: N is its number of nodes",
                quoted(text)
            )));
        }
        let value = expression.constant(&Binding::new(values, space));
        if !value.is_finite() {
            return Err(SettingError::new(format!(
                "{} must be a finite number, but it is {value}{}",
                quoted(text),
                self.circumstances(values, space)
            )));
        }
        Ok(value)
    }
}

fn definition(text: &str, keys: &Keys) -> Result<Definition, FormatError> {
    let listed_states = keys.required("states", r#"["empty", "grass"]"#)?;
    let listed_reactions = keys.required("reactions", r#"["grass + empty -> grass + grass @ 1"]"#)?;

    let states = states::read(listed_states)?;
    let terms = Terms::read(&keys.table("each")?, &states)?;
    let listed_species =
        keys.get("species").map(|table| species::of_table(table, &states, &terms)).transpose()?;
    let listed_species = listed_species.unwrap_or_default();
    let members = species::states_of_each(&listed_species, keys.get("background"), &states)?;
    let parameters = parameters::read(&keys.table("parameters")?)?;
    let vocabulary =
        Vocabulary { parameters: &parameters, definitions: &[], terms: &terms, species: &listed_species };
    let definitions = definitions::read(&keys.table("define")?, vocabulary)?;
    let vocabulary = Vocabulary { definitions: &definitions, ..vocabulary };

    let is_background = |&state: &usize| !members.iter().any(|states| states.contains(state as State));
    let vacancy = (0..states.len()).find(is_background).map(|state| states[state].as_str());
    let update = choice(keys.get("update"), Update::ALL)?;
    let lines = reactions::Reader { vocabulary, vacancy, update }.read(listed_reactions)?;
    let measures = keys.table("measures")?.into_iter().map(|entry| measure(entry, vocabulary));
    let measures = measures.collect::<Result<_, _>>()?;
    columns::check(keys, &members, &lines)?;
    let labels = states::labelled(&keys.table("labels")?, states.clone())?;
    Ok(Definition {
        text: text.into(),
        about: keys.get("about").map_or(Ok(String::new()), Entry::about)?,
        update,
        reaction_names: super::reaction_names(&lines),
        lines,
        measures,
        weights: keys.get("start").map(|start| start::weights(start, &states, vocabulary)).transpose()?,
        colours: states::colours(&keys.table("colours")?, &states)?,
        codes: codes::read(&keys.table("codes")?, &states)?,
        network: keys.get("network").map(|entry| network(entry, keys, vocabulary)).transpose()?,
        radius: keys.get("radius").map_or(Ok(1), radius)?,
        size: keys.get("size").map_or(Ok(USUAL_SIZE), size)?,
        neighbourhood: choice(keys.get("neighbourhood"), Neighbourhood::ALL)?,
        edge: choice(keys.get("edge"), Edge::ALL)?,
        species_names: members
            .iter()
            .map(|&own| species_name(own, &listed_species, &states, &labels))
            .collect(),
        species: members.into_iter().map(Species).collect(),
        states: labels,
        parameters,
    })
}

/// A species that is called after its one state has that state's label.
fn species_name(
    own: StateSet,
    listed: &[(String, StateSet)],
    states: &[String],
    labels: &[String],
) -> String {
    match listed.iter().find(|(name, members)| *members == own && !states.contains(name)) {
        Some((name, _)) => name.clone(),
        None => labels[usize::from(Species(own).state())].clone(),
    }
}

fn measure(entry: Entry, vocabulary: Vocabulary) -> Result<(String, Formula), FormatError> {
    names::check("a measure's name", entry.key).map_err(|error| entry.error(error))?;
    let what = format!("the measure {}", entry.key);
    Ok((entry.key.into(), expressions::of_entry(entry, &what, vocabulary, Purpose::Measure)?))
}

fn size(entry: Entry) -> Result<Dimensions, FormatError> {
    let side = entry.as_number().map(|side| side.to_string());
    parse_size(entry.as_text().or(side.as_deref()).unwrap_or(entry.typed()))
        .map_err(|error| entry.error(error))
}

fn radius(entry: Entry) -> Result<u32, FormatError> {
    RADIUS.parse(entry.typed()).map(|radius| radius as u32).map_err(|error| entry.error(error))
}

fn network(entry: Entry, keys: &Keys, vocabulary: Vocabulary) -> Result<NetworkRecipe, FormatError> {
    if let Some(other) = ["size", "neighbourhood", "radius", "edge"].into_iter().find_map(|key| keys.get(key))
    {
        return Err(
            other.error(format!("a network has no {}: delete this key, or the key network", other.key))
        );
    }
    let number = |text: &str| expressions::parse(text, vocabulary, Purpose::Constant);
    NetworkRecipe::parse(entry.text("the network")?, number).map_err(|error| entry.error(error))
}

fn choice<T: Copy + Default + ToString>(entry: Option<Entry>, choices: &[T]) -> Result<T, FormatError> {
    let Some(entry) = entry else { return Ok(T::default()) };
    let typed = entry.as_text().unwrap_or(entry.typed());
    crate::parameter::parse_choice(&format!("the {}", entry.key), choices, typed).map_err(|error| {
        let names: Vec<String> = choices.iter().map(T::to_string).collect();
        entry.error(format!("{error}{}", names::suggestion(typed, &names)))
    })
}
