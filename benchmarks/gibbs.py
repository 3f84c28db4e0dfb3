"""A sweep of BayesCat's Gibbs sampler against one of tomotopy's LDA, on Wikipedia and one thread.

python -m benchmarks.gibbs DATA_DIR
"""

from benchmarks.learning import load_pair, make_parser, mean_scores
from semcat_core.learners.bayescat.settings import GibbsSettings
from semcat_core.learners.lda.settings import LdaSettings

LEARNERS = {"Gibbs": GibbsSettings(), "LDA": LdaSettings()}


def main() -> None:
    dataset = load_pair(make_parser(__doc__).parse_args().data, "wikipedia")
    print(f"{len(dataset.documents):,} documents, K = 100, 200 sweeps, one seed")
    sweeps = {}
    for name, settings in LEARNERS.items():
        scores = mean_scores(settings, dataset, seeds=1)
        sweeps[name] = len(dataset.documents) / scores["speed"] / settings.sweeps
        print(f"{name:8}{sweeps[name] * 1e3:6.1f} ms a sweep, AMI {scores['ami']:.3f}")
    print(f"Gibbs is {sweeps['LDA'] / sweeps['Gibbs']:.1f} times as fast as LDA (target: 2)")


if __name__ == "__main__":
    main()
