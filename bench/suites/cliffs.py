"""Queries that could fall off a cliff, each beside a milder case that it should stay close to."""

import itertools
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import hamhop
from inputs import Inputs, flipped, random_codes, read
from measure import HAMHOP, Bench, Timing, call, process


def count_near(codes: Path, k: int, queries: int) -> Timing:
    with codes.open() as lines:
        first = [line.strip() for line in itertools.islice(lines, queries)]
    command = [HAMHOP, "near", *first, "--in", codes, "--as=hex", "--count", "-k", k]
    return process(f"{queries} queries", command, None)


def few_queries(bench: Bench, inputs: Inputs) -> None:
    """More queries may cost more in proportion, and never twice that."""
    for count, bits, k, queries in ((10**7, 64, 7, 100), (10**6, 256, 31, 200)):
        if bench.wants("cliffs", case := f"{queries} queries among {count:,} codes, k={k}"):
            near = partial(count_near, inputs.codes(count, bits), k)
            bench.add("cliffs", case, near(queries), near(60), 60 / queries / 2)


def time_to_stop(work: Callable[[], object]) -> Timing:
    """The longest wait for Ctrl-C, at several moments of the work."""
    waits = [0.0]
    for delay in (0.02, 0.05, 0.1, 0.2, 0.4):
        timer = threading.Timer(delay, signal.raise_signal, [signal.SIGINT])
        start = time.perf_counter()
        with suppress(KeyboardInterrupt):
            timer.start()
            work()
            timer.join()
        waits.append(time.perf_counter() - start - delay)
    return Timing("hamhop", max(waits))


def run(bench: Bench, inputs: Inputs) -> None:
    few_queries(bench, inputs)
    path = inputs.real("cdr3-250k.txt.gz")
    if path and bench.wants("cliffs", case := "near --best -k 6, CDR3s against themselves"):
        best = [HAMHOP, "near", "--best", "--queries", path, "--in", path, "-k"]
        bench.add(
            "cliffs", case, process("", [*best, 6], hash), process("k=1", [*best, 1], hash), 1 / 2
        )
    if bench.wants("cliffs", case := "single queries that cycle through four radii"):
        codes = random_codes(500_000, 64)
        index, queries = hamhop.Index(codes), list(flipped(codes[:20_000], 2))

        def ask(*radii: int) -> None:
            for query, k in zip(queries, itertools.cycle(radii)):
                index.near(query, k)

        bench.add(
            "cliffs", case, call("", partial(ask, 1, 2, 3, 4)), call("k=3", partial(ask, 3)), 1 / 3
        )
    limit = Timing("the limit", 0.3)
    if bench.wants("cliffs", case := "Ctrl-C in near, three million codes of 512 bits"):
        codes = random_codes(3 * 10**6, 512)
        work = partial(hamhop.Index(codes).near, codes[:100_000], 150)
        bench.add("cliffs", case, time_to_stop(work), limit, 1)
    if bench.wants("cliffs", case := "Ctrl-C in near, 3,000 genomes"):
        genomes = read(inputs.genomes(5_000))[1:6000:2]
        work = partial(hamhop.Index(genomes, wildcards=["N", "-"]).near, genomes * 5, 20)
        bench.add("cliffs", case, time_to_stop(work), limit, 1)
    for bits, k in ((64, 3), (64, 8), (256, 31)):
        path = inputs.real(f"fashion-{'phash' if bits == 64 else 'pdq'}{bits}.hex.gz")
        if path and bench.wants("cliffs", case := f"dedupe, 70,000 hashes of {bits} bits, k={k}"):
            dedupe, clusters = (
                process(name, [HAMHOP, name, path, "--as=hex", "-k", k], None)
                for name in ("dedupe", "clusters")
            )
            bench.add("cliffs", case, dedupe, clusters, 1 / 2)
    if bench.wants("cliffs", case := "dedupe of a million reads, k=2"):
        reads = inputs.reads(10**6, 20)
        dedupe, clusters = (
            process(name, [HAMHOP, name, reads, "-k2"], None) for name in ("dedupe", "clusters")
        )
        bench.add("cliffs", case, dedupe, clusters, 1 / 2)
