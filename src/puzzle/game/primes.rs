//! The prime factors of a power less one, which is the order of a finite field's units.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use crate::algebra::{Budget, Stop};

/// Trial divisors, and the bases of the Miller–Rabin test. The first thirteen make it a proof up to
/// 3·10^24; beyond, a number built to fool all of them would pass for a prime.
const SMALL_PRIMES: [u32; 25] = [
    2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97,
];

/// Steps of Pollard's rho method between two greatest common divisors.
const BATCH: u64 = 128;

/// Factoring is a search, so it gives up at the budget for those.
pub(super) fn primes_of_power_less_one(
    base: u32,
    exponent: usize,
    budget: &mut Budget,
) -> Result<BTreeSet<BigUint>, Stop> {
    let mut primes = BTreeSet::new();
    // The primes of each smaller power less one divide this one too, and are easier to find there.
    for divisor in (1..=exponent).filter(|&divisor| exponent.is_multiple_of(divisor)) {
        let mut unsplit = vec![num_traits::pow(BigUint::from(base), divisor) - 1_u8];
        primes.extend(
            SMALL_PRIMES
                .map(BigUint::from)
                .into_iter()
                .filter(|prime| unsplit[0].is_multiple_of(prime)),
        );
        while let Some(mut number) = unsplit.pop() {
            for prime in &primes {
                while number.is_multiple_of(prime) {
                    number /= prime;
                }
            }
            if number.is_one() {
                continue;
            }
            if is_prime(&number, budget)? {
                primes.insert(number);
            } else {
                let part = proper_divisor(&number, budget)?;
                unsplit.extend([number / &part, part]);
            }
        }
    }
    Ok(primes)
}

/// The number is above 1 and has none of the small primes as a factor.
fn is_prime(number: &BigUint, budget: &mut Budget) -> Result<bool, Stop> {
    let minus_one = number - 1_u8;
    let twos = minus_one.trailing_zeros().unwrap_or(0);
    for base in SMALL_PRIMES {
        charge(number.bits(), number, budget)?;
        let first = BigUint::from(base).modpow(&(&minus_one >> twos), number);
        let squares =
            std::iter::successors(Some(first.clone()), |power| Some(power * power % number));
        if !first.is_one() && !squares.take(twos as usize).any(|power| power == minus_one) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Pollard's rho method, in Brent's form. The number is composite.
fn proper_divisor(number: &BigUint, budget: &mut Budget) -> Result<BigUint, Stop> {
    let mut increment = 1_u32;
    loop {
        let (mut resting, mut running) = (BigUint::zero(), BigUint::zero());
        let mut divisor = BigUint::one();
        let mut steps = 0_u64;
        while divisor.is_one() {
            charge(2 * BATCH, number, budget)?;
            let mut product = BigUint::one();
            for _ in 0..BATCH {
                running = (&running * &running + increment) % number;
                let next = &product * (&running + number - &resting) % number;
                // Every factor has now been met, but what came before may hold just some.
                if next.is_zero() {
                    product = if product.gcd(number).is_one() { next } else { product };
                    break;
                }
                product = next;
                steps += 1;
                if steps.is_power_of_two() {
                    resting.clone_from(&running);
                }
            }
            divisor = product.gcd(number);
        }
        if divisor != *number {
            return Ok(divisor);
        }
        increment += 1;
    }
}

fn charge(products: u64, number: &BigUint, budget: &mut Budget) -> Result<(), Stop> {
    let work = products * (80 + 4 * number.bits().div_ceil(64).pow(2));
    if budget.try_search(work)? { budget.advance(work) } else { Err(Stop::OverBudget) }
}
