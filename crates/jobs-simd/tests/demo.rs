//! The `life` program, run as a user would run it, with no display.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

fn life(folder: &Path, args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_life"));
    command.current_dir(folder).args(args.split(' ')).env_remove("DISPLAY").env("TMPDIR", folder);
    command.output().unwrap()
}

fn json(folder: &Path, args: &str) -> serde_json::Value {
    let output = life(folder, &format!("{args} --json"));
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_saved_game_carries_on_as_if_it_had_not_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let start = "--size 101x67 --rule B36/S23 --edges WRAP --seed 16/2";
    let whole = json(folder.path(), &format!("{start} --steps 30 --save whole.rle"));
    json(folder.path(), &format!("{start} --steps 0 --save start.rle"));
    let resumed = json(
        folder.path(),
        "--pattern start.rle --steps 30 --save resumed.RLE --simd off --threads 3",
    );

    assert_eq!(whole["generation"], 30);
    assert_eq!(whole["population"], resumed["population"]);
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(read("whole.rle"), read("resumed.RLE"));
    assert_ne!(read("whole.rle"), read("start.rle"));
}

#[test]
fn frames_are_measured_and_traced_with_the_ticks_running() {
    let folder = tempfile::tempdir().unwrap();
    let result =
        json(folder.path(), "--size 300 --frames 4 --tick-rate 1e6 --threads 1 --trace t.json");
    let number = |key: &str| result[key].as_f64().unwrap();
    assert!(0.0 < number("fps_low_1pct") && number("fps_low_1pct") <= number("fps"), "{result}");
    assert!(number("generation") > 0.0 && number("ticks_per_s") > 0.0, "{result}");

    let trace = fs::read(folder.path().join("t.json")).unwrap();
    let trace: serde_json::Value = serde_json::from_slice(&trace).unwrap();
    let spans = trace["traceEvents"].as_array().unwrap();
    assert_eq!(spans.iter().filter(|span| span["name"] == "draw").count(), 1 + 4);
}

#[test]
fn a_flag_wins_over_the_file_and_the_encoding_does_not_matter() {
    let folder = tempfile::tempdir().unwrap();
    let text = "#C café\r\nx = 3, y = 1, rule = B/S:P3,1\r\n3o!";
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    for bytes in [utf16, latin1] {
        fs::write(folder.path().join("p"), bytes).unwrap();
        for (flags, population) in [("", 0), (" --rule Life", 1), (" --rule Life --size 5x5", 3)] {
            let result = json(folder.path(), &format!("--pattern p --steps 1{flags}"));
            assert_eq!(result["population"], population, "{flags}");
        }
    }
}

#[test]
fn the_default_grid_grows_around_a_large_pattern() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("blinkers.rle"), "o1999bo$o1999bo$o1999bo!").unwrap();
    // Each blinker turns, and so needs a cell outside the pattern's bounding box.
    assert_eq!(json(folder.path(), "--pattern blinkers.rle --steps 1")["population"], 6);
}

#[test]
fn bad_input_gets_exit_2_and_one_line_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.rle"), "x = 1, y = 1\n\no?").unwrap();
    fs::write(folder.path().join("wide.rle"), "2000o!").unwrap();
    fs::write(folder.path().join("vast.rle"), "2000000o!").unwrap();
    for (args, cause) in [
        ("--size 0x5", "no cells"),
        ("--size 70000x70000", "past the limit"),
        ("--size 2,500", "write 2500x2500 or 2x500"),
        ("--size big", "not a size"),
        ("--rule B2/S/C3", "more than two states"),
        ("--edges round", "dead, wrap"),
        ("--steps -1", "--steps"),
        ("--threads 0", "--threads"),
        ("--tick-rate nan", "above 0"),
        ("--frames 0", "--frames"),
        ("--trace out.txt", "must end in .json or .png"),
        ("--sise 5x5", "--size"),
        ("--pattern missing.rle", "missing.rle"),
        ("--pattern bad.rle", "bad.rle: line 3"),
        ("--pattern wide.rle --size 900", "does not fit a 900x900 grid; try a larger --size"),
        ("--pattern vast.rle", "2000000x1, and no grid can hold it"),
        ("--pattern vast.rle --size 900", "2000000x1, and no grid can hold it"),
        ("--save nowhere/out.rle", "no folder nowhere"),
        ("--picture out.jpg", "must end in .png"),
    ] {
        let output = life(folder.path(), args);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{args}");
        assert!(message.contains(cause) && message.lines().count() == 1, "{args}: {message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_gets_exit_2_and_a_closed_pipe_is_no_error() {
    let full = || fs::File::create("/dev/full").unwrap();
    let life = |args: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_life"));
        command.args(args.split(' '));
        command
    };
    for args in ["--size 8 --json", "--help"] {
        let output = life(args).stdout(full()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{args}");
        assert!(output.stderr.starts_with(b"error: cannot write to stdout"), "{output:?}");
        let (_, closed) = std::io::pipe().unwrap();
        assert!(life(args).stdout(closed).status().unwrap().success(), "{args}");
    }
    assert_eq!(life("--size 0").stderr(full()).status().unwrap().code(), Some(2));
}

#[test]
#[cfg(target_os = "linux")] // elsewhere there is always a display
fn with_no_display_it_writes_a_picture_and_says_where() {
    let folder = tempfile::tempdir().unwrap();
    let output = life(folder.path(), "--size 64x64");
    let picture = folder.path().join("dotlings-life.png");
    assert!(String::from_utf8_lossy(&output.stdout).contains(picture.to_str().unwrap()));
    assert!(fs::read(picture).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn with_no_adapter_or_no_gpu_feature_the_message_names_the_way_that_works() {
    for args in [&["--draw", "instanced"][..], &["--draw", "texture"], &["--compare"]] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_life"));
        // This back end is not built in, so there is no adapter on any machine.
        let output = command.args(args).arg("--json").env("WGPU_BACKEND", "gl").output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        let cause = if cfg!(feature = "gpu") { "no GPU adapter" } else { "--features gpu" };
        assert_eq!(output.status.code(), Some(2));
        assert!(message.contains(cause) && message.contains("--draw cpu"), "{message}");
    }
}

#[test]
#[cfg(feature = "gpu")]
fn a_gpu_counts_its_calls_and_uploads_and_draws_the_same_picture() {
    let folder = tempfile::tempdir().unwrap();
    let picture = |draw: &str| {
        json(folder.path(), &format!("--size 99x70 --draw {draw} --picture {draw}.png"));
        fs::read(folder.path().join(format!("{draw}.png"))).unwrap()
    };
    for draw in ["instanced", "texture"] {
        let result =
            json(folder.path(), &format!("--size 64 --draw {draw} --frames 5 --tick-rate 1e-6"));
        assert!(result["adapter"].is_string(), "{result}");
        assert_eq!([&result["draw_calls"], &result["frames_with_uploads"]], [5, 0], "{result}");
        assert!(picture(draw) == picture("cpu"), "{draw}");
    }
    let rows = json(folder.path(), "--compare --size 64 --frames 2")["rows"].take();
    let rows = rows.as_array().unwrap();
    assert_eq!(rows.iter().filter(|row| row["fps"].as_f64() > Some(0.0)).count(), 2 * 3);
}
