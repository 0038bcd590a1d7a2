from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QGraphicsScene, QLabel, QWidget

import diagator
from diagator.editing import nodes
from diagator.model.diagram import Diagram, Doubt, Edge, Kind, Node, Role, Shape
from tests.editor.teacher import LEFT, meaning


def assert_saved_true_and_walkable(teacher, path, true):
    saved = diagator.load(path)
    assert (meaning(saved), saved.checked, saved.picture) == (meaning(true), True, true.picture)
    teacher.window.opener.open_paths([path])
    assert "Checked by a person" in teacher.heard[-1]
    teacher.press("Home")
    walked = []
    for _ in range(5):
        teacher.press("Down")
        walked.append(teacher.window.pages.explorer.navigator.node)
    assert walked == ["read", "test", "print", "step", "test"]


def test_from_misread_to_true_by_keyboard(teacher, misread, sample):
    teacher.edit(misread)
    teacher.press("F3")
    assert teacher.row == "Arrow from n greater than 0? to Read n. Direction uncertain."
    teacher.press("Ctrl+R", "F3")
    assert "Label of the line uncertain" in teacher.row
    teacher.press("Space")
    assert teacher.row == "Pnnt n. Input or output. Text uncertain. F4 changes it to: Print n."
    teacher.press("F4")
    assert teacher.row.startswith("A loose line")
    teacher.press("Space")
    assert teacher.heard[-1].startswith("No doubts.")
    teacher.go_to("Print n")
    teacher.choose("Ctrl+K", "n = n")
    teacher.go_to("Arrow from Start")
    teacher.choose("Ctrl+J", "read")
    teacher.go_to("Yes. Note")
    teacher.choose("Ctrl+T", "to print")
    teacher.go_to("smudge")
    teacher.press("Del")
    teacher.go_to("n equals n 1")
    teacher.press("Return")
    teacher.type("n = n - 1")
    teacher.press("Tab", "Home", "Ctrl+Return")
    assert_saved_true_and_walkable(teacher, misread, sample("countdown"))


def test_from_misread_to_true_by_mouse(teacher, misread, sample):
    teacher.edit(misread)
    for button in (
        "Next doubt",
        "Reverse",
        "Next doubt",
        "It is right",
        "Use “Print n”",
        "Nothing is missing",
    ):
        teacher.click_button(button)
    teacher.click((116, 536))
    teacher.drag((116, 572 + 12 / teacher.editor.canvas.zoom), (300, 680))  # from the grip under "Print n"
    teacher.click((460, 200))
    teacher.drag((380, 340), (322, 218))  # the arrow's head
    teacher.drag(teacher.diagram.notes[0].box.centre, (223, 447))
    teacher.click((80, 85))
    teacher.click_button("Delete")
    teacher.double_click((300, 682))
    teacher.type("n = n - 1")
    shapes = next(box for box in teacher.editor.findChildren(QComboBox) if box.accessibleName() == "Shape")
    QTest.mouseClick(shapes, LEFT)
    listed = shapes.view()

    def has_chosen():
        """A list that has only just dropped down ignores a click."""
        QTest.mouseClick(listed.viewport(), LEFT, pos=listed.visualRect(shapes.model().index(0, 0)).center())
        return not listed.isVisible()

    teacher.qtbot.waitUntil(has_chosen)
    teacher.click_button("Mark as checked")
    teacher.window.activateWindow()
    assert_saved_true_and_walkable(teacher, misread, sample("countdown"))


def test_a_graph_is_built_from_nothing_and_heard_with_one_key(teacher):
    teacher.begin()
    teacher.press("Ctrl+N", "Ctrl+I")
    teacher.type("น้ำชา")
    for key, label in (("Ctrl+D", "Boil"), ("Ctrl+Shift+D", "Hot?"), ("Ctrl+Shift+D", "เท")):
        teacher.press(key)
        teacher.type(label)
    teacher.press("Return")
    teacher.go_to("Hot?")
    teacher.press("F2", "Tab", "Home", "Down", "Down", "Down", "Ctrl+Shift+H")
    hot = teacher.diagram.nodes[1]
    assert (hot.shape, hot.role, teacher.diagram.kind) == (Shape.DIAMOND, Role.DECISION, Kind.FLOWCHART)
    assert (teacher.diagram.title, teacher.diagram.start) == ("น้ำชา", hot.id)
    teacher.press("F5", "Down")
    assert teacher.heard[-1].startswith("เท")
    teacher.press("Ctrl+E")
    assert teacher.row.startswith("เท")


