//! Timing the sides of one row in turn. A shared machine is slow for seconds at a time, and sides
//! that were timed one after the other would meet different machines.
//!
//! This benchmark has hundreds of timings and wants only the best sample of each, so a plain loop
//! serves it better than criterion.

use std::time::{Duration, Instant};

/// A sample repeats the work until it takes this long, so that reading the clock does not count.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(500);
/// The first sample of a turn brings the side's data back into the cache. Turns are short, so that
/// every side gets a part of each quiet moment.
const SAMPLES_A_TURN: usize = 4;
/// A turn ends early once it has taken this long.
const LONGEST_TURN: Duration = Duration::from_millis(20);
/// The sides take turns for this long, and for at least `FEWEST_ROUNDS`.
const ROW: Duration = Duration::from_millis(1500);
const FEWEST_ROUNDS: usize = 3;

/// Does its work so many times, and returns how long that took.
pub type Work = Box<dyn FnMut(u64) -> Duration>;

/// Work that is timed as a whole.
pub fn repeat(mut work: impl FnMut() + 'static) -> Work {
    Box::new(move |runs| time(|| (0..runs).for_each(|_| work())))
}

pub fn time(work: impl FnOnce()) -> Duration {
    let clock = Instant::now();
    work();
    clock.elapsed()
}

/// Returns the best sample of each piece of work, in nanoseconds for one run.
pub fn measure(works: Vec<Work>) -> Vec<f64> {
    let new_sampler = |work| Sampler { work, runs: 1, best_nanos: f64::INFINITY };
    let mut samplers: Vec<_> = works.into_iter().map(new_sampler).collect();
    let clock = Instant::now();
    let mut rounds = 0;
    while rounds < FEWEST_ROUNDS || clock.elapsed() < ROW {
        samplers.iter_mut().for_each(Sampler::take_turn);
        rounds += 1;
    }
    samplers.iter().map(|sampler| sampler.best_nanos).collect()
}

struct Sampler {
    work: Work,
    /// The number of runs in a sample.
    runs: u64,
    best_nanos: f64,
}

impl Sampler {
    fn take_turn(&mut self) {
        let clock = Instant::now();
        for _ in 0..SAMPLES_A_TURN {
            self.best_nanos = self.best_nanos.min(self.sample());
            if clock.elapsed() > LONGEST_TURN {
                break;
            }
        }
    }

    /// Nanoseconds for one run.
    fn sample(&mut self) -> f64 {
        loop {
            let took = (self.work)(self.runs);
            if took >= SHORTEST_SAMPLE {
                return took.as_secs_f64() * 1e9 / self.runs as f64;
            }
            self.runs *= 2;
        }
    }
}
