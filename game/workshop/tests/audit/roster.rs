//! The audit of each shipped fighter.

use hindsight_data::{Scenario, shipped};
use hindsight_workshop::{FindingKind, Severity, audit};

use crate::{assert_is_shown, of_kind};

/// With full meter, each has a combo of 30 moves or more. It ends, and does less than their best.
const WITH_A_NEAR_INFINITE: [&str; 4] = ["gale", "indigo", "volt", "briar"];

fn assert_is_sound(id: &str) {
    let library = shipped();
    let audit = audit(&library, library.fighter(id).unwrap());
    let longest = match WITH_A_NEAR_INFINITE.contains(&id) {
        true => FindingKind::NearInfinite,
        false => FindingKind::LongestCombo,
    };
    for finding in &audit.findings {
        let is_harmless = finding.kind.severity() == Severity::Note || finding.kind == longest;
        assert!(is_harmless, "{}", finding.scenario.to_toml());
        assert_is_shown(&library, finding);
    }
    assert_eq!(audit.limits, [""; 0]);
    for kind in [FindingKind::Link, FindingKind::Punish, longest] {
        assert!(!of_kind(&audit, kind).is_empty(), "{kind:?}");
    }

    // The listed combos were made without the audit, so they are a check on its search.
    let best = of_kind(&audit, FindingKind::BestCombo);
    let best =
        best.iter().filter_map(|finding| finding.scenario.expect).map(|combo| combo.damage).max();
    for (name, source) in library.files().matching(&format!("fighters/{id}/combos/"), ".toml") {
        let listed = Scenario::read(source, &library).unwrap().expect.unwrap();
        assert!(
            best >= Some(listed.damage),
            "{name} does {}, and the audit's best {best:?}",
            listed.damage
        );
    }
}

// Each has a test of its own, so that they run side by side.
macro_rules! fighters {
    ($($id:ident),*) => {
        $(#[test]
        fn $id() {
            assert_is_sound(stringify!($id));
        })*

        #[test]
        fn these_are_all_of_them() {
            let library = shipped();
            let ids: Vec<_> = library.fighters().iter().map(|fighter| fighter.id.as_str()).collect();
            assert_eq!(ids, [$(stringify!($id)),*]);
        }
    };
}

fighters!(ember, basalt, gale, indigo, volt, briar);
