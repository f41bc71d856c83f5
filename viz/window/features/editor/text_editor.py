"""A small editor for Python: line numbers, indentation, and marked lines."""

import re
from collections.abc import Callable

from PyQt6.QtCore import QEvent, QRectF, QRegularExpression, Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QTextBlock, QTextCursor, QTextFormat
from PyQt6.QtWidgets import QFrame, QPlainTextEdit, QTextEdit, QWidget

from viz.canvas.fonts import code_font
from viz.canvas.style import CHANGE, MUTED
from viz.window import theme
from viz.window.features.editor.highlighting import Highlighter

_INDENT = 4
_GAP = QRegularExpression(r"(?<=[ (])\.\.\.(?=\)*\s*(#|$))")  # not the dots of X[..., 0]
_Move, _Key, _CONTROL = QTextCursor.MoveOperation, Qt.Key, Qt.KeyboardModifier.ControlModifier
_KEEP = QTextCursor.MoveMode.KeepAnchor
_ENTER = (_Key.Key_Return, _Key.Key_Enter)


class TextEditor(QPlainTextEdit):
    run_wanted = pyqtSignal()
    check_wanted = pyqtSignal()
    save_wanted = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.lit = range(0)  # line numbers, from 1
        self.marked: int | None = None  # the line of an error or a difference
        self._highlighter = Highlighter(self.document())
        self._numbers = _Numbers(self)
        self.setAccessibleName("Your code")
        self.setCornerWidget(QWidget())  # in place of a stray frame
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.WidgetWidth)
        self.updateRequest.connect(lambda: self._numbers.update())
        self.blockCountChanged.connect(self._fit_numbers)

    def replace_text(self, text: str) -> None:
        """As one step that Undo takes back, leaving the view where it was."""
        cursor, place, bar = self.textCursor(), self.textCursor().position(), self.verticalScrollBar()
        assert bar
        top = bar.value()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        cursor.setPosition(min(place, cursor.position()))
        self.setTextCursor(cursor)
        bar.setValue(top)

    def show_function(self) -> None:
        """In text that has just been opened, start at the function rather than at its imports."""
        found, bar = re.search("^def ", text := self.toPlainText(), re.MULTILINE), self.verticalScrollBar()
        if found and bar and self.textCursor().atStart():
            above = text.count("\n", 0, found.start())
            self.setTextCursor(QTextCursor(self.block(above + 1)))
            bar.setValue(self.block(above + 1).firstLineNumber())

    def select_gap(self) -> bool:
        """The next `...`, ready to be typed over. Returns whether there is one."""
        document = self.document()
        assert document
        gap = document.find(_GAP, self.textCursor())
        if gap.isNull():
            gap = document.find(_GAP, 0)
        if not gap.isNull():
            self.setTextCursor(gap)
            self.centerCursor()
        return not gap.isNull()

    def go_to_line(self, line: int) -> None:
        self.setTextCursor(QTextCursor(self.block(line)))
        cursor = self.textCursor()
        cursor.movePosition(_Move.Right, n=len(cursor.block().text().partition("#")[0].rstrip()))  # not in a comment
        self.setTextCursor(cursor)
        self.centerCursor()

    def block(self, line: int) -> QTextBlock:
        document = self.document()
        assert document
        return document.findBlockByNumber(min(max(line, 1), self.blockCount()) - 1)

    def reveal(self, line: int) -> None:
        """Scroll to a line, without moving the cursor of someone who is typing."""
        bar, rows = self.verticalScrollBar(), max(self.height() // self.fontMetrics().lineSpacing() - 2, 1)
        row = self.block(line).firstLineNumber() + 1  # long lines above it may take several rows
        if bar and not bar.value() < row <= bar.value() + rows:
            bar.setValue(row - rows // 2)

    def show_lines(self, lit: range, marked: int | None) -> None:
        if (lit, marked) != (self.lit, self.marked):
            self.lit, self.marked = lit, marked
            self._tint()

    def restyle(self) -> None:
        self._highlighter.rehighlight()
        self._tint()

    def _tint(self) -> None:
        style, selections = theme.current(), []
        tints = dict.fromkeys(self.lit, style.colour("wash"))
        tints |= {self.marked: style.colour(CHANGE, 0.2)} if self.marked else {}
        for line, colour in tints.items():
            selection = QTextEdit.ExtraSelection()
            selection.cursor = QTextCursor(self.block(line))
            selection.format.setBackground(colour)
            selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            selections.append(selection)
        self.setExtraSelections(selections)
        self._numbers.update()

    # Keys

    def event(self, event: QEvent | None) -> bool:
        """Typing already comes before the transport's keys. The editor's own commands must too."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._command(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and (command := self._command(event)):
            command()
            self.ensureCursorVisible()
        else:
            super().keyPressEvent(event)

    def _command(self, event: QKeyEvent) -> Callable[[], object] | None:
        key, shifted = event.key(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.modifiers() & Qt.KeyboardModifier.AltModifier:  # AltGr, which types a character
            return None
        commands: dict[int, Callable[[], object]]
        if event.modifiers() & _CONTROL:
            commands = {_Key.Key_S: self.save_wanted.emit, _Key.Key_Y: self.redo, _Key.Key_Slash: self._comment}
            commands |= {_Key.Key_Z: self.redo if shifted else self.undo}
            commands |= dict.fromkeys(_ENTER, self.check_wanted.emit if shifted else self.run_wanted.emit)
        else:
            commands = {_Key.Key_Tab: self._tab, _Key.Key_Backtab: self._dedent}
            commands |= dict.fromkeys(_ENTER, self._new_line)
            if not self.textCursor().hasSelection() and re.fullmatch(" +", self._before_cursor()):
                commands[_Key.Key_Backspace] = self._unindent_cursor
        return commands.get(key)

    def _before_cursor(self) -> str:
        cursor = self.textCursor()
        cursor.setPosition(cursor.selectionStart())
        cursor.movePosition(_Move.StartOfBlock, _KEEP)
        return cursor.selectedText()

    def _new_line(self) -> None:
        before = self._before_cursor()
        indent = before.removesuffix(before.lstrip())
        if before.partition("#")[0].rstrip().endswith(":"):
            indent += " " * _INDENT
        self.insertPlainText("\n" + indent)

    def _unindent_cursor(self) -> None:
        cursor = self.textCursor()
        cursor.movePosition(_Move.Left, _KEEP, (len(self._before_cursor()) - 1) % _INDENT + 1)
        cursor.removeSelectedText()

    def _tab(self) -> None:
        """Past a line's indentation, it goes to an exercise's next gap."""
        if not (self._before_cursor().strip() and len(self._selected_blocks()) == 1 and self.select_gap()):
            self._indent()

    def _indent(self) -> None:
        if self.textCursor().hasSelection():
            self._at_line_starts("", " " * _INDENT)
        else:
            self.insertPlainText(" " * (_INDENT - len(self._before_cursor()) % _INDENT))

    def _dedent(self) -> None:
        self._at_line_starts(rf" {{0,{_INDENT}}}", "")

    def _comment(self) -> None:
        commented = all(block.text().lstrip().startswith("#") for block in self._selected_blocks())
        self._at_line_starts(*((r"(\s*)# ?", r"\1") if commented else (r"(\s*)", r"\1# ")))

    def _selected_blocks(self) -> list[QTextBlock]:
        """Those that are not blank. A selection that ends at the start of a line leaves that line out."""
        cursor, document = self.textCursor(), self.document()
        assert document
        ends = cursor.selectionStart(), cursor.selectionEnd() - cursor.hasSelection()
        first, last = (document.findBlock(end).blockNumber() + 1 for end in ends)
        return [block for block in map(self.block, range(first, last + 1)) if block.text().strip()]

    def _at_line_starts(self, pattern: str, replacement: str) -> None:
        cursor = self.textCursor()
        cursor.beginEditBlock()
        for block in self._selected_blocks():
            if found := re.match(pattern, block.text()):
                start = QTextCursor(block)
                start.movePosition(_Move.Right, _KEEP, found.end())
                start.insertText(found.expand(replacement))
        cursor.endEditBlock()

    # Line numbers

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self.setFont(code_font(13 if self.width() > 800 else 12))
        self.setTabStopDistance(_INDENT * self.fontMetrics().horizontalAdvance("m"))
        self._fit_numbers()
        if self.marked:  # a message or some output has just taken room
            self.reveal(self.marked)
        elif event and event.size().height() <= self.cursorRect().bottom() < event.oldSize().height():
            self.ensureCursorVisible()

    def _fit_numbers(self) -> None:
        width = self.fontMetrics().horizontalAdvance(f"{self.blockCount():02}") + 10
        self.setViewportMargins(width, 0, 0, 0)
        self._numbers.setGeometry(0, 0, width, self.height())

    def paint_numbers(self, painter: QPainter) -> None:
        block, style = self.firstVisibleBlock(), theme.current()
        while block.isValid():
            box = self.blockBoundingGeometry(block).translated(self.contentOffset())
            if box.top() > self.height():
                break
            line = block.blockNumber() + 1
            painter.setPen(style.colour(CHANGE) if line == self.marked else style.colour(MUTED, 0.8))
            place = QRectF(0, box.top(), self._numbers.width() - 6, box.height())
            painter.drawText(place, Qt.AlignmentFlag.AlignRight, str(line))
            block = block.next()


class _Numbers(QWidget):
    def paintEvent(self, event: QPaintEvent | None) -> None:
        editor = self.parent()
        assert isinstance(editor, TextEditor)
        with QPainter(self) as painter:
            painter.setFont(editor.font())
            editor.paint_numbers(painter)
