//! The listings of the book's chapter "ecs07: Queries".

use ecs_basics::{Entity, World};

// ANCHOR: components
struct Fuel(u32);
struct Pump(u32);
struct Docked;
struct Pirate;
// ANCHOR_END: components

#[test]
fn the_tour_of_a_world() {
    // ANCHOR: spawn
    let mut world = World::new();
    let scout: Entity = world.spawn((Fuel(20), Docked));
    let tanker = world.spawn((Fuel(50), Pump(4), Docked));

    if let Some(fuel) = world.get_mut::<Fuel>(scout) {
        fuel.0 -= 5;
    }
    assert!(world.get::<Pump>(scout).is_none());
    // ANCHOR_END: spawn

    // ANCHOR: query
    for (fuel, pump) in world.query::<(&mut Fuel, &Pump)>() {
        fuel.0 += pump.0;
    }
    // ANCHOR_END: query

    let in_flight = world.spawn((Fuel(30), Pump(2)));
    let pirate = world.spawn((Fuel(10), Docked, Pirate));
    world.spawn((Docked,));

    // ANCHOR: filters
    let guests = world.query::<(&mut Fuel, Option<&Pump>)>().with::<Docked>().without::<Pirate>();
    for (fuel, pump) in guests {
        fuel.0 += pump.map_or(1, |pump| pump.0);
    }
    // ANCHOR_END: filters

    let fuel = |ship| world.get::<Fuel>(ship).map(|fuel| fuel.0);
    assert_eq!([scout, tanker, in_flight, pirate].map(fuel), [16, 58, 30, 10].map(Some));

    // The prediction.
    assert_eq!(world.read::<&Fuel>().count(), 4);
    assert_eq!(world.read::<(&Fuel, &Pump)>().count(), 2);
    assert_eq!(world.read::<(Entity, Option<&Pump>)>().count(), 5);
}
