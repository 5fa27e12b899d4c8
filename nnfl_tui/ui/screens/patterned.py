"""What the screens with an input pattern and a list of patterns share."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from nnfl_tui.files.options import SHAPE
from nnfl_tui.files.saved import Record
from nnfl_tui.model.bits import Array, Bits
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress
from nnfl_tui.model.weights import RULES
from nnfl_tui.session import art
from nnfl_tui.session.patterns import Pattern, Patterns, Shape
from nnfl_tui.ui import picture
from nnfl_tui.ui.dialogs.form import Form
from nnfl_tui.ui.dialogs.menu import Item, Menu
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.screens.base import Screen
from nnfl_tui.ui.text import Line
from nnfl_tui.ui.widgets.bit_grid import BitGrid
from nnfl_tui.ui.widgets.gallery import Gallery, PatternList

if TYPE_CHECKING:
    from nnfl_tui.session.art1.work import ART1Work
    from nnfl_tui.session.experiments import Experiment
    from nnfl_tui.session.hopfield.work import HopfieldWork

W = TypeVar("W", "HopfieldWork", "ART1Work")


class PatternScreen(Screen[W]):
    INPUT: ClassVar[str]  # the names of the work's two fields
    LIST: ClassVar[str]

    @cached_property
    def _experiment_values(self) -> dict[str, Record]:
        """What each experiment was last run with."""
        return {}

    @property
    def input(self) -> Pattern:
        return getattr(self.work, self.INPUT)

    @property
    def listed(self) -> Patterns:
        return getattr(self.work, self.LIST)

    @property
    def is_row(self) -> bool:
        """Whether the patterns are short rows of bits, and not pictures."""
        return picture.folded(self.desk.work.shape)[0] == 1

    def set_input(self, pattern: Pattern) -> None:
        self.edit(self.work.edited(**{self.INPUT: pattern}))

    def set_listed(self, patterns: Patterns) -> None:
        self.edit(self.work.edited(**{self.LIST: patterns}))

    @key("A", "Add the input to the list of patterns", hint="add")
    def add(self) -> None:
        name = self.input.name
        if not name or name in self.listed.names:
            name = self.listed.unused_name()
        self.set_listed(self.listed + Patterns.of([self.input._replace(name=name)]))
        self.bench.tell(f"Added as {name}.")

    @key("x", "Run an experiment: capacity, noise or vigilance", hint="measure")
    def experiments(self) -> None:
        from nnfl_tui.session.experiments import EXPERIMENTS

        offered = [each for each in EXPERIMENTS if each.network == self.work.NETWORK]
        if len(offered) == 1:
            self._set_up(offered[0])
        else:
            items = [
                Item(each.help, partial(self._set_up, each), about=each.about) for each in offered
            ]
            self.bench.dialog = Menu(self.bench, "Experiments", items)

    @key("F", "Add letters and digits from the font", hint="font")
    def font(self) -> None:
        def add(text: str) -> None:
            work = self.work
            shape = max(work.shape[0], art.LETTER[0]), max(work.shape[1], art.LETTER[1])
            if shape == work.shape:
                self.set_listed(self.listed + art.letters(text, shape))
            elif work.own and self.listed:
                work = work.resized(shape)
                self.edit(
                    work.edited(**{self.LIST: getattr(work, self.LIST) + art.letters(text, shape)})
                )
                self.bench.tell(f"The grid grew to {SHAPE.show(shape)}, to fit the letters.")
            else:
                self.edit(work.started(art.LETTER, art.letters(text), "Letters of 7x5"))
                self.bench.tell(
                    "Letters need a grid of 7x5, so this is a new network. u undoes it."
                )

        self.bench.ask("Letters and digits to add", "", add)

    @key("r", "Resize the grid, keeping the patterns", hint="size")
    def resize(self) -> None:
        self._ask_shape("Resize to ROWSxCOLS", self.work.resized)

    @key("ctrl+n", "Start a new, empty network")
    def new(self) -> None:
        self._ask_shape("New network of ROWSxCOLS", self.work.started)

    def _ask_shape(self, title: str, make: Any) -> None:
        def take(text: str) -> None:
            shape: Shape | None = SHAPE(f"1x{text}" if text.isdecimal() else text)
            if not shape:
                raise InputError(f"give {SHAPE.accepts}")
            self.edit(make(shape))

        self.bench.ask(title, SHAPE.show(self.work.shape), take)

    def _set_up(self, experiment: Experiment) -> None:
        from nnfl_tui.ui.dialogs.results import ResultsView

        def start(values: Record) -> None:
            self._experiment_values[experiment.name], work = values, self.work

            def task(progress: Progress) -> Any:
                return experiment.run(work, progress=progress, **values)

            def show(results: Any) -> None:
                self.bench.offer(ResultsView(self.bench, experiment, results))

            self.bench.start("Measuring", task, show)

        # On screen the point of the capacity plot is to compare the rules.
        values = self._experiment_values.get(
            experiment.name, {"rule": tuple(RULES), "seed": self.work.settings["seed"]}
        )
        self.bench.dialog = Form(self.bench, experiment.help, experiment.settings, values, start)


class InputGrid(BitGrid):
    screen: PatternScreen[Any]
    name = "Input"
    _chosen = 0  # tells apart inputs that are alike

    def pattern(self) -> Pattern:
        return self.screen.input

    def put(self, bits: Bits) -> None:
        self.screen.set_input(Pattern.of("", bits))

    @key("[ ]", "Take the previous|next of the inputs", -1, 1, hint="inputs")
    def choose(self, direction: int) -> None:
        if not (inputs := self.screen.work.inputs):
            raise InputError("the list is empty; A adds this input to it")
        known = self._chosen < len(inputs) and inputs[self._chosen] == self.pattern()
        if known or (alike := inputs.matching(self.pattern().data)):
            self._chosen = (self._chosen if known else alike[0]) + direction
        self._chosen %= len(inputs)
        self.screen.set_input(inputs[self._chosen])


class ListPane(PatternList):
    screen: PatternScreen[Any]

    def patterns(self) -> Patterns:
        return self.screen.listed

    def put_all(self, patterns: Patterns) -> None:
        self.screen.set_listed(patterns)

    def use(self, pattern: Pattern) -> None:
        self.screen.set_input(pattern)

    @key("enter", "Take this pattern as the input, and run it")
    def run_this(self) -> None:
        self.take()
        self.screen.run_this()


class Shelf(Gallery):
    """Patterns to look at, as in a file's preview."""

    def __init__(self, screen: Screen[Any], patterns: Patterns) -> None:
        super().__init__(screen)
        self._patterns = patterns

    def count(self) -> int:
        return len(self._patterns)

    def kinds(self, number: int) -> Array:
        return self._patterns[number].bits

    def label(self, number: int, width: int) -> tuple[str, Line]:
        return self._patterns[number].name, ()
