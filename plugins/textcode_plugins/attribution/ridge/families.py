"""What the ridge classifier counts, and how much each family of n-grams weighs."""

from textcode.plugin import ChoosesFeatures, Corpus, Features, features_named

# A kind of feature, its options and its weight, which were chosen on English novels and PAN 2018.
USUAL: list[tuple[str, dict[str, int], float]] = [
    ("words", {"ngram": 1, "words": 20_000}, 1.7),
    ("words", {"ngram": 2, "words": 24_000}, 1.4),
    ("masked", {"ngram": 2, "words": 5000, "unmasked": 150, "endings": 12}, 0.8),
    ("masked", {"ngram": 3, "words": 5000, "unmasked": 60, "endings": 0}, 0.5),
    ("masked", {"ngram": 4, "words": 1500, "unmasked": 0, "endings": 0, "capitals": True}, 0.55),
    ("characters", {"ngram": 4, "words": 10_000, "within_words": True}, 1.25),
]


def families(method: ChoosesFeatures, known: Corpus) -> dict[Features, float]:
    # In a few lines, nothing may come twice.
    least = 2 if known.sizes.sum() > 100 else 1
    usual = [features_named(name, min_count=least, **options) for name, options, _ in USUAL]
    chosen = method.chosen(*usual, words=20_000, punctuation=True)
    if not method.keeps_own_features:
        return dict.fromkeys(chosen, 1.0)
    return {kind: weight for kind, (*_, weight) in zip(chosen, USUAL, strict=True)}
