"""Choices that a mod puts to a player. The answer comes in that player's next command."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from game.ecs.fields import bookkeeping
from game.engine.commands import NO_COMMAND, Command, Commands, as_command
from game.engine.events import Chose
from game.util.errors import GameError


@dataclass
class Question:
    player: int  # 0 for a body without one
    count: int  # of its options
    entity: int = bookkeeping(0)
    title: str = bookkeeping("")
    options: tuple[str, ...] = bookkeeping(())


@dataclass
class Questions:
    waiting: list[Question] = field(default_factory=list)

    def add(self, player: int, entity: int, title: str, options: Iterable[object]) -> None:
        texts = () if isinstance(options, str) else tuple(map(str, options))
        if not texts:
            raise ValueError(f"the options are a list of one text or more, unlike {options!r}")
        self.waiting.append(Question(player, len(texts), entity, str(title), texts))

    @property
    def due(self) -> list[Question]:
        """Those that the next tick answers. A command has one answer, so the rest wait in line."""
        firsts: dict[tuple[int, int], Question] = {}
        for question in self.waiting:
            firsts.setdefault(
                (question.player, 0 if question.player else question.entity), question
            )
        return list(firsts.values())

    def answer(self, commands: Mapping[int, Command]) -> Iterator[Chose]:
        for question in self.due:
            self.waiting.remove(question)
            index = commands.get(question.player, NO_COMMAND).answer or 0
            yield Chose(question.entity, index if index < question.count else 0, question.title)

    def check_answers(self, commands: Commands) -> None:
        """For commands that were typed: a tick takes an answer past the last option for none."""
        for question in self.due:
            index = as_command(commands.get(question.player, NO_COMMAND)).answer or 0
            if index >= question.count:
                raise GameError(
                    f'choose({index}) is no answer to "{question.title}", whose options are '
                    f"numbered from 0 to {question.count - 1}."
                )
