"""Every command of the editor in one table: its menu, its keys, its help and when it applies."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from diagator.editing import groups, words
from diagator.editing.items import EdgeItem, NodeItem, NoteItem, PlaceItem, box_of, is_doubted, text_of
from diagator_ui.language import tr
from diagator_ui.menu_table import Command

if TYPE_CHECKING:
    from diagator_ui.editor.workbench import Workbench

_ZOOM_STEP = 1.25


def commands_of(bench: "Workbench") -> dict[str, list[Command]]:
    return {
        tr("&Edit"): _general(bench),
        tr("&Node"): _for_nodes(bench),
        tr("&Line"): _for_lines(bench),
        tr("&Review"): _for_review(bench),
        tr("&View"): _for_view(bench),
    }


def _general(bench: "Workbench") -> list[Command]:
    session, do = bench.session, bench.commands

    def one(*kinds: type) -> Callable[[], bool]:
        return lambda: isinstance(session.current, kinds)

    def has_words(*kinds: type) -> Callable[[], object]:
        return lambda: one(*kinds)() and text_of(session.diagram, session.selection[0])

    def can_read() -> object:
        return (
            one(NodeItem, NoteItem)()
            and session.diagram.picture
            and box_of(session.diagram, session.selection[0])
        )

    return [
        Command(
            tr("Undo"),
            "Ctrl+Z",
            tr("Takes back the last edit"),
            session.undo,
            lambda: session.history.done,
            tr("Undo"),
        ),
        Command(
            tr("Redo"),
            "Ctrl+Y Ctrl+Shift+Z",
            tr("Makes the undone edit again"),
            session.redo,
            lambda: session.history.undone,
            tr("Redo"),
        ),
        Command(
            tr("Retype"),
            "F2 Return Enter",
            tr("Types over the label"),
            bench.inspector.start_typing,
            lambda: len(session.selection) < 2 and not one(PlaceItem)(),
        ),
        Command(
            tr("Read its box again"),
            "Ctrl+Shift+R",
            tr("Reads the label from the picture"),
            do.read_again,
            can_read,
        ),
        Command(
            tr("Delete"),
            "Del",
            tr("Deletes what is selected"),
            do.delete,
            lambda: session.selection,
            tr("Delete"),
        ),
        Command(
            tr("Make a node"),
            "Ctrl+U",
            tr("Turns a note or a doubted place into a node"),
            do.make_node,
            one(NoteItem, PlaceItem),
        ),
        Command(
            tr("Make a label…"),
            "Ctrl+T",
            tr("Gives these words to a line or a node"),
            do.make_label,
            has_words(NoteItem, NodeItem),
        ),
        Command(
            tr("Make a note"),
            "Ctrl+Shift+U",
            tr("Turns a node, or a line's label, into a note"),
            do.make_note,
            has_words(NodeItem, EdgeItem),
        ),
        Command(tr("Add a note"), "", tr("Adds words that belong to no node or line"), do.add_note),
        Command(
            tr("Title and description"),
            "Ctrl+I",
            tr("Edits what the student hears about the whole diagram"),
            bench.describe,
        ),
    ]


def _for_nodes(bench: "Workbench") -> list[Command]:
    session, do = bench.session, bench.commands

    def one() -> bool:
        return isinstance(session.current, NodeItem)

    def some() -> list[str]:
        return bench.edits.node_ids

    def split(side_by_side: bool) -> Callable[[], None]:
        return lambda: do.split(side_by_side, bench.inspector.cursor_in_label)

    return [
        Command(
            tr("Add a node"),
            "Ctrl+D",
            tr("Adds a node under the selected one"),
            do.add_node,
            button=tr("Add node"),
        ),
        Command(
            tr("Add the next step"),
            "Ctrl+Shift+D",
            tr("Adds a node with an arrow from the selected one"),
            lambda: do.add_node(joined=True),
            one,
        ),
        Command(
            tr("Move or resize"),
            "Ctrl+B",
            tr("Goes to the picture, where the arrow keys move the node"),
            bench.canvas.setFocus,
            some,
        ),
        Command(
            tr("Merge…"),
            "Ctrl+M",
            tr("Makes one node of several"),
            do.merge,
            lambda: some() and len(session.diagram.nodes) > 1,
            tr("Merge"),
        ),
        Command(
            tr("Split into top and bottom"),
            "Ctrl+Shift+M",
            tr("Makes two nodes, one above the other"),
            split(False),
            one,
            tr("Split"),
        ),
        Command(tr("Split into left and right"), "", tr("Makes two nodes side by side"), split(True), one),
        Command(
            tr("Group"),
            "Ctrl+G",
            tr("Puts a new container round the selected nodes"),
            do.group,
            some,
            tr("Group"),
        ),
        Command(
            tr("Put in a group…"),
            "Ctrl+Shift+G",
            tr("Moves the selected nodes into a container"),
            do.put_in_group,
            some,
        ),
        Command(
            tr("Take out of its group"),
            "",
            tr("Moves the selected nodes out of their container"),
            do.take_out_of_group,
            lambda: some() and groups.container_of(session.diagram, some()[0]),
        ),
        Command(
            tr("Set the start"),
            "Ctrl+Shift+H",
            tr("Makes the student begin here; again, takes the mark away"),
            do.set_start,
            one,
        ),
    ]


def _for_lines(bench: "Workbench") -> list[Command]:
    session, do = bench.session, bench.commands

    def one() -> bool:
        return isinstance(session.current, EdgeItem)

    def cuts_a_line() -> object:
        return isinstance(session.current, NodeItem) and words.line_through(
            session.diagram, session.current.id
        )

    return [
        Command(
            tr("Connect…"),
            "Ctrl+K",
            tr("Draws an arrow from the selected node"),
            do.connect,
            lambda: isinstance(session.current, NodeItem),
            tr("Connect"),
        ),
        Command(
            tr("Reverse"), "Ctrl+R", tr("Makes the arrow point the other way"), do.reverse, one, tr("Reverse")
        ),
        Command(
            tr("Change where it goes…"),
            "Ctrl+J",
            tr("Attaches the line's end to another node"),
            lambda: do.reattach("target"),
            one,
        ),
        Command(
            tr("Change where it comes from…"),
            "Ctrl+Shift+J",
            tr("Attaches the line's beginning to another node"),
            lambda: do.reattach("source"),
            one,
        ),
        Command(
            tr("Earlier branch"),
            "Ctrl+Shift+PgUp",
            tr("The student meets this branch earlier"),
            lambda: do.move_branch(-1),
            one,
        ),
        Command(
            tr("Later branch"),
            "Ctrl+Shift+PgDown",
            tr("The student meets this branch later"),
            lambda: do.move_branch(1),
            one,
        ),
        Command(
            tr("Join the line through this node"),
            "Ctrl+Shift+T",
            tr("Makes one line of two, with the node as its label"),
            do.join_line,
            cuts_a_line,
        ),
    ]


def _for_review(bench: "Workbench") -> list[Command]:
    session, doubts = bench.session, bench.doubt_bar

    def any_doubted() -> bool:
        return any(is_doubted(session.diagram, item) for item in session.selection)

    return [
        Command(
            tr("Next doubt"), "F3", tr("Goes to the next part that may be wrong"), lambda: doubts.visit(1)
        ),
        Command(
            tr("Previous doubt"),
            "Shift+F3",
            tr("Goes to the previous part that may be wrong"),
            lambda: doubts.visit(-1),
        ),
        Command(
            tr("It is right"),
            "Space",
            tr("Settles this doubt and goes to the next"),
            doubts.confirm,
            any_doubted,
        ),
        Command(
            tr("Use the other reading"),
            "F4",
            tr("Takes the other reader's words and goes to the next doubt"),
            doubts.use_other_reading,
            lambda: doubts.other_reading,
        ),
        Command(
            tr("Listen as the student"),
            "F5",
            tr("Walks the graph by ear from the selected node"),
            bench.listen_requested.emit,
            lambda: session.diagram.nodes,
            tr("Listen"),
        ),
        Command(
            tr("Mark as checked"),
            "Ctrl+Return Ctrl+Enter",
            tr("Settles every doubt and saves the graph"),
            bench.mark_checked,
            lambda: session.diagram.nodes,
            tr("Mark as checked"),
        ),
        Command(
            tr("Mark as not checked"),
            "",
            tr("Tells the student that nobody has checked the graph"),
            lambda: doubts.mark(False),
            lambda: session.diagram.checked,
        ),
    ]


def _for_view(bench: "Workbench") -> list[Command]:
    canvas = bench.canvas
    return [
        Command(
            tr("Zoom in"), "Ctrl++ Ctrl+=", tr("Makes the picture larger"), lambda: canvas.zoom_by(_ZOOM_STEP)
        ),
        Command(
            tr("Zoom out"), "Ctrl+-", tr("Makes the picture smaller"), lambda: canvas.zoom_by(1 / _ZOOM_STEP)
        ),
        Command(tr("Whole picture"), "Ctrl+0", tr("Fits the picture to the window"), canvas.fit),
        Command(
            tr("Zoom to the selection"),
            "Ctrl+1",
            tr("Shows the selected item close up"),
            canvas.close_in,
            lambda: bench.session.current,
        ),
        Command(
            tr("Show or hide the labels"),
            "Ctrl+2",
            tr("The labels as they were read can cover the picture"),
            canvas.toggle_tags,
        ),
    ]