def test_each_gesture_is_one_step_of_undo_and_redo(teacher, misread):
    teacher.edit(misread)
    gestures = (
        lambda: teacher.drag((80, 85), (130, 160)),
        lambda: teacher.drag(teacher.diagram.nodes[-1].box[2:], (210, 230)),
        lambda: teacher.press("Ctrl+B", "Left", "Left", "Up"),
        lambda: (teacher.press("F2"), teacher.type("two words"), teacher.press("Return")),
        lambda: teacher.press("Ctrl+Shift+M"),
        lambda: teacher.choose("Ctrl+M", "two"),
        lambda: teacher.press("Ctrl+G", "Esc"),
        lambda: (teacher.go_to("Arrow from n greater than 0? to End"), teacher.press("Ctrl+Shift+PgUp")),
        lambda: (teacher.go_to("Yes. Note"), teacher.press("Ctrl+U")),
    )
    states = [teacher.diagram]
    for gesture in gestures:
        gesture()
        assert teacher.diagram != states[-1]
        states.append(teacher.diagram)
    for state in states[-2::-1]:
        teacher.press("Ctrl+Z")
        assert teacher.diagram == state
    assert not teacher.window.document.modified
    teacher.press(*["Ctrl+Y"] * len(gestures))
    assert teacher.diagram == states[-1]


def test_a_box_drawn_round_missed_text_is_read(teacher, sample, tmp_path):
    true = sample("countdown")
    nodes.delete_nodes(true, ["start"]).save(tmp_path / "missed.json")
    teacher.edit(tmp_path / "missed.json")
    box = true.by_id["start"].box
    teacher.drag(box[:2], box[2:])
    teacher.qtbot.waitUntil(lambda: teacher.diagram.nodes[-1].label == "Start", timeout=60_000)
    teacher.press("Ctrl+Z")
    assert not teacher.window.document.modified


def test_next_doubt_zooms_in(teacher, misread):
    teacher.edit(misread)
    whole = teacher.editor.canvas.zoom
    teacher.press("F3")
    assert teacher.editor.canvas.zoom > 1.5 * whole
    assert teacher.heard[-1] == f"Doubt 1 of 4. {teacher.row}"


def test_all_that_takes_the_focus_has_a_name_and_no_key_has_two_uses(teacher, misread):
    teacher.edit(misread)
    focusable = [w for w in teacher.editor.findChildren(QWidget) if w.focusPolicy() & Qt.FocusPolicy.TabFocus]
    own = [w for w in focusable if w.window() is teacher.window and w.focusProxy() is None]
    assert [w for w in own if not QAccessible.queryAccessibleInterface(w).text(QAccessible.Text.Name)] == []
    menus = [action.menu() for action in teacher.window.menuBar().actions()]
    keys = [key.toString() for menu in menus for action in menu.actions() for key in action.shortcuts()]
    assert len(keys) == len(set(keys)) > 40


def test_markup_in_a_label_stays_text(teacher, sample, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    diagram = nodes.change_node(
        sample("countdown"), "start", label=markup, other_reading=markup, doubt=Doubt.TEXT
    )
    replace(diagram, picture=None).save(tmp_path / "markup.json")
    teacher.edit(tmp_path / "markup.json")
    teacher.press("F3")
    assert teacher.editor.inspector.label.toPlainText() == markup
    assert markup in [
        item.toPlainText() for item in teacher.editor.canvas.items() if hasattr(item, "toPlainText")
    ]
    labels = [label for label in teacher.editor.findChildren(QLabel) if label.buddy() is None]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}


def test_the_history_outlives_a_change_to_thai(teacher, misread):
    teacher.edit(misread)
    teacher.press("F3", "Ctrl+R", "Shift+F9")
    assert teacher.row.startswith("ลูกศรจาก Read n")
    teacher.press("Ctrl+Z")
    assert not teacher.window.document.modified
    teacher.press("Shift+F9")


def test_deleting_many_lines_draws_afresh_and_searches_the_scene_for_none(teacher, tmp_path, monkeypatch):
    """Each removal searches every item, which took quadratic time."""
    lines = tuple(Edge("a", "b", str(number)) for number in range(300))
    Diagram((Node("a", "A"), Node("b", "B")), lines).save(tmp_path / "many.json")
    teacher.edit(tmp_path / "many.json")
    scene, removed = teacher.editor.canvas.scene(), []
    monkeypatch.setattr(QGraphicsScene, "removeItem", lambda _, item: removed.append(item))
    teacher.press("Del")
    assert (removed, teacher.diagram.edges) == ([], ())
    assert len(scene.items()) < 10
