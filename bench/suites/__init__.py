"""The comparisons, in the order that they run and are reported."""

from . import codes, ladders, letters, numbers, options, words

SUITES = [
    numbers.run,
    ladders.one_ladder,
    ladders.many_ladders,
    words.start_up,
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
