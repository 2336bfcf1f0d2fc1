"""Exact Hamming distance: next numbers, word ladders, neighbours, pairs and clusters.

>>> import hamhop
>>> hamhop.next_within(7)
11
>>> hamhop.ladder("cold", "warm")
['cold', 'cord', 'card', 'ward', 'warm']
>>> len(hamhop.Index(["ACGT", "ACGA", "TTTT"]).pairs(k=1))
1
"""

from ._index import Index, distance, hint, ladder
from ._native import VERSION as __version__
from ._native import IllegalMove, Pairs
from ._numbers import next_within, prev_within
from ._results import Best, Explanation, Hint, Ladders, Nearest

__all__ = [
    "Best",
    "Explanation",
    "Hint",
    "IllegalMove",
    "Index",
    "Ladders",
    "Nearest",
    "Pairs",
    "__version__",
    "distance",
    "hint",
    "ladder",
    "next_within",
    "prev_within",
]
