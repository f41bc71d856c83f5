"""Says that the user's code is what runs, with the way back, while the editor is closed."""

from collections.abc import Callable

from PyQt6.QtWidgets import QFrame

from viz.window.context import Context
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import row


class CodeBanner(QFrame):
    def __init__(self, context: Context, edit: Callable[[], object], go_back: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._modes = context.session, context.modes
        self.text = label(wrap=True)
        self.edit = button("Edit this code", edit, "link")
        self.built_in = button("Back to built-in", go_back, "link", "Run the built-in code again. Your text is kept.")
        line = row(self.text, self.edit, self.built_in, margins=(12, 3, 6, 3))
        line.setStretch(0, 1)
        styled(self, "callout").setLayout(line)
        context.layout.add_banner(self)
        context.modes.editing_changed.connect(self.refresh)
        context.session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        code = self._session.setups[0].code
        self.text.setText(f"Your code is running, in place of the built-in code: {code.name}" if code else "")
        self.setVisible(code is not None and not self._modes.editing)
