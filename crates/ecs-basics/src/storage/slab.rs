//! One block of memory, which holds the rows of one or more chunks.
//!
//! A slab of one chunk is Unity's layout. A slab of `n` chunks is the same layout stretched about
//! `n` times, so each column is one array that runs through all of the chunks:
//!
//! ```text
//! one chunk:   | Entity | A | B |
//! two chunks:  | Entity   Entity | A   A | B   B |
//! ```
//!
//! A chunk is then a range of rows. It still has its own enable masks and its own stamps.
//!
//! # Invariant
//! Rows `0..len` hold an initialised `Entity` and an initialised value in every column, each owned
//! by the slab. The `unsafe` functions here break that for a moment, and say how it is restored.

use std::alloc::Layout;
use std::ptr;
use std::sync::Arc;

use super::archetype::{Archetype, CHUNK_BYTES, CHUNK_HEADER, Column};
use super::memory::{Memory, copy_value};
use super::stamps::{Stamps, Version};
use crate::Entity;

pub struct Slab {
    memory: Memory,
    /// Its size, in chunks.
    size: usize,
    /// What the offsets of a lone chunk are multiplied by.
    stretch: usize,
    len: usize,
    archetype: Arc<Archetype>,
    /// Changes to all of the rows. So a query can mark a whole slab with one write.
    whole: Stamps,
    /// Changes to the rows of each chunk. Empty in a slab of one chunk, where `whole` serves.
    by_chunk: Box<[Stamps]>,
    /// For each column of each chunk, a bit for each row in which it is switched off. Empty until
    /// something is, so that slabs that never use the feature pay nothing for it.
    disabled: Vec<u128>,
}

impl Slab {
    pub fn new(size: usize, archetype: &Arc<Archetype>, now: Version) -> Self {
        let separate_chunks = if size > 1 { size } else { 0 };
        // Stretched by a power of two, the arrays would start a multiple of 4 KiB apart, and compete
        // for the same places in the cache. An odd factor avoids that.
        let stretch = size | 1;
        let mut slab = Self {
            memory: Memory::new(layout(stretch, archetype)),
            stretch,
            size,
            len: 0,
            archetype: Arc::clone(archetype),
            whole: Stamps::default(),
            by_chunk: (0..separate_chunks).map(|_| Stamps::default()).collect(),
            disabled: Vec::new(),
        };
        slab.reuse(archetype, now);
        slab
    }

    /// Makes an empty slab ready for `archetype`, keeping its allocations.
    pub fn reuse(&mut self, archetype: &Arc<Archetype>, now: Version) {
        assert_eq!(self.len, 0);
        let layout = layout(self.stretch, archetype);
        if !self.memory.can_hold(layout) {
            self.memory = Memory::new(layout);
        }
        if !Arc::ptr_eq(&self.archetype, archetype) {
            self.archetype = Arc::clone(archetype);
        }
        for stamps in self.by_chunk.iter_mut().chain([&mut self.whole]) {
            stamps.reset(archetype.columns.len(), now);
        }
        self.disabled.clear();
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.free_rows() == 0
    }

    #[inline]
    pub fn free_rows(&self) -> usize {
        self.size * self.archetype.capacity - self.len
    }

    #[inline]
    pub fn archetype(&self) -> &Archetype {
        &self.archetype
    }

    /// The number of chunks that hold an entity.
    #[inline]
    pub fn used_chunks(&self) -> usize {
        self.len.div_ceil(self.archetype.capacity)
    }

    /// The chunk that holds a row of the slab, and the row's number within that chunk.
    #[inline]
    pub fn chunk_of(&self, row: usize) -> (usize, usize) {
        self.archetype.chunk_rows.split(row)
    }

    /// The array that would start at `offset` in a lone chunk. Making the pointer is safe; using it
    /// is not.
    #[inline]
    pub fn array<T>(&self, offset: usize) -> *mut T {
        self.memory.start().wrapping_add(offset * self.stretch).cast()
    }

    #[inline]
    pub fn cell(&self, column: &Column, row: usize) -> *mut u8 {
        self.array::<u8>(column.place.offset).wrapping_add(row * column.info.layout.size())
    }

    #[inline]
    pub fn entities(&self) -> &[Entity] {
        // SAFETY: the invariant covers these rows. Nothing writes to this array through a `&Slab`.
        unsafe { std::slice::from_raw_parts(self.array(CHUNK_HEADER), self.len) }
    }

