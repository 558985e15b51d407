//! How a page finds the version for an id without listing any. `roster.js` is the other half.

use unicode_normalization::UnicodeNormalization;

/// Each guess at an id costs so many hashes, which a phone does in a moment.
const ROUNDS: usize = 1 << 13;
/// The bytes that tell whether a record is that of an id.
const TAG: usize = 8;

type Hash = [u8; blake3::OUT_LEN];

/// An id without what a student may type differently: capitals, spaces, the width of letters and
/// the curl of an apostrophe.
pub fn folded(id: &str) -> String {
    let is_seen = |it: &char| {
        !it.is_whitespace() && !matches!(it, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
    };
    let small = id.nfkc().collect::<String>().to_lowercase();
    small.replace(['‘', '’'], "'").chars().filter(is_seen).collect()
}

/// The id as the roster has it, padded to `length` bytes and masked by a hash of its folded form.
pub fn record(id: &str, length: usize, salt: &Hash) -> Vec<u8> {
    let key = folded(id).as_bytes().chunks(salt.len()).fold(*salt, |key, piece| hash(&key, piece));
    let key = (0..ROUNDS).fold(key, |key, _| hash(&key, &[]));
    let mask = (0..).flat_map(|block: u32| hash(&key, &block.to_le_bytes()));
    let plain = [0; TAG].into_iter().chain(id.bytes()).chain(std::iter::repeat(b' '));
    plain.zip(mask).take(TAG + length).map(|(byte, mask)| byte ^ mask).collect()
}

/// Both parts fit one block, which is all that the script can hash.
fn hash(key: &Hash, piece: &[u8]) -> Hash {
    blake3::hash(&[key, piece].concat()).into()
}
