"""One Elman network, reading in one direction: its weights, and the way in to the kernels."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from . import kernels
from .kernels import Floats, Indices
from .lanes import LANES

RESIDUALS_KEPT = 8192  # enough for the covariance behind the entropy


@dataclass(frozen=True)
class Epoch:
    """What a network did on one reading of some spans."""

    predicted: Floats  # for each item, the sum of the predictions made for it
    error: float  # mean ‖o(p(t)) - p(t+1)‖²
    residuals: Floats  # an even sample of p(t+1) - o(p(t))


@dataclass
class Network:
    """The paper's two weight matrices. The last row of each is the bias."""

    to_hidden: Floats  # W_hic: (dimensions + hidden + 1) × hidden
    to_output: Floats  # W_oh: (hidden + 1) × dimensions
    backward: bool = False

    @classmethod
    def random(
        cls, dimensions: int, hidden: int, random: np.random.Generator, backward: bool = False
    ) -> Self:
        shapes = (dimensions + hidden + 1, hidden), (hidden + 1, dimensions)
        to_hidden, to_output = (random.uniform(-1, 1, each).astype(np.float32) for each in shapes)
        return cls(to_hidden, to_output, backward)

    def scale_for_quick_start(self) -> None:
        """Let a code move φ well off zero, the context fade, and predictions start near zero."""
        hidden, dimensions = self.to_hidden.shape[1], self.to_output.shape[1]
        self.to_hidden[:dimensions] *= 4
        self.to_hidden[dimensions:] *= 3 / np.sqrt(hidden)
        self.to_output /= np.sqrt(hidden)

    def learn(self, codes: Floats, stream: NDArray[np.int32], spans: Indices, rate: float) -> Epoch:
        """Train on each `(start, stop)` span in turn, correcting the weights after every word."""
        hidden, dimensions = self.to_hidden.shape[1], codes.shape[1]
        spans = self._in_reading_order(spans, stream, codes)
        predictions = int((np.abs(spans[:, 1] - spans[:, 0]) - 1).sum())
        thinning = (predictions // RESIDUALS_KEPT).bit_length()
        padded = padded_to_lanes(codes)
        predicted = aligned_zeros(*padded.shape)
        residuals = aligned_zeros(-(-predictions >> thinning), padded.shape[1])
        to_hidden, to_output = _to_blocks(self.to_hidden), _to_blocks(self.to_output)
        error = kernels.learn(
            stream, spans, self._step, padded, dimensions, hidden,
            to_hidden, to_output, _to_blocks(self.to_output[:-1].T),
            float(rate), self._scratch(), predicted, residuals, thinning,
        )  # fmt: skip
        self.to_hidden = _from_blocks(to_hidden, self.to_hidden.shape)
        self.to_output = _from_blocks(to_output, self.to_output.shape)
        return Epoch(
            predicted[:, :dimensions], error / max(predictions, 1), residuals[:, :dimensions]
        )

    def sum_predictions(
        self,
        codes: Floats,
        stream: NDArray[np.int32],
        spans: Indices,
        rows: NDArray[np.int32],
        count: int,
    ) -> Floats:
        """Row r of `count` sums the predictions at the positions where `rows` is r."""
        if len(rows) != len(stream) or rows.max(initial=-1) >= count:
            raise ValueError("Each position needs a row below the count, or -1.")
        hidden, dimensions = self.to_hidden.shape[1], codes.shape[1]
        padded = padded_to_lanes(codes)
        predicted = aligned_zeros(count, padded.shape[1])
        kernels.predict(
            stream, self._in_reading_order(spans, stream, codes), self._step,
            padded, dimensions, hidden, _to_blocks(self.to_hidden), _to_blocks(self.to_output),
            self._scratch(), rows, predicted,
        )  # fmt: skip
        return predicted[:, :dimensions]

    @property
    def _step(self) -> int:
        return -1 if self.backward else 1

    def _in_reading_order(
        self, spans: Indices, stream: NDArray[np.int32], codes: Floats
    ) -> Indices:
        """The spans as the kernels take them, after the checks that they leave to us."""
        hidden, dimensions = self.to_hidden.shape[1], codes.shape[1]
        shapes = (dimensions + hidden + 1, hidden), (hidden + 1, dimensions)
        if (self.to_hidden.shape, self.to_output.shape) != shapes:
            raise ValueError("The network's weights do not fit its codes.")
        if stream.view(np.uint32).max(initial=0) >= len(codes):
            raise ValueError("The stream holds an item that has no code.")
        if spans.min(initial=0) < 0 or spans.max(initial=0) > len(stream):
            raise ValueError("A span lies outside the stream.")
        spans = spans[spans[:, 1] > spans[:, 0]]
        return np.ascontiguousarray(spans[:, ::-1] - 1 if self.backward else spans, np.int64)

    def _scratch(self) -> Floats:
        work = aligned_zeros(10, _whole_lanes(len(self.to_hidden)) + LANES)
        work[9, 0] = 1
        return work


def _whole_lanes(count: int) -> int:
    return -(-count // LANES) * LANES


def aligned_zeros(*shape: int) -> Floats:
    """Zeros that start on a cache line, so that no load straddles two."""
    size = int(np.prod(shape))
    memory = np.zeros(size + LANES, np.float32)
    start = -memory.ctypes.data // memory.itemsize % LANES
    return memory[start : start + size].reshape(shape)


def padded_to_lanes(matrix: Floats, extra_rows: int = 0) -> Floats:
    rows, columns = matrix.shape
    padded = aligned_zeros(rows + extra_rows, _whole_lanes(columns))
    padded[:rows, :columns] = matrix
    return padded


def _to_blocks(weights: Floats) -> Floats:
    padded = padded_to_lanes(weights, extra_rows=len(weights) % 2)
    blocks = aligned_zeros(padded.shape[1] // LANES, len(padded), LANES)
    blocks[:] = padded.reshape(len(padded), -1, LANES).transpose(1, 0, 2)
    return blocks


def _from_blocks(blocks: Floats, shape: tuple[int, ...]) -> Floats:
    return np.hstack(list(blocks))[: shape[0], : shape[1]].copy()
