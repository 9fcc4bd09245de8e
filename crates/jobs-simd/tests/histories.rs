//! Random histories of steps, edits and changes, with tiles asleep and ticks cut short, against
//! the plain loop.

use dotlings_kit::Rng;
use dotlings_kit::check::on_threads;
use jobs_simd::course::plain;
use jobs_simd::life::{Background, Edges, Grid, Life, Pattern, Rule, Size, write_rle};

const GLIDER: [(usize, usize); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// The live cells alone, stepped only where something is alive, so that large grids are cheap.
#[derive(Default)]
struct Model(std::collections::BTreeSet<(usize, usize)>);

impl Model {
    fn step(&mut self, life: &Life) {
        let size = life.grid().size();
        let shift = |at: usize, by: usize, len: usize| match (at + by).checked_sub(1) {
            Some(to) if to < len => Some(to),
            _ => (life.edges() == Edges::Wrap).then_some((at + by + len - 1) % len),
        };
        let mut counts: std::collections::BTreeMap<_, _> =
            self.0.iter().map(|&at| (at, 0)).collect();
        for &(x, y) in &self.0 {
            for (dx, dy) in (0..9).filter(|&i| i != 4).map(|i| (i % 3, i / 3)) {
                if let Some(at) = shift(x, dx, size.width()).zip(shift(y, dy, size.height())) {
                    *counts.entry(at).or_default() += 1;
                }
            }
        }
        counts.retain(|at, count| life.rule().next(self.0.contains(at), *count));
        self.0 = counts.into_keys().collect();
    }

    fn assert_is(&self, grid: &Grid) {
        assert_eq!(grid.population(), self.0.len() as u64);
        assert!(self.0.iter().all(|&(x, y)| grid.get(x, y)));
    }
}

fn random_size(rng: &mut Rng) -> Size {
    let (width, height) = [(2048, 128), (1537, 97), (2111, 2000), (33_000, 130)][rng.usize(..4)];
    Size::new(width, height).unwrap()
}

/// A glider that flies any way, close to a corner of the tiles or of the grid.
fn glider(rng: &mut Rng, size: Size) -> [(usize, usize); 5] {
    let mut near = |tile: usize, len: usize| {
        (rng.usize(..=len.div_ceil(tile)) * tile).min(len) + len + rng.usize(..8) - 5
    };
    let (left, top) = (near(512, size.width()), near(32, size.height()));
    let (flip_x, flip_y) = (rng.bool(), rng.bool());
    let place = |start: usize, at: usize, flip: bool| start + if flip { 2 - at } else { at };
    GLIDER.map(|(x, y)| {
        (place(left, x, flip_x) % size.width(), place(top, y, flip_y) % size.height())
    })
}

fn history(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let edges = [Edges::Dead, Edges::Wrap][rng.usize(..2)];
    let mut game =
        Background::new(Life::new(Grid::new(random_size(&mut rng)), Rule::CONWAY, edges));
    let mut model = Model::default();
    for _ in 0..150 {
        let size = game.life().grid().size();
        match rng.u8(..50) {
            0 => {
                let new = random_size(&mut rng);
                game.life_mut().resize(new);
                let shift = |at: usize, old: usize, new: usize| {
                    (at + new / 2).checked_sub(old / 2).filter(|&at| at < new)
                };
                let moved = model.0.iter().filter_map(|&(x, y)| {
                    shift(x, size.width(), new.width()).zip(shift(y, size.height(), new.height()))
                });
                model = Model(moved.collect());
            }
            1 => game.life_mut().set_rule(
                ["B3/S23", "B36/S23", "B3/S2", "B38/S238"][rng.usize(..4)].parse().unwrap(),
            ),
            2..6 => {
                for (x, y) in glider(&mut rng, size) {
                    game.life_mut().set(x, y, true);
                    model.0.insert((x, y));
                }
            }
            6..16 => game.work_up_to(rng.f32()),
            16..32 => {
                game.life_mut().step();
                model.step(game.life());
            }
            _ => {
                while !game.try_finish() {}
                model.step(game.life());
            }
        }
        model.assert_is(game.life().grid());
    }
}

#[test]
fn sparse_games_match_the_model_on_any_number_of_threads() {
    (0..10).for_each(history);
    for threads in 1..=3 {
        on_threads(threads, || (0..10).for_each(|seed| history(10 * threads as u64 + seed)));
    }
}

#[test]
fn a_soup_that_is_stepped_in_the_background_matches_the_plain_loop() {
    let (width, height) = (70, 9000);
    let cells =
        |grid: &Grid| Vec::from_iter((0..width * height).map(|i| grid.get(i % width, i / width)));
    let start = Grid::random(Size::new(width, height).unwrap(), 3);
    let mut expected = cells(&start);
    plain::step(&cells(&start), &mut expected, width, true, |alive, n| Rule::CONWAY.next(alive, n));

    let mut game = Background::new(Life::new(start.clone(), Rule::CONWAY, Edges::Wrap));
    game.work_up_to(0.5);
    // The wrapped border is in place now, and nothing that reads the grid may see it.
    let saved = |life: &Life| {
        let mut text = Vec::new();
        write_rle(life, &mut text).unwrap();
        text
    };
    assert_eq!(game.life().grid(), &start);
    assert!(saved(game.life()) == saved(&Life::new(start, Rule::CONWAY, Edges::Wrap)));
    while !game.try_finish() {}
    assert!(cells(game.life().grid()) == expected);
}

#[test]
fn still_tiles_sleep_and_a_glider_keeps_only_its_neighbours_awake() {
    let awake_after = |pattern: &str| {
        let grid = Pattern::parse(pattern).unwrap().place(Size::new(3500, 3500).unwrap()).unwrap();
        let mut life = Life::new(grid, Rule::CONWAY, Edges::Dead);
        life.step();
        life.awake_tiles().count()
    };
    assert_eq!(awake_after("2o$2o!"), 0);
    assert_eq!(awake_after("bo$2bo$3o!"), 9);
}

#[test]
fn the_tiles_of_a_new_game_cover_each_cell_once() {
    let (width, height) = (1100, 70);
    let life = Life::new(Grid::new(Size::new(width, height).unwrap()), Rule::CONWAY, Edges::Dead);
    let mut covered = vec![vec![0; width]; height];
    for (columns, rows) in life.awake_tiles() {
        for row in &mut covered[rows] {
            row[columns.clone()].iter_mut().for_each(|times| *times += 1);
        }
    }
    assert!(covered.iter().flatten().all(|&times| times == 1));
}
