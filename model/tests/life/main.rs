//! Life's engines against a plain one, and its files.
#![cfg(test)]

mod engine;
mod files;
mod huge;
mod plain;
