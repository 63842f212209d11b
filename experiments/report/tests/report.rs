//! Whole reports from small folders, whose numbers are worked out by hand.

use std::collections::BTreeMap;
use std::fs;

use floodlab_report::{Format, Report, Selection, export, plot, write_report};
use tempfile::TempDir;

const MACHINE: &str = r#"{"cpu":"<cpu>","cores":1,"memory_bytes":1,"os":"linux","vector_path":"portable"}"#;
const BUILD: &str = r#"{"version":"0","rustc":"","target":"","profile":""}"#;

/// A folder with a time limit of 10 s. Each run is `board,solver,status,length,lower_bound,wall_seconds`.
fn folder(runs: &str) -> TempDir {
    let dir = TempDir::new().unwrap();
    let manifest = format!(
        r#"{{"format":1,"name":"<name>","build":{BUILD},"machine":{MACHINE},"jobs":1,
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
    list_boards(&dir, "a,a,");
    dir
}

fn report(runs: &str) -> (Report, impl Fn(&str) -> String + use<>) {
    report_of(folder(runs))
}

fn edit(dir: &TempDir, name: &str, change: impl Fn(String) -> String) {
    let path = dir.path().join(name);
    fs::write(&path, change(fs::read_to_string(&path).unwrap_or_default())).unwrap();
}

/// Each board is `board,origin,stated_optimum`.
fn list_boards(dir: &TempDir, boards: &str) {
    let header = "board,origin,stated_optimum,puzzle,variant,width,height,colors,palette,fingerprint\n";
    let rows: String = boards.split(' ').map(|board| format!("{board},flood,,5,4,3,,x0000000000000000\n")).collect();
    edit(dir, "boards.csv", |_| header.to_owned() + &rows);
    if boards.split(' ').any(|board| !board.ends_with(',')) {
        edit(dir, "manifest.json", |text| text.replace(r#""format":1"#, r#""format":2,"has_stated_optima":true"#));
    }
}

/// Each solver is its spec and its command.
fn list_solvers(dir: &TempDir, solvers: &[(&str, &[&str])]) {
    let details =
        |(_, command): &(_, _)| format!(r#"{{"fingerprint":"x0000000000000000","command":{command:?},"sources":[]}}"#);
    let (specs, details) = (Vec::from_iter(solvers.iter().map(|it| it.0)), Vec::from_iter(solvers.iter().map(details)));
    let listed = format!(r#""solvers":{specs:?},"solver_details":[{}]"#, details.join(","));
    edit(dir, "manifest.json", |text| text.replace(r#""solvers":[],"solver_details":[]"#, &listed));
}

fn report_of(dir: TempDir) -> (Report, impl Fn(&str) -> String + use<>) {
    (write_report(dir.path(), None).unwrap(), move |name| fs::read_to_string(dir.path().join(name)).unwrap_or_default())
}

fn print(dir: &TempDir, name: &str, selection: &Selection) -> anyhow::Result<String> {
    Ok(String::from_utf8(plot(dir.path(), name, selection, "8.5cm".parse()?, Format::of("a.svg".as_ref())?)?)?)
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
    assert_eq!(cells(&read("tables/pairs.csv"), 0, columns), "quick|exact|2|2|3.0|||0.25||");
    assert_eq!(read("plots/cactus.csv"), "solver,wall_seconds,proved\nexact,1.0,1\nexact,4.0,2\n");
}

#[test]
fn the_optimum_is_plotted_only_over_several_sizes() {
    assert_eq!(report(THREE_BOARDS).1("plots/optimum-by-size.csv"), "");
    let dir = folder(THREE_BOARDS);
    edit(&dir, "runs.csv", |runs| runs + "d,exact,optimal,30,30,1,flood,,9,9,3,,,0,0,1\n");
    assert_eq!(cells(&report_of(dir).1("plots/optimum-by-size.csv"), 0, "optimum_min optimum_max"), "16.6667|20.0");
}

#[test]
fn a_plot_of_many_panels_has_no_more_pixels_than_a_page() {
    let dir = folder("");
    let run = |colors| format!("b{colors},quick,feasible,30,0,1,flood,,9,9,{colors},,,0,0,1\n");
    edit(&dir, "runs.csv", |runs| runs + &String::from_iter((2..20).map(run)));
    write_report(dir.path(), None).unwrap();
    let png = fs::read(dir.path().join("plots/runtime-by-size.png")).unwrap();
    let [width, height] = [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()));
    assert!((4_900_000..=5_000_000).contains(&(width * height)), "{width}x{height}");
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
    let (_, read) = report("a,x,optimal,0,0,1 b,x,unsolvable,,0,1 a,y,crashed,,0,1 b,y,timeout,,3,10");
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

#[test]
fn an_absurd_number_hurts_only_its_row() {
    let dir = folder(
        "a,x,gave_up,,9223372036854775807,1 b,x,optimal,4,4,1 c,x,feasible,5,0,NaN d,x,feasible,5,0,1e308
         a,y,optimal,3,3,1 b,y,feasible,5,0,1",
    );
    edit(&dir, "runs.csv", |text| text.replace("jobs\n", "jobs,nodes\n").replace(",1\n", ",1,18446744073709551615\n"));
    let mut csv = Vec::new();
    export(dir.path(), &mut csv).unwrap();
    let rows = [0, 1, 2].map(|row| cells(str::from_utf8(&csv).unwrap(), row, "status optimum"));
    assert_eq!(rows, ["invalid|3", "optimal|4", "invalid|"]);
    let (report, read) = report_of(dir);
    assert!(report.contradictions.is_empty() && report.problems.len() == 3, "{report:?}");
    assert_eq!(cells(&read("summary.csv"), 1, "gap_percent"), "12.5");
}

#[test]
fn no_setting_of_a_refuted_solver_proves_anything() {
    let dir = folder("a,x:n=1,optimal,9,9,1 b,x:n=1,optimal,5,5,1 b,x:n=2,optimal,5,5,1 a,y,feasible,8,0,1");
    list_solvers(&dir, &[("x:n=1", &[]), ("x:n=2", &[]), ("y", &[])]);
    let (report, read) = report_of(dir);
    let columns = "proved finished gap_percent share_optimal";
    assert_eq!([0, 1].map(|row| cells(&read("summary.csv"), row, columns)), ["0|1||", "0|1||"]);
    assert!(report.headline.contains("No proof or bound of x:n=2"));
}

#[test]
fn an_optimum_on_an_outside_programs_word_is_said_to_be() {
    let dir = folder("a,x,optimal,4,4,1 b,x,timeout,,2,10 a,mine,optimal,4,4,1 b,mine,optimal,5,5,1");
    list_solvers(&dir, &[("x", &[]), ("mine", &["./mine"])]);
    let (_, read) = report_of(dir);
    for name in ["report.html", "tables/headline.md", "tables/headline.tex"] {
        assert!(read(name).contains("On 1 board, the optimum rests on the word of the outside program mine"));
    }
}

#[test]
fn an_unproved_gap_has_no_marker_at_zero() {
    let markers = |runs| report(runs).1("plots/gap-by-size.svg").matches("<polygon").count();
    assert!(markers("a,x,feasible,5,3,1") < markers("a,x,optimal,5,5,1"));
}

#[test]
fn a_stated_optimum_is_used_unless_it_is_contradicted() {
    let dir = folder("f#1,x,feasible,5,0,1 f#2,x,feasible,5,0,1 f#3,x,optimal,5,5,1 f#4,x,optimal,5,5,1");
    list_boards(&dir, "f#1,f#1,4 f#2,f#2,6 f#3,f#3,4 f#4,f#4,5");
    let mut csv = Vec::new();
    export(dir.path(), &mut csv).unwrap();
    let rows = [0, 1, 2, 3].map(|row| cells(str::from_utf8(&csv).unwrap(), row, "optimum gap_percent"));
    assert_eq!(rows, ["4|25.0", "|", "5|0.0", "5|0.0"]);
    let (report, _) = report_of(dir);
    assert!(report.headline.contains("On 1 board, the optimum rests on the word of the board file"));
    assert_eq!(report.contradictions.len(), 2);
    assert!(report.contradictions[0].ends_with("states an optimum of 6, but there is a solution of 5"));
}

#[test]
fn times_from_several_machines_are_said_to_be() {
    let said = "different machines or builds";
    for (cpu, is_mixed) in [("<cpu>", false), ("other", true)] {
        let dir = folder(THREE_BOARDS);
        let other = format!(r#"{{"build":{BUILD},"machine":{},"jobs":2}}"#, MACHINE.replace("<cpu>", cpu));
        edit(&dir, "manifest.json", |text| text.replace("ments\":[", &format!("ments\":[{other}")));
        let (report, read) = report_of(dir);
        assert_eq!([report.headline, read("plots/runtime-by-size.svg")].map(|it| it.contains(said)), [is_mixed; 2]);
    }
}

#[test]
fn variants_are_named_and_a_start_is_one_unit() {
    let runs = "a,x,optimal,5,5,1 b,x,optimal,5,5,1 c,x,optimal,5,5,1 a,y,feasible,5,0,1 b,y,feasible,6,0,1 c,y,feasible,9,0,1";
    let dir = folder(runs);
    edit(&dir, "runs.csv", |text| {
        let twins = text.lines().skip(1).map(|row| format!("8{}\n", row.replace("flood,", "flood,8 neighbors")));
        twins.fold(text.clone(), |text, row| text + &row)
    });
    list_boards(&dir, "a,a, b,b, c,c, 8a,a, 8b,b, 8c,c,");
    for name in ["gap-by-size", "runtime-by-size", "heat-gap", "gap-vs-runtime"] {
        assert!(print(&dir, name, &Selection::default()).unwrap().contains("8 neighbors"), "{name}");
    }
    let (twice, read) = report_of(dir);
    let interval = |pairs: String| cells(&pairs, 0, "moves_low moves_high");
    assert_eq!(interval(read("tables/pairs.csv")), interval(report(runs).1("tables/pairs.csv")));
    assert!(twice.headline.contains("pools 2 variants"));
}

#[test]
fn latex_spells_other_scripts_in_latin_letters() {
    let table = report("a,жадный,optimal,3,3,1 a,é北,optimal,3,3,1").1("tables/headline.tex");
    assert!(table.contains("zhadny") && table.contains("éBei"), "{table}");
}

/// A run of [`study`]: its family, board, solver, repetition, status, length, trace and metrics.
type Row<'a> = (&'a str, usize, &'a str, u32, &'a str, Option<usize>, &'a str, &'a str);

/// A folder of the current format. A stopped run takes the whole 10 s, and any other 1 s.
fn study<'a>(rows: impl IntoIterator<Item = Row<'a>>) -> TempDir {
    let dir = folder("");
    let mut runs = csv::Writer::from_path(dir.path().join("runs.csv")).unwrap();
    let header = "family,board,solver,repetition,status,length,trace,metrics,wall_seconds,\
                  puzzle,variant,width,height,colors,error,moves,cpu_seconds,peak_bytes,jobs,lower_bound";
    runs.write_record(header.split(',')).unwrap();
    for row in rows {
        let seconds = if row.4 == "timeout" { 10 } else { 1 };
        runs.serialize((row, seconds, ("flood", "", 5, 5, 3, "", "", 0, 0, 1, 0))).unwrap();
    }
    runs.flush().unwrap();
    edit(&dir, "manifest.json", |text| text.replace(r#""format":1"#, r#""format":2"#));
    dir
}

fn answer<'a>(family: &'a str, board: usize, solver: &'a str, repetition: u32, length: usize) -> Row<'a> {
    (family, board, solver, repetition, "feasible", Some(length), "", "")
}

/// On the six boards of `near`, the mean of `random` is longer by 0.5 to 3. On those of `far`, it is shorter by 1.
fn two_families() -> TempDir {
    let near = (0..6).flat_map(|board| {
        [("fixed", 0, 10), ("random", 0, 10), ("random", 1, 11 + board)]
            .map(|(solver, repetition, length)| answer("near", board, solver, repetition, length))
    });
    let far = (6..9).flat_map(|board| {
        [("fixed", 0, 21), ("random", 0, 20), ("random", 1, 20)]
            .map(|(solver, repetition, length)| answer("far", board, solver, repetition, length))
    });
    study(near.chain(far))
}

#[test]
fn repetitions_are_averaged_first_and_families_stay_apart() {
    let (report, read) = report_of(two_families());
    let columns = "family solver runs boards mean_moves total_moves";
    assert_eq!(
        [1, 3].map(|row| cells(&read("summary.csv"), row, columns)),
        ["near|random|12|6|11.75|70.5", "far|random|6|3|20.0|60.0"]
    );
    // All six signs agree in 2 of 64 cases, and all three in 2 of 8.
    let columns = "family solver wins ties losses p_value p_holm";
    assert_eq!(
        [0, 1].map(|row| cells(&read("tables/pairs.csv"), row, columns)),
        ["near|fixed|6|0|0|0.03125|0.03125", "far|fixed|0|0|3|0.25|0.25"]
    );
    assert_eq!(cells(&read("tables/pairs.csv"), 2, "family wins losses"), "all (pooled)|6|3");
    assert_eq!(cells(&read("tables/ranks.csv"), 2, "family solver mean_rank"), "far|random|1.0");
    assert!(report.verdict[0].contains("fixed ranks first") && report.verdict[0].contains("unlikely to be chance"));
    assert!(report.verdict[1].contains("random ranks first") && report.verdict[1].contains("may be chance"));
    for name in ["runtime-by-size", "ranks", "profile-length", "scatter-length"] {
        let plot = read(&format!("plots/{name}.svg"));
        assert!(plot.contains("near") && plot.contains("far"), "{name}");
    }
    assert!(read("plots/profile-length.csv").contains("far,fixed,1.05,1.0\n"));
}

#[test]
fn a_solver_that_fails_one_repetition_has_not_solved_the_board() {
    let failed = ("", 0, "lucky", 1, "gave_up", None, "", "");
    let (_, read) = report_of(study([answer("", 0, "lucky", 0, 5), failed, answer("", 0, "steady", 0, 9)]));
    assert_eq!(cells(&read("tables/ranks.csv"), 0, "solver mean_rank"), "steady|1.0");
    assert_eq!(cells(&read("summary.csv"), 0, "coverage mean_moves total_moves"), "0.5|5.0|");
}

#[test]
fn a_stopped_anytime_solver_is_judged_by_its_gap_over_time() {
    let stopped = ("", 0, "a,\"b", 0, "timeout", Some(10), "[[0.5,null,2],[1,20,2],[4,10,2]]", "");
    let (report, read) = report_of(study([stopped, ("", 0, "exact", 0, "optimal", Some(8), "", "")]));
    // The primal gap is 1 for 1 s, 12/20 for 3 s and 2/10 for 6 s.
    assert_eq!([0, 1].map(|row| cells(&read("summary.csv"), row, "primal_integral")), ["4.0", "1.0"]);
    let traces = [0, 2, 3].map(|row| cells(&read("traces.csv"), row, "solver repetition seconds length lower_bound"));
    assert_eq!(traces, ["a,\"b|0|0.5||2", "a,\"b|0|4.0|10|2", "exact|0|1.0|8|0"]);
    assert_eq!([0, 1].map(|row| cells(&read("plots/convergence.csv"), row, "gap_percent")), ["150.0", "25.0"]);
    assert_eq!(cells(&read("plots/gap-vs-runtime.csv"), 0, "wall_seconds_median gap_percent"), "10.0|25.0");
    assert!(report.problems.is_empty() && report.headline.contains("at limit") && !report.headline.contains("PAR2"));
}

#[test]
fn a_best_known_length_that_is_beaten_is_listed() {
    let dir = study([
        answer("f", 0, "x", 0, 7),
        answer("f", 1, "x", 0, 9),
        answer("g", 0, "x", 0, 7),
        answer("f", 0, "y", 0, 7),
        answer("f", 0, "y", 1, 6),
    ]);
    let header = "family,board,best_known,origin,puzzle,variant,width,height,colors,palette,fingerprint\n";
    let boards = ["f,0,8,0", "f,1,6,1", "g,0,7,0"].map(|board| format!("{board},flood,,5,5,3,,x0000000000000000\n"));
    edit(&dir, "boards.csv", |_| header.to_owned() + &boards.concat());
    let (report, read) = report_of(dir);
    assert_eq!(read("tables/records.csv"), "family,board,solver,length,best_known\nf,0,y,6,8\nf,0,x,7,8\n");
    assert!(
        report.contradictions.is_empty() && read("report.html").contains("is beaten on 0 (6 against 8), by x and y.")
    );
    assert_eq!(cells(&read("summary.csv"), 0, "gap_percent_min"), "33.3333");
}

#[test]
fn metrics_reach_the_export_the_summary_and_a_plot() {
    let with = |board, metrics| ("", board, "x", 0, "feasible", Some(5), "", metrics);
    let dir = study([with(0, r#"{"../n":-1,"note":"=A1"}"#), with(1, r#"{"../n":4}"#), answer("", 0, "y", 0, 5)]);
    let mut csv = Vec::new();
    export(dir.path(), &mut csv).unwrap();
    assert_eq!(cells(str::from_utf8(&csv).unwrap(), 0, "metric.../n metric.note"), "-1|'=A1");
    write_report(dir.path(), None).unwrap();
    let read = |name| fs::read_to_string(dir.path().join(name)).unwrap_or_default();
    assert_eq!([0, 1].map(|row| cells(&read("summary.csv"), row, "metric.../n")), ["1.5", ""]);
    assert_eq!(cells(&read("plots/metric-___n.csv"), 0, "series mean"), "x|1.5");

    edit(&dir, "runs.csv", |runs| runs.replace("../n", "m"));
    write_report(dir.path(), None).unwrap();
    assert!(read("plots/metric-___n.svg").is_empty() && !read("plots/metric-m.svg").is_empty());
}

#[test]
fn a_plot_for_print_has_the_chosen_runs_and_text_of_7_points() {
    let dir = two_families();
    let draw = |name, only: &[&str], (column, value): (&str, &str)| {
        let only = only.iter().map(|&name| name.into()).collect();
        let selection = Selection { only, conditions: vec![(column.into(), value.into())] };
        print(&dir, name, &selection)
    };
    let svg = draw("runtime-by-size", &["random"], ("family", "far")).unwrap();
    assert!(svg.contains("random") && svg.contains("far") && !svg.contains("fixed") && !svg.contains("near"));

    let number = |text: &str| text[..text.find(['"', ' ', 'p']).unwrap()].parse::<f64>().unwrap();
    let after = |mark| svg.split(mark).skip(1).map(number);
    let (points, units) = (after("<svg width=\"").next().unwrap(), after("viewBox=\"0 0 ").next().unwrap());
    assert!((points / 72.0 * 2.54 - 8.5).abs() < 0.001);
    assert!(after("font-size=\"").reduce(f64::min).unwrap() * points / units >= 7.0);

    for (name, only, condition, message) in [
        ("rank", &[][..], ("size", "5"), "no plot `rank` (these runs have ranks, "),
        ("ranks", &["fixd"], ("size", "5x5"), "no solver `fixd` (the folder has fixed; random)"),
        ("ranks", &["fixed"], ("size", "5"), "because no two solvers"),
        ("ranks", &[], ("colour", "3"), "cannot be chosen by `colour`"),
        ("ranks", &[], ("family", "nearer"), "(the folder has `far`, `near`)"),
    ] {
        let error = draw(name, only, condition).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_gap_plot_names_exact_solvers_and_has_a_gauge_for_unsolved_boards() {
    let runs = "a,exact,optimal,4,4,1 b,exact,optimal,4,4,1 a,x,feasible,5,0,1 b,x,gave_up,,0,1";
    let (_, read) = report(runs);
    assert_eq!(cells(&read("plots/gap-by-size.csv"), 0, "series boards solved"), "x|2|1");
    let svg = read("plots/gap-by-size.svg");
    assert!(svg.contains("proved optimal: exact"));
    assert!(svg.contains(r#"width="44" height="180""#) && svg.contains(r#"width="44" height="90""#));
}

#[test]
fn a_failed_run_keeps_its_solution_but_no_bound() {
    let crashed = ("", 0, "x", 0, "crashed", Some(8), "[[0.5,null,2],[1,20,2],[2,20,3],[4,8,3]]", "");
    let absurd = ("", 0, "y", 0, "feasible", Some(2_000_000_000), "[[1,3,0]]", "");
    let (report, read) = report_of(study([crashed, absurd, ("", 0, "liar", 0, "optimal", Some(9), "", "")]));
    assert_eq!([0, 1].map(|row| cells(&read("summary.csv"), row, "solved finished mean_moves")), ["1|0|8.0", "0|0|"]);
    assert!(read("traces.csv").ends_with("family\n0,x,0,1.0,20,0,\n0,x,0,4.0,8,0,\n0,liar,0,1.0,9,0,\n"));
    assert!(report.contradictions[0].ends_with("x solved it in 8 moves"));
    assert!(report.problems[0].starts_with("x crashed on 1 board") && !report.headline.contains("at limit"));

    let mut csv = Vec::new();
    export(folder("a,x,invalid,5,5,1 a,y,crashed,,4,1").path(), &mut csv).unwrap();
    let rows = [0, 1].map(|row| cells(str::from_utf8(&csv).unwrap(), row, "length lower_bound optimum"));
    assert_eq!(rows, ["5|0|", "|0|"]);
}

#[test]
fn stale_plots_go_and_a_users_files_stay() {
    let dir = folder("a,x,feasible,5,0,1");
    edit(&dir, "runs.csv", |runs| runs + "b,x,feasible,3,0,1,flood,clumping 1,5,4,3,,,0,0,1\n");
    write_report(dir.path(), None).unwrap();
    let has = |name: &str| dir.path().join("plots").join(name).exists();
    assert!(has("runtime-by-clumping.svg"));
    let own = ["runtime-by-clumping.csv", "metric-mine.csv", "ranks.svg"];
    own.iter().for_each(|name| edit(&dir, &format!("plots/{name}"), |text| text + "mine"));
    edit(&dir, "runs.csv", |runs| runs.replace("clumping 1", "start 1"));
    write_report(dir.path(), None).unwrap();
    assert!(own.into_iter().all(has));
    assert!(!["runtime-by-clumping.svg", "runtime-by-clumping.png", "runtime-by-start.svg"].into_iter().any(has));
}

#[test]
fn equal_ranks_with_different_results_have_no_winner() {
    for runs in [
        "a,x,feasible,5,0,1 b,x,feasible,9,0,1 a,y,feasible,6,0,1 b,y,feasible,6,0,1",
        "a,x,feasible,5,0,1 b,x,gave_up,,0,1 a,y,gave_up,,0,1 b,y,feasible,6,0,1",
    ] {
        let verdict = &report(runs).0.verdict[0];
        assert!(verdict.starts_with("x and y share the best mean rank"), "{verdict}");
        assert!(verdict.contains("y needed a mean of 6"), "{verdict}");
    }
}

#[test]
fn a_board_of_two_families_is_pooled_once() {
    let boards = [("f", 0), ("f", 1), ("g", 1)];
    let runs = boards.map(|(family, board)| [answer(family, board, "x", 0, 5), answer(family, board, "y", 0, 6)]);
    let (_, read) = report_of(study(runs.concat()));
    assert_eq!(cells(&read("tables/pairs.csv"), 2, "family both_solved wins"), "all (pooled)|2|2");
    let table = read("tables/headline.tex");
    assert!(table.split_once(r"\emph{all (pooled)}").unwrap().1.contains("2/2") && !table.contains("3/3"), "{table}");
}

#[test]
fn a_scatter_plot_keeps_a_small_family_beside_a_large_one() {
    let boards = (0..2002).map(|board| (if board < 2001 { "large" } else { "small" }, board));
    let dir = study(boards.flat_map(|(family, board)| ["x", "y"].map(|solver| answer(family, board, solver, 0, 5))));
    assert!(print(&dir, "scatter-length", &Selection::default()).unwrap().contains("small"));
}

#[test]
fn a_metric_is_no_time_whatever_its_name() {
    let dir = study([("", 0, "x", 0, "feasible", Some(5), "", r#"{"runtime":1}"#)]);
    let other = format!(r#"{{"build":{BUILD},"machine":{},"jobs":2}}"#, MACHINE.replace("<cpu>", "other"));
    edit(&dir, "manifest.json", |text| text.replace("ments\":[", &format!("ments\":[{other}")));
    let has_note = |name| print(&dir, name, &Selection::default()).unwrap().contains("different machines");
    assert_eq!(["runtime-by-size", "metric-runtime"].map(has_note), [true, false]);
}

#[test]
fn a_bare_name_is_the_reference_if_it_leaves_no_doubt() {
    let specs = ["x:n=2", "y:n=1", "y:n=2", "z:n=2", "z"];
    let dir = folder(&specs.map(|spec| format!("a,{spec},feasible,5,0,1")).join(" "));
    list_solvers(&dir, &specs.map(|spec| (spec, &[][..])));
    for (word, spec) in [("x", "x:n=2"), ("z", "z")] {
        write_report(dir.path(), Some(word)).unwrap();
        assert_eq!(cells(&fs::read_to_string(dir.path().join("tables/pairs.csv")).unwrap(), 0, "against"), spec);
    }
    let error = write_report(dir.path(), Some("y")).unwrap_err();
    assert!(format!("{error:#}").ends_with("choose one of y:n=1; y:n=2"));
}

#[test]
fn the_export_and_the_summary_keep_the_same_metrics() {
    let metrics = format!(r#"{{{}"m":1,"n":2}}"#, String::from_iter((0..63).map(|n| format!(r#""a{n}":"text","#))));
    let dir = study([("", 0, "x", 0, "feasible", Some(5), "", &*metrics)]);
    let mut csv = Vec::new();
    export(dir.path(), &mut csv).unwrap();
    for table in [String::from_utf8(csv).unwrap(), report_of(dir).1("summary.csv")] {
        assert!(table.contains("metric.m") && !table.contains("metric.n"));
    }
}
