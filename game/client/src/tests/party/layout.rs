//! No text collides on a party's screens, and nothing covers a watched match.

use hindsight_data::MAX_NAME_CHARS;
use hindsight_online::{MAX_CHAT_CHARS, Talk};

use super::*;

/// Eight members, of whom the first three have windows. The first two are in their lobby.
fn full_party(names: [String; 8]) -> Evening {
    let mut evening = Evening::hosted_with(&settings_of(&names[ADA]));
    evening.join(&names[BO]).until(&["Lobby"; 2]).join(&names[CY]).until(&["", "", "Party of 3"]);
    for name in &names[3..] {
        evening.add_extra(name);
        evening.run(10);
    }
    evening.until(&["Lobby", "Lobby", "Party of 8"]);
    evening.extras[1].lock().set_sitting_out(true);
    evening
}

fn check_every_screen(mut evening: Evening, prefix: &str, line: &str) {
    let name = |screen: &str| format!("{prefix}-{screen}");
    evening.extras[0].lock().say(line).unwrap();
    evening.check(CY, &name("overview"));
    evening.check(BO, &name("lobby"));
    evening.games[ADA].press("Escape");
    evening.check(ADA, &name("host")).choose("RULES");
    evening.check(ADA, &name("rules")).press("Escape").choose("REMOVE SOMEONE");
    evening.check(ADA, &name("remove")).press("Enter");
    evening.check(ADA, &name("remove-question")).press("Escape Escape Escape").assert_on("Lobby");

    evening.start_match([ADA, BO]).until(&["", "", "Watching"]).run(60);
    evening.check(CY, &name("watching")).assert_uncovered().press("C").type_text(line);
    evening.games[CY].assert_uncovered().press("Enter Escape");
    evening.games[CY].app.context.match_stand_in = None;
    evening.games[CY].press("Escape").check_now(&name("overview-live")).press("Escape");
    evening.win(BO).until(&["Party result"; 3]).check(CY, &name("result"));
    evening.until(&["", "", "Challenger"]).check(CY, &name("challenger"));
    evening.until(&["Party of 8"]).check(ADA, &name("host-queued")).choose("TRAIN");
    evening.check(ADA, &name("band")).press("Escape").choose("END THE PARTY").press("Down Enter");
    evening.until(&["The party is over"; 3]).check(CY, &name("over"));
}

#[test]
fn no_text_collides_in_a_full_party_with_the_widest_names() {
    let names = std::array::from_fn(|index| format!("{index}{}", "W".repeat(MAX_NAME_CHARS - 1)));
    check_every_screen(full_party(names), "widest", &"W".repeat(MAX_CHAT_CHARS));
}

#[test]
fn no_text_collides_in_a_full_party_with_usual_names() {
    let names = ["Ada", "Bo", "Cyrus", "Di", "Eleanor Rigby", "Femi", "Gus", "Hana"];
    check_every_screen(full_party(names.map(String::from)), "party", "winner buys the pizza");
}
