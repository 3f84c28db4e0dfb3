"""Compute the lessons with the real learners: python -m scripts.store_lessons [NAME]...

Run it after a change to a lesson, to the samples or to a learner. All six take a few minutes.
"""

import json
import lzma
import sys
from dataclasses import asdict

from semcat_core.io import atomic
from semcat_core.lessons import decision, dying, order, particles, six_types, stored, voting

LESSONS = {
    "decision": decision,
    "particles": particles,
    "dying": dying,
    "order": order,
    "six-types": six_types,
    "voting": voting,
}

if __name__ == "__main__":
    wanted = sys.argv[1:] or LESSONS
    made = [
        asdict(module.lesson()) if name in wanted else stored.lessons()[name]
        for name, module in LESSONS.items()
    ]
    atomic.write(stored.PATH, lzma.compress(json.dumps(made).encode()))
    print(f"{stored.PATH.name}: {stored.PATH.stat().st_size:,} bytes")
