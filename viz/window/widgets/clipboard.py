"""Copying text."""

from PyQt6.QtWidgets import QApplication


def copy_text(text: str) -> None:
    if clipboard := QApplication.clipboard():
        clipboard.setText(text)
