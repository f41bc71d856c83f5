"""The built-in surfaces. Each is a formula, read just as a typed one is."""

from typing import NamedTuple

Region = tuple[float, float, float, float]  # left, right, bottom, top


class Surface(NamedTuple):
    """Its region holds its lowest point, which a typed formula's may not."""

    title: str
    formula: str
    region: Region
    start: tuple[float, float]
    eta: float  # for plain descent
    is_steep: bool = False  # its height falls to 0 through so many tenfolds that it needs a log scale
    compressed: bool | None = None  # True draws more of its contours low down, even if its heights are not lopsided
    dips: tuple[float, float] | None = None  # a height and a reach about it, which get most of the picture's height


SURFACES = {
    "ravine": Surface("Ravine", "x^2 + 20y^2", (-5, 5, -3, 3), (-4, 1.5), 0.04, compressed=True),
    "saddle": Surface("Saddle", "x^2 - 2y^2 + y^4", (-1.8, 1.8, -1.6, 1.6), (1.5, 0.01), 0.05, compressed=True),
    "plateau": Surface("Plateau", "1 - exp(-x^2 - y^2)", (-3, 3, -3, 3), (-2, 1.5), 0.2),
    "rosenbrock": Surface(
        "Rosenbrock's valley", "(1 - x)^2 + 100(y - x^2)^2", (-2, 2, -1, 3), (-1.2, 1), 0.001, is_steep=True
    ),
    "himmelblau": Surface("Himmelblau's function", "(x^2 + y - 11)^2 + (x + y^2 - 7)^2", (-5, 5, -5, 5), (0, 0), 0.005),
    "beale": Surface(
        "Beale's function",
        "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2",
        (-1, 4, -2, 2),
        (1, -1.5),
        0.005,
        is_steep=True,
    ),
    "camel": Surface(
        "Six-hump camel",
        "4x^2 - 2.1x^4 + x^6/3 + xy - 4y^2 + 4y^4",
        (-2.1, 2.1, -1.2, 1.2),
        (-1, -1),
        0.02,
        dips=(0, 1),
    ),
    "bumpy": Surface("Bumpy bowl", "0.3(x^2 + y^2) - 0.5cos(3x) - 0.5cos(3y) + 1", (-3, 3, -3, 3), (2.6, 2.4), 0.05),
}
TYPED = "typed"
FIRST_TYPED = "x^2 + y^2 + 4sin(xy)"  # something to edit
