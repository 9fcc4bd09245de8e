//! The rows of the benchmark, and the sides that take part in each.

use crate::sides::{Bevy, Chunks, Flecs, Hecs, PreparedHecs, Shipyard, Side, Slabs, SparseFlecs};
use crate::timing::Work;
use crate::{small_queries, work};

/// The name of the side that uses no ECS.
pub const FLAT_ARRAYS: &str = "two flat arrays";

const SIZES: &[usize] = &[10_000, 100_000, 1_000_000];

/// A side's name, and the function that sets its work up for so many entities.
type Entry = (&'static str, fn(usize) -> Work);

pub struct Row {
    pub name: &'static str,
    pub sizes: &'static [usize],
    /// A side that lacks the feature has no entry. If it has two entries, the quicker one counts.
    pub entries: Vec<Entry>,
}

/// The entries of a generic function: for the sides that are listed, or else for every ECS.
macro_rules! entries {
    ($module:ident::$work:ident) => {
        entries!($module::$work: Slabs, Chunks, Hecs, Bevy, Shipyard, Flecs)
    };
    ($module:ident::$work:ident: $($side:ty),*) => {
        vec![$((<$side>::NAME, $module::$work::<$side> as fn(usize) -> Work)),*]
    };
}

pub fn all() -> Vec<Row> {
    let for_loop = [entries!(work::for_loop), entries!(work::for_loop: PreparedHecs)];
    let for_each = [entries!(work::for_each), entries!(work::for_each: PreparedHecs)];
    let fragmented =
        [entries!(work::fragmented_for_each), entries!(work::fragmented_for_each: PreparedHecs)];
    let fragmented_slices = entries!(work::fragmented_slices: Slabs, Chunks, Hecs, Bevy, Flecs);

    let mut slices = entries!(work::slices: Slabs, Chunks, Hecs, Bevy, Flecs);
    slices.push((FLAT_ARRAYS, work::flat_arrays));

    // A chunk is an array too, so it runs against the peers' slices.
    let mut chunks = entries!(work::slices: Hecs, Bevy, Flecs);
    chunks.push((Slabs::NAME, work::whole_chunks::<true>));
    chunks.push((Chunks::NAME, work::whole_chunks::<false>));

    let adding = [entries!(work::add_then_remove), entries!(work::add_then_remove: SparseFlecs)];
    let schedule = entries!(work::schedule: Slabs, Chunks, Bevy, Shipyard, Flecs);
    let view = entries!(small_queries::view: Slabs, Chunks, Hecs, Bevy, Shipyard);
    let after_shared: Vec<Entry> = vec![
        (Slabs::NAME, small_queries::after_shared::<true>),
        (Chunks::NAME, small_queries::after_shared::<false>),
    ];

    let row = |name, sizes, entries| Row { name, sizes, entries };
    vec![
        row("Query, with a `for` loop", SIZES, for_loop.concat()),
        row("Query, with `for_each`", SIZES, for_each.concat()),
        row("Query, by slices", SIZES, slices),
        row("Query, by whole chunks", SIZES, chunks),
        row("100 archetypes, with `for_each`", SIZES, fragmented.concat()),
        row("100 archetypes, by slices", SIZES, fragmented_slices),
        row("Random access", SIZES, entries!(work::random_access)),
        row("Spawn one by one", SIZES, entries!(work::spawn)),
        row("Spawn in a batch", SIZES, entries!(work::spawn_batch)),
        row("Despawn", SIZES, entries!(work::despawn)),
        row("Add a component, then remove it", SIZES, adding.concat()),
        row("Toggle a component off, then on", SIZES, entries!(work::toggle)),
        row("Schedule of four systems, on two threads", SIZES, schedule),
        row("Save", SIZES, entries!(work::save)),
        row("One match, with `without`", &[1], entries!(small_queries::without)),
        row("One match, in a new view", &[1], view),
        row("One match, after shared values", &[1], after_shared),
        row("Shooter step", &[1000, 3000, 10_000], vec![(Chunks::NAME, work::shooter)]),
    ]
}
