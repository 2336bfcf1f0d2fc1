"""Queries on codes, the nearest few, and long alignments."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import faiss
import hamhop
import hammingbird
import numpy as np
import pynear
import usearch.index
from inputs import Bytes, Inputs, flipped, random_codes, read, read_codes
from measure import HAMHOP, HERE, OUTPUT, WORK, Bench, Timing, call, process, scaled
from rapidfuzz.distance import Hamming
from rapidfuzz.process import cdist

TOP = 10
SAMPLE = 200
"""The queries that a slow peer is timed on. Its time is then scaled up."""


def top_sets(inputs: Inputs) -> Iterator[tuple[str, Callable[[], Bytes]]]:
    """The first 2,000 codes of each are the queries."""
    for count, bits in ((100_000, 64), (10**6, 64), (300_000, 128), (100_000, 256), (10**6, 256)):
        yield f"{count:,} uniform, {bits} bits", partial(random_codes, 2000 + count, bits)
    yield "200,000 uniform, 512 bits", partial(random_codes, 202_000, 512)
    yield "100,000 uniform, 1,024 bits", partial(random_codes, 102_000, 1024)
    for name, file in (("pHashes", "phash64"), ("PDQ hashes", "pdq256")):
        if path := inputs.real(f"fashion-{file}.hex.gz"):
            yield f"68,000 {name}", partial(read_codes, path)


def faiss_top(codes: Bytes, queries: Bytes, n: int, use_heap: bool) -> Any:
    index = faiss.IndexBinaryFlat(8 * codes.shape[1])
    index.use_heap = use_heap
    index.add(codes)
    return index.search(queries, n)[0]


def faiss_second(codes: Bytes, queries: Bytes, use_heap: bool) -> Any:
    return faiss_top(codes, queries, 2, use_heap)[:, 1].tolist()


def usearch_top(codes: Bytes, queries: Bytes) -> Any:
    return usearch.index.search(codes, queries, TOP, usearch.index.MetricKind.Hamming, exact=True)


def pynear_top(codes: Bytes, queries: Bytes) -> Any:
    index = pynear.VPTreeBinaryIndex()
    index.set(codes)
    return index.searchKNN(queries, TOP)[1]


def compare_top(bench: Bench, case: str, codes: Bytes, queries: Bytes) -> None:
    peers: dict[str, Callable[[Bytes], Any]] = {
        "faiss, heap": lambda some: faiss_top(codes, some, TOP, True),
        "faiss, counting": lambda some: faiss_top(codes, some, TOP, False),
        "usearch": lambda some: usearch_top(codes, some).distances,
    }
    # pynear's exact index is a tree, and building that for more codes takes longer than a scan.
    if len(codes) <= 100_000:
        peers["pynear"] = partial(pynear_top, codes)

    def time_peer(name: str, some: Bytes) -> Timing:
        return call(name, lambda: int(np.sum(peers[name](some))))

    trials = sorted((time_peer(name, queries[:SAMPLE]) for name in peers), key=lambda t: t.seconds)
    close = (trial.name for trial in trials if trial.seconds < 2 * trials[0].seconds)
    peer = min((time_peer(name, queries) for name in close), key=lambda timing: timing.seconds)
    ours = call("hamhop", lambda: int(hamhop.Index(codes).nearest(queries, TOP).distance.sum()))
    bench.add("top 10", case, ours, peer, 2.5)


def top(bench: Bench, inputs: Inputs) -> None:
    for name, make in top_sets(inputs):
        if bench.wants("top 10", case := f"2,000 queries, {name}"):
            codes = make()
            compare_top(bench, case, codes[2000:], codes[:2000])


def each_nearest(bench: Bench, inputs: Inputs) -> None:
    """The peers answer a sample, and hamhop all. The answers are compared on that sample."""

    def ours(items: Any, some: slice) -> Timing:
        return call("hamhop", lambda: hamhop.Index(items).nearest(n=1).distance[some, 0].tolist())

    path = inputs.real("cdr3-250k.txt.gz")
    if path and bench.wants("each one's nearest", case := "250,000 CDR3s"):
        items, some = np.array(read(path)), slice(None, None, 100)
        lengths = np.char.str_len(items)
        by_length = {n: items[lengths == n].tolist() for n in np.unique(lengths)}

        def second_nearest() -> list[int]:
            found = np.full(len(items[some]), -1)
            for length, others in by_length.items():
                if len(others) > 1 and (asked := lengths[some] == length).any():
                    table = cdist(
                        items[some][asked].tolist(),
                        others,
                        scorer=Hamming.distance,
                        dtype=np.uint8,
                        workers=-1,
                    )
                    found[asked] = np.partition(table, 1, axis=1)[:, 1]
            return list(found.tolist())

        peer = scaled(call("rapidfuzz", second_nearest), 100)
        bench.add("each one's nearest", case, ours(items.tolist(), some), peer, 50)
    for bits in (64, 256):
        case = f"a million hashes of {bits} bits, each within {bits // 16} of another"
        if bench.wants("each one's nearest", case):
            half = random_codes(500_000, bits)
            codes, some = np.r_[half, flipped(half, bits // 16)], slice(None, None, 500)
            sample = np.ascontiguousarray(codes[some])
            peers = (
                call("faiss", partial(faiss_second, codes, sample, heap)) for heap in (True, False)
            )
            peer = scaled(min(peers, key=lambda timing: timing.seconds), 500)
            bench.add("each one's nearest", case, ours(codes, some), peer, 50)


def compare_batch(bench: Bench, case: str, codes: Bytes, k: int) -> None:
    queries = flipped(codes[::5], 8)
    ways = [hammingbird.find_pairs_cross_bit]
    # Whole bytes make its chunks, where there are enough of them and each still has two.
    ways += [hammingbird.find_pairs_cross] * (2 * (k + 1) <= codes.shape[1])
    # With short chunks it compares a share of all pairs, so a sample of the queries is timed.
    every = 20 if 8 * codes.shape[1] < 12 * (k + 1) else 1
    some = np.ascontiguousarray(queries[::every])
    peers = (
        call("hammingbird", partial(lambda way: len(way(some, codes, k)), way)) for way in ways
    )
    peer = min(peers, key=lambda timing: timing.seconds)
    if every > 1:
        building = call("", lambda: len(ways[0](some[:1], codes, k))).seconds
        peer = scaled(peer, every, fixed=building)
    ours = call("hamhop", lambda: int((hamhop.Index(codes).near(queries, k).a % every == 0).sum()))
    bench.add("queries on codes", case, ours, peer, 3)


def compare_single(bench: Bench, case: str, codes: Bytes, k: int) -> None:
    queries, ours, theirs = (
        list(flipped(codes[:20_000], k)),
        hamhop.Index(codes),
        hammingbird.Index(codes.shape[1], k),
    )
    theirs.add_batch(codes)
    near, query = ours.near, theirs.query
    mine = call("hamhop", lambda: sum(len(near(row, k).b) for row in queries))
    peer = call("hammingbird", lambda: sum(len(query(row)) for row in queries))
    mine.seconds, peer.seconds = mine.seconds / len(queries), peer.seconds / len(queries)
    bench.add("one query, Python", case, mine, peer, 1)


def radius(bench: Bench, _: Inputs) -> None:
    for bits in (64, 256):
        for k in (2, 4, 8):
            case = f"200,000 among a million of {bits} bits, k={k}"
            if bench.wants("queries on codes", case):
                compare_batch(bench, case, random_codes(10**6, bits), k)
    for count, bits, k in ((100_000, 256, 2), (10**6, 256, 2), (10**6, 256, 8), (10**6, 64, 3)):
        if bench.wants("one query, Python", case := f"{count:,} codes of {bits} bits, k={k}"):
            compare_single(bench, case, random_codes(count, bits), k)


def hammingdist(path: Path, what: str, answer: Callable[[bytes], object]) -> Timing:
    peer = process(
        "hammingdist",
        [sys.executable, HERE / "hammingdist_peer.py", path, what, WORK / "theirs"],
        None,
    )
    peer.answer = answer((WORK / "theirs").read_bytes())
    return peer


def alignments(bench: Bench, inputs: Inputs) -> None:
    def command(count: int, *more: object) -> list[object]:
        return [HAMHOP, "pairs", inputs.genomes(count), "--wildcard", "N,-", "--id", "name", *more]

    for count, target in ((5_000, 5), (20_000, 20)):
        if bench.wants("alignments", case := f"pairs of {count:,} genomes, k=5"):
            ours = process("hamhop", command(count, "-k", 5, "--no-header"))
            peer = hammingdist(inputs.genomes(count, "-"), "5", lambda text: text.count(b"\n"))
            bench.add("alignments", case, ours, peer, target)
    if bench.wants("alignments", case := "the matrix of 5,000 genomes"):
        ours = process("hamhop", command(5_000, "--matrix", "--no-header"), None)
        cells = b"\t".join(row.split(b"\t", 1)[1] for row in OUTPUT.read_bytes().splitlines())
        ours.answer = int(np.fromstring(cells, np.int64, sep="\t").sum())
        peer = hammingdist(
            inputs.genomes(5_000, "-"),
            "matrix",
            lambda text: int(
                np.fromstring(text.strip().replace(b"\n", b","), np.int64, sep=",").sum()
            ),
        )
        bench.add("alignments", case, ours, peer, 2)
