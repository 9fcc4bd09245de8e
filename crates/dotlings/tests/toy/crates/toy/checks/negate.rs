use dotlings_kit::check::{CountingAllocator, check, ensure};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn three_turns_to_minus_three() {
    check(|| ensure!(super::negate(3) == -3, "negate(3) should be -3."));
}
