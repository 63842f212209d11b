//! Whole reports from small folders, whose numbers are worked out by hand.

use std::collections::BTreeMap;
use std::fs;

use floodlab_report::{Report, export, write_report};
use tempfile::TempDir;

/// A folder with a time limit of 10 s. Each run is `board,solver,status,length,lower_bound,wall_seconds`.
fn folder(runs: &str) -> TempDir {
    let dir = TempDir::new().unwrap();
    let machine = r#"{"cpu":"<cpu>","cores":1,"memory_bytes":1,"os":"linux","vector_path":"portable"}"#;
    let build = r#"{"version":"0","rustc":"","target":"","profile":""}"#;
    let manifest = format!(
        r#"{{"format":1,"name":"<name>","build":{build},"machine":{machine},"jobs":1,
            "limits":{{"time_seconds":10,"memory_bytes":1}},"solvers":[],"solver_details":[],"planned_runs":0,
            "plan_fingerprint":"x0000000000000000","other_environments":[]}}"#
    );
    let header = "board,solver,status,length,lower_bound,wall_seconds,\
                  puzzle,variant,width,height,colors,error,moves,cpu_seconds,peak_bytes,jobs\n";
    let rows: String = runs.split_whitespace().map(|run| format!("{run},flood,,5,4,3,,,0,0,1\n")).collect();
    for (name, text) in
        [("manifest.json", manifest), ("config.toml", "# </pre>".into()), ("runs.csv", header.to_owned() + &rows)]
    {
        fs::write(dir.path().join(name), text).unwrap();
    }
    dir
}

fn report(runs: &str) -> (Report, impl Fn(&str) -> String + use<>) {
    let dir = folder(runs);
    (write_report(dir.path(), None).unwrap(), move |name| fs::read_to_string(dir.path().join(name)).unwrap_or_default())
}

/// The cells of one row of a CSV, for some of its columns.
fn cells(csv: &str, row: usize, columns: &str) -> String {
    let record: BTreeMap<String, String> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().nth(row).unwrap().unwrap();
    columns.split(' ').map(|column| record[column].as_str()).collect::<Vec<_>>().join("|")
}

const THREE_BOARDS: &str = "a,exact,optimal,10,10,1 b,exact,optimal,20,20,4 c,exact,timeout,,20,10.1
                            a,quick,feasible,11,0,0.5 b,quick,feasible,25,0,0.5 c,quick,feasible,30,0,0.5";

#[test]
fn a_summary_censors_timeouts_and_brackets_unproved_gaps() {
    let (report, read) = report(THREE_BOARDS);
    let summary = read("summary.csv");
    // The times are 1, 4 and unfinished, so PAR2 is (1 + 4 + 20) / 3.
    let columns = "solved proved gap_percent wall_seconds_q1 wall_seconds_median wall_seconds_q3 par2_seconds";
    assert_eq!(cells(&summary, 0, columns), "2|2|0.0|2.5|4.0||8.33333");
    // The gaps are 10%, 25%, and from 0 to 50%.
    let columns = "coverage share_optimal gap_percent gap_percent_min gap_percent_max gap_moves_min gap_moves_max";
    assert_eq!(cells(&summary, 1, columns), "1.0|0.0||11.6667|28.3333|2.0|5.33333");
    assert!(report.headline.contains("11.7 to 28.3%") && report.headline.contains("17.5%"), "{}", report.headline);
    assert!(report.contradictions.is_empty() && report.problems.is_empty());

    // On the two boards that both have, the differences are 1 and 5, and the ratios 1/2 and 1/8.
    let columns = "solver against both_solved longer extra_moves moves_low moves_high time_ratio ratio_low ratio_high";
    assert_eq!(cells(&read("tables/pairs.csv"), 0, columns), "quick|exact|2|2|3.0|1.0|5.0|0.25|0.125|0.5");
    assert_eq!(read("plots/cactus.csv"), "solver,wall_seconds,proved\nexact,1.0,1\nexact,4.0,2\n");
    assert_eq!(cells(&read("plots/optimum-by-size.csv"), 0, "optimum_min optimum_max"), "16.6667|20.0");
}

#[test]
fn an_export_has_a_gap_only_where_the_optimum_is_proved() {
    let mut csv = Vec::new();
    export(folder(THREE_BOARDS).path(), &mut csv).unwrap();
    let rows = [4, 5]
        .map(|row| cells(str::from_utf8(&csv).unwrap(), row, "optimum best_length best_bound gap_moves gap_percent"));
    assert_eq!(rows, ["20|20|20|5|25.0", "|30|20||"]);
}

