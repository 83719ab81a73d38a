//! A run as a command line or a form describes it.

use biotope_model::vehicles::{Field, Item, Placement, Preset, Rates, SIDE, Settings, VEHICLES};
use biotope_model::{OutOfMemory, Seed, SettingError};

use super::Habitat;
use crate::arguments::{self, Flag, Flags};

const PRESET: Flag = Flag::new(
    "preset",
    "NAME",
    "standard, lean (the classic rates, 0.1 and 0.01) or crowd (50,000 vehicles). Other flags change it",
);
const SIZE: Flag = Flag::new("size", "WxH", "The field's width and height; 900x900 unless told");
const POPULATION: Flag = Flag::new("vehicles", "N", "How many vehicles start; 200 unless told");
const ITEMS: [Flag; 2] = [
    Flag::new("food", "N", "How much food lies there at first; 300 unless told"),
    Flag::new("poison", "N", "How much poison lies there at first; 300 unless told"),
];
const RATES: [Flag; 4] = [
    Flag::new(
        "food-rate",
        "X",
        "The odds that food appears in a turn, or several if over 1; 0.3 unless told",
    ),
    Flag::new("poison-rate", "X", "The same for poison; 0.03 unless told"),
    Flag::new("clone-rate", "X", "The odds that a vehicle clones itself in a turn; 0.005 unless told"),
    Flag::new("mutation", "X", "Each gene of a clone is its parent's times 1-X to 1+X; 0.1 unless told"),
];
const SCATTER: Flag = Flag::new("scatter", "", "Start the vehicles all over the field, not at (300, 300)");
const SEED: Flag = Flag::new("seed", "N", arguments::SEED.help);

/// The flags of the vehicles.
pub const FLAGS: &[Flag] =
    &[PRESET, SIZE, POPULATION, ITEMS[0], ITEMS[1], RATES[0], RATES[1], RATES[2], RATES[3], SCATTER, SEED];

/// All that decides a run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Start {
    /// The size, counts and rates.
    pub settings: Settings,
    /// `None` to draw one.
    pub seed: Option<Seed>,
}

impl Start {
    /// A run with these settings, and this seed or one to be drawn.
    pub fn new(settings: Settings, seed: Option<Seed>) -> Self {
        Self { settings, seed }
    }

    /// The run that `flags` ask for.
    pub fn parse(flags: &Flags) -> Result<Self, SettingError> {
        let preset = flags.parse(PRESET, str::parse::<Preset>)?.unwrap_or_default().settings();
        let size = flags.parse(SIZE, |text| arguments::size(text, [SIDE; 2]))?.unwrap_or(preset.size());
        let vehicles = flags.parse(POPULATION, |text| VEHICLES.parse(text))?.unwrap_or(preset.vehicles());
        let [food, poison] = [Item::Food, Item::Poison].map(|item| {
            let given = flags.parse(ITEMS[item as usize], |text| item.count_parameter(size).parse(text));
            given.map(|given| given.unwrap_or(preset.count(item)))
        });
        let mut rates = preset.rates().values();
        for ((rate, flag), parameter) in rates.iter_mut().zip(RATES).zip(Rates::PARAMETERS) {
            *rate = flags.parse(flag, |text| parameter.parse(text))?.unwrap_or(*rate);
        }
        let placement = if flags.has(SCATTER) { Placement::Scattered } else { preset.placement() };
        let settings = Settings::new(size, vehicles, [food?, poison?], placement, Rates::new(rates)?)?;
        Ok(Self { settings, seed: flags.parse(SEED, arguments::seed)? })
    }

    /// The world at turn 0.
    pub fn world(&self) -> Result<Habitat, OutOfMemory> {
        Field::new(self.settings, self.seed.unwrap_or_else(arguments::draw_seed)).map(Habitat::from)
    }
}
