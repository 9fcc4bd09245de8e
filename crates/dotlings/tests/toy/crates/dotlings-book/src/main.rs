//! A mock of the book's builder, which takes too long to compile for each test.

fn main() {
    println!("{}", std::path::Path::new(&std::env::args().nth(1).unwrap()).join("book").display());
}
