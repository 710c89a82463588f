"""Pairing everyone at the least cost."""

import numpy as np

from bot.rating.arrays import Ints

type Pairs = list[tuple[int, int]]


def cheapest(cost: Ints) -> Pairs:
    """Pairs the rows of a symmetric matrix, of which there must be an even number."""
    import rustworkx  # Here, so that a bot which deals no rounds never holds it in memory.

    ones, others = np.triu_indices(len(cost), 1)
    weights = cost.max() + 1 - cost[ones, others]
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * len(cost))
    graph.add_edges_from([*zip(ones.tolist(), others.tolist(), weights.tolist(), strict=True)])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)
