//! How near a state is to all the targets.

use floodlab_core::ones;

use crate::band::{Band, LANES, Link, keep};
use crate::targets::{Open, TARGETS};

/// A region's weight halves this many times with each step away from a target.
const DECAY: f32 = 1.3;
/// A region is left out if its say in the score is this many halvings below the greatest.
const CUTOFF: f32 = 9.0;
/// How hard the maximum over the targets is, times the root of their distance: luck evens out over a long way.
const SHARPNESS: f32 = 1.1;
/// At 1 each target's distance counts as a share of its depth, so that all are due together. At 0 it counts as it is.
const EVENNESS: f32 = 0.7;
/// Added to distances where their ratio is taken, to steady it near the end.
const SLACK: f32 = 3.0;
/// From this distance on, the number of hidden regions counts too, as the targets say nothing of the last holes.
const ENDGAME: f32 = 6.0;

/// For each target, the sum of the weights of some regions. The last entry counts the regions instead.
///
/// Weights are whole numbers, so equal states get equal sums in whichever order they are added.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Mass([f32; TARGETS]);

/// The entry of a mass that counts regions.
const COUNT: usize = TARGETS - 1;
/// The binary logarithm of the weight of the nearest exposed region.
const TOP: f32 = 14.0;

impl Mass {
    const ZERO: Self = Self([0.0; TARGETS]);

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, weight)| *sum += weight);
    }

    #[inline(always)]
    fn add_to(self, masses: &mut [Self; LANES], lanes: u64) {
        for lane in ones(lanes) {
            masses[lane % LANES].add(&self);
        }
    }
}

/// A state of the next layer. Lower scores are better.
#[derive(Clone, Copy)]
pub struct Child {
    pub score: f32,
    pub parent: u32,
    pub color: u8,
}

/// Scores the children of one layer. It knows only the slots that are near enough to a target to matter.
pub struct Scorer {
    slots: Vec<(usize, Mass)>,
    /// By color: from a slot of the band to one of `slots`.
    links: Vec<Vec<Link>>,
    /// The mass that every state has.
    common: Mass,
    /// A target's term of the score is 2 to the power of `offset - slope * log2(mass)`.
    offset: [f32; TARGETS],
    slope: [f32; TARGETS],
    regions: f32,
    count_weight: f32,
}

impl Scorer {
    #[inline(always)]
    pub fn new(band: &Band, targets: &[Open]) -> Self {
        let farthest = targets.iter().map(|target| target.distance).max().unwrap_or(0) as f32;
        let sharpness = SHARPNESS / (farthest + SLACK).sqrt();
        let (mut offset, mut slope) = ([f32::MIN; TARGETS], [0.0; TARGETS]);
        for &Open { number, distance, depth } in targets {
            let share = (depth as f32 + SLACK) / (targets[0].depth as f32 + SLACK);
            let urgency = sharpness / (EVENNESS * share + 1.0 - EVENNESS);
            (offset[number], slope[number]) = (urgency * (distance as f32 + SLACK), urgency / DECAY);
        }
        let highest = offset.into_iter().fold(0.0, f32::max);
        let (mut nearest, mut reach) = ([0; TARGETS], [-1; TARGETS]);
        for &Open { number, distance, .. } in targets {
            let say = offset[number] - highest;
            (nearest[number], reach[number]) = (distance, distance + ((CUTOFF + say) / DECAY).max(0.0) as i32);
            offset[number] = say + slope[number] * TOP;
        }
        let is_counting = farthest <= ENDGAME;
        let (mut slots, mut common, mut number) = (Vec::new(), Mass::ZERO, vec![u32::MAX; band.slots.len()]);
        for (slot, distances) in band.distances.iter().enumerate() {
            let is_near = distances.iter().zip(&reach).fold(false, |any, (distance, reach)| any | (distance <= reach));
            if !is_near && !is_counting {
                continue;
            }
            let mut mass = Mass::ZERO;
            for target in 0..TARGETS {
                let lag = (distances[target] - nearest[target]).max(-1) as f32;
                mass.0[target] = round(exp2(TOP - DECAY * lag));
            }
            mass.0[COUNT] = 1.0;
            if band.slots[slot].is_common {
                common.add(&mass);
            } else {
                number[slot] = slots.len() as u32;
                slots.push((slot, mass));
            }
        }
        let links = Vec::from_iter(band.links.iter().map(|links| {
            let mut links = Vec::from_iter(links.iter().map(|&[from, to]| [from, number[to as usize]]));
            keep(&mut links, |_, &[_, to]| to != u32::MAX);
            links
        }));
        let count_weight = if is_counting { sharpness } else { 0.0 };
        Self { slots, links, common, offset, slope, regions: band.regions_left() as f32, count_weight }
    }

