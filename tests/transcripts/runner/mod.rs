//! Plays the transcripts against `app`, in process. `tests/transcripts/README.md` gives their notation.

pub mod checks;
#[allow(dead_code, reason = "the stand-in uses the rest")]
#[path = "../../stand_in/client.rs"]
pub mod client;
#[allow(dead_code, reason = "the stand-in uses the rest")]
#[path = "../../stand_in/limits.rs"]
pub mod limits;
#[path = "../loops.rs"]
mod loops;
mod manual;
mod playthrough;
mod script;
#[allow(dead_code, reason = "the stand-in uses the rest")]
#[path = "../../stand_in/seen.rs"]
pub mod seen;
pub mod session;

use std::path::Path;
use std::{env, fs, thread};

use playthrough::Playthrough;
use script::Scene;

const ROOT: &str = "tests/transcripts";

/// Plays every scene in the folder, or those whose file or title has the text of `SCENE`.
fn play(folder: &str) {
    let filter = env::var("SCENE").unwrap_or_default();
    let files = fs::read_dir(Path::new(ROOT).join(folder)).into_iter().flatten();
    let mut scenes: Vec<_> = files.flat_map(|file| Scene::all_in(&file.unwrap().path())).collect();
    scenes.retain(|scene| scene.name.contains(&filter));
    let fails = |scene: &&Scene| {
        let builder = thread::Builder::new().name(scene.name.clone()).stack_size(8 << 20);
        thread::scope(|scope| {
            builder.spawn_scoped(scope, || Playthrough::start().play(&scene.lines)).unwrap().join().is_err()
        })
    };
    let failed: Vec<_> = scenes.iter().filter(fails).map(|scene| &scene.name).collect();
    assert!(failed.is_empty(), "{} of {} scenes failed: {failed:#?}", failed.len(), scenes.len());
}

macro_rules! folders {
    ($($folder:ident),*) => {
        $(#[test]
        fn $folder() {
            play(stringify!($folder));
        })*

        #[test]
        fn every_folder_is_played() {
            let known = ["README.md", "loops.rs", "runner", "setups", "snapshots", $(stringify!($folder)),*];
            for entry in fs::read_dir(ROOT).unwrap() {
                let name = entry.unwrap().file_name();
                assert!(known.iter().any(|known| name == *known), "no test plays {}", name.display());
            }
        }
    };
}

folders!(deathwatch, fights, odds, rolls, secrets, server, sheets, taps, wfrp3);
