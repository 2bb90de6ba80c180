"""Reading the hex maps of the Tiled editor. Nothing here knows of terrain or units.

The standard library does the parsing, since neither published reader is fit for this: PyTMX reads no JSON
or infinite maps and leaves a hex's rotation in its tile id, pytiled-parser fails on Tiled's own hex examples,
and both unpack layers of any size.
"""
