//! The part of a slab that a query opens at one time.

use std::ptr::NonNull;

use super::{Archetype, Slab, Version};

/// One chunk of a slab, or all of a slab in which no component is disabled.
///
/// Rows are counted from the start of the piece.
#[derive(Clone, Copy)]
pub struct Piece<'s> {
    slab: &'s Slab,
    chunk: Option<usize>,
}

impl<'s> Piece<'s> {
    /// `None` if the slab uses enable masks, since its chunks may then differ.
    #[inline]
    pub fn whole(slab: &'s Slab) -> Option<Self> {
        (!slab.uses_masks()).then_some(Self { slab, chunk: None })
    }

    #[inline]
    pub fn chunk(slab: &'s Slab, chunk: usize) -> Self {
        Self { slab, chunk: Some(chunk) }
    }

    #[inline]
    pub fn archetype(self) -> &'s Archetype {
        self.slab.archetype()
    }

    #[inline]
    fn first_row(self) -> usize {
        self.chunk.map_or(0, |chunk| chunk * self.archetype().capacity)
    }

    /// A bit for each row of a chunk. For a whole slab, every bit.
    #[inline]
    pub fn rows(self) -> u128 {
        if self.chunk.is_none() {
            return u128::MAX;
        }
        let len = self.slab.len().saturating_sub(self.first_row()).min(self.archetype().capacity);
        u128::MAX.unbounded_shr(u128::BITS - len as u32)
    }

    /// Making the pointer is safe; using it is not.
    #[inline]
    pub fn array<T>(self, offset: usize) -> NonNull<T> {
        let array = self.slab.array::<T>(offset).wrapping_add(self.first_row());
        NonNull::new(array).expect("the array is inside the slab's memory")
    }

    /// A bit for each row in which `column` is switched off.
    #[inline]
    pub fn disabled(self, column: usize) -> u128 {
        self.chunk.map_or(0, |chunk| self.slab.disabled(column, chunk))
    }

    #[inline]
    pub fn stamp(self, column: usize, now: Version) {
        self.slab.stamps(self.chunk).stamp(column, now);
    }

    /// Only a chunk can answer this exactly.
    pub fn has_changed(self, column: usize, since: Version) -> bool {
        [None, self.chunk].into_iter().any(|at| self.slab.stamps(at).has_changed(column, since))
    }
}
