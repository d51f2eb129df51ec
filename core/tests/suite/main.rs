//! The core's tests, in one program so that they are linked once.

mod capacity;
mod examples;
mod history;
mod laws;
mod naive;
mod perft;
mod properties;
mod random;
mod readers;
mod records;
mod support;
