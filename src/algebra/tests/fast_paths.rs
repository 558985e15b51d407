//! Large matrices and large moduli, against plain elimination and against certificates.

use num_bigint::BigUint;

use super::span_size;
use super::*;
use crate::algebra::elimination::Elimination;
use crate::algebra::{
    Linear, determinant, equivalent, howell, inverse, kernel, multiply, pivot_columns, power, solve,
};

/// Sizes from one entry to several blocks, which are larger mod 2.
fn matrices() -> impl Strategy<Value = (Modulus, Size)> {
    moduli().prop_flat_map(|modulus| {
        let side = if modulus == Modulus::TWO { 330 } else { 70 };
        (Just(modulus), prop_oneof![1 => size_up_to(6, 6), 4 => size_up_to(side, side)])
    })
}

fn plain_howell(matrix: &Grid) -> Grid {
    let mut form = run(|budget| Elimination::new(matrix.clone()).howell(0, budget));
    form.resize_rows(form.rows().max(1));
    form
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn products_follow_the_definition(
        (modulus, size) in matrices(),
        cols in 1..70_usize,
        mut source in sources(),
    ) {
        let left = source.matrix(modulus, size);
        let right = source.uniform(modulus, Size::new(size.cols, cols));
        prop_assert_eq!(run(|budget| multiply(&left, &right, budget)), product(&left, &right));
    }

    #[test]
    fn powers_are_repeated_products(
        modulus in moduli(),
        side in 1..12_usize,
        exponent in 0..20_u32,
        mut source in sources(),
    ) {
        let matrix = source.uniform(modulus, Size::new(side, side));
        let expected =
            (0..exponent).fold(Grid::identity(modulus, side), |power, _| product(&power, &matrix));
        prop_assert_eq!(run(|budget| power(&matrix, &exponent.into(), budget)), expected);
    }

    #[test]
    fn blocks_give_the_plain_howell_form((modulus, size) in matrices(), mut source in sources()) {
        let matrix = source.matrix(modulus, size);
        prop_assert_eq!(run(|budget| howell(&matrix, budget)), plain_howell(&matrix));
        prop_assert!(run(|budget| equivalent(&matrix, &source.stirred(&matrix), budget)));
    }

    #[test]
    fn blocks_give_the_plain_determinant((modulus, size) in matrices(), mut source in sources()) {
        let side = size.rows;
        let matrix = source.matrix(modulus, Size::new(side, side));
        let expected = run(|budget| Elimination::new(matrix.clone()).determinant(budget));
        prop_assert_eq!(run(|budget| determinant(&matrix, budget)), expected);

        let undone =
            run(|budget| inverse(&matrix, budget)).map(|inverse| product(&inverse, &matrix));
        prop_assert_eq!(undone, modulus.is_unit(expected).then(|| Grid::identity(modulus, side)));
    }

    #[test]
    fn a_disguised_diagonal_keeps_its_determinant(
        (modulus, size) in matrices(),
        mut source in sources(),
    ) {
        let (mut diagonal, mut expected) = (Grid::identity(modulus, size.rows), 1);
        for _ in 0..3 {
            let factor = 1 + source.below(modulus.get() - 1);
            diagonal.scale_row(source.below(size.rows as u32) as usize, factor);
            expected = modulus.mul(expected, factor);
        }
        let stirred = source.stirred(&diagonal).transposed();
        prop_assert_eq!(run(|budget| determinant(&source.stirred(&stirred), budget)), expected);
    }

    #[test]
    fn the_kernel_is_null_canonical_and_complete(
        (modulus, size) in matrices(),
        mut source in sources(),
    ) {
        let matrix = source.matrix(modulus, size);
        let basis = run(|budget| kernel(&matrix, budget));
        prop_assert!(product(&matrix, &basis.transposed()).is_zero());
        prop_assert_eq!(&plain_howell(&basis), &basis);
        let everything = BigUint::from(modulus.get()).pow(size.cols as u32);
        prop_assert_eq!(span_size(&basis) * span_size(&plain_howell(&matrix)), everything);
    }

    #[test]
    fn every_answer_to_a_system_proves_itself(
        (modulus, size) in matrices(),
        mut source in sources(),
    ) {
        let matrix = source.matrix(modulus, size);
        let pivots = run(|budget| pivot_columns(&matrix, budget));
        let mut vector =
            |length| source.uniform(modulus, Size::new(1, length)).entries().collect::<Vec<_>>();
        for target in [apply(&matrix, &vector(size.cols)), vector(size.rows)] {
            match run(|budget| solve(&matrix, &target, budget)) {
                Linear::Solution(solution) => {
                    prop_assert_eq!(solution.len(), size.cols);
                    prop_assert_eq!(apply(&matrix, &solution), target);
                    prop_assert!(
                        (0..size.cols).all(|col| solution[col] == 0 || pivots.contains(&col))
                    );
                }
                Linear::Witness(witness) => {
                    prop_assert_eq!(witness.len(), size.rows);
                    prop_assert_eq!(apply(&matrix.transposed(), &witness), vec![0; size.cols]);
                    prop_assert_ne!(dot(modulus, &witness, &target), 0);
                }
            }
        }
    }
}

#[test]
fn the_largest_entries_multiply_exactly() {
    let mut source = Source(1);
    for modulus in MODULI.map(modulus) {
        let mut near_top = |size| {
            Grid::from_fn(modulus, size, |_, _| modulus.neg(1 + u32::from(source.below(16) == 0)))
        };
        let (left, right) = (near_top(Size::new(13, 600)), near_top(Size::new(600, 35)));
        assert_eq!(run(|budget| multiply(&left, &right, budget)), product(&left, &right));
    }
}

/// By Freivalds' check: both sides do the same to a few random vectors.
#[test]
fn products_across_bands_strips_and_threads_are_right() {
    let mut source = Source(2);
    for (value, rows, depth, cols) in [
        (2, 4200, 520, 1100),
        (3, 301, 300, 1050),
        (65_521, 263, 270, 1030),
        (u32::MAX, 200, 90, 1040),
    ] {
        let left = source.uniform(modulus(value), Size::new(rows, depth));
        let right = source.uniform(modulus(value), Size::new(depth, cols));
        let probes = source.uniform(modulus(value), Size::new(cols, 12));
        let expected = product(&left, &product(&right, &probes));
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let result = pool.install(|| run(|budget| multiply(&left, &right, budget)));
            assert!(product(&result, &probes) == expected, "mod {value}, {threads} threads");
        }
    }
}

#[test]
fn large_matrices_reduce_as_plain_ones_do() {
    let mut source = Source(3);
    for (value, rows, cols) in [(2, 1100, 1300), (3, 280, 300), (12, 300, 280)] {
        let matrix = source.uniform(modulus(value), Size::new(rows, cols));
        assert!(run(|budget| howell(&matrix, budget)) == plain_howell(&matrix), "mod {value}");
    }
}
