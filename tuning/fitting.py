"""Fits the network to samples, with most weight on what ranks the candidates of one guess."""

from itertools import pairwise

import numpy as np

from tuning.network import Array, Network
from tuning.samples import Samples

GUESSES_PER_BATCH = 128
LEVEL_WEIGHT = 0.15  # of fitting each worth itself, beside the differences between candidates
WEIGHT_DECAY = 0.15


def batches(samples: Samples, size: int = GUESSES_PER_BATCH) -> list[Samples]:
    candidate_starts = np.concatenate([[0], np.cumsum(samples.candidate_counts)])
    note_starts = np.concatenate([[0], np.cumsum(samples.note_counts)])
    found = []
    for first, last in pairwise(range(0, len(samples.candidate_counts) + 1, size)):
        candidates = slice(candidate_starts[first], candidate_starts[last])
        notes = slice(note_starts[candidates.start], note_starts[candidates.stop])
        found.append(
            Samples(
                samples.candidate_counts[first:last],
                samples.note_counts[candidates],
                samples.real_notes[candidates],
                samples.targets[candidates],
                samples.chances[notes],
                samples.scales[notes],
                samples.features[notes],
            )
        )
    return found


def fit(
    network: Network, data: list[Samples], steps: int, top_rate: float, random: np.random.Generator
) -> None:
    """Adam, with a rate that falls in a straight line to nothing."""
    means = [np.zeros_like(weights) for weights in network.weights]
    squares = [np.zeros_like(weights) for weights in network.weights]
    for step, index in enumerate(random.integers(len(data), size=steps), 1):
        rate = top_rate * (1 - step / steps) * min(step / 100, 1)
        gradient = network.gradient(_pulls(network, data[index]))
        for weights, slope, mean, square in zip(
            network.weights, gradient, means, squares, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += max(0.002, 1 / step) * (slope * slope - square)
            decay = WEIGHT_DECAY * weights if weights.ndim == 2 else 0
            weights += rate * (mean / (np.sqrt(square) + 1e-8) - decay)


def surprises(worths: Array, batch: Samples) -> tuple[Array, np.ndarray]:
    """Each candidate's target less the worth of the note that came true, and that note."""
    real = np.cumsum(batch.note_counts) - batch.note_counts + np.maximum(batch.real_notes, 0)
    return np.where(batch.real_notes >= 0, batch.targets - worths[real], 0), real


def _pulls(network: Network, batch: Samples) -> Array:
    """How much each note's output should rise.

    Candidates of one guess share a layout, so most of their luck cancels when each surprise is
    taken from their mean. That must move the candidate's whole expectation: to move only the note
    that came true would teach the network what one clue reveals about another.
    """
    errors, real = surprises(batch.scales * network.run(batch.features), batch)
    counts = batch.candidate_counts
    common = np.add.reduceat(errors, np.cumsum(counts) - counts) / counts
    pulls = np.repeat(errors - np.repeat(common, counts), batch.note_counts) * batch.chances
    pulls[real] += LEVEL_WEIGHT * errors
    return (pulls * batch.scales).astype(np.float32)
