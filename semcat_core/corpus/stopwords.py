"""Stop lists. They hold function words only: no noun that could be a concept or a feature."""

_ENGLISH = """
a an the this that these those some any each every either neither no all both few many much more
most less least several such other another own same enough
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
she her hers herself it its itself they them their theirs themselves one oneself
who whom whose which what whoever whatever whichever when whenever where wherever why how
someone somebody something anyone anybody anything everyone everybody everything nobody nothing none
about above across after against along among amongst around as at before behind below beneath beside
besides between beyond by despite down during except for from in inside into near of off on onto out
outside over per since than through throughout till to toward towards under unlike until up upon via
with within without
and or but nor so yet if unless because although though while whilst whereas whether
be am is are was were been being have has had having do does did done doing
can cannot could may might must shall should will would ought
not n't 's 're 've 'll 'd 'm ca wo sha ai
also again already always almost else even ever here there however indeed just never now often once
only perhaps quite rather sometimes still then thus therefore hence too very usually especially
etc yes oh ok okay yeah uh um huh hm
b c d e f g h j k l m n o p q r s t u v w x y z
"""


def stop_words(language: str = "en") -> frozenset[str]:
    """The default stop list of a language."""
    return frozenset(_ENGLISH.split()) if language == "en" else frozenset()
