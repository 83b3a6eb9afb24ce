//! Drives the real window by the names on its controls, as a user would.

mod design;
mod export;
mod holes;
mod labels;
mod open;
mod pictures;
mod projects;
mod reload;
mod tune;
mod user;
mod views;
