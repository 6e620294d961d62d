//! Presets, the catalogue and refusals as pages.

use super::page::{Block, Page, Span};
use super::parts::{after, unless_empty};
use super::roll::{rules_credit, rules_name};
use super::{deathwatch, wfrp3};
use crate::deathwatch::Profiles;
use crate::refusal::Refusal;
use crate::rulebook::{AnyProfile, HouseRules, Kind, RuleOption, ServerRules, Source, System};
use crate::table::{LookedUp, Reference, RulesUsed};
use crate::text::{Choice, capitalised, clip, counted, joined, slug};

const PRESETS_A_PAGE: usize = 8;
/// Past this, a sheet's text would crowd its page out of one message.
const TYPED_CHARS: usize = 700;

pub fn refusal(refusal: &Refusal) -> Page {
    let mut page = Page::new(
        refusal.option().map_or("That did not work".to_owned(), |option| format!("Check {option}")),
    );
    page.line(refusal.message());
    if let Some(place) = refusal.place() {
        // Only the stretch around the place, so that the pointer still lines up on a phone.
        let before: String =
            clip(&place.before.chars().rev().collect::<String>(), 16).chars().rev().collect();
        page.body.push(Block::Fixed(format!(
            "{before}{}\n{}^",
            clip(&place.after, 16),
            " ".repeat(before.chars().count())
        )));
    }
    page
}

pub fn reference(reference: &Reference) -> Page {
    match reference {
        Reference::Presets { server_rules, in_use, page, played } => {
            presets(server_rules, in_use, *page, *played)
        }
        Reference::Preset(rules) => preset(rules),
        Reference::Catalogue(server_rules) => catalogue(server_rules),
        Reference::Entries(entries, rules) => {
            let mut page = Page::new(&entries[0].entry.name);
            for each in entries {
                entry(&mut page, each, rules);
            }
            // No house rule changes a WFRP3 entry.
            let is_ruled = entries.iter().any(|found| found.entry.game == Some(System::Deathwatch));
            page.credits.extend(is_ruled.then(|| rules_credit(rules)));
            page
        }
    }
}

fn presets(server_rules: &ServerRules, in_use: &str, wanted: i32, played: Option<System>) -> Page {
    let mut page = Page::new(format!("The rules here are {in_use}"));
    page.gap();
    let presets: Vec<_> = server_rules.all_presets().collect();
    for preset in page.page_of(&presets, PRESETS_A_PAGE, wanted) {
        page.heading(format!("{}{}", preset.name, if preset.name == in_use { " (in use)" } else { "" }));
        let book = HouseRules::default();
        let changes = || unless_empty(preset.rules.changes_from(&book));
        let mut games = preset.rules.differences(&book).map(RuleOption::system).peekable();
        let is_idle = played == Some(System::Wfrp3)
            && games.peek().is_some()
            && games.all(|game| game == Some(System::Deathwatch));
        let idle = is_idle.then(|| "It changes only Deathwatch".to_owned());
        let about = idle.or(preset.about.clone()).or_else(changes);
        page.step(clip(about.as_deref().unwrap_or("The same as core"), 110));
        let places = server_rules.in_use.iter().filter(|(_, name)| **name == preset.name);
        let places: Vec<_> = places
            .flat_map(|(place, _)| [" ".into(), place.map_or("the server".into(), Span::Channel)])
            .collect();
        if !places.is_empty() {
            page.spans([Span::from("\u{2003}Chosen for")].into_iter().chain(places));
        }
    }
    page.footer.push("rules show explains a preset, option by option".to_owned());
    page
}

fn preset(rules: &RulesUsed) -> Page {
    let book = HouseRules::default();
    let is_shown =
        |system: Option<System>| !(rules.played == Some(System::Wfrp3) && system == Some(System::Deathwatch));
    let changed: Vec<_> = rules.rules.differences(&book).filter(|option| is_shown(option.system())).collect();
    let mut page = Page::new(match changed.len() {
        0 => format!("{} plays by the book", rules_name(rules)),
        count => format!("{} makes {} to the book", rules_name(rules), counted(count as i64, "change")),
    });
    for system in System::ALL.iter().copied().map(Some).chain([None]).filter(|&system| is_shown(system)) {
        page.gap();
        page.heading(system.map_or("Both games", System::name));
        for &option in RuleOption::ALL.iter().filter(|option| option.system() == system) {
            let value = rules.rules.get(option);
            let (mark, was) = if changed.contains(&option) {
                ("★ ", format!(" (book: {})", book.get(option)))
            } else {
                ("", String::new())
            };
            page.spans([
                mark.into(),
                Span::Code(format!("{option}={value}")),
                format!(" {}{was}", option.explain(&value)).into(),
            ]);
        }
    }
    page.footer.extend((!changed.is_empty()).then(|| "★ differs from the book".to_owned()));
    page.footer.push("rules effect shows what any of them does to the odds".to_owned());
    page
}

