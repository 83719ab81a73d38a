//! A laboratory's plot as a PNG, an SVG or a CSV file.

use std::io::{self, Write};

use biotope_model::SettingError;
use plotters::style::RGBColor;

use super::plot::{Plot, Subject};
use super::scene::Scene;
use crate::error::Error;
use crate::figure::Axis;
use crate::figure::chart::{Chart, Line, Mark, Scale, Style, line_colour};
use crate::figure::file::{Titles, on_white};
use crate::figure::stack::Stack;
use crate::figure::ternary::{Path, Ternary};
use crate::picture::{Palette, Scheme};
use crate::store::{Destination, Kind};
use crate::worlds::lattice::caption;
use crate::worlds::lattice::measures::{self, Decimals};

/// What two worlds' columns end in.
const SIDES: [&str; 2] = ["left", "right"];

impl Scene {
    /// Writes its plot as the name of `destination` asks: `.png`, `.svg` or `.csv`. If there are two worlds,
    /// `differences` say how each differs from the other.
    pub fn save_plot(
        &self,
        differences: &[String],
        scheme: Scheme,
        destination: &Destination,
    ) -> Result<(), Error> {
        let plot = self.plot.clone().ok_or_else(|| SettingError::new("there is no plot to save"))??;
        let file = PlotFile { scene: self, plot: &plot, differences };
        match destination.extension().as_deref() {
            Some("csv") => destination.write(Kind::Counts, |out| file.write_csv(out)),
            Some("png" | "svg") => file.save_figure(self.palette(scheme), destination),
            _ => Err(SettingError::new(format!(
                "the file for a plot must end in .png, .svg or .csv, unlike {destination}"
            ))
            .into()),
        }
    }
}

struct PlotFile<'a> {
    scene: &'a Scene,
    plot: &'a Plot,
    differences: &'a [String],
}

impl PlotFile<'_> {
    /// The name of each of one world's lines.
    fn names(&self) -> Vec<String> {
        let states = self.scene.sides[0].status.settings.model().counted_names();
        match self.plot.subject {
            Subject::Measure(measure) => vec![measure.to_string()],
            Subject::Shares | Subject::Ternary => {
                self.plot.states.iter().map(|&state| states[state].clone()).collect()
            }
        }
    }

    fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        let decimals = match self.plot.subject {
            Subject::Measure(measure) => Decimals::of(measure),
            Subject::Shares | Subject::Ternary => Decimals::FINE,
        };
        write!(out, "turn")?;
        for side in &SIDES[..self.plot.values.len()] {
            let ending = if self.plot.values.len() > 1 { format!("_{side}") } else { String::new() };
            for name in self.names() {
                write!(out, ",{name}{ending}")?;
            }
        }
        writeln!(out)?;
        for (row, turn) in self.plot.turns.iter().enumerate() {
            write!(out, "{turn}")?;
            for value in self.plot.values.iter().flatten().map(|line| line[row]) {
                let text = if value.is_nan() { String::new() } else { decimals.text(decimals.units(value)) };
                write!(out, ",{text}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn save_figure(&self, palette: &Palette, destination: &Destination) -> Result<(), Error> {
        let status = &self.scene.sides[0].status;
        let is_painted = self.scene.sides.iter().any(|side| side.status.provenance.is_painted);
        let titles = Titles {
            title: self.plot.subject.to_string(),
            subtitle: caption::of_run(status, None),
            caution: if is_painted { "The world was painted by hand" } else { "" }.into(),
        };
        let turns: Vec<f64> = self.plot.turns.iter().map(|turn| turn.0 as f64).collect();
        let marks = |values: &[f64]| -> Vec<Mark> {
            let marks = turns.iter().zip(values).map(|(&turn, &value)| Mark::exactly(turn, value));
            marks.filter(|mark| !mark.y.is_nan()).collect()
        };
        let chart = |lines, title| {
            Stack::from(Chart::new(
                lines,
                Axis::of_turns(&turns, false),
                (title, Scale::Amount),
                Style::Band,
                None,
            ))
        };
        let worlds = self.plot.values.iter().enumerate();
        let difference = |world: usize| self.differences.get(world).cloned().unwrap_or_default();
        let names = self.names();
        match self.plot.subject {
            Subject::Shares => {
                let mut lines = Vec::new();
                for (world, values) in worlds {
                    for ((name, &state), values) in names.iter().zip(&self.plot.states).zip(values) {
                        let name =
                            self.differences.get(world).map_or(name.clone(), |own| format!("{name}, {own}"));
                        let colour = on_white(palette.0[state]);
                        let colour = if world == 0 { colour } else { paler(colour) };
                        lines.push(Line { name, colour, marks: marks(values) });
                    }
                }
                titles.save(&chart(lines, "share of the cells"), None, destination)
            }
            Subject::Measure(measure) => {
                let lines = worlds.map(|(world, values)| Line {
                    name: difference(world),
                    colour: line_colour(world, SIDES.len()),
                    marks: marks(&values[0]),
                });
                titles.save(&chart(lines.collect(), &measures::title(measure)), None, destination)
            }
            Subject::Ternary => {
                let paths = worlds.map(|(world, values)| Path {
                    name: difference(world),
                    colour: line_colour(world, SIDES.len()),
                    amounts: (0..turns.len()).map(|row| [0, 1, 2].map(|line| values[line][row])).collect(),
                });
                let corners = [0, 1, 2].map(|corner| names[corner].clone());
                titles.save(&Ternary { corners, paths: paths.collect() }, None, destination)
            }
        }
    }
}

/// Halfway to white.
fn paler(RGBColor(red, green, blue): RGBColor) -> RGBColor {
    let [red, green, blue] = [red, green, blue].map(|channel| channel.midpoint(u8::MAX));
    RGBColor(red, green, blue)
}
