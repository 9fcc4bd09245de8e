//! The hash functions that choose one of the gradients for each lattice point.

use crate::simplex::{GRADIENTS, PERIOD};

/// How the noise chooses the gradient of each lattice point. Both hashes give the same kind of land.
///
/// ```
/// use heightmap_noise::{NoiseHash, Settings, Terrain};
///
/// let mut settings = Settings::default();
/// settings.hash = NoiseHash::Wide;
/// let terrain = Terrain::new(settings)?;
/// # Ok::<(), heightmap_noise::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "demo", derive(clap::ValueEnum))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum NoiseHash {
    /// The same land as in Unity, which repeats about every 6 km at the default frequency
    #[default]
    Unity,
    /// Other land, which does not repeat
    Wide,
}

impl NoiseHash {
    /// The index of the gradient at lattice point (`i`, `j`).
    #[inline(always)]
    pub(crate) fn gradient_index(self, i: i64, j: i64) -> u32 {
        match self {
            Self::Unity => unity_index(i, j),
            Self::Wide => wide_index(Halves::new(i).column_key(), Halves::new(j).row_key()),
        }
    }
}

/// This repeats after a step of (17, −17), and after 289 points along either axis.
#[inline(always)]
fn unity_index(i: i64, j: i64) -> u32 {
    let wrap = |n: i64| n.rem_euclid(PERIOD.into()) as u32;
    let permute = |n: u32| (34 * n + 1) * n % PERIOD as u32;
    permute(permute(wrap(j)) + wrap(i)) % GRADIENTS as u32
}

/// 2³² divided by the golden ratio, rounded to an odd number. A product with it carries a change in
/// any bit into the bits above.
const SPREAD: u32 = 0x9E37_79B9;

/// A lattice coordinate as two `u32`s, because few processors can multiply vectors of `u64`s.
#[derive(Clone, Copy)]
pub struct Halves {
    pub low: u32,
    pub high: u32,
}

impl Halves {
    #[inline(always)]
    pub fn new(coordinate: i64) -> Self {
        Self { low: coordinate as u32, high: (coordinate >> 32) as u32 }
    }

    /// The coordinate plus 1.
    #[inline(always)]
    pub fn next(self) -> Self {
        let low = self.low.wrapping_add(1);
        Self { low, high: self.high.wrapping_add(u32::from(low == 0)) }
    }

    /// The wide hash of i alone.
    #[inline(always)]
    pub fn column_key(self) -> u32 {
        self.key(1 << 10)
    }

    /// The wide hash of j alone. Its salt is not that of i, or the land would be its own mirror image.
    #[inline(always)]
    pub fn row_key(self) -> u32 {
        self.key(1 << 20)
    }

    /// The low half is mixed before the high half joins it. Otherwise a change in one half could
    /// undo a change in the other, and the land would repeat.
    #[inline(always)]
    fn key(self, salt: u32) -> u32 {
        mix(mix(self.low) ^ self.high.wrapping_add(salt).wrapping_mul(SPREAD))
    }
}

/// The index of the gradient where a column and a row of the lattice cross.
#[inline(always)]
pub fn wide_index(column_key: u32, row_key: u32) -> u32 {
    // The high bits of a product are the best mixed.
    let fraction = mix(column_key.wrapping_add(row_key)) >> 16;
    (fraction * GRADIENTS as u32) >> 16
}

/// The shift carries high bits downwards, and the product carries them all upwards.
#[inline(always)]
fn mix(bits: u32) -> u32 {
    (bits ^ (bits >> 15)).wrapping_mul(SPREAD)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE: i64 = 64;
    const ORIGINS: [[i64; 2]; 3] = [[-32, -32], [70_000, -5], [-150_000_000_000, 90_000_000_000]];

    fn patch(hash: NoiseHash, [i, j]: [i64; 2]) -> Vec<u32> {
        (0..SIDE * SIDE).map(|n| hash.gradient_index(i + n % SIDE, j + n / SIDE)).collect()
    }

    /// In how many of their 4,096 points two patches agree. By chance, that is 100 ± 10.
    fn matches(a: &[u32], b: &[u32]) -> usize {
        a.iter().zip(b).filter(|(a, b)| a == b).count()
    }

    #[test]
    fn only_unitys_hash_repeats() {
        let near = (0..=20).flat_map(|i| (-20..=20).map(move |j| [i, j]));
        let lengths = (5..=38).map(|power| 1 << power).chain([289]);
        let far = lengths.flat_map(|n| [[n, 0], [0, n], [n, n], [n, -n]]);
        for [i, j] in ORIGINS {
            let unity = patch(NoiseHash::Unity, [i, j]);
            assert_eq!(unity, patch(NoiseHash::Unity, [i + 17, j - 17]));

            let wide = patch(NoiseHash::Wide, [i, j]);
            for [di, dj] in near.clone().chain(far.clone()).filter(|&shift| shift != [0, 0]) {
                let count = matches(&wide, &patch(NoiseHash::Wide, [i + di, j + dj]));
                assert!((50..160).contains(&count), "{count} from {i}, {j} by {di}, {dj}");
            }
        }
    }

    #[test]
    fn the_wide_hash_uses_the_gradients_evenly_and_has_no_mirror() {
        for [i, j] in ORIGINS {
            let wide = patch(NoiseHash::Wide, [i, j]);
            for index in 0..GRADIENTS as u32 {
                let count = wide.iter().filter(|&&found| found == index).count();
                assert!((60..145).contains(&count), "{count} of gradient {index} at {i}, {j}");
            }
            let mirrored = |n| NoiseHash::Wide.gradient_index(j + n / SIDE, i + n % SIDE);
            // The 64 points on the diagonal of the first patch are their own mirror images.
            assert!(matches(&wide, &Vec::from_iter((0..SIDE * SIDE).map(mirrored))) < 224);
        }
    }
}