fn catalogue(server_rules: &ServerRules) -> Page {
    let mut page = Page::new("What can be named in a roll");
    for &kind in Kind::ALL {
        page.gap();
        page.heading(capitalised(&kind.plural()));
        let library = server_rules.library(Profiles::Core);
        let (own, built_in): (Vec<_>, Vec<_>) =
            library.entries(kind).partition(|entry| entry.source == Source::Homebrew);
        for &system in System::ALL {
            let entries = built_in.iter().filter(|&&entry| entry.is_of(system));
            page.list(&format!("{system}: "), entries.map(|entry| slug(&entry.name)));
        }
        page.list("Homebrew: ", [clip(&joined(own.iter().map(|entry| &entry.name), ", "), 300)]);
    }
    page.footer.push("Give lookup a name for its numbers".to_owned());
    page
}

fn entry(page: &mut Page, LookedUp { entry, numbers: both }: &LookedUp, rules: &RulesUsed) {
    let origin = match entry.source {
        Source::BuiltIn => "Built-in",
        Source::Homebrew => "Homebrew",
        Source::Character(_) if entry.kind == Kind::Sheet => "A player's",
        Source::Character(_) => "Your character's own",
    };
    let aliases = after(", also called ", unless_empty(entry.aliases.join(" or ")));
    // Both games have a Stunned.
    let game = after(" ", entry.game.filter(|_| entry.kind == Kind::Effect));
    let hidden = if entry.hidden { ", hidden from players" } else { "" };
    page.line(format!("{origin}{game} {}{aliases}{hidden}", entry.kind));
    let in_use = rules.rules.deathwatch.profiles;
    match both {
        None => page.line("Only the GM can see its numbers."),
        Some(both @ [AnyProfile::DeathwatchWeapon(core), AnyProfile::DeathwatchWeapon(errata)])
            if core != errata =>
        {
            for (&profiles, weapon) in Profiles::ALL.iter().zip(both) {
                let mark = if profiles == in_use { " (in use)" } else { "" };
                page.heading(format!("{}{mark}", capitalised(profiles.name())));
                profile(page, weapon);
            }
        }
        Some(both) => profile(page, &both[in_use as usize]),
    }
    page.lines(entry.doubt.iter().map(|doubt| format!("† {doubt}")));
}

/// A sheet, weapon, armour or card in full, with what the bot does not apply.
pub fn profile(page: &mut Page, profile: &AnyProfile) {
    match profile {
        AnyProfile::DeathwatchWeapon(weapon) => deathwatch::weapon(page, weapon),
        AnyProfile::DeathwatchSheet(sheet) => deathwatch::sheet(page, sheet),
        AnyProfile::Power(power) => deathwatch::power_in_full(page, power),
        AnyProfile::Ability(ability) => deathwatch::ability_in_full(page, ability),
        AnyProfile::Wfrp3Sheet(sheet) => wfrp3::sheet(page, sheet),
        AnyProfile::Wfrp3Weapon(weapon) => wfrp3::weapon(page, weapon),
        AnyProfile::Armour(armour) => wfrp3::armour(page, **armour),
        AnyProfile::Card(card) => wfrp3::card(page, card),
        AnyProfile::DeathwatchEffect(found) => super::effect::in_full(page, found),
        AnyProfile::Wfrp3Effect(found) => super::effect::in_full(page, found),
    }
    let typed = profile.to_string();
    let is_typed_out = match profile {
        AnyProfile::DeathwatchSheet(_) | AnyProfile::Wfrp3Sheet(_) => typed.chars().count() <= TYPED_CHARS,
        _ => matches!(profile, AnyProfile::Wfrp3Weapon(_) | AnyProfile::Armour(_) | AnyProfile::Card(_)),
    };
    if is_typed_out {
        page.gap();
        page.spans(["As typed: ".into(), Span::Code(typed)]);
    }
}
