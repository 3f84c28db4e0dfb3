"""A methods paragraph for a run, with its references. Every number comes from the run."""

from pydantic import BaseModel

from semcat_core.archive.data import corpus_facts, origin_of
from semcat_core.archive.manifest import CorpusFacts
from semcat_core.archive.run import SavedRun
from semcat_core.corpus.dataset import DataSpec
from semcat_core.figures.markup import plural
from semcat_core.figures.view import View
from semcat_core.version import VERSION

_REFERENCES = {
    "Anderson, 1991": "Anderson, J. R. (1991). The adaptive nature of human categorization. "
    "Psychological Review, 98(3), 409–429.",
    "Biemann, 2006": "Biemann, C. (2006). Chinese Whispers: An efficient graph clustering "
    "algorithm and its application to natural language processing problems. Proceedings of "
    "TextGraphs, 73–80.",
    "Blei, Ng & Jordan, 2003": "Blei, D. M., Ng, A. Y., & Jordan, M. I. (2003). Latent Dirichlet "
    "allocation. Journal of Machine Learning Research, 3, 993–1022.",
    "Fountain & Lapata, 2011": "Fountain, T., & Lapata, M. (2011). Incremental models of natural "
    "language category acquisition. Proceedings of the 33rd Annual Conference of the Cognitive "
    "Science Society.",
    "Frermann & Lapata, 2014": "Frermann, L., & Lapata, M. (2014). Incremental Bayesian learning "
    "of semantic categories. Proceedings of EACL 2014, 249–258.",
    "Rosenberg & Hirschberg, 2007": "Rosenberg, A., & Hirschberg, J. (2007). V-measure: A "
    "conditional entropy-based external cluster evaluation measure. Proceedings of EMNLP-CoNLL "
    "2007, 410–420.",
    "Vinh, Epps & Bailey, 2010": "Vinh, N. X., Epps, J., & Bailey, J. (2010). Information "
    "theoretic measures for clusterings comparison. Journal of Machine Learning Research, 11, "
    "2837–2854.",
}
_MODELS = {
    "particle-filter": "BayesCat (Frermann & Lapata, 2014), learned by a particle filter",
    "greedy": "BayesCat (Frermann & Lapata, 2014), learned by local MAP (Anderson, 1991)",
    "gibbs": "BayesCat (Frermann & Lapata, 2014), learned in batch by Gibbs sampling",
    "whispers": "incremental Chinese Whispers (Biemann, 2006; Fountain & Lapata, 2011)",
    "lda": "latent Dirichlet allocation (Blei, Ng & Jordan, 2003), learned in batch",
    "concepts": "SemCat's own concept learner",
}
_SAMPLE = "SemCat's sample, the content words of WordNet 3.0's entries and of Wikipedia leads"
_ORDERS = {
    "corpus": "in their original order",
    "shuffled": "in shuffled order (seed {})",
    "blocked": "blocked by gold category (seed {})",
    "interleaved": "with the gold categories interleaved (seed {})",
}


def paragraph(view: View) -> str:
    """The data, the learners and the scores, in plain text."""
    run, spec = view.run, view.run.spec
    release = run.learned_by if isinstance(run, SavedRun) else VERSION
    learners = "; ".join(
        f"{f'“{label}”, ' * bool(settings.label)}{_MODELS.get(settings.model, settings.title)}, "
        f"with {', '.join(_settings(settings))}"
        for label, settings in spec.labelled.items()
    )
    read = "all of them" if view.position == len(run) else f"the first {view.position:,}"
    return " ".join(
        [
            *_data(view),
            f"The documents were presented {_ORDERS[spec.order].format(spec.order_seed)}, and "
            f"the results are those after {read}.",
            f"Categories were learned with SemCat {release} (seed {spec.seed}) by {learners}.",
            _scoring(view),
        ]
    )


def references(text: str) -> list[str]:
    """The works that a text cites."""
    return [entry for citation, entry in _REFERENCES.items() if citation in text]


def _data(view: View) -> list[str]:
    run, facts = view.run, corpus_facts(view.run.dataset)
    data, documents = origin_of(run.spec.data, run.dataset), run.documents
    outcome = (
        f"{plural(len(run), 'document')} of {plural(len(documents.target_words), 'target')}, "
        f"with {plural(len(documents.context_words), 'distinct context word')}"
    )
    if facts is None:
        source = f" in {data.stimuli}" if data.stimuli else ""
        return [f"The stimuli{source} were taken as they are: {outcome}."]
    about = [
        f"{facts.words:,} words",
        f"language = {facts.language}",
        *_settings(data.reading, but="language", changed_only=True),
        f"hash {facts.hash[:12]}",
    ]
    return [
        f"The corpus was {data.corpus or _SAMPLE} ({'; '.join(about)}).",
        *_cutting(data, facts),
        f"This gave {outcome}.",
    ]


def _cutting(data: DataSpec, facts: CorpusFacts) -> list[str]:
    windows, cap = data.windows, data.windows.max_per_target
    lemmas = "the corpus's own lemmas" if facts.own_lemmas and data.corpus else "lemmas"
    listed = windows.stop_words
    stops = "Stop words" if listed is None else f"Stop words (a list of {len(listed):,})"
    fewest = plural(windows.min_mentions, "mention")
    rare = f", less {len(facts.left_out):,} with fewer than {fewest}"
    return [
        f"Words were reduced to {lemmas}, in lower case. {stops} were removed, as were words with "
        f"fewer than {plural(facts.floor, 'occurrence')}; targets were always kept.",
        f"The targets were {data.targets_name}{rare * bool(facts.left_out)}.",
        f"Each mention of a target{' that was tagged as a noun' * windows.nouns_only}, with up to "
        f"{plural(windows.window, 'remaining word')} on either side within its "
        f"{windows.boundary}, made one document.",
        *([f"A random sample of {cap:,} mentions stood for a target with more."] if cap else []),
    ]


def _scoring(view: View) -> str:
    scorer, data = view.run.scorer, origin_of(view.run.spec.data, view.run.dataset)
    if not scorer.has_gold:
        return "There was no gold standard, so the categories were not scored."
    return (
        f"They were scored against {data.gold or 'the model-labelled gold standard of the sample'} "
        f"({len(scorer.words):,} of the targets, in {len(scorer.class_names):,} classes) by PC-F1 "
        "and Cluster-F1 (Frermann & Lapata, 2014), V-measure (Rosenberg & Hirschberg, 2007) and "
        "adjusted mutual information (Vinh, Epps & Bailey, 2010). A chance level is the mean "
        "score of the same clusters with their words shuffled."
    )


def _settings(settings: BaseModel, *, but: str = "", changed_only: bool = False) -> list[str]:
    """Each setting as "title = value". A learner's model and label are said elsewhere."""
    found = []
    for name, field in type(settings).model_fields.items():
        value, title = getattr(settings, name), field.title or name.replace("_", " ")
        if name not in ("model", "label", but) and not (changed_only and value == field.default):
            if isinstance(value, bool | tuple):
                value = " ".join(value) if isinstance(value, tuple) else "yes" if value else "no"
            found.append(f"{title[0].lower()}{title[1:]} = {value}")
    return found
