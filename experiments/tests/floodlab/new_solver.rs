//! What `new-solver` writes and refuses. `.ci/new-solver` builds, tests and runs the result.

use crate::lab::{Lab, assert_has};

#[test]
fn it_registers_the_crate_and_overwrites_nothing() {
    let lab = Lab::new();
    assert_has(&lab.expect(2, "new-solver mine").1, "only in a floodlab checkout");
    for path in ["Cargo.toml", "solvers/catalog/Cargo.toml", "solvers/catalog/src/lib.rs"] {
        lab.write(path, std::fs::read(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap());
    }
    lab.write("experiments/configs/taken.toml", "").expect(0, "new-solver a-test-2");
    assert_has(&lab.read("solvers/catalog/src/lib.rs"), "listed!(solver floodlab_a_test_2::ATest2Solver for Flood),\n");
    assert_has(&lab.read("solvers/catalog/Cargo.toml"), "\nfloodlab-a-test-2 = { path = \"../a-test-2\" }\n");
    assert_has(&lab.read("solvers/a-test-2/src/lib.rs"), "pub struct ATest2Solver");

    for name in ["a-test-2", "sweep", "runner", "taken"] {
        assert_has(&lab.expect(2, &format!("new-solver {name}")).1, "already called");
    }
    for name in ["../up", "Mine", "2x", "a--b", "é"] {
        assert_has(&lab.expect(2, &format!("new-solver {name}")).1, "cannot name a solver");
    }
}
