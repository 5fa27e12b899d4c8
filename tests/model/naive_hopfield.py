"""The Hopfield network as it is done by hand: one number at a time, in exact fractions."""

from fractions import Fraction


def signs(bits):
    return [2 * int(bit) - 1 for bit in bits]


def dot(first, second):
    return sum(a * b for a, b in zip(first, second))


def hebb(patterns, size):
    xs = list(map(signs, patterns))
    return [[sum(x[i] * x[j] for x in xs) for j in range(size)] for i in range(size)]


def storkey(patterns, size):
    neurons = range(size)
    w = [[Fraction(0)] * size for _ in neurons]
    for x in map(signs, patterns):
        # h[i][j] is what neuron i receives from every neuron but i and j.
        totals = [dot(row, x) for row in w]
        h = [[totals[i] - sum(w[i][k] * x[k] for k in {i, j}) for j in neurons] for i in neurons]
        w = [
            [w[i][j] + (x[i] * x[j] - x[i] * h[j][i] - h[i][j] * x[j]) / size for j in neurons]
            for i in neurons
        ]
    return w


def projection(patterns, size):
    """Gram-Schmidt: add the projection onto the part of each pattern that is new."""
    w = [[Fraction(0)] * size for _ in range(size)]
    for x in map(signs, patterns):
        new = [x[i] - dot(w[i], x) for i in range(size)]
        if length := dot(new, new):
            w = [[w[i][j] + new[i] * new[j] / length for j in range(size)] for i in range(size)]
    return w


def covariance(patterns, size):
    mean = Fraction(sum(int(bit) for pattern in patterns for bit in pattern), len(patterns) * size)
    xs = [[int(bit) - mean for bit in pattern] for pattern in patterns]
    return [[sum(x[i] * x[j] for x in xs) for j in range(size)] for i in range(size)]


def weights(patterns, rule="hebb", keep_diagonal=False, scale=1):
    size = len(patterns[0])
    w = {each.__name__: each for each in (hebb, storkey, covariance, projection)}[rule](
        patterns, size
    )
    return [
        [w[i][j] * scale if keep_diagonal or i != j else 0 for j in range(size)]
        for i in range(size)
    ]


def encode(bits, coding):
    return signs(bits) if coding == "bipolar" else list(map(int, bits))


def energy(w, bits, coding):
    state = encode(bits, coding)
    return -Fraction(dot(state, [dot(row, state) for row in w]), 2)


def sweep(w, bits, order, coding, tie, update):
    """The bits after one turn each, and the activation that each neuron saw."""
    before, after, seen = list(bits), list(bits), [0] * len(bits)
    for i in order:
        seen[i] = dot(w[i], encode(after if update == "async" else before, coding))
        on_a_tie = {"on": 1, "off": 0, "keep": after[i]}[tie]
        after[i] = on_a_tie if seen[i] == 0 else int(seen[i] > 0)
    return after, seen


def follow(w, bits, order, coding, tie, update):
    """The fixed point or cycle that a state leads to under one fixed order."""
    path, bits = [], list(bits)
    while bits not in path:
        path.append(bits)
        bits, _ = sweep(w, bits, order, coding, tie, update)
    return path[path.index(bits) :]
