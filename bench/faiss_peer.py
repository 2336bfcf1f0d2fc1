"""`faiss_peer.py FILE K FLIPS` times one faiss index, in a process that can be cut short.

FLIPS is `flat`, or the bits that a multi-index hash may flip in each table. The time runs from the
array of codes to the arrays of results.
"""

import sys
from pathlib import Path

import faiss
from inputs import read_codes
from measure import call


def main(path: str, radius: str, flips: str) -> None:
    codes, k = read_codes(Path(path)), int(radius)
    bits = 8 * codes.shape[1]

    def pairs() -> int:
        if flips == "flat":
            index = faiss.IndexBinaryFlat(bits)
        else:
            tables = k // (int(flips) + 1) + 1
            index = faiss.IndexBinaryMultiHash(bits, tables, min(bits // tables, 32))
            index.nflip = int(flips)
        index.add(codes)
        # The radius is strict, and each pair comes twice and each code with itself.
        return (len(index.range_search(codes, k + 1)[2]) - len(codes)) // 2

    timing = call("faiss flat" if flips == "flat" else "faiss multi-hash", pairs)
    print(timing.name, timing.seconds, timing.answer)


if __name__ == "__main__":
    main(*sys.argv[1:])
