fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    println!("{args:?}");
    if let [.., flag, path] = &args[..]
        && flag == "--picture"
    {
        return std::fs::write(path, &args[0]).unwrap();
    }
    std::process::exit(7);
}
