//! Names in a sentence.

use crate::rulebook::Identity;
use crate::text::clip;

/// As long as a name may be in a headline that has two.
pub const IN_HEADLINE: usize = 32;

pub fn named(identity: &Identity, unnamed: &str) -> String {
    identity.name.clone().unwrap_or_else(|| unnamed.to_owned())
}

/// A long name keeps its number, which tells it from its copies.
pub fn short(name: &str, most: usize) -> String {
    match name.rsplit_once(' ').filter(|(_, last)| last.len() <= 2 && last.parse::<u8>().is_ok()) {
        Some((words, number)) => format!("{} {number}", clip(words, most - 1 - number.len())),
        None => clip(name, most),
    }
}

/// `name` and `words`, which start with a verb. That is plural after a crowd with a name such as Hormagaunts.
pub fn doing(name: &str, may_be_crowd: bool, words: &str) -> String {
    let ends_in = |ends: &[&str]| ends.iter().any(|end| name.ends_with(end));
    if !may_be_crowd || !ends_in(&["s", "z", "men"]) || ends_in(&["us", "ss", "is"]) {
        return format!("{name} {words}");
    }
    let clauses: Vec<_> = words.split("; ").map(plural).collect();
    format!("{name} {}", clauses.join("; "))
}

fn plural(words: &str) -> String {
    let (verb, rest) = words.split_at(words.find([' ', ',', ':']).unwrap_or(words.len()));
    let verb = match verb {
        "is" => "are",
        "has" => "have",
        "was" => "were",
        "always" => verb,
        _ if verb.ends_with("sses") || verb.ends_with("ches") => &verb[..verb.len() - 2],
        _ => verb.strip_suffix('s').unwrap_or(verb),
    };
    format!("{verb}{rest}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_with_a_plural_name_takes_a_plural_verb() {
        assert_eq!(doing("Hormagaunts", true, "misses Ann"), "Hormagaunts miss Ann");
        assert_eq!(doing("Boyz", true, "takes 5 damage; is shaken"), "Boyz take 5 damage; are shaken");
        assert_eq!(doing("Swarm", true, "breaks"), "Swarm breaks");
        assert_eq!(doing("Hans", false, "hits"), "Hans hits");
    }
}
