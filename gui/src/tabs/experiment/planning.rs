//! From a question to a sweep's plan, or to the row that is at fault.

use biotope_controller::Error;
use biotope_controller::arguments::{self, Field, Values};
use biotope_controller::lattice::Inputs;
use biotope_controller::sweep::fields::{BURN_IN, EXPONENTS, MOBILITY, RUNS, SEED, SET};
use biotope_controller::sweep::{self, Observable, Plan, Rates, Request};
use biotope_model::lattice::{EngineChoice, Settings, Setup};
use biotope_model::{Dimensions, SettingError};

use super::question::{MEASURE_LABEL, MODEL_LABEL, Question, SIZE, TURNS, Varied};
use super::range::{FIRST, SECOND, typed};
use super::subject::Subject;
use crate::widgets::layout::Verdict;

/// As many as there are colours for curves.
const MOST_SIZES: usize = 7;
const MOST_POINTS: usize = 1000;

/// A question that can be run.
#[derive(Clone)]
pub(super) struct Planned {
    pub(super) plan: Plan,
    /// The values with which a command line asks for its runs, but for those of the model.
    of_runs: Values,
    pub(super) observable: Observable,
    pub(super) subject: Subject,
    /// What it varies, in a few words.
    pub(super) varied: String,
    /// The runs at all its points together.
    pub(super) runs: u64,
}

impl Planned {
    /// The values with which a command line asks for it, but for those of the model.
    pub(super) fn values(&self) -> Values {
        measured(self.of_runs.clone(), &self.observable, &self.subject)
    }
}

/// `values`, with those that ask `subject` for `observable`.
fn measured(mut values: Values, observable: &Observable, subject: &Subject) -> Values {
    let for_measure = match subject {
        Subject::FiveArguments(_) => observable.values_for_five_arguments(),
        Subject::Model(_) => observable.values_for_model(),
    };
    values.extend(for_measure.iter().map(|(field, value)| (field, value.into())));
    values
}

/// A value that a row gives to one of the model's parameters.
struct Given<'a> {
    /// The verdict on a fault of that row.
    fault: Box<dyn Fn(SettingError) -> Verdict + 'a>,
    place: usize,
    value: f64,
}

/// What has been read of a question's rows.
#[derive(Default)]
struct Read<'a> {
    values: Values,
    given: Vec<Given<'a>>,
    points: usize,
}

pub(super) fn plan(question: &Question) -> Result<Planned, Verdict> {
    if let Some(obstacle) = &question.obstacle {
        return Err(Verdict::fault_at(MODEL_LABEL, obstacle));
    }
    let sizes = sizes(question).map_err(|error| Verdict::fault_at(SIZE.label, error))?;
    let mut read = Read { points: sizes.len().max(1), ..Read::default() };
    for size in &sizes {
        read.values.push(SIZE, size.typed());
    }
    read_parameters(question, &sizes, &mut read)?;
    read_runs(question, &mut read.values)?;

    let observable = question.observable().clone();
    let values = measured(read.values.clone(), &observable, &question.subject);
    let plan = plan_of(&question.subject, &values).map_err(|error| {
        if plan_of(&question.subject, &read.values).is_ok() {
            return Verdict::fault_at(MEASURE_LABEL, error);
        }
        let is_at_fault =
            |field: &Field| matches!(&error, Error::Setting(error) if error.field() == Some(field.name));
        if let Some(field) = [TURNS, BURN_IN].into_iter().find(is_at_fault) {
            return Verdict::fault_at(field.label, error);
        }
        fault_of_one_row(&question.subject, &sizes, &read.given).unwrap_or(Verdict::fault(error))
    })?;

    let varied = [Some(question.varied), question.second_place().map(Varied::Parameter)];
    let varied = Vec::from_iter(varied.into_iter().flatten().map(|varied| question.name_of(varied)));
    Ok(Planned {
        runs: read.points as u64 * plan.request().runs,
        plan,
        of_runs: read.values,
        observable,
        subject: question.subject.clone(),
        varied: varied.join(" and "),
    })
}

fn plan_of(subject: &Subject, values: &Values) -> Result<Plan, Error> {
    let request = match subject {
        Subject::FiveArguments(rules) => Request::parse_for_rules(rules.clone(), Inputs::default(), values)?,
        Subject::Model(setup) => Request::parse_for_setup(setup.clone(), values)?,
    };
    Ok(Plan::new(request)?)
}

/// The sizes that are asked for, ascending and each once.
fn sizes(question: &Question) -> Result<Vec<Dimensions>, SettingError> {
    let mut sizes = match question.subject.size_of_files() {
        _ if question.subject.is_network() && question.varied == Varied::Size => {
            return Err(SettingError::new(
                "a network has no size to vary: make its nodes a parameter, as in random:n:10",
            ));
        }
        _ if question.subject.is_network() => Vec::new(),
        Some(size) => vec![size],
        None => split_sizes(question.form.text(SIZE))
            .iter()
            .map(|text| question.subject.parse_size(text))
            .collect::<Result<_, _>>()?,
    };
    sizes.sort();
    sizes.dedup();
    let most = if question.varied == Varied::Size { MOST_POINTS } else { MOST_SIZES };
    if sizes.len() > most {
        return Err(SettingError::new(format!(
            "that is {} sizes, and the window draws {most} at most",
            sizes.len()
        )));
    }
    if question.varied == Varied::Size && sizes.iter().all(|size| size.cells() == sizes[0].cells()) {
        return Err(SettingError::new("to vary the size, give at least two, such as 16 32"));
    }
    Ok(sizes)
}

