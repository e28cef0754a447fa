"""English suffix rules: a word to its root and the mark of its inflection.

The rules look at the word alone, so its root never depends on the corpus in hand.
"""

import re

from .exceptions import IRREGULAR, UNINFLECTED

_VOWEL = re.compile("[aeiouyàâäéèêëîïôöùûü]")
_SINGULAR = re.compile(r"(?:ss|[^ao]us|ous|sis|tis|ics|[^aeiou]ois)$")
_TAKES_ES = re.compile(r"(?:ss|x|zz|tz|sh|ch|o)es$")
# Plurals that the two patterns above would get wrong.
_ADDS_ONLY_S = re.compile(
    r"""(?:
      (?:^|head|heart|tooth|ear|back|stomach|belly|m[ou]+st|^c|pan|^g)ache
    | (?:^ni|avalan|^cli|psy|^qui|cr[eè]|barou|^tran|^dou|pasti|brio)che
    | shoe | (?:^|tip|mistle)toe | ^(?:f|h|w|r|sl|fl|al|ob|can|thr)oe
    | (?:^|pick|battle|pole)axe | (?:^po|cre?va|impa|fine|mou)sse
    | (?:^|^un|neck)tie | ^(?:d|l|p|v|bel|underl|magp)ie
    | (?:mov|cook|brown|zomb|calor|prair|rever|coter|menager|sort|^aunt|hipp|rook|self|smooth
        |vegg|good|freeb|newb|cool|ladd|lass|bird|gen|pix|eyr|yupp|^coll|hood|sweet)ie
    | (?:critic|topic|clinic|relic|classic|comic|lyric|tonic|tunic|attic|fabric|republic|mechanic
        |heretic|catholic|fanatic|lunatic|rustic|domestic|s[ck]eptic|mystic|cynic|picnic|epic
        |characteristic|tactic|graphic|antic|antibiotic|narcotic|cosmetic|plastic|metric|cleric
        |mimic|panic|frolic|mosaic|ecclesiastic|alcoholic|medic|^pic|academic|epidemic|specific)
    | ^(?:menu|guru|emu|gnu|hindu|zulu|tutu)
    )s$""",
    re.VERBOSE,
)
_VERB_IN_UN = re.compile(
    "un(?:der|it|if[yi]|doing|lock|fold|load|pack|ty|tie|cover|dress|veil|ravel|roll|fasten|button"
    "|leash|plug|wrap|wind|hook|screw|earth|furl|mask|nerv|zip|install|subscrib|bolt|latch|coil)"
)
_DOUBLED = re.compile(
    r"""(?:
      (?<!^[aeiou])(?:bb|dd|gg|kk|mm|nn|pp|rr|tt|vv) (?<!^purr)(?<!burr)(?<!^butt)(?<!cott)
    | [aeiouy][^aeiou]+ell (?<!tell)(?<!resell)(?<!rsell)(?<!tsell)(?<!smell)(?<!well)(?<!fell)
                           (?<!shell)(?<!espell)(?<!sspell)
    | (?:di|equ|sign|marsh|tot|riv|ped|spir|corr|med|met|initi|sand|victu|cab)all
    | (?:^f|^d|ref|gr)uell
    | (?:contr|patr|ext|enr|gamb|car)oll | (?:penc|per|cav|dev|stenc|fulf|dist|inst)ill | annull
    | (?:foc|^b|nonpl)uss | biass | ^gass | quizz | dispell
    )$""",
    re.VERBOSE,
)
# A stem that ends so has lost a silent e: hop(e)d, danc(e)ing.
_SILENT_E = re.compile(
    r"""(?:
      [cjuv] | [^s]s | [^tz]z | [^gn]g | [^aeiouylrw]l | [bcgtv]r | y[lmpr]
    | (?:ch|^r|[aeiu]r+|str)ang | eng | (?:^h|unh|cr|^fr|infr|^t|imp|tw)ing | (?:l|lo|xp|cro)ung
    | spong | (?:[^aeo]a|rea|hea|oa|clo|^soo|wri|ee|^ti|scy)th | (?:^|fore)[wtpb]ast | ^hast
    | ^(?:ach|cach|ow|aw|ey|dy|ax|sho|ho|to|cano|tipto|rout|rerout) | (?:silhou|pirou|gaz)ett
    | ^(?:[^aeiou]*|s?qu|gu|y)[aeiou][^aeiouwxy]
    | (?:[^aeiou]|[qg]u)(?:[aeiou][bdfk]|[aiu][mp]|[iu][lnr]|a[rt]|ut|ol|op)
    | suad | (?:be|wel|over)com
    | (?:[iu]|cre|nause|perme|line|ide)at | (?:v|n|m|qu)ot | (?:pl|del|cr|comp)et
    | (?:[cv]|un|wr|ign|sp|equ|exped|extrad|backb|sm)it
    | (?:h|p|reg|sc)al | (?:prof|pl)an | (?:con|er|tra)ven | (?:at|int|ent|tp|hr|ph|cond|st)on
    | (?:ad|ign|pl|st|sn|sc)or | (?:adh|coh|inh|terf|persev|^rev)er | (?:sch|blasph)em
    )$""",
    re.VERBOSE,
)
# Unstressed last syllables that look like the stressed ones above.
_NO_SILENT_E = re.compile(
    r"""(?:
      bias | focus | ^bus | canvas | chorus | combat | format | debut | pivot | licit
    | develop | envelop | allop | gossip | worship | kidnap | hiccup | syrup | chirrup
    | collar | sugar | beggar | pillar | mortar | calendar | murmur | augur | sulphur | martyr
    | peril | pencil | devil | cavil | stencil | gambol | carol | trol | pistol | symbol | marshal
    | margin | cabin | chagrin | coffin | basin | rosin | program | invalid
    )$""",
    re.VERBOSE,
)


