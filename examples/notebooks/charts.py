"""A learning curve, drawn with the library's own shapes so that the course needs no plotting."""

from collections.abc import Mapping

from combgames.drawing import Circle, Line, Picture, Shape, Text

LEFT, RIGHT, TOP, BOTTOM = 64, 480, 36, 236
BLUE, RED, GREY = "#2563eb", "#c2410c", "#d6d0c2"


def learning_curve(mistakes: Mapping[int, int], to_beat: int) -> Picture:
    """The mistakes after each number of games, with a line at the rule of thumb's."""
    games, most = max(mistakes), max(*mistakes.values(), to_beat)

    def at(played: float, count: float) -> tuple[float, float]:
        return LEFT + (RIGHT - LEFT) * played / games, BOTTOM - (BOTTOM - TOP) * count / most

    shapes: list[Shape] = [Text(16, 16, "Positions in which it goes wrong", anchor="start")]
    for count in range(0, most + 1, 500):
        y = at(0, count)[1]
        shapes.append(Line([(LEFT, y), (RIGHT, y)], stroke=GREY, thickness=1))
        shapes.append(Text(LEFT - 8, y, f"{count:,}", size=12, anchor="end"))
    for played in (0, games // 2, games):
        shapes.append(Text(at(played, 0)[0], BOTTOM + 16, f"{played:,}", size=12))
    shapes.append(Text((LEFT + RIGHT) / 2, BOTTOM + 36, "Games played", size=12))
    y = at(0, to_beat)[1]
    shapes.append(Line([(LEFT, y), (RIGHT, y)], stroke=RED, thickness=1.5, dashed=True))
    shapes.append(Text(RIGHT, y - 11, f"LineThreat: {to_beat:,}", size=12, fill=RED, anchor="end"))
    points = [at(*point) for point in mistakes.items()]
    shapes += [Line(points, stroke=BLUE), *(Circle(x, y, 3, fill=BLUE) for x, y in points)]
    x, y = points[-1]
    shapes.append(Text(x + 8, y, mistakes[games], size=12, fill=BLUE, anchor="start", bold=True))
    description = f"The mistakes go from {mistakes[0]:,} to {mistakes[games]:,} in {games:,} games."
    return Picture(RIGHT + 48, BOTTOM + 52, shapes, description=description)
