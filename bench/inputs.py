"""The files that are timed: generated from fixed seeds, from Debian, or from the user's folder."""

import gzip
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from measure import WORK
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
AMINO_ACIDS = "ACDEFGHIKLMNPQRSTVWY"


def joined(lines: Iterable[object]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def read(path: Path) -> list[str]:
    return path.read_text("utf-8").splitlines()


def read_codes(path: Path) -> Bytes:
    lines = read(path)
    return np.frombuffer(bytes.fromhex("".join(lines)), np.uint8).reshape(len(lines), -1)


def spelled(rows: Bytes, alphabet: str) -> bytes:
    """Rows of letter numbers as lines of text."""
    letters = np.frombuffer(alphabet.encode(), np.uint8)[rows]
    return np.pad(letters, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()


def mutated(rows: Bytes, letters: int, rounds: int, random: np.random.Generator) -> Bytes:
    """`rows` with `rounds` chances each, of one half, that one letter changes."""
    rows = rows.copy()
    for _ in range(rounds):
        hit = np.flatnonzero(random.random(len(rows)) < 0.5)
        at = random.integers(rows.shape[1], size=len(hit))
        rows[hit, at] = (rows[hit, at] + random.integers(1, letters, len(hit))) % letters
    return rows


def random_rows(count: int, length: int, letters: int) -> Bytes:
    return np.random.default_rng(length).integers(letters, size=(count, length), dtype=np.uint8)


def random_codes(count: int, bits: int) -> Bytes:
    return np.random.default_rng(bits).integers(256, size=(count, bits // 8), dtype=np.uint8)


def flipped(codes: Bytes, most: int) -> Bytes:
    """`codes` with 1 to `most` random flips of a bit in each."""
    random, codes = np.random.default_rng(most), codes.copy()
    flips = random.integers(1, most + 1, len(codes))
    for done in range(most):
        hit = np.flatnonzero(flips > done)
        bit = random.integers(8 * codes.shape[1], size=len(hit))
        codes[hit, bit // 8] ^= (1 << bit % 8).astype(np.uint8)
    return codes


class Inputs:
    def __init__(self, data: Path | None, huge: bool) -> None:
        self.data = data
        self.huge = huge

    def file(self, name: str, make: Callable[[], bytes]) -> Path:
        """The input called `name`, which is made on first use."""
        path = WORK / "inputs" / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(make())
        return path

    def real(self, name: str, column: int | None = None, header: bool = False) -> Path | None:
        """A real set, unpacked and cut down to one `column`, if the user has it."""
        if not self.data or not (source := self.data / name).exists():
            return None

        def make() -> bytes:
            text = (
                gzip.decompress(source.read_bytes())
                if name.endswith(".gz")
                else source.read_bytes()
            )
            lines = text.decode().splitlines()[header:]
            return joined(line if column is None else line.split(",")[column] for line in lines)

        return self.file(f"{name.removesuffix('.gz')}.{column}", make)

    def words(self, dictionary: str, ascii_only: bool = True) -> Path:
        """The words in small letters of one of Debian's dictionaries."""

        def make() -> bytes:
            words = (word for word in read(Path("/usr/share/dict") / dictionary) if word.isalpha())
            if dictionary.startswith("american"):
                words = (word for word in words if word.islower())
            return joined(
                sorted({word.lower() for word in words if word.isascii() or not ascii_only})
            )

        return self.file(f"{dictionary}-{ascii_only}", make)

    def korean(self) -> Path:
        def make() -> bytes:
            lines = read(Path("/usr/share/hunspell/ko.dic"))[1:]
            return joined(
                sorted({unicodedata.normalize("NFC", line.split("/")[0]) for line in lines})
            )

        return self.file("korean", make)

    def reads(self, count: int, length: int, alphabet: str = "ACGT", errors: int = 2) -> Path:
        """Noisy copies of random sequences, about four of each, as a sequencer gives them."""

        def make() -> bytes:
            random = np.random.default_rng(count)
            rows = random_rows(count // 4, length, len(alphabet))[
                random.integers(count // 4, size=count)
            ]
            return spelled(mutated(rows, len(alphabet), errors, random), alphabet)

        return self.file(f"reads-{count}-{length}-{len(alphabet)}-{errors}", make)

    def uniform(self, count: int, length: int, alphabet: str = "ACGT") -> Path:
        name = f"uniform-{count}-{length}-{len(alphabet)}"
        return self.file(name, lambda: spelled(random_rows(count, length, len(alphabet)), alphabet))

    def codes(self, count: int, bits: int) -> Path:
        """Uniform codes in hex. One in a hundred is a near copy of another."""

        def make() -> bytes:
            rows = random_rows(count, bits // 4, 16)
            copies = count // 100
            rows[-copies:] = mutated(rows[:copies], 16, 2, np.random.default_rng(count))
            return spelled(rows, "0123456789abcdef")

        return self.file(f"codes-{count}-{bits}", make)

    def genomes(self, count: int, unknown: str = "N") -> Path:
        """An outbreak as aligned FASTA. Each genome has about two changes from one in the later
        half of those before it, gaps at both ends, and about two amplicons that were not read."""

        def make() -> bytes:
            random, length, amplicon = np.random.default_rng(count), 29_903, 300
            rows = np.tile(random_rows(1, length, 4), (count, 1))
            for child in range(1, count):
                rows[child] = rows[random.integers(child // 2, child)]
                at = random.integers(length, size=random.poisson(2))
                rows[child, at] = (rows[child, at] + random.integers(1, 4, len(at))) % 4
            for row in rows:
                row[: random.integers(60)] = row[-random.integers(1, 80) :] = 5
                for lost in random.integers(length // amplicon, size=random.poisson(2)):
                    row[lost * amplicon : (lost + 1) * amplicon] = 4
            lines = spelled(rows, f"ACGT{unknown}-").splitlines()
            return b"".join(b">s%d\n%s\n" % (number, line) for number, line in enumerate(lines))

        return self.file(f"genomes-{count}-{unknown}.fasta", make)

    def numbers(self, count: int) -> Path:
        """Numbers with every bit length up to 63 equally often."""

        def make() -> bytes:
            random = np.random.default_rng(count)
            return joined(
                (random.integers(2**63, size=count) >> random.integers(63, size=count)).tolist()
            )

        return self.file(f"numbers-{count}", make)

    def ladder_queries(self, words: Path, count: int, connected: bool = False) -> Path:
        """Random pairs of words of equal length: in the largest component, or just not alone."""

        def make() -> bytes:
            import hamhop

            items = np.array(read(words))
            labels = hamhop.Index(items).clusters()
            sizes = np.bincount(labels)
            items = items[labels == sizes.argmax() if connected else sizes[labels] > 1]
            random, lengths = np.random.default_rng(1), np.char.str_len(items)
            starts = random.integers(len(items), size=count)
            targets = np.empty_like(starts)
            for length in np.unique(lengths):
                places = lengths[starts] == length
                targets[places] = random.choice(np.flatnonzero(lengths == length), places.sum())
            return joined(map("\t".join, zip(items[starts], items[targets], strict=True)))

        return self.file(f"{words.name}-queries-{count}-{connected}", make)

    def derived(self, source: Path, name: str, make: Callable[[list[str]], Iterable[Any]]) -> Path:
        """The lines that `make` gives for those of `source`, packed if `name` ends in .gz."""
        pack: Callable[[bytes], bytes] = (
            (lambda text: gzip.compress(text, 6)) if name.endswith(".gz") else bytes
        )
        return self.file(f"{source.name}-{name}", lambda: pack(joined(make(read(source)))))
