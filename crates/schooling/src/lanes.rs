//! A `Vec3` for each lane of a vector, so that code on many fish reads like code on one.

use std::ops::Sub;

use fearless_simd::prelude::*;
use glam::Vec3;

#[derive(Clone, Copy)]
pub struct Lanes<S: Simd> {
    pub x: S::f32s,
    pub y: S::f32s,
    pub z: S::f32s,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn splat(simd: S, Vec3 { x, y, z }: Vec3) -> Self {
        Self { x: S::f32s::splat(simd, x), y: S::f32s::splat(simd, y), z: S::f32s::splat(simd, z) }
    }

    #[cfg(feature = "course")]
    #[inline(always)]
    pub fn from_fn(simd: S, vector_in: impl Fn(usize) -> Vec3) -> Self {
        Self {
            x: S::f32s::from_fn(simd, |lane| vector_in(lane).x),
            y: S::f32s::from_fn(simd, |lane| vector_in(lane).y),
            z: S::f32s::from_fn(simd, |lane| vector_in(lane).z),
        }
    }

    #[inline(always)]
    pub fn load(simd: S, [x, y, z]: [&[f32]; 3], row: usize) -> Self {
        Self { x: load(simd, &x[row..]), y: load(simd, &y[row..]), z: load(simd, &z[row..]) }
    }

    #[inline(always)]
    pub fn store(self, (x, y, z): &mut (&mut [f32], &mut [f32], &mut [f32]), row: usize) {
        store::<S>(self.x, &mut x[row..]);
        store::<S>(self.y, &mut y[row..]);
        store::<S>(self.z, &mut z[row..]);
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> S::f32s {
        self.x.mul_add(other.x, self.y.mul_add(other.y, self.z * other.z))
    }

    #[cfg(feature = "course")]
    #[inline(always)]
    pub fn is_finite(self) -> S::mask32s {
        self.x.is_finite() & self.y.is_finite() & self.z.is_finite()
    }

    #[inline(always)]
    pub fn times(self, by: impl SimdInto<S::f32s, S> + Copy, simd: S) -> Self {
        let by = by.simd_into(simd);
        Self { x: self.x * by, y: self.y * by, z: self.z * by }
    }

    /// `self + other * by`, in one instruction for each axis where the processor has that.
    #[inline(always)]
    pub fn plus(self, other: Self, by: impl SimdInto<S::f32s, S> + Copy) -> Self {
        Self {
            x: other.x.mul_add(by, self.x),
            y: other.y.mul_add(by, self.y),
            z: other.z.mul_add(by, self.z),
        }
    }

    /// The same direction, or `otherwise` where this is too short or too long to have one.
    #[inline(always)]
    pub fn with_length(self, simd: S, length: f32, otherwise: Vec3) -> Self {
        let squared = self.dot(self);
        let scaled = self.times(S::f32s::splat(simd, length) / squared.sqrt(), simd);
        let has_direction = squared.simd_gt(f32::MIN_POSITIVE) & squared.simd_lt(f32::INFINITY);
        Self::select(has_direction, scaled, Self::splat(simd, otherwise * length))
    }

    #[inline(always)]
    pub fn select(mask: S::mask32s, a: Self, b: Self) -> Self {
        Self { x: mask.select(a.x, b.x), y: mask.select(a.y, b.y), z: mask.select(a.z, b.z) }
    }
}

impl<S: Simd> Sub for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

/// 1.0 in each lane that is true, and 0.0 in the others. A true lane has all its bits set, so one AND
/// does this.
#[inline(always)]
pub fn one_if<S: Simd>(mask: S::mask32s) -> S::f32s {
    (mask.to_vector() & 1.0_f32.to_bits().cast_signed()).bitcast()
}

/// The first values of `column`. If it ends too soon, the other lanes are 0.
#[inline(always)]
pub fn load<S: Simd>(simd: S, column: &[f32]) -> S::f32s {
    match column.get(..S::f32s::LEN) {
        Some(whole) => S::f32s::from_slice(simd, whole),
        None => S::f32s::from_fn(simd, |lane| column.get(lane).copied().unwrap_or(0.0)),
    }
}

/// Writes as many lanes as `column` has room for.
#[inline(always)]
pub fn store<S: Simd>(values: S::f32s, column: &mut [f32]) {
    match column.get_mut(..S::f32s::LEN) {
        Some(whole) => values.store_slice(whole),
        None => column.copy_from_slice(&values.as_slice()[..column.len()]),
    }
}
