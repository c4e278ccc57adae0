"""Working the editor as its screen does."""

import time
import tomllib

from game.editor.tools import Tool


class Editor:
    def __init__(self, project):
        self.project, self.document = project, project.document
        self.toolbox, self.forms = project.toolbox, project.forms

    def do(self, command, *args):
        with self.document.step():
            command(*args)
        self.project.board.catch_up()

    def use(self, tool, *spots, ink=None):
        """Press at the first spot, and drag through the others."""
        if ink is not None:
            self.toolbox.choose_ink({"prefab": ink} if isinstance(ink, str) else ink)
        self.toolbox.choose_tool(Tool[tool.upper()])
        self.toolbox.press(spots[0])
        for spot in spots[1:]:
            self.toolbox.drag(spot)
        self.do(self.toolbox.release)

    def section(self, title, form="item"):
        sections = getattr(self.forms, f"of_{form}")().sections
        return next(each for each in sections if each.title.startswith(title))

    def field(self, title, name, form="item"):
        return next(each for each in self.section(title, form).fields if each.info.name == name)

    def enter(self, title, name, text, form="item"):
        self.do(self.field(title, name, form).enter, text)

    def marks(self):
        checker = self.project.checker
        while not checker.is_current:
            checker.update(may_begin=True)
            time.sleep(0.001)
        return checker.marks

    @property
    def text(self):
        return self.document.text()

    @property
    def table(self):
        return tomllib.loads(self.text.removeprefix("\ufeff"))

    @property
    def rows(self):
        return self.table["tiles"].split()
