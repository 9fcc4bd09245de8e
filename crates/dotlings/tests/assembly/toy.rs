//! The source of the recordings beside this file. Each is named after its target, and was made by
//!
//! ```sh
//! rustc toy.rs --edition 2024 --crate-type=lib -O --emit=asm --target TARGET \
//!     -Cllvm-args=-x86-asm-syntax=intel
//! ```
//!
//! with Rust 1.95 for Windows, and 1.94 for iOS, whose notation is also that of macOS.

/// Scalar code that keeps floats in registers across a call, so it must save those registers.
#[inline(never)]
pub fn weigh(values: &[f32], scale: f32, curve: fn(f32) -> f32) -> f32 {
    values.iter().map(|&value| curve(value) * scale).sum()
}

/// A vector loop, with shorter loops after it for the last few cells.
#[inline(never)]
pub fn blend(from: &[u8], to: &mut [u8]) {
    for (cell, other) in to.iter_mut().zip(from) {
        *cell = cell.saturating_add(*other) ^ 5;
    }
}

/// Has no loop of its own.
#[inline(never)]
pub fn weigh_twice(values: &[f32], curve: fn(f32) -> f32) -> f32 {
    weigh(values, 1.0, curve) + weigh(values, 2.0, curve)
}

/// Has no loop, and a path to a panic.
#[inline(never)]
pub fn tenth(values: &[f32]) -> f32 {
    values[9]
}
