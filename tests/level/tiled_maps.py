"""Small maps like those that Tiled writes."""

from xml.sax.saxutils import quoteattr

_TYPES = {bool: "bool", int: "int", float: "float", str: "string", dict: "class"}


def attributes(given):
    return " ".join(f"{key.rstrip('_')}={quoteattr(str(value))}" for key, value in given.items())


def properties(given):
    """A value may be a pair of its type and itself."""
    items = []
    for name, value in given.items():
        kind, value = value if isinstance(value, tuple) else (_TYPES[type(value)], value)
        if kind == "class":
            items.append(f'<property name="{name}" type="class">{properties(value)}</property>')
        else:
            text = str(value).lower() if kind == "bool" else value
            items.append(f"<property {attributes({'name': name, 'type': kind, 'value': text})}/>")
    return f"<properties>{''.join(items)}</properties>"


def tag(tag_name, /, *inner, **given):
    parts = (properties(each) if isinstance(each, dict) else each for each in inner)
    return f"<{tag_name} {attributes(given)}>{''.join(parts)}</{tag_name}>"


def layer(*rows, **given):
    numbers = ",".join(str(number) for row in rows for number in row)
    return tag("layer", f'<data encoding="csv">{numbers}</data>', **given)


def things(*objects, **given):
    return tag("objectgroup", *(f"\n{each}" for each in objects), **given)


def thing(*inner, **given):
    return tag("object", *inner, **given)


def tmx(*parts, size=(8, 5), tile=32, **given):
    """Each part starts a line, from line 2."""
    sides = {"width": size[0], "height": size[1], "tilewidth": tile, "tileheight": tile}
    lines = (f"\n{properties(each) if isinstance(each, dict) else each}" for each in parts)
    return tag("map", *lines, **sides | given)
