//! The shooter in a window: keys in, a draw list out. `shooter` and ecs11 both show this.

use std::time::Duration;

use dotlings_kit::palette::{AMBER, CORAL, GREY, NIGHT, SLATE, TEAL, WHITE};
use dotlings_kit::{Canvas, Input, Key, Scene};

use super::figures;
use crate::World;
use crate::replication::{Link, Receiver, Sender};
use crate::shooter::{self, Controls, Figure, Game, Level, Systems, Vec2, autopilot};

const LOSS: f32 = 0.3;
/// In frames, each way.
const MAX_DELAY: u32 = 8;

pub struct Arcade {
    pub game: Game,
    level: Level,
    seed: u64,
    systems: Systems,
    best: u32,
    /// Until a key is pressed, the autopilot flies.
    is_piloted: bool,
    list: Vec<Figure>,
    replica: Option<Replica>,
}

/// A second world, which hears of the first only over a bad link.
struct Replica {
    sender: Sender<Figure>,
    packets: Link<Vec<u8>>,
    acknowledgements: Link<u64>,
    receiver: Receiver<Figure>,
    world: World,
    list: Vec<Figure>,
    packet_bytes: usize,
}

impl Arcade {
    pub fn new(level: Level, seed: u64, systems: Systems, with_replica: bool) -> Self {
        let (game, replica) =
            (Game::with_systems(&level, seed, systems), with_replica.then(Replica::new));
        Self { game, level, seed, systems, best: 0, is_piloted: false, list: Vec::new(), replica }
    }

    fn restart(&mut self) {
        self.game = Game::with_systems(&self.level, self.seed, self.systems);
        self.seed = self.seed.wrapping_add(1);
        self.replica = self.replica.as_ref().map(|_| Replica::new());
    }
}

fn controls(input: &Input) -> Controls {
    let is_down = |key: Key| input.held.contains(&key) || input.pressed.contains(&key);
    let axis = |arrow: Key, letters: &str| {
        f32::from(is_down(arrow) || letters.chars().map(Key::Char).any(is_down))
    };
    // A French keyboard has ZQSD in the place of WASD.
    Controls {
        turn: axis(Key::Right, "d") - axis(Key::Left, "aq"),
        thrust: axis(Key::Up, "wz") - axis(Key::Down, "s"),
        fire: is_down(Key::Char(' ')),
    }
}

impl Scene for Arcade {
    fn update(&mut self, input: &Input, dt: f32) {
        let keys = controls(input);
        if input.pressed.contains(&Key::Char('r'))
            || (!self.is_piloted && keys != Controls::default())
        {
            self.is_piloted = true;
            self.restart();
        }
        if input.pressed.contains(&Key::Char('v')) {
            self.replica = self.replica.is_none().then(Replica::new);
        }

        let controls = if self.is_piloted { keys } else { autopilot(self.game.world()) };

        let steps = self.game.advance(controls, Duration::from_secs_f32(dt));
        if self.is_piloted {
            self.best = self.best.max(self.game.score());
        }
        shooter::extract(
            shooter::figures(self.game.world()).map(|(_, figure)| figure),
            &mut self.list,
        );
        if let Some(replica) = self.replica.as_mut().filter(|_| steps > 0) {
            replica.follow(self.game.world());
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let window = Vec2::new(canvas.size().0 as f32, canvas.size().1 as f32);
        let arena = self.game.arena();
        if let Some(replica) = &self.replica {
            canvas.clear(NIGHT);
            let half = Vec2::new(window.x / 2.0 - 12.0, window.y - 140.0).max(Vec2::ONE);
            let link = format!(
                "Its replica: {:.0}% lost, {} bytes a packet",
                LOSS * 100.0,
                replica.packet_bytes
            );
            for (left, list, title) in
                [(8.0, &self.list, "The game"), (half.x + 16.0, &replica.list, &link)]
            {
                let top = figures::draw(canvas, list, arena, Vec2::new(left, 80.0), half);
                canvas.text((left, top - 22.0), title, GREY);
            }
        } else {
            canvas.clear(SLATE);
            figures::draw(canvas, &self.list, arena, Vec2::ZERO, window);
        }

        let (game, health) = (&self.game, self.game.health());
        canvas.text(
            (12.0, 8.0),
            &format!("Score {}   Best {}   Wave {}", game.score(), self.best, game.wave()),
            WHITE,
        );
        canvas.rect((window.x - 172.0, 12.0), (160.0, 9.0), SLATE);
        let share = health.unwrap_or(0.0);
        canvas.rect(
            (window.x - 172.0, 12.0),
            (160.0 * share, 9.0),
            if share > 0.3 { TEAL } else { CORAL },
        );
        if health.is_none() {
            canvas.rect((0.0, window.y / 2.0 - 24.0), (window.x, 48.0), SLATE);
        }
        let mut centred = |y: f32, text: &str, colour| {
            canvas.text(
                ((window.x - text.len() as f32 * Canvas::CHAR_WIDTH) / 2.0, y),
                text,
                colour,
            );
        };
        if health.is_none() {
            centred(
                window.y / 2.0 - 8.0,
                &format!("GAME OVER: {} points. Press r to play again.", game.score()),
                AMBER,
            );
        } else if !self.is_piloted {
            centred(window.y - 46.0, "The autopilot is flying. Press space to play.", AMBER);
        }
        centred(
            window.y - 24.0,
            "arrows or WASD: fly   space: fire   v: replica   r: restart   esc: close",
            GREY,
        );
    }
}

impl Replica {
    fn new() -> Self {
        Self {
            sender: Sender::new(),
            packets: Link::new(1, LOSS, MAX_DELAY),
            acknowledgements: Link::new(2, LOSS, MAX_DELAY),
            receiver: Receiver::new(),
            world: World::new(),
            list: Vec::new(),
            packet_bytes: 0,
        }
    }

    fn follow(&mut self, original: &World) {
        let packet = self.sender.packet(shooter::figures(original));
        self.packet_bytes = packet.len();
        self.packets.send(packet);
        for packet in self.packets.tick() {
            let tick =
                self.receiver.receive(&packet, &mut self.world).expect("this link damages nothing");
            self.acknowledgements.send(tick);
        }
        for tick in self.acknowledgements.tick() {
            self.sender.acknowledge(tick);
        }
        shooter::extract(self.world.read::<&Figure>().into_iter().copied(), &mut self.list);
    }
}
