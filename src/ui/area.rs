/// A rectangle of cells. It is signed, so that layout arithmetic cannot overflow on a tiny screen;
/// the canvas clips whatever falls outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Area {
    pub fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w: w.max(0), h: h.max(0) }
    }

    pub fn right(self) -> i32 {
        self.x + self.w
    }

    pub fn bottom(self) -> i32 {
        self.y + self.h
    }

    /// One row of it, which is empty if there is no such row.
    pub fn row(self, index: i32) -> Self {
        Self::new(self.x, self.y + index, self.w, (0..self.h).contains(&index).into())
    }

    pub fn rows(self) -> impl Iterator<Item = Self> {
        (0..self.h).map(move |index| self.row(index))
    }

    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| (x, y)))
    }

    pub fn inset(self, columns: i32, rows: i32) -> Self {
        Self::new(self.x + columns, self.y + rows, self.w - 2 * columns, self.h - 2 * rows)
    }

    pub fn centred(self, w: i32, h: i32) -> Self {
        let (w, h) = (w.min(self.w), h.min(self.h));
        Self::new(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)
    }

    pub fn split_top(self, rows: i32) -> (Self, Self) {
        let rows = rows.clamp(0, self.h);
        (Self { h: rows, ..self }, Self { y: self.y + rows, h: self.h - rows, ..self })
    }

    pub fn split_bottom(self, rows: i32) -> (Self, Self) {
        self.split_top(self.h - rows)
    }

    pub fn split_left(self, columns: i32) -> (Self, Self) {
        let columns = columns.clamp(0, self.w);
        (Self { w: columns, ..self }, Self { x: self.x + columns, w: self.w - columns, ..self })
    }

    pub fn split_right(self, columns: i32) -> (Self, Self) {
        self.split_left(self.w - columns)
    }

    pub fn halves(self) -> [Self; 2] {
        self.split_left(self.w / 2).into()
    }

    /// Too narrow for two things side by side.
    pub fn is_narrow(self) -> bool {
        self.w < 60
    }

    /// Room for two things: side by side, or one above the other if it is narrow.
    pub fn pair(self) -> [Self; 2] {
        if self.is_narrow() { self.split_top(self.h / 2).into() } else { self.halves() }
    }

    /// Takes the top row off, and returns it.
    pub fn take_row(&mut self) -> Self {
        let row;
        (row, *self) = self.split_top(1);
        row
    }

    /// Takes columns off the left, and returns them.
    pub fn take_left(&mut self, columns: i32) -> Self {
        let left;
        (left, *self) = self.split_left(columns);
        left
    }

    /// Takes columns off the right, and returns them.
    pub fn take_right(&mut self, columns: i32) -> Self {
        let right;
        (*self, right) = self.split_right(columns);
        right
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn holds(self, other: Self) -> bool {
        self.contains(other.x, other.y) && self.contains(other.right() - 1, other.bottom() - 1)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }
}
