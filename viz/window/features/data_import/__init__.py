"""The ways in for a table of one's own: a file, a drop, a paste, or typing."""

from functools import cache, partial
from typing import TYPE_CHECKING

from PyQt6.QtCore import QEvent, QObject, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QDropEvent
from PyQt6.QtWidgets import QWidget

from viz.window.context import Context
from viz.window.features.data_import.arrivals import Arrival, arrival_of
from viz.window.features.data_import.own_table import OwnTable
from viz.window.panels.data_page import DataPage

if TYPE_CHECKING:
    from viz.window.features.data_import.importer import Importer


def install(context: Context, page: DataPage) -> None:
    menus, own = context.menus, OwnTable(context.session, context.work.tables)

    @cache
    def importer() -> "Importer":
        from viz.window.features.data_import.importer import Importer

        return Importer(context, own, page.refresh)

    def offer_typing() -> None:
        if context.session.setups and context.work.typed[context.session.setups[0].lesson].waiting().interrupted:
            text = "The points that you were typing are kept, under File, Type points."
            context.messages.tell(text, "Go on typing", typing.trigger)

    opening = menus.add("File", "open", "&Open…", lambda: importer().ask_for_file(), "Ctrl+O")
    menus.add("File", "paste table", "&Paste a table", lambda: importer().paste(), "Ctrl+V")
    typing = menus.add("File", "type points", "&Type points…", lambda: importer().type_points())
    listing = menus.add("File", "tables", "&Your tables…", lambda: importer().list_tables())
    menus["File"].addSeparator()
    page.open_wanted.connect(opening.trigger)
    page.typing_wanted.connect(typing.trigger)
    page.columns_wanted.connect(lambda: importer().choose_columns())
    page.table_wanted.connect(lambda table: importer().use_kept(table))
    page.list_wanted.connect(listing.trigger)
    context.keeper.resumed.connect(offer_typing)
    context.keeper.taken_in.connect(page.refresh)
    context.hooks.lesson_openers.append(lambda name: own.following is not None and importer().carry_to(name))
    context.hooks.file_given.connect(lambda path: importer().take(Arrival((path,))))
    _Drops(context.window).dropped.connect(lambda arrival: importer().take(arrival))


class _Drops(QObject):
    dropped = pyqtSignal(object)

    def __init__(self, target: QWidget) -> None:
        super().__init__(target)
        target.setAcceptDrops(True)
        target.installEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if not isinstance(event, QDropEvent) or not (content := event.mimeData()):
            return False
        if not (content.hasUrls() or content.hasText()):
            return False
        # Always a copy: after a move, the program that the cells came from would delete them.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            # That program waits until this returns.
            QTimer.singleShot(0, partial(self.dropped.emit, arrival_of(content)))
        return True
