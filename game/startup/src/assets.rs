//! The data that is built into the binary.

use std::path::Path;

use hindsight_data::{DataSource, Files};

/// The path and the text of each file in `assets/`.
const EMBEDDED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// The built-in data, overlaid with `folder`.
pub fn data_source(folder: Option<&Path>) -> DataSource {
    DataSource::new(Files::from_texts(EMBEDDED.iter().copied()), folder.map(Path::to_owned))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(files: &Files) -> Vec<(&str, &str)> {
        files.iter().map(|(path, source)| (path, source.text())).collect()
    }

    #[test]
    fn the_built_in_data_is_what_the_loader_reads_from_assets_and_has_no_errors() {
        let built_in = data_source(None).load().unwrap_or_else(|problems| panic!("{problems}"));
        assert_eq!(texts(built_in.files()), texts(hindsight_data::shipped().files()));
    }
}
