//! Finds the row for each planned run among all the rows in a folder, and puts `runs.csv` in order.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use csv::{ByteRecord, Position};
use floodlab_core::{Fingerprint, Status};

use crate::files::{if_there, list, unique_name};
use crate::folder::for_each_board;
use crate::roster::Roster;
use crate::rows::{self, Columns, Seen, Sink};
use crate::{FORMAT, Manifest, RERUNS, RUNS, Run, SET_ASIDE, SHARDS, Shard, journal};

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

/// How one run of the plan stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    /// It has no row.
    Missing,
    /// It has its row.
    Done,
    /// An earlier family has the same board, and one run serves both.
    Shared,
}

/// Which rows are to be made again.
pub struct Rerun<'a> {
    /// As in the column `solver`.
    pub solvers: &'a [String],
    /// Only its runs, so that it leaves alone what other shards have done again.
    pub shard: Option<Shard>,
}

/// Where a row is. Rows stay on the disk, so memory does not grow with their text.
#[derive(Clone, Copy)]
struct Place {
    file: u32,
    byte: u64,
    identity: Fingerprint,
    failed: bool,
    rank: Rank,
}

/// Of two rows for one run, the higher counts, or else the later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    SetAside,
    Failed,
    OutOfMemory { limit_mib: u32 },
    Result,
}

impl Rank {
    fn of(row: &Run) -> Self {
        match row.status {
            Status::OutOfMemory => Self::OutOfMemory { limit_mib: (row.memory_limit_bytes.unwrap_or(0) >> 20) as u32 },
            _ if row.failed() => Self::Failed,
            _ => Self::Result,
        }
    }
}

pub struct Ledger {
    folder: PathBuf,
    roster: Roster,
    shards: Option<usize>,
    /// The set-aside files, then `runs.csv`, then the journals.
    files: Vec<(PathBuf, Option<Seen>)>,
    runs_file: u32,
    /// For each run of the plan that is not [`Progress::Shared`].
    current: Vec<Option<Place>>,
    /// All the other rows, and the further copies of any.
    others: Vec<Place>,
    /// The rows that a rerun has ruled out for good.
    revoked: HashSet<Fingerprint>,
    /// Whether some current row calls its board or family by an earlier name.
    has_old_names: bool,
    /// Such a folder keeps its columns until it is run again.
    is_earlier_format: bool,
}

impl Ledger {
    /// Reads every row in the folder. One counts if its fingerprints and seed are the plan's and it is `acceptable`.
    pub fn read(folder: &Path, manifest: &Manifest, acceptable: impl Fn(&Run) -> bool) -> Result<Self> {
        let roster = Roster::read(folder, manifest)?;
        let mut revoked = HashSet::new();
        for path in list(&folder.join(RERUNS), "csv")? {
            rows::read(&path, |_, _, identity| revoked.extend([identity]))?;
        }
        let mut paths = list(&folder.join(SET_ASIDE), "csv")?;
        let runs_file = paths.len() as u32;
        paths.push(folder.join(RUNS));
        paths.extend(list(&folder.join(SHARDS), "csv")?);

        let (mut current, mut others) = (vec![None::<Place>; roster.plan.runs()], Vec::new());
        let (mut files, mut aside, mut has_old_names) = (Vec::new(), HashSet::new(), false);
        for (file, path) in (0..).zip(paths) {
            let seen = rows::read(&path, |row, byte, identity| {
                aside.extend((file < runs_file).then_some(identity));
                let rank = if file != runs_file && aside.contains(&identity) { Rank::SetAside } else { Rank::of(&row) };
                let place = Place { file, byte, identity, failed: row.failed(), rank };
                let found = roster.find(&row).filter(|_| acceptable(&row) && !revoked.contains(&identity));
                let Some((run, has_our_names)) = found else { return others.push(place) };
                match current[run] {
                    Some(held) if held.rank > rank || held.identity == identity && held.file == runs_file => {
                        others.push(place);
                    }
                    _ => {
                        has_old_names |= !has_our_names && manifest.format == FORMAT;
                        others.extend(current[run].replace(place));
                    }
                }
            })?;
            files.push((path, seen));
        }
        let (folder, shards, is_earlier_format) = (folder.into(), manifest.shards, manifest.format < FORMAT);
        Ok(Self {
            folder,
            roster,
            shards,
            files,
            runs_file,
            current,
            others,
            revoked,
            has_old_names,
            is_earlier_format,
        })
    }

