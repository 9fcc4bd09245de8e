//! Macrocell and LifeHistory files: sound ones, enormous ones, and ones that are damaged at random.

use std::collections::HashMap;

use fastrand::Rng;
use jobs_simd::life::{Edges, Grid, Life, Pattern, Rule, Size, write_rle};

/// One glider in each of the forms.
const GLIDERS: [&str; 5] = [
    "[M2] (by hand)\n#R B3/S23\n#G 12\n#C a glider\n.*$..*$***$\n4 0 0 0 1\n",
    "[M2]\n$$$$$$$.......*$\n$......**$\n*$*$\n4 1 0 2 3\n5 0 4 0 0\n",
    "[M2]\n#R LifeHistory\n1 2 1 4 0\n1 0 2 3 0\n1 5 1 0 4\n1 3 0 0 0\n2 1 2 3 4\n",
    "x = 4, y = 3, rule = LifeHistory\nBA2D$.BC$E2CB$4B!",
    "x = 3, y = 3, rule = b3/s23history:P9,7\nbo$2DE$3A!",
];

fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).unwrap()
}

fn place(text: &str, size: Size) -> Grid {
    let grid = Pattern::parse(text).and_then(|pattern| pattern.place(size));
    grid.unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// A file that starts with one 8×8 node. Each further node is made from the one before, which
/// stands wherever `quarters` has an `n`.
fn tower(leaf: &str, quarters: &str, top_level: u32) -> String {
    let node =
        |level: u32| format!("{level} {}\n", quarters.replace('n', &(level - 3).to_string()));
    format!("[M2]\n{leaf}\n{}", (4..=top_level).map(node).collect::<String>())
}

/// Writes the nodes for some cells, with 8×8 or 2×2 cells in a leaf.
struct Writer {
    leaf_level: u32,
    text: String,
    numbers: HashMap<String, usize>,
}

impl Writer {
    fn node(&mut self, level: u32, cells: &[(u128, u128)]) -> usize {
        if cells.is_empty() {
            return 0;
        }
        let line = if level == 3 && self.leaf_level == 3 {
            let cell = |x, y| if cells.contains(&(x, y)) { '*' } else { '.' };
            (0..8).flat_map(|y| (0..8).map(move |x| cell(x, y)).chain(['$'])).collect()
        } else {
            let half = 1_u128 << (level - 1);
            let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|quarter| {
                let inside = cells.iter().filter(|&&(x, y)| (x / half, y / half) == quarter);
                let inside: Vec<_> = inside.map(|&(x, y)| (x % half, y % half)).collect();
                if level == 1 { inside.len() } else { self.node(level - 1, &inside) }
            });
            format!("{level} {a} {b} {c} {d}")
        };
        let next = self.numbers.len() + 1;
        *self.numbers.entry(line).or_insert_with_key(|line| {
            self.text += &format!("{line}\n");
            next
        })
    }
}

#[test]
fn a_glider_reads_the_same_in_every_form() {
    let glider = place("bo$2bo$3o!", size(3, 3));
    for text in GLIDERS {
        for saved in [text.to_owned(), text.replace('\n', " \r\n\r\n"), format!("\u{feff}{text}")] {
            assert_eq!(place(&saved, size(3, 3)), glider, "{saved:?}");
            assert_eq!(
                Pattern::parse(&saved).unwrap().rule().unwrap_or(Rule::CONWAY),
                Rule::CONWAY
            );
        }
    }
}

#[test]
fn random_cells_read_the_same_however_far_they_are_from_the_origin() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let level = rng.u32(7..128);
        // Just before a line between large nodes, so that the cells lie on both sides of it.
        let mut near_a_seam = || {
            let spacing = 1_u128 << rng.u32(6..level);
            rng.u128(1..(1 << level) / spacing) * spacing - rng.u128(..40)
        };
        let left = near_a_seam();
        let top = near_a_seam();
        let mut cells: Vec<_> = (0..30).map(|_| (rng.u128(..40), rng.u128(..40))).collect();
        cells.sort_unstable();
        cells.dedup();
        let listed: String = cells.iter().map(|(x, y)| format!("{x} {y}\n")).collect();
        let moved: Vec<_> = cells.iter().map(|(x, y)| (left + x, top + y)).collect();

        let leaf_level = if rng.bool() { 1 } else { 3 };
        let mut writer = Writer { leaf_level, text: "[M2]\n".into(), numbers: HashMap::new() };
        writer.node(level, &moved);
        let size = size(rng.usize(40..200), 40);
        assert_eq!(place(&writer.text, size), place(&listed, size), "{}", writer.text);
    }
}

#[test]
fn a_macrocell_pattern_keeps_its_place_on_its_own_grid() {
    let text = "[M2]\n#R B36/S23:T6,4\n.*$\n4 0 0 0 1";
    let pattern = Pattern::parse(text).unwrap();
    assert_eq!(pattern.rule(), "B36/S23".parse().ok());
    assert_eq!(pattern.own_grid(), Some((size(6, 4), Edges::Wrap)));
    let same = "#CXRLE Pos=1,1\nx = 1, y = 1, rule = B36/S23:T6,4\no!";
    assert_eq!(place(text, size(6, 4)), place(same, size(6, 4)));
}

