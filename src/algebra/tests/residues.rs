//! Arithmetic on single residues.

use num_bigint::BigUint;
use num_integer::Integer;

use super::*;

fn has_no_divisor(number: u32) -> bool {
    (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}

#[test]
fn primes_and_factors_agree_with_trial_division() {
    let strong_pseudoprimes = [1_373_653, 25_326_001, 3_215_031_751];
    for value in (2..5000).chain(u32::MAX - 100..=u32::MAX).chain(strong_pseudoprimes).chain(MODULI)
    {
        assert_eq!(modulus(value).is_prime(), has_no_divisor(value), "{value}");
        let factors = modulus(value).factors();
        assert!(factors.is_sorted_by(|smaller, larger| smaller.0 < larger.0));
        assert!(factors.iter().all(|&(prime, _)| has_no_divisor(prime)));
        assert_eq!(
            factors.iter().map(|&(prime, exponent)| prime.pow(exponent)).product::<u32>(),
            value
        );
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn powers_agree_with_big_integers(
        modulus in moduli(),
        base: u32,
        exponent in prop_oneof![0..3_u128, any::<u128>()],
    ) {
        let (base, exponent) = (base % modulus.get(), BigUint::from(exponent));
        let expected = BigUint::from(base).modpow(&exponent, &modulus.get().into());
        prop_assert_eq!(BigUint::from(modulus.pow(base, &exponent)), expected);
    }

    #[test]
    fn a_unit_takes_each_residue_to_a_divisor(modulus in moduli(), mut source in sources()) {
        let residue = 1 + source.below(modulus.get() - 1);
        let unit = modulus.normalizer(residue);
        prop_assert!(modulus.is_unit(unit));
        prop_assert_eq!(modulus.mul(unit, residue), residue.gcd(&modulus.get()));
    }
}
