//! Life's engine against a plain one, and its files.
#![cfg(test)]

mod engine;
mod files;
mod plain;
