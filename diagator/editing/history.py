"""Undo and redo, as two stacks of whole diagrams. Unchanged parts are shared, so a step costs little."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from diagator.editing.items import Item
from diagator.model.diagram import Diagram


@dataclass(frozen=True)
class State:
    diagram: Diagram
    selection: tuple[Item, ...] = ()


@dataclass(frozen=True)
class UndoStep:
    name: str
    before: State
    after: State


class History:
    def __init__(self) -> None:
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []
        self._gesture: Hashable = None

    def record(self, step: UndoStep, gesture: Hashable = None) -> None:
        """Steps in a row with the same gesture, such as the letters of one label, become one."""
        if self.is_in(gesture):
            step = replace(step, before=self.done.pop().before)
        changes = step.before.diagram != step.after.diagram
        if changes:
            self.done.append(step)
            self.undone.clear()
        self._gesture = gesture if changes else None

    def end_gesture(self) -> None:
        self._gesture = None

    def is_in(self, gesture: Hashable) -> bool:
        return gesture is not None and gesture == self._gesture

    def start_of(self, gesture: Hashable) -> Diagram | None:
        """The diagram before the gesture, while that goes on."""
        return self.done[-1].before.diagram if self.is_in(gesture) else None

    def undo(self) -> UndoStep | None:
        return self._moved(self.done, self.undone)

    def redo(self) -> UndoStep | None:
        return self._moved(self.undone, self.done)

    def _moved(self, source: list[UndoStep], target: list[UndoStep]) -> UndoStep | None:
        self.end_gesture()
        if not source:
            return None
        target.append(source.pop())
        return target[-1]
