"""The toolbar above the map and the status line below it."""

from game.editor import things
from game.editor.shapes import Area
from game.view.editor.commands import Editor
from game.view.editor.widgets import TEXT_SIZE
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.widgets import draw_button

TOOLBAR, STATUS_LINE = 44, 28  # canvas units high
_ROOM_FOR_KEYS = 1100  # the least width of a toolbar that names them


def draw_toolbar(screen: Editor, box: Box) -> None:
    canvas, project, right = screen.canvas, screen.project, box.right - 10
    buttons = [
        ("Save", "Ctrl+S", True),
        ("Undo", "Ctrl+Z", project.document.can_undo),
        ("Redo", "Ctrl+Y", project.document.can_redo),
        ("Play", "F5", True),
        ("Stop" if screen.solver.is_running else "Solve", "F6", True),
        ("Pack", "Ctrl+P", True),
        ("Keys", "F1", True),
        ("Menu", "Esc", True),
    ]
    for label, keys, is_enabled in reversed(buttons):
        command = next(each for each in screen.commands if each.keys == keys)
        shown = keys if box.width >= _ROOM_FOR_KEYS else ""
        width = canvas.measure(shown, 13) + 66
        right -= width
        act = (screen.show_menu if label == "Menu" else command.run) if is_enabled else None
        hint = f"Save to {project.file.target}" if label == "Save" else command.use
        screen.widgets.button(Box(right, box.top + 8, width, 28), label, act, key=shown, hint=hint)
        right -= 5
    middle, room = box.centre[1], right - 110
    left = 22 + canvas.text(project.file.target.name, 12, middle, 18, bold=True, within=room)
    colour = theme.AMBER if project.is_modified else theme.MUTED
    canvas.text(project.save_state, left, middle + 1, TEXT_SIZE, colour)


def draw_status_line(screen: Editor, box: Box) -> None:
    canvas, middle = screen.canvas, box.centre[1]
    taken = canvas.text(
        _place(screen), box.right - 12, middle, TEXT_SIZE, theme.MUTED, align="right"
    )
    text, colour = _advice(screen)
    canvas.text(text, 12, middle, TEXT_SIZE, colour, within=box.width - taken - 40)


def draw_banner(screen: Editor, over: Box) -> None:
    """While the map takes clicks for a value, and not for the tool."""
    if picking := screen.project.toolbox.picking:
        canvas = screen.canvas
        width = min(canvas.measure(picking.advice, TEXT_SIZE) + 28, over.width - 8)
        box = Box.around(over.centre[0], over.top + 24, width, 30)
        draw_button(canvas, box)
        ink, room = theme.BACKGROUND, width - 20
        canvas.text(picking.advice, *box.centre, TEXT_SIZE, ink, align="centre", within=room)


def _place(screen: Editor) -> str:
    document, toolbox, spot = screen.project.document, screen.project.toolbox, screen.spot
    if spot is None:
        return "{} × {} tiles".format(*document.size)
    parts = [thing.name for thing in things.things_at(document, spot)[-2:]]
    if document.holds(*spot):
        parts.append(screen.palette.name_of(document.cell_at(*spot).tile))
    if toolbox.dragging and not toolbox.is_moving:
        parts = ["{2} × {3}".format(*Area.between(toolbox.start, toolbox.end))]
    return "   ·   ".join([*parts, "{}, {}".format(*spot)])


def _advice(screen: Editor) -> tuple[str, theme.Colour]:
    toolbox, target = screen.project.toolbox, screen.widgets.pointed_at
    if target and target.hint and not screen.panel.scroller.box.holds(*target.box.centre):
        return target.hint, theme.TEXT
    for mark in screen.project.checker.marks:
        if screen.spot in mark.spots:
            return mark.message, theme.RED if mark.severity == "error" else theme.AMBER
    if screen.solver.found.news:
        return screen.solver.found.news, theme.AMBER
    if toolbox.picking:
        return toolbox.picking.advice, theme.TEXT
    if toolbox.pasting:
        return "Click to paste. Esc cancels.", theme.TEXT
    ink = f"{screen.palette.name_of(toolbox.ink)}:  " * toolbox.uses_ink
    return ink + toolbox.tool.value, theme.MUTED
