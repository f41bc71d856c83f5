"""Which text is in the editor, and its way to and from the disk."""

from html import escape
from pathlib import Path

from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtWidgets import QFileDialog

from viz.engine.errors import InputError
from viz.engine.setup import Code
from viz.files.work.drafts import Drafts
from viz.student import read_code
from viz.window.features.editor.documents import Document, FileWatch, write
from viz.window.features.editor.panel import EditorPanel

_FILTER = "Python files (*.py)"


class OpenDocument(QObject):
    reloaded = pyqtSignal()  # the file was saved elsewhere
    shown = pyqtSignal(str)  # another draft is in the editor

    def __init__(self, panel: EditorPanel, drafts: Drafts) -> None:
        super().__init__(panel)
        self.document: Document | None = None
        self.drafts = drafts
        self._panel, self._editor = panel, panel.editor
        self._kept = ""  # text that can be had again, from the disk or the lesson
        self._watch = FileWatch(self)
        self._watch.changed.connect(self._reload)
        self._editor.textChanged.connect(self._on_typed)

    @property
    def code(self) -> Code:
        assert self.document
        return Code(self.document.name, self._editor.toPlainText())

    def show(self, document: Document, resume: bool = False) -> None:
        """With `resume`, a draft left earlier comes before its text."""
        self.drafts.let_go(document.draft)
        draft = self.drafts.take(document.draft) if resume else None
        resumed = bool(draft) and draft != document.text
        self.document, self._kept = document, draft or document.text
        self._editor.setPlainText(self._kept)
        self.shown.emit(document.draft)
        self._panel.output.forget()
        self._watch.watch(document.path)
        self._name()
        if resumed:
            self._panel.say("This is the text that you left here. For a fresh copy, choose Code, Start again.")
        else:
            self._panel.say()

    def return_to(self, document: Document, resume: bool) -> None:
        self.show(document, resume)
        if document.path:
            self._reload()

    def forget(self) -> None:
        """Its draft has been replaced, so the text must be fetched again."""
        self.document = None
        self._watch.watch(None)

    def replace(self, text: str) -> None:
        """Undo brings the old text back, and what was typed stays among the drafts too."""
        assert self.document
        self.drafts.let_go(self.document.draft)
        self._editor.replace_text(text)

    def open(self, path: Path) -> None:
        code, path = read_code(path), path.expanduser().absolute()
        self.show(Document(code.name, f"unsaved {path.stem}", text=code.text, path=path, saved=code.text))

    def choose(self, among_drafts: bool = False) -> Path | None:
        folder = self.drafts.folder if among_drafts else self.document and self.document.path
        name, _ = QFileDialog.getOpenFileName(self._panel, "Open your code", str(folder or ""), _FILTER)
        return Path(name) if name else None

    def save(self, ask: bool = False) -> None:
        document = self.document
        assert document
        path, text = document.path, self.code.text
        if ask or path is None:
            dialog = QFileDialog(self._panel, "Save your code", str(path or document.name), _FILTER)
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix("py")
            chosen = dialog.selectedFiles() if dialog.exec() else []
            dialog.deleteLater()
            if not chosen:
                return
            path = Path(chosen[0])
        try:
            write(path, text)
        except InputError as error:
            self._panel.say(str(error), tone="alarm")
            return
        document.name, document.path, document.saved = path.name, path, text
        self._watch.watch(path)
        self._name()
        self._panel.say(f"Saved as {path.name}. If you save it in another editor, it is loaded again here.")

    def _reload(self) -> None:
        document = self.document
        assert document and document.path
        try:
            text = read_code(document.path).text
        except InputError as error:
            self._panel.say(str(error), tone="alarm")
            return
        typed = self.code.text not in (document.saved, text)
        if text == document.saved:
            return
        document.saved = text
        self.replace(text)
        self._name()
        self.reloaded.emit()
        if typed:
            self._panel.say(f"{document.name} was saved elsewhere. Undo brings back what you had typed here.")

    def _on_typed(self) -> None:
        if self.document and self.code.text != self.document.text:  # Qt also reports changes of colour
            self.document.text = text = self.code.text
            if text not in (self._kept, self.document.saved):
                self.drafts.keep(self.document.draft, text)
                self._kept = text
            self._name()
            self._panel.unmark()

    def _name(self) -> None:
        if document := self.document:
            name = document.exercise.title if document.exercise and not document.path else document.name
            unsaved = document.saved not in (None, document.text)
            self._panel.title.setText(f"{name} (not saved)" if unsaved else name)
            self._panel.title.setToolTip(f"<p style='white-space: pre'>{escape(str(document.path or name))}</p>")
            self._panel.show_exercise(document.exercise)
