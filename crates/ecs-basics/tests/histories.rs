//! Long random histories, played on the `World` and on a plain model side by side.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ecs_basics::{Commands, Entity, Shared, Version, World};
use fastrand::Rng;

/// Four awkward components, all made from a number: plain, a tag, large and over-aligned, and one
/// that owns memory. `Owner`'s `Arc` counts those that are alive.
struct Plain(u32);
struct Tag;
#[repr(align(256))]
struct Large([u32; 200]);
struct Owner(Box<u32>, #[expect(dead_code)] Arc<()>);

#[derive(PartialEq, Eq, Hash)]
struct Group(u32);

/// An entity in the model: for each of the four, its number and whether it is enabled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Record {
    components: [Option<(u32, bool)>; 4],
    group: Option<u32>,
}

impl Record {
    fn enabled(&self, kind: usize) -> Option<u32> {
        self.components[kind].filter(|&(_, enabled)| enabled).map(|(number, _)| number)
    }
}

/// Runs `$body` with `$T` as the type of that kind of component.
macro_rules! of_kind {
    ($kind:expr, $T:ident => $body:expr) => {
        match $kind {
            0 => {
                type $T = Plain;
                $body
            }
            1 => {
                type $T = Tag;
                $body
            }
            2 => {
                type $T = Large;
                $body
            }
            _ => {
                type $T = Owner;
                $body
            }
        }
    };
}

trait Numbered {
    fn make(number: u32, count: &Arc<()>) -> Self;
    fn number(&self) -> u32;
}

macro_rules! numbered {
    ($T:ty, |$number:pat_param, $count:pat_param| $make:expr, |$this:pat_param| $read:expr) => {
        impl Numbered for $T {
            fn make($number: u32, $count: &Arc<()>) -> Self {
                $make
            }
            fn number(&self) -> u32 {
                assert!(std::ptr::from_ref(self).is_aligned());
                let $this = self;
                $read
            }
        }
    };
}

numbered!(Plain, |number, _| Plain(number), |this| this.0);
numbered!(Tag, |_, _| Tag, |_| 0);
numbered!(Large, |number, _| Large([number; 200]), |this| this.0[0].min(this.0[199]));
numbered!(Owner, |number, count| Owner(Box::new(number), Arc::clone(count)), |this| *this.0);

#[derive(Default)]
struct History {
    world: World,
    model: BTreeMap<Entity, Record>,
    /// Every handle that there has been, the dead ones too.
    handles: Vec<Entity>,
    count: Arc<()>,
    checkpoint: Version,
    /// Those whose `Plain` was written since the checkpoint.
    written: BTreeSet<Entity>,
}

impl History {
    fn spawn(&mut self, rng: &mut Rng) {
        let number = rng.u32(..1000);
        let (has, owner) = (Some((number, true)), Owner::make(number, &self.count));
        let (entities, components) = match rng.u8(..20) {
            0..2 => (vec![self.world.spawn(())], [None; 4]),
            2..6 => (vec![self.world.spawn((Large([number; 200]), owner))], [None, None, has, has]),
            6..19 => (vec![self.world.spawn((owner, Plain(number)))], [has, None, None, has]),
            _ => (
                self.world.spawn_batch((0..rng.usize(..40)).map(|_| (Tag, Plain(number)))),
                [has, Some((0, true)), None, None],
            ),
        };
        for entity in entities {
            assert!(!self.handles.contains(&entity), "{entity:?} was handed out twice");
            self.model.insert(entity, Record { components, group: None });
            self.handles.push(entity);
            self.written.insert(entity);
        }
    }

    fn change(&mut self, rng: &mut Rng, despawns: u8) {
        // Mostly a living entity, and now and then any that there has been.
        let living =
            self.model.keys().nth(rng.usize(..=self.model.len())).filter(|_| rng.u8(..8) > 0);
        let entity =
            living.copied().unwrap_or_else(|| self.handles[rng.usize(..self.handles.len())]);
        let (world, kind) = (&mut self.world, rng.usize(..4));
        let is_alive = self.model.contains_key(&entity);
        let mut record = self.model.remove(&entity).unwrap_or_default();
        let old = record.components[kind];
        let old_number = old.map(|(number, _)| number);
        match rng.u8(..7 + despawns) {
            0 | 1 => {
                let number = if kind == 1 { 0 } else { rng.u32(..1000) };
                let result = of_kind!(kind, T => world.insert(entity, T::make(number, &self.count)).map(|old| old.map(|old| old.number())));
                assert_eq!(result.ok(), is_alive.then_some(old_number));
                record.components[kind] = Some((number, old.is_none_or(|(_, enabled)| enabled)));
                self.written.extend((kind == 0).then_some(entity));
            }
            2 => {
                assert_eq!(
                    of_kind!(kind, T => world.remove::<T>(entity).map(|old| old.number())),
                    old_number
                );
                record.components[kind] = None;
            }
            3 | 4 => {
                let enabled = rng.u8(..3) == 0;
                assert_eq!(
                    of_kind!(kind, T => world.set_enabled::<T>(entity, enabled)).is_ok(),
                    old.is_some()
                );
                record.components[kind] = old_number.map(|number| (number, enabled));
            }
            5 => {
                record.group = rng.bool().then(|| rng.u32(..3));
                let result = match record.group {
                    Some(group) => world.set_shared(entity, Group(group)),
                    None => world.remove_shared::<Group>(entity),
                };
                assert_eq!(result.is_ok(), is_alive);
            }
            6 => {
                if let Some(Plain(number)) = world.get_mut(entity) {
                    *number += 1;
                    record.components[0].as_mut().unwrap().0 += 1;
                    self.written.insert(entity);
                }
            }
            _ => return assert_eq!(world.despawn(entity), is_alive),
        }
        if is_alive {
            self.model.insert(entity, record);
        }
    }

