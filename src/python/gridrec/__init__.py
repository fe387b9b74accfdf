"""Rebuild a grid from nothing but which things touch.

    recover  coordinates for a graph that came off a lattice
    points   rows and columns for points that lie on a grid
    mesh     structured blocks from a mesh of quadrilaterals or hexahedra
    picture  a picture from its shuffled tiles
    jigsaw, ninja, domino   the three contest problems

Options are keywords, named as on the command line. Malformed input raises ValueError, input
without a solution NoSolution, and a search that runs out of time Undecided. What the program would
note on standard error is a warning of the category Note. A result shows its picture in a notebook.
"""
from ._answer import NoSolution, Note, Undecided
from ._core import VERSION as __version__
from ._graphs import GraphComponent, GraphLayout, recover
from ._layout import Component, Wrap
from ._mesh import Block, Blocks, Interface, Patch, mesh
from ._picture import Picture, picture
from ._points import PointComponent, PointLayout, points
from ._puzzles import Board, Domino, Jigsaw, Ninja, domino, jigsaw, ninja

__all__ = [
    "Block", "Blocks", "Board", "Component", "Domino", "GraphComponent", "GraphLayout", "Interface", "Jigsaw", "Ninja", "NoSolution",
    "Note", "Patch", "Picture", "PointComponent", "PointLayout", "Undecided", "Wrap", "__version__",
    "domino", "jigsaw", "mesh", "ninja", "picture", "points", "recover",
]
