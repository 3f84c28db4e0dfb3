"""A grammar's rules, the matches of new fragments and their scores, as tables and figures."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.errors import excerpt
from semcat_core.figures import export, markup, theme
from semcat_core.grammar import evaluation
from semcat_core.grammar.matching import Matches
from semcat_core.grammar.reading import NewFragments
from semcat_core.grammar.rules import NO_RULE, Fragment, Grammar, Slot, fragment_key, written
from semcat_core.grammar.space import TopicSpace

_RANKS, _NEAREST = 3, 2  # of each fragment, in a table of many
_LISTED = 8
_EXAMPLES = 12
_DRAWN_RULES = 25


def match_table(
    grammar: Grammar, new: NewFragments, matches: Matches, threshold: float | None
) -> pd.DataFrame:
    """One row for each fragment, in order."""
    ranked = (
        "; ".join(f"{rule} {score:z.3f}" for rule, score in zip(*row, strict=True))
        for row in zip(matches.rules[:, :_RANKS], matches.scores[:, :_RANKS], strict=True)
    )
    known = [f"{written(fragment)} ({rule})" for rule, fragment in grammar.known]
    nearest = ("; ".join(known[n] for n in row) for row in matches.nearest[:, :_NEAREST])
    table = pd.DataFrame(
        {
            "fragment": new.texts,
            "rule": matches.chosen(threshold),
            "score": matches.scores[:, 0],
            "grounding": list(map(grammar.ground, new.fragments)),
            "ranked_rules": list(ranked),
            "nearest_known": list(nearest),
        }
    )
    return table.assign(true_rule=new.true_rules) if any(new.true_rules) else table


def ranking_table(new: NewFragments, matches: Matches) -> pd.DataFrame:
    """A row for each fragment and each of its ranked rules."""
    ranks = matches.rules.shape[1]
    return pd.DataFrame(
        {
            "fragment": np.repeat(np.array(new.texts, object), ranks),
            "rank": np.tile(np.arange(1, ranks + 1), len(new.texts)),
            "rule": matches.rules.ravel(),
            "score": matches.scores.ravel(),
        }
    )


def fragment_table(grammar: Grammar, accepted: Mapping[Fragment, str]) -> pd.DataFrame:
    """A row for every fragment of the grown grammar."""
    keys = set(map(fragment_key, accepted))
    rows = [
        (rule.name, written(fragment) or "<NULL>", rule.public, False)
        for rule in grammar.rules.values()
        for fragment in rule.fragments
        if not (rule.public and fragment_key(fragment) in keys)
    ]
    rows += [(name, written(fragment), True, True) for fragment, name in accepted.items()]
    return pd.DataFrame(rows, columns=["rule", "fragment", "public", "accepted"])


def match_notes(
    grammar: Grammar, space: TopicSpace, new: NewFragments, matches: Matches
) -> list[str]:
    """A sentence on each thing that makes some of the matches, or their scores, less sure."""
    groundings = dict.fromkeys(map(grammar.ground, new.fragments))
    kinds = {
        "Words that no article has, which add nothing to the topics": (
            word for text in groundings for word in space.unknown_words(text)
        ),
        "Fragments like no known one, whose rule is therefore a guess": (
            new.texts[row] for row in np.flatnonzero(matches.guessed)
        ),
        "True rules that are no public rule of the grammar, and so count as missed": (
            rule for rule in new.true_rules if rule not in ("", NO_RULE, *grammar.candidates)
        ),
    }
    return [f"{kind}: {text}." for kind, items in kinds.items() if (text := _listed(items))]


def grounding(grammar: Grammar, fragment: Fragment) -> markup.Rich:
    """A fragment's grounding as links to its words, with the slots' terminals highlighted."""
    pieces = []
    for item in fragment:
        words = markup.joined(map(markup.word, grammar.ground((item,)).split()), " ")
        pieces.append(markup.marked(words) if isinstance(item, Slot) else words)
    return markup.joined(pieces, " ")


def rule_bars(matches: Matches, threshold: float | None, row: int = 0) -> go.Figure:
    """The ranked rules of one fragment."""
    table = pd.DataFrame({"rule": matches.rules[row], "score": matches.scores[row]})
    rules, scores = list(map(theme.literal, table["rule"])), table["score"].tolist()
    chosen = matches.chosen(threshold)[row]
    bars = go.Bar(
        x=scores,
        y=rules,
        orientation="h",
        texttemplate="%{x:.3f}",
        textangle=0,
        cliponaxis=False,
        marker_color=[theme.BLUE if rule == chosen else theme.GREY for rule in table["rule"]],
        hovertemplate="%{y}: %{x:.3f}<extra></extra>",
    )
    figure = theme.figure(bars, x="Score", y="Rule", height=90 + 28 * len(rules))
    if threshold is not None:
        line = {"dash": "dash", "color": theme.RED}
        figure.add_vline(
            threshold, line=line, annotation={"text": "threshold", "yanchor": "bottom"}
        )
    low = scores[-1] * 1.1 - 0.12 if scores[-1] < 0 else 0  # room for a negative score's label
    figure.update_xaxes(range=[low, max(1, *scores)])
    return export.with_table(figure.update_yaxes(type="category", autorange="reversed"), table)


def nearest_table(grammar: Grammar, matches: Matches) -> pd.DataFrame:
    """The known fragments that are most like one fragment."""
    known = [grammar.known[number] for number in matches.nearest[0]]
    table = pd.DataFrame([(written(f), rule) for rule, f in known], columns=["Fragment", "Rule"])
    return table.assign(Similarity=matches.similarities[0])


def rule_table(grammar: Grammar, accepted: Mapping[Fragment, str]) -> pd.DataFrame:
    """Every rule with its first fragments, and those accepted for it, highlighted."""
    rows, rules = [], {fragment_key(fragment): name for fragment, name in accepted.items()}
    for rule in grammar.rules.values():
        kept = rule.fragments
        if rule.public:
            kept = tuple(f for f in kept if rules.get(fragment_key(f), rule.name) == rule.name)
        own = [written(fragment) or "<NULL>" for fragment in kept[:_EXAMPLES]]
        more = ["…"] if len(kept) > _EXAMPLES else []
        new = [
            f
            for f, name in accepted.items()
            if name == rule.name and name not in grammar.rules_with(f)
        ]
        shown = markup.joined([*own, *more, *(markup.marked(written(f)) for f in new)], " | ")
        kind = "public" if rule.public else "slot"
        rows.append((rule.name, kind, len(kept), len(new), shown))
    return pd.DataFrame(rows, columns=["Rule", "Kind", "Known", "Added", "Fragments"])


def score_table(confusions: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Weighted precision, recall and F1, for each method's confusion matrix."""
    scores = {name: evaluation.weighted_scores(counts) for name, counts in confusions.items()}
    return pd.DataFrame(scores).T.reset_index(names="method")


