//! What `lookup` and `character show` say of a Deathwatch sheet or weapon.

use super::words::life;
use crate::deathwatch::{Body, Characteristic, Class, DamageType, Listed, Location, Quality, Sheet, Weapon};
use crate::render::page::{Page, Span};
use crate::render::parts::{after, numbered, positive, unless_empty};
use crate::rulebook::Identity;
use crate::text::{Choice, capitalised, clip, joined};

/// A pasted block's special rules can run to pages, so those that could change no roll are cut short.
const NOTE_CHARS: usize = 60;

/// As the books print it: `100 m · S/2/4 · 2d10+5 X · Pen 5 · clip 28 · Bolt, Tearing`.
fn profile(weapon: &Weapon) -> String {
    let is_melee = !weapon.shoots();
    let letter = |kind: DamageType| format!(" {}", kind.spellings()[1].to_uppercase());
    let strength = match (is_melee, weapon.is_total) {
        (true, false) => " + SB",
        (_, true) => " (Strength included)",
        (false, false) => "",
    };
    let qualities = joined(weapon.qualities().map(|quality| quality_name(weapon, quality)), ", ");
    let parts = [
        (weapon.class() != Class::Basic && !is_melee).then(|| capitalised(weapon.class().name())),
        weapon.range.map(|metres| format!("{metres} m")),
        (!weapon.strikes() && weapon.class() != Class::Thrown).then(|| weapon.rates()),
        Some(format!("{}{}{strength}", weapon.damage(), weapon.damage_type.map(letter).unwrap_or_default())),
        Some(format!("Pen {}", weapon.pen)),
        weapon.clip.map(|rounds| format!("clip {rounds}")),
        weapon.reload.map(|reload| format!("reload {reload}")),
        unless_empty(qualities),
    ];
    joined(parts.into_iter().flatten(), " · ")
}

fn quality_name(weapon: &Weapon, quality: Quality) -> String {
    match quality {
        Quality::DamagePerDegree => "+1 damage a DoS".to_owned(),
        Quality::TwinLinked | Quality::GyroStabilised => capitalised(quality.name()),
        _ => joined(weapon.rated(quality).split('-').map(capitalised), " "),
    }
}

pub fn weapon(page: &mut Page, weapon: &Weapon) {
    page.line(profile(weapon));
    page.list("Not applied: ", weapon.never_applied());
    if weapon.may_lack_bolt() {
        page.line("Mass Reactive passes it by. If it is a bolt weapon, add: bolt");
    }
    page.spans([Span::Code(weapon.to_string())]);
}

/// `armour 8, body 10`.
fn armour(sheet: &Sheet) -> String {
    let at = |place: Location| sheet.armour(place);
    let count = |armour: &i32| Location::ALL.iter().filter(|&&place| at(place) == *armour).count();
    let usual = Location::ALL.iter().map(|&place| at(place)).max_by_key(count).unwrap_or(0);
    let one = |place: Location| (place.name(), at(place));
    let pair = |both, right, left| {
        if at(right) == at(left) { vec![(both, at(right))] } else { vec![one(right), one(left)] }
    };
    let arms = pair("arms", Location::RightArm, Location::LeftArm);
    let legs = pair("legs", Location::RightLeg, Location::LeftLeg);
    let places = [vec![one(Location::Head)], arms, vec![one(Location::Body)], legs];
    let odd = places.concat().into_iter().filter(|&(_, armour)| armour != usual);
    let kind = if sheet.natural_armour { "natural armour" } else { "armour" };
    joined([(kind, usual)].into_iter().chain(odd).map(|(place, armour)| format!("{place} {armour}")), ", ")
}

fn traits(sheet: &Sheet) -> impl Iterator<Item = String> {
    let unnatural = Characteristic::ALL.iter().filter(|&&each| sheet.unnatural(each) > 1);
    let others = [
        sheet.daemonic.map(|times| format!("Daemonic ×{times}")),
        sheet.power_armour.map(|by| format!("power armour (Strength {by:+})")),
        (sheet.size != 0).then(|| format!("size {:+}", sheet.size)),
        sheet.is_xenos().then(|| "xenos".to_owned()),
    ];
    unnatural
        .map(|&each| format!("Unnatural {} ×{}", each.help(), sheet.unnatural(each)))
        .chain(others.into_iter().flatten())
}

