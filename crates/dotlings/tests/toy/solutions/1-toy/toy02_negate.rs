//! toy02: Negating
//!
//! Change the sign.
//!
//! Chapter: ../../book/src/1-toy/toy02_negate.md

fn negate(number: i64) -> i64 {
    // ANCHOR: todo negate it.
    -number
    // ANCHOR_END: todo
}

fn main() {
    println!("{}", negate(1));
}

#[cfg(test)]
#[path = "../../crates/toy/checks/negate.rs"]
mod checks;
