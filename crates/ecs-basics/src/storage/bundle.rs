//! Several components at once, as a tuple.

use super::archetype::Place;
use super::chunk::Chunk;
use super::component::{Component, ComponentId, Registry};

/// The components that an entity is spawned with: a tuple of up to 12, each of another type.
/// One alone needs its comma, as in `(Position,)`.
#[diagnostic::on_unimplemented(
    message = "`spawn` takes a tuple of up to 12 components, not `{Self}`",
    note = "one alone needs a comma, as in `(Position,)`"
)]
pub trait Bundle: Write + Send + 'static {}

/// Nothing outside the crate can name this trait, so these are its only implementations.
pub trait Write {
    fn register(registry: &mut Registry) -> Vec<ComponentId>;

    /// Moves the components into `row`. Cannot panic.
    ///
    /// # Safety
    /// `places` are those of the ids from `register`, in that order, in the chunk's archetype, and
    /// the row exists and holds no values.
    unsafe fn write(self, chunk: &mut Chunk, places: &[Place], row: usize);
}

macro_rules! bundle {
    ($($T:ident $index:tt),*) => {
        impl<$($T: Component),*> Bundle for ($($T,)*) {}

        #[allow(unused_variables, reason = "the empty tuple")]
        impl<$($T: Component),*> Write for ($($T,)*) {
            fn register(registry: &mut Registry) -> Vec<ComponentId> {
                vec![$(registry.register::<$T>()),*]
            }

            #[inline]
            unsafe fn write(self, chunk: &mut Chunk, places: &[Place], row: usize) {
                $(
                    // SAFETY: the caller promises that this is a vacant cell of this type's array.
                    unsafe { chunk.array::<$T>(places.get_unchecked($index).offset).add(row).write(self.$index) };
                )*
            }
        }
    };
}

/// Calls a macro for each length of tuple, with the elements' type names and indices.
macro_rules! for_tuples {
    ($then:ident) => {
        for_tuples!($then [] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
    };
    ($then:ident [$($T:ident $index:tt)*]) => {
        $then!($($T $index),*);
    };
    ($then:ident [$($T:ident $index:tt)*] $Next:ident $next:tt $($rest:tt)*) => {
        $then!($($T $index),*);
        for_tuples!($then [$($T $index)* $Next $next] $($rest)*);
    };
}
pub(crate) use for_tuples;

for_tuples!(bundle);
