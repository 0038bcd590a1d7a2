"""What is printed on a sheet, in millimetres with y growing upwards."""

from dataclasses import dataclass, field
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from diagator.export.tactile.measures import CELL_HEIGHT, width_of


class Writing(NamedTuple):
    left: float
    bottom: float
    braille: str

    @classmethod
    def centred(cls, x: float, y: float, braille: str) -> "Writing":
        return cls(x - width_of(braille) / 2, y - CELL_HEIGHT / 2, braille)

    @property
    def area(self) -> shapely.Polygon:
        return shapely.box(
            self.left, self.bottom, self.left + width_of(self.braille), self.bottom + CELL_HEIGHT
        )


@dataclass
class Drawing:
    outlines: list[BaseGeometry] = field(default_factory=list)
    borders: list[BaseGeometry] = field(default_factory=list)  # of containers; dashed
    lines: list[BaseGeometry] = field(default_factory=list)
    heads: list[shapely.Polygon] = field(default_factory=list)
    writings: list[Writing] = field(default_factory=list)

    def everything(self) -> shapely.GeometryCollection:
        areas = [writing.area for writing in self.writings]
        return shapely.GeometryCollection([*self.outlines, *self.borders, *self.lines, *self.heads, *areas])
