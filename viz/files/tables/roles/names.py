"""What a column's name says about it."""

import re
from functools import lru_cache

from viz.files.tables.layout.header import ROW_NAMES

_THINGS = (
    "row|sample|case|record|serial|subject|participant|respondent|student|patient|customer|passenger|user|employee"
)
_NUMBER = r"(code |number|num|no|nr|code)+"
IDENTIFIER = (
    rf"(.* )?(id|zip ?(code)?|post(al)? ?code|phone)|id .*|({_THINGS}|roll|account|s|sl|sr) ?(id|{_NUMBER})|"
    rf"{ROW_NAMES}s?|rownames?|unnamed \d+"
)
IDENTIFIER_IF_DISTINCT = rf"{_THINGS}|#|no|nr|index|idx|obs|ticket|(.* )?(code|key)|.*nummer"
AXIS = r"x ?\d*"
YEAR = r"(.* )?(year|yr|jahr|année|annee|año|anno|ano)( .*)?"
CALENDAR = r"year|yr|quarter|month|mnth|week|day|weekday|date"
CLOCK = r"t|(.* )?(time|timestamp|zeit|temps)"
COUNT = r".*[^su]s|(n|num|number|count) .*|.* count|children|age"
CATEGORY = r".*class|(.* )?(sex|gender|group|type|kind|category|cluster|region|origin|status|code|season|race)"

# Each tuple runs from the surest names to the least sure.
_PLAINLY_OUTCOME = r"y ?\d?|(.* )?(target|outcome|response|labels?)"
OUTCOMES = (
    _PLAINLY_OUTCOME,
    r"(.* )?(diagnosis|result|survived|purchased|bought|churn|exited|attrition|pass(ed)?|admit(ted)?|approved|"
    r"default(ed)?|repaid|spam|fraud|disease)",
    r"(.* )?(class(es|e)?|klasse|clase|species|variety|cultivar)",
)
TARGETS = (
    rf"{_PLAINLY_OUTCOME}|output",
    # Price is as often the cause of the others, so a language that has a word for it here needs theirs too.
    r"(.* )?(price|sales|sold|demand|profit|revenue|salary|charges|yield|quality|tip|mpg|medv|house value|"
    r"preis|umsatz|absatz|verkäufe|verkauft|nachfrage|gewinn|erlös|"
    r"prix|ventes?|vendu(e?s)?|demande|bénéfices?|recettes?|"
    r"precio|ventas?|vendid[ao]s|demanda|beneficios?|ganancias?)",
    r"(final |exam |test )?(mark|grade|score)s?",
)


def is_named(name: str, pattern: str) -> bool:
    """The pattern sees lower-case words without a unit: 'SalePrice (USD)' is 'sale price'."""
    return re.fullmatch(pattern, _words_of(name)) is not None


@lru_cache(maxsize=64)
def _words_of(name: str) -> str:
    bare = re.sub(r"[(\[].*", "", name)
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def sureness(name: str, patterns: tuple[str, ...]) -> int:
    """Higher for a name that fits an earlier pattern, and 0 for one that fits none."""
    return next((len(patterns) - index for index, pattern in enumerate(patterns) if is_named(name, pattern)), 0)
