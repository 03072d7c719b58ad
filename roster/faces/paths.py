"""SVG paths in whole units, which makes a face a third smaller and looks the same."""

import re

_COMMAND = re.compile(r"([a-zA-Z])([^a-zA-Z]*)")
_NUMBER = re.compile(r"-?(?:\d*\.\d+|\d+)")
# What each of a command's numbers is: an x, a y, or something else, such as an arc's radius.
_AXES = {
    "m": "xy",
    "l": "xy",
    "t": "xy",
    "h": "x",
    "v": "y",
    "q": "xyxy",
    "s": "xyxy",
    "c": "xyxyxy",
    "a": ".....xy",
}


def rounded(path: str) -> str:
    """Points are rounded where they lie, not step by step, so that the errors do not add up."""
    at = start = {"x": 0.0, "y": 0.0}
    written, last = [], ""
    for letter, text in _COMMAND.findall(path):
        command, numbers = letter.lower(), list(map(float, _NUMBER.findall(text)))
        if command == "z":
            written.append(last := "z")
            at = start
            continue
        axes = _AXES[command]
        for first in range(0, len(numbers), len(axes)):
            steps, reached = [], dict(at)
            for axis, number in zip(axes, numbers[first:], strict=False):
                if axis in at:
                    reached[axis] = number + at[axis] * letter.islower()
                    steps.append(round(reached[axis]) - round(at[axis]))
                else:
                    steps.append(round(number))
            written.append((" " if command == last else command) + " ".join(map(str, steps)))
            at, last = reached, command
            if command == "m":  # Any further pairs of a move are lines.
                start, command = at, "l"
    return "".join(written).replace(" -", "-")