#[test]
fn a_refuted_claim_comes_first_and_is_no_proof() {
    let (report, read) =
        report("a,liar,optimal,9,9,1 a,honest,feasible,8,0,1 b,liar,unsolvable,,0,1 b,honest,feasible,0,0,1");
    assert_eq!(report.contradictions.len(), 2);
    assert_eq!(cells(&read("summary.csv"), 0, "solver proved finished"), "liar|0|0");
    let page = read("report.html");
    assert!(page.find("Contradictions") < page.find("<table") && page.contains("claims an optimum of 9"));
}

#[test]
fn a_board_that_starts_solved_has_no_gap_and_an_unsolvable_one_is_left_out() {
    let (_, read) = report("a,x,optimal,0,0,1 b,x,unsolvable,,0,1 a,y,crashed,0,0,1 b,y,timeout,,3,10");
    let (summary, columns) = (read("summary.csv"), "runs unsolvable solved proved coverage gap_percent");
    assert_eq!([0, 1].map(|row| cells(&summary, row, columns)), ["2|1|1|2|1.0|0.0", "2|1|0|0|0.0|"]);
}

#[test]
fn a_second_run_of_a_solver_on_a_board_is_refused() {
    let error = write_report(folder("a,x,feasible,3,0,1 b,x,feasible,3,0,1 a,x,feasible,4,0,1").path(), None);
    assert!(format!("{:#}", error.unwrap_err()).ends_with("line 4: a second run of x on board a"));
}

#[test]
fn a_rule_costs_what_lifting_it_saves_where_both_optima_are_proved() {
    let dir = folder(
        "a,x,optimal,7,7,1 A,x,optimal,5,5,1 b,x,optimal,4,4,1 B,x,optimal,4,4,1 c,x,optimal,9,9,1 C,x,feasible,3,0,1",
    );
    let read = |name| fs::read_to_string(dir.path().join(name)).unwrap();
    let puzzle = r#"{"name":"flood","move_noun":"hop","has_fixed_colors":false,"liftable_rule":"the toll"}"#;
    let manifest = read("manifest.json").replacen('{', &format!(r#"{{"puzzles":[{puzzle}],"#), 1);
    let header = "board,origin,relaxes,puzzle,variant,width,height,colors,palette,fingerprint\n";
    let boards = ["A,a,a", "B,b,b", "C,c,c"].map(|board| format!("{board},flood,,5,4,3,,x0000000000000000\n"));
    fs::write(dir.path().join("manifest.json"), manifest).unwrap();
    fs::write(dir.path().join("boards.csv"), header.to_owned() + &boards.concat()).unwrap();

    write_report(dir.path(), None).unwrap();
    assert_eq!(cells(&read("tables/rule-cost.csv"), 0, "boards longer extra_hops"), "2|1|1.0");
    assert!(read("report.html").contains("What the toll costs"));
}

#[test]
fn users_text_stays_text() {
    let (_, read) = report(r"<i>,=a<b>&\_%|,optimal,3,3,1 <i>,other,feasible,4,0,2");
    for name in ["report.html", "plots/gap-by-size.svg", "plots/scatter-length.svg"] {
        let text = read(name);
        assert!(
            text.contains("a&lt;b&gt;&amp;")
                && !["<b>", "<i>", "<name>", "<cpu>", "# </pre>"].iter().any(|tag| text.contains(tag))
        );
    }
    assert!(read("summary.csv").contains("\n'=a<b>"));
    assert!(read("tables/headline.tex").contains(r"=a$<$b$>$\&\textbackslash{}\_\%$|$ "));
    assert!(read("tables/headline.md").contains(r"=a\<b\>\&\\\_%\| "));
}

#[test]
fn a_plot_with_nothing_to_show_says_why() {
    let (_, read) = report("a,only,feasible,5,0,0");
    assert!(read("plots/gap-by-size.svg").is_empty() && read("plots/runtime-by-size.svg").contains("only"));
    for reason in ["no solver proved an optimum", "no solver proved a board", "no two solvers", "no solver counted"] {
        assert!(read("report.html").contains(reason), "{reason}");
    }
    assert!(report("").1("report.html").contains("there are no runs"));
}
