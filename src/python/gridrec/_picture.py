"""picture()."""
from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._answer import Answer, Field, Integers, Result
from ._inputs import PATH_TYPES, check_present, is_mapping
from ._keywords import flags, joined, options

MOST_CHANNELS = 4


def is_image(data: object) -> bool:
    return hasattr(data, "getbands") and hasattr(data, "convert")


def pixels_of(data: Any) -> NDArray[Any]:
    if is_image(data) and data.mode not in ("1", "L", "LA", "RGB", "RGBA", "I", "F") and not data.mode.startswith("I;16"):
        data = data.convert("RGBA" if "transparency" in data.info or data.mode in ("PA", "RGBa") else "RGB")
    pixels: NDArray[Any] = np.asanyarray(data)
    check_present(pixels, "pixels")
    if pixels.dtype.kind not in "biuf" or (pixels.dtype.kind == "f" and np.isinf(pixels).any()):
        raise ValueError(f"found pixels of type {pixels.dtype}, expected finite numbers")
    return np.array(pixels)


def read_pixels(data: Any, has_size: bool) -> tuple[NDArray[Any], int]:
    """One image and 0, or tiles one below the other and their number."""
    is_array = hasattr(type(data), "__array__") or is_image(data)
    if not is_array and (not isinstance(data, Iterable) or is_mapping(type(data))):
        raise TypeError(f"found {type(data).__name__}, expected an image, tiles or a path")
    items = data if is_array else list(data)
    if not is_array and items and all(is_image(item) or getattr(item, "ndim", 0) > 1 for item in items):
        tiles = list(map(pixels_of, items))
        if len(kinds := {f"{tile.shape} {tile.dtype}" for tile in tiles}) > 1:
            raise ValueError(f"found tiles of {' and '.join(sorted(kinds)[:2])}, expected one shape and type")
        pixels, is_stack = np.stack(tiles), True
    else:
        pixels = pixels_of(items)
        is_stack = pixels.ndim == 4 or (pixels.ndim == 3 and pixels.shape[2] > MOST_CHANNELS)
        if is_stack and len(pixels) == 1:
            raise ValueError(f"found pixels of shape {pixels.shape}, which could be one tile or a batch of one image; leave out the first axis")
        if is_stack and pixels.ndim == 3 and len(pixels) in (3, 4) and not has_size:
            raise ValueError(f"found pixels of shape {pixels.shape}, which could be grey tiles or the channels of one image; "
                             "give a list of tiles, or put the channels last")
    shape = pixels.shape[is_stack:]
    if len(shape) not in (2, 3) or not pixels.size or shape[2:] > (MOST_CHANNELS,):
        raise ValueError(f"found pixels of shape {pixels.shape}, expected (H, W) or (H, W, channels), or a stack of those")
    return (pixels.reshape(-1, *shape[1:]), len(pixels)) if is_stack else (pixels, 0)


def samples_of(pixels: NDArray[Any]) -> NDArray[Any]:
    """8 or 16 bits each. Other types are scaled by a usual range, to 1 or to 255, if that resolves them; else by their own."""
    if pixels.dtype.kind == "u" and pixels.itemsize <= 2:
        return np.ascontiguousarray(pixels, f"u{pixels.itemsize}")
    low, high = float(pixels.min()), float(pixels.max())
    top = 1 if high <= 1 else 255
    if 0 <= low and high <= top <= 255 * (high - low):
        low, high = 0, top
    return np.ascontiguousarray(np.rint((pixels.astype(np.float64) - low) * (65535 / (high - low or 1))), np.uint16)


