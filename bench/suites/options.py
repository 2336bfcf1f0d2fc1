"""hamhop against itself: what formats, options and skewed data cost beside the plain path."""

import json
import random
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import hamhop
import numpy as np
import pandas
import polars
import pyarrow
from inputs import Inputs, read, spelled
from measure import HAMHOP, WORK, Bench, Command, call, count_lines, process

LIMIT = 1 / 4
HANGUL = str.maketrans("ACGT", "가나다라")


def compare(
    bench: Bench, suite: str, plain: Command, cases: Mapping[str, Command], same: bool = False
) -> None:
    """Times each case beside `plain`. If they are the `same` question, their answers must agree."""
    answer, base = count_lines if same else None, None
    for case, command in cases.items():
        if bench.wants(suite, case):
            base = base or process("plain", [HAMHOP, *plain], answer)
            bench.add(suite, case, process("hamhop", [HAMHOP, *command], answer), base, LIMIT)


def table(reads: list[str]) -> Iterator[str]:
    yield "id,read,count,few,many"
    for row, read_ in enumerate(reads):
        yield f"r{row},{read_},{1 + row % 7},s{row % 3},c{row // 2}"


def objects(reads: list[str]) -> Iterable[str]:
    return (json.dumps({"id": row, "read": read_}) for row, read_ in enumerate(reads))


def counted(reads: list[str]) -> Iterable[str]:
    return (f"{1 + row % 99:7} {read_}" for row, read_ in enumerate(reads))


def tagged(reads: list[str]) -> Iterable[str]:
    return (f"r{row}_{read_}" for row, read_ in enumerate(reads))


def formats(bench: Bench, inputs: Inputs) -> None:
    reads = inputs.reads(500_000, 20)
    qualities = random.Random(1)

    def fastq(reads: list[str]) -> Iterable[str]:
        return (
            f"@r{n}\n{read_}\n+\n{''.join(qualities.choices('FFFFFFF:,', k=20))}"
            for n, read_ in enumerate(reads)
        )

    def pairs(*words: object) -> Command:
        return ["pairs", "--no-header", *words]

    cases = {
        "CSV": pairs(inputs.derived(reads, "table.csv", table), "--column", "read"),
        "gzipped FASTQ": pairs(inputs.derived(reads, "fastq.gz", fastq)),
        "FASTA": pairs(inputs.derived(reads, "fasta", lambda reads: (f">r\n{r}" for r in reads))),
        "a JSON array": pairs(inputs.derived(reads, "json", lambda reads: [json.dumps(reads)])),
        "JSON Lines": pairs(inputs.derived(reads, "jsonl", objects), "--column", "read"),
        "a JSON object": pairs(
            inputs.derived(reads, "object", lambda reads: [json.dumps(dict(enumerate(reads)))])
        ),
        "columns between spaces": pairs(inputs.derived(reads, "spaced", counted), "--column", 2),
        "--extract": pairs(inputs.derived(reads, "tagged", tagged), "--extract", "_(.*)"),
        "--slice": pairs(reads, "--slice", "1-20"),
        "Hangul": pairs(
            inputs.derived(reads, "hangul", lambda reads: (r.translate(HANGUL) for r in reads))
        ),
        "JSON output": pairs(reads, "--format", "json"),
    }
    compare(
        bench,
        "formats",
        pairs(reads),
        {f"pairs of 500,000 reads, {name}": c for name, c in cases.items()},
        True,
    )


