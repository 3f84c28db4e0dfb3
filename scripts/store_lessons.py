"""Compute the lessons with the real learners: python -m scripts.store_lessons

Run it after a change to a lesson, to the samples or to a learner. It takes a few minutes.
"""

import json
import lzma
from dataclasses import asdict

from semcat_core.io import atomic
from semcat_core.lessons import decision, dying, order, particles, six_types, stored, voting

if __name__ == "__main__":
    made = [
        asdict(each.lesson()) for each in (decision, particles, dying, order, six_types, voting)
    ]
    atomic.write(stored.PATH, lzma.compress(json.dumps(made).encode()))
    print(f"{stored.PATH.name}: {stored.PATH.stat().st_size:,} bytes")
