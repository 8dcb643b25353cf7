//! `hindsight data …`: the designer's commands.

mod audit;
mod balance;
mod check;
mod diff;
mod export;
mod packs;
mod table;

pub use audit::{audit, audit_with_effort};
pub use balance::{balance, balance_of};
pub use check::check_source;
pub use diff::diff;
pub use export::{export, new_fighter};
pub use packs::{install, list_installed, pack, remove_installed};
pub use table::{TableFormat, table};

#[doc(hidden)]
pub use crate::compat::check;

/// A number with its noun: `1 error`, `2 errors`.
fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}
