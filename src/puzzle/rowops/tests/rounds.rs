//! Holds the search for a round to every round that there is.

use std::collections::{HashMap, VecDeque};

use super::*;

/// Every matrix that one round gives, with the fewest operations of a round that give it. A round is
/// any swaps, or else any steps in which no row is scaled twice and only one row is ever added.
fn rounds(start: &Rows, m: u8, allowed: Allowed) -> HashMap<Rows, usize> {
    let mut fewest = HashMap::new();
    for source in (0..start.len()).map(Some).chain([None]) {
        let mut seen = HashSet::from([(start.clone(), 0_u8)]);
        let mut queue = VecDeque::from([(start.clone(), 0_u8, 0)]);
        while let Some((rows, scaled, count)) = queue.pop_front() {
            let known = fewest.entry(rows.clone()).or_insert(count);
            *known = count.min(*known);
            let mut next = Vec::new();
            for (target, k) in (0..rows.len()).flat_map(|row| (0..m.max(3)).map(move |k| (row, k)))
            {
                let with = |row: [u8; 5]| {
                    [&rows[..target], &[row.map(|it| it % m)], &rows[target + 1..]].concat()
                };
                match source {
                    None if allowed.swap && usize::from(k) < rows.len() => {
                        next.push((rows.clone(), scaled));
                        next.last_mut().unwrap().0.swap(target, k.into());
                    }
                    None => {}
                    Some(source) => {
                        if allowed.scale
                            && scaled >> target & 1 == 0
                            && (1..m).any(|it| it * k % m == 1)
                        {
                            next.push((with(rows[target].map(|it| it * k)), scaled | 1 << target));
                        }
                        if target != source && (allowed.combine || k == 1) {
                            next.push((
                                with(from_fn(|col| rows[target][col] + k * rows[source][col])),
                                scaled,
                            ));
                        }
                    }
                }
            }
            let fresh = next.into_iter().filter(|state| seen.insert(state.clone()));
            queue.extend(fresh.map(|(rows, scaled)| (rows, scaled, count + 1)));
        }
    }
    fewest
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(10),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_round_is_found_exactly_when_there_is_one(
        m in 2..=6_u8,
        entries in prop::collection::vec((0..60_u8, 0..60_u8), 2..=3),
        list in prop::sample::select(&["swap scale combine", "combine", "swap add", "scale add", "scale combine"][..]),
    ) {
        let start: Rows = entries.iter().map(|&(a, b)| [a % m, b % m, 0, 0, 0]).collect();
        let as_grid = |rows: &Rows| grid(m.into(), &rows.iter().map(|row| [row[0].into(), row[1].into()]).collect::<Vec<_>>());
        let (allowed, from) = (rowops(list), as_grid(&start));
        let fewest = rounds(&start, m, allowed);
        let stride = if m > 4 && start.len() > 2 { 97 } else { 1 };
        let others = (0..usize::from(m).pow(2 * start.len() as u32)).step_by(stride).map(|code| {
            let digit = |place: usize| (code / usize::from(m).pow(place as u32) % usize::from(m)) as u8;
            (0..start.len()).map(|row| [digit(2 * row), digit(2 * row + 1), 0, 0, 0]).collect()
        });
        for end in fewest.keys().cloned().chain(others) {
            let (to, least) = (as_grid(&end), fewest.get(&end).copied());
            let found = round_between(&from, &to, allowed);
            prop_assert_eq!(found.is_some(), least.is_some(), "{:?}", end);
            let Some((operations, least)) = found.zip(least) else { continue };
            let mut matrix = from.clone();
            operations.iter().for_each(|operation| operation.apply(&mut matrix));
            prop_assert!(matrix == to && operations.iter().all(|&it| allowed.permits(it)));
            // Single additions on both sides of a scaling can save more than is searched for.
            let is_exact = allowed.combine || !allowed.scale || least <= 2;
            prop_assert!(operations.len() == least || !is_exact, "{:?} by {:?}", end, operations);
        }
    }
}

#[test]
fn equal_rows_are_reordered_in_the_fewest_swaps() {
    // Either row of zeros may go to either place, which gives one cycle of six or two of three.
    let column = |entries: [u32; 6]| grid(7, &entries.map(|entry| [entry, 1]));
    for to in [[1, 2, 0, 3, 4, 0], [3, 2, 0, 1, 4, 0]] {
        let from = column([0, 1, 2, 0, 3, 4]);
        assert_eq!(round_between(&from, &column(to), rowops("swap add")).unwrap().len(), 4);
    }
}