def confusion_heatmap(counts: pd.DataFrame) -> go.Figure:
    """Right matches in blue and wrong ones in red, by their share of the true rule's fragments."""
    rules, sizes = len(counts), counts.sum(axis=1)
    mistakes = sizes + counts.sum(axis=0) - 2 * counts.to_numpy().diagonal()
    drawn = counts.index.isin(mistakes.nlargest(_DRAWN_RULES).index)
    names = list(map(theme.literal, counts.index[drawn]))
    cells, shares = (
        each.loc[drawn, drawn].to_numpy() for each in (counts, counts.div(sizes, axis=0))
    )
    given = "Given rule"
    if not drawn.all():
        given += f" (the {len(names)} most confused of {rules:,})"
    heatmap = go.Heatmap(
        z=cells.tolist(),
        x=names,
        y=names,
        opacity=0,
        showscale=False,
        hovertemplate="%{z} of %{y} given %{x}<extra></extra>",
    )
    figure = theme.figure(heatmap, x=given, y="True rule", height=130 + 27 * len(names))
    places = [(int(row), int(column)) for row, column in np.argwhere(cells)]
    shapes = [
        {
            "type": "rect",
            "x0": x - 0.48,
            "x1": x + 0.48,
            "y0": y - 0.47,
            "y1": y + 0.47,
            "fillcolor": theme.faded(theme.SKY if x == y else theme.RED, 0.12 + 0.6 * shares[y, x]),
            "line": {"width": 0},
        }
        for y, x in places
    ]
    labels = [{"x": x, "y": y, "text": str(cells[y, x]), "showarrow": False} for y, x in places]
    figure.update_xaxes(type="category", tickangle=-35, showgrid=False)
    figure.update_yaxes(type="category", autorange="reversed", showgrid=False)
    figure.update_layout(shapes=shapes, annotations=labels, margin_t=4)
    return export.with_table(figure, counts.reset_index(allow_duplicates=True))


def mistake_table(table: pd.DataFrame) -> pd.DataFrame:
    """A match table's wrong rows by true and given rule, the commonest confusion first."""
    wrong = table[(table["true_rule"] != "") & (table["true_rule"] != table["rule"])]
    rows = [
        (true, given, len(rows), *rows.iloc[0][["fragment", "nearest_known"]])
        for (true, given), rows in wrong.groupby(["true_rule", "rule"])
    ]
    columns = ["True rule", "Given rule", "Fragments", "Example", "Its nearest known fragments"]
    return pd.DataFrame(sorted(rows, key=lambda row: -row[2]), columns=columns)


def _listed(items: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(items))
    more = f" and {len(distinct) - _LISTED:,} more" if len(distinct) > _LISTED else ""
    return ", ".join(map(excerpt, distinct[:_LISTED])) + more