    /// For each run of the plan.
    pub fn progress(&self) -> impl Iterator<Item = Progress> {
        self.current.iter().enumerate().map(|(run, place)| match place {
            Some(_) => Progress::Done,
            None if self.roster.original(run) == run => Progress::Missing,
            None => Progress::Shared,
        })
    }

    /// Rules rows out for good, in one step, by a copy in `reruns/`. The ledger must then be read again.
    ///
    /// The rows that an unfinished rerun has already made stay, so that the same command resumes it.
    pub fn revoke(&self, Rerun { solvers, shard }: Rerun) -> Result<()> {
        let run_of = |row: &Run| Some(self.roster.find(row)?.0);
        let is_ours = |run| shard.is_none_or(|shard| self.roster.plan.shard_of(run, shard.count) == shard);
        let is_meant = |row: &Run| solvers.contains(&row.solver) && run_of(row).is_none_or(is_ours);

        let (reruns, mut latest) = (self.folder.join(RERUNS), HashMap::new());
        for (rerun, path) in list(&reruns, "csv")?.iter().enumerate() {
            rows::read(path, |row, _, _| latest.extend(run_of(&row).filter(|_| is_meant(&row)).zip(Some(rerun))))?;
        }
        let unfinished: HashSet<_> =
            latest.iter().filter(|&(&run, _)| self.current[run].is_none()).map(|(_, rerun)| rerun).collect();
        let is_fresh = |run| latest.get(&run).is_some_and(|rerun| unfinished.contains(rerun));

        let places = self.current.iter().flatten().chain(&self.others);
        rows::publish(&reruns.join(format!("{}.csv", unique_name())), None, &reruns, |add| {
            self.fetch(places.filter(|place| !self.revoked.contains(&place.identity)), &mut |row| {
                if is_meant(&row) && !run_of(&row).is_some_and(is_fresh) { add(row) } else { Ok(()) }
            })
        })
    }

    /// Sets the displaced rows aside, makes `runs.csv` the current ones, and removes the finished journals.
    ///
    /// Neither a kill nor another process that does the same loses a row.
    pub fn settle(&self) -> Result<Standing> {
        let standing = Standing { set_aside: self.set_aside()?, ..self.standing() };
        let (path, seen) = &self.files[self.runs_file as usize];
        let journals = &self.files[self.runs_file as usize + 1..];
        let finished = Vec::from_iter(journals.iter().filter(|(path, _)| !journal::is_open(path)));
        let rows = || self.current.iter().flatten();
        let needs_names = self.has_old_names || self.roster.has_twins();
        let is_tidy = seen.is_some_and(|seen| seen.is_ended && (seen.has_our_columns || self.is_earlier_format))
            && !needs_names
            && finished.is_empty()
            && self.others.iter().all(|place| place.file != self.runs_file)
            && rows().all(|place| place.file == self.runs_file)
            && rows().map(|place| place.byte).is_sorted();
        if !is_tidy {
            let mut names = Vec::new();
            if needs_names {
                for_each_board(&self.folder, |row, _| {
                    names.push((row.board, row.variant, row.family));
                    Ok(())
                })?;
            }
            rows::publish(path, *seen, &self.folder.join(SHARDS), |add| {
                self.fetch_runs(
                    |run| self.roster.original(run),
                    |run, mut row| {
                        if let Some(name) = names.get(self.roster.plan.task(run).board) {
                            (row.board, row.variant, row.family) = name.clone();
                        }
                        add(row)
                    },
                )
            })?;
            remove(finished)?;
        }
        Ok(standing)
    }

