//! Biotope's speed and memory, each beside its baseline in one run. Name parts to run only those:
//! `cargo bench -p biotope -- engines`.

mod answers;
mod auto;
mod browser;
mod commands;
mod contest;
mod engines;
mod estimates;
mod flood;
mod laboratory;
mod large;
mod life;
mod live;
mod models;
mod python;
#[path = "../../../model/tests/rps/reference.rs"]
mod reference;
mod spaces;
mod surroundings;
mod vehicles;
mod view;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
type Part = (&'static str, fn() -> Outcome);

const PARTS: &[Part] = &[
    ("engines", engines::run),
    ("models", models::run),
    ("surroundings", surroundings::run),
    ("batches", surroundings::batches),
    ("large", large::run),
    ("spaces", spaces::run),
    ("auto", auto::run),
    ("sweep", commands::sweep),
    ("measures", commands::measures),
    ("averages", commands::averages),
    ("python", python::run),
    ("browser", browser::run),
    ("live", live::run),
    ("laboratory", laboratory::run),
    ("answers", answers::run),
    ("memory", commands::memory),
    ("estimates", estimates::run),
    ("life", life::run),
    ("flood", flood::run),
    ("vehicles", vehicles::run),
];

fn main() -> Outcome {
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |(name, _): &&Part| named.is_empty() || named.iter().any(|word| word == name);
    PARTS.iter().filter(wanted).try_for_each(|(_, run)| run())
}
