"""The cases that every front end shares, through Python."""

import json
from pathlib import Path

import hamhop
import pytest

FILES = sorted((Path(__file__).parents[2] / "tests/cases").glob("*.json"))
CASES = [case for path in FILES for case in json.loads(path.read_text("utf-8"))]
INDEX_OPTIONS = (
    "kind",
    "width",
    "case_sensitive",
    "unit",
    "scores",
    "wildcards",
    "parts",
    "missing",
    "slice",
    "extract",
)


def listed(array):
    return [None if value == -1 else value for value in array.tolist()]


def rows(*columns):
    return [list(row) for row in zip(*columns, strict=True)]


def answer(name, ask, items=None, queries=(), k="1", answer=None, refused=None, **options):
    spelling = {key: options.pop(key) for key in INDEX_OPTIONS if key in options}
    if "groups" in options:
        options["groups"] = list(zip(*options["groups"], strict=True))
    if ask == "distance":
        return hamhop.distance(*queries, **spelling)
    if ask == "ladder" and items is None:
        return hamhop.ladder(*queries, **options)
    index = hamhop.Index.english() if items is None else hamhop.Index(items, **spelling)
    match ask:
        case "pairs" | "near":
            pairs = index.near(queries, k, **options) if queries else index.pairs(k, **options)
            return rows(*map(listed, pairs.to_dict().values()))
        case "nearest":
            found = index.nearest(queries, k=k, **options)
            places = zip(*(found.item >= 0).nonzero(), strict=True)
            return [[place[0], found.item[place], found.distance[place]] for place in places]
        case "dedupe":
            return index.dedupe(k, **options).tolist()
        case "count_near":
            return listed(index.count_near(queries, k, **options))
        case "best":
            best = index.best(queries, k, **options)
            return rows(listed(best.item), listed(best.distance), best.status.tolist())
        case "clusters":
            return listed(index.clusters(k, **options))
        case "ladder":
            return index.ladder(*queries, k=int(k), **options)
        case "explain":
            search = index.explain(*queries, **options)
            return search.from_start + search.to_target
        case "hint":
            hint = index.hint(queries, options.pop("to"), **options)
            fields = {key: value for key, value in vars(hint).items() if value is not None}
            return {**fields, "lost": [list(loss) for loss in hint.lost]}
        case "puzzles":
            return index.puzzles(**options)
    raise AssertionError(f"no runner for {ask}")


def test_there_are_cases():
    assert len(CASES) > 20


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    if "refused" in case:
        with pytest.raises(ValueError, match=case["refused"]):
            answer(**case)
    else:
        assert answer(**case) == case["answer"]
