//! Adding one stored row to another at an offset: the inner loop of pressing and chasing.

use super::Axis;
use crate::algebra::{Grid, Modulus, Packed};

/// Adds `weight` times row `source_row` of `source`, moved `right` along `axis`, to a row of
/// `target`.
pub(super) fn add_moved(
    (target, target_row): (&mut Grid, usize),
    (source, source_row): (&Grid, usize),
    axis: Axis,
    right: isize,
    weight: u32,
) {
    let (modulus, stride) = (source.modulus(), source.stride());
    let mut run = |to: usize, from: usize, len: usize| match (target.packed_mut(), source.packed())
    {
        (Packed::Bits(target), Packed::Bits(source)) => {
            for place in 0..len {
                let (to, from) = (to + place, from + place);
                target[target_row * stride + to / 64] ^=
                    (source[source_row * stride + from / 64] >> (from % 64) & u64::from(weight))
                        << (to % 64);
            }
        }
        (Packed::Words(target), Packed::Words(source)) => add_words(
            modulus,
            &mut target[target_row * stride + to..][..len],
            &source[source_row * stride + from..][..len],
            weight,
        ),
        _ => unreachable!("the grids share a modulus"),
    };
    if axis.wraps {
        let right = axis.forward(right);
        run(right, 0, axis.len - right);
        run(0, axis.len - right, right);
    } else if let Some(len) = axis.len.checked_sub(right.unsigned_abs()) {
        run(right.max(0) as usize, (-right).max(0) as usize, len);
    }
}

fn add_words(modulus: Modulus, target: &mut [u32], source: &[u32], weight: u32) {
    for (target, &source) in target.iter_mut().zip(source) {
        *target = modulus.add(*target, modulus.mul(source, weight));
    }
}
