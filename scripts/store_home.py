"""Store the categories that the home page shows: python -m scripts.store_home"""

import json
from dataclasses import asdict
from typing import Any

from semcat_core.runs.presets import FIRST_RUN
from semcat_core.runs.run import Run
from semcat_core.storage import SAMPLES
from semcat_core.views.categories import profiles
from semcat_core.views.view import View

SHOWN, LABEL = 6, "particle-filter"


def home_result() -> dict[str, Any]:
    """The first run's categories that best match a gold class."""
    run = Run(FIRST_RUN.changed(learners=[LABEL]), follow_words=False).seek()
    found = profiles(View(run, len(run)), LABEL, features=8)
    found.sort(key=lambda profile: -((profile.purity or 0) ** 2) * len(profile.category.members))
    return {
        "documents": len(run),
        "clusters": run.scores()["clusters"],
        "profiles": [asdict(profile) for profile in found[:SHOWN]],
    }


if __name__ == "__main__":
    path = SAMPLES / "results" / "home.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(home_result(), indent=1) + "\n", encoding="utf-8")
