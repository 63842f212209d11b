//! Finds the row for each planned run among all the rows in a folder, and puts `runs.csv` in order.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use csv::{ByteRecord, Position};
use floodlab_core::Fingerprint;
use serde::Deserialize;

use crate::files::{Journal, header, open, read_whole_lines, replace, whole_length};
use crate::{BOARDS, Manifest, Plan, RUNS, Run, SET_ASIDE, SHARDS, Shard, folder};

/// The places of the set-aside rows and of `runs.csv` in [`Ledger::files`]. The shards follow.
const SET_ASIDE_FILE: u32 = 0;
const RUNS_FILE: u32 = 1;

/// How a folder stands against its plan.
#[derive(Debug)]
pub struct Standing {
    /// The runs that have no row.
    pub missing: usize,
    /// The shards that those runs belong to, if the plan was split.
    pub missing_shards: BTreeSet<Shard>,
    /// The runs that crashed or were invalid.
    pub failed: usize,
    /// For each solver, the rows that have just left `runs.csv` for the set-aside file.
    pub set_aside: BTreeMap<String, usize>,
}

/// Where a row is. Rows stay on the disk, so memory does not grow with their text.
#[derive(Clone, Copy)]
struct Place {
    file: u32,
    byte: u64,
    content: Fingerprint,
    failed: bool,
}

pub struct Ledger {
    plan: Plan,
    shards: Option<usize>,
    files: Vec<PathBuf>,
    /// For each run of the plan.
    current: Vec<Option<Place>>,
    /// The rows that are neither current nor yet set aside.
    displaced: Vec<Place>,
    /// Whether `runs.csv` holds exactly the current rows, in order.
    tidy: bool,
}

impl Ledger {
    /// Reads every row in the folder. One counts if its fingerprints are the plan's and it is `acceptable`.
    pub fn read(folder: &Path, manifest: &Manifest, acceptable: impl Fn(&Run) -> bool) -> Result<Self> {
        let boards = board_numbers(folder)?;
        let solvers: HashMap<_, _> = manifest.solver_details.iter().map(|solver| solver.fingerprint).zip(0..).collect();
        let plan = Plan { boards: boards.len(), solvers: solvers.len() };

        let mut files = vec![folder.join(SET_ASIDE).join(RUNS), folder.join(RUNS)];
        let shards = fs::read_dir(folder.join(SHARDS)).into_iter().flatten().flatten().map(|entry| entry.path());
        files.extend(shards.filter(|path| path.extension().is_some_and(|end| end == "csv")).collect::<BTreeSet<_>>());

        let mut current: Vec<Option<Place>> = vec![None; plan.runs()];
        let (mut displaced, mut already_aside) = (Vec::new(), HashSet::new());
        for (file, path) in (0..).zip(&files).filter(|(_, path)| path.exists()) {
            for_each_row(path, file, |row, place| {
                if file == SET_ASIDE_FILE {
                    already_aside.insert(place.content);
                }
                let run =
                    || Some(plan.run(*boards.get(&row.board_fingerprint?)?, *solvers.get(&row.solver_fingerprint?)?));
                let Some(run) = run().filter(|_| acceptable(&row)) else { return displaced.push(place) };
                // The later row wins, but shards have no order, so among them a result beats a failure.
                match current[run] {
                    Some(held) if place.failed && !held.failed && held.file > RUNS_FILE => displaced.push(place),
                    _ => displaced.extend(current[run].replace(place)),
                }
            })
            .with_context(|| format!("cannot read {} (delete a damaged line to repeat its run)", path.display()))?;
        }

        let rows = || current.iter().flatten();
        let tidy = is_sound(&files[RUNS_FILE as usize])
            && displaced.iter().all(|place| place.file != RUNS_FILE)
            && rows().all(|place| place.file == RUNS_FILE)
            && rows().map(|place| place.byte).is_sorted();
        displaced.retain(|place| already_aside.insert(place.content));
        if !displaced.is_empty() {
            let kept: HashSet<_> = rows().map(|place| place.content).collect();
            displaced.retain(|place| !kept.contains(&place.content));
        }
        Ok(Self { plan, shards: manifest.shards, files, current, displaced, tidy })
    }

    /// For each run of the plan, whether it has a row.
    pub fn done(&self) -> Vec<bool> {
        self.current.iter().map(Option::is_some).collect()
    }

