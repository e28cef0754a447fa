"""The autoencoder over plain arrays: streams of item numbers in, codes and predictions out."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from textcode.plugin import unit_rows

from .kernels import Floats, Indices
from .network import Epoch, Network
from .renewal import (
    effective_rank,
    renew_as_published,
    renew_whitened,
    residual_entropy,
)
from .schedule import Schedule as Schedule

Mapper = Callable[[Callable[[Any], Any], Any], Iterable[Any]]

SHUFFLED_WORDS = 500  # the length of the stretches that are shuffled


@dataclass(frozen=True)
class Pass:
    """The epochs between two renewals."""

    errors: tuple[float, ...]  # one for each epoch
    entropy: float  # of the last epoch's residuals
    effective_rank: float  # of the renewed codes

    @property
    def error(self) -> float:
        return self.errors[-1]


@dataclass
class Autoencoder:
    """A code for each item, and the networks that predict it: forward, then perhaps backward."""

    codes: Floats
    networks: list[Network]

    @classmethod
    def random(
        cls, items: int, dimensions: int, hidden: int, seed: int = 0, two_way: bool = True
    ) -> Self:
        """Untrained. With one direction it is the paper's network, with plain uniform weights."""
        random = np.random.default_rng(seed)
        directions = (False, True) if two_way else (False,)
        networks = [Network.random(dimensions, hidden, random, way) for way in directions]
        if two_way:
            for network in networks:
                network.scale_for_quick_start()
        return cls(unit_rows(random.standard_normal((items, dimensions), np.float32)), networks)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        weights = zip(arrays["to_hidden"], arrays["to_output"], (False, True), strict=False)
        return cls(arrays["codes"], [Network(*network) for network in weights])

    def arrays(self) -> dict[str, Floats]:
        return {
            "codes": self.codes,
            "to_hidden": np.stack([network.to_hidden for network in self.networks]),
            "to_output": np.stack([network.to_output for network in self.networks]),
        }

    def with_blank(self) -> Self:
        """With a last code of zeros, to stand for any item that has none."""
        return replace(self, codes=np.pad(self.codes, ((0, 1), (0, 0))))

    def train(
        self,
        stream: NDArray[np.integer],
        schedule: Schedule,
        bounds: NDArray[np.integer] | None = None,
        seed: int = 0,
        mapper: Mapper = map,
    ) -> Iterator[Pass]:
        """Train in place, yielding after each renewal.

        Text i is `stream[bounds[i]:bounds[i + 1]]`. `mapper` may run the directions on threads:
        they share nothing that changes, so the codes are the same either way.
        """
        stream = np.ascontiguousarray(stream, np.int32)
        random = np.random.default_rng([seed, 1])
        rates = np.linspace(schedule.rate, schedule.final_rate, schedule.epochs)
        length = schedule.renew_every or schedule.epochs
        for first in range(0, schedule.epochs, length):
            predicted = np.zeros((len(self.codes), len(self.networks), self.dimensions), np.float32)
            counts = np.zeros((len(self.codes), len(self.networks)), np.int64)
            errors = []
            for epoch in range(first, min(first + length, schedule.epochs)):
                sample = schedule.sample if epoch < schedule.epochs - 1 else None
                words, spans = stream, _spans(stream, bounds)
                if schedule.shuffle:
                    words, spans = _shuffle(words, spans, sample, random)
                learn = partial(self._learn, words, spans, rates[epoch])
                results = list(mapper(learn, self.networks))
                predicted += np.stack([result.predicted for result in results], axis=1)
                counts += self._count_predictions(words, spans)
                errors.append(float(np.mean([result.error for result in results])))
            if schedule.renew_every:
                self._renew(predicted, counts, schedule.whiten)
            entropy = np.mean([residual_entropy(result.residuals) for result in results])
            yield Pass(tuple(errors), float(entropy), effective_rank(self.codes))

    @property
    def dimensions(self) -> int:
        return int(self.codes.shape[1])

    def predict(
        self,
        stream: NDArray[np.integer],
        bounds: NDArray[np.integer] | None = None,
        mapper: Mapper = map,
    ) -> Floats:
        """`[position, direction, dimension]`: the code expected from the words before, or after."""
        return self.sum_predictions(stream, np.arange(len(stream)), len(stream), bounds, mapper)

    def sum_predictions(
        self,
        stream: NDArray[np.integer],
        rows: NDArray[np.integer],
        count: int,
        bounds: NDArray[np.integer] | None = None,
        mapper: Mapper = map,
    ) -> Floats:
        """`[count, direction, dimension]`: predictions summed by `rows[position]`, unless -1."""
        predict = partial(
            Network.sum_predictions,
            codes=self.codes,
            stream=np.ascontiguousarray(stream, np.int32),
            spans=_spans(stream, bounds),
            rows=np.ascontiguousarray(rows, np.int32),
            count=count,
        )
        return np.stack(list(mapper(predict, self.networks)), axis=1)

    def _learn(
        self, stream: NDArray[np.int32], spans: Indices, rate: float, network: Network
    ) -> Epoch:
        return network.learn(self.codes, stream, spans, rate)

    def _count_predictions(self, stream: NDArray[np.int32], spans: Indices) -> Indices:
        """freq_n for each direction: a network does not predict the word that it starts from."""
        counts = np.zeros((len(self.networks), len(self.codes)), np.int64)
        np.add.at(counts[0], stream, 1)  # bincount would copy the stream at twice the width
        counts[1:] = counts[0]
        for network, count in zip(self.networks, counts, strict=True):
            np.subtract.at(count, stream[spans[:, 1] - 1 if network.backward else spans[:, 0]], 1)
        return counts.T

    def _renew(self, predicted: Floats, counts: Indices, whiten: bool) -> None:
        """Equation 1. An item that was never predicted keeps its code."""
        seen = counts.any(axis=1)
        if seen.sum() < 2:
            return
        counts = counts[seen]
        raw = predicted[seen] / np.maximum(counts, 1).astype(np.float32)[:, :, None]
        codes = self.codes.copy()
        if whiten:
            codes[seen] = renew_whitened(raw.reshape(len(raw), -1), counts.sum(1), codes[seen])
        else:
            codes[seen] = renew_as_published(raw.mean(axis=1))
        self.codes = codes


def _spans(stream: NDArray[np.integer], bounds: NDArray[np.integer] | None) -> Indices:
    edges = np.asarray([0, len(stream)] if bounds is None else bounds, np.int64)
    if edges[0] != 0 or edges[-1] != len(stream):
        raise ValueError("The bounds must run from 0 to the length of the stream.")
    return np.column_stack([edges[:-1], edges[1:]])[edges[1:] > edges[:-1]]


def _shuffle(
    stream: NDArray[np.int32], spans: Indices, sample: int | None, random: np.random.Generator
) -> tuple[NDArray[np.int32], Indices]:
    """Short stretches of the texts in a random order: all of them, or about `sample` words."""
    grid = np.arange(random.integers(2, SHUFFLED_WORDS), len(stream), SHUFFLED_WORDS)
    stretches = random.permutation(_spans(stream, np.union1d(spans, grid)))
    if sample is None or sample >= len(stream):
        return stream, stretches
    ends = np.cumsum(stretches[:, 1] - stretches[:, 0])
    taken = np.searchsorted(ends, sample) + 1
    words = np.concatenate([stream[start:stop] for start, stop in stretches[:taken]])
    return words, _spans(words, np.append(0, ends[:taken]))
