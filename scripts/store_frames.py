"""Record the frames that Home, Learn and the tour first play: python -m scripts.store_frames

Run it after a change to the sample, to a default learner or to what a frame holds.
"""

from semcat_core import Run
from semcat_core.engine.presets import FIRST_RUN
from semcat_core.io import atomic
from semcat_core.stage import stored

if __name__ == "__main__":
    atomic.write(stored.PATH, stored.record(Run(FIRST_RUN).shared))
    print(f"{stored.PATH}: {stored.PATH.stat().st_size:,} bytes")
