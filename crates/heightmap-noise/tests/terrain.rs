//! Heightmaps of random settings, against the plain model and against each other.

use dotlings_kit::Rng;
use dotlings_kit::check::{CountingAllocator, count_allocations, on_threads};
use heightmap_noise::course::plain;
use heightmap_noise::export::{write_obj, write_raw};
use heightmap_noise::{Heightmap, NoiseHash, Settings, Surface, Terrain};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// Steps between samples fall on both sides of those that are stamped.
fn random_settings(rng: &mut Rng) -> Settings {
    let mut settings = Settings::default();
    settings.resolution = [2, 3, 8, 9, 17, 64, 255, 256, 257, 265][rng.usize(..10)];
    settings.world_size = settings.resolution as f32 * 10_f32.powf(rng.f32() * 7.0 - 5.0);
    (settings.seed, settings.octaves) = (rng.u32(..), rng.u32(1..=8));
    (settings.persistence, settings.lacunarity) = (rng.f32() * 0.7, 1.5 + rng.f32() * 0.6);
    settings.tile = [rng.i32(-2..2), rng.i32(-2..2)];
    (settings.ridges, settings.warp) = (rng.bool(), [0.0, 0.0, 30.0][rng.usize(..3)]);
    settings
}

fn map(settings: Settings) -> Vec<f32> {
    let mut heights = vec![f32::NAN; settings.resolution.pow(2)];
    Terrain::new(settings).unwrap().fill(&mut heights);
    heights
}

#[test]
fn any_map_is_the_plain_models_with_the_same_bits_on_any_number_of_threads() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let settings = random_settings(&mut rng);
        let heights = on_threads(1, || map(settings));
        // The model's `f32` places are the rougher of the two.
        let errors = heights.iter().zip(plain::heightmap(&settings)).map(|(a, b)| (a - b).abs());
        assert!(errors.fold(0.0, f32::max) < 3e-3, "{settings:?}");
        assert!(heights.iter().all(|height| (0.0..=1.0).contains(height)), "{settings:?}");
        assert!(on_threads(rng.usize(2..6), || map(settings)) == heights, "{settings:?}");

        let (side, first) = (settings.resolution, rng.usize(..settings.resolution));
        let mut rows = vec![0.0; rng.usize(..=side - first) * side];
        Terrain::new(settings).unwrap().fill_rows(first, &mut rows);
        assert!(heights[first * side..].starts_with(&rows), "from row {first} of {settings:?}");
    }
}

#[test]
fn neighbouring_tiles_share_their_edges_and_normals_bit_for_bit_however_far_out() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..80 {
        let mut settings = random_settings(&mut rng);
        settings.hash = [NoiseHash::Unity, NoiseHash::Wide][rng.usize(..2)];
        let [x, z] = settings.tile.map(|tile| tile * [1, 1_000_000][rng.usize(..2)]);
        let [here, east, south] = [[x, z], [x + 1, z], [x, z + 1]].map(|tile| {
            let mut settings = settings;
            settings.tile = tile;
            Terrain::new(settings).unwrap().heightmap(settings.world_size, [0.0; 3])
        });
        let sample = |map: &Heightmap, x, z| {
            let surface = map.surface();
            (surface.point(x, z)[1], surface.normal(x, z))
        };
        let last = settings.resolution - 1;
        for at in 0..=last {
            assert_eq!(sample(&here, at, last), sample(&south, at, 0), "{x},{z} of {settings:?}");
            assert_eq!(sample(&here, last, at), sample(&east, 0, at), "{x},{z} of {settings:?}");
        }
    }
}

#[test]
fn a_tile_with_its_border_has_the_normals_of_a_larger_map() {
    let mut settings = Settings::default();
    settings.resolution = 49;
    settings.world_size = 480.0;
    let heights = map(settings);
    let whole = Surface::new(&heights, 10.0, 50.0);

    settings.resolution = 17;
    settings.world_size = 160.0;
    settings.tile = [1, 1];
    let middle = Terrain::new(settings).unwrap().heightmap(50.0, [0.0; 3]);
    for (x, z) in (0..17 * 17).map(|index| (index % 17, index / 17)) {
        assert_eq!(middle.surface().normal(x, z), whole.normal(16 + x, 16 + z), "at {x}, {z}");
    }
}

