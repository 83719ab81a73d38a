//! The model that an experiment runs, and where it comes from.

use std::path::PathBuf;

use biotope_controller::sweep;
use biotope_model::lattice::{Model, Parameter, Setup};
use biotope_model::rps::{EventKind, Exponents, Rules};
use biotope_model::{Dimensions, RealParameter, SettingError};

/// What an experiment can take from other tabs.
pub(crate) struct OtherTabs {
    /// The rules of the Rock-Paper-Scissors tab.
    pub(crate) rules: Rules,
    /// The file that their species came from, if one did.
    pub(crate) dominance_file: Option<PathBuf>,
    /// The setup of the Models tab, or what must be mended there first.
    pub(crate) setup: Result<Setup, String>,
    /// The file that a model of that tab was last read from or written to, and the text that it has.
    pub(crate) model_file: Option<(PathBuf, String)>,
}

impl Default for OtherTabs {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            dominance_file: None,
            setup: Ok(Setup::new(Model::default())),
            model_file: None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    FiveArguments,
    ModelsTab,
    BuiltIn(&'static str),
}

impl Source {
    pub(super) fn all() -> Vec<Self> {
        let built_in = Model::built_in_names().map(Self::BuiltIn);
        [Self::FiveArguments, Self::ModelsTab].into_iter().chain(built_in).collect()
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::FiveArguments => "first tab's",
            Self::ModelsTab => "Models tab's",
            Self::BuiltIn(name) => name,
        }
    }

    /// What it stands for, or what must be mended first.
    pub(super) fn subject(self, others: &OtherTabs) -> Result<Subject, String> {
        Ok(match self {
            Self::FiveArguments => Subject::FiveArguments(others.rules.clone()),
            Self::ModelsTab => Subject::Model(others.setup.clone()?),
            Self::BuiltIn(name) => Subject::Model(Setup::new(Model::built_in(name).unwrap_or_default())),
        })
    }

    /// What it stands for, in a sentence or two.
    pub(super) fn remark(self, others: &OtherTabs) -> Option<String> {
        match self {
            Self::FiveArguments => (others.rules != Rules::default())
                .then(|| "With the other rules set in the Rock-Paper-Scissors tab.".into()),
            Self::ModelsTab => {
                let model = &others.setup.as_ref().ok()?.model;
                let name = model.built_in_name().map_or(model.states().join(", "), String::from);
                Some(format!("Now {name}, with the start and the space set in that tab."))
            }
            Self::BuiltIn(_) => None,
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Subject {
    FiveArguments(Rules),
    Model(Setup),
}

impl Subject {
    pub(super) fn model(&self) -> Model {
        match self {
            Self::FiveArguments(rules) => rules.setup().model,
            Self::Model(setup) => setup.model.clone(),
        }
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::FiveArguments(_) => "Rock-Paper-Scissors",
            Self::Model(setup) => setup.model.built_in_name().unwrap_or("own model"),
        }
    }

    /// Its parameters, each with the value that it has unless another is typed.
    pub(super) fn parameters(&self) -> Vec<Parameter> {
        let mut parameters = self.model().parameters().to_vec();
        for (place, parameter) in parameters.iter_mut().enumerate() {
            match self {
                Self::FiveArguments(_) => {
                    let kind = EventKind::ALL[place];
                    parameter.name = kind.name().into();
                    parameter.about = Exponents::parameter(kind).help.into();
                }
                Self::Model(setup) => parameter.value = setup.values[place],
            }
        }
        parameters
    }

    /// Reads a value of the parameter at this `place`.
    pub(super) fn parse_value(&self, place: usize, text: &str) -> Result<f64, SettingError> {
        match self {
            Self::FiveArguments(_) => Exponents::parameter(EventKind::ALL[place]).parse(text),
            Self::Model(setup) => {
                let name = format!("a value of {}", setup.model.parameters()[place].name);
                let any = RealParameter { name: "", help: "", min: -1e12, max: 1e12 };
                any.parse(text).map_err(|_| SettingError::must_be(&name, "a number from -1e12 to 1e12", text))
            }
        }
    }

    pub(super) fn parse_size(&self, text: &str) -> Result<Dimensions, SettingError> {
        match self {
            Self::FiveArguments(_) => sweep::parse_size(text),
            Self::Model(_) => biotope_model::lattice::parse_size(text),
        }
    }

    /// The only size that it can have, if it starts from given cells or has a map.
    pub(super) fn size_of_files(&self) -> Option<Dimensions> {
        if let Self::Model(setup) = self { setup.size_of_files() } else { None }
    }

    /// Whether it runs on a network, which has no size to choose.
    pub(super) fn is_network(&self) -> bool {
        matches!(self, Self::Model(setup) if setup.network.is_some())
    }
}
