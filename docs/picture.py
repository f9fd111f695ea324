"""Takes play.svg from the real program, under tmux. Usage: python3 docs/picture.py PROGRAM > docs/play.svg"""

import html
import re
import subprocess
import sys
import time

COLUMNS, ROWS, WIDTH, HEIGHT, MARGIN = 110, 28, 8.4, 18, 12
INK, PAPER = "#d4d7dd", "#1b1e24"
COLOURS = ["#6b7280", "#f07178", "#98c379", "#e5c07b", "#61afef", "#c678dd", "#56b6c2", INK]
MOVES = ["1", "Enter", "e", "Down"]


def tmux(*arguments: str) -> str:
    return subprocess.check_output(["tmux", "-u", "-L", "cardscript", *arguments], text=True)


def capture(program: str) -> str:
    tmux("new", "-d", "-x", str(COLUMNS), "-y", str(ROWS), program, "play", "--encounter", "rat_run", "--seed", "3")
    for key in MOVES:
        time.sleep(1)
        tmux("send-keys", key)
    time.sleep(1)
    screen = tmux("capture-pane", "-p", "-e")
    tmux("kill-server")
    return screen


def restyle(style: dict[str, str], codes: str) -> None:
    for code in re.findall(r"38;5;\d+|\d+", codes):
        if code == "0":
            style.clear()
        elif code == "1":
            style["font-weight"] = "bold"
        elif code == "2":
            style["opacity"] = ".6"
        elif code == "39":
            style.pop("fill", None)
        elif re.fullmatch(r"38;5;\d+|[39][0-7]", code):
            style["fill"] = COLOURS[int(code[5:] or code[1]) % 8]


def main() -> None:
    size = f'width="{COLUMNS * WIDTH + 2 * MARGIN:.0f}" height="{ROWS * HEIGHT + 2 * MARGIN}"'
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14"'
    print(f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} fill="{INK}" xml:space="preserve">')
    print(f'<rect {size} rx="6" fill="{PAPER}"/>')
    style: dict[str, str] = {}
    for row, line in enumerate(capture(sys.argv[1]).splitlines(), 1):
        column = 0
        for codes, text in re.findall(r"\x1b\[([\d;]*)m|([^\x1b]+)", line):
            restyle(style, codes)
            if text.strip():
                place = f'x="{MARGIN + column * WIDTH:.1f}" y="{MARGIN + row * HEIGHT - 4}"'
                looks = "".join(f' {name}="{value}"' for name, value in style.items())
                print(f'<text {place} textLength="{len(text) * WIDTH:.1f}"{looks}>{html.escape(text)}</text>')
            column += len(text)
    print("</svg>")


main()
