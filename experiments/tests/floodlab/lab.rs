//! A scratch folder in which to run the commands.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use tempfile::TempDir;

pub type Record = BTreeMap<String, String>;

pub struct Lab(TempDir);

impl Lab {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_floodlab"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command
    }

    /// Runs a command that must end with `code`, and returns its standard output and standard error.
    #[track_caller]
    pub fn expect(&self, code: i32, arguments: &str) -> (String, String) {
        let ended: Assert = self.command(arguments).assert().code(code);
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        (text(&ended.get_output().stdout), text(&ended.get_output().stderr))
    }

    /// Runs `config` as a single shard, which spares the time to draw plots. Returns the messages.
    #[track_caller]
    pub fn run(&self, config: &str) -> String {
        self.write("test.toml", config).expect(0, "run test.toml --out out --jobs 1 --shard 1/1").1
    }

    /// The rows of the folder `out`, once its shards are merged.
    pub fn rows(&self) -> Vec<Record> {
        floodlab_results::merge(&self.path("out"), |_| Ok(())).unwrap();
        records(&self.read("out/runs.csv"))
    }
}

pub fn records(csv: &str) -> Vec<Record> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn column<'a>(records: &'a [Record], name: &str) -> Vec<&'a str> {
    records.iter().map(|record| record[name].as_str()).collect()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
