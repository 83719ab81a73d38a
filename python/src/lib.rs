//! The compiled part of `pybiotope`: a view on the controller, as the console and the window are.
//!
//! The Python files beside it are the public API. They check the types of its arguments, and hand over most
//! settings as the text of the controller's fields, so that values are read just as on a command line.

mod arrays;
mod bytes;
mod columns;
mod command;
mod errors;
mod fields;
mod findings;
mod flood;
mod fork;
mod gil;
mod inputs;
mod life;
mod model;
mod parameters;
mod series;
mod sweep;
mod world;

/// The compiled part of pybiotope. It is private, and may change.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::columns::columns;
    #[pymodule_export]
    use crate::command::command;
    #[pymodule_export]
    use crate::findings::Findings;
    #[pymodule_export]
    use crate::flood::solve_flood;
    #[pymodule_export]
    use crate::fork::{after_fork_in_child, after_fork_in_parent, before_fork};
    #[pymodule_export]
    use crate::life::run_life;
    #[pymodule_export]
    use crate::model::{Model, built_in_names};
    #[pymodule_export]
    use crate::sweep::{merge, plan, sweep, sweep_shard};
    #[pymodule_export]
    use crate::world::World;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
