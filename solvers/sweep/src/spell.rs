//! Turns paid moves into a whole solution.

use floodlab_flood::Move;
use floodlab_flood::RegionGraph;

/// Plays `paid` in order, and each color as soon as all its regions are exposed.
pub fn spell(graph: &RegionGraph, paid: impl IntoIterator<Item = Move>) -> Vec<Move> {
    const END: u32 = u32::MAX - 1;
    const HIDDEN: u32 = u32::MAX;
    let mut hidden = [0_u32; 64];
    (1..graph.regions()).for_each(|region| hidden[usize::from(graph.color(region))] += 1);
    // The exposed regions wait in one linked list for each color.
    let (mut first, mut next) = ([END; 64], vec![HIDDEN; graph.regions()]);
    next[0] = END;
    let (mut region, mut complete) = (0, 0_u64);
    let (mut paid, mut moves) = (paid.into_iter(), Vec::with_capacity(64));
    loop {
        while region != END {
            for &neighbor in graph.neighbors(region as usize) {
                if next[neighbor as usize] == HIDDEN {
                    let color = usize::from(graph.color(neighbor as usize));
                    next[neighbor as usize] = std::mem::replace(&mut first[color], neighbor);
                    hidden[color] -= 1;
                    complete |= u64::from(hidden[color] == 0) << color;
                }
            }
            region = next[region as usize];
        }
        let free = complete.lowest_one().map(|color| color as Move);
        complete &= complete.wrapping_sub(1);
        let Some(color) = free.or_else(|| paid.next()) else { return moves };
        region = std::mem::replace(&mut first[usize::from(color)], END);
        moves.push(color);
    }
}
