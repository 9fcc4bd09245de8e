//! The listing of the library's `Commands` in the book's chapter "ecs08: Command buffers".

use ecs_basics::{Commands, Entity, World};

struct Health(i32);
struct Loot;

#[test]
fn the_dead_turn_into_loot_at_playback() {
    let mut world = World::new();
    let (alive, dead) = (world.spawn((Health(5),)), world.spawn((Health(0),)));

    // ANCHOR: commands
    let mut commands = Commands::new();
    for (entity, health) in world.read::<(Entity, &Health)>() {
        if health.0 <= 0 {
            commands.run(move |world| {
                if world.despawn(entity) {
                    world.spawn((Loot,));
                }
            });
        }
    }
    commands.play_back(&mut world);
    // ANCHOR_END: commands

    assert!(world.contains(alive) && !world.contains(dead));
    assert_eq!(world.read::<&Loot>().count(), 1);
    assert!(commands.is_empty());
}
