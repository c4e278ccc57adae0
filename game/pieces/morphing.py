"""A player changes form at will, and keeps its place, heading, speed and health."""

from dataclasses import dataclass, replace

from game.components import (
    Collider,
    Compass,
    Controls,
    Friction,
    Heading,
    Health,
    Light,
    Player,
    Position,
    Sprite,
    Team,
    Trail,
    Velocity,
)
from game.ecs.fields import bookkeeping, setting, state
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.events import Sound
from game.engine.mod import Mod
from game.engine.traits import Morphs, Settles
from game.engine.world import World
from game.pieces.grants import resume_grants, revoke_grants
from game.pieces.pads import swap_body
from game.pieces.platforms import is_harmful_at
from game.pieces.racing import PassedGate
from game.pieces.respawning import Respawn, Returning
from game.pieces.save_points import SavedPlace
from game.pieces.shedding import shed
from game.systems.looks import paint_of, sound_at
from game.systems.room import Point, reach_of, room_at
from game.systems.steering import top_speed_of
from game.util.trig import hypot, sin
from game.util.values import clone

_FORMS = ("snake_form", "walker_form", "car_form", "gunship_form")
_STILL = 1.0  # px/s
_REFUSAL_SHOWS = 1.1  # s
_REFUSAL = 0xFF5D5D


@dataclass
class Morph:
    """Its player takes any of these bodies at will. Each form has a key, or is `morph(N)`."""

    bodies: tuple[str, ...] = setting(_FORMS, "The forms, in their keys' order.", names="prefab")
    times: int = setting(-1, "How many changes are left; -1 is always.", low=-1)
    shed: bool = setting(True, "The old body stays behind, as its Sheds says.")
    lengths: dict[str, int] = state(dict)  # that each form's trail had reached
    asked: int | None = bookkeeping(None)  # in the tick before; a held key asks only once
    since_gate: int = bookkeeping(0)  # changes made since the last checkpoint
    at_gate: str = bookkeeping("")  # the form that passed it, once another has been taken


@dataclass
class NoMorph:
    """A body whose centre is on its Collider cannot change form."""


@dataclass(frozen=True)
class Morphed:
    """A player changed form. The old body has been removed."""

    body: int
    was: str  # a prefab


@dataclass(frozen=True)
class MorphRefused:
    """A change of form was asked for in vain, and cost nothing."""

    body: int
    prefab: str
    reason: str


def change_forms(world: World) -> None:
    for body, (morph, controls, _) in list(world.query(Morph, Controls, Position)):
        number, asked, morph.asked = controls.morph, morph.asked, controls.morph
        if not number or number > len(morph.bodies) or not world.is_alive(body):
            continue
        if (prefab := morph.bodies[number - 1]) == world.prefab_of(body):
            continue
        place = _room_for(world, body, prefab)
        if place and not (reason := _objection(world, body, prefab, place)):
            _change(world, body, prefab, place)
        elif number != asked:
            world.emit(MorphRefused(body, prefab, reason if place else "No room"))
            sound_at(world, body, "refuse")


def _room_for(world: World, body: int, prefab: str) -> Point | None:
    """A larger form is eased off a wall, though never so far as to get past anything."""
    at, collider = world.get(body, Position), world.blueprint(prefab).components.get(Collider)
    place = room_at(world, collider, (at.x, at.y), body.__eq__, world.find(body, Team))
    is_near = place and hypot(place[0] - at.x, place[1] - at.y) <= reach_of(collider) + 1e-6
    return place if is_near else None


def _objection(world: World, body: int, prefab: str, place: Point) -> str:
    at, form = world.get(body, Position), world.blueprint(prefab).components
    if world.get(body, Morph).times == 0:
        return "No changes left"
    if world.near(at.x, at.y, 0, NoMorph):
        return "Not here"
    lands = Friction in form and not world.has(body, Friction)
    return "Nowhere to land" if lands and is_harmful_at(world, *place) else ""


def _change(world: World, old: int, prefab: str, place: Point) -> None:
    morph, was = world.get(old, Morph), world.prefab_of(old) or ""
    loans = revoke_grants(world, old)
    morph.times -= morph.times > 0
    morph.since_gate += 1
    morph.at_gate = morph.at_gate or was
    if trail := world.find(old, Trail):
        morph.lengths[was] = trail.length
    if morph.shed:
        shed(world, old)
    new = swap_body(world, old, prefab)
    world.teleport(new, *place)
    if (health := world.find(old, Health)) and (shared := world.find(new, Health)):
        shared.points, shared.safe_until = health.points, health.safe_until
    if (light := world.find(old, Light)) and not world.has(new, Light):
        world.add(new, clone(light))
    if trail := world.find(new, Trail):
        trail.starts_with, trail.length = 0, morph.lengths.get(prefab, trail.length)
    resume_grants(world, new, loans)
    _keep_speed(world, new)
    world.remove_dead()  # or the old body would still steer and fire in this tick
    world.emit(Morphed(new, was))
    world.emit(Sound("morph", *place))


