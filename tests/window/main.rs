//! Drives the real window by the names on its controls, as a user would.

mod design;
mod export;
mod holes;
mod labels;
mod open;
mod pictures;
mod printers;
mod projects;
mod reload;
mod system;
mod tune;
mod user;
mod views;
