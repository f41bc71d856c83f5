"""Guides and terms, without the window: a card's example, its words, and the marking of answers."""
