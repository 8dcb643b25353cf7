//! A bound on one figure of the report, such as `stalled_frames<=10`, for a tester's own CI.

use std::fmt;
use std::str::FromStr;

use hindsight_data::{printable, suggest};
use serde_json::{Map, Value};

use crate::{NetReport, Report};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Comparison {
    AtMost,
    AtLeast,
}

/// What one figure of [`NetReport`] must be, for every side that a report has.
#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    key: String,
    comparison: Comparison,
    bound: f64,
}

/// The figures under their keys, rounded as the report has them.
fn figures(net: &NetReport) -> Map<String, Value> {
    let Ok(Value::Object(figures)) = serde_json::to_value(net) else {
        unreachable!("a struct of numbers is a JSON object")
    };
    figures
}

impl Requirement {
    /// A sentence for each side of `report` that does not meet it.
    pub fn failures(&self, report: &Report) -> Vec<String> {
        let sides = [Some(&report.net), report.net_p2.as_ref()].into_iter().flatten();
        let mut failures = Vec::new();
        for (player, net) in (1..).zip(sides) {
            let figure = figures(net)[&self.key].as_f64().unwrap_or(f64::NAN);
            let holds = match self.comparison {
                Comparison::AtMost => figure <= self.bound,
                Comparison::AtLeast => figure >= self.bound,
            };
            if !holds {
                failures.push(format!("Required {self}, but player {player} has {figure}."));
            }
        }
        failures
    }
}

impl FromStr for Requirement {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (comparison, (key, bound)) = match (text.split_once("<="), text.split_once(">=")) {
            (Some(parts), None) => (Comparison::AtMost, parts),
            (None, Some(parts)) => (Comparison::AtLeast, parts),
            _ => {
                return Err(
                    "expected KEY<=N or KEY>=N, in quotes, such as 'stalled_frames<=10'".into()
                );
            }
        };
        let key = key.trim();
        let key = key.strip_prefix("net.").unwrap_or(key).to_ascii_lowercase();
        let known = figures(&NetReport::default());
        if !known.contains_key(&key) {
            let hint = suggest(&key, known.keys().map(String::as_str));
            return Err(format!("the report has no figure `{}`; {hint}", printable(&key)));
        }
        let bound = bound.trim();
        match bound.parse::<f64>() {
            Ok(bound) if bound.is_finite() => Ok(Self { key, comparison, bound }),
            _ => Err(format!("`{}` is not a number", printable(bound))),
        }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = match self.comparison {
            Comparison::AtMost => "<=",
            Comparison::AtLeast => ">=",
        };
        write!(f, "{}{sign}{}", self.key, self.bound)
    }
}
