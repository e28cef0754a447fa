"""The paper's training step as a plain NumPy loop: the kernel's reference and its peer."""

import numpy as np


def phi(x):
    return 2 / (1 + np.exp(-0.5 * x)) - 1


def learn(to_hidden, to_output, codes, stream, rate):
    """Correct both matrices in place after every word. Returns each prediction o(p(t))."""
    context = np.zeros(to_hidden.shape[1])
    outputs = np.empty((len(stream) - 1, codes.shape[1]))
    for t in range(len(stream) - 1):
        inputs = np.concatenate([codes[stream[t]], context, [1]])
        context = phi(inputs @ to_hidden)
        hidden = np.concatenate([context, [1]])
        outputs[t] = output = phi(hidden @ to_output)
        output_delta = (codes[stream[t + 1]] - output) * (1 - output**2) / 4
        hidden_delta = (to_output[:-1] @ output_delta) * (1 - context**2) / 4
        to_output += np.outer(hidden, rate * output_delta)
        to_hidden += np.outer(inputs, rate * hidden_delta)
    return outputs
