"""A dataset that keeps its name keeps its digest, on which recorded series depend."""

import hashlib
import json
import subprocess
from pathlib import Path

import pytest

DIGESTS = json.loads((Path(__file__).parent / "stored/digests.json").read_text())
# The SHA-256 of Debian's word lists as the release read them.
WORD_LISTS = {
    "american-english": (
        "9f513f1ceadb6a01c5485b7dbdfd5118dc66cd70b59cae2851292112d4066a32"
    ),
    "american-english-insane": (
        "19fb16e4f5262e5007e9b203a4d5cc3cd05834987b2f2c1e037bc6329c2a6fd4"
    ),
}
DICT = Path("/usr/share/dict")


def context_of(command):
    """Stops the program once it has written its context, before the long part."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        head = ""
        for line in process.stdout:
            head += line
            if '"benchmarks": [' in line:
                break
        process.kill()
    return json.loads(head + "]}")["context"]


@pytest.mark.parametrize("tier", DIGESTS)
def test_datasets_keep_their_digests(build, tier):
    wanted = dict(DIGESTS[tier])
    for name, checksum in WORD_LISTS.items():
        path = DICT / name
        if (
            not path.exists()
            or hashlib.sha256(path.read_bytes()).hexdigest() != checksum
        ):
            wanted.pop(f"word/{name}", None)
    datasets = "|".join({key.split("/")[1] for key in wanted})
    flags = [f"--benchmark_filter=/({datasets})/", "--benchmark_format=json"]
    context = context_of([build / "bench", f"--tier={tier}", *flags])
    found = {
        k: context[f"hops_digest/{k}"] for k in wanted if f"hops_digest/{k}" in context
    }
    assert found and found.items() <= wanted.items()
