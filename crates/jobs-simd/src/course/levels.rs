//! The instruction sets that a check should try. `fearless_simd` calls each one a `Level`.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::life::Life;

/// Makes a game use one instruction set, so that a benchmark can compare like with like.
pub fn hold_to(life: &mut Life, level: Level) {
    life.level = level;
}

/// Every instruction set, the number of `T`s in one of its vectors, and a sentence that states it.
pub fn with_lanes<T>() -> impl Iterator<Item = (Level, usize, String)> {
    fn bytes<S: Simd>(_: S) -> usize {
        S::u8s::LEN
    }
    levels().into_iter().map(|(name, level)| {
        let lanes = dispatch!(level, simd => bytes(simd)) / size_of::<T>();
        (level, lanes, format!("With the {name} instruction set, a vector has {lanes} lanes."))
    })
}

/// Every instruction set that this processor can run, with its name, starting with the fallback.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let levels = [
        Some(("fallback", Level::fallback())),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_sse2().map(|simd| ("SSE2", Level::Sse2(simd))),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_sse4_2().map(|simd| ("SSE4.2", Level::Sse4_2(simd))),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_avx2().map(|simd| ("AVX2", Level::Avx2(simd))),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_avx512().map(|simd| ("AVX-512", Level::Avx512(simd))),
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        Some(("best", best)),
    ];
    levels.into_iter().flatten().collect()
}
