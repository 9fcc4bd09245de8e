//! The `fish` program, run as a user would run it, with no display.

use std::path::Path;
use std::process::{Command, Output};

fn fish(folder: &Path, args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fish"));
    command.current_dir(folder).args(args.split(' ')).env_remove("DISPLAY").env("TMPDIR", folder);
    command.output().unwrap()
}

#[test]
fn a_dump_lists_boids_in_the_order_of_spawning() {
    let folder = tempfile::tempdir().unwrap();
    let output = fish(
        folder.path(),
        "--mode BOIDS --count 7e2 --dt 1/60 --steps 3 --dump a.CSV --json --picture a.png",
    );
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([&json["count"], &json["steps"]], [700, 3]);
    assert!(json["mean_neighbours"].as_f64().unwrap() > 10.0, "{json}");

    let csv = std::fs::read_to_string(folder.path().join("a.CSV")).unwrap();
    assert_eq!((csv.lines().next(), csv.lines().count()), (Some("x,y,z,vx,vy,vz"), 701));
    for (line, spawned) in csv.lines().skip(1).zip(schooling::Boids::spawn(700, 1234)) {
        let numbers: Vec<f32> = line.split(',').map(|number| number.parse().unwrap()).collect();
        assert!(glam::Vec3::from_slice(&numbers).distance(spawned.position) < 0.4, "{line}");
    }
}

#[test]
fn bad_input_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    for args in [
        "--count 0",
        "--count 10000001",
        "--dt nan",
        "--dt -inf",
        "--dt -1",
        "--mode herd",
        "--dump no/a.csv",
    ] {
        let output = fish(folder.path(), args);
        let (message, flag) =
            (String::from_utf8_lossy(&output.stderr), args.split(' ').next().unwrap());
        assert!(output.status.code() == Some(2) && message.contains(flag), "{args}: {message}");
    }
}
