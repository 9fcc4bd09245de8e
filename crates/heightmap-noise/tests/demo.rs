//! The `terrain` program and its files, as a user would meet them, with no display.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use heightmap_noise::{Settings, Surface, Terrain, export};

fn terrain(folder: &Path, args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_terrain"));
    command.current_dir(folder).args(args.split(' ')).env_remove("DISPLAY").env("TMPDIR", folder);
    command.output().unwrap()
}

#[test]
fn the_default_map_has_its_known_figures() {
    let output = terrain(tempfile::tempdir().unwrap().path(), "--json");
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    for (key, expected) in [("min", 0.131_485), ("max", 0.874_830), ("mean", 0.502_688)] {
        assert!((json[key].as_f64().unwrap() - expected).abs() < 1e-5, "{json}");
    }
}

#[test]
fn raw_samples_are_little_endian_and_do_not_wrap() {
    let mut raw = Vec::new();
    export::write_raw(
        &Surface::new(&[0.0, 1.0, 0.5, 258.0 / 65_536.0], 1.0, 1.0),
        &mut raw,
        |_| {},
    )
    .unwrap();
    assert_eq!(raw, [0, 0, 255, 255, 0, 128, 2, 1]);
}

#[test]
fn every_format_holds_the_librarys_heights_whatever_the_case_of_its_extension() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str| {
        let output = terrain(
            folder.path(),
            &format!("--resolution 33 --world-size 320 --tile -1,2 --out {name}"),
        );
        assert!(output.status.success(), "{output:?}");
        fs::read(folder.path().join(name)).unwrap()
    };
    let mut settings = Settings::default();
    (settings.resolution, settings.world_size, settings.tile) = (33, 320.0, [-1, 2]);
    let heights = Terrain::new(settings).unwrap().schedule(Vec::new()).complete();
    let samples = heights.iter().map(|height| (height * 65_536.0).round() as u16);

    let raw = written("a.RAW");
    assert!(raw == written("a.R16") && samples.clone().flat_map(u16::to_le_bytes).eq(raw));

    let mut grey = vec![0; 33 * 33 * 2];
    png::Decoder::new(std::io::Cursor::new(written("a.Png")))
        .read_info()
        .unwrap()
        .next_frame(&mut grey)
        .unwrap();
    assert!(samples.flat_map(u16::to_be_bytes).eq(grey));

    let obj = String::from_utf8(written("a.oBj")).unwrap();
    let numbers = |kind: &str| -> Vec<Vec<f32>> {
        let number = |word: &str| word.split('/').next().unwrap().parse().unwrap();
        obj.lines()
            .filter_map(|line| line.strip_prefix(kind))
            .map(|line| line.split(' ').map(number).collect())
            .collect()
    };
    let (points, faces) = (numbers("v "), numbers("f "));
    assert_eq!((points.len(), faces.len()), (33 * 33, 32 * 32 * 2));
    assert_eq!(points[33 + 2], [20.0, heights[33 + 2] * (320.0 * 0.15), 10.0]);
    for face in faces {
        let [a, b, c] = [0, 1, 2].map(|corner| &points[face[corner] as usize - 1]);
        let upward = (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
        assert_eq!(upward, 100.0, "{face:?} is not half a cell that faces up");
    }
}

#[test]
fn neighbouring_obj_tiles_have_the_same_normals_along_their_edge() {
    let folder = tempfile::tempdir().unwrap();
    let [here, east, south] = ["0,0", "1,0", "0,1"].map(|tile| {
        terrain(folder.path(), &format!("--resolution 9 --tile {tile} --out a.obj"));
        let obj = fs::read_to_string(folder.path().join("a.obj")).unwrap();
        Vec::from_iter(obj.lines().filter(|line| line.starts_with("vn ")).map(str::to_owned))
    });
    assert_ne!(here, east);
    for at in 0..9 {
        assert_eq!(here[at * 9 + 8], east[at * 9]);
        assert_eq!(here[8 * 9 + at], south[at]);
    }
}

#[test]
fn tile_17_minus_17_is_new_land_only_with_the_wide_hash() {
    let folder = tempfile::tempdir().unwrap();
    for (hash, repeats) in [("unity", true), ("wide", false)] {
        let [here, there] = ["0,0", "17,-17"].map(|tile| {
            let args = format!("--resolution 33 --hash {hash} --tile {tile} --json");
            let output = terrain(folder.path(), &args);
            let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            json["mean"].as_f64().unwrap()
        });
        assert_eq!((here - there).abs() < 1e-5, repeats, "{hash}: {here} and {there}");
    }
}

#[test]
fn saved_settings_with_no_hash_have_unitys() {
    let mut json = serde_json::to_value(Settings::default()).unwrap();
    json.as_object_mut().unwrap().remove("hash").unwrap();
    assert_eq!(serde_json::from_value::<Settings>(json).unwrap(), Settings::default());
}

#[test]
fn bad_input_is_refused_by_name_and_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.obj"), "old").unwrap();
    for (args, cause) in [
        ("--resolution 1", "resolution must be from 2 to 16385"),
        ("--resolution 16386", "resolution must be from 2 to 16385"),
        ("--resolution -5", "--resolution"),
        ("--resolution 4098", "OBJ mesh must be at most 4097"),
        ("--octaves 0", "octaves must be from 1 to 8"),
        ("--octaves 9", "octaves must be from 1 to 8"),
        ("--world-size inf", "world size must be a finite"),
        ("--world-size 1e-45", "too small to set the samples apart"),
        ("--frequency NaN", "frequency must be a finite"),
        ("--persistence -inf", "persistence must be a finite"),
        ("--lacunarity 0", "lacunarity must be a finite"),
        ("--lacunarity 1e30", "finest octave"),
        ("--warp -1", "warp must be"),
        ("--tile 3", "--tile"),
        ("--hash narrow", "--hash"),
        ("--picture nowhere/a.png", "no folder nowhere"),
    ] {
        let output = terrain(folder.path(), &format!("{args} --out old.obj"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{args}");
        assert!(message.contains(cause) && message.lines().count() == 1, "{args}: {message}");
    }
    assert_eq!(fs::read(folder.path().join("old.obj")).unwrap(), b"old");
}

#[test]
fn only_a_size_that_the_formats_engine_dislikes_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    for (args, engine) in [
        ("100 --out a.raw", "Unity"),
        ("129 --out a.r16", "Unreal"),
        ("129 --out a.raw", ""),
        ("127 --out a.png", ""),
    ] {
        let output = terrain(folder.path(), &format!("--resolution {args}"));
        let warning = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success()
                && warning.contains(engine)
                && warning.is_empty() == engine.is_empty(),
            "{args}: {warning}"
        );
    }
}
