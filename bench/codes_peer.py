"""`codes_peer.py FILE K SETTING` times a peer's pairs, in a process that can be cut short.

SETTING is a function of hammingbird, `flat`, or the bits that faiss's multi-index hash may flip in
each table. The time runs from the array of codes to the results.
"""

import sys
from pathlib import Path

import faiss
import hammingbird
from inputs import read_codes
from measure import call


def main(path: str, radius: str, setting: str) -> None:
    codes, k = read_codes(Path(path)), int(radius)
    bits = 8 * codes.shape[1]

    def pairs() -> int:
        if setting == "flat":
            index = faiss.IndexBinaryFlat(bits)
        else:
            tables = k // (int(setting) + 1) + 1
            index = faiss.IndexBinaryMultiHash(bits, tables, min(bits // tables, 32))
            index.nflip = int(setting)
        index.add(codes)
        # The radius is strict, and each pair comes twice and each code with itself.
        return (len(index.range_search(codes, k + 1)[2]) - len(codes)) // 2

    if setting.startswith("find_pairs"):
        timing = call("hammingbird", lambda: len(getattr(hammingbird, setting)(codes, k)))
    else:
        timing = call("faiss flat" if setting == "flat" else "faiss multi-hash", pairs)
    print(timing.name, timing.seconds, timing.answer)


if __name__ == "__main__":
    main(*sys.argv[1:])
