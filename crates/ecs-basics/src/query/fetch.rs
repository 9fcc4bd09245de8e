//! What a query asks for, as a type, and how each part of that is read from a slab.

use std::marker::PhantomData;
use std::ops::Range;
use std::ptr::NonNull;
use std::slice;

use super::claims::{Claim, Kind};
use crate::Entity;
use crate::storage::{
    CHUNK_HEADER, Component, ComponentId, Piece, Place, Registry, Table, Version, for_tuples,
    has_row,
};

/// What a [`Query`](crate::Query) can ask for.
///
/// | Ask for | For each entity | As slices |
/// |---|---|---|
/// | `&T` | `&T` | `&[T]` |
/// | `&mut T` | `&mut T` | `&mut [T]` |
/// | `Option<&T>`, `Option<&mut T>` | `None` where it is missing or disabled | `Option` of the slice |
/// | [`Entity`] | `Entity` | `&[Entity]` |
/// | [`Shared<T>`] | `&T` | `&T` |
/// | [`With<Q, &T>`](crate::With), [`Without<Q, &T>`](crate::Without) | what `Q` gives | what `Q` gives |
/// | a tuple of up to 12 of these | a tuple | a tuple |
#[diagnostic::on_unimplemented(
    message = "a query cannot ask for `{Self}`",
    label = "ask for a component as `&T` or `&mut T`"
)]
pub trait Fetch: Access {
    /// What one entity gives.
    type Item<'w>;
    /// What a run of neighbouring entities gives.
    type Slices<'w>;

    /// # Safety
    /// `row` is among the piece's [`Access::rows`], and for `'w` nothing else refers to what this
    /// writes in it, or writes what this reads.
    #[doc(hidden)]
    unsafe fn item<'w>(arrays: Self::Arrays, row: usize) -> Self::Item<'w>;

    /// # Safety
    /// As for `item`, for each of `rows`, which are not empty and span none of [`Access::breaks`].
    #[doc(hidden)]
    unsafe fn slices<'w>(arrays: Self::Arrays, rows: Range<usize>) -> Self::Slices<'w>;
}

/// A [`Fetch`] with no `&mut` in it, which a `&World` is enough for.
pub trait ReadOnly: Fetch + NeverWrites {}

impl<Q: Fetch + NeverWrites> ReadOnly for Q {}

/// Asks for the value of a shared component; see [`World::set_shared`](crate::World::set_shared).
pub struct Shared<T>(PhantomData<T>);

/// Nothing outside the crate can name this trait or the next, so no other type can have them.
#[diagnostic::on_unimplemented(
    message = "`read` cannot ask for `{Self}`, which writes",
    label = "use `query`, on a `&mut World`"
)]
pub trait NeverWrites {}

pub trait Access {
    /// The ids of the components, looked up once for a query.
    type Ids: Copy + Send + Sync;
    /// Where in an archetype's chunks they lie, looked up once for each archetype.
    type Places: Copy;
    /// Pointers into one piece of a slab. None is null, so an `Option` of them takes no more room.
    type Arrays: Copy;
    /// Pointers into nothing, for a loop that has not begun.
    const NOWHERE: Self::Arrays;

    fn ids(registry: &Registry) -> Self::Ids;

    /// Calls `found` with all that this reads, writes, requires and excludes.
    fn each_claim(_found: &mut impl FnMut(Claim)) {}

    /// `None` if the archetype lacks something that is needed.
    fn places(ids: Self::Ids, table: &Table) -> Option<Self::Places>;

    /// A bit for each row in which all that is needed is enabled, and any bits past the end.
    fn rows(_places: Self::Places, _piece: Piece<'_>) -> u128 {
        u128::MAX
    }

    /// A bit for each row at which an `Option` changes between `Some` and `None`.
    fn breaks(_arrays: Self::Arrays) -> u128 {
        0
    }

