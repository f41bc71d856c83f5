"""The words with which people label a row that describes other rows."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from viz.files.tables.values.cells import sort_of

SUM = "sum"
_WORDS = {
    SUM: r"(?:grand|sub|sous|zwischen|gesamt)?-?(?:total(?:s|e|es|i|t)?|totaal|totaux|summe|ergebnis)|"
    r"sum|all|overall|(?:ins)?gesamt|somme|somma|summa|suma|soma|razem|celkem|toplam|yhteensä|összesen|"
    r"итого?|всего|[合小总總][计計]|합계|소계",
    "mean": r"mean|average|avg|mittel(?:wert)?|durchschnitt|moyenne|m[eé]dia|promedio|gemiddelde?|среднее|平均",
    "median": r"m[eé]dian[ae]?",
    "deviation": r"sd|std|stdev|dev|deviation|standardabweichung|écart-type",
    "variance": r"var|variance|varianz",
    "minimum": r"min|minimum|m[ií]nimo|lowest",
    "maximum": r"max|maximum|m[aá]ximo|massimo|highest",
    "count": r"n|count|anzahl",
}
_ALSO_NAMES = {"max", "min", "n", "sd", "dev", "var", "all", "suma", "soma", "media"}  # of people, places or classes


class Label(NamedTuple):
    statistic: str
    word: str  # folded
    text: str  # the whole cell, folded
    among_numbers: bool  # the word stands alone, in a first column of numbers or dates

    @property
    def is_plain(self) -> bool:
        return self.word not in _ALSO_NAMES

    @property
    def family(self) -> str:
        """What it shares with the labels that stand or fall with it."""
        return self.text if self.is_plain else self.word


@cache
def summary_pattern() -> re.Pattern[str]:
    """Finds such a word. The group that matches is named after its statistic."""
    groups = "|".join(f"(?P<{statistic}>{words})" for statistic, words in _WORDS.items())
    return re.compile(rf"(?i)(?<!\w)(?:{groups})(?!\w)")


def label_among(cells: Sequence[str]) -> str:
    """What a summary row is called, if anything."""
    words = [cell for cell in cells if sort_of(cell) == "word"]
    return next(filter(summary_pattern().search, words), words[0] if words else "")


def is_named_as_total(cell: str) -> bool:
    match = summary_pattern().fullmatch(cell.strip(" :"))
    return match is not None and match.lastgroup == SUM
