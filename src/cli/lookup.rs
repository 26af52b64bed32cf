use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;

use anyhow::{Result, bail};

use super::cluster_args::{ClusterArgs, Purpose, blame, open, read_file};
use super::output::KeyLines;
use crate::engine::{Feature, Placement, Progress};
use crate::input::{self, Lines};
use crate::text::Lang;

#[derive(clap::Args)]
pub struct Lookup {
    /// The keys to look up
    #[arg(value_name = "KEY")]
    given: Vec<OsString>,
    #[command(flatten)]
    args: ClusterArgs,
}

impl Lookup {
    pub fn run(&self, out: &mut impl Write, lang: Lang) -> Result<()> {
        let (args, progress) = (&self.args, Progress::new());
        if self.given.is_empty() && args.keys_file.is_none() && args.keys.is_none() {
            bail!(lang.no_lookup_keys());
        }
        // Only `bounded` must see every key before it can place one. The rest stream.
        let (needs_keys, mut whole_file) = (args.scheme.supports(Feature::Factor), None);
        let (_, setup) = args.setups_with(Purpose::OneScheme, lang, |path| {
            let read = |file| input::read_keys(Tee(file, whole_file.insert(vec![])));
            needs_keys.then(|| read_file(path, lang, read)).transpose()
        })?;
        let cluster = &setup.cluster;
        let placement = match needs_keys {
            true => Placement::for_keys(
                cluster,
                &setup.keys.hashed(cluster.key_hash(), &progress)?,
                &progress,
            )?,
            false => Placement::new(cluster)?,
        };
        let (wanted, up) = (args.replicas as usize, cluster.up().count());
        if (1..wanted).contains(&up) {
            super::note(&lang.too_few_for_replicas(wanted, up));
        }

        if placement.is_stopped() && up > 0 {
            super::note(&lang.lookup_cluster_down());
        }

        let lines = KeyLines::new();
        let mut answer = |key: &[u8]| {
            let position = cluster.key_hash().position(key);
            let ids = placement.holders(key, position);
            let names: Vec<&str> = ids.iter().map(|&id| &*cluster[id].name).collect();
            lines.write(
                out,
                &if names.is_empty() { "-".into() } else { names.join(",") },
                &position.to_string(),
                key,
            )
        };
        self.given.iter().try_for_each(|key| answer(key.as_encoded_bytes()))?;
        if let Some(path) = &args.keys_file {
            let source =
                whole_file.map_or_else(|| open(path), |bytes| Ok(Box::new(io::Cursor::new(bytes))));
            let mut file = Lines::new(source.map_err(|error| blame(path, &error, lang))?);
            while let Some(key) = file.read_key().map_err(|error| blame(path, &error, lang))? {
                answer(key)?;
            }
        } else if self.given.is_empty() {
            let failed = setup.keys.scan(&progress, |key| {
                answer(key).err().map_or(ControlFlow::Continue(()), ControlFlow::Break)
            })?;
            failed.map_or(Ok(()), Err)?;
        }
        Ok(())
    }
}

/// Keeps a copy of what is read, because standard input cannot be read twice.
struct Tee<'a, R>(R, &'a mut Vec<u8>);

impl<R: Read> Read for Tee<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.extend(&buffer[..count]))
    }
}
