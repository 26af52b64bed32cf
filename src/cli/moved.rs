use std::io::Write;

use anyhow::{Result, bail};

use super::cluster_args::{ClusterArgs, Purpose};
use super::output::{KeyLines, ends, stop_on_error};
use super::progress::{while_printing, with_progress};
use crate::app::Passage;
use crate::engine::Census;
use crate::text::Lang;

#[derive(clap::Args)]
pub struct MovedArgs {
    #[command(flatten)]
    args: ClusterArgs,
}

impl MovedArgs {
    pub fn run(&self, out: &mut impl Write, lang: Lang) -> Result<()> {
        if self.args.change.0.is_empty() && self.args.open.is_none() {
            bail!(lang.no_change());
        }
        let mut loaded = self.args.load(Purpose::Owners, lang)?;
        loaded.note_losses();
        let Passage { before, after, .. } = loaded.passage();
        let before = before.unwrap_or_else(|| after.clone());
        let (before, after) = with_progress(|progress| {
            let mut keys = after.keys.hashed(before.cluster.key_hash(), progress)?;
            let old = Census::new(&before.cluster, &keys, progress)?;
            if keys.hash() != after.cluster.key_hash() {
                keys = after.keys.hashed(after.cluster.key_hash(), progress)?;
            }
            anyhow::Ok((old, Census::new(&after.cluster, &keys, progress)?))
        })?;
        let lines = KeyLines::new();
        let failed = while_printing(|progress| {
            before.scan_moves(&after, progress, |key, from, to| {
                let [from, to] = ends(from, to);
                stop_on_error(lines.write(out, from, to, key))
            })
        })?;
        if let Some(error) = failed {
            return Err(error.into());
        }
        if after.unowned() > 0 {
            super::note(&lang.left_unowned(lang.keys(after.unowned())));
        }
        Ok(())
    }
}
