//! A whole broker in this process, driven over loopback as its clients drive it.
//!
//! Each test has its own database: SQLite, or a new one on the PostgreSQL server that
//! `NEEDSYOU_TEST_POSTGRES` names.

#![cfg(test)]

mod asking;
mod browser;
mod claims;
mod damage;
mod deadlines;
mod deciding;
mod definitions;
mod delegation;
mod feed;
mod input;
mod listing;
mod mirrored;
mod notices;
mod offers;
mod operations;
mod policy;
mod properties;
mod reported_faults;
mod retention;
mod review;
mod roles;
mod rules;
mod secrets;
mod size;
mod stored;
mod support;
mod tokens;
mod tools;