    /// Adds 1 to each enabled, untagged `Plain`, by one of the ways of running a query.
    fn sweep(&mut self, way: u8) {
        let query = self.world.query::<&mut Plain>().without::<Tag>();
        let add = |slice: &mut [Plain]| slice.iter_mut().for_each(|plain| plain.0 += 1);
        match way {
            0 => query.into_iter().for_each(|plain| plain.0 += 1),
            1 => query.chunks().for_each(add),
            2 => query.par_for_each(|plain| plain.0 += 1),
            3 => query.slices().for_each(add),
            4 => query.par_chunks(&mut Commands::new(), |_, slice| add(slice)),
            _ => {
                let mut view = query.view();
                self.handles.iter().for_each(|&entity| {
                    view.get(entity).into_iter().for_each(|plain| plain.0 += 1)
                });
            }
        }
        for (&entity, record) in &mut self.model {
            if let (Some(number), None) = (record.enabled(0), record.enabled(1)) {
                record.components[0] = Some((number + 1, true));
                self.written.insert(entity);
            }
        }
    }

    fn compare(&mut self) {
        let (world, model) = (&self.world, &self.model);
        for &entity in &self.handles {
            let component = |kind| of_kind!(kind, T => world.get::<T>(entity).map(|found| (found.number(), world.is_enabled::<T>(entity))));
            let record = Record {
                components: [0, 1, 2, 3].map(component),
                group: world.shared(entity).map(|&Group(group)| group),
            };
            assert_eq!(world.contains(entity).then_some(&record), model.get(&entity));
        }
        assert_eq!(
            Arc::strong_count(&self.count) - 1,
            model.values().filter(|record| record.components[3].is_some()).count()
        );

        type Wanted<'a> = (Entity, &'a Plain, Option<&'a Owner>, Option<Shared<Group>>);
        let expected = model.iter().filter_map(|(&entity, record)| {
            Some((entity, record.enabled(0)?, record.enabled(3), record.group))
        });
        let expected: Vec<_> = expected.collect();
        let mut by_entity = Vec::new();
        for (entity, plain, owner, group) in world.read::<Wanted>() {
            by_entity.push((entity, plain.0, owner.map(Owner::number), group.map(|group| group.0)));
        }
        let by_slices =
            world.read::<Wanted>().chunks().flat_map(|(entities, plains, owners, group)| {
                (0..entities.len()).map(move |row| {
                    (
                        entities[row],
                        plains[row].0,
                        owners.map(|owners| owners[row].number()),
                        group.map(|group| group.0),
                    )
                })
            });
        assert_eq!(by_slices.collect::<Vec<_>>(), by_entity);
        by_entity.sort();
        assert_eq!(by_entity, expected);

        let count =
            |keep: fn(&Record) -> bool| model.values().filter(|record| keep(record)).count();
        assert_eq!(
            world.read::<()>().with::<Large>().with_shared(&Group(1)).count(),
            count(|record| record.enabled(2).is_some() && record.group == Some(1))
        );
        let changed: BTreeSet<Entity> =
            world.read::<Entity>().changed::<Plain>(self.checkpoint).into_iter().collect();
        assert!(
            expected
                .iter()
                .all(|(entity, ..)| !self.written.contains(entity) || changed.contains(entity))
        );

        let archetypes = world.archetypes();
        assert!(
            archetypes
                .iter()
                .all(|stats| stats.chunks.iter().all(|len| (1..=stats.capacity).contains(len)))
        );
        assert_eq!(
            (archetypes.iter().map(|stats| stats.entities()).sum(), world.len()),
            (model.len(), model.len())
        );
        self.written.clear();
        self.checkpoint = self.world.checkpoint();
    }
}

#[test]
fn the_world_agrees_with_a_plain_model_and_drops_everything_once() {
    for seed in 0..3 {
        let (mut rng, mut history) = (Rng::with_seed(seed), History::default());
        history.handles.push(history.world.spawn(()));
        history.model.insert(history.handles[0], Record::default());
        for step in 0..9000 {
            // The world grows, is all but emptied, and grows again from pooled chunks.
            let is_shrinking = (3000..6000).contains(&step);
            match rng.u8(..100) {
                0 => history.sweep(rng.u8(..6)),
                1..25 if !is_shrinking => history.spawn(&mut rng),
                _ => history.change(&mut rng, if is_shrinking { 12 } else { 1 }),
            }
            if step % 150 == 0 {
                history.compare();
            }
        }
        history.compare();
        drop(history.world);
        assert_eq!(Arc::strong_count(&history.count), 1);
    }
}