def split_suffix(word: str) -> tuple[str, ...]:
    """Split a lower-case word: ``lights`` gives ``light NVs``, ``bed`` stays whole."""
    if not word.endswith(("s", "ed", "ing")) or word in UNINFLECTED:
        return (word,)
    if word.endswith("'s") and len(word) > 2:
        return (*split_suffix(word[:-2]), "'s")
    if word.startswith("un") and word[-1] != "s" and not _VERB_IN_UN.match(word):
        return (word,)  # unopened, unsmiling: there is no verb to unopen or to unsmile
    if word[-1] == "s":
        root, mark = _without_s(word), "NVs"
    elif word[-1] == "d":
        root, mark = _without_ed(word), "Ved"
    else:
        root, mark = _respell(word[:-3]), "ING"
    root = IRREGULAR.get(word, root)
    return (word,) if root is None else (root, mark)


def _without_s(word: str) -> str | None:
    if len(word) < 4 or not word.isalpha():
        return None
    if word.endswith(("ies", "hes", "oes", "xes", "sses", "cs", "us")) and _ADDS_ONLY_S.search(
        word
    ):
        return word[:-1]
    if word[-2] != "e":
        return None if _SINGULAR.search(word[-4:]) else word[:-1]
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if _TAKES_ES.search(word[-4:]) else word[:-1]


def _without_ed(word: str) -> str | None:
    if word.endswith("eed"):  # need, indeed; the few verbs in -ee are listed as irregular
        return None
    if word.endswith("ied"):
        return word[:-3] + "y"
    return _respell(word[:-2])


def _respell(stem: str) -> str | None:
    """Undo what the suffix did to the spelling, or give None if this is no stem (th-ing, b-ed)."""
    if len(stem) < 2 or not _VOWEL.search(stem) or not stem.isalpha():
        return None
    if stem[-1] == stem[-2]:
        return stem[:-1] if _DOUBLED.search(stem) else stem
    if _SILENT_E.search(stem) and not _NO_SILENT_E.search(stem):
        return stem + "e"
    return stem
