"""Fits non-negative MaxEnt weights with SciPy's L-BFGS-B and an exact gradient.

Arguments: the output of `harmonium-cli show --json`, and the number of runs.
Prints the quickest run's time, for the fit alone.
"""
import json
import sys
import time

import numpy as np
from scipy.optimize import minimize

with open(sys.argv[1], encoding="utf-8") as file:
    tableaux = json.load(file)["tableaux"]
candidates = [c for t in tableaux for c in t["candidates"]]
marks = np.asfortranarray([c["violations"] for c in candidates], dtype=float)
frequencies = np.array([c["frequency"] for c in candidates], dtype=float)
sizes = np.array([len(t["candidates"]) for t in tableaux])
starts = np.cumsum(sizes) - sizes
owner = np.repeat(np.arange(len(sizes)), sizes)
totals = np.add.reduceat(frequencies, starts)
observed = frequencies @ marks


def loss(weights):
    penalties = marks @ weights
    least = np.minimum.reduceat(penalties, starts)
    scores = np.exp(least[owner] - penalties)
    sums = np.bincount(owner, scores)
    expected = (scores * (totals / sums)[owner]) @ marks
    return observed @ weights + totals @ (np.log(sums) - least), observed - expected


constraints = marks.shape[1]
times = []
for _ in range(int(sys.argv[2])):
    start = time.perf_counter()
    fit = minimize(loss, np.zeros(constraints), jac=True, method="L-BFGS-B", bounds=[(0, None)] * constraints)
    times.append(time.perf_counter() - start)
json.dump({"milliseconds": 1000 * min(times), "logLikelihood": -fit.fun}, sys.stdout)
