//! A cluster's nodes, in blocks that its clones share. An edit copies one block and not the whole
//! list, which is what keeps a long history of a large cluster small.

use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::xxh3_64;

use crate::engine::Node;

const BLOCK: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct NodeList {
    /// Each with the index of its first node. None is empty.
    blocks: Arc<Vec<(usize, Arc<Block>)>>,
}

#[derive(Clone, Debug, Default)]
struct Block {
    nodes: Vec<Arc<Node>>,
    /// A hash of each name, so that a search need not visit every node.
    prints: OnceLock<Vec<u16>>,
}

impl Block {
    fn edit(self: &mut Arc<Self>) -> &mut Vec<Arc<Node>> {
        let block = Arc::make_mut(self);
        block.prints.take();
        &mut block.nodes
    }

    fn find(&self, name: &str, wanted: u16) -> Option<usize> {
        let prints =
            self.prints.get_or_init(|| self.iter().map(|node| print_of(&node.name)).collect());
        if !prints.contains(&wanted) {
            return None;
        }
        self.iter().position(|node| node.name == name)
    }
}

impl std::ops::Deref for Block {
    type Target = [Arc<Node>];

    fn deref(&self) -> &Self::Target {
        &self.nodes
    }
}

fn print_of(name: &str) -> u16 {
    xxh3_64(name.as_bytes()) as u16
}

impl NodeList {
    pub fn len(&self) -> usize {
        self.blocks.last().map_or(0, |(first, block)| first + block.len())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Node> {
        self.blocks.iter().flat_map(|(_, block)| block.iter().map(Arc::as_ref))
    }

    /// The index of the node with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        let wanted = print_of(name);
        self.blocks.iter().find_map(|(first, block)| Some(first + block.find(name, wanted)?))
    }

    /// In one block, for reading at speed.
    pub fn flat(&self) -> Arc<[Arc<Node>]> {
        self.blocks.iter().flat_map(|(_, block)| block.iter().cloned()).collect()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &Node {
        let (first, block) = &self.blocks[self.block_of(index)];
        &block[index - first]
    }

    pub fn get_mut(&mut self, index: usize) -> &mut Node {
        let at = self.block_of(index);
        let (first, block) = &mut Arc::make_mut(&mut self.blocks)[at];
        Arc::make_mut(&mut block.edit()[index - *first])
    }

    pub fn push(&mut self, node: Node) {
        let end = self.len();
        let blocks = Arc::make_mut(&mut self.blocks);
        match blocks.last_mut() {
            Some((_, block)) if block.len() < BLOCK => block.edit().push(Arc::new(node)),
            _ => blocks
                .push((end, Arc::new(Block { nodes: vec![Arc::new(node)], ..Block::default() }))),
        }
    }

    /// `kept` has a verdict for each node.
    pub fn retain(&mut self, kept: &[bool]) {
        let mut end = 0;
        Arc::make_mut(&mut self.blocks).retain_mut(|(first, block)| {
            let mut verdicts = kept[*first..][..block.len()].iter();
            if verdicts.as_slice().contains(&false) {
                block.edit().retain(|_| verdicts.next() == Some(&true));
            }
            *first = end;
            end += block.len();
            !block.is_empty()
        });
    }

    /// Both lists, without the nodes that they share at their start and at their end.
    pub fn unshared<'a>(&'a self, other: &'a Self) -> [Vec<&'a Node>; 2] {
        let blocks =
            without_shared_ends(&self.blocks, &other.blocks, |(_, a), (_, b)| Arc::ptr_eq(a, b));
        let [ours, theirs] = blocks.map(|blocks| {
            Vec::from_iter(blocks.iter().flat_map(|(_, block)| block.iter().map(Arc::as_ref)))
        });
        without_shared_ends(&ours, &theirs, |a, b| std::ptr::eq(*a, *b)).map(<[_]>::to_vec)
    }

    /// Blocks are full until nodes are removed, so the first guess is nearly always right.
    #[inline]
    fn block_of(&self, index: usize) -> usize {
        match self.blocks.get(index / BLOCK) {
            Some((first, block)) if index - first < block.len() => index / BLOCK,
            _ => self.blocks.partition_point(|&(first, _)| first <= index) - 1,
        }
    }
}

fn without_shared_ends<'a, T>(
    ours: &'a [T],
    theirs: &'a [T],
    is_shared: impl Fn(&T, &T) -> bool,
) -> [&'a [T]; 2] {
    let head = ours.iter().zip(theirs).take_while(|(a, b)| is_shared(a, b)).count();
    let from_the_end = ours[head..].iter().rev().zip(theirs[head..].iter().rev());
    let tail = from_the_end.take_while(|(a, b)| is_shared(a, b)).count();
    [ours, theirs].map(|list| &list[head..list.len() - tail])
}

impl FromIterator<Node> for NodeList {
    fn from_iter<I: IntoIterator<Item = Node>>(nodes: I) -> Self {
        let mut list = Self::default();
        for node in nodes {
            list.push(node);
        }
        list
    }
}

impl PartialEq for NodeList {
    fn eq(&self, other: &Self) -> bool {
        let same = |(a, b): (&Node, &Node)| std::ptr::eq(a, b) || a == b;
        if Arc::ptr_eq(&self.blocks, &other.blocks) {
            return true;
        }
        if self.len() != other.len() {
            return false;
        }
        let [ours, theirs] = self.unshared(other);
        ours.into_iter().zip(theirs).all(same)
    }
}

impl Eq for NodeList {}
