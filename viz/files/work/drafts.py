"""The texts that the user has typed, and the code that may run without a question."""

import hashlib
import re
from collections import Counter
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from viz.engine.errors import InputError
from viz.files.work.store import Store

_DATED = re.compile(r" \d{4}-\d\d-\d\d [\d.]+$")


class Drafts:
    """Ordinary .py files. One is only ever overwritten by further typing in the editor that holds it."""

    def __init__(self, store: Store) -> None:
        self.folder = store.folder / "drafts"
        self._store = store
        self._typed: dict[str, str] = {}  # which may not have been written yet
        self._turns: Counter[str] = Counter()  # how often each has been let go
        self._held: dict[tuple[str, int], str] = {}  # what its file may hold, and still be overwritten in that turn
        self._seen: dict[str, str | None] = {}  # in its file, when this window last read or wrote it

    @property
    def typed_in(self) -> bool:
        return bool(self._typed)

    def take(self, name: str) -> str | None:
        text = self._typed.get(name, _read(self._path(name)))
        if name not in self._typed:
            self._seen[name] = text
        if text is not None:
            self._held[name, self._turns[name]] = text
        return text

    def let_go(self, name: str) -> None:
        """Other text is about to replace this draft's, which will then be set aside under its date."""
        self._turns[name] += 1
        self._seen.setdefault(name, _read(self._path(name)))

    def keep(self, name: str, text: str) -> None:
        self._typed[name] = text
        turn = name, self._turns[name]
        self._store.later(turn, partial(self._write, turn, text))

    def present(self) -> dict[str, str]:
        """By name, without those that have been set aside."""
        texts = {path.stem: _read(path) for path in self.folder.glob("*.py") if not _DATED.search(path.stem)}
        texts |= {self._path(name).stem: text for name, text in list(self._typed.items())}
        return {name: text for name, text in texts.items() if text}

    def rival(self, name: str, mine: str) -> str | None:
        """If two windows have typed in this draft, the text that is not `mine`, until that is settled."""
        if not (aside := _read(self._clash(name))):
            return None
        text = _read(self.folder / Path(aside).name)
        if text == mine:
            text = _read(self._path(name))
        return None if text in (mine, self._seen.get(name)) else text

    def settle(self, name: str) -> None:
        with suppress(OSError):
            self._clash(name).unlink()

    def _write(self, turn: tuple[str, int], text: str) -> None:
        name, content = turn[0], text.encode(errors="replace")
        path = self._path(name)
        found = _read(path)
        if found not in (None, text, self._held.get(turn)):
            aside = path.with_stem(f"{path.stem} {datetime.now():%Y-%m-%d %H.%M.%S.%f}")
            if found != self._seen.get(name, found):
                self._store.write(self._clash(name), aside.name.encode())
            try:
                path.rename(aside)
            except OSError as error:
                raise InputError(f"Cannot keep a draft in {self.folder}: {error.strerror}.") from error
        if found != text:
            self._store.write(path, content)
        self._held[turn] = self._seen[name] = content.decode()

    def _clash(self, name: str) -> Path:
        """It names the file in which another window's text was set aside."""
        return self._store.folder / "clashes" / self._path(name).stem

    def _path(self, name: str) -> Path:
        return self.folder / (re.sub(r"[^\w -]", "_", name)[:80] + ".py")


class Trust:
    """It goes by a text's hash and stays on this computer, so no file that holds code can vouch for it."""

    def __init__(self, store: Store, drafts: Drafts) -> None:
        self._store, self._drafts = store, drafts
        self._granted: dict[str, str] = {}

    def grant(self, text: str, draft: str = "") -> None:
        """The user has asked for this code to run, perhaps from one of their drafts."""
        self._granted[text] = draft = draft or self.draft_of(text)
        self._store.later(self._path(text), partial(self._store.write, self._path(text), draft.encode()))

    def covers(self, text: str) -> bool:
        return self._recorded(text) is not None or bool(self.draft_of(text))

    def draft_of(self, text: str) -> str:
        """The name of the draft in which it was typed, if any."""
        if draft := self._recorded(text):
            return draft
        return next((name for name, typed in self._drafts.present().items() if typed == text), "")

    def _recorded(self, text: str) -> str | None:
        return self._granted.get(text, _read(self._path(text)))

    def _path(self, text: str) -> Path:
        return self._store.folder / "trusted" / hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def _read(path: Path) -> str | None:
    with suppress(OSError):
        return path.read_text(encoding="utf-8", errors="replace")
    return None