#[test]
fn a_warp_of_any_size_gives_the_plain_models_heights_and_leaves_no_seams() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..40 {
        let mut settings = Settings::default();
        settings.resolution = rng.usize(2..140);
        settings.world_size = settings.resolution as f32 * 10_f32.powf(rng.f32() * 3.0 - 2.0);
        settings.seed = rng.u32(..);
        settings.warp = 10_f32.powf(rng.f32() * 5.0 - 1.5);
        let here = map(settings);
        // A warp magnifies the rounding of the model's `f32` positions.
        let tolerance = 1e-4 + settings.warp * 1e-5;
        let errors = here.iter().zip(plain::heightmap(&settings)).map(|(a, b)| (a - b).abs());
        assert!(errors.fold(0.0, f32::max) < tolerance, "{settings:?}");

        // These two tiles touch at one corner.
        settings.tile = [1, 1];
        assert_eq!(here.last(), map(settings).first(), "{settings:?}");
    }
}

#[test]
fn land_a_million_kilometres_out_has_no_steps() {
    for warp in [0.0, 10.0] {
        let mut settings = Settings::default();
        (settings.resolution, settings.world_size, settings.warp) = (65, 64.0, warp);
        settings.tile = [16_000_000, -16_000_000];
        let heights = map(settings);
        let mut rises =
            heights.chunks(65).flat_map(|row| row.windows(2)).map(|pair| pair[1] - pair[0]);
        assert!(rises.clone().all(|rise| rise.abs() < 0.05));
        assert!(rises.by_ref().filter(|&rise| rise == 0.0).count() < 10);
    }
}

#[test]
fn settings_are_refused_just_where_the_finest_octave_would_lie_too_far_out() {
    // Three tiles, the seed's offset and the warp make 50 km, and the last octave is 4 times as fine.
    let mut settings = Settings::default();
    (settings.world_size, settings.tile, settings.warp) = (10_000.0, [1, -2], 10_000.0);
    (settings.octaves, settings.lacunarity) = (3, 2.0);
    for (frequency, is_accepted) in [(500_000.0, true), (500_001.0, false)] {
        settings.frequency = frequency;
        assert_eq!(Terrain::new(settings).is_ok(), is_accepted, "{frequency}");
    }
}

#[test]
fn a_map_is_filled_in_place() {
    let mut settings = Settings::default();
    settings.resolution = 100;
    let (terrain, heights) = (Terrain::new(settings).unwrap(), vec![0.0; 100 * 100]);
    let address = heights.as_ptr();
    let mut heights = terrain.schedule(heights).complete();
    assert_eq!(heights.as_ptr(), address);
    assert_eq!(on_threads(1, || count_allocations(|| terrain.fill(&mut heights))), 0);
}

#[test]
fn a_ramp_has_one_normal_at_its_edges_too_and_is_lit_by_its_angle() {
    // 3 m up for every 4 m along x.
    let heights: Vec<f32> = (0..9).map(|index| (index % 3) as f32 * 0.25).collect();
    let surface = Surface::new(&heights, 4.0, 12.0);
    for (x, z) in (0..9).map(|index| (index % 3, index / 3)) {
        assert_eq!(surface.normal(x, z), [-0.6, 0.8, 0.0]);
    }
    let suns = [[0.0, 1.0, 0.0], [-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]];
    assert_eq!(suns.map(|sun| surface.shade(1, 1, sun)), [0.8, 0.6, 0.0]);

    // The same along z.
    let heights: Vec<f32> = (0..9).map(|index| (index / 3) as f32 * 0.25).collect();
    let surface = Surface::new(&heights, 4.0, 12.0);
    assert!((0..9).all(|index| surface.normal(index % 3, index / 3) == [0.0, 0.8, -0.6]));
}

#[test]
fn a_writer_reports_its_progress_row_by_row() {
    let surface = Surface::new(&[0.5; 16], 3.0, 1.0);
    let (mut raw, mut obj) = (Vec::new(), Vec::new());
    write_raw(&surface, Vec::new(), |done| raw.push(done)).unwrap();
    write_obj(&surface, Vec::new(), |done| obj.push(done)).unwrap();
    assert_eq!([raw, obj], [[0.25, 0.5, 0.75, 1.0]; 2]);
}
