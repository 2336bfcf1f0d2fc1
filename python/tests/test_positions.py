"""Tokens, parts and wildcards, and the questions that choose among neighbours."""

import pickle

import hamhop
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hamhop import Index
from test_index import triples

PROFILES = np.random.default_rng(1).integers(4, size=(40, 6)) * 111
DIFFER = (PROFILES[:, None] != PROFILES) & (PROFILES[:, None] != 0) & (PROFILES != 0)
DISTANCES = DIFFER.sum(axis=2)
FRAME = pd.DataFrame(PROFILES, columns=list("abcdef"))


@pytest.mark.parametrize(
    "items",
    [
        PROFILES,
        PROFILES.astype(str),
        PROFILES.tolist(),
        list(PROFILES),
        [" ".join(map(str, row)) for row in PROFILES],
        FRAME,
        FRAME.replace(0, np.nan),
        pl.DataFrame(PROFILES, orient="row"),
        pl.Series(PROFILES.tolist()),
        pa.table(FRAME),
        pa.array(PROFILES.tolist()),
    ],
)
def test_tokens_from_any_table(items):
    index = Index(items, unit="token", wildcards=[0])
    assert (index.matrix() == DISTANCES).all()
    assert (index.count_equal(items) == (DISTANCES == 0).sum(axis=1)).all()


def test_nearest_equals_brute_force():
    index = Index(PROFILES, unit="token", wildcards=["0"])
    found = index.nearest(PROFILES, n=45)
    assert (found.item[:, :40] == DISTANCES.argsort(kind="stable")).all()
    assert (found.distance[:, :40] == np.sort(DISTANCES)).all()
    assert (found.item[:, 40:] == -1).all() and (found.distance[:, 40:] == -1).all()
    others = DISTANCES + 9 * np.eye(40, dtype=int)
    assert (index.nearest().item[:, 0] == others.argmin(axis=1)).all()
    assert index.nearest(PROFILES[7], n=3).item.shape == (1, 3)
    assert Index(["aa", None, "bb"]).nearest(k=1).item.tolist() == [[-1]] * 3


def test_dedupe_covers_and_separates():
    kept = Index(PROFILES, unit="token", wildcards=["0"]).dedupe(k=1)
    assert 1 < len(kept) < 40 and (DISTANCES[:, kept].min(axis=1) <= 1).all()
    assert (DISTANCES[np.ix_(kept, kept)] <= 1).sum() == len(kept)
    earlier = Index(PROFILES[:20], unit="token", wildcards=["0"]).dedupe(k=1)
    assert earlier.tolist() == kept[kept < 20].tolist()


@pytest.mark.parametrize("table", [list, np.array, pd.DataFrame])
def test_parts(table):
    index = Index(table([("AACC", "GG"), ("AACT", "GA"), ("AACC", "TT")]))
    assert triples(index.pairs((1, 1))) == [(0, 1, 2)]
    assert triples(index.pairs("0,2")) == [(0, 2, 2)]
    assert index.best(("AACC", "TA"), (0, 1)).item.tolist() == [2]
    assert index.best(index.items()).item.tolist() == [0, 1, 2]


def test_queries_in_groups():
    index, groups = Index(["aa", "aa", "ab"]), ["x", "y", "x"]
    near = index.near(["aa", "aa", "aa"], groups=groups, query_groups=["y", "z", None])
    assert triples(near) == [(0, 1, 0)]
    assert index.nearest(groups=groups).item.tolist() == [[2], [-1], [0]]
    with pytest.raises(ValueError, match="query_groups"):
        index.near(["aa"], groups=groups)


def test_tokens_in_ladders_and_distances():
    index = Index([["B", "AE1", "T"], ["B", "UW1", "T"]], unit="token")
    assert index.ladder(["CH", "AE1", "T"], "B UW1 T") == ["CH AE1 T", "B AE1 T", "B UW1 T"]
    assert index.nearest(["M", "UW1", "T"]).item.tolist() == [[1]]
    assert Index(["AA", "B"], unit="token").nearest(["B", "AA"]).item.tolist() == [[1], [0]]
    assert hamhop.distance([1, 22, 0], [1, 23, 5], unit="token", wildcards=[0]) == 1


@pytest.mark.parametrize(
    ("index", "k"),
    [
        (Index(PROFILES, unit="token", wildcards=[0]), 2),
        (Index([("AC", "GN"), ("AC", "None"), ("AT", "GG")], wildcards=["N"]), (1, 0)),
        (Index(["x:NA", "x:NC", "NA"], extract=":(.*)", missing=["NA"]), 1),
        (Index(["kbdYSiJlsfU=", None, "kbdYQiptuf0="], kind="base64"), 5),
    ],
)
def test_pickles(index, k):
    copy = pickle.loads(pickle.dumps(index))
    assert copy.items() == index.items()
    assert triples(copy.pairs(k)) == triples(index.pairs(k)) != []
    assert triples(copy.near(index.items(), k)) == triples(index.near(index.items(), k))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Index(PROFILES), ValueError, "unit='token'"),
        (lambda: Index(FRAME), TypeError, "unit='token'"),
        (lambda: Index(["AN"], wildcards="N,-"), TypeError, "list"),
        (lambda: Index([1], wildcards=["N"]), ValueError, "wildcard"),
        (lambda: Index(["AN"], wildcards=["N"]).ladder("AN", "AN"), ValueError, "wildcard"),
        (lambda: Index([("A", "C"), ("A",)]), ValueError, "position 1.*2 parts"),
        (lambda: Index(["A+C"]).pairs((1, 1)), ValueError, "parts"),
        (lambda: Index(["a"]).dedupe(counts=[1]), ValueError, "counts"),
        (lambda: Index(["a"]).nearest(n=0), ValueError, "n must"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_frames_with_the_same_headings_are_matched_by_name(frame):
    index = Index(frame({"x": [1], "y": [2]}), unit="token")
    for same in (index, pickle.loads(pickle.dumps(index))):
        assert same.nearest(frame({"y": [2], "x": [1]})).distance.tolist() == [[0]]
    groups, swapped = frame({"v": ["V1"], "j": ["J2"]}), frame({"j": ["J2"], "v": ["V1"]})
    assert len(Index(["cat"]).near(["cot"], groups=groups, query_groups=swapped)) == 1
