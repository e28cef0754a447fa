"""Tells languages apart, stretch by stretch, by their script or their commonest words."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

COMMON_WORDS = {
    "English": "the and of to a in that it was he i is you his with for not her she had be this "
    "but my have as at they which are me him thou",
    "French": "de la le et les à il un une que des en qui pas est elle je dans ne du vous se qu "
    "pour au ce sur mais avec était d l",
    "German": "der die und in den von zu das mit sich des auf ist nicht ein eine er sie ich es "
    "dem war auch als wie aber noch an so",
    "Spanish": "de la que el en y a los se del las un por con no una su para es al lo como más "
    "pero sus le me había muy cuando",
    "Italian": "di e il la che a in un non per una del si le è della con i da ma lo gli era più "
    "come al mi se anche aveva",
    "Portuguese": "de a o que e do da em um para com não uma os no se na por mais as dos como "
    "mas ao ele das é seu ela eu",
    "Catalan": "de la i el que a en les els un per amb una no del es va és al més com però seu li",
    "Romanian": "de și şi în a la cu că nu se pe un o din care mai să ce lui este pentru dar era",
    "Latin": "et in est non ad ut cum quod qui sed quae si de ex a ab per esse nec atque ac quam "
    "enim sunt autem etiam aut",
    "Dutch": "de het een en van in dat te niet is op zijn ik hij met die was voor aan er maar "
    "als ze ook haar zij naar",
    "Swedish": "och i att det en som på är av för med till den han inte var jag hon om ett men "
    "sig så hade från",
    "Danish": "og i at det en den til er som på de med han af for ikke der var mig sig men et "
    "har jeg hun havde efter hvad noget",
    "Norwegian": "og i å det en den til er som på de med han av for ikke at var meg seg men et "
    "har jeg hun hadde etter hva noe",
    "Finnish": "ja on ei että hän oli se mutta niin kuin kun hänen ole joka sen minä nyt jo myös",
    "Hungarian": "a az és hogy nem is egy meg de volt csak már ez el még ha mint van azt én",
    "Polish": "i w się nie na z że do to a o jak ale co po jest tak go za od jego już przez był",
    "Czech": "a se na v je že to s z do o k ale jako si by jsem tak po jeho už byl když ve",
    "Turkish": "bir ve bu da de için ile ne gibi çok daha o ama ben kadar sonra her diye değil",
    "Russian": "и в не на что я с он как а то это она его но к по все так из у было бы от же",
    "Ukrainian": "і в не на що я з він як а та це вона його але до й у так було від ще вже",
    "Bulgarian": "и на да в се не от за с че е си по като а ще са но той това го му беше",
}
# Each word in one of these scripts counts for its language. Japanese has Chinese characters too.
_SCRIPTS = {
    "CJK": ("Chinese", 0.3),
    "HIRAGANA": ("Japanese", 1.0),
    "HANGUL": ("Korean", 1.0),
    "GREEK": ("Greek", 0.3),
    "HEBREW": ("Hebrew", 0.3),
    "ARABIC": ("Arabic script", 0.3),
    "DEVANAGARI": ("Devanagari script", 0.3),
    "THAI": ("Thai", 0.3),
}
_NAMES = [*COMMON_WORDS, *(name for name, _ in _SCRIPTS.values())]
_STRETCH = 300
# A language's common words make up a quarter to a half of its prose.
_LEAST_SHARE = 0.12
# Related languages share many words, so a stretch departs from its text only by a wide margin.
_MARGIN = 1.6


class Languages:
    """Identifies texts that are given as ids into one vocabulary."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        words = dict.fromkeys(" ".join(COMMON_WORDS.values()).split())
        rows = {sign: row for row, sign in enumerate([*words, *_SCRIPTS], 1)}
        self._weights = np.zeros((len(rows) + 1, len(_NAMES)), np.float32)
        for name, common in COMMON_WORDS.items():
            self._weights[[rows[word] for word in common.split()], _NAMES.index(name)] = 1
        for script, (name, weight) in _SCRIPTS.items():
            self._weights[rows[script], _NAMES.index(name)] = weight
        signs = (word if word < "Ͱ" or word in rows else _script(word) for word in vocabulary)
        self._rows = np.array([rows.get(sign, 0) for sign in signs], np.int32)

    def shares(self, ids: NDArray[Any]) -> dict[str, float]:
        """The share of a text in each language, largest first; empty if it is in none known."""
        stretches, signs = max(1, len(ids) // _STRETCH), len(self._weights)
        rows = self._rows.take(ids[: len(ids) // stretches * stretches]).reshape(stretches, -1)
        cells = rows + signs * np.arange(stretches)[:, None]
        counts = np.bincount(cells.ravel(), minlength=stretches * signs).reshape(stretches, signs)
        scores = counts.astype(np.float32) @ self._weights
        best, main = scores.max(axis=1), scores.sum(axis=0).argmax()
        chosen = np.where(best > _MARGIN * scores[:, main], scores.argmax(axis=1), main)
        chosen = chosen[best >= max(3, _LEAST_SHARE * rows.shape[1])]
        if 2 * len(chosen) < stretches:
            return {}
        shares = np.bincount(chosen) / stretches
        return {
            _NAMES[i]: float(shares[i]) for i in np.argsort(-shares, kind="stable") if shares[i]
        }


def _script(word: str) -> str:
    return unicodedata.name(word[0], "").partition(" ")[0]
