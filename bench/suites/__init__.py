"""The comparisons, in the order that they run and are reported."""

from . import codes, ladders, letters, numbers, options

SUITES = [
    numbers.run,
    ladders.one_ladder,
    ladders.many_ladders,
    letters.pairs,
    codes.pairs,
    letters.near,
    letters.clusters,
    codes.scaling,
    options.formats,
    options.options,
    options.skew,
    options.python_inputs,
]
