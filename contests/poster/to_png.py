"""A program that reads SVG and writes PNG. Its arguments are font files.

resvg holds Python's lock for the tenth of a second that it takes, which in the server's own process
would pause every league's stream.
"""

import sys

import resvg_py

if __name__ == "__main__":
    svg = sys.stdin.buffer.read().decode()
    sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg_string=svg, font_files=sys.argv[1:]))
