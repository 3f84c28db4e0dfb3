"""Run the experiments that the Compare page opens on: python -m scripts.store_experiments

Run it after a change to the samples or to a learner. It takes some minutes.
"""

from pathlib import Path

from semcat_core.archive.data import load_data
from semcat_core.experiments.design import development_design, stored_design
from semcat_core.experiments.results import STORED, STORED_DEVELOPMENT
from semcat_core.experiments.runner import run_experiment
from semcat_core.storage import DASHBOARD


def main() -> None:
    for design, path in ((development_design(), STORED_DEVELOPMENT), (stored_design(), STORED)):
        results = run_experiment(design, dataset=load_data(design.base.data))
        # The file names its data as a command typed in the checkout would.
        files = design.base.data.files.items()
        data = design.base.data.model_copy(
            update={name: Path(file).relative_to(DASHBOARD) for name, file in files}
        )
        results.asking(base=design.base.changed(data=data)).save(path)
        print(f"{path.name}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
