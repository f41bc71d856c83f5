"""The guides that come with steplab. They are kept in resources/guides, a file for each lesson."""

from functools import cache

from resources import RESOURCES
from viz.files.guides import Guide, guide_from
from viz.lessons.registry import lesson_named


def text_of(lesson: str) -> str:
    lesson_named(lesson)
    return (RESOURCES / "guides" / f"{lesson}.toml").read_text(encoding="utf-8")


@cache
def guide_of(lesson: str) -> Guide:
    return guide_from(text_of(lesson), f"the guide to {lesson}")


def card_titles(lesson: str) -> list[str]:
    """Empty for a lesson that has no guide."""
    has_one = (RESOURCES / "guides" / f"{lesson}.toml").is_file()
    return [card.title for card in guide_of(lesson).cards] if has_one else []
