"""Train a small network to play Kalah by self-play, as AlphaZero does, and then test it in duels.

pip install . jax optax
python python/examples/alphazero.py
"""

import argparse
import time
from collections import deque
from itertools import pairwise
from typing import Any

import jax
import numpy as np
import optax

import papan

RULES = "kalah"
START = papan.Game(RULES)
BOUNDS = START.observation_bounds
HIDDEN = [128, 128]
BATCH_SIZE, STEPS, ITERATIONS_KEPT = 256, 300, 4
optimiser = optax.adamw(1e-3)

# An array of NumPy or of JAX, and the weights and biases of each layer.
Array = Any
Layers = list[tuple[Array, Array]]


def features(observations: Array) -> Array:
    """Each cell as a share of its bound, and as a flag for each small count."""
    flags = observations[..., None] == np.arange(14, dtype=np.uint8)
    scaled = (observations / BOUNDS)[..., None]
    return np.concatenate([4 * scaled, flags], axis=-1, dtype=np.float32).reshape(len(flags), -1)


def new_layers(rng: np.random.Generator) -> Layers:
    sizes = [features(START.observation()[None]).shape[1], *HIDDEN, START.num_actions + 1]
    return [
        (rng.normal(0, inputs**-0.5, (inputs, outputs)).astype("f4"), np.zeros(outputs, "f4"))
        for inputs, outputs in pairwise(sizes)
    ]


def forward(xp: Any, layers: Layers, inputs: Array) -> tuple[Array, Array]:
    """The policy's logits and the mover's value. `xp` is numpy or jax.numpy."""
    for weights, biases in layers[:-1]:
        inputs = xp.maximum(inputs @ weights + biases, 0)
    outputs = inputs @ layers[-1][0] + layers[-1][1]
    return outputs[:, :-1], xp.tanh(outputs[:, -1])


def loss(layers: Layers, inputs: Array, masks: Array, policies: Array, returns: Array) -> Array:
    logits, values = forward(jax.numpy, layers, inputs)
    logits = jax.numpy.where(masks, logits, -1e9)
    return (optax.softmax_cross_entropy(logits, policies) + (values - returns) ** 2).mean()


@jax.jit
def train_step(layers: Layers, state: Any, *batch: Array) -> tuple[Layers, Any, Array]:
    value, gradients = jax.value_and_grad(loss)(layers, *batch)
    updates, state = optimiser.update(gradients, state, layers)
    return optax.apply_updates(layers, updates), state, value


def agent(layers: Layers, simulations: int) -> papan.Puct:
    # The number of leaves varies, and JAX would compile the network again for each.
    layers = jax.device_get(layers)

    def evaluate(observations: Array, masks: Array) -> tuple[Array, Array]:
        logits, values = forward(np, layers, features(observations))
        return np.exp(logits - logits.max(axis=1, keepdims=True)), values

    return papan.Puct(evaluate, simulations)


def train(layers: Layers, rng: np.random.Generator, options: argparse.Namespace) -> Layers:
    state, started = optimiser.init(layers), time.monotonic()
    recent: deque[list[Array]] = deque(maxlen=ITERATIONS_KEPT)
    for iteration in range(options.iterations):
        player = agent(layers, options.simulations)
        data = papan.self_play(RULES, player, options.games, seed=iteration, progress=False)
        inputs = features(data.observations)
        recent.append([inputs, data.action_masks, data.policies, data.returns[:, 0]])
        columns = [np.concatenate(parts) for parts in zip(*recent, strict=True)]
        for _ in range(STEPS):
            rows = rng.integers(len(columns[0]), size=BATCH_SIZE)
            layers, state, value = train_step(layers, state, *(each[rows] for each in columns))
        seconds = time.monotonic() - started
        print(f"Iteration {iteration + 1}: loss {value:.2f}, after {seconds:.0f} s", flush=True)
    return layers


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a network for Kalah by self-play.")
    parser.add_argument("--iterations", type=int, default=30)
    parser.add_argument("--games", type=int, default=400, help="in each iteration and each duel")
    parser.add_argument("--simulations", type=int, default=64)
    options = parser.parse_args()

    rng = np.random.default_rng(1)
    untrained = new_layers(rng)
    trained = agent(train(untrained, rng, options), options.simulations)
    for name, opponent in [
        ("its untrained self", agent(untrained, options.simulations)),
        ("Mcts with as many simulations", papan.Mcts(options.simulations)),
        ("Mcts with ten times as many", papan.Mcts(10 * options.simulations)),
    ]:
        print(f"\nAgainst {name}:")
        print(papan.duel(RULES, trained, opponent, games=options.games, progress=False))


if __name__ == "__main__":
    main()
