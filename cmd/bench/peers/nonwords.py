"""Trains the word network by backpropagation with momentum, one item at a time.

Arguments: a JSON file of the first weights, the items in the order shown and the
test items; and the number of runs. Prints the quickest run's time, for the
training alone, and the accuracy on the test items.
"""
import json
import sys
import time

import numpy as np

with open(sys.argv[1], encoding="utf-8") as file:
    task = json.load(file)
rate, momentum = task["Rate"], task["Momentum"]
layers = task["Network"]["Layers"]


def items(name):
    return [(np.array(p["Input"]["On"]), np.array(p["Target"], dtype=float)) for p in task[name]]


def logistic(z):
    return 1 / (1 + np.exp(-z))


def train(shown):
    b1, b2 = (np.array(layer["Biases"]) for layer in layers)
    w1, w2 = (np.reshape(layer["Weights"], (-1, len(layer["Biases"]))) for layer in layers)
    vw1, vb1, vw2, vb2 = (np.zeros_like(w) for w in (w1, b1, w2, b2))
    for on, target in shown:
        h = logistic(w1[on].sum(0) + b1)
        y = logistic(h @ w2 + b2)
        d2 = rate * (target - y) * y * (1 - y)
        d1 = h * (1 - h) * (w2 @ d2)
        vw1 *= momentum
        vw1[on] += d1
        vb1 = momentum * vb1 + d1
        vw2 = momentum * vw2 + h[:, None] * d2
        vb2 = momentum * vb2 + d2
        w1 += vw1
        b1 += vb1
        w2 += vw2
        b2 += vb2
    return w1, b1, w2, b2


shown, times = items("Shown"), []
for _ in range(int(sys.argv[2])):
    start = time.perf_counter()
    w1, b1, w2, b2 = train(shown)
    times.append(time.perf_counter() - start)
right = [(logistic(w1[on].sum(0) + b1) @ w2 + b2).argmax() == target.argmax() for on, target in items("Unseen")]
json.dump({"milliseconds": 1000 * min(times), "accuracy": float(np.mean(right))}, sys.stdout)
