"""The components that give a thing the route, the size and the picture of its object."""

from game.level.definitions import Table
from game.level.importing.tiled.layers import FLIPS
from game.level.importing.tiled.properties import channels
from game.level.importing.tiled.reading import MapReading, tidy
from game.level.importing.tiled.shapes import Shape

_SLACK = 1.01  # a rectangle that was dragged over one tile is seldom exact


def route_along(shape: Shape, reading: MapReading) -> Table:
    """A Patrol goes round what is closed, and to and fro along what is open."""
    waypoints = [reading.cell_at(*point) for point in shape.points]
    if len(waypoints) > 2 and waypoints[0] == waypoints[-1]:
        return {"waypoints": waypoints[:-1], "at_end": "loop"}
    return {"waypoints": waypoints, "at_end": "loop" if shape.object.polygon else "reverse"}


def size_of(shape: Shape, parts: Table, reading: MapReading) -> Table:
    """A door is as large as it is drawn. For other things, a box of a tile only marks the place."""
    collider, tile = parts.get("Collider"), reading.conversion.table["tile_size"]
    own, (across, down) = shape.object, reading.scale
    width, height = tidy((shape.upright_size[0] * across, shape.upright_size[1] * down))
    if own.polyline:
        width, height = (side if side > tile / 2 else tile for side in (width, height))
    if collider is None or min(width, height) <= 0:
        return {}
    if collider.get("fills_tile"):
        if width == height == tile:
            return {}
    elif max(shape.box.width * across, shape.box.height * down) <= tile * _SLACK:
        return {}
    is_disc = own.ellipse or collider.get("radius")
    if is_disc and shape.box.width * across == shape.box.height * down:
        size = {"radius": tidy([shape.box.width * across / 2])[0]}
        return {"Collider": size}
    if own.rotation % 90 or own.ellipse or own.capsule or len(own.polygon) not in (0, 4):
        reading.note(
            own.line, "left out the outline of {objects}: each is the upright box round it."
        )
    return {"Collider": {"width": width, "height": height}}


def look_of(shape: Shape, spawn: Table, reading: MapReading) -> Table:
    """A tile that is a thing keeps its picture, unless a property gives it another."""
    own, found, art, given = shape.object, shape.found, shape.art, spawn.get("Sprite")
    if not (found and art) or (isinstance(given, dict) and "image" in given):
        return {}
    if found.tile.animation:
        reading.note(own.line, "left out the animation of {objects}: a thing's tile stands still.")
    flip = int(FLIPS[own.gid >> 29]) & 3
    image = (
        (reading.gallery.image_of(found) or {})
        | {"stretch": True}
        | ({"flip": flip} if flip else {})
    )
    if not (name := reading.gallery.declare_thing(image, own.line)):
        reading.note(own.line, "left out the picture of {objects}: [images] is full.")
        return {}
    tint, (across, down) = channels(shape.layer.tintcolor), reading.scale
    width, height = tidy((shape.box.width * across, shape.box.height * down))
    sprite = {"image": name, "width": width, "height": height, "scale": 1}
    sprite |= {"tint": f"#{tint[1:].hex()}", "upright": not own.rotation % 360}
    opacity = min(max(shape.layer.opacity * own.opacity * tint[0] / 255, 0), 1)
    return {"Sprite": sprite | ({"opacity": round(opacity, 3)} if opacity < 1 else {})}
