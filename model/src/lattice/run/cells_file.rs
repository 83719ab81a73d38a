//! A world's cells as a file for other programs, which is also a start.

use std::io::{self, Write};

use super::world::Lattice;
use crate::cells::Cells;
use crate::grid_file::{GridFile, GridFormat};
use crate::setting_error::SettingError;

impl Lattice {
    /// Refuses a `format` that cannot hold its cells.
    pub fn check_format(&self, format: GridFormat) -> Result<(), SettingError> {
        let fault = match format {
            GridFormat::Asc if self.settings.is_network() => {
                "a network is no grid: write its cells as .csv or .npy"
            }
            GridFormat::Asc | GridFormat::Csv if self.settings.size().depth > 1 => {
                "a table cannot hold the layers of a cube: write its cells as .npy"
            }
            GridFormat::Asc | GridFormat::Csv | GridFormat::Npy => return Ok(()),
        };
        Err(SettingError::new(fault))
    }

    /// Writes its cells. A table has the model's class codes if it has any, and on a network a row for each node.
    pub fn write_cells(&self, format: GridFormat, out: &mut impl Write) -> io::Result<()> {
        let settings = &self.settings;
        self.check_format(format).map_err(io::Error::other)?;
        if let Some(network) = settings.network().filter(|_| format == GridFormat::Csv) {
            return network.write_states(Cells::of(self)?.states(), settings.model().states(), out);
        }
        let legend = settings.model().legend();
        let file = GridFile {
            grid: self,
            size: settings.size(),
            has_outside: settings.has_outside(),
            fields: legend.fields(),
            numbers: legend.numbers(),
            header: settings.setup().header().unwrap_or_default(),
        };
        file.write(format, out)
    }
}
