"""The help's page on backpropagation."""

from __future__ import annotations

from nnfl_tui.networks.backprop.document import BackpropDocument
from nnfl_tui.session.help_page import HelpPage
from nnfl_tui.session.wording import short


def help_page(document: BackpropDocument) -> HelpPage:
    plan = document.start.plan
    assert plan
    outputs = f" ({plan.output} at the outputs)" * (plan.output != plan.activation)
    momentum = f" + {short(plan.momentum)} × the last Δw" * bool(plan.momentum)
    slope = " f'(s)" * (plan.loss == "squared")
    return HelpPage(
        "Backpropagation",
        "Layers of smooth neurons can learn what one line cannot. The output's error is passed "
        "back through the weights, and each weight moves down its own share of the gradient.",
        {
            "forward": f"s = Σ w y{' + bias' * (plan.bias != 'none')}, y = f(s); "
            f"f is {plan.activation}{outputs}",
            "at an output": f"δ = (t - y){slope}, for {plan.loss} loss and a target t",
            "hidden": "δ = (Σ w δ) f'(s), over the neurons that it feeds",
            "update": f"Δw = {short(plan.rate)} δ y{momentum}, with the sender's y",
        },
        (
            "`space` toggles an input, and `n` steps forward, backward and through Δw.",
            "`e` has XOR with two hidden neurons. Train it, and see Hidden.",
            "`0` starts your own truth table, and `o` opens a table of measurements.",
        ),
    )
