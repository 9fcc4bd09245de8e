//! The frame loop for a game, with no window.

use std::path::Path;

use clap::{CommandFactory, Parser};
use dotlings_kit::game::{self, Game, Options};
use dotlings_kit::palette::Colour;
use dotlings_kit::{Canvas, Easel, Input, Scene, trace};

#[derive(Default)]
struct Counter {
    steps: Vec<f32>,
    drawings: u32,
    threads: usize,
    quits_after: Option<usize>,
}

impl Game for Counter {
    fn update(&mut self, _: &Input, dt: f32) {
        self.steps.push(dt);
        self.threads = rayon::current_num_threads();
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.drawings += 1;
        canvas.clear(Colour(self.drawings));
    }

    fn should_quit(&self, _: &Input) -> bool {
        self.quits_after == Some(self.steps.len())
    }
}

/// A game about reefs.
#[derive(Parser, Debug)]
struct Flags {
    #[arg(long)]
    size: Option<u32>,
    #[command(flatten)]
    options: Options,
}

fn options(frames: u32) -> Options {
    let mut options = Options::new("Counter");
    options.size = (2, 1);
    options.frames = Some(frames);
    options
}

fn pixels(path: &Path) -> [u8; 6] {
    let file = std::io::BufReader::new(std::fs::File::open(path).unwrap());
    let mut bytes = [0; 6];
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut bytes).unwrap();
    bytes
}

#[test]
fn every_frame_is_updated_and_drawn_and_the_picture_shows_the_last() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("last.png");
    for (frames, drawings) in [(7, 7), (0, 1)] {
        let mut options = options(frames);
        options.picture = Some(path.clone());
        let mut counter = Counter::default();
        let report = game::run(&mut counter, &options).unwrap();
        assert_eq!(report.frames, u64::from(frames));
        assert_eq!(counter.steps, vec![1.0 / 60.0; frames as usize]);
        assert_eq!(pixels(&path), [0, 0, drawings, 0, 0, drawings]);
    }
}

#[test]
fn a_game_can_quit() {
    let mut counter = Counter { quits_after: Some(3), ..Counter::default() };
    assert_eq!(game::run(&mut counter, &options(100)).unwrap().frames, 3);
}

#[test]
fn the_game_gets_its_threads_even_if_its_set_up_started_the_global_pool() {
    rayon::join(|| (), || ());
    let mut options = options(1);
    options.threads = Some(5);
    let mut counter = Counter::default();
    game::run(&mut counter, &options).unwrap();
    assert_eq!(counter.threads, 5);

    options.threads = Some(6);
    let error = game::run(&mut counter, &options).unwrap_err();
    assert!(error.to_string().contains("already in a pool of 5"), "{error}");
}

#[test]
fn the_options_join_a_games_own_flags_and_help() {
    assert_eq!(Flags::parse_from(["reef"]).options, Options::new(""));
    let flags = Flags::parse_from(["reef", "--size", "3", "--resolution", "6.4e2x480"]);
    assert_eq!((flags.size, flags.options.size), (Some(3), (640, 480)));

    let help = Flags::command().render_long_help().to_string();
    assert!(help.starts_with("A game about reefs") && help.contains("--threads"), "{help}");
    assert!(!help.contains("chapter") && !help.contains("clap"), "{help}");
}

#[test]
fn an_impossible_size_is_refused() {
    for (size, says) in [("640", "1280x720"), ("0x5", "1 to 16384"), ("5x99999", "1 to 16384")] {
        let error = Flags::try_parse_from(["reef", "--resolution", size]).unwrap_err();
        assert!(error.to_string().contains(says), "{error}");
    }
    let mut options = options(1);
    options.size = (0, 0);
    assert!(game::run(&mut Counter::default(), &options).is_err());
}

#[test]
fn a_traced_picture_of_a_scene_draws_every_frame() {
    struct Still;

    impl Scene for Still {
        fn update(&mut self, _: &Input, _: f32) {}

        fn draw(&self, _: &mut Canvas) {
            drop(trace::span("still"));
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("still.png");
    let spans = folder.path().join("still.json");
    let play = || Easel::cpu().present("still", &mut Still, Some(&picture), 12);
    trace::record(Some(&spans), play).unwrap();
    // The picture itself is one more.
    assert_eq!(std::fs::read_to_string(spans).unwrap().matches("still").count(), 13);
}
