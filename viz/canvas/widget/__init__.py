"""A plot on screen: the pyqtgraph canvas, and its gestures."""
