use std::io::Write;

use anyhow::{Result, anyhow};

use super::cluster_args::{ClusterArgs, Purpose};
use super::output::KeyLines;
use super::progress::while_printing;
use crate::engine::WhenDown;
use crate::text::{Lang, safe};

#[derive(clap::Args)]
pub struct PointsArgs {
    #[command(flatten)]
    args: ClusterArgs,
}

impl PointsArgs {
    pub fn run(&self, out: &mut impl Write, lang: Lang) -> Result<()> {
        let setup = self.args.load_without_keys(Purpose::Owners, lang)?.after().clone();
        let placement = super::lookup::place(&setup, lang)?;
        let lines = KeyLines::new();
        let cluster = &setup.cluster;
        let ring = placement.ring();
        // A dead node's points stay only where they still take keys.
        let keeps_dead = cluster.settings().when_down() == WhenDown::KeysFail;
        let ring = ring.ok_or_else(|| anyhow!(lang.no_ring(cluster.scheme())))?;
        while_printing(|progress| {
            for (done, point) in ring.points().enumerate() {
                progress.report(done, ring.len())?;
                let node = &cluster[point.node];
                if node.up || keeps_dead {
                    let label = placement.label(point).unwrap_or_else(|| "-".into());
                    let position = point.position.to_string();
                    lines.write(out, &position, &node.name, safe(&label).as_bytes())?;
                }
            }
            Ok(())
        })
    }
}
