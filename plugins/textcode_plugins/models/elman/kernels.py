"""The Elman network's two loops over words: learning, and predicting with fixed weights.

A layer's weights are `[block of 16 units, input, 16]`, with an even number of inputs.
A network's input is the paper's [p(t), h(t-1), 1]: a code, the context layer and the bias.
`work` is ten rows of scratch, all zeros but for the 1 that begins the last.
"""

import numpy as np
from numpy.typing import NDArray

from textcode.plugin.kernels import kernel

from .lanes import LANES, broadcast, fill, fma, load, store, tanh

Floats = NDArray[np.float32]
Indices = NDArray[np.int64]

GAIN = 0.25  # φ(x) = 2 / (1 + exp(-x/2)) - 1 = tanh(x/4)


@kernel(forceinline=True)
def _correct_and_apply(
    weights: Floats, work: Floats, old_input: int, old_delta: int, new_input: int, sums: int
) -> None:
    """Add the last word's correction to a layer, and sum this word's input through it.

    Putting off each correction until the weights are next read changes no result, and halves
    the trips through memory. The four numbers are offsets into `work`.
    """
    blocks, inputs, _ = weights.shape
    at = 0
    for block in range(blocks):
        delta = load(work, old_delta + block * LANES)
        even = odd = fill(0)  # two sums, so that neither waits for the other
        for pair in range(inputs >> 1):
            row = 2 * pair
            first = fma(broadcast(work, old_input + row), delta, load(weights, at))
            second = fma(broadcast(work, old_input + row + 1), delta, load(weights, at + LANES))
            even = fma(broadcast(work, new_input + row), first, even)
            odd = fma(broadcast(work, new_input + row + 1), second, odd)
            store(weights, at, first)
            store(weights, at + LANES, second)
            at += 2 * LANES
        store(work, sums + block * LANES, even + odd)


@kernel
def learn(
    stream: NDArray[np.int32],
    spans: Indices,
    step: int,
    codes: Floats,
    dimensions: int,
    hidden: int,
    to_hidden: Floats,
    to_output: Floats,
    from_output: Floats,
    rate: float,
    work: Floats,
    predicted: Floats,
    residuals: Floats,
    thinning: int,
) -> float:
    """Back-propagate after every word of each span, read from `first` up to `stop` by `step`.

    `from_output` is `to_output` transposed, and is kept in step with it. Each prediction is added
    to its word's row of `predicted`, and one residual in 2 ** `thinning` goes to `residuals`.
    Returns the summed squared error.
    """
    width, hidden_width, row = codes.shape[1], len(to_hidden) * LANES, work.shape[1]
    earlier, now, following = 0, row, 2 * row  # the inputs at t-1, t and t+1
    context, activity = 3 * row, 4 * row  # h(t-1) and h(t), with no bias after them
    old_delta, output_delta, hidden_delta, sums = 5 * row, 6 * row, 7 * row, 8 * row
    one, gain, bias = fill(1), fill(GAIN), load(work, 9 * row)
    seen, error = 0, 0.0
    for span in range(len(spans)):
        first, stop = spans[span, 0], spans[span, 1]
        squares = fill(0)
        for lane in range(0, row, LANES):
            store(work, now + lane, fill(0))
            store(work, context + lane, fill(0))
        for lane in range(0, width, LANES):
            store(work, now + lane, load(codes, stream[first] * width + lane))
        store(work, now + dimensions + hidden, bias)
        # One more turn than there are predictions, to make the last word's correction.
        for position in range(first + step, stop + step, step):
            last = position == stop
            target = stream[first if last else position] * width
            _correct_and_apply(to_hidden, work, earlier, hidden_delta, now, sums)
            for lane in range(0, width, LANES):
                store(work, following + lane, load(codes, target + lane))
            for lane in range(0, hidden_width, LANES):
                h = tanh(gain * load(work, sums + lane))
                store(work, following + dimensions + lane, h)
                store(work, activity + lane, h)
            store(work, following + dimensions + hidden, bias)

            _correct_and_apply(
                to_output, work, now + dimensions, old_delta, following + dimensions, sums
            )
            pace = fill(0 if last else rate * GAIN)
            for lane in range(0, width, LANES):
                o = tanh(gain * load(work, sums + lane))
                residual = load(codes, target + lane) - o
                store(work, output_delta + lane, residual * (pace * (one - o * o)))
                if not last:
                    squares = fma(residual, residual, squares)
                    store(predicted, target + lane, load(predicted, target + lane) + o)
                    store(residuals, (seen >> thinning) * width + lane, residual)

            _correct_and_apply(from_output, work, old_delta, context, output_delta, sums)
            for lane in range(0, hidden_width, LANES):
                h = load(work, activity + lane)
                store(work, hidden_delta + lane, load(work, sums + lane) * (gain * (one - h * h)))

            earlier, now, following = now, following, earlier
            context, activity = activity, context
            old_delta, output_delta = output_delta, old_delta
            seen += not last
        store(work, sums, squares)
        for lane in range(LANES):
            error += work[8, lane]
    return error


@kernel(forceinline=True)
def _apply(weights: Floats, work: Floats, inputs_at: int, outputs: Floats, outputs_at: int) -> None:
    """φ of the input's weighted sums."""
    blocks, inputs, _ = weights.shape
    at = 0
    for block in range(blocks):
        even = odd = fill(0)
        for pair in range(inputs >> 1):
            row = inputs_at + 2 * pair
            even = fma(broadcast(work, row), load(weights, at), even)
            odd = fma(broadcast(work, row + 1), load(weights, at + LANES), odd)
            at += 2 * LANES
        store(outputs, outputs_at + block * LANES, tanh(fill(GAIN) * (even + odd)))


@kernel
def predict(
    stream: NDArray[np.int32],
    spans: Indices,
    step: int,
    codes: Floats,
    dimensions: int,
    hidden: int,
    to_hidden: Floats,
    to_output: Floats,
    work: Floats,
    rows: NDArray[np.int32],
    predicted: Floats,
) -> None:
    """Add the prediction for each position to `predicted[rows[position]]`, unless that is -1.

    A span's first word is predicted from a blank input.
    """
    width, row = codes.shape[1], work.shape[1]
    now, following, output = 0, row, 2 * row
    bias = load(work, 9 * row)
    for span in range(len(spans)):
        for lane in range(0, row, LANES):
            store(work, now + lane, fill(0))
        store(work, now + dimensions + hidden, bias)
        for position in range(spans[span, 0], spans[span, 1], step):
            for lane in range(0, width, LANES):
                store(work, following + lane, load(codes, stream[position] * width + lane))
            _apply(to_hidden, work, now, work, following + dimensions)
            store(work, following + dimensions + hidden, bias)
            if rows[position] >= 0:
                _apply(to_output, work, following + dimensions, work, output)
                for lane in range(0, width, LANES):
                    at = rows[position] * width + lane
                    store(predicted, at, load(predicted, at) + load(work, output + lane))
            now, following = following, now
