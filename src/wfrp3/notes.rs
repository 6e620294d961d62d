//! Tells the text on a card or a sheet that could have changed a roll, which replies must own up to.

use super::Ability;

/// How the words of the rules start.
const STEMS: &str = "damag dmg crit wound fatigu stress soak armour armor pierc defen token recharg success boon bane \
    comet chaos fortun misfortun expertis challeng difficult sever threshold ignor stance reckless conservativ \
    reroll doubl tripl halv dodg parr block shield weapon ballistic nemesis hench train aggression cunning immun";

const WORDS: &str = "die dice hit hits miss misses roll rolls check checks above twice half one two three four five six \
    x cr dr black white purple yellow";

pub fn speaks_of_rules(text: &str) -> bool {
    let is_of_rules = |word: &str| {
        STEMS.split(' ').any(|stem| word.starts_with(stem))
            || WORDS.split(' ').any(|other| other == word)
            || word.len() > 3 && Ability::names().any(|name| name == word)
    };
    text.contains(|c: char| c.is_numeric())
        || text.to_lowercase().split(|c: char| !c.is_alphabetic()).any(is_of_rules)
}
