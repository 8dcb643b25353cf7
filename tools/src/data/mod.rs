//! `hindsight data …`: the designer's commands.

mod audit;
mod balance;
mod check;
mod export;
mod table;

#[doc(hidden)]
pub use crate::compat::check;
pub use audit::audit;
pub use balance::balance;
pub use check::{check_source, diff};
pub use export::{export, new_fighter};
pub use table::{TableFormat, table};