def options(bench: Bench, inputs: Inputs) -> None:
    def each(name: str, plain: Command, *added: str) -> None:
        cases = {
            f"{name} {more}": [*plain, *more.replace("FILE", str(WORK / "picture")).split()]
            for more in added
        }
        compare(bench, "options", plain, cases)

    reads = inputs.reads(500_000, 20)
    csv = [inputs.derived(reads, "table.csv", table), "--column", "read"]
    each(
        "pairs",
        ["pairs", *csv],
        "--id id",
        "--unique",
        "--count",
        "--group-by few",
        "--group-by many",
        "-k 10%",
        "--wildcard N",
        "--group-by few --group-extract s(.)",
    )
    each(
        "clusters",
        ["clusters", *csv],
        "--method directional --counts count",
        "--method greedy",
        "--group-by few,many",
        "--format json",
    )
    compare(bench, "options", ["clusters", *csv], {"dedupe": ["dedupe", *csv]})
    halves = inputs.derived(reads, "halves", lambda reads: (f"{r[:10]},{r[10:]}" for r in reads))
    tokens = inputs.derived(reads, "tokens", lambda reads: map(" ".join, reads))
    positions: dict[str, Command] = {
        "pairs of two parts": ["pairs", halves, "--column", "1,2"],
        "pairs --unit token": ["pairs", tokens, "--column", "1..", "--unit", "token"],
    }
    compare(bench, "options", ["pairs", *csv], positions)
    each(
        "near",
        ["near", "--queries", reads, "--in", inputs.uniform(125_000, 20)],
        "--best",
        "--count",
        "--rows",
        "--all-columns",
    )
    each("Korean pairs", ["pairs", inputs.korean(), "--count"], "--unit jamo")
    each("stats", ["stats", "--english"], "--diameter")
    each("puzzle", ["puzzle"], "-n 100", "--unique", "--steps 12")
    each(
        "ladder",
        ["ladder", "chaos", "order"],
        "--all",
        "--count",
        "--svg FILE",
        "--resize",
        "-k 2",
        "--avoid choos",
        "--format dot",
    )
    each("ladder", ["ladder", "poor", "rich"], "--common")
    if gb1 := inputs.real("gb1.csv.gz"):
        climb = ["ladder", "VDGV", "FWAA", "--in", gb1, "--column", "sequences"]
        each("ladder on GB1", climb, "--score fitness --uphill", "--score fitness --min-score 1")
    french = inputs.words("french")
    many = ["ladder", "--queries", inputs.ladder_queries(french, 1_000_000), "--in", french]
    each("ladder --queries", many, "--avoid manger", "--format json")

    numbers = inputs.numbers(2_000_000)
    for case, source in (
        (
            "next on a JSON array",
            inputs.derived(numbers, "json", lambda lines: [f"[{', '.join(lines)}]"]),
        ),
        (
            "next on hex numbers",
            inputs.derived(numbers, "hex", lambda lines: (hex(int(n)) for n in lines)),
        ),
    ):
        if bench.wants("options", case):
            ours, plain = (
                process("plain", [HAMHOP, "next"], stdin=path) for path in (source, numbers)
            )
            bench.add("options", case, ours, plain, LIMIT)


def skew(bench: Bench, inputs: Inputs) -> None:
    """Each case is timed beside as many uniform items of the same length."""

    def each(case: str, count: int, length: int, skewed: object, *words: object) -> None:
        compare(
            bench,
            "skew",
            [words[0], inputs.uniform(count, length), *words[1:]],
            {case: [words[0], skewed, *words[1:]]},
        )

    def variants() -> bytes:
        rows, random = np.zeros((100_000, 300), np.uint8), np.random.default_rng(3)
        for _ in range(4):
            rows[np.arange(len(rows)), random.integers(300, size=len(rows))] = random.integers(
                1, 4, len(rows)
            )
        return spelled(rows, "ACGT")

    equal = inputs.file("equal", lambda: b"ACGTACGTACGTACGTACGT\n" * 10**6)
    each("a million equal reads, pairs --count", 10**6, 20, equal, "pairs", "--count")
    flanked = inputs.derived(
        inputs.uniform(200_000, 20),
        "flanked",
        lambda reads: (f"{'AC' * 20}{r}{'GT' * 20}" for r in reads),
    )
    each("80 shared letters of 100, k=2", 200_000, 100, flanked, "pairs", "-k2", "--count")
    each(
        "300 letters, four from one parent, k=2",
        100_000,
        300,
        inputs.file("variants", variants),
        "pairs",
        "-k2",
        "--count",
    )
    dense = inputs.file(
        "dense",
        lambda: spelled(
            (np.arange(4**10)[:, None] >> np.arange(0, 20, 2) & 3).astype(np.uint8), "ACGT"
        ),
    )
    each("all 4^10 ten-mers, clusters", 4**10, 10, dense, "clusters")
    for count, length in ((20_000, 1_000), (1_000, 30_000)):
        long = inputs.reads(count, length)
        each(
            f"{count:,} reads of {length:,} letters, k=10",
            count,
            length,
            long,
            "pairs",
            "-k10",
            "--count",
        )
    if bench.wants("skew", case := "one ladder among all 4^10 ten-mers"):
        ours = process("hamhop", [HAMHOP, "ladder", "A" * 10, "T" * 10, "--in", dense], None)
        bench.add(
            "skew",
            case,
            ours,
            process("pairs --count", [HAMHOP, "pairs", dense, "--count"], None),
            1,
        )


def count_pairs(items: Any) -> int:
    return len(hamhop.Index(items).pairs())


def python_inputs(bench: Bench, inputs: Inputs) -> None:
    reads = read(inputs.reads(500_000, 20))
    for name, make in (
        ("numpy", np.array),
        ("pandas", pandas.Series),
        ("polars", polars.Series),
        ("Arrow", pyarrow.array),
    ):
        if bench.wants("formats", case := f"Python, pairs of 500,000 reads, from {name}"):
            ours = call("hamhop", partial(count_pairs, make(reads)))
            plain = call("a list", partial(count_pairs, reads))
            bench.add("formats", case, ours, plain, LIMIT)
