//! The core's tests, in one program so that they are linked once.

mod batch;
mod capacity;
mod events;
mod examples;
mod files;
mod golden;
mod history;
mod laws;
mod layers;
mod naive;
mod observations;
mod pdn;
mod perft;
mod properties;
mod random;
mod readers;
mod records;
mod refusals;
mod search;
mod setups;
mod simulate;
mod solve;
mod stack;
mod support;
mod turns;
mod whole_moves;
