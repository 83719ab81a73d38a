//! Turns the compiled window into `biotope_bg.wasm`, and `biotope.js` to load it.
//!
//! The program `wasm-bindgen` does the same, but must be installed in the very version of its library.
//! Here `Cargo.lock` sees to that.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, program, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: biotope-web-bindings PROGRAM.wasm FOLDER".into());
    };
    Bindgen::new()
        .input_path(program)
        .out_name("biotope")
        .web(true)?
        .typescript(false)
        .demangle(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
