//! The draw list: all that a window needs to know, copied out of the world.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::components::*;
use crate::{Entity, World};

/// One thing to draw.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figure {
    /// What it looks like.
    pub sprite: Sprite,
    /// Where it is.
    pub position: Vec2,
    /// Which way it points, in radians.
    pub heading: f32,
    /// How large it is.
    pub radius: f32,
    /// From 1 down to 0, as it fades away or passes through things.
    pub solidity: f32,
}

/// A figure for each entity that can be seen. With only a `&World`, this cannot change the game.
pub fn figures(world: &World) -> impl Iterator<Item = (Entity, Figure)> {
    type Seen<'a> = (
        Entity,
        &'a Sprite,
        &'a Position,
        Option<&'a Velocity>,
        Option<&'a Heading>,
        Option<&'a Lifetime>,
        Option<&'a Phasing>,
    );

    world.read::<Seen>().into_iter().map(
        |(entity, &sprite, position, velocity, heading, lifetime, phasing)| {
            let figure = Figure {
                sprite,
                position: position.0,
                heading: heading
                    .map(|heading| heading.0)
                    .or(velocity.map(|velocity| velocity.0.to_angle()))
                    .unwrap_or(0.0),
                // A query would miss the collider while that is disabled.
                radius: world.get::<Collider>(entity).map_or(8.0, |collider| collider.radius),
                solidity: if phasing.is_some_and(|left| left.0 > 0.0) {
                    0.4
                } else {
                    lifetime.map_or(1.0, |left| (left.0 * 2.0).min(1.0))
                },
            };
            (entity, figure)
        },
    )
}

/// Fills `list` with figures, in the order in which to draw them: from the back to the front.
pub fn extract(figures: impl IntoIterator<Item = Figure>, list: &mut Vec<Figure>) {
    list.clear();
    list.extend(figures);
    list.sort_unstable_by_key(|figure| match figure.sprite {
        Sprite::Loot(_) => 0,
        Sprite::Asteroid(shape) => 1 + u32::from(shape),
        Sprite::Enemy(_) => 300,
        Sprite::Bullet(_) => 301,
        Sprite::Ship(_) => 302,
        Sprite::Blast => 303,
    });
}