/// Spaces, commas and semicolons part sizes, but for spaces beside the x of a size. A blank text is one size.
fn split_sizes(text: &str) -> Vec<String> {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let mut sizes: Vec<String> = Vec::new();
    for word in text.split([',', ';']).flat_map(str::split_whitespace) {
        match sizes.last_mut() {
            Some(last) if last.ends_with(TIMES) || word.starts_with(TIMES) => last.push_str(word),
            _ => sizes.push(word.into()),
        }
    }
    if sizes.is_empty() { vec![text.into()] } else { sizes }
}

fn read_parameters<'a>(
    question: &'a Question,
    sizes: &[Dimensions],
    read: &mut Read<'a>,
) -> Result<(), Verdict> {
    let subject = &question.subject;
    let mut texts = vec![Vec::new(); question.entries.len()];
    let first = match question.varied {
        Varied::Mobility => Some((None, &question.range, &FIRST)),
        Varied::Parameter(place) => Some((Some(place), &question.range, &FIRST)),
        Varied::Size => None,
    };
    let second = question.second.as_ref().map(|(place, range)| (Some(*place), range, &SECOND));
    for (place, range, labels) in first.into_iter().chain(second) {
        let checked = range.check(labels, |text| match place {
            Some(place) => subject.parse_value(place, text),
            None => Rates::mobility_parameter(sizes).parse(text),
        })?;
        read.points *= checked.points;
        if read.points > MOST_POINTS {
            let words =
                format!("that is {} points in all, and the window draws {MOST_POINTS} at most", read.points);
            return Err(Verdict::fault_at(range.spacing_label(labels), words));
        }
        let Some(place) = place else {
            checked.texts.iter().for_each(|text| read.values.push(MOBILITY, text));
            return Ok(());
        };
        let ends = [labels.from, labels.to].into_iter().zip(checked.ends);
        read.given.extend(ends.map(|(label, value)| Given {
            fault: Box::new(move |error| Verdict::fault_at(label, error)),
            place,
            value,
        }));
        texts[place] = checked.texts;
    }
    for (place, entry) in question.entries.iter().enumerate() {
        if question.is_fixed(place) {
            let fault = |error| Verdict::fault_in(SET.name, &entry.label, error);
            let value = subject.parse_value(place, &entry.text).map_err(fault)?;
            read.given.push(Given { fault: Box::new(fault), place, value });
            let is_idle = matches!(subject, Subject::Model(setup) if setup.check_used(place).is_err());
            texts[place] = if is_idle && entry.text == typed(entry.parameter.value) {
                Vec::new()
            } else {
                vec![typed(value)]
            };
        }
        for text in &texts[place] {
            match subject {
                Subject::FiveArguments(_) => read.values.push(EXPONENTS[place], text),
                Subject::Model(_) => read.values.push(SET, format!("{}={text}", entry.parameter.name)),
            }
        }
    }
    Ok(())
}

/// Reads the turns, the burn-in, the runs and the seed.
fn read_runs(question: &Question, values: &mut Values) -> Result<(), Verdict> {
    let [turns, runs, seed] = [TURNS, RUNS, SEED].map(|field| question.form.text(field).trim());
    if !turns.is_empty() {
        values.push(TURNS, turns);
    } else if question.varied != Varied::Mobility {
        return Err(Verdict::fault_at(TURNS.label, "give the length of each run, such as 1000"));
    }
    question.steady_state.add_to(values, question.measured(), turns);
    values.push(RUNS, sweep::RUNS.parse(runs).map_err(|error| Verdict::fault_at(RUNS.label, error))?);
    values.push(SEED, arguments::seed(seed).map_err(|error| Verdict::fault_at(SEED.label, error))?);
    Ok(())
}

/// The fault that the model has by itself, or at one size, or else with one value that a row gives it.
fn fault_of_one_row(subject: &Subject, sizes: &[Dimensions], given: &[Given]) -> Option<Verdict> {
    let Subject::Model(setup) = subject else { return None };
    let error_of = |change: &dyn Fn(&mut Setup)| {
        let mut changed = setup.clone();
        changed.engine = EngineChoice::Auto;
        change(&mut changed);
        Settings::new(changed).err()
    };
    let of_size = |&size: &Dimensions| {
        error_of(&|setup| setup.size = size).map(|error| Verdict::fault_at(SIZE.label, error))
    };
    let of_value = |given: &Given| {
        error_of(&|setup| {
            setup.size = sizes.first().copied().unwrap_or(setup.size);
            setup.values[given.place] = given.value;
        })
        .map(&given.fault)
    };
    error_of(&|_| {})
        .map(|error| Verdict::fault_at(MODEL_LABEL, error))
        .or_else(|| sizes.iter().find_map(of_size))
        .or_else(|| given.iter().find_map(of_value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_parted_in_any_usual_way() {
        assert_eq!(split_sizes(" 16,32; 48 x 24 8x 8  9 ×9"), ["16", "32", "48x24", "8x8", "9×9"]);
        assert_eq!(split_sizes(" "), [" "]);
    }
}
