//! The arithmetic under the solvers, against one entry at a time.

use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::sample::select;

use super::budget;
use crate::algebra::{Modulus, Size, Stop};
use crate::puzzle::game::primes::primes_of_power_less_one;
use crate::puzzle::game::testing::{grid, seeded};
use crate::puzzle::game::{Axis, row};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_moved_row_adds_entry_by_entry(
        (target, source) in (select(vec![2, 2, 3, 10, 4_294_967_291]), 1..700_usize).prop_flat_map(
            |(modulus, cols)| {
                let grid = || grid(Modulus::new(modulus).unwrap(), Size::new(2, cols));
                (grid(), grid())
            },
        ),
        right in prop_oneof![-3..=3_isize, -800..800_isize],
        wraps: bool,
        weight in prop_oneof![-1..=1_i64, any::<i64>()],
    ) {
        let (modulus, axis) = (target.modulus(), Axis { len: target.cols(), wraps });
        let (mut fast, mut plain, weight) = (target.clone(), target, modulus.reduce(weight));
        row::add_moved((&mut fast, 0), (&source, 1), axis, right, weight);
        for (from, entry) in source.row(1).enumerate() {
            if let Some(to) = axis.step(from, right) {
                plain.set(0, to, modulus.add(plain.get(0, to), modulus.mul(entry, weight)));
            }
        }
        prop_assert_eq!(fast, plain);
    }
}

#[test]
fn powers_less_one_factor_as_trial_division_says() {
    for base in [2_u32, 3, 5, 7, 11, 103, 1009, 65_521] {
        for exponent in 1..=u32::MAX.ilog(base) {
            let factors = Modulus::new(base.pow(exponent) - 1).map_or(Vec::new(), Modulus::factors);
            let primes = factors.into_iter().map(|(prime, _)| prime.into()).collect();
            assert_eq!(
                primes_of_power_less_one(base, exponent as usize, &mut budget()),
                Ok(primes)
            );
        }
    }
}

#[test]
fn large_factors_are_found_within_the_budget_for_a_search() {
    let primes = [193_707_721_u64, 761_838_257_287].map(BigUint::from);
    assert_eq!(primes_of_power_less_one(2, 67, &mut budget()), Ok(primes.into()));
    let mut little = budget().with_search_work(1_000_000);
    assert_eq!(primes_of_power_less_one(2, 137, &mut little), Err(Stop::OverBudget));
}
