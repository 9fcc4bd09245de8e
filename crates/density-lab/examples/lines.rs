//! For cachegrind: runs the system of the layouts experiment, and times nothing.
//!
//! `lines STORE PASSES` takes that many passes over 100,000 entities in store 0 to 5. The misses of
//! a run with no passes are those of the set-up.

#[path = "../src/bin/density/experiments/stores.rs"]
mod stores;

use dotlings_kit::flags::numbers::whole;

fn main() {
    let number = |place| std::env::args().nth(place).and_then(|word| whole::<usize>(&word).ok());
    let (Some((label, build)), Some(passes)) =
        (number(1).and_then(|store| stores::STORES.get(store)), number(2))
    else {
        eprintln!("error: give a store, 0 to 5, and a number of passes");
        std::process::exit(2);
    };
    let mut store = build(100_000);
    (0..passes).for_each(|_| store.step());
    println!("{label}");
}
