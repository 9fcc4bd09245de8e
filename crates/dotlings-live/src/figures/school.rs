//! Boids, with a slider for each rule's weight, and the pointer as their predator.

use dotlings_kit::palette::{AMBER, CORAL};
use dotlings_kit::{Canvas, Input, Scene};
use glam::Vec3;
use schooling::boids::{LONGEST_STEP, SIGHT};
use schooling::course::tank::{self, SILVER, Swimmer, Tank};
use schooling::sea::{self, Species, SpeciesId, Weights};
use schooling::{Boids, FLEE_RADIUS, Fish, SPEED, Sea};

use crate::{Control, Figure, Setting};

const HUNTS: &str = "The predator hunts by itself";
const RESET: &str = "Reset the weights";
/// How many fish have their neighbours counted.
const SAMPLE: usize = 100;

pub struct School {
    sea: Sea,
    species: SpeciesId,
    weights: Weights,
    tank: Tank,
    predator: Option<Vec3>,
    hunts_alone: bool,
    seconds: f32,
}

impl School {
    pub fn new() -> Self {
        Self::of(2000)
    }

    fn of(count: usize) -> Self {
        let mut sea = Sea::new();
        let species = sea.add_species(Species::default()).expect("the default is in range");
        for fish in Boids::spawn(count, 1234) {
            // Fish that start in one stream settle sooner than fish that start in all directions.
            let velocity = Vec3::Y.cross(fish.position).normalize_or(Vec3::X) * SPEED;
            sea.add(species, Fish { velocity, ..fish }).expect("it is near the origin");
        }
        let mut school = Self {
            sea,
            species,
            weights: Weights::SCHOOL,
            tank: Tank::new(Boids::radius(count) + 1.5),
            predator: None,
            hunts_alone: false,
            seconds: 0.0,
        };
        // Long enough for the fish to space themselves out.
        (0..40).for_each(|_| school.swim(LONGEST_STEP));
        school
    }

    fn swim(&mut self, dt: f32) {
        let mut settings = Species::default();
        settings.own_species = self.weights;
        self.sea.set_species(self.species, settings).expect("the sliders stay in range");
        let scene = sea::Scene::new().with_predators(self.predator.as_slice());
        self.sea.step(dt, &scene).expect("the time and the predator are finite");
    }

    fn advance(&mut self, dt: f32) {
        self.seconds += dt;
        self.tank.update(&Input::default(), dt);
        self.swim(dt);
    }

    fn flees(&self, position: Vec3) -> bool {
        self.predator.is_some_and(|at| at.distance(position) < FLEE_RADIUS)
    }

    fn mean_neighbours(&self) -> f32 {
        let sample = (0..SAMPLE).flat_map(|n| self.sea.fish_at(n * self.sea.len() / SAMPLE));
        let seen: usize = sample.map(|fish| self.sea.within(fish.position, SIGHT).len()).sum();
        // Each search also finds the fish itself.
        seen as f32 / SAMPLE as f32 - 1.0
    }
}

impl Figure for School {
    fn controls(&self) -> Vec<Control> {
        let Weights { separation, alignment, cohesion } = self.weights;
        vec![
            Control::slider("Fish", self.sea.len() as f64, 200.0..=8000.0, 200.0),
            Control::toggle(HUNTS, self.hunts_alone),
            Control::slider("Separation", separation.into(), 0.0..=60.0, 1.0).under("Weights"),
            Control::slider("Alignment", alignment.into(), 0.0..=20.0, 0.5).under("Weights"),
            Control::slider("Cohesion", cohesion.into(), 0.0..=20.0, 0.5).under("Weights"),
            Control::button(RESET),
        ]
    }

    fn set(&mut self, name: &str, setting: &Setting) {
        let number = setting.number() as f32;
        match name {
            "Fish" => {
                let fresh = Self::of(number as usize);
                *self = Self { weights: self.weights, hunts_alone: self.hunts_alone, ..fresh };
            }
            "Weights Separation" => self.weights.separation = number,
            "Weights Alignment" => self.weights.alignment = number,
            "Weights Cohesion" => self.weights.cohesion = number,
            RESET => self.weights = Weights::SCHOOL,
            _ => self.hunts_alone = setting.is_on(),
        }
    }

    fn status(&self) -> String {
        let count = self.sea.len();
        let neighbours = self.mean_neighbours();
        let fleeing = self.sea.fish().filter(|fish| self.flees(fish.position)).count();
        format!(
            "{count} fish, with about {neighbours:.0} neighbours each.\n\
             Time: {:.2} s. Fleeing: {fleeing}.",
            self.seconds
        )
    }

    fn step(&mut self) {
        self.advance(LONGEST_STEP);
    }
}

impl Scene for School {
    fn update(&mut self, input: &Input, dt: f32) {
        let prowling = self.hunts_alone.then(|| tank::prowl(self.seconds, self.tank.radius));
        self.predator = self.tank.pointed_at(input).or(prowling);
        if dt > 0.0 {
            self.advance(dt);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let swimmers = self.sea.fish().map(|fish| Swimmer {
            position: fish.position,
            forward: fish.velocity,
            colour: if self.flees(fish.position) { AMBER } else { SILVER },
        });
        self.tank.draw(canvas, swimmers);
        if let Some(predator) = self.predator {
            self.tank.mark(canvas, predator, 0.8, CORAL);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_has_about_as_many_neighbours_as_the_library_counts() {
        let school = School::new();
        let fish = school.sea.fish();
        let mut boids =
            Boids::new(fish.map(|fish| Fish { position: fish.position, velocity: fish.velocity }));
        boids.step(LONGEST_STEP, Default::default());
        let ratio = f64::from(school.mean_neighbours()) / boids.mean_neighbours();
        assert!((0.85..1.15).contains(&ratio), "{ratio}");
    }

    #[test]
    fn each_weight_changes_the_school_as_its_rule_says() {
        let without = |weight: &str| {
            let mut school = School::of(200);
            school.set(weight, &Setting::Number(0.0));
            (0..60).for_each(|_| school.step());
            school
        };
        // How far each fish's velocity is from that of its nearest neighbour, in total.
        let disorder = |sea: &Sea| -> f32 {
            let gaps = sea.fish().flat_map(|fish| {
                let nearest = sea.nearest_where(fish.position, SIGHT, |other| other.id != fish.id);
                nearest.map(|other| other.velocity.distance(fish.velocity))
            });
            gaps.sum()
        };
        let usual = without(RESET);
        assert!(without("Weights Separation").mean_neighbours() > 2.0 * usual.mean_neighbours());
        assert!(without("Weights Cohesion").mean_neighbours() < usual.mean_neighbours());
        assert!(disorder(&without("Weights Alignment").sea) > disorder(&usual.sea));
    }
}
