//! "What is this?" Whatever draws a mark says here what it means, and one of them is shown.

use super::{Area, Canvas};
use crate::app::Pointing;
use crate::text::Lang;

#[derive(Default)]
pub struct Marks {
    pointing: Option<Pointing>,
    /// Those that a key steps through.
    stops: Vec<(Area, String)>,
    headlines: usize,
    kinds: Vec<&'static str>,
    /// The last to be drawn under the pointer.
    pointed: Option<String>,
}

impl Marks {
    pub fn new(pointing: Option<Pointing>) -> Self {
        Self { pointing, ..Self::default() }
    }

    fn is_under_pointer(&self, area: Area) -> bool {
        matches!(self.pointing, Some(Pointing::At(at)) if area.contains(at.x as i32, at.y as i32 / 2))
    }
}

impl Canvas<'_> {
    pub fn explain(&mut self, area: Area, words: impl FnOnce(Lang) -> String) {
        match self.marks.pointing {
            Some(Pointing::Mark(_)) if area.w > 0 && area.h > 0 => {
                self.marks.stops.push((area, words(self.lang)))
            }
            _ if self.marks.is_under_pointer(area) => self.marks.pointed = Some(words(self.lang)),
            _ => {}
        }
    }

    /// A key comes to the headlines before any other mark.
    pub fn explain_headline(&mut self, area: Area, words: &str) {
        let others = self.marks.stops.len() - self.marks.headlines;
        self.explain(area, |_| words.into());
        if self.marks.stops.len() > self.marks.headlines + others {
            self.marks.stops[self.marks.headlines..].rotate_right(1);
            self.marks.headlines += 1;
        }
    }

    /// For one of many marks that are alike. A key stops only at the first.
    pub fn explain_one_of(
        &mut self,
        kind: &'static str,
        area: Area,
        words: impl FnOnce(Lang) -> String,
    ) {
        if !self.marks.kinds.contains(&kind) {
            self.marks.kinds.push(kind);
            self.explain(area, words);
        } else if self.marks.is_under_pointer(area) {
            self.explain(area, words);
        }
    }

    /// What is pointed at, if anything is. A mark that a key chose is picked out.
    pub fn explanation(&mut self) -> Option<String> {
        let (theme, marks) = (self.theme, std::mem::take(&mut self.marks));
        match marks.pointing {
            Some(Pointing::Mark(index)) if !marks.stops.is_empty() => {
                let (area, words) =
                    &marks.stops[index.rem_euclid(marks.stops.len() as i32) as usize];
                self.dim_around(*area);
                if area.h == 1 {
                    self.put(area.x - 1, area.y, '▶', theme.strong());
                }
                Some(words.clone())
            }
            _ => marks.pointed,
        }
    }

    fn dim_around(&mut self, lit: Area) {
        let (above, rest) = self.area().split_top(lit.y);
        let (level, below) = rest.split_top(lit.h);
        for area in [above, below, level.split_left(lit.x).0, level.split_left(lit.right()).1] {
            self.dim(area);
        }
    }
}
