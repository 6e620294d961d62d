//! The groups of states that can each lead back to the others, by Gabow's walk.

/// Each group after all those that it leads to, and each of its states after those that it was first seen to lead to.
pub fn last_first<I: Iterator<Item = usize>>(states: usize, next: impl Fn(usize) -> I) -> Vec<Vec<usize>> {
    #[derive(Clone, Copy)]
    enum Mark {
        Unmet,
        /// Its place in `open`.
        Open(usize),
        Grouped,
    }
    let mut marks = vec![Mark::Unmet; states];
    // The states that are in no group yet, and the places among them at which a group may start.
    let (mut open, mut starts, mut groups) = (Vec::new(), Vec::new(), Vec::new());
    let (mut path, mut roots) = (Vec::<(usize, I)>::new(), 0..states);
    loop {
        if let Some(state) = path.last_mut().map_or_else(|| roots.next(), |(_, onward)| onward.next()) {
            match marks[state] {
                Mark::Unmet => {
                    marks[state] = Mark::Open(open.len());
                    starts.push(open.len());
                    path.push((open.len(), next(state)));
                    open.push(state);
                }
                Mark::Open(place) => starts.truncate(starts.partition_point(|&start| start <= place)),
                Mark::Grouped => {}
            }
            continue;
        }
        let Some((place, _)) = path.pop() else { return groups };
        if starts.pop_if(|start| *start == place).is_some() {
            let group: Vec<_> = open.drain(place..).rev().collect();
            for &state in &group {
                marks[state] = Mark::Grouped;
            }
            groups.push(group);
        }
    }
}

#[test]
fn a_circle_comes_after_its_ways_out_and_before_its_ways_in() {
    let next: [&[usize]; 6] = [&[1], &[2, 4], &[3, 1], &[3], &[1], &[0, 3]];
    let groups = last_first(6, |state| next[state].iter().copied());
    assert_eq!(groups, [vec![3], vec![4, 2, 1], vec![0], vec![5]]);
}
