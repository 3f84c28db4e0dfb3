"""Store the categories that the home page shows: python -m scripts.store_home"""

import json
from dataclasses import asdict
from typing import Any

from semcat_core import Run
from semcat_core.engine.presets import FIRST_RUN
from semcat_core.figures.categories.cards import profiles
from semcat_core.figures.view import View
from semcat_core.storage import SAMPLES

PATH, SHOWN = SAMPLES / "results" / "home.json", 3


def home_result(run: Run) -> dict[str, Any]:
    """For each learner, the categories that best match a gold class at the end."""
    view, found = View(run, len(run)), {}
    for label in run.labels:
        best = sorted(profiles(view, label, features=6), key=lambda profile: -profile.fit)
        found[label] = {
            "title": view.title(label),
            "documents": len(run),
            "clusters": len(best),
            "profiles": [asdict(profile) for profile in best[:SHOWN]],
        }
    return found


if __name__ == "__main__":
    PATH.write_text(json.dumps(home_result(Run(FIRST_RUN)), indent=1) + "\n", encoding="utf-8")
