"""The features of a ridge classifier in a model file of format 1."""

import numpy as np

from textcode.plugin import Features, FeatureSet, Matrix, NgramFeatures, State, features_named

# Each family's alphabet and length. A key held 16 bits for each symbol, counted from 1.
_FAMILIES = [("words", 1), ("words", 2), ("masked", 2), ("skeleton", 3), ("shapes", 4), ("", 4)]


def from_format_1(old: State) -> FeatureSet:
    families = [
        _family(view, old["alphabets"].get(view), _unpacked(keys, order))
        for (view, order), keys in zip(_FAMILIES, old["keys"], strict=True)
    ]
    return FeatureSet([kind for kind, _ in families], [state for _, state in families])


def _unpacked(keys: Matrix, order: int) -> Matrix:
    shifts = np.arange(16 * (order - 1), -1, -16, dtype=np.uint64)
    return (keys[:, None] >> shifts & np.uint64(0xFFFF)).astype(np.int32)


def _family(view: str, alphabet: list[str] | None, grams: Matrix) -> tuple[Features, State]:
    options = {"ngram": grams.shape[1], "punctuation": True}
    if alphabet is None:
        codes, places = np.unique(grams, return_inverse=True)
        letters = [chr(code).replace(" ", "_") for code in codes.tolist()]
        state = NgramFeatures.state_of(letters, places.reshape(grams.shape))
        return features_named("characters", within_words=True, **options), state
    if view == "words":
        return features_named("words", **options), NgramFeatures.state_of(alphabet, grams - 1)
    masks = ("*", "Word", "word", "0") if view == "shapes" else ("*",)
    readable = [item for item in alphabet if item not in masks and item[0] != "*"]
    endings = [item[1:] for item in alphabet if item[0] == "*" and item[1:]]
    options |= {"capitals": True, "unmasked": 0} if view == "shapes" else {}
    state = NgramFeatures.state_of(alphabet, grams - 1, {"readable": readable, "endings": endings})
    return features_named("masked", **options), state