/// The numbers that a fight needs.
fn vitals(page: &mut Page, sheet: &Sheet) {
    let body = [
        (sheet.body == Body::Vehicle).then(|| "vehicle".to_owned()),
        numbered(life(sheet.body), sheet.wounds),
        numbered("critical damage", positive(sheet.critical)),
        numbered("Fate", positive(sheet.fate)),
        numbered("SB", sheet.bonus(Characteristic::S)),
        numbered("TB", sheet.bonus(Characteristic::T).map(|bonus| bonus * sheet.daemonic.unwrap_or(1))),
    ];
    page.list_parted("", body.into_iter().flatten(), " · ");
    let details = [sheet.chapter.clone(), numbered("Rank", sheet.rank), numbered("Psy Rating", sheet.psy)];
    page.list_parted("", details.into_iter().flatten(), " · ");
    page.list_parted("", [armour(sheet)].into_iter().chain(numbered("field", sheet.field)), " · ");
    let reactions = [
        numbered("Dodge", sheet.dodge()).or_else(|| (!sheet.can_dodge()).then(|| "cannot Dodge".to_owned())),
        sheet.parry().map(|(needed, arm)| format!("Parry {needed} with {}", arm.name)),
        sheet.defend.map(|defend| super::fight::defends(defend).to_owned()),
    ];
    page.list_parted("", reactions.into_iter().flatten(), " · ");
}

/// What a sheet says and no roll applies, if there is any.
pub fn left_out_of_sheet(page: &mut Page, sheet: &Sheet) {
    let left_out: Vec<_> = sheet.left_out().collect();
    let is_minor = |note: &String| sheet.notes.contains(note) && !left_out.contains(&note);
    let shown = |note: String| if is_minor(&note) { clip(&note, NOTE_CHARS) } else { note };
    page.list_parted("Not applied: ", sheet.unapplied().map(shown), "; ");
}

/// For a roll's reply, of a sheet that was typed into the command and so is shown nowhere else.
pub fn left_out(identity: &Identity, sheet: &Sheet) -> Option<String> {
    let is_typed = identity.name.is_none() || identity.is_adjusted;
    let notes = (is_typed && !identity.hidden).then(|| joined(sheet.left_out(), "; "))?;
    (!notes.is_empty()).then(|| format!("Not applied: {notes}"))
}

pub fn sheet(page: &mut Page, sheet: &Sheet) {
    page.gap();
    let known = Characteristic::ALL
        .iter()
        .filter_map(|&each| Some((each.to_string(), sheet.characteristic(each)?.to_string())));
    let (names, values): (Vec<_>, Vec<_>) = known.unzip();
    if !names.is_empty() {
        page.table([names, values]);
    }
    vitals(page, sheet);
    if !sheet.weapons.is_empty() {
        page.gap();
    }
    for arm in &sheet.weapons {
        page.heading(capitalised(&arm.name) + &after(" ×", arm.count));
        page.step(profile(&arm.weapon));
    }
    page.gap();
    let skills = sheet.skills.iter().map(|skill| match sheet.find_skill(&skill.name) {
        Some(aptitude) => format!("{} {}", skill.name, aptitude.value),
        None => format!("{} (no {} given)", skill.name, skill.characteristic),
    });
    page.list("Skills: ", skills);
    page.list("Powers: ", sheet.powers.iter().map(|power| power.name.to_string()));
    page.list("Talents: ", [sheet.talents.written(&[Listed::Talent])]);
    page.list("Traits: ", traits(sheet).chain(sheet.species().cloned()));
    page.list("Gear: ", [sheet.talents.written(&[Listed::Gear])]);
    page.list("Effects: ", [sheet.talents.written(&[Listed::Effect, Listed::WrittenOut])]);
    left_out_of_sheet(page, sheet);
}

pub fn implied(sheet: &Sheet, word: &str) -> Option<i32> {
    match word {
        "fate" | "critical" | "machine" | "size" => Some(0),
        "tb" => sheet.bonus(Characteristic::T),
        "sb" => sheet.bonus(Characteristic::S),
        _ => Location::find(word).map(|place| sheet.armour(place) - sheet.machine),
    }
}