class Picture(Result):
    """The result of picture(): `image`, `pieces`, `turns` and `doubtful`."""

    def __init__(self, answer: Answer, pixels: NDArray[Any] | None) -> None:
        super().__init__(answer)
        self._given = pixels

    def _grid(self, field: Field) -> Integers:
        shape = self._answer.shapes()[0]
        return np.where(self._answer.column(Field.CONTENTS) > 0, self._answer.column(field), -1).reshape(shape)

    @cached_property
    def pieces(self) -> Integers:
        """Rows of tile numbers. They count from 1, row by row in an image. A hole has -1."""
        return self._grid(Field.CONTENTS)

    @cached_property
    def turns(self) -> Integers:
        """Each tile's clockwise quarter turns. A hole has -1."""
        return self._grid(Field.TURNS)

    @cached_property
    def doubtful(self) -> Integers:
        """The two tiles of each joint that is a guess."""
        return self._answer.integers(Field.DOUBTFUL).reshape(-1, 2)

    @cached_property
    def tile(self) -> tuple[int, int]:
        """A tile's height and width in pixels."""
        height, width = self._answer.integers(Field.TILE)[0].tolist()
        return height, width

    @cached_property
    def files(self) -> list[str]:
        """Each tile's file, if they came from a folder."""
        return self._answer.strings(Field.FILES)

    def _shuffled(self) -> NDArray[Any]:
        if self._given is not None:
            return self._given
        found = _core.pixels(self._answer.handle)
        assert found
        height, width, channels, depth, samples = found
        return np.frombuffer(samples, f"u{depth}").reshape((height, width, channels)[:2 + (channels > 1)])

    @cached_property
    def image(self) -> NDArray[Any]:
        """The whole picture, with the type and channels of the input. A hole is 0."""
        shuffled, (height, width) = self._shuffled(), self.tile
        image = np.zeros((len(self.pieces) * height, self.pieces.shape[1] * width, *shuffled.shape[2:]), shuffled.dtype)
        for row, column in np.argwhere(self.pieces > 0).tolist():
            down, across = divmod(self.pieces[row, column] - 1, shuffled.shape[1] // width)
            tile = shuffled[down * height:(down + 1) * height, across * width:(across + 1) * width]
            image[row * height:(row + 1) * height, column * width:(column + 1) * width] = np.rot90(tile, -self.turns[row, column])
        return image

    def render(self, format: str = "png") -> bytes:
        """The picture as "png", or the answer as "text" or "json"."""
        return super().render(format)

    def _repr_png_(self) -> bytes | None:
        try:
            return self.render()
        except ValueError:  # a copy, or a build without PNG
            return None

    def __repr__(self) -> str:
        return f"<Picture: {' x '.join(map(str, self.pieces.shape))} tiles, {len(self.doubtful)} doubtful joints>"


def picture(image: Any, *, tile: int | str | tuple[int, int] | None = None, size: str | tuple[int, int] | None = None,
            turned: bool = False, no_turn: bool = False, turns: bool = False, mark: bool = False,
            time_limit: float | None = None, threads: int | None = None) -> Picture:
    """Puts together a picture that was cut into equal tiles and shuffled.

    `image` is an H × W array with up to four channels on a last axis, a PIL image, a stack or list
    of tiles, or the path of a PNG, a JPEG or a folder of those.

    tile        a tile's size in pixels, or its (height, width); else the seams show it
    size        the answer's (rows, columns) of tiles; else an image's own, and those of loose tiles are found
    turned      the tiles may be turned
    no_turn     all tiles are upright; with neither, that is found
    turns       render("text") shows each tile's turn
    mark        render("png") draws the joints that are guesses in red
    time_limit  in seconds; 120 by default, 0 for none
    threads     by default, one for each usable core

    Raises NoSolution if hardly any joint is sure.
    """
    words = flags(turned=turned, no_turn=no_turn, turns=turns, mark=mark)
    words += options(tile=joined(tile, "x"), size=joined(size, "x"), time_limit=time_limit, threads=threads)
    if isinstance(image, PATH_TYPES):
        pixels, answer = None, Answer.of_file("picture", image, words)
    else:
        pixels, tiles = read_pixels(image, size is not None)
        samples = samples_of(pixels)
        answer = Answer.of(_core.solve_picture, samples, samples.shape[1], samples[0, 0].size, 8 * samples.itemsize, tiles, words)
    answer.settle()
    return Picture(answer, pixels)
