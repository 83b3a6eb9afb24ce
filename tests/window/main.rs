//! Drives the real window by the names on its controls, as a user would.

mod export;
mod holes;
mod open;
mod tune;
mod user;
mod views;
