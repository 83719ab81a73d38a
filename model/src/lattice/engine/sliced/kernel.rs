//! Runs a list of steps on a block, with the kernel that suits the model's law.

use fearless_simd::{Level, dispatch, prelude::*, u64x2, u64x8};

use super::classic::{Classic, Steps};
use super::gates::Mode;
use super::general::{self, Scratch};
use super::masks::Scramble;
use super::packing::{Cell, Narrow, Wide};
use super::planes::Planes;
use super::program::Program;
use super::slack::Demand;
use super::stage::{self, Stamps};
use super::step_list::StepList;
use crate::lattice::engine::process::Process;

/// A model's constant rates, as the kernels take them.
#[derive(Clone)]
pub(super) struct Rule {
    pub(super) program: Program,
    pub(super) states: usize,
    pub(super) demand: Demand,
    /// Set if the reactions are those of the classic rule.
    pub(super) classic: Option<Classic>,
}

impl Rule {
    pub(super) fn new(process: &Process) -> Self {
        let rates = &process.rates;
        let program = Program::new(process);
        let has_two_sides = process.space.has_two_sided_steps();
        let classic = Classic::recognise(rates, &program).filter(|_| has_two_sides);
        let demand = Demand { peak: process.peak_rate(), span: program.span };
        Self { classic, program, states: rates.states, demand }
    }
}

/// The kernels' memory. Nothing in it has a meaning between two lists.
pub(super) struct Workspace {
    stamps: Stamps,
    scratch: Scratch,
}

impl Workspace {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { stamps: Stamps::BLANK, scratch: Scratch::BLANK })
    }
}

/// A list of steps, and all that is needed to run it on any block.
pub(super) struct Job<'a> {
    pub(super) rule: &'a Rule,
    pub(super) list: &'a StepList,
    pub(super) mode: Mode,
    pub(super) vectors: Level,
    pub(super) workspace: &'a mut Workspace,
}

impl Job<'_> {
    /// `scramble` is that of the block's words.
    pub(super) fn run(&mut self, block: &mut Planes, scramble: Scramble) {
        match (self.rule.classic, block.is_wide(), block.depth()) {
            (Some(classic), ..) => self.run_classic(classic, block, scramble),
            (None, false, 1) => self.run_general::<Narrow<1>, 1>(block, scramble),
            (None, false, 2) => self.run_general::<Narrow<2>, 2>(block, scramble),
            (None, false, 3) => self.run_general::<Narrow<4>, 3>(block, scramble),
            (None, false, _) => self.run_general::<Narrow<4>, 4>(block, scramble),
            (None, true, 1) => self.run_general::<Wide<1>, 1>(block, scramble),
            (None, true, 2) => self.run_general::<Wide<2>, 2>(block, scramble),
            (None, true, 3) => self.run_general::<Wide<3>, 3>(block, scramble),
            (None, true, _) => self.run_general::<Wide<4>, 4>(block, scramble),
        }
    }

    fn run_classic(&self, classic: Classic, block: &mut Planes, scramble: Scramble) {
        let steps = &Steps { list: self.list, program: &self.rule.program, mode: self.mode, scramble };
        if block.is_wide() {
            let cells = bytemuck::cast_slice_mut(block.memory_mut());
            dispatch!(self.vectors, simd => classic.run::<_, u64x8<_>>(simd, cells, steps));
        } else {
            let cells = bytemuck::cast_slice_mut(block.memory_mut());
            dispatch!(self.vectors, simd => classic.run::<_, u64x2<_>>(simd, cells, steps));
        }
    }

    fn run_general<C: Cell, const DEPTH: usize>(&mut self, block: &mut Planes, scramble: Scramble) {
        let states = block.states();
        let cells: &mut [C] = bytemuck::cast_slice_mut(block.memory_mut());
        dispatch!(self.vectors, simd => self.general_stages::<_, C, DEPTH>(simd, states, cells, scramble));
    }

    #[inline(always)]
    fn general_stages<S: Simd, C: Cell, const DEPTH: usize>(
        &mut self,
        simd: S,
        states: usize,
        cells: &mut [C],
        scramble: Scramble,
    ) {
        let Workspace { stamps, scratch } = &mut *self.workspace;
        let mut kernel = general::Kernel { simd, program: &self.rule.program, states, scramble, scratch };
        stage::for_each(
            simd,
            cells,
            self.list,
            self.mode,
            stamps,
            #[inline(always)]
            |cells, stage| kernel.run::<C, DEPTH>(cells, stage),
        );
    }
}
