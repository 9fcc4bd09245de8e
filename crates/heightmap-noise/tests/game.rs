//! What a game needs: the ground between the samples, and saving.

use heightmap_noise::export::write_obj;
use heightmap_noise::{NoiseHash, Random, Settings, Surface, Terrain};

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn offset(from: [f32; 3], to: [f32; 3]) -> [f32; 3] {
    [0, 1, 2].map(|axis| to[axis] - from[axis])
}

fn rough_map(random: &mut Random) -> Vec<f32> {
    let side = 2 + random.next_u32() % 6;
    (0..side * side).map(|_| random.next_f32()).collect()
}

/// Each triangle of the exported mesh, as its corners and their normals.
fn exported_triangles(surface: &Surface) -> Vec<[[[f32; 3]; 3]; 2]> {
    let mut obj = Vec::new();
    write_obj(surface, &mut obj, |_| {}).unwrap();
    let obj = String::from_utf8(obj).unwrap();
    let lines = |start: &'static str| {
        let rests = obj.lines().filter_map(move |line| line.strip_prefix(start));
        rests.map(|rest| <[&str; 3]>::try_from(Vec::from_iter(rest.split(' '))).unwrap())
    };
    let vector = |words: [&str; 3]| words.map(|word| word.parse::<f32>().unwrap());
    let points = Vec::from_iter(lines("v ").map(vector));
    let normals = Vec::from_iter(lines("vn ").map(vector));
    let index = |word: &str| word.split('/').next().unwrap().parse::<usize>().unwrap() - 1;
    let faces = lines("f ").map(|words| words.map(index));
    faces.map(|face| [face.map(|at| points[at]), face.map(|at| normals[at])]).collect()
}

#[test]
fn heights_and_normals_agree_with_the_exported_mesh_inside_every_triangle() {
    let mut random = Random::new(1);
    for _ in 0..40 {
        let heights = rough_map(&mut random);
        let surface = Surface::new(&heights, random.range(0.5, 9.0), random.range(0.0, 9.0));
        let exported = exported_triangles(&surface);
        assert!(surface.triangles().eq(exported.iter().map(|&[corners, _]| corners)));

        for [corners, normals] in exported {
            let draws = [(); 3].map(|()| random.range(0.01, 1.0));
            let weights = draws.map(|draw| draw / draws.iter().sum::<f32>());
            let blend = |of: [[f32; 3]; 3]| [0, 1, 2].map(|axis| dot(of.map(|v| v[axis]), weights));
            let [x, y, z] = blend(corners);
            assert!((surface.height_at(x, z) - y).abs() < 1e-3, "at {x}, {z}");

            let smooth = blend(normals);
            let cosine = dot(surface.normal_at(x, z), smooth) / dot(smooth, smooth).sqrt();
            assert!((cosine - 1.0).abs() < 1e-4, "at {x}, {z}");

            let face = surface.face_normal_at(x, z);
            assert!(face[1] > 0.0 && (dot(face, face) - 1.0).abs() < 1e-5);
            for corner in [corners[1], corners[2]] {
                assert!(dot(face, offset(corners[0], corner)).abs() < 1e-4, "at {x}, {z}");
            }
        }
    }
}

#[test]
fn a_place_outside_the_map_reads_the_edge_and_nan_gives_nan() {
    let surface = Surface::new(&[0.0, 0.25, 0.5, 1.0], 2.0, 8.0);
    assert_eq!(surface.height_at(-5.0, 1.0), 2.0);
    assert_eq!(surface.height_at(2.0, 2.0), 8.0);
    assert_eq!(surface.height_at(f32::INFINITY, f32::MIN), 2.0);
    assert_eq!(surface.normal_at(9.0, 9.0), surface.normal_at(2.0, 2.0));
    assert!(surface.height_at(f32::NAN, 0.0).is_nan());
    assert!(surface.normal_at(0.0, f32::NAN)[1].is_nan());
    assert!(surface.face_normal_at(0.0, f32::NAN)[1].is_nan());
}

#[test]
fn a_loaded_generator_continues_and_a_state_of_zero_is_refused() {
    let mut random = Random::new(5);
    for _ in 0..100 {
        let bytes = postcard::to_allocvec(&random).unwrap();
        let mut loaded: Random = postcard::from_bytes(&bytes).unwrap();
        assert_eq!(loaded.next_u32(), random.next_u32());
    }
    assert!(postcard::from_bytes::<Random>(&[0]).is_err());
}

#[test]
fn a_terrain_is_checked_when_it_is_loaded() {
    let mut settings = Settings::default();
    let load = |settings: Settings| {
        let bytes = postcard::to_allocvec(&settings).unwrap();
        postcard::from_bytes::<Terrain>(&bytes).map(|terrain| terrain.settings())
    };
    settings.seed = 9;
    settings.hash = NoiseHash::Wide;
    assert_eq!(load(settings), Ok(settings));
    settings.octaves = 0;
    assert!(load(settings).is_err());
}
