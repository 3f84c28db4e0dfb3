"""Stop lists, and the language that they give away.

The English and Chinese lists hold function words only. The others are those of stopwords-iso.
"""

import re
from collections import Counter
from functools import cache

import stopwordsiso

from semcat_core.corpus.language.tokens import LANGUAGES, han_count, is_word, tokenise, word_key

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
not n't 's 're 've 'll 'd 'm ca wo sha ai d' l' qu'
also again already always almost else even ever here there however indeed just never now often once
only perhaps quite rather sometimes still then thus therefore hence too very usually especially
etc yes oh ok okay yeah uh um huh hm
ah aw eh er erm hmm mhm mm ooh uhhuh uhoh uhuh yep yup nope hey ya em gonna wanna gotta hafta
b c d e f g h j k l m n o p q r s t u v w x y z
"""
_CHINESE = """
的 地 得 之 了 着 著 过 過 是 有 在 为 為 被 把 将 將 给 給 让 讓 对 對 从 從 向 往 于
於 以 由 到 自 比 和 与 與 及 以及 或 或者 而 而且 并 並 并且 並且 但 但是 可是 不过 不過
然而 因 因为 因為 所以 因此 由于 由於 如果 虽然 雖然 然后 然後 于是 於是 对于 對於 关于 關於 为了
為了 跟 则 則 所 等 即 如 我 你 妳 您 他 她 它 牠 们 們 我们 我們 你们 你們 他们 他們 她们
她們 它们 它們 牠們 自己 大家 其 其他 其中 这 這 那 此 该 該 这个 這個 那个 那個 这些 這些 那些
这样 這樣 那样 那樣 这里 這裡 那里 那裡 这种 這種 每 各 某 些 一些 一 一个 一個 一种 一種 个 個
种 種 谁 誰 什么 什麼 甚麼 哪 怎么 怎麼 为什么 為什麼 不 没 沒 没有 沒有 未 很 太 更 最 也 都
就 才 又 再 还 還 只 已 已经 已經 曾 却 卻 便 仍 亦 非常 就是 不是 会 會 能 可 可以 可能 要
应 應 应该 應該 上 下 中 里 裡 裏 内 內 前 后 後 时 時 吗 嗎 呢 吧 啊 呀 啦 哦 嗯
"""
_ELIDED = {
    "fr": "c' d' j' l' m' n' s' t' qu' jusqu' lorsqu' puisqu' quoiqu'",
    "ca": "d' l' m' n' s' t'",
    "it": "c' d' l' m' n' s' t' v' un' all' dall' dell' nell' sull' quell' quest' com' dov' cos'",
}
_LIST_NAMES = {"nb": "no", "nn": "no", "hbs": "hr"}
_LEAST_SHARE = 0.15  # Function words make up 40% of running text, or more.
_LEAST_DISTINCT = 5


@cache
def stop_words(language: str = "en") -> frozenset[str]:
    """The default stop list of a language. It is empty where none is known."""
    own = {"en": _ENGLISH, "zh": _CHINESE}.get(language)
    if own:
        return frozenset(own.split())
    listed = stopwordsiso.stopwords(_LIST_NAMES.get(language, language))
    words = [*map(word_key, listed), *_ELIDED.get(language, "").split()]
    return frozenset(word for word in words if is_word(word) and not re.search("[ ,]", word))


def guess_language(text: str) -> str:
    """Chinese by its script, or the language whose stop list clearly fits best, or English."""
    if han_count(text) > 0.3 * sum(map(str.isalpha, text)):
        return "zh"
    counts = Counter(filter(is_word, tokenise(text.lower())))

    def share(language: str) -> float:
        found = counts.keys() & stop_words(language)
        return sum(map(counts.__getitem__, found)) / counts.total() if found else 0

    candidates = [
        language
        for language in LANGUAGES
        if len(counts.keys() & stop_words(language)) >= _LEAST_DISTINCT
    ]
    best = max(candidates, key=share, default="en")
    return best if share(best) >= max(_LEAST_SHARE, 1.5 * share("en")) else "en"
