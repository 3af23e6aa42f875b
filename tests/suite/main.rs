//! Tests of `ders` as an author uses it. One binary, to keep linking short.

mod adopt;
mod build;
mod check;
mod commands;
mod corpus;
mod data;
mod diff;
mod driver;
mod faults;
mod figures;
mod lessons;
mod limits;
mod models;
mod params;
mod properties;
mod serve;
mod start;
mod suffixes;
mod text;
mod values;
mod vary;
