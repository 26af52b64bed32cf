use anyhow::Result;

use super::screen::ScreenArgs;
use crate::app::Action;
use crate::app::practice::SEEDS;
use crate::text::Lang;

#[derive(clap::Args)]
pub struct PracticeArgs {
    /// The same seed and the same answers give the same run [default: a new one, shown at the top]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl PracticeArgs {
    pub fn run(&self, lang: Lang) -> Result<u8> {
        let seed = self.seed.map_or_else(|| super::random(0..SEEDS), Ok)?;
        self.screen.begin_with(Action::Practise(seed), lang)
    }
}
