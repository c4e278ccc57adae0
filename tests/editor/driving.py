"""Working the editor as its screen does."""

import time
import tomllib

from game.editor import things
from game.editor.fields import FormField
from game.editor.tools import Tool


class Editor:
    def __init__(self, project):
        self.project, self.document = project, project.document
        self.toolbox, self.forms = project.toolbox, project.forms

    def do(self, command, *args):
        with self.document.step():
            result = command(*args)
        self.project.board.catch_up()
        return result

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

    def press(self, label, option=None, form="item"):
        """A button of the form, and one of its options. Gives what is then asked for."""
        sections = getattr(self.forms, f"of_{form}")().sections
        run = next(b.run for each in sections for b in each.buttons if b.label.startswith(label))
        return self.do(run if option is None else run[option].run)

    def answer(self, asked, *values):
        for value in values:
            asked = self.do(asked.write, value)
        assert not isinstance(asked, FormField), f"{asked.info.name} is asked for too"

    def things(self):
        return things.things_in(self.document, things.whole(self.document).cells())

    def enter(self, title, name, text, form="item"):
        self.do(self.field(title, name, form).enter, text)

    def messages(self):
        return [mark.message for mark in self.marks()]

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
