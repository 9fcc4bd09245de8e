//! Structural changes, written down to be made later.

use std::any::{Any, type_name};
use std::collections::VecDeque;
use std::fmt;

use crate::handles::SharedSupply;
use crate::{Bundle, Component, Entity, Error, World};

/// A command buffer: record changes during a query, and [play them back](Self::play_back) after it.
///
/// A command for an entity that is gone by its turn does nothing.
#[derive(Default)]
pub struct Commands {
    /// One for each type of command. A box for each command would be simpler, and would allocate
    /// in every frame; these keep their room.
    queues: Vec<Box<dyn Queue>>,
    /// For each command in turn, the queue that it waits in.
    order: VecDeque<usize>,
    /// Where [`Self::spawn_with_handle`] gets its handles.
    supply: Option<SharedSupply>,
}

impl fmt::Debug for Commands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Commands").field("len", &self.len()).finish()
    }
}

impl Commands {
    /// An empty buffer. It allocates nothing until it is used.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty buffer that can also [give out handles](Self::spawn_with_handle) of this world.
    /// The buffer that a [`Schedule`](crate::Schedule) gives to a system is always of this kind.
    pub fn for_world(world: &mut World) -> Self {
        let mut commands = Self::new();
        commands.connect_to(world);
        commands
    }

    pub(crate) fn connect_to(&mut self, world: &mut World) {
        self.supply = Some(world.storage.share_supply().clone());
    }

    /// Lends this buffer out, unable to give out handles.
    pub(crate) fn without_handles(&mut self, record: impl FnOnce(&mut Self)) {
        let supply = self.supply.take();
        record(self);
        self.supply = supply;
    }

    /// The number of commands that are waiting.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// Records [`World::spawn`].
    pub fn spawn(&mut self, components: impl Bundle) {
        self.run(move |world| _ = world.spawn(components));
    }

    /// Records [`World::spawn`], and returns the handle that the entity will have.
    ///
    /// The handle can go into components and later commands at once. It finds nothing until
    /// playback.
    ///
    /// ```
    /// use ecs_basics::{Commands, Entity, World};
    ///
    /// struct Launcher {
    ///     last_fired: Option<Entity>,
    /// }
    /// struct Missile;
    ///
    /// let mut world = World::new();
    /// let ship = world.spawn((Launcher { last_fired: None },));
    ///
    /// let mut commands = Commands::for_world(&mut world);
    /// for launcher in world.query::<&mut Launcher>() {
    ///     launcher.last_fired = Some(commands.spawn_with_handle((Missile,)));
    /// }
    /// commands.play_back(&mut world);
    ///
    /// let missile = world.get::<Launcher>(ship).unwrap().last_fired.unwrap();
    /// assert!(world.get::<Missile>(missile).is_some());
    /// ```
    ///
    /// # Panics
    /// If the buffer is from [`new`](Self::new), or is that of a parallel loop. At playback, if the
    /// world is not the one that the buffer was made for.
    #[track_caller]
    pub fn spawn_with_handle(&mut self, components: impl Bundle) -> Entity {
        let supply = self.supply.clone().expect(
            "this buffer cannot give out handles. Make it with `Commands::for_world`. In a parallel \
             loop, use `spawn`, or use `run` and spawn there",
        );
        let entity = supply.lock().take();
        self.run(move |world| {
            let is_same_world = world.storage.share_supply().is(&supply);
            assert!(is_same_world, "`spawn_with_handle` was recorded for a different world");
            world.storage.spawn(components, Some(entity));
        });
        entity
    }

    /// Records [`World::despawn`].
    pub fn despawn(&mut self, entity: Entity) {
        self.run(move |world| _ = world.despawn(entity));
    }

    /// Records [`World::insert`].
    ///
    /// # Panics
    /// At playback, if the entity would no longer fit in a chunk.
    pub fn insert<T: Component>(&mut self, entity: Entity, component: T) {
        self.run(move |world| {
            if let Err(error @ Error::TooLarge) = world.insert(entity, component) {
                panic!("cannot insert `{}`: {error}", type_name::<T>());
            }
        });
    }

    /// Records [`World::remove`].
    pub fn remove<T: Component>(&mut self, entity: Entity) {
        self.run(move |world| _ = world.remove::<T>(entity));
    }

    /// Records [`World::insert_bundle`].
    ///
    /// # Panics
    /// At playback, if the entity would no longer fit in a chunk, or if a type is there twice.
    pub fn insert_bundle<B: Bundle>(&mut self, entity: Entity, components: B) {
        self.run(move |world| {
            if let Err(error @ Error::TooLarge) = world.insert_bundle(entity, components) {
                panic!("cannot insert `{}`: {error}", type_name::<B>());
            }
        });
    }

    /// Records [`World::remove_bundle`].
    pub fn remove_bundle<B: Bundle>(&mut self, entity: Entity) {
        self.run(move |world| _ = world.remove_bundle::<B>(entity));
    }

    /// Records anything at all.
    pub fn run<F: FnOnce(&mut World) + Send + 'static>(&mut self, command: F) {
        for (index, queue) in self.queues.iter_mut().enumerate() {
            let queue: &mut dyn Any = queue.as_mut();
            if let Some(queue) = queue.downcast_mut::<VecDeque<F>>() {
                queue.push_back(command);
                self.order.push_back(index);
                return;
            }
        }
        self.order.push_back(self.queues.len());
        self.queues.push(Box::new(VecDeque::from([command])));
    }

    /// Moves all of `other`'s commands to the end of this buffer.
    pub fn append(&mut self, other: &mut Self) {
        while let Some(index) = other.order.pop_front() {
            other.queues[index].move_first(self);
        }
    }

    /// Carries the commands out, oldest first. If one panics, those after it stay in the buffer.
    ///
    /// # Panics
    /// If a recorded [`spawn`](Self::spawn) panics, or an [`insert`](Self::insert) would make an
    /// entity too large for a chunk.
    pub fn play_back(&mut self, world: &mut World) {
        while let Some(index) = self.order.pop_front() {
            self.queues[index].run_first(world);
        }
    }
}

trait Queue: Any + Send {
    fn run_first(&mut self, world: &mut World);
    fn move_first(&mut self, to: &mut Commands);
}

impl<F: FnOnce(&mut World) + Send + 'static> Queue for VecDeque<F> {
    fn run_first(&mut self, world: &mut World) {
        self.pop_front().expect("`order` lists it")(world);
    }

    fn move_first(&mut self, to: &mut Commands) {
        to.run(self.pop_front().expect("`order` lists it"));
    }
}
