"""Cards and tables of categories that show their errors, and what the reader made of them."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import pandas as pd
from markupsafe import Markup

from semcat_core.figures import markup
from semcat_core.figures.categories import cards
from semcat_core.figures.categories.cards import Profile
from semcat_core.figures.categories.fit import Fit
from semcat_core.figures.categories.judgements import RATINGS, Judgements

INTRUDER = Markup('<span class="sc-intruder" style="{}">{{}}</span>').format(
    "text-decoration: underline wavy #D55E00; text-underline-offset: 3px"
)
WRONG = Markup("<s>{}</s>")

_LINE = Markup('<span class="sc-muted">{}:</span> {}')
_MEMBERS, _ERRORS = 14, 5  # on a card that is not open


def card(
    profile: Profile,
    fit: Fit,
    judgements: Judgements,
    *,
    whole: bool = False,
    marked: Collection[str] = (),
    **where: Any,
) -> Markup:
    """A card with its intruders, its missing members, its coherence and the reader's judgement."""
    number = profile.category.number
    intruders, judgement = fit.intruders(number), judgements.of(number)
    lines = [
        _LINE.format(f"{title} ({len(words):,})", _first(words, len(words) if whole else _ERRORS))
        for title, words in (("Intruders", intruders), ("Missing", fit.missing(number)))
        if words
    ]
    if judgement.rating or judgement.note:
        rating = f"{judgement.rating} of {RATINGS[-1]}. " if judgement.rating else ""
        lines.append(_LINE.format("Your judgement", rating + judgement.note))
    coherence = fit.coherence(number)
    return cards.card(
        profile,
        fit.label,
        members=len(profile.category.members) if whole else _MEMBERS,
        marked=marked,
        styles=dict.fromkeys(intruders, INTRUDER) | dict.fromkeys(judgement.wrong, WRONG),
        lines=lines,
        more_facts=[] if coherence is None else [f"coherence {coherence:.2f}"],
        **where,
    )


def _first(words: Sequence[str], count: int) -> markup.Rich:
    return markup.joined([*map(markup.word, words[:count]), *(["…"] if words[count:] else [])])


def table(found: Iterable[Profile], fit: Fit, judgements: Judgements) -> pd.DataFrame:
    """A row of plain data for each category."""
    rows = [
        {
            "category": number,
            "name": profile.category.name,
            "words": len(profile.category.members),
            "documents": profile.documents,
            "members": ", ".join(profile.category.members),
            "features": ", ".join(profile.features),
            "gold_class": profile.gold_class,
            "purity": profile.purity,
            "coherence": fit.coherence(number),
            "intruders": ", ".join(fit.intruders(number)),
            "missing": ", ".join(fit.missing(number)),
            "rating": judgements.of(number).rating,
            "note": judgements.of(number).note,
        }
        for profile in found
        for number in [profile.category.number]
    ]
    if not rows:
        return pd.DataFrame()
    plain = pd.DataFrame(rows).astype({"purity": float, "coherence": float, "rating": "Int64"})
    return plain if fit.view.run.scorer.has_gold else plain.drop(columns=["gold_class", "purity"])


def listing(found: Iterable[Profile], fit: Fit) -> pd.DataFrame:
    """The main columns of ``table`` for a page, with links."""
    rows = [
        {
            "Category": profile.category.link(fit.label),
            "Words": len(profile.category.members),
            "Members": markup.words(profile.category.members),
            "Features": markup.words(profile.features),
            "Nearest gold class": profile.gold_class,
            "Purity": profile.purity,
            "Coherence": fit.coherence(profile.category.number),
        }
        for profile in found
    ]
    return pd.DataFrame(rows).dropna(axis=1, how="all")


def judgement_listing(judgements: Judgements) -> pd.DataFrame:
    """A row for each judgement, for a page."""
    categories = judgements.view.categories(judgements.label)
    rows = [
        {
            "Category": f"{judgements.names[each.key]} (unplaced)"
            if each.number is None
            else categories[each.number].link(judgements.label),
            "Rating": each.judgement.rating or "",
            "Note": each.judgement.note,
            "Wrong words": markup.words(each.judgement.wrong),
            "Judged at": markup.link(
                each.judgement.position, "Categories", tab="Review", at=each.judgement.position
            ),
            "Accepted": "yes" if each.judgement.is_gold else "no",
        }
        for each in judgements.all
    ]
    return pd.DataFrame(rows, dtype=object)
