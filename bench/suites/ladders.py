"""Ladders: one from a file, a million at once, one at a time in the library, and the diameter."""

import json
from pathlib import Path

import hamhop
import igraph
import networkit
from inputs import Inputs, read
from measure import HAMHOP, PEERS, Bench, Timing, call, process, self_timed

QUERIES = 1_000_000
SAMPLE = 5_000
CONNECTED = "ENABLE, largest component"


def one_ladder(bench: Bench, inputs: Inputs) -> None:
    english, french = inputs.words("american-english-huge"), inputs.words("french")
    for words, start, target in (
        (english, "cold", "warm"),
        (english, "chaos", "order"),
        (english, "atlases", "cabaret"),
        (english, "sleeting", "plopping"),
        (french, "manger", "dormir"),
    ):
        if bench.wants("one ladder", case := f"{start} to {target}, {len(read(words)):,} words"):
            ours = process("hamhop", [HAMHOP, "ladder", start, target, "--in", words])
            bench.add(
                "one ladder",
                case,
                ours,
                process("plain Rust", [PEERS, "ladder", start, target, words]),
                3,
            )


def many_ladders(bench: Bench, inputs: Inputs) -> None:
    for name, words in (
        ("Knuth's words", inputs.real("sgb-words.txt")),
        ("ENABLE", inputs.real("enable1.txt")),
        (CONNECTED, inputs.real("enable1.txt")),
        ("GB1", inputs.real("gb1.csv.gz", column=0, header=True)),
        ("French", inputs.words("french")),
    ):
        if words and any(
            bench.wants(suite, name) for suite in ("a million ladders", "one query", "diameter")
        ):
            compare(bench, inputs, name, words)


def compare(bench: Bench, inputs: Inputs, name: str, words: Path) -> None:
    items = read(words)
    index = hamhop.Index(items)
    pairs = index.pairs()
    edges = list(zip(pairs.a.tolist(), pairs.b.tolist(), strict=True))
    queries = inputs.ladder_queries(words, QUERIES, connected=name == CONNECTED)
    sample = inputs.derived(queries, "sample", lambda lines: lines[:SAMPLE])
    ends = [line.split("\t") for line in read(sample)]
    peer = networkit_query(items, edges, ends)

    def sample_total(output: bytes) -> int:
        steps = (row.split(b"\t")[2] for row in output.split(b"\n", SAMPLE)[:SAMPLE])
        return sum(int(count) + 1 for count in steps if count)

    ours = process(
        "hamhop",
        [HAMHOP, "ladder", "--queries", queries, "--in", words, "--no-header"],
        sample_total,
    )
    bench.add(
        "a million ladders", name, ours, Timing(peer.name, peer.seconds * QUERIES, peer.answer), 30
    )

    timings = self_timed([PEERS, "time-ladders", words, sample])
    bench.add("one query", f"{name}, Rust", timings["hamhop"], timings["pathfinding"], 4)
    bench.add("one query", f"{name}, Rust", timings["hamhop"], peer, 2)
    bench.add("one query", f"{name}, Rust, steps only", timings["steps"], timings["pathfinding"], 4)
    ours = call(
        "hamhop", lambda: sum(len(index.ladder(start, target) or ()) for start, target in ends)
    )
    ours.seconds /= len(ends)
    bench.add("one query", f"{name}, Python", ours, peer, 2)

    # On GB1, igraph would take hours.
    if name not in ("GB1", CONNECTED) and bench.wants("diameter", name):
        command = [HAMHOP, "stats", words, "--diameter", "--format", "json"]
        ours = process("hamhop", command, lambda output: json.loads(output)["diameter"])
        bench.add(
            "diameter", name, ours, call("igraph", igraph.Graph(len(items), edges).diameter), 30
        )


def networkit_query(
    items: list[str], edges: list[tuple[int, int]], ends: list[list[str]]
) -> Timing:
    """The time of one query on a ready graph, and the items on all the ladders."""
    graph = networkit.Graph(len(items))
    for a, b in edges:
        graph.addEdge(a, b)
    numbers = {item: number for number, item in enumerate(items)}
    queries = [(numbers[start], numbers[target]) for start, target in ends]

    def total() -> int:
        found = 0
        for start, target in queries:
            # A search that is reused gives wrong distances.
            search = networkit.distance.BidirectionalBFS(graph, start, target, False)
            search.run()
            steps = search.getDistance()
            found += int(steps) + 1 if steps < len(items) else 0
        return found

    timing = call("NetworKit", total)
    timing.seconds /= len(ends)
    return timing
