"""Trains a simple recurrent network with softmax outputs for one pass, in NumPy.

Arguments: a JSON file with the number of words and the sentences as lists of
word numbers (0 is the end of a sentence), the number of runs, and "numpy" or
"scipy": the second calls BLAS through SciPy to change the weights in place.
Prints the quickest run's time, and the mean surprisal in bits during the pass.
"""
import json
import math
import sys
import time

import numpy as np

if sys.argv[3] == "scipy":
    from scipy.linalg.blas import dger
    from scipy.special import expit

    ORDER = "F"

    def descend(weights, deltas, inputs):
        dger(-RATE, deltas, inputs, a=weights, overwrite_a=True)

else:
    ORDER = "C"

    def expit(net, out):
        return np.reciprocal(1 + np.exp(-net), out=out)

    def descend(weights, deltas, inputs):
        weights -= (RATE * deltas)[:, None] * inputs


HIDDEN, RATE, RANGE = 100, 0.05, 0.1

with open(sys.argv[1], encoding="utf-8") as file:
    corpus = json.load(file)


def one_pass():
    random = np.random.default_rng(1)
    inputs = random.uniform(-RANGE, RANGE, (corpus["Words"], HIDDEN))
    # The last column has the biases.
    context = random.uniform(-RANGE, RANGE, (HIDDEN, HIDDEN + 1)).copy(ORDER)
    outputs = random.uniform(-RANGE, RANGE, (corpus["Words"], HIDDEN + 1)).copy(ORDER)
    before, state = np.ones(HIDDEN + 1), np.ones(HIDDEN + 1)
    bits, count = 0.0, 0
    for sentence in corpus["Sentences"]:
        before[:HIDDEN] = 0.5
        for word, following in zip([0] + sentence, sentence + [0]):
            hidden = expit(context @ before + inputs[word], out=state[:HIDDEN])
            chances = np.exp(outputs @ state)
            chances /= chances.sum()
            bits -= math.log2(chances[following])
            count += 1
            chances[following] -= 1
            deltas = (chances @ outputs)[:HIDDEN] * hidden * (1 - hidden)
            descend(outputs, chances, state)
            descend(context, deltas, before)
            inputs[word] -= RATE * deltas
            before, state = state, before
    return bits / count


best = math.inf
for _ in range(int(sys.argv[2])):
    start = time.perf_counter()
    surprisal = one_pass()
    best = min(best, time.perf_counter() - start)
print(json.dumps({"milliseconds": 1000 * best, "surprisal": surprisal}))
