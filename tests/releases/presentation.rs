//! The data files that do not affect play, against their own text. `data check` has shown that no
//! key of theirs is unknown; this shows that what they say has been loaded.

use hindsight_data::lesson::Lesson;
use hindsight_data::look::{Looks, Rgba};
use hindsight_data::sound::{FighterSounds, Sounds};
use hindsight_data::stage::Stages;
use hindsight_data::story::{Speech, Stories};
use hindsight_data::{Files, Problems};
use serde_json::{Value, json};

use crate::{assert_kept, releases_with};

/// The data folder of each release that has `path` in it.
fn folders_with(path: &str) -> impl Iterator<Item = Files> {
    let releases = releases_with(&format!("data/{path}"));
    releases.into_iter().map(|release| Files::read(&release.join("data")).unwrap())
}

/// The text of each file whose path has this start and end, with the id between those.
fn written(files: &Files, start: &'static str, end: &'static str) -> Vec<(String, Value)> {
    let sources = files.matching(start, end);
    sources.map(|(id, source)| (id.into(), toml::from_str(source.text()).unwrap())).collect()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

fn number(value: &Value) -> Option<f32> {
    value.as_f64().map(|number| number as f32)
}

fn colors(colors: &[Rgba]) -> Value {
    colors.iter().map(|color| format!("#{:06x}", color.rgb())).collect()
}

#[test]
fn a_kept_look_has_its_build_and_each_moves_poses() {
    for files in folders_with("generic-look.toml") {
        let looks = Looks::load(&files).unwrap();
        for (id, then) in written(&files, "fighters/", "/look.toml") {
            let (_, now) = looks.fighters().find(|(fighter, _)| *fighter == id).unwrap();
            assert_eq!(now.build.head.map(|it| it.get()), number(&then["build"]["head"]), "{id}");
            assert_eq!(now.moves.len(), entries(&then["moves"]).count(), "{id}");
            for (name, animation) in entries(&then["moves"]) {
                let then = items(&animation["keys"]).iter();
                let then = then.map(|key| [&key["at"], &key["lean"], &key["twist"]].map(number));
                let now = now.moves[name].keys.iter().map(|key| {
                    let lean = key.lean.map(|it| it.get());
                    [key.at.map(|it| it.get()), lean, key.twist.map(|it| it.get())]
                });
                assert_eq!(now.collect::<Vec<_>>(), then.collect::<Vec<_>>(), "{id} {name}");
            }
        }
    }
}

#[test]
fn a_kept_stage_has_its_name_music_sky_and_layers() {
    for files in folders_with("stages") {
        let stages = Stages::load(&files).unwrap();
        for (id, then) in written(&files, "stages/", ".toml") {
            let (_, now) = stages.iter().find(|(stage, _)| *stage == id).unwrap();
            assert_eq!(json!([now.name, now.music]), json!([then["name"], then["music"]]));
            assert_eq!(colors(&now.sky), then["sky"], "{id}");
            assert_eq!(now.layers.len(), items(&then["layers"]).len(), "{id}");
            for (now, then) in now.layers.iter().zip(items(&then["layers"])) {
                assert_eq!(now.parallax.get(), number(&then["parallax"]).unwrap_or(0.0), "{id}");
                assert_eq!(now.items.len(), items(&then["items"]).len(), "{id}");
            }
        }
    }
}

#[test]
fn kept_music_has_its_tempo_and_each_parts_level() {
    const STEPS_PER_BEAT: f64 = 4.0;
    for files in folders_with("sounds/music") {
        let sounds = Sounds::load(&files, &mut Problems::default());
        for (id, then) in written(&files, "sounds/music/", ".toml") {
            let now = sounds.track(&id).unwrap();
            let tempo = (60.0 / STEPS_PER_BEAT / now.step_seconds).round();
            assert_eq!(Some(tempo), then["tempo"].as_f64(), "{id}");
            for (name, then) in entries(&then["parts"]) {
                let now = now.parts.iter().find(|part| part.name == *name).unwrap();
                assert_eq!(now.db, number(&then["db"]).unwrap_or(0.0), "{id} {name}");
            }
        }
    }
}

#[test]
fn a_kept_fighter_has_its_voice_and_each_sounds_level() {
    for files in folders_with("fighters/ember/sounds.toml") {
        let mut problems = Problems::default();
        let shared = Sounds::load(&files, &mut problems);
        for (id, then) in written(&files, "fighters/", "/sounds.toml") {
            let source = files.get(&FighterSounds::path(&id)).unwrap();
            let now = FighterSounds::load(source, &shared, &mut problems);
            assert_eq!(now.voice.is_some(), then["voice"].is_object(), "{id}");
            let then = entries(&then["sounds"]).map(|(_, it)| number(&it["db"]).unwrap_or(0.0));
            let now = now.sounds.iter().map(|sound| sound.db);
            assert_eq!(now.collect::<Vec<_>>(), then.collect::<Vec<_>>(), "{id}");
        }
    }
}

#[test]
fn a_kept_story_has_every_line() {
    let conversation = |lines: &[Speech]| -> Value {
        let speaker = |speech: &Speech| if matches!(speech, Speech::Me(_)) { "me" } else { "them" };
        lines.iter().map(|speech| json!({ speaker(speech): **speech.line() })).collect()
    };
    for files in folders_with("fighters/ember/story.toml") {
        let stories = Stories::load(&files, &mut Problems::default());
        for (id, then) in written(&files, "fighters/", "/story.toml") {
            let story = stories.of(&id);
            let (quotes, arcade) = (&story.quotes, &story.arcade);
            let against = quotes.against.iter().map(|(loser, line)| (loser, &**line));
            let now = json!({
                "format": then["format"],
                "stage": story.stage,
                "rival": story.rival,
                "quotes": {
                    "general": quotes.general.iter().map(|line| &**line).collect::<Value>(),
                    "mirror": quotes.mirror.as_deref(),
                    "against": against.collect::<Value>(),
                },
                "arcade": {
                    "before_rival": conversation(&arcade.before_rival),
                    "before_final": conversation(&arcade.before_final),
                    "ending": arcade.ending.iter().map(|line| &**line).collect::<Value>(),
                },
            });
            assert_kept(&then, &now, &id);
        }
    }
}

#[test]
fn a_kept_lesson_has_its_title_and_each_steps_goals_and_advice() {
    for files in folders_with("lessons") {
        let lessons = Lesson::load_all(&files, &mut Problems::default());
        for (id, then) in written(&files, "lessons/", ".toml") {
            let now = &lessons.iter().find(|lesson| lesson.id == id).unwrap().file;
            assert_eq!(
                json!([*now.title, *now.chapter, *now.about, now.fighter, now.opponent]),
                json!(["title", "chapter", "about", "fighter", "opponent"].map(|key| &then[key])),
            );
            let then = items(&then["steps"]).iter();
            let then = then.map(|it| (items(&it["goals"]).len(), entries(&it["advice"]).count()));
            let now = now.steps.iter().map(|step| (step.goals.len(), step.advice.len()));
            assert_eq!(now.collect::<Vec<_>>(), then.collect::<Vec<_>>(), "{id}");
        }
    }
}
