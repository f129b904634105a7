"""What earlier releases stored, held against today's programs.

Commit 1023bc0's programs wrote stored/drift, and commit bae77c2's the rest of stored/.
Never update those files.
"""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def build():
    root = Path(__file__).resolve().parents[2]
    return (root / os.environ.get("HOPS_BUILD_DIR", "build")).resolve()
