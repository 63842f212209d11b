//! Folders and globs in place of files of boards.

use crate::lab::{Lab, assert_has, column, records};

fn lab() -> Lab {
    let lab = Lab::new();
    for name in ["b10", "b9", "b1", "b2", "b3", "c", ".hidden", "below/x"] {
        lab.write(&format!("set/{name}"), "12/21");
    }
    lab
}

#[test]
fn a_folder_stands_for_its_files_in_natural_order() {
    let (csv, messages) = lab().expect(0, "solve set --output csv");
    assert_eq!(
        column(&records(&csv), "board"),
        ["b1", "b2", "b3", "b9", "b10", "c"].map(|name| format!("set/{name}#1"))
    );
    assert_has(&messages, "from each of 6 files, set/b1 to set/c");
}

#[test]
fn a_config_takes_globs_and_says_what_it_read() {
    let lab = lab();
    let config = |files: &str| format!("boards.files = {files}\nsolvers = [{{ name = 'sweep' }}]");
    assert_has(&lab.run(&config("['set/b1*', 'set/below']")), "Read 1 board, 2x2, 2 colors");
    assert_eq!(column(&lab.rows(), "board"), ["set/b1#1", "set/b10#1", "set/below/x#1"]);
    for (files, message) in [("['set/*den']", "no file matches"), ("['set', 'set/c']", "lists set/c twice")] {
        assert_has(&lab.write("bad.toml", config(files)).expect(2, "run bad.toml").1, message);
    }
}
