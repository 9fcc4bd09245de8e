use dotlings_kit::check::{CountingAllocator, check, ensure};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn three_doubles_to_six() {
    check(|| ensure!(super::double(3) == 6, "double(3) should be 6."));
}

#[test]
fn other_numbers_double_too() {
    check(|| ensure!(super::double(-4) == -8, "double(-4) should be -8. Is it a constant?"));
}
