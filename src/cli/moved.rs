use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Result, bail};

use super::cluster_args::{ClusterArgs, Purpose};
use super::output::{KeyLines, with_progress};
use crate::engine::{Census, Progress};
use crate::text::Lang;

#[derive(clap::Args)]
pub struct Moved {
    #[command(flatten)]
    args: ClusterArgs,
}

impl Moved {
    pub fn run(&self, out: &mut impl Write, lang: Lang) -> Result<()> {
        if self.args.edits().is_empty() {
            bail!(lang.no_change());
        }
        let (before, after) = self.args.setups(Purpose::OneScheme, lang)?;
        let (before, after) = with_progress(|progress| {
            let keys = after.keys.hashed(after.cluster.key_hash(), progress)?;
            anyhow::Ok((
                Census::new(&before.cluster, &keys, progress)?,
                Census::new(&after.cluster, &keys, progress)?,
            ))
        })?;
        let lines = KeyLines::new();
        let failed = before.scan_moves(&after, &Progress::new(), |key, from, to| {
            lines
                .write(out, &from.name, &to.name, key)
                .err()
                .map_or(ControlFlow::Continue(()), ControlFlow::Break)
        })?;
        failed.map_or(Ok(()), Err)?;
        if after.unowned() > 0 {
            super::note(&lang.left_unowned(lang.keys(after.unowned())));
        }
        Ok(())
    }
}
