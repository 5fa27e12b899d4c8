"""ART1 as the textbook states it: two layers, two matrices and a reset loop, in exact fractions."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass
class Trial:
    neuron: int
    f1: list
    match: Fraction


class NaiveART1:
    def __init__(
        self, size, vigilance, categories=None, start="half", A=1, B="1.5", C=5, D="0.9", L=2
    ):
        self.size, self.vigilance, self.grows = size, Fraction(vigilance), categories is None
        self.A, self.B, self.C, self.D, self.L = map(Fraction, (A, B, C, D, L))
        bound = self.L / (self.L - 1 + size)
        self.w_start = bound / 2 if start == "half" else bound - Fraction("0.1")
        self.v_start = (self.B - 1) / self.D + Fraction("0.2") / max(1, self.D)
        self.w, self.v, self.committed = [], [], 0
        for _ in range(categories or 1):
            self.add_neuron()

    def add_neuron(self):
        self.w.append([self.w_start] * self.size)
        self.v.append([self.v_start] * self.size)

    def present(self, bits, learning=True):
        """F2's activations, the neurons tried, and the one that resonated or -1."""
        A, B, C, D, L = self.A, self.B, self.C, self.D, self.L
        x = [i / (1 + A * (i + B) + C) > 0 for i in bits]
        f2 = [sum(weight for weight, on in zip(row, x) if on) for row in self.w]
        trials, left = [], list(range(len(f2) if learning else self.committed))
        while left and any(bits):
            winner = max(left, key=f2.__getitem__)
            f1 = [(i + D * z - B) / (1 + A * (i + D * z) + C) for i, z in zip(bits, self.v[winner])]
            x = [int(a > 0) for a in f1]
            trials.append(Trial(winner, f1, Fraction(sum(x), sum(bits))))
            # Even at vigilance 0, a dark F1 has nothing to resonate with.
            if trials[-1].match < self.vigilance or not any(x):
                left.remove(winner)
                continue
            if learning:
                self.v[winner], self.w[winner] = x, [on * L / (L - 1 + sum(x)) for on in x]
                self.committed = max(self.committed, winner + 1)
                if self.grows and self.committed == len(self.w):
                    self.add_neuron()
            return f2, trials, winner
        return f2, trials, -1
