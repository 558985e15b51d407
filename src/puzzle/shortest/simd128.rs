//! The innermost steps of two searches in WebAssembly's vector instructions, which the compiler
//! does not find by itself there.

use std::arch::wasm32::*;

/// Thirty-two bytes as two vectors, or back.
macro_rules! cast {
    ($bytes:expr, $from:ty => $to:ty) => {{
        // SAFETY: the compiler checks that the sizes agree, and any bits are valid in both types.
        #[allow(unsafe_code)]
        unsafe {
            std::mem::transmute::<$from, $to>($bytes)
        }
    }};
}

type Shorts = [i16; 16];

#[inline(always)]
fn lanewise(one: Shorts, other: Shorts, combine: impl Fn(v128, v128) -> v128) -> Shorts {
    let (one, other) = (cast!(one, Shorts => [v128; 2]), cast!(other, Shorts => [v128; 2]));
    cast!([combine(one[0], other[0]), combine(one[1], other[1])], [v128; 2] => Shorts)
}

#[inline(always)]
pub fn plus(one: Shorts, other: Shorts) -> Shorts {
    lanewise(one, other, |one, other| i16x8_add(one, other))
}

#[inline(always)]
pub fn minus(one: Shorts, other: Shorts) -> Shorts {
    lanewise(one, other, |one, other| i16x8_sub(one, other))
}

#[inline(always)]
pub fn greater(one: Shorts, other: Shorts) -> Shorts {
    lanewise(one, other, |one, other| i16x8_max(one, other))
}

/// Adds `row` to `pattern` under a modulus of at most 128, and returns the new sum of its entries.
#[inline(always)]
pub fn add_residues(pattern: &mut [u8; 32], row: &[u8; 32], modulus: u8) -> u64 {
    let (old, row) = (cast!(*pattern, [u8; 32] => [v128; 2]), cast!(*row, [u8; 32] => [v128; 2]));
    let reduced = |sum| u8x16_min(sum, u8x16_sub(sum, u8x16_splat(modulus)));
    let new = [reduced(u8x16_add(old[0], row[0])), reduced(u8x16_add(old[1], row[1]))];
    *pattern = cast!(new, [v128; 2] => [u8; 32]);
    let sums = u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(u8x16_add(new[0], new[1])));
    let both = u64x2_extract_lane::<0>(sums) + u64x2_extract_lane::<1>(sums);
    (both >> 32) + (both & 0xFFFF_FFFF)
}
