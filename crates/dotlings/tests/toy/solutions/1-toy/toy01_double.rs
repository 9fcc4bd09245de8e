//! toy01: Doubling
//!
//! Make a number twice as large, which is a task long enough to be wrapped on a narrow terminal.
//!
//! Chapter: ../../book/src/1-toy/toy01_double.md

fn double(number: i64) -> i64 {
    // ANCHOR: todo double it.
    number * 2
    // ANCHOR_END: todo
}

fn main() {
    dotlings_kit::race::enter(|rng| rng.i64(1000..2000), |n| *n = double(*n), |n| *n);
    println!("{} {:?}", double(21), std::env::args().nth(1));
}

#[cfg(test)]
#[path = "../../crates/toy/checks/double.rs"]
mod checks;
