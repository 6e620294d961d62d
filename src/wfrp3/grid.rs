//! The chance of each net roll that a menu can tell from the others, in one dense array.

use super::dice::Net;
use super::menu::Menu;
use super::{Colour, Symbols};
use crate::odds::{Budget, States, TooCostly, add_scaled};

/// The most successes or boons on one face.
const SLACK: usize = 2;

/// Dice that take symbols away come first, so that what is past all use can be merged as it comes.
/// Comets come last, as each such die makes the array longer.
const ORDER: [Colour; 6] =
    [Colour::Black, Colour::Red, Colour::Blue, Colour::Green, Colour::White, Colour::Yellow];

/// A face adds a fixed offset to the index, so a die is a few shifted sums.
pub(super) struct Grid {
    lowest: Net,
    /// The spans of successes, boons and stars; comets vary slowest. The first two end in an empty [`SLACK`],
    /// and the place before that stands for so many or more.
    spans: [usize; 3],
    chances: Vec<f64>,
}

/// The purple dice, one by one, so that spare stars merge into banes as they come.
pub(super) fn purple_dice(menu: &Menu<'_>, budget: &mut Budget) -> Result<States<Net>, TooCostly> {
    let mut purple = States::certain(Net::default());
    for _ in 0..menu.check.pool.count(Colour::Purple) {
        purple.roll(Colour::Purple.sides(), budget, |net, face| {
            menu.settle(net + Colour::Purple.face(face).net())
        })?;
    }
    Ok(purple)
}

impl Grid {
    pub fn of(menu: &Menu<'_>, purple: &States<Net>, budget: &mut Budget) -> Result<Self, TooCostly> {
        let pool = menu.check.pool;
        let reach = |part: fn(Net) -> i32| -> i32 {
            let most = |colour: Colour| colour.faces().iter().map(|face| part(face.net())).fold(0, i32::max);
            let of_purple = purple.iter().map(|(net, _)| part(net)).fold(0, i32::max);
            of_purple + ORDER.iter().map(|&colour| pool.count(colour) * most(colour)).sum::<i32>()
        };
        let lowest = Net {
            successes: -reach(|net| -net.successes),
            boons: -reach(|net| -net.boons),
            ..Net::default()
        };
        // A red die may yet take a boon away.
        let most_boons = (menu.most_boons() + pool.count(Colour::Red)).min(reach(|net| net.boons));
        let spans = [
            (menu.useful_successes() - lowest.successes) as usize + 1 + SLACK,
            (most_boons - lowest.boons) as usize + 1 + SLACK,
            reach(|net| net.stars) as usize + 1,
        ];
        let layer = spans.iter().product();
        budget.reserve(layer * (pool.count(Colour::Yellow) as usize + 1))?;

        let mut grid = Self { lowest, spans, chances: vec![0.0; layer] };
        for (net, chance) in purple.iter() {
            let index = grid.index(net);
            grid.chances[index] += chance;
        }
        let mut spare = Vec::new();
        for colour in ORDER {
            (0..pool.count(colour)).try_for_each(|_| grid.roll(colour, &mut spare, budget))?;
        }
        Ok(grid)
    }

    fn offset(&self, net: Net) -> i32 {
        let [successes, boons, stars] = self.spans.map(|span| span as i32);
        net.successes + successes * (net.boons + boons * (net.stars + stars * net.comets))
    }

    fn index(&self, net: Net) -> usize {
        (self.offset(net) - self.offset(self.lowest)) as usize
    }

    fn roll(&mut self, colour: Colour, next: &mut Vec<f64>, budget: &mut Budget) -> Result<(), TooCostly> {
        budget.spend(self.chances.len() * colour.faces().len())?;
        let one = 1.0 / f64::from(colour.sides());
        let is_last = |face: &Symbols| face.righteous == 0;
        if !colour.faces().iter().all(is_last) {
            // Any run of righteous successes first, then the face that ends it.
            let top = self.spans[0] - SLACK - 1;
            for row in self.chances.chunks_exact_mut(self.spans[0]) {
                for index in 1..=top {
                    row[index] += row[index - 1] * one;
                }
                row[top] /= 1.0 - one;
            }
        }
        let comets = colour.faces().iter().map(|face| face.comets).fold(0, i32::max);
        next.clear();
        next.resize(self.chances.len() + self.offset(Net { comets, ..Net::default() }) as usize, 0.0);
        let is_alike =
            |one: &Symbols, other: &Symbols| (one.net(), one.righteous) == (other.net(), other.righteous);
        for alike in colour.faces().chunk_by(is_alike).filter(|alike| is_last(&alike[0])) {
            let offset = self.offset(alike[0].net());
            let (into, from) = (offset.max(0) as usize, (-offset).max(0) as usize);
            add_scaled(&mut next[into..], &self.chances[from..], alike.len() as f64 * one);
        }
        std::mem::swap(&mut self.chances, next);
        self.clear_slack();
        Ok(())
    }

    fn clear_slack(&mut self) {
        let [successes, boons, _] = self.spans;
        for row in self.chances.chunks_exact_mut(successes) {
            let (kept, slack) = row.split_at_mut(successes - SLACK);
            kept[kept.len() - 1] += slack.iter_mut().map(std::mem::take).sum::<f64>();
        }
        for plane in self.chances.chunks_exact_mut(successes * boons) {
            let (kept, slack) = plane.split_at_mut(successes * (boons - SLACK));
            for row in slack.chunks_exact_mut(successes) {
                add_scaled(&mut kept[successes * (boons - SLACK - 1)..], row, 1.0);
                row.fill(0.0);
            }
        }
    }

    fn each(&self, mut visit: impl FnMut(Net, f64)) {
        let [successes, boons, stars] = self.spans;
        for (place, plane) in self.chances.chunks_exact(successes * boons).enumerate() {
            let (stars, comets) = ((place % stars) as i32, (place / stars) as i32);
            for (boons, row) in (self.lowest.boons..).zip(plane.chunks_exact(successes)) {
                for (successes, &chance) in (self.lowest.successes..).zip(row) {
                    if chance > 0.0 {
                        visit(Net { successes, boons, comets, stars }, chance);
                    }
                }
            }
        }
    }

    /// The rolls that `menu` can tell apart.
    pub fn rolls(self, menu: &Menu<'_>) -> Vec<(Net, f64)> {
        let mut chances = vec![0.0; self.chances.len()];
        self.each(|net, chance| chances[self.index(menu.merged(net))] += chance);
        let mut rolls = Vec::new();
        Self { chances, ..self }.each(|net, chance| rolls.push((net, chance)));
        rolls
    }
}
