//! Data files, good and bad, through the real loader.

use hindsight_data::shipped;

#[test]
fn the_shipped_roster_loads_in_its_own_order() {
    let ids: Vec<String> = shipped().fighters().iter().map(|fighter| fighter.id.clone()).collect();
    assert_eq!(ids, ["ember", "basalt", "gale"]);
}