    /// Returns how many rows of each solver are new among the set-aside ones.
    fn set_aside(&self) -> Result<BTreeMap<String, usize>> {
        let mut counts = BTreeMap::new();
        if self.others.iter().all(|place| place.file < self.runs_file) {
            return Ok(counts);
        }
        let mut kept: HashSet<_> = self.current.iter().flatten().map(|place| place.identity).collect();
        let mut old = Vec::from_iter(self.current.iter().flatten().chain(&self.others));
        old.retain(|place| place.file < self.runs_file);
        old.sort_by_key(|place| (place.file, place.byte));
        kept.extend(old.iter().map(|place| place.identity));
        let new = Vec::from_iter(self.others.iter().filter(|place| kept.insert(place.identity)));
        if !new.is_empty() {
            let folder = self.folder.join(SET_ASIDE);
            let path = folder.join(RUNS);
            let (main, spares): (Vec<_>, _) =
                self.files[..self.runs_file as usize].iter().partition(|file| file.0 == path);
            rows::publish(&path, main.first().and_then(|file| file.1), &folder, |add| {
                self.fetch(old.into_iter(), add)?;
                self.fetch(new.into_iter(), &mut |row| {
                    *counts.entry(row.solver.clone()).or_default() += 1;
                    add(row)
                })
            })?;
            remove(spares)?;
        }
        Ok(counts)
    }

    pub fn for_each_current(&self, visit: impl FnMut(usize, Run) -> Result<()>) -> Result<()> {
        self.fetch_runs(|run| run, visit)
    }

    /// Shows each run of the plan with the row of its `source`, if that has one.
    fn fetch_runs(
        &self,
        source: impl Fn(usize) -> usize,
        mut visit: impl FnMut(usize, Run) -> Result<()>,
    ) -> Result<()> {
        let places = (0..self.current.len()).filter_map(|run| Some((run, self.current[source(run)].as_ref()?)));
        let mut runs = places.clone().map(|(run, _)| run);
        self.fetch(places.map(|(_, place)| place), &mut |row| visit(runs.next().expect("each row has its run"), row))
    }

    pub fn standing(&self) -> Standing {
        let missing = || self.progress().zip(0..).filter(|&(it, _)| it == Progress::Missing).map(|(_, run)| run);
        let shard_of = |run| Some(self.roster.plan.shard_of(run, self.shards.filter(|&count| count > 0)?));
        Standing {
            missing_shards: missing().filter_map(shard_of).collect(),
            missing: missing().count(),
            failed: self.current.iter().flatten().filter(|place| place.failed).count(),
            set_aside: BTreeMap::new(),
        }
    }

    fn fetch<'a>(&self, places: impl Iterator<Item = &'a Place>, take: Sink) -> Result<()> {
        /// Well below the usual limit on open files.
        const MAX_OPEN: usize = 200;
        let (mut readers, mut record) = (HashMap::new(), ByteRecord::new());
        for place in places {
            let path = &self.files[place.file as usize].0;
            let mut read = || {
                let (mut reader, header) = match readers.remove(&place.file) {
                    Some(open) => open,
                    None => {
                        let mut reader = Box::new(csv::Reader::from_path(path)?);
                        let header = Columns::of(reader.byte_headers()?)?;
                        (reader, header)
                    }
                };
                reader.seek(Position::new().set_byte(place.byte).clone())?;
                reader.read_byte_record(&mut record)?;
                let row = header.parse(&record)?;
                ensure!(row.identity() == place.identity, "it has other rows now");
                if readers.len() < MAX_OPEN {
                    readers.insert(place.file, (reader, header));
                }
                Ok(row)
            };
            take(read().with_context(|| format!("{} changed while it was read: try again", path.display()))?)?;
        }
        Ok(())
    }
}

/// Removes files whose rows are all in a newer one.
fn remove(files: Vec<&(PathBuf, Option<Seen>)>) -> Result<()> {
    for (path, _) in files.into_iter().filter(|(_, seen)| seen.is_some()) {
        if_there(fs::remove_file(path)).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    Ok(())
}