    /// Marks as changed the columns that this writes.
    fn stamp(_places: Self::Places, _piece: Piece<'_>, _now: Version) {}

    fn arrays(places: Self::Places, piece: Piece<'_>) -> Self::Arrays;

    /// Calls `found` with the start of each array that is walked, and the size of its elements.
    fn each_array(_arrays: Self::Arrays, _found: &mut impl FnMut(*const u8, usize)) {}
}

/// `&T` and `&mut T` differ only in whether they write, and in the references that they make.
macro_rules! reference {
    ($writes:literal, $from_raw_parts:ident $(, $mut:tt)?) => {
        impl<T: Component> Access for &$($mut)? T {
            type Ids = ComponentId;
            type Places = Place;
            type Arrays = NonNull<T>;
            const NOWHERE: Self::Arrays = NonNull::dangling();

            #[inline]
            fn ids(registry: &Registry) -> ComponentId {
                registry.find::<T>()
            }

            #[inline]
            fn each_claim(found: &mut impl FnMut(Claim)) {
                found(Claim::of::<T>(if $writes { Kind::Writes } else { Kind::Reads }));
                found(Claim::of::<T>(Kind::Requires));
            }

            #[inline]
            fn places(id: ComponentId, table: &Table) -> Option<Place> {
                table.archetype.place(id)
            }

            #[inline]
            fn rows(place: Place, piece: Piece<'_>) -> u128 {
                !piece.disabled(place.column)
            }

            #[inline]
            fn stamp(place: Place, piece: Piece<'_>, now: Version) {
                if $writes {
                    piece.stamp(place.column, now);
                }
            }

            #[inline]
            fn arrays(place: Place, piece: Piece<'_>) -> NonNull<T> {
                piece.array(place.offset)
            }

            #[inline]
            fn each_array(array: NonNull<T>, found: &mut impl FnMut(*const u8, usize)) {
                found(array.as_ptr().cast(), size_of::<T>());
            }
        }

        impl<T: Component> Fetch for &$($mut)? T {
            type Item<'w> = &'w $($mut)? T;
            type Slices<'w> = &'w $($mut)? [T];

            #[inline]
            unsafe fn item<'w>(array: NonNull<T>, row: usize) -> Self::Item<'w> {
                // SAFETY: the row holds a `T`, and the caller rules out aliasing.
                unsafe { &$($mut)? *array.add(row).as_ptr() }
            }

            #[inline]
            unsafe fn slices<'w>(array: NonNull<T>, rows: Range<usize>) -> Self::Slices<'w> {
                // SAFETY: each of the rows holds a `T`, and the caller rules out aliasing.
                unsafe { slice::$from_raw_parts(array.add(rows.start).as_ptr(), rows.len()) }
            }
        }
    };
}

reference!(false, from_raw_parts);
reference!(true, from_raw_parts_mut, mut);

impl<T> NeverWrites for &T {}
impl NeverWrites for Entity {}
impl<T> NeverWrites for Shared<T> {}
impl<Q: NeverWrites> NeverWrites for Option<Q> {}

impl Access for Entity {
    type Ids = ();
    type Places = ();
    type Arrays = NonNull<Entity>;
    const NOWHERE: Self::Arrays = NonNull::dangling();

    fn ids(_: &Registry) {}

    fn places((): (), _: &Table) -> Option<()> {
        Some(())
    }

    #[inline]
    fn arrays((): (), piece: Piece<'_>) -> NonNull<Entity> {
        piece.array(CHUNK_HEADER)
    }

    #[inline]
    fn each_array(array: NonNull<Entity>, found: &mut impl FnMut(*const u8, usize)) {
        found(array.as_ptr().cast(), size_of::<Entity>());
    }
}

impl Fetch for Entity {
    type Item<'w> = Entity;
    type Slices<'w> = &'w [Entity];

    #[inline]
    unsafe fn item<'w>(array: NonNull<Entity>, row: usize) -> Self::Item<'w> {
        // SAFETY: the row exists.
        unsafe { array.add(row).read() }
    }

    #[inline]
    unsafe fn slices<'w>(array: NonNull<Entity>, rows: Range<usize>) -> Self::Slices<'w> {
        // SAFETY: the rows exist, and no query writes this array.
        unsafe { slice::from_raw_parts(array.add(rows.start).as_ptr(), rows.len()) }
    }
}

impl<T: Component> Access for Shared<T> {
    type Ids = ();
    type Places = NonNull<T>;
    type Arrays = NonNull<T>;
    const NOWHERE: Self::Arrays = NonNull::dangling();

    fn ids(_: &Registry) {}

    fn places((): (), table: &Table) -> Option<NonNull<T>> {
        table.archetype.shared().map(NonNull::from)
    }

    fn arrays(value: NonNull<T>, _: Piece<'_>) -> NonNull<T> {
        value
    }
}

impl<T: Component> Fetch for Shared<T> {
    type Item<'w> = &'w T;
    type Slices<'w> = &'w T;

    unsafe fn item<'w>(value: NonNull<T>, _: usize) -> Self::Item<'w> {
        // SAFETY: a shared value lives as long as its world, and is never written.
        unsafe { value.as_ref() }
    }

    unsafe fn slices<'w>(value: NonNull<T>, _: Range<usize>) -> Self::Slices<'w> {
        // SAFETY: a shared value lives as long as its world, and is never written.
        unsafe { value.as_ref() }
    }
}

impl<Q: Access> Access for Option<Q> {
    type Ids = Q::Ids;
    type Places = Option<Q::Places>;
    /// With the rows in which it is `Some`.
    type Arrays = Option<(Q::Arrays, u128)>;
    const NOWHERE: Self::Arrays = None;

    fn ids(registry: &Registry) -> Q::Ids {
        Q::ids(registry)
    }

    fn each_claim(found: &mut impl FnMut(Claim)) {
        // An `Option` matches every entity, so it requires and excludes nothing.
        Q::each_claim(&mut |claim| {
            if claim.is_borrow() {
                found(claim);
            }
        });
    }

    fn places(ids: Q::Ids, table: &Table) -> Option<Self::Places> {
        Some(Q::places(ids, table))
    }

    fn breaks(arrays: Self::Arrays) -> u128 {
        let Some((inner, rows)) = arrays else { return 0 };
        let differs_from_previous = rows ^ (rows << 1);
        Q::breaks(inner) | differs_from_previous
    }

    fn stamp(places: Self::Places, piece: Piece<'_>, now: Version) {
        if let Some(places) = places {
            Q::stamp(places, piece, now);
        }
    }

    fn arrays(places: Self::Places, piece: Piece<'_>) -> Self::Arrays {
        places.map(|places| (Q::arrays(places, piece), Q::rows(places, piece)))
    }

    fn each_array(arrays: Self::Arrays, found: &mut impl FnMut(*const u8, usize)) {
        if let Some((inner, _)) = arrays {
            Q::each_array(inner, found);
        }
    }
}

impl<Q: Fetch> Fetch for Option<Q> {
    type Item<'w> = Option<Q::Item<'w>>;
    type Slices<'w> = Option<Q::Slices<'w>>;

    #[inline]
    unsafe fn item<'w>(arrays: Self::Arrays, row: usize) -> Self::Item<'w> {
        let (inner, _) = arrays.filter(|&(_, rows)| has_row(rows, row))?;
        // SAFETY: the row is among the inner query's, and the caller promises the rest.
        Some(unsafe { Q::item(inner, row) })
    }

    #[inline]
    unsafe fn slices<'w>(arrays: Self::Arrays, rows: Range<usize>) -> Self::Slices<'w> {
        let (inner, _) = arrays.filter(|&(_, enabled)| has_row(enabled, rows.start))?;
        // SAFETY: the rows span no break, so all are like the first.
        Some(unsafe { Q::slices(inner, rows) })
    }
}

macro_rules! tuple {
    ($($T:ident $index:tt),*) => {
        impl<$($T: NeverWrites),*> NeverWrites for ($($T,)*) {}

        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple")]
        impl<$($T: Access),*> Access for ($($T,)*) {
            type Ids = ($($T::Ids,)*);
            type Places = ($($T::Places,)*);
            type Arrays = ($($T::Arrays,)*);
            const NOWHERE: Self::Arrays = ($($T::NOWHERE,)*);

            #[inline]
            fn ids(registry: &Registry) -> Self::Ids {
                ($($T::ids(registry),)*)
            }

            #[inline]
            fn each_claim(found: &mut impl FnMut(Claim)) {
                $($T::each_claim(found);)*
            }

            #[inline]
            fn places(ids: Self::Ids, table: &Table) -> Option<Self::Places> {
                Some(($($T::places(ids.$index, table)?,)*))
            }

            #[inline]
            fn rows(places: Self::Places, piece: Piece<'_>) -> u128 {
                u128::MAX $(& $T::rows(places.$index, piece))*
            }

            #[inline]
            fn breaks(arrays: Self::Arrays) -> u128 {
                0 $(| $T::breaks(arrays.$index))*
            }

            #[inline]
            fn stamp(places: Self::Places, piece: Piece<'_>, now: Version) {
                $($T::stamp(places.$index, piece, now);)*
            }

            #[inline]
            fn arrays(places: Self::Places, piece: Piece<'_>) -> Self::Arrays {
                ($($T::arrays(places.$index, piece),)*)
            }

            #[inline]
            fn each_array(arrays: Self::Arrays, found: &mut impl FnMut(*const u8, usize)) {
                $($T::each_array(arrays.$index, found);)*
            }
        }

        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple")]
        impl<$($T: Fetch),*> Fetch for ($($T,)*) {
            type Item<'w> = ($($T::Item<'w>,)*);
            type Slices<'w> = ($($T::Slices<'w>,)*);

            #[inline]
            unsafe fn item<'w>(arrays: Self::Arrays, row: usize) -> Self::Item<'w> {
                // SAFETY: what the caller promises of the whole holds for each part.
                ($(unsafe { $T::item(arrays.$index, row) },)*)
            }

            #[inline]
            unsafe fn slices<'w>(arrays: Self::Arrays, rows: Range<usize>) -> Self::Slices<'w> {
                // SAFETY: what the caller promises of the whole holds for each part.
                ($(unsafe { $T::slices(arrays.$index, rows.clone()) },)*)
            }
        }
    };
}

for_tuples!(tuple);
