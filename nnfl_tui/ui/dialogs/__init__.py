"""Modal screens, made of stock widgets."""

from nnfl_tui.ui.dialogs.base import Dialog, Open
from nnfl_tui.ui.dialogs.form import Form
from nnfl_tui.ui.dialogs.menu import Item, Menu
from nnfl_tui.ui.dialogs.prompt import Prompt

__all__ = ["Dialog", "Form", "Item", "Menu", "Open", "Prompt"]
