//! A bad network, in memory.

use fastrand::Rng;

/// One direction of a link that drops, repeats and reorders packets, the same way for the same seed.
pub struct Link<P> {
    rng: Rng,
    loss: f32,
    max_delay: u32,
    /// Each packet with the ticks that it has yet to wait.
    in_flight: Vec<(u32, P)>,
}

impl<P: Clone> Link<P> {
    /// A link that drops the share `loss` (0 to 1) of its packets, sends a tenth of the others
    /// twice, and holds each copy back for 0 to `max_delay` ticks.
    pub fn new(seed: u64, loss: f32, max_delay: u32) -> Self {
        Self { rng: Rng::with_seed(seed), loss, max_delay, in_flight: Vec::new() }
    }

    /// Puts a packet on its way, or loses it.
    pub fn send(&mut self, packet: P) {
        if self.rng.f32() >= self.loss {
            let copies = if self.rng.u8(..10) == 0 { 2 } else { 1 };
            for packet in std::iter::repeat_n(packet, copies) {
                self.in_flight.push((self.rng.u32(..=self.max_delay), packet));
            }
        }
    }

    /// Lets one tick pass, and returns the packets that arrive in it.
    pub fn tick(&mut self) -> Vec<P> {
        let arrived = self.in_flight.extract_if(.., |(wait, _)| *wait == 0);
        let mut arrived: Vec<P> = arrived.map(|(_, packet)| packet).collect();
        self.in_flight.iter_mut().for_each(|(wait, _)| *wait -= 1);
        self.rng.shuffle(&mut arrived);
        arrived
    }
}