#[test]
fn a_tree_is_measured_without_visiting_its_cells() {
    let full = "********$".repeat(8);
    let refusal = |level| {
        let text = tower(&full, "n n n n", level);
        let size = Pattern::parse(&text).and_then(|pattern| pattern.size_to_hold(size(9, 9)));
        size.unwrap_err().to_string()
    };
    assert!(refusal(17).contains("131072x131072, and no grid can hold it"));
    assert!(refusal(60).contains(&format!("{0}x{0}, and no grid can hold it", 1_u64 << 60)));
    assert!(refusal(61).contains("cells across, and no grid can hold it"));
    assert!(refusal(1000).contains("cells across, and no grid can hold it"));

    assert_eq!(place(&tower(&full, "n n n n", 8), size(256, 256)).population(), 256 * 256);
    assert_eq!(place(&tower("**$", "0 0 n 0", 20_000), size(2, 1)).population(), 2);
    for empty in [&tower("$", "n n n n", 1000), "[M2]\n4294967295 0 0 0 0", "[M2]\n#R Life"] {
        assert_eq!(place(empty, size(1, 1)).population(), 0);
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_line_and_the_cause() {
    for (text, line, cause) in [
        ("[M2]\n*$\n4 0 2 0 0", 3, "node 2 is used before it is defined"),
        ("[M2]\n*$\n5 0 1 0 0", 3, "node 1 has level 3"),
        ("[M2]\n*$\n4 0 1 0", 3, "not a macrocell node"),
        ("[M2]\n*$\n4 0 1 0 0 0", 3, "not a macrocell node"),
        ("[M2]\n0 0 0 0 0", 2, "not a macrocell node"),
        ("[M2]\n*$\n[M2]\n*$", 3, "not a macrocell node"),
        ("[M2]\n*$\n4 0 1 0 0\n**$\n\n", 4, "may be incomplete"),
        ("[M2]\n........*$", 2, "larger than 8x8"),
        ("[M2]\n$$$$$$$$*$", 2, "larger than 8x8"),
        ("[M2]\n.o$", 2, "'o' is not a cell"),
        ("[M2]\n#FRAMES 2 0 2^0\n*$", 2, "timeline"),
        ("[M2]\n#R WireWorld\n1 0 1 2 3", 2, "more than two states"),
        ("[M2]\n1 0 1 2 0", 2, "more than two states"),
        ("[M2]\n#R LifeHistory\n1 0 1 6 0", 3, "boundary cell"),
        ("x = 2, y = 1, rule = LifeHistory\nAF!", 2, "boundary cell"),
        ("x = 2, y = 1, rule = LifeHistory\nAG!", 2, "LifeHistory has no state 7"),
        ("x = 2, y = 1, rule = LifeHistory\nAxC!", 2, "'C' is not a cell"),
    ] {
        let error = Pattern::parse(text).expect_err(text);
        assert_eq!(error.line(), Some(line), "{text:?}: {error}");
        assert!(error.to_string().contains(cause), "{text:?}: {error}");
    }
}

/// Replaces a few characters with a piece of a file, or repeats or removes a line.
fn mutate(text: &str, rng: &mut Rng) -> String {
    let pieces = "|0|1|2|3|7|61|4294967295|-| |\n|.|*|$|B|E|F|!|#R |[M2]|History|:T8,8|é|\0";
    let pieces: Vec<&str> = pieces.split('|').collect();
    if rng.u8(..4) == 0 {
        let mut lines: Vec<&str> = text.split('\n').collect();
        let index = rng.usize(..lines.len());
        if rng.bool() {
            lines.insert(rng.usize(..lines.len()), lines[index]);
        } else {
            lines.remove(index);
        }
        return lines.join("\n");
    }
    let start = text.floor_char_boundary(rng.usize(..=text.len()));
    let end = text.floor_char_boundary(start + rng.usize(..3));
    [&text[..start], pieces[rng.usize(..pieces.len())], &text[end..]].concat()
}

/// Whether the text is a sound pattern. If it is, its measured size must be true of its cells.
fn is_read_consistently(text: &str) -> bool {
    let usual = size(40, 40);
    let measured = Pattern::parse(text).and_then(|pattern| pattern.size_to_hold(usual));
    let placed = Pattern::parse(text).and_then(|pattern| pattern.place(usual));
    assert_eq!(measured == Ok(usual), placed.is_ok(), "{text:?}");
    match placed {
        Ok(grid) => {
            let mut saved = Vec::new();
            write_rle(&Life::new(grid, Rule::CONWAY, Edges::Dead), &mut saved).unwrap();
            let saved = String::from_utf8(saved).unwrap();
            assert_eq!(place(text, size(71, 45)), place(&saved, size(71, 45)), "{text:?}");
            true
        }
        Err(error) => {
            assert!(error.line().is_some(), "{text:?}: {error}");
            assert!(!error.to_string().contains(char::is_control), "{text:?}: {error}");
            false
        }
    }
}

/// For a longer run, set `FUZZ_ROUNDS`.
#[test]
fn mutated_files_are_read_consistently_or_refused_with_a_line() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(5000, |text| text.parse().unwrap());
    let mut samples = GLIDERS.map(String::from).to_vec();
    samples.extend([tower("*$.*$", "0 n 0 0", 63), tower("*$", "n n 0 n", 62)]);
    samples.push(tower("..*$**$", "n 0 n n", 5));
    let mut rng = Rng::with_seed(2);
    let mut sound = 0;
    for _ in 0..rounds {
        let mut text = samples[rng.usize(..samples.len())].clone();
        for _ in 0..rng.u8(1..4) {
            text = mutate(&text, &mut rng);
        }
        sound += usize::from(is_read_consistently(&text));
    }
    println!("{sound} of {rounds} were sound");
    assert!((rounds / 20..rounds / 2).contains(&sound), "{sound} of {rounds} were sound");
}
