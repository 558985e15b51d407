//! Operations on whole grids, against their entry-by-entry definitions.

use super::*;
use crate::algebra::{congruent, convolve, correlate};

fn by_definition(first: &Grid, second: &Grid, row: usize, col: usize) -> u32 {
    let (modulus, Size { rows, cols }) = (first.modulus(), first.size());
    first.entries().enumerate().fold(0, |sum, (index, entry)| {
        let other =
            second.get((row + rows - index / cols) % rows, (col + cols - index % cols) % cols);
        modulus.add(sum, modulus.mul(entry, other))
    })
}

fn images(grid: &Grid) -> Vec<Grid> {
    let turned = (0..4).flat_map(|turns| [grid.rotated(turns), grid.mirrored().rotated(turns)]);
    turned
        .flat_map(|image| {
            (0..image.size().area()).map(move |cell| image.shifted(cell / image.cols(), cell))
        })
        .collect()
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn arithmetic_is_entrywise(
        modulus in moduli(),
        size in size_up_to(4, 200),
        mut source in sources(),
    ) {
        let (first, second) = (source.matrix(modulus, size), source.uniform(modulus, size));
        let factor = source.below(modulus.get());
        let each = |rule: &dyn Fn(u32, u32) -> u32| {
            Grid::from_fn(modulus, size, |row, col| rule(first.get(row, col), second.get(row, col)))
        };
        prop_assert_eq!(Grid::filled(modulus, size, factor), each(&|_, _| factor));
        prop_assert_eq!(first.plus(&second), each(&|a, b| modulus.add(a, b)));
        prop_assert_eq!(first.minus(&second), each(&|a, b| modulus.sub(a, b)));
        prop_assert_eq!(first.negated(), each(&|a, _| modulus.neg(a)));
        prop_assert_eq!(first.scaled(factor), each(&|a, _| modulus.mul(a, factor)));
        prop_assert_eq!(first.hadamard(&second), each(&|a, b| modulus.mul(a, b)));

        let [entries, others] = [&first, &second].map(|grid| grid.entries().collect::<Vec<_>>());
        prop_assert_eq!(first.dot(&second), dot(modulus, &entries, &others));
        prop_assert_eq!(first.weight(), entries.iter().filter(|&&entry| entry != 0).count() as u64);
        prop_assert_eq!(first.sum(), entries.iter().copied().map(u64::from).sum::<u64>());
        prop_assert_eq!(first.is_zero(), first.weight() == 0);
        prop_assert!(
            first.lifted(super::modulus(5)).entries().eq(entries.iter().map(|entry| entry % 5))
        );
    }

    #[test]
    fn entries_move_where_they_should(
        modulus in moduli(),
        size in size_up_to(70, 200),
        mut source in sources(),
    ) {
        let grid = source.uniform(modulus, size);
        let Size { rows, cols } = size;
        let moved = |rows, cols, from: &dyn Fn(usize, usize) -> (usize, usize)| {
            Grid::from_fn(modulus, Size::new(rows, cols), |row, col| {
                let (row, col) = from(row, col);
                grid.get(row % size.rows, col % size.cols)
            })
        };
        let (down, right) =
            (source.below(rows as u32) as usize, source.below(cols as u32) as usize);
        prop_assert_eq!(grid.transposed(), moved(cols, rows, &|row, col| (col, row)));
        prop_assert_eq!(grid.mirrored(), moved(rows, cols, &|row, col| (row, cols - 1 - col)));
        prop_assert_eq!(grid.flipped(), moved(rows, cols, &|row, col| (rows - 1 - row, col)));
        prop_assert_eq!(grid.rotated(5), moved(cols, rows, &|row, col| (rows - 1 - col, row)));
        prop_assert_eq!(grid.rotated(2), grid.rotated(1).rotated(1));
        prop_assert_eq!(grid.rotated(3), grid.rotated(2).rotated(1));
        prop_assert_eq!(grid.tiled(2, 3), moved(2 * rows, 3 * cols, &|row, col| (row, col)));
        prop_assert_eq!(
            grid.shifted(down + rows, right),
            moved(rows, cols, &|row, col| (row + rows - down, col + cols - right))
        );
        prop_assert_eq!(
            grid.slice(down..rows, right / 2..right + 1),
            moved(rows - down, right + 1 - right / 2, &|row, col| (row + down, col + right / 2))
        );
        prop_assert_eq!(
            grid.augmented(&grid.slice(0..rows, 0..right + 1)),
            moved(rows, cols + right + 1, &|row, col| (row, col))
        );
        for size in [Size::new(cols, rows), Size::new(1, size.area()), Size::new(size.area(), 1)] {
            prop_assert_eq!(grid.reshaped(size), Grid::from_entries(modulus, size, grid.entries()));
        }
    }

    #[test]
    fn row_operations_multiply_by_elementary_matrices(
        modulus in moduli(),
        size in size_up_to(4, 140),
        mut source in sources(),
    ) {
        let grid = source.matrix(modulus, size);
        let [target, other] = [(); 2].map(|()| source.below(size.rows as u32) as usize);
        let factor = source.below(modulus.get());
        let identity = Grid::identity(modulus, size.rows);
        let [mut swapped, mut scaled, mut added] = [(); 3].map(|()| grid.clone());
        let [mut scaling, mut addition] = [(); 2].map(|()| identity.clone());

        swapped.swap_rows(target, other);
        let mut expected = rows_of(&grid);
        expected.swap(target, other);
        prop_assert_eq!(rows_of(&swapped), expected);

        scaled.scale_row(target, factor);
        scaling.set(target, target, factor);
        prop_assert_eq!(scaled, product(&scaling, &grid));

        added.add_row(target, other, factor);
        addition.set(target, other, modulus.add(identity.get(target, other), factor));
        prop_assert_eq!(added, product(&addition, &grid));

        prop_assert_eq!(grid.leading_column(target), grid.row(target).position(|entry| entry != 0));
    }

    #[test]
    fn convolution_follows_the_definition(
        modulus in moduli(),
        size in size_up_to(40, 70),
        one_in in select(&[1, 50][..]),
        mut source in sources(),
    ) {
        let (first, second) = (source.sparse(modulus, size, one_in), source.uniform(modulus, size));
        let convolution = run(|budget| convolve(&second, &first, budget));
        let correlation = run(|budget| correlate(&first, &second, budget));
        for _ in 0..10 {
            let [row, col] =
                [size.rows, size.cols].map(|length| source.below(length as u32) as usize);
            prop_assert_eq!(convolution.get(row, col), by_definition(&first, &second, row, col));
            prop_assert_eq!(correlation.get(row, col), first.shifted(row, col).dot(&second));
        }
    }

    #[test]
    fn congruence_finds_exactly_the_images(
        modulus in moduli(),
        size in size_up_to(5, 5),
        mut source in sources(),
    ) {
        let grid = source.matrix(modulus, size);
        let images = images(&grid);
        for image in &images {
            prop_assert!(run(|budget| congruent(&grid, image, budget)));
        }
        let flat = grid.reshaped(Size::new(1, size.area()));
        for shift in 0..size.area() {
            let other = flat.shifted(0, shift).reshaped(Size::new(size.cols, size.rows));
            prop_assert_eq!(
                run(|budget| congruent(&grid, &other, budget)),
                images.contains(&other)
            );
        }
    }
}

