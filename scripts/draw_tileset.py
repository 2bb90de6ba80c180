"""Draws the picture of the example Tiled tileset, docs/examples/files/ground.png."""

from pathlib import Path

from PIL import Image, ImageDraw

WIDTH, HEIGHT = 56, 64
CORNERS = [(28, 0), (56, 16), (56, 48), (28, 64), (0, 48), (0, 16)]
COLOURS = {"open": "#d9d2ae", "woods": "#7fa768", "rock": "#5d5b60", "ruins": "#b39b82", "chasm": "#27384d"}


def tile(terrain: str) -> Image.Image:
    picture = Image.new("RGBA", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(picture)
    pen.polygon(CORNERS, fill=COLOURS[terrain], outline="#8a8570")
    for x, y in ((28, 22), (18, 39), (38, 39)):
        if terrain == "woods":
            pen.polygon([(x, y - 9), (x + 7, y + 6), (x - 7, y + 6)], fill="#3c6b3a")
        elif terrain == "ruins":
            pen.rectangle((x - 5, y - 5, x + 5, y + 5), outline="#6b5643", width=2)
    return picture


if __name__ == "__main__":
    sheet = Image.new("RGBA", (WIDTH * len(COLOURS), HEIGHT))
    for index, name in enumerate(COLOURS):
        sheet.paste(tile(name), (index * WIDTH, 0))
    sheet.save(Path(__file__).parents[1] / "docs/examples/files/ground.png", optimize=True)
