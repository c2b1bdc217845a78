//! Tests of the real binary: over a socket, and from the command line. One executable links fast.

#![allow(clippy::unwrap_used, reason = "a test's helper may panic as the test does")]

mod architecture;
mod bodies;
mod checker;
mod cli;
mod connections;
mod destination;
mod docs;
mod fairness;
mod faults;
mod fuzz;
mod generate;
mod grade;
mod grade_folder;
mod judge;
mod limits;
mod llm;
mod memory;
mod model;
mod neural;
mod operations;
mod options;
mod package;
mod pasted;
mod prose;
mod released;
mod restarts;
mod restore;
mod suite;
mod support;
mod testing;
