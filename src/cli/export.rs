use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::screen::Appearance;
use super::{files, parse};
use crate::app::Shade;
use crate::app::lesson::course;
use crate::export::{self, LessonRenderer};
use crate::paint::Look;
use crate::text::Lang;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ExportFormat {
    /// A folder, with a picture for each step
    Svg,
    /// One page that plays the lesson in a browser
    Html,
    /// A recording for asciinema
    Cast,
    /// One animated SVG that loops
    Movie,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A built-in lesson's name or number, a lesson file, or `course` for all the built-in lessons
    #[arg(value_name = "NAME|FILE")]
    lesson: PathBuf,
    /// What to write
    #[arg(long, ignore_case = true)]
    format: ExportFormat,
    /// The file to write; for svg, the folder
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// The size of the picture, in columns and rows of text
    #[arg(long, value_name = "COLUMNSxROWS", default_value = "100x30", value_parser = parse::size)]
    size: (u16, u16),
    #[command(flatten)]
    appearance: Appearance,
}

impl ExportArgs {
    pub fn run(&self, lang: Lang) -> Result<()> {
        let shade = self.appearance.theme.shade().unwrap_or(Shade::Dark);
        let render = |lesson| LessonRenderer { lesson, size: self.size, lang, shade };
        let write = |path: &Path, text: String| files::write(path, &text, self.force, lang);
        if self.lesson == Path::new("course") && !self.lesson.is_file() {
            ensure!(self.format == ExportFormat::Html, lang.course_is_html());
            files::refuse_to_replace(&self.output, self.force, lang)?;
            let lessons = Vec::from_iter(course().iter().cloned().map(render));
            write(&self.output, export::page::recording(&lang.whole_course(), &lessons))?;
            super::note(&lang.wrote(self.output.display()));
            return Ok(());
        }
        let (lesson, _) = super::lesson::find(&self.lesson, lang)?;
        let paths = match self.format {
            ExportFormat::Svg => export::slide_paths(&self.output, lesson.slides().len()),
            _ => vec![self.output.clone()],
        };
        paths.iter().try_for_each(|path| files::refuse_to_replace(path, self.force, lang))?;

        let renderer = render(lesson);
        match self.format {
            ExportFormat::Svg => {
                for (path, slide) in paths.iter().zip(export::slides(&renderer)) {
                    write(path, slide)?;
                }
                if self.force {
                    for path in export::leftover_slides(&self.output, &paths) {
                        std::fs::remove_file(&path)
                            .map_err(|error| anyhow!(lang.in_file(path.display(), error)))?;
                    }
                }
            }
            ExportFormat::Html => write(
                &self.output,
                export::page::recording(
                    renderer.lesson.title.get(lang),
                    std::slice::from_ref(&renderer),
                ),
            )?,
            ExportFormat::Cast => {
                let look = Look { ascii: self.appearance.ascii, ..Look::default() };
                write(&self.output, export::cast(&renderer, look))?;
            }
            ExportFormat::Movie => write(&self.output, export::movie(&renderer))?,
        }
        super::note(&lang.wrote(self.output.display()));
        Ok(())
    }
}
