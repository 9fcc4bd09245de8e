//! A slip that compiles, and that several exercises invite: any type is a component, so a tuple or
//! an `Option` around one is stored as a component of its own, where no query finds it.

use dotlings_kit::check::fail;
use ecs_basics::World;

/// Fails the check if some entity has such a component.
pub fn expect_none(world: &World, call: &str) {
    for array in world.archetypes().iter().flat_map(|archetype| &archetype.arrays) {
        let (what, cure) = if array.name.starts_with("core::option::Option") {
            ("an `Option`", "Give it what is inside, and only if there is something.")
        } else if array.name.starts_with("core::result::Result") {
            ("a `Result`", "Take the value out with `?` first.")
        } else if array.name.starts_with('(') {
            (
                "a tuple",
                "There is one pair of brackets too many: `spawn` takes one tuple, and `insert` takes none.",
            )
        } else if array.name.starts_with('&') {
            ("a reference", "Give it the value itself.")
        } else {
            continue;
        };
        fail!(
            "After {call}, an entity has {what} as a component. That is a type of its own, and no query sees into it.\n{cure}"
        );
    }
}
