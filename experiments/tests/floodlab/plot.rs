//! `floodlab plot`

use std::fs;

use crate::lab::{Lab, assert_has};

const CONFIG: &str = r#"
boards = { sizes = [4, 5], colors = [3, 4], count = 3 }
solvers = [{ name = "sweep", label = "Ours" }, { name = "greedy" }, { name = "bfs" }]
"#;

#[test]
fn a_plot_is_written_in_the_format_of_its_name() {
    let lab = Lab::new();
    lab.run(CONFIG);
    let draw = |file: &str| {
        lab.expect(0, &format!("plot out gap-by-size --only Ours --only greedy --where colors=4 --out {file}"));
        String::from_utf8_lossy_owned(fs::read(lab.path(file)).unwrap())
    };
    let (svg, pdf) = (draw("gap.svg"), draw("gap.PDF"));
    assert!(svg.contains("Ours") && svg.contains("4 colors") && !svg.contains("bfs") && !svg.contains("3 colors"));
    assert!(pdf.starts_with("%PDF") && pdf.contains("/FontFile"));
    assert_has(&draw("gap.png"), "PNG");

    for (options, message) in [
        ("--out a.eps", "must end in .pdf, .svg or .png"),
        ("--out a.pdf --width 8.5", "as in 8.5cm"),
        ("--out a.pdf --where colors", "COLUMN=VALUE"),
        ("--out missing/a.pdf", "cannot write missing/a.pdf"),
    ] {
        assert_has(&lab.expect(2, &format!("plot out ranks {options}")).1, message);
    }
}
