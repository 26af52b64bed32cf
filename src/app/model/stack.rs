//! A stack that its clones share, so that keeping every earlier state of one costs nothing more.

use std::sync::Arc;

pub struct Stack<T>(Option<Arc<(T, Stack<T>)>>);

impl<T> Stack<T> {
    pub fn push(&mut self, item: T) {
        self.0 = Some(Arc::new((item, std::mem::take(self))));
    }

    /// From the top down.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        std::iter::successors(self.0.as_deref(), |(_, rest)| rest.0.as_deref())
            .map(|(item, _)| item)
    }

    pub fn top(&self) -> Option<&T> {
        self.iter().next()
    }
}

impl<T: Clone> Stack<T> {
    pub fn pop(&mut self) -> Option<T> {
        let (item, rest) = Arc::unwrap_or_clone(self.0.take()?);
        *self = rest;
        Some(item)
    }
}

impl<T> Default for Stack<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Clone for Stack<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: PartialEq> PartialEq for Stack<T> {
    fn eq(&self, other: &Self) -> bool {
        let is_shared = self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr);
        is_shared || self.iter().eq(other.iter())
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for Stack<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// In a loop, because the usual drop would recurse once for each item.
impl<T> Drop for Stack<T> {
    fn drop(&mut self) {
        while let Some((_, mut rest)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = rest.0.take();
        }
    }
}
