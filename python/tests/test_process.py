"""How the package behaves in a process: threads, signals, forks, memory, and the command."""

import doctest
import io
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import hamhop
import numpy as np
import pandas as pd
import pytest

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and memory limits")


@pytest.fixture(scope="module")
def large():
    """At k=20 this takes minutes."""
    return hamhop.Index(np.random.default_rng(0).integers(2**63, size=2_000_000))


def test_ctrl_c_stops_long_work_while_other_threads_run(large):
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        large.count_pairs(20)
    assert large.count_pairs(0) == 0


def test_progress_is_told_and_may_stop_the_work(large, capsys):
    told = []

    def progress(done):
        told.append(done)
        if len(told) == 3:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        large.count_pairs(20, progress=progress)
    assert told == sorted(told) and 0 <= told[0] <= told[-1] < 1
    large.count_pairs(0, progress=True)
    assert capsys.readouterr().err.endswith("100%\n")


@linux
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing_after_threads_have_run(method):
    index = hamhop.Index.english()
    expected = index.count_pairs()
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(hamhop.Index.count_pairs, [index] * 2).get(60) == [expected] * 2


@linux
def test_a_result_too_large_for_memory_raises_and_comes_in_batches():
    script = """
import resource, hamhop
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
index = hamhop.Index(["same"] * 1_000_000, threads=2)
try:
    index.pairs(threads=2)
except MemoryError:
    print(len(next(index.pair_batches(size=5, threads=2))))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "5\n"


@linux
@pytest.mark.parametrize(
    "items",
    ["np.arange(100_000), width=1_000_000", "np.arange(70_000_000)", "['a' * 10**6] * 3000"],
)
def test_an_index_too_large_for_memory_raises(items):
    script = f"""
import resource, hamhop, numpy as np
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
try:
    hamhop.Index({items}, threads=2)
except MemoryError as error:
    print(error)
"""
    assert "MB more were needed" in subprocess.check_output(
        [sys.executable, "-c", script], text=True
    )


def holds_in_a_forked_child(check):
    child = os.fork()
    if child == 0:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(60)
        try:
            os._exit(0 if check() else 1)
        finally:
            os._exit(2)
    return os.waitpid(child, 0)[1] == 0


@linux
def test_a_child_forked_while_another_thread_makes_tables():
    codes = np.random.default_rng(1).integers(2**63, size=300_000)
    index, forked = hamhop.Index(codes), threading.Event()

    def search():
        while not forked.is_set():
            for k in range(1, 6):
                index.count_near(codes[:5000], k)

    def check():
        return all(index.best(codes[:200], k).item.tolist() == [*range(200)] for k in range(1, 6))

    thread = threading.Thread(target=search)
    thread.start()
    results = [holds_in_a_forked_child(check) for _ in range(4)]
    forked.set()
    thread.join()
    assert all(results)


@linux
def test_a_forked_child_goes_on_with_batches():
    index = hamhop.Index(np.arange(2**16))
    batches = index.pair_batches(k=2, size=1000)
    left = index.count_pairs(2) - len(next(batches))
    assert holds_in_a_forked_child(lambda: sum(map(len, batches)) == left)
    assert sum(map(len, batches)) == left


def test_the_command_is_installed_and_pandas_reads_its_tables():
    command = Path(sys.executable).with_name("hamhop")
    table = subprocess.check_output([command, "clusters"], input=b'["a\\tb", "\\"q", "x\\ny"]')
    assert pd.read_csv(io.BytesIO(table), sep="\t")["item"].tolist() == ["a\tb", '"q', "x\ny"]
    assert subprocess.run([command, "prev", "0"], capture_output=True).returncode == 1


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_in_the_manual(page):
    text = (Path(__file__).parents[2] / page).read_text("utf-8").replace("```", "")
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    )
    assert result.attempted and not result.failed


@pytest.mark.parametrize("module", [hamhop, hamhop._index, hamhop._numbers])
def test_the_examples_in_the_docstrings(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed
