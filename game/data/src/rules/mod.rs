//! `rules.toml`: reads it, and takes the keys that it leaves out from the built-in file.

mod format;

pub(crate) use format::RulesFile;
use hindsight_sim::Fx;
use hindsight_sim::data::{Rules, SystemRules};
use toml::de::{DeTable, DeValue};

use crate::text::{DocumentError, parse_completed};
use crate::{Problems, Source, parse};

/// The newest format of the file that can be read.
const FORMAT: u32 = 2;
const BUILT_IN: &str = include_str!("../../../../assets/rules.toml");
const MIN_GRAVITY: Fx = Fx::lit("0.1");
/// More stocks than this could not be told apart on screen.
const MAX_STOCKS: i32 = 12;

/// All of `rules.toml`.
pub(crate) struct LoadedRules {
    pub(crate) rules: Rules,
    pub(crate) system: SystemRules,
}

pub(crate) fn load(source: &Source, problems: &mut Problems) -> Option<LoadedRules> {
    let is_format_1 = is_complete_format_1(source);
    let file: RulesFile = if is_format_1 {
        parse(source, FORMAT, problems)?
    } else {
        parse_completed(source, FORMAT, problems, add_built_in_keys)?
    };
    let loaded = LoadedRules { system: file.system(is_format_1), rules: file.rules() };
    check(&loaded, source, problems);
    Some(loaded)
}

/// A rules file that means what `source` does today, whatever the built-in rules become. A replay
/// stores this.
pub fn standalone_rules(source: &Source) -> String {
    let (Ok(mut written), Ok(built_in)) =
        (source.text().parse::<toml::Table>(), BUILT_IN.parse::<toml::Table>())
    else {
        return source.text().to_owned();
    };
    if is_complete_format_1(source) || source.text() == BUILT_IN {
        return source.text().to_owned();
    }
    written.insert("format".into(), FORMAT.into());
    for (name, defaults) in built_in {
        let table = written.entry(name).or_insert_with(|| defaults.clone());
        if let (Some(table), toml::Value::Table(defaults)) = (table.as_table_mut(), defaults) {
            for (key, value) in defaults {
                table.entry(key).or_insert(value);
            }
        }
    }
    written.to_string()
}

/// Whether it has every key of format 1, as the files of that format's replays and exports do.
fn is_complete_format_1(source: &Source) -> bool {
    let Ok(mut table) = source.text().parse::<toml::Table>() else { return false };
    let is_format_1 = table.remove("format").is_none_or(|format| format.as_integer() == Some(1));
    is_format_1 && table.try_into::<RulesFile>().is_ok()
}

fn add_built_in_keys(document: &mut DeTable) -> Result<(), DocumentError> {
    let built_in = DeTable::parse(BUILT_IN).expect("the built-in rules are TOML").into_inner();
    for (name, defaults) in built_in {
        let DeValue::Table(default_keys) = defaults.get_ref().clone() else { continue };
        if let DeValue::Table(table) = document.entry(name).or_insert(defaults).get_mut() {
            for (key, value) in default_keys {
                table.entry(key).or_insert(value);
            }
        }
    }
    Ok(())
}

fn check(LoadedRules { rules, system }: &LoadedRules, source: &Source, problems: &mut Problems) {
    let mut report = |table: &str, key: &str, message: &str| {
        problems.push(source.problem(&[table, key], format!("`{key}` {message}")));
    };
    if rules.combo.scaling.is_empty() {
        report("damage", "scaling", "needs at least one number");
    }
    // Only landing ends a launch, so a launched fighter must leave the floor and come down again.
    if rules.stun.gravity < MIN_GRAVITY {
        report("stun", "gravity", "must be at least 0.1");
    }
    let launches = [
        ("air_hit", rules.stun.air_hit),
        ("ko_launch", rules.stun.ko_launch),
        ("ground_bounce", system.ground_bounce),
        ("wall_bounce", system.wall_bounce),
    ];
    for (key, speed) in launches {
        if speed.y < 1 {
            report("stun", key, "needs an upward speed of at least 1");
        }
    }
    if system.stock > 0 && rules.meter.max > system.stock * MAX_STOCKS {
        report("meter", "stock", &format!("must be 0, or at least a {MAX_STOCKS}th of `max`"));
    }
}
