"""Which text is in the editor, and its way to and from the disk."""

from html import escape
from pathlib import Path

from PyQt6.QtCore import QObject, QTimer, pyqtSignal
from PyQt6.QtWidgets import QFileDialog

from viz.engine.errors import InputError
from viz.engine.setup import Code
from viz.student import read_code
from viz.window.features.editor.documents import Document, Drafts, FileWatch, write
from viz.window.features.editor.panel import EditorPanel

_DRAFT_MILLISECONDS = 500
_FILTER = "Python files (*.py)"


class OpenDocument(QObject):
    reloaded = pyqtSignal()  # the file was saved elsewhere

    def __init__(self, panel: EditorPanel) -> None:
        super().__init__(panel)
        self.document: Document | None = None
        self.drafts = Drafts()
        self._panel, self._editor = panel, panel.editor
        self._kept = ""  # text that can be had again, from the disk or the lesson
        self._watch, self._timer = FileWatch(self), QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.keep)
        self._watch.changed.connect(self._reload)
        self._editor.textChanged.connect(self._on_typed)

    @property
    def code(self) -> Code:
        assert self.document
        return Code(self.document.name, self._editor.toPlainText())

    def show(self, document: Document, resume: bool = False) -> bool:
        """With `resume`, a draft left earlier comes before its text. It refuses rather than lose what is there."""
        if not self.keep():
            return False
        self.drafts.let_go(document.draft)
        draft = self.drafts.take(document.draft) if resume else None
        resumed = bool(draft) and draft != document.text
        self.document, self._kept = document, draft or document.text
        self._editor.setPlainText(self._kept)
        self._panel.output.forget()
        self._watch.watch(document.path)
        self._name()
        if resumed:
            self._panel.say("This is the text that you left here. For a fresh copy, choose File, Start again.")
        else:
            self._panel.say()
        return True

    def return_to(self, document: Document) -> None:
        if document is not self.document and self.show(document) and document.path:
            self._reload()

    def replace(self, text: str) -> bool:
        """Undo brings the old text back, and what was typed stays among the drafts too."""
        if not (self.document and self.keep()):
            return False
        self.drafts.let_go(self.document.draft)
        self._editor.replace_text(text)
        return True

    def keep(self) -> bool:
        """Write the draft. Returns whether the text is safe."""
        self._timer.stop()
        text = self._editor.toPlainText()
        if self.document and text not in (self._kept, self.document.saved):
            try:
                self.drafts.keep(self.document.draft, text)
            except InputError as error:
                self._panel.say(f"{error} Use File, Save as, to keep your text.", alarm=True)
                return False
            self._kept = text
        return True

    def open(self, path: Path) -> bool:
        code, path = read_code(path), path.expanduser().absolute()
        return self.show(Document(code.name, f"unsaved {path.stem}", text=code.text, path=path, saved=code.text))

    def choose(self, among_drafts: bool = False) -> Path | None:
        self.keep()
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
            self._panel.say(str(error), alarm=True)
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
            self._panel.say(str(error), alarm=True)
            return
        typed = self.code.text not in (document.saved, text)
        if text == document.saved or not self.replace(text):
            return
        document.saved = text
        self._name()
        self.reloaded.emit()
        if typed:
            self._panel.say(f"{document.name} was saved elsewhere. Undo brings back what you had typed here.")

    def _on_typed(self) -> None:
        if self.document and self.code.text != self.document.text:  # Qt also reports changes of colour
            self.document.text = self.code.text
            if not self._timer.isActive():
                self._timer.start(_DRAFT_MILLISECONDS)
            self._name()
            self._panel.unmark()

    def _name(self) -> None:
        if document := self.document:
            name = document.exercise.title if document.exercise and not document.path else document.name
            unsaved = document.saved not in (None, document.text)
            self._panel.title.setText(f"{name} (not saved)" if unsaved else name)
            self._panel.title.setToolTip(f"<p style='white-space: pre'>{escape(str(document.path or name))}</p>")
            self._panel.compare.setText("Check" if document.exercise else "First difference")
