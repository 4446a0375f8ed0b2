"""Shows every word of a lexicon to the interactive activation model, many words at once.

Arguments: a JSON file of the words, their resting levels, the letters' strokes
and the cycles; and the number of runs. Prints the time of the quickest run, with
the best of several batch sizes, and the word that wins for each word shown.
"""
import json
import sys
import time

import numpy as np

with open(sys.argv[1], encoding="utf-8") as file:
    task = json.load(file)
words, rest, strokes = np.array(task["Words"]), np.array(task["Rest"]), np.array(task["Strokes"])
count, length = words.shape
font = (strokes[:, None] >> np.arange(14)) & 1
against = (font[:, None, :] != font[None, :, :]).sum(2)
evidence = 0.005 * (14 - against) - 0.15 * against
has = np.eye(len(strokes))[words].reshape(count, -1)
up, down = np.ascontiguousarray((0.11 * has - 0.04).T), 0.3 * has


def update(a, net, level):
    net *= np.where(net > 0, 1 - a, a + 0.2)
    a *= 0.93
    a += net
    a += 0.07 * level
    np.clip(a, -0.2, 1, out=a)


def recognise(shown):
    seen = evidence[shown].reshape(len(shown), -1)
    letters, active = np.zeros_like(seen), np.tile(rest, (len(shown), 1))
    for _ in range(task["Cycles"]):
        sending = np.maximum(active, 0)
        net = np.maximum(letters, 0) @ up
        update(letters, seen + sending @ down, 0)
        sending -= sending.sum(1, keepdims=True)
        sending *= 0.21
        net += sending
        update(active, net, rest)
    return active.argmax(1)


times = []
for run in range(max(int(sys.argv[2]), 3)):
    batch = (12, 48, count)[run % 3]
    start = time.perf_counter()
    winners = np.concatenate([recognise(words[i:i + batch]) for i in range(0, count, batch)])
    times.append(time.perf_counter() - start)
json.dump({"milliseconds": 1000 * min(times), "winners": winners.tolist()}, sys.stdout)
