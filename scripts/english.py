"""Rebuilds the built-in word list and its notice. Needs npm and Debian's `scowl` package."""

import json
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
SCOWL_NOTICE = Path("/usr/share/doc/scowl/copyright")
SIZES = (10, 20, 35, 40, 50, 55, 60, 70)
HERE = Path(__file__).parent
OUT = HERE.parent / "crates/hamhop/src/english"

CREDIT = """\
words.txt is derived from SCOWL: its english-words and american-words up to size 70, a to z only.
Slurs and profanity were taken out with the help of two lists, of which nothing is included:
cuss by Titus Wormer (MIT), and Shutterstock's List of Dirty, Naughty, Obscene, and Otherwise Bad
Words (CC BY 4.0). SCOWL's notice follows, as Debian ships it.

"""


def scowl_sizes() -> dict[str, int]:
    """Each word with the smallest SCOWL size that has it."""
    sizes: dict[str, int] = {}
    for size in SIZES:
        for kind in ("english", "american"):
            for word in (SCOWL / f"{kind}-words.{size}").read_text("utf-8").split():
                if re.fullmatch("[a-z]+", word):
                    sizes.setdefault(word, size)
    return sizes


def npm_file(package: str, name: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            ["npm", "pack", "--silent", package], cwd=folder, check=True, stdout=subprocess.DEVNULL
        )
        with tarfile.open(next(Path(folder).iterdir())) as archive:
            file = archive.extractfile(f"package/{name}")
            assert file, f"{package} has no {name}"
            return file.read().decode()


def listed_as_offensive() -> set[str]:
    """cuss rates a word 0 if it is seldom meant badly, and those stay."""
    rated = re.findall(r"^\s+'?([a-z]+)'?: [12]", npm_file("cuss@2.2.0", "index.js"), re.MULTILINE)
    return {*rated, *json.loads(npm_file("naughty-words@1.2.0", "en.json"))}


def corrections(name: str) -> set[str]:
    return set(re.sub("#.*", "", (HERE / name).read_text("utf-8")).split())


def forms(word: str) -> set[str]:
    """The word with its plural and verb endings, which the lists often lack."""
    stems = {word.removesuffix("e"), word + word[-1], re.sub("y$", "i", word)}
    return {word, word + "s"} | {stem + end for stem in stems for end in ("es", "ed", "ing")}


def main() -> None:
    sizes = scowl_sizes()
    ordinary = corrections("english-ordinary.txt")
    offensive = (listed_as_offensive() | corrections("english-offensive.txt")) - ordinary
    left_out = {form for word in offensive & sizes.keys() for form in forms(word)} - ordinary
    words = sorted(sizes.keys() - left_out, key=lambda word: (len(word), word))
    (OUT / "words.txt").write_text("".join(f"{word} {sizes[word]}\n" for word in words), "utf-8")
    (OUT / "NOTICE").write_text(CREDIT + SCOWL_NOTICE.read_text("utf-8"), "utf-8")
    print(f"{len(words)} words; left out {len(sizes) - len(words)}")


if __name__ == "__main__":
    main()
