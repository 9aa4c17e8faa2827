"""The network of `kernels/evaluation.py` in NumPy, with its gradient."""

import numpy as np
from numpy.typing import NDArray

FEATURES, FIRST_LAYER, SECOND_LAYER = 48, 48, 16
Array = NDArray[np.float32]


class Network:
    """It learns on standardised features; `packed` folds the standardising into the weights."""

    def __init__(self, mean: Array, spread: Array, random: np.random.Generator) -> None:
        self.mean, self.spread = mean, spread
        weights = [
            random.normal(0, FEATURES**-0.5, (FEATURES, FIRST_LAYER)),
            np.zeros(FIRST_LAYER),
            random.normal(0, FIRST_LAYER**-0.5, (FIRST_LAYER, SECOND_LAYER)),
            np.zeros(SECOND_LAYER),
            np.zeros(SECOND_LAYER),
            np.zeros(FEATURES),
            np.full(1, 6.0),
        ]
        self.weights = [array.astype(np.float32) for array in weights]

    def run(self, features: Array) -> Array:
        first, first_bias, second, second_bias, last, direct, bias = self.weights
        inputs = (features - self.mean) / self.spread
        lower = np.maximum(inputs @ first + first_bias, 0)
        upper = np.maximum(lower @ second + second_bias, 0)
        self._layers = inputs, lower, upper
        return (upper @ last + inputs @ direct + bias) * np.float32(0.1)

    def gradient(self, pulls: Array) -> list[Array]:
        """Of the sum of `pulls` times the outputs of the last `run`."""
        inputs, lower, upper = self._layers
        _, _, second, _, last, _, _ = self.weights
        on_upper = pulls[:, None] * last * (upper > 0)
        on_lower = (on_upper @ second.T) * (lower > 0)
        ones = np.ones_like(pulls)
        return [
            inputs.T @ on_lower,
            ones @ on_lower,
            lower.T @ on_upper,
            ones @ on_upper,
            pulls @ upper,
            pulls @ inputs,
            pulls.sum(keepdims=True),
        ]

    def packed(self) -> Array:
        """The weights in the order of the C struct."""
        first, first_bias, second, second_bias, last, direct, bias = self.weights
        first, direct = first / self.spread[:, None], direct / self.spread
        output = np.concatenate([last, direct, bias - self.mean @ direct]) * 0.1
        parts = [first, first_bias - self.mean @ first, second, second_bias, output]
        return np.concatenate([part.ravel() for part in parts]).astype(np.float32)
