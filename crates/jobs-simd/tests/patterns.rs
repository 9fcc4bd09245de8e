//! Pattern files as people save them, and the known results of famous patterns.

use fastrand::Rng;
use jobs_simd::life::{Edges, Grid, Life, Pattern, Rule, Size, write_rle};

fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).unwrap()
}

fn place(text: &str, width: usize, height: usize) -> Grid {
    let pattern = Pattern::parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    pattern.place(size(width, height)).unwrap()
}

fn rows(grid: &Grid) -> String {
    let row =
        |y| (0..grid.size().width()).map(|x| if grid.get(x, y) { '#' } else { '.' }).collect();
    (0..grid.size().height()).map(row).collect::<Vec<String>>().join("/")
}

fn after(steps: usize, text: &str, side: usize) -> Grid {
    let mut life = Life::new(place(text, side, side), Rule::CONWAY, Edges::Dead);
    (0..steps).for_each(|_| life.step());
    life.grid().clone()
}

#[test]
fn one_shape_reads_the_same_in_every_format_and_spelling() {
    for text in [
        "x = 3, y = 4, rule = B3/S23\nbo$2bo2$3o!",
        "x=3,y=4,rule=b3/s23\nbo$bbo$$ooo!\n",
        "X = 3 Y = 4\nbo$2bo2$3o",
        "bo$2bo2$3o!",
        "x = 3, y = 4\nbx$2by2$\nxoz!",
        "#N Name\n#P 3 4\n#R -1 -1\n\n  x = 99999999999999999999, y = 1\nbo$\n#C within\n2bo\n2\n$ 3o\n!",
        "x = 0, y = 0, rule = Life\n.A.$2.A2$3A! and then: any text\nat = all",
        "x = 3, y = 4\n5$7bo$8bo2$6b3o9b$$!",
        "!Name: shape\n!\n.O\n..O\n\nOOO\n",
        "\n.*.\n..*\n...\n***  \n\n",
        "  .o\n  ..o\n\n  ooo",
        "#Life 1.05\n#D x = 1\n#N\n#P -1 -2\n.*\n\n..*\n#P -1 1\n***",
        "#Life 1.05\n#Period 4\n#P-1 1\n***\n#P-1 -2\n.*\n..*",
        "#Life 1.05\n#P\n.*\n..*\n.\n***",
        "#Life 1.06\n0 -2\n1\t-1\n\n-1 1\n0 1\n1 1\n1 1",
        "1000001 0\n1000002 1\n1000000 3\n1000001 3\n1000002 3",
    ] {
        for saved in [
            text.to_owned(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{text}"),
        ] {
            assert_eq!(rows(&place(&saved, 5, 4)), "..#../...#./...../.###.", "{saved:?}");
        }
    }
}

#[test]
fn a_file_names_its_rule_and_its_grid() {
    for (text, rule, grid) in [
        ("x = 1, y = 1\no!", None, None),
        ("x = 1, y = 1, rule = 23/36\no!", Some("B36/S23"), None),
        ("#r 23/36\nx = 1, y = 1\no!", Some("B36/S23"), None),
        ("#r23/36\n#rotated\no!", Some("B36/S23"), None),
        ("#Life 1.05\n#R23/36\n#P\n*", Some("B36/S23"), None),
        ("#Life 1.05\n#R B234\n#P\n*", Some("B234/S"), None),
        ("x=1,y=1,rule=B3/S23:T72,48\no!", Some("B3/S23"), Some((size(72, 48), Edges::Wrap))),
        ("x = 1, y = 1, Rule = Life:p9\no!", Some("B3/S23"), Some((size(9, 9), Edges::Dead))),
    ] {
        let pattern = Pattern::parse(text).unwrap();
        assert_eq!(pattern.rule().map(|rule| rule.to_string()).as_deref(), rule, "{text}");
        assert_eq!(pattern.own_grid(), grid, "{text}");
    }
}

#[test]
fn a_pattern_keeps_its_place_on_its_own_grid_only() {
    let text = "#CXRLE Pos=-2,-1\nx = 1, y = 1, rule = B3/S23:P5,3\no!";
    assert_eq!(rows(&place(text, 5, 3)), "#..../...../.....");
    assert_eq!(rows(&place(text, 3, 3)), ".../.#./...");
    assert_eq!(rows(&place(&text.replace("-2,", "70,"), 5, 3)), "...../..#../.....");

    for (sizes, cells) in [
        ("x = 2, y = 1", "..../.#../...."),
        ("x = 0, y = 0", "#.../..../...."),
        ("x = 2, y = 9", "#.../..../...."),
    ] {
        assert_eq!(rows(&place(&format!("{sizes}, rule = Life:P4,3\no!"), 4, 3)), cells);
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_line_and_the_cause() {
    for (text, line, cause) in [
        ("", 1, "no pattern"),
        ("#C only\n#C comments", 2, "no pattern"),
        ("x = 3, y = 3\nbo$\n2b?$3o!", 3, "'?' is not a cell"),
        ("x = 3, y = 3\nbo$2bo$3", 2, "stops after the count 3"),
        ("x = 3, y = 3\n\n0o!", 3, "count of 0"),
        ("x = 3, y = 3\n99999999999999999999999o!", 2, "past the limit"),
        ("x = three, y = 3\no!", 1, "not a header"),
        ("#C\nx = 3, y = 3, rule = 345/2/4\n.A$2B!", 2, "more than two states"),
        ("x = 3, y = 3\n.A$2B!", 2, "more than two states"),
        ("x = 3, y = 3\n.A$2xA!", 2, "more than two states"),
        (&format!("x = {}, y = 1\no!", "1".repeat(10_000)), 1, "past the limit"),
        (&format!("#R {}/3\n*", "2".repeat(10_000)), 1, "past the limit"),
        ("x = 1, y = 1, rule = B3/S23:K9,9\no!", 1, "use a torus"),
        ("x = 1, y = 1, rule = B3/S23:T0,9\no!", 1, "an endless grid"),
        ("x = 1, y = 1, rule = B3/S23:T9+2,9\no!", 1, "joined with a shift"),
        ("x = 1, y = 1, rule = B3/S23:T99999,99999\no!", 1, "past the limit"),
        (" O\n  O\nOOO", 2, "write dead cells as '.'"),
        ("!c\n.O\n.X.", 3, "'X' is not a cell"),
        ("#Life 1.05\n#P one two\n*", 2, "two whole numbers"),
        ("#Life 1.06\n0 0\n1", 3, "two whole numbers"),
        ("#Life 1.06\n7\n0 0", 2, "two whole numbers"),
        ("#Life 1.06\n0 0\n-9223372036854775808 0", 3, "two whole numbers"),
        ("#MCell 4.20\n#L .A", 1, "save the pattern as RLE"),
        ("\u{1b}[2J\0\0", 1, "'\\u{1b}' is not a cell"),
    ] {
        let error = Pattern::parse(text).expect_err(text);
        assert_eq!(error.line(), Some(line), "{text:?}: {error}");
        assert!(error.to_string().contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_pattern_that_does_not_fit_is_refused_where_it_outgrows_the_grid() {
    for (text, message) in [
        ("o$\n11o$\no!", "line 2: the pattern is 11x3 and does not fit a 10x10 grid"),
        ("o\n999999999$\n999999999o!", "line 3: the pattern is 999999999x1000000000 and"),
        ("#Life 1.06\n0 0\n0 9\n0 -1", "line 4: the pattern is 1x11 and"),
    ] {
        let error = Pattern::parse(text).unwrap().place(size(10, 10)).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
    assert_eq!(place("10o9$o!", 10, 10).population(), 11);
}

#[test]
fn a_grid_grows_only_if_it_must_and_leaves_the_room_that_the_limits_allow() {
    let size_for = |width: usize, height: usize| {
        let corners = format!("#Life 1.06\n1 1\n{width} {height}");
        Pattern::parse(&corners).unwrap().size_to_hold(size(1000, 1000))
    };
    assert_eq!(size_for(1000, 1000), Ok(size(1000, 1000)));
    assert_eq!(size_for(1001, 3), Ok(size(2001, 1003)));
    assert_eq!(size_for(3, 999_999), Ok(size(1003, 1_000_000)));
    assert_eq!(size_for(65_500, 65_500), Ok(size(65_536, 65_536)));
    assert_eq!(size_for(65_536, 65_536), Ok(size(65_536, 65_536)));
    for (width, height) in [(65_537, 65_536), (1_000_001, 1)] {
        assert!(size_for(width, height).unwrap_err().to_string().contains("no grid can hold it"));
    }
}

#[test]
fn a_saved_grid_fills_its_lines_and_counts_only_repeats() {
    let life = Life::new(Grid::even_odd(size(99, 1)), Rule::CONWAY, Edges::Dead);
    let mut bytes = Vec::new();
    write_rle(&life, &mut bytes).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    assert!(text.ends_with(&format!("\n{}\n{}o!\n", "ob".repeat(35), "ob".repeat(14))), "{text}");
}

#[test]
fn a_saved_grid_opens_whole() {
    let mut rng = Rng::with_seed(4);
    for width in [1, 2, 62, 63, 64, 65, 510, 512, 700] {
        for (rule, edges, steps) in
            [("B3/S23", Edges::Dead, 9), ("B0/S012345678", Edges::Wrap, 2), ("B/S", Edges::Dead, 1)]
        {
            let size = size(width, rng.usize(1..40));
            let mut life = Life::new(Grid::random(size, rng.u64(..)), rule.parse().unwrap(), edges);
            (0..steps).for_each(|_| life.step());
            let mut bytes = Vec::new();
            write_rle(&life, &mut bytes).unwrap();
            let text = String::from_utf8(bytes).unwrap();

            assert!(text.lines().all(|line| line.len() <= 70));
            let pattern = Pattern::parse(&text).unwrap();
            assert_eq!(
                (pattern.rule(), pattern.own_grid()),
                (Some(life.rule()), Some((size, edges)))
            );
            assert_eq!(&pattern.place(size).unwrap(), life.grid());
        }
    }
}

#[test]
fn scrambled_files_are_read_or_refused_with_a_line() {
    let pieces = [
        "x = 3",
        ", y = 2",
        ",rule=B3/S23",
        ":T8,8",
        "#CXRLE Pos=-9,",
        "#P ",
        "#Life 1.05",
        "\n",
        "\r",
        " ",
        "-",
        "9",
        "999999999",
        "o",
        "b",
        "$",
        "!",
        ".",
        "*",
        "é",
    ];
    let mut rng = Rng::with_seed(9);
    let mut placed = 0;
    for _ in 0..20_000 {
        let text: String =
            (0..rng.usize(1..9)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        match Pattern::parse(&text).and_then(|pattern| pattern.place(size(8, 8))) {
            Ok(_) => placed += 1,
            Err(error) => assert!(error.line().is_some(), "{text:?}: {error}"),
        }
    }
    assert!(placed > 1000, "only {placed} were sound");
}

#[test]
fn famous_patterns_reach_their_known_results() {
    assert_eq!(after(1103, "b2o$2o$bo!", 600).population(), 116, "R-pentomino");
    assert_ne!(after(129, "6bo$2o$bo3b3o!", 64).population(), 0, "diehard");
    assert_eq!(after(130, "6bo$2o$bo3b3o!", 64).population(), 0, "diehard");
    assert_eq!(after(5206, "bo$3bo$2o2b3o!", 2600).population(), 633, "acorn");
}
