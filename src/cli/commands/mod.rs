//! Each subcommand has its `Args`, and a `run` that takes them.

pub mod generate;
pub mod grade;
pub mod health;
pub mod judge;
pub mod package;
pub mod serve;
pub mod solve;
pub mod test;
pub mod validate;