    /// The children of the first `states` of `block`, which are numbered from `first`.
    #[inline(always)]
    pub fn children(&self, block: &[u64], first: usize, states: usize) -> Vec<Child> {
        let (live, mut parents) = (u64::MAX >> (LANES - states), [self.common; LANES]);
        let mut hidden = Vec::with_capacity(self.slots.len());
        for (slot, mass) in &self.slots {
            mass.add_to(&mut parents, block[*slot] & live);
            hidden.push(!block[*slot] & live);
        }
        let (mut children, mut masses, mut unseen) = (Vec::new(), parents, hidden.clone());
        let mut gains = vec![(0, 0); self.links.iter().map(Vec::len).max().unwrap_or(0)];
        for (color, links) in self.links.iter().enumerate() {
            let (mut count, mut grown) = (0, 0);
            for &[from, to] in links {
                let lanes = block[from as usize] & unseen[to as usize];
                unseen[to as usize] ^= lanes;
                gains[count] = (to as usize, lanes);
                count += usize::from(lanes != 0);
            }
            for &(to, lanes) in &gains[..count] {
                self.slots[to].1.add_to(&mut masses, lanes);
                unseen[to] = hidden[to];
                grown |= lanes;
            }
            for lane in ones(grown) {
                let score = self.score(&masses[lane]);
                children.push(Child { score, parent: (first + lane) as u32, color: color as u8 });
                masses[lane] = parents[lane];
            }
        }
        children
    }

    /// A soft maximum, over the targets, of the soft minimum distance from the exposed regions.
    #[inline(always)]
    fn score(&self, mass: &Mass) -> f32 {
        let mut terms = [0.0; TARGETS];
        for (target, term) in terms.iter_mut().enumerate() {
            *term = exp2(self.offset[target] - self.slope[target] * log2(mass.0[target] + 1.0));
        }
        for half in [16, 8, 4, 2, 1] {
            for target in 0..half {
                terms[target] += terms[target + half];
            }
        }
        log2(terms[0]) + self.count_weight * log2((self.regions - mass.0[COUNT]).max(0.0) + 1.0)
    }
}

// These use only operations that IEEE 754 defines to the last bit, unlike the system's, and they vectorize.

/// Adding this leaves a small number no fraction, and puts it in the low bits.
const ROUNDER: f32 = (3 << 22) as f32;

#[inline(always)]
fn round(number: f32) -> f32 {
    number + ROUNDER - ROUNDER
}

/// 2 to the `power`, to about four digits. The power is kept within 100 of 0.
#[inline(always)]
fn exp2(power: f32) -> f32 {
    let power = power.clamp(-100.0, 100.0);
    let rest = power - round(power);
    let near_one = 1.0 + rest * (0.693_121 + rest * (0.240_223 + rest * (0.055_922 + rest * 0.009_666)));
    f32::from_bits(near_one.to_bits().wrapping_add((power + ROUNDER).to_bits() << 23))
}

/// The binary logarithm of a positive number, to about four places.
#[inline(always)]
fn log2(number: f32) -> f32 {
    let exponent = (number.to_bits() as i32 - std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let near_one = f32::from_bits((number.to_bits() as i32 - (exponent << 23)) as u32);
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    exponent as f32 + ratio * (2.885_229 + 0.983_534 * ratio * ratio)
}
