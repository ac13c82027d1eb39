"""Seeded draws for many runs at once, the same under every version of numpy.

`Generator` may change its methods in any release, and has. `RandomState`'s are frozen.
"""

from typing import Any

import numpy as np

from .transitions import Ints


class Draws:
    """A run with nothing to draw is passed over, since versions differ on whether that uses up a number."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.RandomState(np.random.PCG64(seed))

    def binomial(self, tries: Ints, chances: Any) -> Ints:
        """The successes in each run, which has its own tries and chance."""
        drawn, live = np.zeros_like(tries), (tries > 0) & (chances > 0)
        if live.any():
            drawn[live] = self.random.binomial(tries[live].astype(np.int32), chances[live])  # a browser takes no wider
        return drawn

    def multinomial(self, counts: Ints, shares: Any) -> Ints:
        """A row for each run, with its count dealt among the shares."""
        drawn, live, deal = np.zeros((len(counts), len(shares)), np.int64), counts > 0, self.random.multinomial
        if live.any():
            drawn[live] = [deal(count, shares) for count in counts[live].tolist()]
        return drawn
