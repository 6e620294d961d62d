//! What `lookup` and `character show` say of a card, a sheet, a weapon or armour.

use super::{cost, effects, not_applied, swatch};
use crate::render::fight::Worded;
use crate::render::page::Page;
use crate::render::parts::{after, bracketed, numbered, positive, unless_empty};
use crate::text::{Choice, capitalised, counted, joined, listed};
use crate::wfrp3::{
    Ability, Armour, Card, Characteristic, Item, Quality, Resource, Sheet, Side, Skill, Weapon, Wfrp3,
};

pub fn card(page: &mut Page, card: &Card) {
    let against = after(" against ", card.against.map(Ability::title));
    let plus = after(" + ", card.base.and_then(|base| base.plus).map(Characteristic::title));
    let base = card.base.map(|base| format!("base damage {}{plus}", base.rating));
    let price = card.price.map(|price| format!("costs {} {}", price.amount, price.counter));
    let check =
        (card.names_check() || card.is_attack()).then(|| format!("{}{against}", card.ability().title()));
    page.list("", [price, check, card.ranged.then(|| "ranged".to_owned()), base].into_iter().flatten());
    let is_alike = card.side(Side::Conservative) == card.side(Side::Reckless);
    for &side in &Side::ALL[..if is_alike { 1 } else { 2 }] {
        page.gap();
        page.heading(if is_alike {
            "Both sides".to_owned()
        } else {
            format!("{} {}", swatch(side.colour()), capitalised(side.name()))
        });
        let side = card.side(side);
        let mut lines: Vec<_> = side.lines.iter().collect();
        lines.sort_by_key(|line| line.currency);
        page.steps(lines.iter().map(|line| format!("{}: {}", cost(line), effects(line))));
        let dice = (side.dice.size() > 0).then(|| format!("adds {}", side.dice.in_words()));
        let recharge =
            side.recharge.map_or("no recharge given".to_owned(), |recharge| format!("recharge {recharge}"));
        page.step(capitalised(&joined(dice.into_iter().chain([recharge]), ", ")));
    }
    if let Some(line) = not_applied(&card.rules_in_text()) {
        page.gap();
        page.line(line);
    }
}

pub fn weapon(page: &mut Page, weapon: &Weapon) {
    let parts = [
        Some(format!("WFRP3 {} weapon", if weapon.has(Quality::Ranged) { "ranged" } else { "melee" })),
        Some(format!("damage rating {}", weapon.rating)),
        weapon.critical_rating.map(|rating| format!("a critical for {}", counted(rating, "boon"))),
        (weapon.pierce > 0).then(|| format!("ignores {} soak", weapon.pierce)),
        weapon.has(Quality::Fast).then(|| "a boon takes a token off the card".to_owned()),
        weapon.has(Quality::Slow).then(|| "a hit puts a token on the card".to_owned()),
    ];
    page.list("", parts.into_iter().flatten());
    page.list("Not applied: ", weapon.unapplied().map(|quality| quality.to_string()));
}

pub fn armour(page: &mut Page, armour: Armour) {
    page.line(format!("Defence {}, soak {}", armour.defence, armour.soak));
}

fn with_numbers<T: ToString>(item: &Item<T>) -> String {
    joined(item.name.iter().cloned().chain([item.profile.to_string()]), " ")
}

pub fn sheet(page: &mut Page, sheet: &Sheet) {
    page.gap();
    for is_mental in [false, true] {
        let ratings = sheet.characteristics.iter().filter(|(which, _)| which.is_mental() == is_mental);
        page.list("", ratings.map(|(which, rating)| format!("{} {rating}", which.title())));
    }
    let henchmen = sheet.henchmen.map(|henchmen| format!("{henchmen} henchmen"));
    let body = [
        henchmen.or(numbered("threshold", sheet.threshold)),
        numbered("soak", Some(sheet.soak())),
        numbered("defence", Some(sheet.defence())),
        numbered("damage rating", sheet.damage),
        numbered("CR", sheet.critical_rating),
        sheet.is_nemesis.then(|| "a nemesis".to_owned()),
    ];
    page.list("", body.into_iter().flatten());
    let ace = Resource::ACE.map(|resource| sheet.points[resource]);
    let points = [
        (sheet.stance.side().is_some() || sheet.track.is_some()).then(|| format!("stance {}", sheet.stance)),
        sheet.track.map(|track| format!("track {track}")),
        numbered("fortune", positive(sheet.points[Resource::Fortune])),
        (ace != [0; 3]).then(|| format!("A/C/E {}", joined(ace, "/"))),
        numbered("power", sheet.power),
        numbered("favour", sheet.favour),
    ];
    page.list("", points.into_iter().flatten());
    page.gap();
    page.list("Skills: ", sheet.skills_in_words(Skill::title));
    page.list("Weapons: ", sheet.weapons.iter().map(with_numbers));
    page.list("Armour: ", sheet.armour.iter().map(with_numbers));
    let defences = sheet.defences.iter().map(|defence| capitalised(&defence.to_string()));
    page.list("Cards: ", sheet.cards.iter().map(|card| card.title().to_owned()).chain(defences));
    let effects = sheet
        .effects
        .iter()
        .map(|item| item.profile.name.to_string() + &bracketed([unless_empty(item.profile.to_string())]));
    page.list("Effects: ", effects.chain(sheet.fear.map(|fear| fear.to_string())));
    match sheet.defend.as_deref() {
        Some([]) => page.line("Never defends"),
        Some(defences) => page.line(format!("Defends with {}", listed(defences, "and"))),
        None => {}
    }
    Wfrp3::left_out(page, sheet);
    if sheet.characteristics.values().any(|rating| rating.fortune_dice > 0) {
        page.footer.push("w is a fortune die on that characteristic's checks".to_owned());
    }
}

pub fn implied(sheet: &Sheet, word: &str) -> Option<i32> {
    match word {
        "fortune" => Some(0),
        "soak" => Some(sheet.soak()),
        "defence" => Some(sheet.defence()),
        _ => None,
    }
}
