//! The two kinds of world that are a lattice.

use std::io;

use biotope_model::SettingError;
use biotope_model::lattice::Lattice;
use biotope_model::rps::{Ecosystem, Exponents};

use crate::run::world::Simulation;

/// A world that a [`Laboratory`](super::Laboratory) can hold: a [`Lattice`] or an [`Ecosystem`].
pub trait LatticeWorld: Editable {}

impl<W: Editable> LatticeWorld for W {}

/// It is exported nowhere, so that its methods are no part of the public API.
pub trait Editable: Simulation {
    fn lattice(&self) -> &Lattice;

    fn paint(&mut self, state: u8, cells: impl Iterator<Item = [u32; 2]>) -> Result<(), SettingError>;

    fn set_values(&mut self, values: &[f64]) -> Result<(), SettingError>;

    fn read(checkpoint: &[u8]) -> io::Result<Self>;
}

impl Editable for Lattice {
    fn lattice(&self) -> &Lattice {
        self
    }

    fn paint(&mut self, state: u8, cells: impl Iterator<Item = [u32; 2]>) -> Result<(), SettingError> {
        Lattice::paint(self, state, cells)
    }

    fn set_values(&mut self, values: &[f64]) -> Result<(), SettingError> {
        Lattice::set_values(self, values.into())
    }

    fn read(mut checkpoint: &[u8]) -> io::Result<Self> {
        Self::read_checkpoint(&mut checkpoint)
    }
}

impl Editable for Ecosystem {
    fn lattice(&self) -> &Lattice {
        Ecosystem::lattice(self)
    }

    fn paint(&mut self, state: u8, cells: impl Iterator<Item = [u32; 2]>) -> Result<(), SettingError> {
        Ecosystem::paint(self, state, cells)
    }

    fn set_values(&mut self, values: &[f64]) -> Result<(), SettingError> {
        let &[swap, reproduction, selection] = values else {
            return Err(SettingError::new(format!("there are three exponents, not {}", values.len())));
        };
        self.set_exponents(Exponents::wide(swap, reproduction, selection)?);
        Ok(())
    }

    fn read(mut checkpoint: &[u8]) -> io::Result<Self> {
        Self::read_checkpoint(&mut checkpoint)
    }
}
