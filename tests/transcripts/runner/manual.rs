//! Plays the manual's first evening: each row of its tables is someone's steps, and what the bot says to the last.

use super::playthrough::Playthrough;

#[test]
fn the_first_evening_goes_as_its_page_says() {
    let page = std::fs::read_to_string("docs/first-evening.md").unwrap();
    let rows = page.lines().filter_map(|line| line.strip_prefix("| ")?.strip_suffix(" |"));
    let (mut evening, mut played) = (Playthrough::start(), 0);
    for row in rows.filter(|row| !row.starts_with("Who")) {
        let [who, steps, says] = row.split(" | ").collect::<Vec<_>>()[..] else { panic!("{row}") };
        let who = match who {
            "GM" => "host",
            "Player 1" => "player",
            "Player 2" => "other",
            _ => panic!("{row}"),
        };
        for step in steps.split(", ") {
            let verb = ["", "chooses ", "presses "][step.matches('*').count() / 2];
            evening.run(&format!("{who} {verb}{}", step.trim_matches(['*', '`'])));
        }
        evening.run(&format!("says {says}"));
        played += 1;
    }
    assert!(played > 10, "{played}");
}
