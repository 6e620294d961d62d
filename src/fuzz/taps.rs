//! Whole fights by random taps, of anyone, on new messages and old.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::Run;
use super::server::Server;
use super::twins::controls;
use crate::app::ButtonId;
use crate::discord::transcripts::checks::described;
use crate::discord::transcripts::client::{self, HOST, OTHER, PLAYER, Who};
use crate::discord::transcripts::seen::Seen;
use crate::discord::transcripts::session::Session;
use crate::rulebook::System;
use crate::testing::call;
use crate::text::Choice;

/// The Wounds or the threshold of the hidden foe, which no other number in a fight comes near.
const SECRET: &str = "7919";
const OUTSIDER: Who = Who { user: 299, ..PLAYER };

/// Two ready-made heroes against built-in foes, one of them hidden, before round 1.
fn fight<'s>(session: &'s Session, game: System, random: &mut StdRng) -> Server<'s> {
    let mut server = Server::new(session).after(HOST, "fight start");
    let table = server.table(HOST);
    let heroes: Vec<_> = table.ready_made(Some(game)).map(|entry| &entry.name).collect();
    let foes: Vec<_> = table.foes(Some(game)).map(|entry| &entry.name).collect();
    for (who, name) in [(PLAYER, "Ann"), (OTHER, "Bob")] {
        let save = format!("character save --name {name} --sheet {}", heroes.choose(random).unwrap());
        server = server.after(who, &save).after(who, "fight join");
    }
    let life = if game == System::Deathwatch { "wounds" } else { "threshold" };
    let [open, hidden] = [(); 2].map(|()| foes.choose(random).unwrap());
    server
        .after(HOST, &format!("fight add --sheet {open} --count 2"))
        .after(HOST, &format!("fight add --sheet {hidden} {life} {SECRET} --name Shape --hidden true"))
}

fn revision(server: &Server<'_>) -> i64 {
    server.table(HOST).fight.unwrap().header.revision
}

#[test]
fn no_tap_fails_leaks_or_changes_what_is_not_its_own() {
    let (session, mut run) = (Session::start(), Run::new(2));
    for &game in System::ALL {
        let (mut steps, mut refused) = (0, 0);
        run.part(3, |random| {
            let server = fight(&session, game, random);
            let mut posted: Vec<_> =
                server.give(HOST, &call("fight next")).into_iter().map(|seen| (HOST, seen)).collect();
            for _ in 0..120 {
                let who = *[HOST, HOST, HOST, PLAYER, OTHER, OUTSIDER].choose(random).unwrap();
                let is_in_sight = |(to, seen): &&(Who, Seen)| {
                    (!seen.is_private || to.user == who.user) && !controls(seen).is_empty()
                };
                let in_sight: Vec<_> =
                    posted.iter().rev().filter(is_in_sight).take(random.random_range(1..6)).collect();
                let on = &in_sight.choose(random).unwrap().1.clone();
                // Menus have many items, and would crowd the buttons out.
                let mut all = controls(on);
                all.retain(|(label, _, data)| {
                    let is_leaving =
                        ["Join", "End fight", "Remove"].contains(&label.as_str()) || label.contains("idden");
                    !is_leaving && (data["values"].is_null() || label.len() % 4 == random.random_range(0..4))
                });
                let Some((label, kind, data)) = all.choose(random) else { continue };
                let before = revision(&server);
                let answer = server.interact(who, *kind, data, on);
                let is_changed = revision(&server) != before;
                assert!(
                    !is_changed || who.user != OUTSIDER.user && !answer[0].is_refusal(),
                    "{label} on {}",
                    described(on)
                );
                (steps, refused) =
                    (steps + u32::from(is_changed), refused + u32::from(answer[0].is_refusal()));
                for mut seen in answer {
                    seen.is_private |= seen.replaces && on.is_private;
                    let is_gms = seen.is_private && who.user == HOST.user;
                    assert!(
                        is_gms || !described(&seen).contains(SECRET),
                        "{label} gave {}",
                        described(&seen)
                    );
                    posted.push((who, seen));
                }
                if is_changed && random.random_bool(0.3) {
                    posted
                        .extend(server.give(HOST, &call("fight show")).into_iter().map(|seen| (HOST, seen)));
                }
            }
        });
        assert!(steps > 20 && refused > 20, "{game}: {steps} steps, {refused} refused");
    }
}

/// Also measures the replies.
#[test]
fn every_action_on_offer_can_be_taken() {
    let (session, mut run) = (Session::start(), Run::new(2));
    for &game in System::ALL {
        let mut heights = Vec::new();
        run.part(6, |random| {
            let server =
                fight(&session, game, random).after(HOST, "fight set --who Shape --change not hidden");
            for _ in 0..20 {
                let mut on = server.give(HOST, &call("fight next")).pop().unwrap();
                for menu in ["t", "s", "s"] {
                    let mut choices = controls(&on);
                    choices.retain(|(label, _, data)| {
                        data["custom_id"].as_str().unwrap().ends_with(&format!(":{menu}"))
                            && !label.contains('…')
                    });
                    if let Some((_, kind, data)) = choices.choose(random) {
                        on = server.interact(HOST, *kind, data, &on).remove(0);
                    }
                }
                let mut actions = controls(&on);
                actions.retain(|(label, _, data)| {
                    let id = ButtonId::parse(data["custom_id"].as_str().unwrap());
                    matches!(id, Some(ButtonId::Turn(id)) if id.is_action()) && !label.contains('…')
                });
                let Some((label, kind, data)) = actions.choose(random) else { continue };
                let mut done = server.interact(HOST, *kind, data, &on).remove(0);
                assert!(!done.is_refusal(), "{label} gave {}\non {}", done.content, described(&on));
                while done.buttons().contains(&"Take it") {
                    let answer = *done
                        .buttons()
                        .iter()
                        .find(|label| ["Dodge", "Parry", "Take it"].contains(label))
                        .unwrap();
                    done = server.interact(HOST, 3, &client::press(done.button_id(answer)), &done).remove(0);
                }
                if done.buttons().contains(&"Again") {
                    let headline = done.content.lines().find(|line| line.starts_with("**")).unwrap();
                    assert!(headline.trim_matches('*').replace('\\', "").chars().count() <= 90, "{headline}");
                    heights.push(done.content.lines().count());
                }
            }
        });
        let short = heights.iter().filter(|&&lines| lines <= 12).count();
        println!(
            "{game}: {short} of {} rolls have 12 lines at most; the longest has {:?}",
            heights.len(),
            heights.iter().max()
        );
        assert!(heights.len() > 50 && short * 10 >= heights.len() * 9, "{game}: {heights:?}");
    }
}
