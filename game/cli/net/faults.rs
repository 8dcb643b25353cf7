//! The options that make a link worse, shared by `host`, `join` and `lab`.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hindsight_online::{
    Conditions, Fault, FaultPlan, MAX_DRIFT_PERCENT, PRESETS, PlannedFault, Preset,
};

use crate::cli::values::{MAX_SECONDS, number};

const MS_PER_SECOND: f64 = 1000.0;

#[derive(Args)]
#[command(next_help_heading = "A worse link, for testing")]
pub(super) struct FaultArgs {
    /// Start from a named link
    #[arg(long, value_name = "NAME", value_parser = preset())]
    preset: Option<Preset>,
    /// Round trip
    #[arg(long, value_name = "MS", value_parser = number(0.0..=5000.0), allow_negative_numbers = true)]
    rtt: Option<f64>,
    /// Each packet's trip varies by up to this much either way
    #[arg(long, value_name = "MS", value_parser = number(0.0..=1000.0), allow_negative_numbers = true)]
    jitter: Option<f64>,
    /// Packets lost
    #[arg(long, value_name = "PERCENT", value_parser = number(0.0..=100.0), allow_negative_numbers = true)]
    loss: Option<f64>,
    /// Losses come in runs of this many packets
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=600))]
    burst: Option<u32>,
    /// Packets delivered twice
    #[arg(long, value_name = "PERCENT", value_parser = number(0.0..=100.0))]
    duplicate: Option<f64>,
    /// Packets with one bit flipped
    #[arg(long, value_name = "PERCENT", value_parser = number(0.0..=100.0))]
    corrupt: Option<f64>,
    /// From -100 to 100; at 100 the whole round trip is on the way out (in the lab, from player 1)
    #[arg(long, value_name = "PERCENT", value_parser = number(-100.0..=100.0), allow_negative_numbers = true)]
    asymmetry: Option<f64>,
    /// How much faster this side's clock runs (in the lab, player 1's)
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true)]
    #[arg(value_parser = number(-MAX_DRIFT_PERCENT..=MAX_DRIFT_PERCENT))]
    drift: Option<f64>,

    /// AT seconds into the first match, add MS (300) to the round trip for FOR (1) seconds
    #[arg(long, value_name = "AT[:FOR[:MS]]", value_parser = timed(Fault::SPIKE), help_heading = FAULTS)]
    spike: Vec<PlannedFault>,
    /// Lose every packet for FOR (3) seconds
    #[arg(long, value_name = "AT[:FOR]", value_parser = timed(Fault::BLACKOUT), help_heading = FAULTS)]
    blackout: Vec<PlannedFault>,
    /// Lose every outgoing packet for FOR (1) seconds
    #[arg(long, value_name = "AT[:FOR]", value_parser = timed(Fault::LAG_SWITCH), help_heading = FAULTS)]
    lag_switch: Vec<PlannedFault>,
    /// Freeze this side for FOR (0.25) seconds
    #[arg(long, value_name = "AT[:FOR]", value_parser = timed(Fault::HITCH), help_heading = FAULTS)]
    hitch: Vec<PlannedFault>,
    /// Predict wrongly on every frame, from AT (0) seconds on
    #[arg(long, value_name = "AT", value_parser = timed(Fault::Mispredict(true)), help_heading = FAULTS)]
    #[arg(num_args = 0..=1, default_missing_value = "0")]
    mispredict: Option<PlannedFault>,
    /// Damage this side's state, AT seconds into the first match
    #[arg(long, value_name = "AT", value_parser = timed(Fault::Desync), help_heading = FAULTS)]
    desync: Option<PlannedFault>,
    /// Show each correction as a jump
    #[arg(long, help_heading = FAULTS)]
    pub(super) no_smoothing: bool,
    /// Sound each hit as soon as it is predicted
    #[arg(long, help_heading = FAULTS)]
    pub(super) no_deferral: bool,
}

const FAULTS: &str = "Faults, for testing (in the lab, player 1's)";

impl FaultArgs {
    /// With no preset and no round trip, jitter or loss, the link is `usual`.
    pub(super) fn plan(&self, usual: Conditions) -> FaultPlan {
        let is_described = self.rtt.or(self.jitter).or(self.loss).is_some();
        let without_preset = if is_described { Conditions::default() } else { usual };
        let mut link = self.preset.map_or(without_preset, |preset| preset.conditions());
        link.rtt_ms = self.rtt.unwrap_or(link.rtt_ms);
        link.jitter_ms = self.jitter.unwrap_or(link.jitter_ms);
        link.loss_percent = self.loss.unwrap_or(link.loss_percent);
        link.burst = self.burst.unwrap_or(link.burst);
        link.duplicate_percent = self.duplicate.unwrap_or(link.duplicate_percent);
        link.corrupt_percent = self.corrupt.unwrap_or(link.corrupt_percent);
        link.asymmetry_percent = self.asymmetry.unwrap_or(link.asymmetry_percent);
        let repeatable =
            [&self.spike, &self.blackout, &self.lag_switch, &self.hitch].into_iter().flatten();
        let faults = repeatable.chain(&self.mispredict).chain(&self.desync).copied().collect();
        FaultPlan { link, drift_percent: self.drift.unwrap_or(0.0), faults }
    }
}

fn preset() -> impl TypedValueParser<Value = Preset> {
    let find =
        |id: String| PRESETS.into_iter().find(|preset| preset.id == id).ok_or("no such preset");
    PossibleValuesParser::new(PRESETS.map(|preset| preset.id)).try_map(find)
}

/// Reads when a fault comes, then as many of its own numbers as are given.
fn timed(usual: Fault) -> impl Fn(&str) -> Result<PlannedFault, String> + Clone {
    move |text| {
        let mut fault = usual;
        let mut at_ms = 0;
        // Each number that may be given, in order, with how many milliseconds its unit is.
        let mut fields = vec![(&mut at_ms, MS_PER_SECOND)];
        match &mut fault {
            Fault::Spike { extra_ms, lasting_ms } => {
                fields.extend([(lasting_ms, MS_PER_SECOND), (extra_ms, 1.0)])
            }
            Fault::Blackout { lasting_ms }
            | Fault::LagSwitch { lasting_ms }
            | Fault::Hitch { lasting_ms } => {
                fields.push((lasting_ms, MS_PER_SECOND));
            }
            _ => {}
        }
        let mut fields = fields.into_iter();
        for part in text.split(':') {
            let (field, ms_per_unit) = fields.next().ok_or("there are too many numbers")?;
            *field = (number(0.0..=MAX_SECONDS)(part)? * ms_per_unit).round() as u32;
        }
        Ok(PlannedFault { at_ms, fault })
    }
}
