//! A placed heightmap against a surface and its corner.

use heightmap_noise::{Settings, Terrain};
use schooling::Surface;
use schooling::glam::Vec3;
use schooling::sea::Scene;

use crate::{DT, bytes, two_species};

#[test]
fn a_heightmap_is_its_surface_moved_to_its_corner() {
    let mut settings = Settings::default();
    settings.resolution = 9;
    settings.world_size = 32.0;
    settings.frequency = 0.1;
    let terrain = Terrain::new(settings).unwrap();
    let corner = Vec3::new(-12.0, -3.0, -20.0);
    let map = terrain.heightmap(4.0, corner);
    let mut heights = [0.0; 81];
    terrain.fill(&mut heights);
    let border = terrain.border();
    let surface = Surface::new(&heights, 4.0, 4.0).with_border(&border);

    assert_eq!(map.triangles().count(), 128);
    let pairs = map.triangles().flatten().zip(surface.triangles().flatten());
    for ([x, y, z], on_surface) in pairs {
        let on_surface = Vec3::from(on_surface);
        assert_eq!(Vec3::new(x, y, z), corner + on_surface);
        assert_eq!(map.height_at(x, z), y);
        assert_eq!(map.normal_at(x, z), surface.normal_at(on_surface.x, on_surface.z));
    }

    let after = |scene: Scene| {
        let (mut sea, _) = two_species(50);
        sea.step(DT, &scene).unwrap();
        bytes(&sea)
    };
    let over_map = after(Scene::new().with_heightmap(&map));
    assert!(over_map == after(Scene::new().with_seabed(surface, corner)));
    assert!(over_map != after(Scene::new()));
}
