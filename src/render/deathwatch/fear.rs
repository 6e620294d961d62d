//! Facing Fear as a page.

use super::test::test_needs;
use crate::deathwatch::{Facing, Fear, FearRoll};
use crate::render::names::named;
use crate::render::page::Page;
use crate::table::TestSetup;

pub fn fear(setup: &TestSetup, fear: Fear, rolled: FearRoll, hides_numbers: bool) -> Page {
    let (who, rating) = (named(&setup.who, "The roller"), fear.rating);
    if hides_numbers {
        let verb = if rolled.has_failed { "fails against" } else { "withstands" };
        return Page::new(format!("{who} {verb} Fear {rating}"));
    }
    let Some(roll) = rolled.roll else {
        return Page::new(match fear.facing {
            Facing::Fearless => format!("{who} is Fearless"),
            Facing::Led => format!("{who} knows no fear, in Squad Mode"),
            _ => format!("{who} knows no fear, but has −{} to Willpower tests", -fear.penalty()),
        });
    };
    let needed = setup.test().needed();
    let mut page = Page::new(match rolled.shock {
        None if rolled.has_failed => {
            format!("{who} fails against Fear {rating}, {roll} against {needed}: it costs {rating} Cohesion")
        }
        None if fear.facing == Facing::Leads => {
            format!("{who} holds the kill-team against Fear {rating}: {roll} against {needed}")
        }
        None => format!("{who} withstands Fear {rating}: {roll} against {needed}"),
        Some([d100, more]) => {
            format!("{who} fails against Fear {rating}: read {} on the Shock table", d100 + more)
        }
    });
    page.line(test_needs(setup));
    if let Some([d100, more]) = rolled.shock {
        page.line(format!("Rolls {roll}. Shock: {d100} (1d100) + {more} for degrees of failure"));
    }
    page
}
