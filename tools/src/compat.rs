//! The names that 0.1.0 had for things that have since been renamed.

/// [`check_source`](crate::data::check_source), for the workshop's former `DataSource`.
pub fn check(source: &hindsight_workshop::DataSource) -> anyhow::Result<()> {
    crate::data::check_source(source.as_ref())
}
