//! Not a test but a signpost, so that nobody takes the course's green run for their own.

fn main() {
    // Test runners such as nextest first ask each program for its tests.
    if !std::env::args().any(|argument| argument == "--list") {
        println!(
            "\nThat tested the course itself: its libraries, its guide and its solutions.\n\
             To test your own work, run `cargo run` here, or `cargo test` in exercises/.\n"
        );
    }
}
