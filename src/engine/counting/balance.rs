use crate::engine::Cluster;

/// How evenly a load is spread over the nodes that are up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Balance {
    /// The largest load / fair share.
    pub peak: f64,
    /// The root mean square of (load / fair share − 1).
    pub sigma: f64,
}

impl Balance {
    /// The balance of `loads`, one for each listed node, out of `total`. There is none if no node
    /// is up or the total is 0.
    pub fn of(cluster: &Cluster, loads: impl IntoIterator<Item = f64>, total: f64) -> Option<Self> {
        let unit = total / cluster.up_weight() as f64;
        let up = cluster.nodes().zip(loads).filter(|((_, node), _)| node.up);
        let ratios = up.map(|((_, node), load)| load / (unit * f64::from(node.weight)));
        if total > 0.0 { Self::of_ratios(ratios) } else { None }
    }

    /// The balance of nodes that carry so many times their fair shares. There is none for no node.
    pub(crate) fn of_ratios(ratios: impl Iterator<Item = f64>) -> Option<Self> {
        let mut peak = 0.0;
        let mut squares = 0.0;
        let mut count = 0;
        for ratio in ratios {
            if ratio > peak {
                peak = ratio;
            }
            squares += (ratio - 1.0) * (ratio - 1.0);
            count += 1;
        }
        (count > 0).then(|| Self { peak, sigma: (squares / f64::from(count)).sqrt() })
    }

    /// The balance of `loads` out of their own sum, so that the peak is never under 1.
    pub fn among(cluster: &Cluster, loads: impl IntoIterator<Item = f64> + Clone) -> Option<Self> {
        Self::of(cluster, loads.clone(), loads.into_iter().sum())
    }

    /// The σ of arc shares to expect from random points, `vnodes` for each unit of weight. For N
    /// equal nodes it is √((N−1)/(NV+1)).
    pub fn sigma_theory(cluster: &Cluster, vnodes: u32) -> f64 {
        // A node's share follows a beta distribution with mean p = weight / total.
        let total = cluster.up_weight() as f64;
        let odds: f64 = cluster.up().map(|(_, node)| total / f64::from(node.weight) - 1.0).sum();
        (odds / cluster.up().count().max(1) as f64 / (total * f64::from(vnodes) + 1.0)).sqrt()
    }
}