#[test]
fn long_transforms_convolve_exactly() {
    let mut source = Source(4);
    for modulus in [2, 65_521, u32::MAX].map(modulus) {
        let [first, second] = [(); 2].map(|()| source.uniform(modulus, Size::new(150, 170)));
        let convolution = run(|budget| convolve(&first, &second, budget));
        for (row, col) in [(0, 0), (149, 169), (75, 3), (1, 168), (148, 90)] {
            assert_eq!(convolution.get(row, col), by_definition(&first, &second, row, col));
        }
    }
}

#[test]
fn echelon_forms_are_recognised() {
    for (entries, echelon, reduced) in [
        ([0, 0, 0, 0, 0, 0], true, true),
        ([1, 2, 0, 0, 0, 1], true, true),
        ([0, 1, 2, 0, 0, 0], true, true),
        ([1, 0, 2, 0, 0, 1], true, false),
        ([2, 0, 0, 0, 1, 0], true, false),
        ([0, 0, 0, 1, 0, 0], false, false),
        ([0, 1, 0, 1, 0, 0], false, false),
        ([1, 0, 0, 1, 1, 0], false, false),
    ] {
        let grid = Grid::from_entries(modulus(3), Size::new(2, 3), entries);
        assert_eq!((grid.is_echelon(), grid.is_reduced()), (echelon, reduced), "{grid:?}");
    }
}
