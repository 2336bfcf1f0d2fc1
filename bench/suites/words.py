"""The built-in words: what a ladder, one that resizes, and a sheet of puzzles take to appear."""

from inputs import Inputs
from measure import HAMHOP, Bench, process

SUITE = "built-in words"


def start_up(bench: Bench, _: Inputs) -> None:
    ladder = "ladder cold warm"
    # Each command with the one that it is measured by, and how many times as long it may take.
    for case, base, limit in (
        (ladder, "next 7", 2),
        (f"{ladder} --resize", ladder, 3),
        ("puzzle -n 20", ladder, 10),
        ("hint --to warm cold bold --reveal word", ladder, 2),
    ):
        if bench.wants(SUITE, case):
            ours = process("hamhop", [HAMHOP, *case.split()], None)
            bench.add(SUITE, case, ours, process(base, [HAMHOP, *base.split()], None), 1 / limit)
