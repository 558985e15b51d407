//! Small matrices, against the definitions.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::span_size;
use super::*;
use crate::algebra::{
    determinant, equivalent, howell, inverse, kernel, nullity, pivot_columns, rref,
};

type Vectors = BTreeSet<Vec<u32>>;

fn small_moduli() -> impl Strategy<Value = Modulus> {
    (2..=12_u32).prop_map(modulus)
}

fn all_vectors(modulus: Modulus, length: usize) -> impl Iterator<Item = Vec<u32>> {
    let (base, length) = (modulus.get(), length as u32);
    (0..base.pow(length))
        .map(move |number| (0..length).map(|place| number / base.pow(place) % base).collect())
}

fn span(grid: &Grid) -> Vectors {
    let columns = columns_of(grid);
    all_vectors(grid.modulus(), grid.rows())
        .map(|factors| columns.iter().map(|col| dot(grid.modulus(), col, &factors)).collect())
        .collect()
}

fn null_vectors(matrix: &Grid) -> Vectors {
    all_vectors(matrix.modulus(), matrix.cols())
        .filter(|vector| apply(matrix, vector).iter().all(|&entry| entry == 0))
        .collect()
}

/// The Howell form's rows are, for each column, the least vector of the span that starts there.
fn least_vectors(vectors: &Vectors, cols: usize) -> Vec<Vec<u32>> {
    let start = |vector: &[u32]| vector.iter().position(|&entry| entry != 0);
    let rows: Vec<_> = (0..cols)
        .filter_map(|col| vectors.iter().find(|vector| start(vector) == Some(col)).cloned())
        .collect();
    if rows.is_empty() { vec![vec![0; cols]] } else { rows }
}

fn expand_by_minors(modulus: Modulus, rows: &[Vec<u32>]) -> u32 {
    let Some((first, rest)) = rows.split_first() else { return 1 };
    (0..first.len()).rev().fold(0, |later_terms, col| {
        let minor: Vec<_> =
            rest.iter().map(|row| [&row[..col], &row[col + 1..]].concat()).collect();
        modulus.sub(modulus.mul(first[col], expand_by_minors(modulus, &minor)), later_terms)
    })
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn forms_describe_the_span(
        modulus in small_moduli(),
        size in size_up_to(3, 4),
        mut source in sources(),
    ) {
        let matrix = source.matrix(modulus, size);
        let (vectors, form) = (span(&matrix), run(|budget| howell(&matrix, budget)));
        let mut expected = least_vectors(&vectors, size.cols);
        prop_assert_eq!(&rows_of(&form), &expected);
        prop_assert_eq!(span_size(&form), BigUint::from(vectors.len()));

        let starts: Vec<_> =
            expected.iter().filter_map(|row| row.iter().position(|&entry| entry != 0)).collect();
        prop_assert_eq!(&run(|budget| pivot_columns(&matrix, budget)), &starts);

        let has_rref = starts.iter().zip(&expected).all(|(&col, row)| row[col] == 1);
        expected.resize(size.rows, vec![0; size.cols]);
        let reduced = run(|budget| rref(&matrix, budget));
        prop_assert_eq!(reduced.as_ref().map(rows_of), has_rref.then_some(expected));
        prop_assert_eq!(matrix.is_reduced(), reduced.as_ref() == Some(&matrix));
    }

    #[test]
    fn the_kernel_holds_every_null_vector(
        modulus in small_moduli(),
        size in size_up_to(4, 3),
        mut source in sources(),
    ) {
        let matrix = source.matrix(modulus, size);
        let basis = run(|budget| kernel(&matrix, budget));
        prop_assert_eq!(rows_of(&basis), least_vectors(&null_vectors(&matrix), size.cols));

        let dimensions = modulus.factors().into_iter().map(|(prime, _)| {
            null_vectors(&matrix.lifted(super::modulus(prime))).len().ilog(prime as usize) as usize
        });
        prop_assert_eq!(Some(run(|budget| nullity(&matrix, budget))), dimensions.max());
    }

    #[test]
    fn equivalent_matrices_have_one_span(
        modulus in small_moduli(),
        size in size_up_to(2, 2),
        mut source in sources(),
    ) {
        let (first, second) = (source.matrix(modulus, size), source.matrix(modulus, size));
        prop_assert_eq!(
            run(|budget| equivalent(&first, &second, budget)),
            span(&first) == span(&second)
        );
        prop_assert!(!run(|budget| equivalent(&first, &first.tiled(2, 1), budget)));
    }

    #[test]
    fn determinants_expand_by_minors(
        modulus in prop_oneof![small_moduli(), moduli()],
        side in 1..=5_usize,
        mut source in sources(),
    ) {
        let matrix = source.matrix(modulus, Size::new(side, side));
        let expected = expand_by_minors(modulus, &rows_of(&matrix));
        prop_assert_eq!(run(|budget| determinant(&matrix, budget)), expected);

        let undone =
            run(|budget| inverse(&matrix, budget)).map(|inverse| product(&inverse, &matrix));
        prop_assert_eq!(undone, modulus.is_unit(expected).then(|| Grid::identity(modulus, side)));
    }
}
