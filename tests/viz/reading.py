"""Reading a picture as a student would: its texts, its dots, and what pointing at a cell does."""

import re
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
VERDICTS = ("View", "Copy", "New tensor", "In place", "Same tensor")


def inner(picture):
    return getattr(picture, "picture", picture)


def texts(picture):
    root = ElementTree.fromstring(picture.svg)
    return ["".join(each.itertext()) for each in root.iter(f"{SVG}text")]


def readouts(picture):
    """What the student reads, for each cell that can be pointed at."""
    return ["".join(text for text, _ in says) for _, _, says, _, _ in inner(picture).frame["spots"]]


def spot_saying(picture, start):
    return next(number for number, text in enumerate(readouts(picture)) if text.startswith(start))


def lit_by(picture, start):
    spots = inner(picture).frame["spots"]
    lights = set(spots[spot_saying(picture, start)][1])
    return {
        text.split(" →")[0].split(" =")[0]
        for spot, text in zip(spots, readouts(picture), strict=True)
        if lights & set(spot[0])
    }


def send(picture, start, **content):
    inner(picture)._handle_custom_msg({"spot": spot_saying(picture, start), **content}, [])


def verdicts(picture):
    return [text for text in texts(picture) if text in VERDICTS]


def labels(picture):
    """The text in each cell that can be pointed at."""
    cells = ElementTree.fromstring(picture.svg).iterfind(f"{SVG}g[@data-spot]")
    return [
        each.findtext(f"{SVG}text") for each in sorted(cells, key=lambda cell: int(cell.get("data-spot")))
    ]


def dots(picture):
    """For each name, the slots with its dot under them, as "A[3]"."""
    said, found, row, name = readouts(picture), {}, {}, None
    for each in ElementTree.fromstring(picture.svg):
        if each.get("data-spot"):
            box = each.find(f"{SVG}rect")
            row[int(box.get("x")) + int(box.get("width")) // 2] = said[int(each.get("data-spot"))].split(
                " ="
            )[0]
        elif each.tag == f"{SVG}text":
            name = each.text
        elif "dots" in each.get("class", ""):
            left = int(re.match(r"translate\((\d+)", each.get("transform"))[1])
            found.setdefault(name, set()).update(
                row[left + int(x)] for x in re.findall(r"M(\d+)", each.get("d"))
            )
    return found
