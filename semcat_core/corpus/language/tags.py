"""The usual tag sets, each mapped to the Universal Dependencies word classes."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

CONTENT_CLASSES = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})
NOUN_CLASSES = frozenset({"NOUN", "PROPN"})
FUNCTION_CLASSES = frozenset({"ADP", "AUX", "CCONJ", "DET", "INTJ", "PART", "PRON", "SCONJ", "SYM"})
UNIVERSAL = CONTENT_CLASSES | FUNCTION_CLASSES | {"NUM", "PUNCT", "X"}

# CLASS=pattern, for whole tags in any case. The first that fits is taken, and so is the first set.
_TAG_SETS = {
    "Universal": " ".join(f"{name}={name}" for name in sorted(UNIVERSAL)) + " CCONJ=CONJ PART=PRT",
    "Penn": r"""
        PROPN=NN?PS? NOUN=NNS? AUX=MD VERB=V[BHV][DGNPZ]? ADJ=JJ[RS]? ADV=RB[RS]?|WRB
        ADP=IN(/that)?|RP PART=TO|POS DET=[PW]?DT PRON=(PR?P|WP)\$?|EX CCONJ=CC NUM=CD INTJ=UH
        SYM=SYM X=FW|LS|ADD|AFX|GW PUNCT=SENT|HYPH|NFP|-[LR][RCS]B-""",
    "Brown": r"""
        PROPN=NPS?\$? NOUN=N[NR]S?\$? AUX=BE(D|DZ|G|M|N|R|Z)?|DO[DZ]?|HV[DGNZ]?|MD VERB=VB[DGNZ]?
        ADJ=JJ[RST]?|OD ADV=RB[RT]?|RN|W?QLP?|WRB ADP=IN|RP PART=TO|\* DET=AT|W?DT[ISX]?|AB[LNX]|AP
        PRON=(PP(L|LS|O|S|SS)?|PN|WP[OS]?)\$*|EX CCONJ=CC SCONJ=CS NUM=CD INTJ=UH X=FW|NIL""",
    "CLAWS 5": r"""
        PROPN=NP0 NOUN=NN[012] AUX=V[BDH][BDGINZ]|VM0 VERB=VV[BDGINZ] ADJ=AJ[0CS]|ORD ADV=AV[0Q]
        ADP=PR[FP]|AVP PART=POS|TO0|XX0 DET=AT0|DT[0Q]|DPS PRON=PN[IPQX]|EX0 CCONJ=CJC SCONJ=CJ[ST]
        NUM=CRD INTJ=ITJ X=UNC|ZZ0 PUNCT=PU[LNQR]""",
    "CLAWS 7": r"""
        NOUN=(N[DN][ABLOTU]?|NP[DM])\d* PROPN=NP\d* VERB=VV[0DGINZ]K? AUX=V[BDH][0DGIMNRZ]+|VMK?
        ADJ=J[JK][RT]?\d*|MD ADP=I[FIOW]\d*|RPK? ADV=R[AEGLRT][QRTVX]*\d* PART=GE|TO|XX
        DET=APPGE|AT1?|D[ABD][QRTVGE]*\d* PRON=P[NP]\w*|EX CCONJ=CCB?\d* SCONJ=CS[ANTW]?\d*|BCL\d*
        NUM=M[CF]\w* INTJ=UH X=F[OUW]|ZZ\d PUNCT=Y\w+""",
    "STTS": r"""
        PROPN=NE NOUN=NN VERB=VV(FIN|IMP|INF|IZU|PP) AUX=V[AM](FIN|IMP|INF|PP) ADJ=ADJ[AD]
        ADV=ADV|PR?O?AV|PWAV ADP=AP(PR|PRART|PO|ZR) PART=PTK\w+ DET=ART|P\w+AT PRON=P\w+S|PPER|PRF
        CCONJ=KON|KOKOM SCONJ=KOU[IS] NUM=CARD INTJ=ITJ X=FM|XY|TRUNC""",
    "TreeTagger's French and Italian": r"""
        PROPN=NAM|NPR NOUN=NOM VERB=VER(:\w+)* ADJ=ADJ ADV=ADV ADP=PR[EP](:det)? DET=DET(:\w+)?
        PRON=PRO(:\w+)? CCONJ=KON|CON NUM=NUM INTJ=INT SYM=SYM X=ABR|FW|LS
        PUNCT=SENT|P[OU]N(:\w+)?""",
    "Sinica": r"""
        PROPN=Nb[ac]? PRON=Nh[a-c]{0,2} NUM=Neu DET=Ne[pqs][ab]?|Nf[a-i]?|DM ADP=Ng|Ncd[ab]?|P\d*
        NOUN=N[acd][a-f]{0,3}|Nv\d? AUX=SHI|V_1\d VERB=V[A-L]C?L?\d*|V_2 ADJ=A PART=DE|Di|T[a-d]?
        ADV=D[a-k]{0,3} CCONJ=Ca[ab] SCONJ=Cb[a-c]{1,2} INTJ=I X=FW PUNCT=\w+CATEGORY""",
    "Chinese Treebank": r"""
        PROPN=NR NOUN=N[NT] AUX=VC VERB=V[VE] ADJ=VA|JJ|OD ADV=AD ADP=P|LC|BA|[LS]B DET=DT|M
        PART=AS|DE[CGRV]|SP|MSP|ETC PRON=PN CCONJ=CC SCONJ=CS NUM=CD INTJ=IJ X=FW|ON PUNCT=PU""",
    "Peking University": r"""
        PROPN=n[rstz]f? NOUN=[av]?ng?|[st]g? VERB=v[dg]? ADJ=a[dg]?|[bz] ADV=dg? ADP=[pf] DET=q
        PART=u\w*|y PRON=r\w? CCONJ=c NUM=m INTJ=e X=[hijklox]|nx PUNCT=w\w*""",
}
# CHAT's %mor tier: the older tags, and Universal ones in lower case. Subclasses follow a colon.
_CHAT = r"""
    PROPN=n:prop.*|propn X=n:let|x|on|bab|chi|neo|wplay|fam|L2|meta|sing|uni|unk|test|phon
    NOUN=n(:.*)?|noun AUX=(v:)?(aux|cop|mod)(:.*)? VERB=v(:.*)?|verb|ptcp|ger ADJ=adj(:.*)?
    ADV=adv(:.*)? NUM=(det:)?num(:.*)? DET=(det|qn|art|cl|class)(:.*)? PRON=(pro|pron|rel|wh)(:.*)?
    ADP=(prep|adp|post|preart|prepart)(:.*)? CCONJ=coord|cconj|conj:coo?
    SCONJ=(conj|sconj|comp)(:.*)? PART=(part|inf|neg|ptl|poss|sfp|asp|cleft)(:.*)?
    INTJ=(co|intj|int|fil)(:.*)? SYM=sym"""
# Penn's and CLAWS's second choices, Brown's contractions and titles, and Sinica's features
_DECORATION = re.compile(r"(?<=[\w$])[-+|*\[].*")
SPAN_LABEL = re.compile(r"O|[BIES]-.+")  # of names or phrases, as in B-PER
_LEAST_KNOWN = 0.8


def likeliest_tag_set(tags: Iterable[str]) -> str | None:
    """The tag set that knows most of these tags, or None if none knows nearly all."""
    counts = Counter(tag for tag in tags if any(map(str.isalpha, tag)))
    candidates = [tag for tag in counts if not SPAN_LABEL.fullmatch(tag)]
    known = {
        name: sum(counts[tag] for tag in candidates if word_class(tag, name)) for name in _TAG_SETS
    }
    best = max(known, key=known.__getitem__)
    return best if counts and known[best] >= _LEAST_KNOWN * counts.total() else None


def word_class(tag: str, tag_set: str) -> str:
    """The Universal class of a tag in a named set or in "CHAT", or "" if the set lacks it.

    >>> word_class("PRP", "Penn"), word_class("PRP", "CLAWS 5"), word_class("nns-tl", "Brown")
    ('PRON', 'ADP', 'NOUN')
    """
    plain = tag if tag.startswith("-") else _DECORATION.sub("", tag)
    return next((name for name, pattern in _patterns(tag_set) if pattern.fullmatch(plain)), "")


@cache
def _patterns(tag_set: str) -> list[tuple[str, re.Pattern[str]]]:
    rules = (_CHAT if tag_set == "CHAT" else _TAG_SETS[tag_set]).split()
    pairs = (rule.split("=") for rule in rules)
    return [(name, re.compile(pattern, re.IGNORECASE)) for name, pattern in pairs]