    /// Sets the displaced rows aside, and then makes `runs.csv` the current ones. A kill at any point loses no row.
    ///
    /// The shards' files go too, if the caller is `alone` in the folder.
    pub fn settle(&self, alone: bool) -> Result<Standing> {
        let mut standing = self.standing();
        if !self.displaced.is_empty() {
            let path = &self.files[SET_ASIDE_FILE as usize];
            let mut journal = Journal::new(path.clone(), open(path)?)?;
            self.fetch(self.displaced.iter(), |row| {
                *standing.set_aside.entry(row.solver.clone()).or_default() += 1;
                journal.append(&row)
            })?;
            journal.sync()?;
        }
        if !self.tidy {
            replace(&self.files[RUNS_FILE as usize], |file| {
                writeln!(file, "{}", header::<Run>()?)?;
                let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(file);
                self.fetch(self.current.iter().flatten(), |row| Ok(writer.serialize(row)?))?;
                Ok(writer.flush()?)
            })?;
        }
        if alone {
            self.files[RUNS_FILE as usize + 1..].iter().try_for_each(fs::remove_file)?;
        }
        Ok(standing)
    }

    pub fn for_each_current(&self, mut visit: impl FnMut(usize, Run)) -> Result<()> {
        let mut runs = (0..self.plan.runs()).filter(|&run| self.current[run].is_some());
        self.fetch(self.current.iter().flatten(), |row| {
            visit(runs.next().expect("each row has its run"), row);
            Ok(())
        })
    }

    pub fn standing(&self) -> Standing {
        let missing = || (0..self.plan.runs()).filter(|&run| self.current[run].is_none());
        let shard_of = |run| Some(self.plan.shard_of(run, self.shards.filter(|&count| count > 0)?));
        Standing {
            missing_shards: missing().filter_map(shard_of).collect(),
            missing: missing().count(),
            failed: self.current.iter().flatten().filter(|place| place.failed).count(),
            set_aside: BTreeMap::new(),
        }
    }

    fn fetch<'a>(
        &self,
        places: impl Iterator<Item = &'a Place>,
        mut take: impl FnMut(Run) -> Result<()>,
    ) -> Result<()> {
        /// Well below the usual limit on open files.
        const MAX_OPEN: usize = 200;
        let (mut readers, mut record) = (HashMap::new(), ByteRecord::new());
        for place in places {
            let (mut reader, header) = match readers.remove(&place.file) {
                Some(open) => open,
                None => {
                    let mut reader = read_whole_lines(&self.files[place.file as usize])?;
                    let header = reader.byte_headers()?.clone();
                    (reader, header)
                }
            };
            reader.seek(Position::new().set_byte(place.byte).clone())?;
            reader.read_byte_record(&mut record)?;
            take(record.deserialize(Some(&header))?)?;
            if readers.len() < MAX_OPEN {
                readers.insert(place.file, (reader, header));
            }
        }
        Ok(())
    }
}

fn for_each_row(path: &Path, file: u32, mut visit: impl FnMut(Run, Place)) -> Result<()> {
    let mut reader = read_whole_lines(path)?;
    let (header, mut record) = (reader.byte_headers()?.clone(), ByteRecord::new());
    let mut byte = reader.position().byte();
    while reader.read_byte_record(&mut record)? {
        let row: Run = record.deserialize(Some(&header))?;
        let place = Place { file, byte, content: Fingerprint::of(record.as_slice()), failed: row.failed() };
        visit(row, place);
        byte = reader.position().byte();
    }
    Ok(())
}

/// Whether rows can be added to a file as it is: it has our columns, and no torn line.
fn is_sound(path: &Path) -> bool {
    let check = || -> Result<bool> {
        let file = fs::File::open(path)?;
        let ours = read_whole_lines(path)?.headers()?.iter().eq(header::<Run>()?.split(','));
        Ok(ours && whole_length(&file)? == file.metadata()?.len())
    };
    check().unwrap_or(false)
}

/// The number in the plan of each board, by its fingerprint.
fn board_numbers(folder: &Path) -> Result<HashMap<Fingerprint, usize>> {
    #[derive(Deserialize)]
    struct Listed {
        fingerprint: Fingerprint,
    }
    let mut numbers = HashMap::new();
    folder::for_each_row(&folder.join(BOARDS), |board: Listed, _, _| {
        let next = numbers.len();
        numbers.entry(board.fingerprint).or_insert(next);
        Ok(())
    })?;
    Ok(numbers)
}
