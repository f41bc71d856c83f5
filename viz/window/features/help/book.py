"""Help, in a window of its own. The keys and the lesson notes are made from the app itself, so they stay true."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from importlib.metadata import version
from platform import python_version

from PyQt6.QtCore import QSize, Qt, qVersion
from PyQt6.QtGui import QAction, QKeySequence, QTextDocument
from PyQt6.QtWidgets import QDialog, QFrame, QListWidget, QListWidgetItem, QMenu, QTextBrowser

from resources import RESOURCES
from viz.canvas.style import MODEL, MUTED
from viz.lessons.registry import FIRST_LESSON, LESSONS, lesson_named
from viz.runs.guides.library import card_titles
from viz.runs.guides.terms import Term, common_terms, terms_of
from viz.runs.presets import presets_of
from viz.window import theme
from viz.window.context import Context
from viz.window.keys import key_names, with_own_keys
from viz.window.panels.key_pointer import GUIDE
from viz.window.widgets.labels import styled
from viz.window.widgets.layouts import row

_POINTER = (
    ("Point at a term", "See its meaning and present value, and light it on the plot"),
    ("Drag a handle", "Move the model by hand. The hint under a plot says what moves"),
    ("Drag, or the wheel", "Pan or zoom a plot"),
    ("Double-click a title", "Maximise that plot, or show them all again"),
    ("Tab to a plot", GUIDE),
)


class HelpBook(QDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context = context
        self.setWindowTitle("steplab help")
        self._pages: dict[str, Callable[[], str]] = {
            "Keys": self._keys,
            "Teaching": lambda: "<h2>Teaching</h2>" + _table(_teaching()),
            "Symbols and code": _notation,
            **{entry.title: partial(_lesson_notes, name) for name, entry in LESSONS.items()},
            "Data credits": _credits,
            "About": _about,
        }
        self.topics, self.page = styled(QListWidget(), "lessons"), QTextBrowser()
        self.topics.setAccessibleName("Topics")
        self.topics.setFixedWidth(190)
        self.topics.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for title in self._pages:
            QListWidgetItem(title, self.topics).setSizeHint(QSize(0, 29))
        self.page.setOpenLinks(False)
        self.page.anchorClicked.connect(lambda link: self.page.scrollToAnchor(link.fragment()))
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.setLayout(row(self.topics, self.page, margins=(8, 0, 0, 0)))
        self.topics.setViewportMargins(0, 12, 0, 0)
        self.resize(900, 620)
        self.topics.currentRowChanged.connect(self._show_page)
        context.appearance.theme_changed.connect(self._show_page)
        context.modes.add_side_window(self)
        context.hooks.closed.connect(self.close)

    def turn_to(self, title: str) -> None:
        self.topics.setCurrentRow(list(self._pages).index(title))
        self._show_page()
        self.show()
        self.activateWindow()

    def turn_to_lesson(self) -> None:
        setups = self._context.session.setups
        self.turn_to(LESSONS[setups[0].lesson if setups else FIRST_LESSON].title)

    def _show_page(self) -> None:
        style, document = theme.current(), self.page.document()
        assert document
        document.setDocumentMargin(20)
        document.setDefaultFont(style.font(14))
        document.setDefaultStyleSheet(
            f"h3, h4 {{color: {style.hex(MODEL)}; margin-top: 18px}} "
            f"i {{color: {style.hex(MUTED)}; font-style: normal}}"
        )
        self.page.setHtml(list(self._pages.values())[self.topics.currentRow()]())

    def _keys(self) -> str:
        menus, groups = self._context.menus, {}
        for menu in menus.all():
            keyed = [action for action in _within(menu.actions()) if action.shortcuts()]
            groups[menu.title().replace("&", "")] = [(_named(act.shortcuts()), act.iconText()) for act in keyed]
        modes = {
            title: [(_named(map(QKeySequence, keys)), text) for keys, text in rows]
            for title, rows in menus.mode_keys.items()
        }
        groups = {"Run": groups.pop("Run"), **modes, **groups, "On the plots": list(_POINTER)}
        return "<h2>Keys</h2>" + "".join(f"<h3>{title}</h3>{_table(rows)}" for title, rows in groups.items() if rows)


def _teaching() -> list[tuple[str, str]]:
    return [
        (
            "Make a demo",
            "Set up a run, and save it. The file holds its data, settings, seed, edits, step, speed and view.",
        ),
        (
            "Make a lecture",
            "Add each run from the Lecture menu. Its list of demos orders and names them, and takes notes.",
        ),
        (
            "Set stops",
            with_own_keys(
                "A demo pauses at its stops. Go to a step to talk about, choose a speed, and Mark as a stop (Ctrl+T)."
            ),
        ),
        (
            "Present",
            with_own_keys(
                "Press F5. Page Down plays to each stop, and then opens the next demo. B blanks, and ? lists the keys."
            ),
        ),
        ("Improvise", "What you change in class leaves the lecture as it was, unless you update the demo or save."),
        ("Make slides", "Right-click a plot to copy, export or film it alone. Export has the whole page."),
        ("Set homework", "Export, Worksheet makes a different sheet for each student, and a key for marking."),
        (
            "Lose nothing",
            "steplab opens where you left it, even after a crash. Older versions are under File, Earlier work.",
        ),
    ]


def _within(actions: Iterable[QAction]) -> Iterator[QAction]:
    for action in actions:
        if isinstance(menu := action.menu(), QMenu):
            yield from _within(menu.actions())
        elif action.isVisible():
            yield action


def _named(keys: Iterable[QKeySequence]) -> str:
    return " or ".join(key_names(keys))


def _table(rows: Iterable[tuple[str, str]]) -> str:
    cells = (f'<tr><td width="190"><b>{escape(name)}</b></td><td>{escape(text)}</td></tr>' for name, text in rows)
    return f'<table cellpadding="3" cellspacing="0">{"".join(cells)}</table>'


def _lesson_notes(name: str) -> str:
    presets = "".join(
        f"<h4>{escape(preset.title)}</h4><p><b>{escape(preset.question)}</b></p>"
        f"<p><i>Watch:</i> {escape(preset.watch)}</p><p><i>Answer:</i> {escape(preset.answer)}</p>"
        for preset in presets_of(name).values()
    )
    settings = _table((parameter.label, parameter.help) for parameter in lesson_named(name).parameters)
    cards = "".join(f"<li>{escape(title)}</li>" for title in card_titles(name))
    terms = _terms(term for key, term in terms_of(name).items() if term != common_terms().get(key))
    how = with_own_keys("Guide (Ctrl+G) takes you through these, beside the plots.")
    sections = {
        "Guide": cards and f"<p><i>{how}</i></p><ol>{cards}</ol>",
        "Terms": terms and f"<p><i>In the window, point at one for its present value.</i></p>{terms}",
        "Presets": f"<p><i>These are in the list beside the lesson's title.</i></p>{presets}",
        "Settings": settings,
    }
    links = " · ".join(f'<a href="#{title}">{title}</a>' for title, section in sections.items() if section)
    body = "".join(f'<h3><a name="{title}">{title}</a></h3>{section}' for title, section in sections.items() if section)
    return f"<h2>{escape(LESSONS[name].title)}</h2><p>{escape(LESSONS[name].about)}</p><p>{links}</p>{body}"


def _notation() -> str:
    signs = _terms(term for term in common_terms().values() if term.only != "code")
    code = _terms(term for term in common_terms().values() if term.only == "code")
    how = with_own_keys(
        "Point at any symbol in the window, or press F2, for its meaning. Each lesson's page lists its own."
    )
    return f"<h2>Symbols and code</h2><p>{how}</p><h3>In formulas</h3>{signs}<h3>In the code</h3>{code}"


def _terms(terms: Iterable[Term]) -> str:
    rows = [(term.names[0], term.meaning) for term in terms]
    return _table(rows) if rows else ""


def _credits() -> str:
    document = QTextDocument()
    document.setDefaultFont(theme.current().font(14))
    document.setMarkdown((RESOURCES / "data" / "CREDITS.md").read_text(encoding="utf-8"))
    return document.toHtml()


def _about() -> str:
    return (
        f"<h2>steplab {version('steplab')}</h2><p>Machine-learning algorithms, one step at a time.</p>"
        "<p>It never uses the network. It is free software under version 3 of the GNU General Public License, "
        "and comes with no warranty.</p>"
        "<p>Its fonts are Inter, by the Inter Project Authors, and STIX Two Math, under the SIL Open Font License; "
        "and DejaVu, under Bitstream's licence.</p>"
        f"<p><i>Python {python_version()}, Qt {qVersion()}, numpy {version('numpy')}, "
        f"pyqtgraph {version('pyqtgraph')}</i></p>"
    )
