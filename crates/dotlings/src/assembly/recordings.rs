//! Tests on what the compiler really wrote for Windows and for Apple's systems.

use super::{Line, Listing, Processor};

const WINDOWS: &str = include_str!("../../tests/assembly/x86_64-pc-windows-msvc.s");
const APPLE: &str = include_str!("../../tests/assembly/aarch64-apple-ios.s");

fn listings() -> [Listing; 2] {
    [Listing::parse(WINDOWS, Processor::X86), Listing::parse(APPLE, Processor::Arm)]
}

/// The widths of the function's instructions that contain `words`.
fn widths_of(listing: &Listing, function: &str, words: &str) -> Vec<Option<u32>> {
    let has_words =
        |line: &&Line| matches!(line, Line::Instruction(text, _) if text.contains(words));
    let lines = listing.find("toy", function)[0].lines.iter();
    lines.filter(has_words).filter_map(Line::width).collect()
}

#[test]
fn saving_and_restoring_registers_is_not_vector_code() {
    let [windows, apple] = listings();
    assert_eq!(widths_of(&windows, "weigh", "xmmword"), [None; 4]);
    assert_eq!(widths_of(&windows, "weigh_twice", "xmmword"), [None; 2]);
    assert_eq!(widths_of(&apple, "weigh", "d9, d8"), [None; 2]);
    assert_eq!(widths_of(&windows, "blend", "xmmword"), [Some(128); 8]);
}

#[test]
fn a_saved_register_still_counts_when_it_is_loaded_from_elsewhere() {
    let spill = "movaps xmm6, xmmword ptr [rsp]\n\tcall\trsi";
    let listing = Listing::parse(&WINDOWS.replace("call\trsi", spill), Processor::X86);
    assert_eq!(widths_of(&listing, "weigh", "xmmword"), [None, None, Some(128), None, None]);
}

#[test]
fn the_hot_loop_is_the_main_vector_loop_and_not_one_for_the_tail() {
    for listing in listings() {
        let hot = listing.hot_loop("toy", "blend").unwrap();
        assert_eq!(hot.function.innermost_loops().len(), 3);
        assert!(matches!(hot.lines().next(), Some(Line::Label(name)) if name.ends_with("BB1_6:")));
        assert!(!hot.is_in_callee);
    }
}

#[test]
fn a_function_without_a_loop_has_its_callees_or_none() {
    for listing in listings() {
        let hot = listing.hot_loop("toy", "weigh_twice").unwrap();
        assert_eq!(hot.function.name, "toy::weigh");
        assert!(hot.is_in_callee);
        assert!(listing.hot_loop("toy", "tenth").is_none());
    }
}
