"""The tone that goes with an announcement."""

from diagator.model.diagram import Diagram
from diagator.model.geometry import Box
from diagator.navigation.announcements import Announcement, Arrival, Wall
from diagator.speech.sound import loop_tone, place_tone, wall_tone


class Tones:
    def __init__(self, diagram: Diagram) -> None:
        self._boxes = {node.id: node.box for node in diagram.nodes if node.box}
        self._whole = Box.around(self._boxes.values()) if self._boxes else None

    def of(self, announcement: Announcement) -> bytes:
        match announcement[0]:
            case Wall():
                return wall_tone()
            case Arrival(trail, stepped=True) if trail.loops_back:
                return loop_tone()
            case Arrival(trail) if self._whole and trail.node in self._boxes:
                x, y = self._boxes[trail.node].centre
                whole = self._whole
                return place_tone(
                    (x - whole.left) / (whole.width or 1), (y - whole.top) / (whole.height or 1)
                )
        return b""
