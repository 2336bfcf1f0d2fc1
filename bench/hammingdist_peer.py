"""`hammingdist_peer.py FASTA WHAT OUTPUT` writes the pairs within WHAT, or the `matrix`."""

import sys

import hammingdist


def main(path: str, what: str, output: str) -> None:
    if what == "matrix":
        hammingdist.from_fasta(path).dump(output)
    else:
        hammingdist.from_fasta(path, max_distance=int(what) + 1).dump_sparse(output, int(what))


if __name__ == "__main__":
    main(*sys.argv[1:])