def _keep_speed(world: World, body: int) -> None:
    """What the new form cannot do by itself becomes a push. Changes in a row never add speed."""
    if not (velocity := world.find(body, Velocity)):
        return
    made_with = world.blueprint(world.prefab_of(body)).components.get(Velocity, Velocity())
    own_x, own_y = velocity.x * velocity.pace, velocity.y * velocity.pace
    x, y = own_x + velocity.push_x, own_y + velocity.push_y
    speed, top = hypot(x, y), top_speed_of(world, body)
    most_push = max(hypot(velocity.push_x, velocity.push_y), hypot(own_x, own_y) - top)
    own = min(speed, top)
    push = min(speed - own, most_push)
    x, y = (x / speed, y / speed) if speed else (0.0, 0.0)
    world.add(body, Velocity(x * own, y * own, made_with.push_fade))
    world.push(body, x * push, y * push)
    if (compass := world.find(body, Compass)) and speed > _STILL:
        compass.started, compass.aim = True, world.get(body, Heading).degrees


def note_gate(world: World, body: int) -> None:
    if morph := world.find(body, Morph):
        morph.since_gate, morph.at_gate = 0, ""


def undo_changes(world: World, returning: Returning) -> None:
    """One who goes back to a checkpoint gets the form and the changes that it had there."""
    morph = returning.kept.get(Morph)
    if morph and morph.at_gate and returning.kept[Respawn].enter == "gate":
        team, form = returning.find(Team), world.blueprint(morph.at_gate)
        returning.blueprint = (
            replace(form, components=form.components | {Team: team}) if team else form
        )
        morph.times += morph.since_gate if morph.times >= 0 else 0
        morph.since_gate, morph.at_gate = 0, ""


def keep_growth(world: World, returning: Returning) -> None:
    """What was eaten does not come back, so the length that it gave has to."""
    morph = returning.kept.get(Morph)
    if not morph or returning.kept[Respawn].enter != "gate":
        return
    if grown := world.find(returning.body, Trail):
        morph.lengths[world.prefab_of(returning.body) or ""] = grown.length
    if trail := returning.blueprint.components.get(Trail):
        length = morph.lengths.get(returning.blueprint.prefab or "", trail.length)
        returning.kept[Trail] = replace(clone(trail), length=length)


def draw_refusals(world: World, draw: Draw) -> None:
    """The form that was asked for shows in red, at its true size, under the reason."""
    latest = {each.body: (age, each) for age, each in draw.recent(MorphRefused, _REFUSAL_SHOWS)}
    for body, (age, refusal) in latest.items():
        if not world.has(body, Position):
            continue
        form, (x, y) = world.blueprint(refusal.prefab).components, draw.place(body)
        left, reach = 1 - age / _REFUSAL_SHOWS, reach_of(form.get(Collider))
        shaken = x + (0 if draw.is_calm else 3 * left**4 * sin(age * 3200))
        if sprite := form.get(Sprite):
            width, angle = (sprite.width or 2 * reach) * sprite.scale, draw.heading(body)
            draw.image(
                shaken, y, sprite.image, width=width, angle=angle, paint=_REFUSAL, opacity=left**3
            )
        draw.circle(shaken, y, reach + 1, outline=2, colour=_REFUSAL, opacity=left**2)
        draw.text(x, y - reach - 16, refusal.reason, size=13, opacity=min(4 * left, 1))


def draw_rings(world: World, draw: Draw) -> None:
    """Arcs in the player's colour whirl away from a new form."""
    for age, change in [] if draw.is_calm else draw.recent(Morphed, 0.4, most=4):
        if world.has(change.body, Player) and world.has(change.body, Position):
            left, (x, y) = 1 - age / 0.4, draw.place(change.body)
            colour = paint_of(world, change.body)
            draw.glow(x, y, 46, colour=colour, opacity=0.6 * left)
            for third in (0, 120, 240):
                start = third - 260 * left**2
                draw.arc(
                    x, y, 30 - 18 * left**2, start, start + 80 * left, outline=4, colour=colour
                )


def setup(mod: Mod) -> None:
    mod.add_component(Morph, brings=[Controls], of_player=True)
    mod.add_component(NoMorph)
    mod.add_trait(
        Morph,
        Morphs,
        prefabs=lambda morph: morph.bodies,
        times=lambda morph: morph.times,
        sheds=lambda morph: morph.shed,
        lengths=lambda morph: morph.lengths,
    )
    mod.add_trait(NoMorph, Settles)
    mod.changes_only()
    mod.on_event(PassedGate, lambda world, passed: note_gate(world, passed.racer))
    mod.on_event(SavedPlace, lambda world, saved: note_gate(world, saved.body))
    mod.on_event(Returning, undo_changes)
    mod.on_event(Returning, keep_growth)
    # Before all that steers or fires, so that the new form answers in this very tick.
    mod.add_system(
        change_forms, Phase.INPUT, after="read_actions", before="end_grants", needs=Morph
    )
    mod.add_drawing(draw_rings, layer=4)
    mod.add_drawing(draw_refusals, layer=8)