    /// The values in a column.
    ///
    /// # Panics
    /// If they are not `T`s.
    #[cfg(feature = "save")]
    pub fn values<T: 'static>(&self, column: usize) -> &[T] {
        let Column { info, place } = &self.archetype.columns[column];
        assert_eq!(info.type_id, Some(std::any::TypeId::of::<T>()));
        // SAFETY: the column holds `T`s, and the invariant covers these rows. A query that writes
        // holds the `&mut World`, so none exists while a save borrows the slab.
        unsafe { std::slice::from_raw_parts(self.array(place.offset), self.len) }
    }

    /// Adds a row.
    ///
    /// # Safety
    /// The slab is not full, and the caller fills every column of the row before anything can
    /// panic or read it.
    #[inline]
    pub unsafe fn push(&mut self, entity: Entity, now: Version) {
        // SAFETY: the slab is not full, so the array has room for this row.
        unsafe { self.array::<Entity>(CHUNK_HEADER).add(self.len).write(entity) };
        self.mark_reshaped(self.len, now);
        self.len += 1;
    }

    /// Removes `row` by moving the last row into it, and returns the entity that moved, if one did.
    /// Nothing is dropped. With `KEEP`, the removed values go to row `len`, just past the new end.
    ///
    /// # Safety
    /// `row < len`. The removed values are the caller's to have moved out already, or to drop.
    #[inline]
    pub unsafe fn swap_remove<const KEEP: bool>(
        &mut self,
        row: usize,
        now: Version,
    ) -> Option<Entity> {
        let last = self.len - 1;
        let moved = self.entities()[last];
        if self.uses_masks() {
            for column in 0..self.archetype.columns.len() {
                self.set_enabled(column, row, self.is_enabled(column, last));
                self.set_enabled(column, last, true);
            }
        }
        self.len = last;
        self.mark_reshaped(last, now);
        if row == last {
            return None;
        }
        self.mark_reshaped(row, now);
        // SAFETY: both rows are within the arrays, and they differ, so they do not overlap.
        unsafe {
            self.array::<Entity>(CHUNK_HEADER).add(row).write(moved);
            for column in &self.archetype.columns {
                let from = self.cell(column, last);
                let to = self.cell(column, row);
                let size = column.info.layout.size();
                if KEEP && column.info.drop.is_some() {
                    ptr::swap_nonoverlapping(from, to, size);
                } else {
                    copy_value(from, to, size);
                }
            }
        }
        Some(moved)
    }

    /// Drops the values in `rows`. If a destructor panics, the others still run, as in a `Vec`.
    ///
    /// # Safety
    /// The rows are at or past `len`, and hold values that nothing else owns.
    pub unsafe fn drop_rows(&self, rows: std::ops::Range<usize>) {
        struct Remaining<I: Iterator<Item = (unsafe fn(*mut u8), *mut u8)>>(I);

        impl<I: Iterator<Item = (unsafe fn(*mut u8), *mut u8)>> Remaining<I> {
            fn drop_all(&mut self) {
                for (drop, value) in &mut self.0 {
                    // SAFETY: `drop_rows`' caller vouches for the values, and each comes up once.
                    unsafe { drop(value) }
                }
            }
        }

        impl<I: Iterator<Item = (unsafe fn(*mut u8), *mut u8)>> Drop for Remaining<I> {
            fn drop(&mut self) {
                self.drop_all();
            }
        }

        let columns =
            self.archetype.columns.iter().filter_map(|column| Some((column.info.drop?, column)));
        let values = columns
            .flat_map(|(drop, column)| rows.clone().map(move |row| (drop, self.cell(column, row))));
        Remaining(values).drop_all();
    }

    /// The stamps of one chunk, or with `None`, those that apply to every chunk.
    #[inline]
    pub fn stamps(&self, chunk: Option<usize>) -> &Stamps {
        chunk.and_then(|chunk| self.by_chunk.get(chunk)).unwrap_or(&self.whole)
    }

    /// Marks a column as changed in the chunk that holds `row`.
    #[inline]
    pub fn stamp(&self, column: usize, row: usize, now: Version) {
        let (chunk, _) = self.chunk_of(row);
        self.stamps(Some(chunk)).stamp(column, now);
    }

    #[inline]
    fn mark_reshaped(&mut self, row: usize, now: Version) {
        let (chunk, _) = self.chunk_of(row);
        self.by_chunk.get_mut(chunk).unwrap_or(&mut self.whole).reshaped = now;
    }

    #[inline]
    pub fn uses_masks(&self) -> bool {
        !self.disabled.is_empty()
    }

    /// A bit for each row of a chunk in which `column` is switched off.
    #[inline]
    pub fn disabled(&self, column: usize, chunk: usize) -> u128 {
        self.disabled.get(column * self.size + chunk).copied().unwrap_or(0)
    }

    #[inline]
    pub fn is_enabled(&self, column: usize, row: usize) -> bool {
        let (chunk, row) = self.chunk_of(row);
        !has_row(self.disabled(column, chunk), row)
    }

    /// Returns whether the component was enabled before.
    #[inline]
    pub fn set_enabled(&mut self, column: usize, row: usize, enabled: bool) -> bool {
        assert!(row < self.len);
        if !self.uses_masks() {
            if enabled {
                return true;
            }
            self.disabled.resize(self.archetype.columns.len() * self.size, 0);
        }
        let (chunk, row) = self.chunk_of(row);
        let mask = &mut self.disabled[column * self.size + chunk];
        let bit = 1 << row;
        let was_enabled = *mask & bit == 0;
        *mask = if enabled { *mask & !bit } else { *mask | bit };
        was_enabled
    }
}

impl Drop for Slab {
    fn drop(&mut self) {
        let len = std::mem::take(&mut self.len);
        // SAFETY: by the invariant the rows were the slab's, and with `len` at 0 they are no one's.
        unsafe { self.drop_rows(0..len) }
    }
}

/// The memory for a slab. A lone chunk always has 16 KiB, and a larger slab has what it uses.
fn layout(stretch: usize, archetype: &Archetype) -> Layout {
    let bytes = CHUNK_BYTES.max(stretch * archetype.used_bytes);
    Layout::from_size_align(bytes, archetype.align).expect("a type's alignment")
}

/// Whether the bit for `row` is set in a mask. A mask that stands for a whole slab has all of its
/// bits alike, so there any bit will do.
#[inline]
pub fn has_row(mask: u128, row: usize) -> bool {
    mask >> (row % u128::BITS as usize) & 1 == 1
}
