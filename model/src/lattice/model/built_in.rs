//! The models that come with Biotope. Each is an ordinary model file in `built_in/`.

use super::Model;
use super::file::names;
use crate::setting_error::{SettingError, quoted};

/// A model's name and its file.
type File = (&'static str, &'static str);

/// Each field with its models, in the order in which they are listed.
const FIELDS: [(&str, &[File]); 5] = [
    (
        "Rock-Paper-Scissors",
        &[
            ("may-leonard", include_str!("built_in/may-leonard.toml")),
            ("lizard-spock", include_str!("built_in/lizard-spock.toml")),
            ("cyclic", include_str!("built_in/cyclic.toml")),
            ("weakest", include_str!("built_in/weakest.toml")),
            ("mutation", include_str!("built_in/mutation.toml")),
            ("kerr", include_str!("built_in/kerr.toml")),
            ("alliances", include_str!("built_in/alliances.toml")),
            ("disease", include_str!("built_in/disease.toml")),
            ("flight", include_str!("built_in/flight.toml")),
        ],
    ),
    (
        "Ecology and epidemics",
        &[
            ("predator-prey", include_str!("built_in/predator-prey.toml")),
            ("contact", include_str!("built_in/contact.toml")),
            ("habitat", include_str!("built_in/habitat.toml")),
            ("sir", include_str!("built_in/sir.toml")),
            ("drylands", include_str!("built_in/drylands.toml")),
            ("forest-fire", include_str!("built_in/forest-fire.toml")),
        ],
    ),
    (
        "Games and opinions",
        &[
            ("dilemma", include_str!("built_in/dilemma.toml")),
            ("snowdrift", include_str!("built_in/snowdrift.toml")),
            ("public-goods", include_str!("built_in/public-goods.toml")),
            ("nowak-may", include_str!("built_in/nowak-may.toml")),
            ("voter", include_str!("built_in/voter.toml")),
            ("majority-vote", include_str!("built_in/majority-vote.toml")),
        ],
    ),
    (
        "Physics and chemistry",
        &[
            ("ising", include_str!("built_in/ising.toml")),
            ("potts", include_str!("built_in/potts.toml")),
            ("kawasaki", include_str!("built_in/kawasaki.toml")),
            ("zgb", include_str!("built_in/zgb.toml")),
            ("tasep", include_str!("built_in/tasep.toml")),
            ("excitable", include_str!("built_in/excitable.toml")),
        ],
    ),
    (
        "Networks",
        &[
            ("network-sir", include_str!("built_in/network-sir.toml")),
            ("network-sis", include_str!("built_in/network-sis.toml")),
            ("small-world-rps", include_str!("built_in/small-world-rps.toml")),
            ("death-birth", include_str!("built_in/death-birth.toml")),
        ],
    ),
];

fn files() -> impl Iterator<Item = File> {
    FIELDS.into_iter().flat_map(|(_, files)| files.iter().copied())
}

impl Model {
    /// The names of the built-in models.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        files().map(|(name, _)| name)
    }

    /// The built-in models by field: the name of each, such as "Games and opinions", with those of its models.
    pub fn built_in_fields() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
        FIELDS.into_iter().map(|(field, files)| (field, files.iter().map(|&(name, _)| name).collect()))
    }

    /// Its name, if it is a built-in model.
    pub fn built_in_name(&self) -> Option<&'static str> {
        name_among(files(), self.text())
    }

    /// The built-in model called `name`, in any letter case.
    pub fn built_in(name: &str) -> Result<Self, SettingError> {
        let Some((name, text)) = files().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())) else {
            let known = Vec::from_iter(Self::built_in_names());
            let nearest = names::suggestion(name, &known);
            return Err(SettingError::new(format!(
                "there is no built-in model {}{nearest}: choose from {}",
                quoted(name),
                known.join(", ")
            )));
        };
        Self::parse(text).map_err(|error| SettingError::new(format!("in the built-in model {name}, {error}")))
    }
}

/// A checkout on Windows may give the files other line ends than a model's text has.
fn name_among(
    mut files: impl Iterator<Item = (&'static str, impl AsRef<str>)>,
    text: &str,
) -> Option<&'static str> {
    files.find(|(_, file)| file.as_ref().lines().eq(text.lines())).map(|(name, _)| name)
}

impl Default for Model {
    /// The first of the built-in models.
    fn default() -> Self {
        Self::parse(FIELDS[0].1[0].1).unwrap_or_else(|_| unreachable!("a test reads every built-in model"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lattice::{Settings, Setup};

    fn models() -> impl Iterator<Item = Model> {
        Model::built_in_names().map(|name| Model::built_in(name).unwrap())
    }

    #[test]
    fn every_model_has_rates_and_a_start_at_its_own_values_and_at_each_end_of_each_slider() {
        for model in models() {
            let usual: Vec<f64> = model.parameters().iter().map(|parameter| parameter.value).collect();
            let settings = |values| Settings::new(Setup { values, ..Setup::new(model.clone()) }).unwrap();
            assert!(!settings(usual.clone()).process().channels().all.is_empty(), "{}", model.about());
            for (place, parameter) in model.parameters().iter().enumerate() {
                for end in [parameter.min, parameter.max] {
                    let mut values = usual.clone();
                    values[place] = end.unwrap();
                    settings(values);
                }
            }
        }
    }

    #[test]
    fn a_file_with_the_line_ends_of_windows_keeps_its_name() {
        let (name, file) = FIELDS[0].1[0];
        let file = Vec::from_iter(file.lines()).join("\r\n") + "\r\n";
        assert_eq!(name_among([(name, &file)].into_iter(), Model::parse(&file).unwrap().text()), Some(name));
    }

    #[test]
    fn every_parameter_changes_the_rates_or_the_start() {
        for model in models() {
            let meaning = |values: &[f64]| {
                let settings =
                    Settings::new(Setup { values: values.into(), ..Setup::new(model.clone()) }).unwrap();
                (
                    settings.process().rates,
                    settings.shares_of_random_start().to_vec(),
                    settings.space().drawing,
                )
            };
            let usual: Vec<f64> = model.parameters().iter().map(|parameter| parameter.value).collect();
            for (place, parameter) in model.parameters().iter().enumerate() {
                let mut values = usual.clone();
                values[place] =
                    parameter.max.filter(|&max| max != parameter.value).or(parameter.min).unwrap();
                assert_ne!(meaning(&values), meaning(&usual), "{}", parameter.name);
            }
        }
    }
}
