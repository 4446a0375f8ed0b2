"""Finds a Harmonic Grammar typology with one HiGHS linear program per step.

Argument: the output of `harmonium-cli show --json`. Languages grow one input at
a time, and those that no weights can give are dropped at once.
"""
import json
import sys

import numpy as np
from scipy.optimize import linprog

with open(sys.argv[1], encoding="utf-8") as file:
    shown = json.load(file)
constraints = len(shown["constraints"])


def feasible(margins):
    """Whether some non-negative weights make every margin at least 1."""
    if len(margins) == 0:
        return True
    return linprog(np.ones(constraints), A_ub=-margins, b_ub=-np.ones(len(margins)), method="highs").status == 0


languages = [([], np.zeros((0, constraints)))]
for tableau in shown["tableaux"]:
    marks = np.array([c["violations"] for c in tableau["candidates"]], dtype=float)
    distinct, firsts = np.unique(marks, axis=0, return_index=True)
    choices = [(int(first), np.delete(distinct, i, axis=0) - distinct[i]) for i, first in enumerate(firsts)]
    choices = [choice for choice in choices if feasible(choice[1])]
    grown = ((winners + [w], np.vstack([margins, more])) for winners, margins in languages for w, more in choices)
    languages = [language for language in grown if feasible(language[1])]
json.dump({"languages": [{"winners": winners} for winners, _ in languages]}, sys.stdout)
