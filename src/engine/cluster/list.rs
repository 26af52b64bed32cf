//! A cluster's nodes, in pieces that its clones share. An edit copies one piece and not the whole
//! list, which is what keeps a long history of a large cluster small.

use std::sync::Arc;

use crate::engine::Node;

const PIECE: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct NodeList {
    /// Each with the index of its first node. None is empty.
    pieces: Arc<Vec<(usize, Piece)>>,
}

type Piece = Arc<Vec<Arc<Node>>>;

impl NodeList {
    pub fn len(&self) -> usize {
        self.pieces.last().map_or(0, |(first, piece)| first + piece.len())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Node> {
        self.pieces.iter().flat_map(|(_, piece)| piece.iter().map(Arc::as_ref))
    }

    /// In one piece, for reading at speed.
    pub fn flat(&self) -> Arc<[Arc<Node>]> {
        self.pieces.iter().flat_map(|(_, piece)| piece.iter().cloned()).collect()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &Node {
        let (first, piece) = &self.pieces[self.piece_of(index)];
        &piece[index - first]
    }

    pub fn get_mut(&mut self, index: usize) -> &mut Node {
        let at = self.piece_of(index);
        let (first, piece) = &mut Arc::make_mut(&mut self.pieces)[at];
        Arc::make_mut(&mut Arc::make_mut(piece)[index - *first])
    }

    pub fn push(&mut self, node: Node) {
        let end = self.len();
        let pieces = Arc::make_mut(&mut self.pieces);
        match pieces.last_mut() {
            Some((_, piece)) if piece.len() < PIECE => Arc::make_mut(piece).push(Arc::new(node)),
            _ => pieces.push((end, Arc::new(vec![Arc::new(node)]))),
        }
    }

    /// `kept` has a verdict for each node.
    pub fn retain(&mut self, kept: &[bool]) {
        let mut end = 0;
        Arc::make_mut(&mut self.pieces).retain_mut(|(first, piece)| {
            let mut verdicts = kept[*first..][..piece.len()].iter();
            if verdicts.as_slice().contains(&false) {
                Arc::make_mut(piece).retain(|_| verdicts.next() == Some(&true));
            }
            *first = end;
            end += piece.len();
            !piece.is_empty()
        });
    }

    /// Pieces are full until nodes are removed, so the first guess is nearly always right.
    #[inline]
    fn piece_of(&self, index: usize) -> usize {
        match self.pieces.get(index / PIECE) {
            Some((first, piece)) if index - first < piece.len() => index / PIECE,
            _ => self.pieces.partition_point(|&(first, _)| first <= index) - 1,
        }
    }
}

impl FromIterator<Node> for NodeList {
    fn from_iter<I: IntoIterator<Item = Node>>(nodes: I) -> Self {
        let mut list = Self::default();
        nodes.into_iter().for_each(|node| list.push(node));
        list
    }
}

impl PartialEq for NodeList {
    fn eq(&self, other: &Self) -> bool {
        let same = |(a, b): (&Node, &Node)| std::ptr::eq(a, b) || a == b;
        Arc::ptr_eq(&self.pieces, &other.pieces)
            || self.len() == other.len() && self.iter().zip(other.iter()).all(same)
    }
}

impl Eq for NodeList {}
