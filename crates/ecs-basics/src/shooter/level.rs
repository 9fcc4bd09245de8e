//! A level as its author writes it, and **baking**: turning that into entities, once.

use std::f64::consts::PI;
use std::fmt;
use std::str::FromStr;

use glam::Vec2;
use serde::Deserialize;

use super::components::{Arena, Enemy};
use super::prefabs;
use super::waves::{Arrival, Spawner, Wave, Waves};
use crate::{Resources, World};

/// The most enemies and asteroids in one wave of a file.
const MAX_WAVE: u32 = 10_000;
/// How many times over a wave's asteroids may cover the arena. In a heap each touches all the
/// others, and a step has time for only a few of those contacts.
const MAX_COVER: f64 = 20.0;

/// A level file, found to be sound. `parse` reads one, and `default` is the game's own.
#[derive(Clone, Debug)]
pub struct Level(File);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    arena: ArenaSection,
    #[serde(default)]
    player: PlayerSection,
    #[serde(rename = "wave")]
    waves: toml::Spanned<Vec<toml::Spanned<WaveSection>>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ArenaSection {
    width: Within<400, 20_000>,
    height: Within<400, 20_000>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PlayerSection {
    health: Within<1, 1_000_000>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WaveSection {
    asteroids: Vec<Asteroids>,
    enemies: Vec<Enemies>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Asteroids {
    count: Within<1, MAX_WAVE>,
    radius: Within<5, 100>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Enemies {
    count: Within<1, MAX_WAVE>,
    r#type: Enemy,
}

impl Default for ArenaSection {
    fn default() -> Self {
        Self { width: Within(960), height: Within(540) }
    }
}

impl Default for PlayerSection {
    fn default() -> Self {
        Self { health: Within(100) }
    }
}

/// Checked as it is read, so that the parser can say on which line a wrong one stands.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
struct Within<const LOW: u32, const HIGH: u32>(u32);

impl<const LOW: u32, const HIGH: u32> TryFrom<toml::Value> for Within<LOW, HIGH> {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        match number
            .filter(|number| number.fract() == 0.0 && (LOW.into()..=HIGH.into()).contains(number))
        {
            Some(number) => Ok(Self(number as u32)),
            None => Err(format!("expected a whole number from {LOW} to {HIGH}")),
        }
    }
}

impl WaveSection {
    fn spawners(&self) -> impl Iterator<Item = Spawner> {
        let asteroids = self
            .asteroids
            .iter()
            .map(|group| (Arrival::Asteroid { radius: group.radius.0 as f32 }, group.count));
        let enemies = self.enemies.iter().map(|group| (Arrival::Enemy(group.r#type), group.count));
        asteroids.chain(enemies).map(|(what, count)| Spawner { what, count: count.0 })
    }

    /// The area of its asteroids over that of the arena.
    fn cover(&self, arena: &ArenaSection) -> f64 {
        let area = |group: &Asteroids| f64::from(group.count.0 * group.radius.0.pow(2)) * PI;
        self.asteroids.iter().map(area).sum::<f64>() / f64::from(arena.width.0 * arena.height.0)
    }
}

impl Level {
    /// After this the game needs the level no more: all that it said is entities and resources.
    pub(super) fn bake(&self, world: &mut World, resources: &mut Resources) {
        let File { arena, player, waves } = &self.0;
        let arena = Vec2::new(arena.width.0 as f32, arena.height.0 as f32);
        resources.insert(Arena(arena));
        resources.insert(Waves::new(waves.get_ref().len() as u32));
        world.spawn(prefabs::ship(arena / 2.0, player.health.0.cast_signed()));
        for (number, wave) in (0..).zip(waves.get_ref()) {
            for spawner in wave.get_ref().spawners() {
                let entity = world.spawn((spawner,));
                world.set_shared(entity, Wave(number)).expect("it was just spawned");
            }
        }
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        let refuse = |at: usize, cause: &str| LevelError {
            line: 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count(),
            cause: cause.replace(char::is_control, " "),
        };
        let level: File = toml::from_str(text)
            .map_err(|error| refuse(error.span().map_or(0, |span| span.start), error.message()))?;
        let waves = level.waves.get_ref();
        if !(1..=1000).contains(&waves.len()) {
            return Err(refuse(level.waves.span().start, "a level needs from 1 to 1000 waves"));
        }
        for wave in waves {
            let count: u64 =
                wave.get_ref().spawners().map(|spawner| u64::from(spawner.count)).sum();
            if !(1..=MAX_WAVE.into()).contains(&count) {
                let cause = format!(
                    "this wave has {count} asteroids and enemies; it needs from 1 to {MAX_WAVE}"
                );
                return Err(refuse(wave.span().start, &cause));
            }
            let cover = wave.get_ref().cover(&level.arena);
            if cover > MAX_COVER {
                let cause = format!(
                    "this wave's asteroids cover the arena {cover:.1} times, past the limit of {MAX_COVER}; make the arena larger"
                );
                return Err(refuse(wave.span().start, &cause));
            }
        }
        Ok(Self(level))
    }
}

impl Default for Level {
    fn default() -> Self {
        include_str!("../../levels/belt.toml").parse().expect("the game's own level is sound")
    }
}

/// Why a level file was refused. It prints as one line, with the line of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelError {
    line: usize,
    cause: String,
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for LevelError {}
