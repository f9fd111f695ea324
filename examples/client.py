"""Plays a whole game through `cardscript serve --json`, as its first player.

Usage: python3 examples/client.py [PATH_TO_CARDSCRIPT]
"""

import json
import subprocess
import sys
from typing import IO, Any


def ask(to: IO[str], replies: IO[str], request: object) -> dict[str, Any]:
    """Sends a request, and gives the latest reply of each type."""
    print(json.dumps(request), file=to, flush=True)
    latest: dict[str, Any] = {}
    while "Done" not in latest:
        latest |= json.loads(replies.readline())
        if "Error" in latest:
            sys.exit(latest["Error"])
    return latest


def play(to: IO[str], replies: IO[str]) -> None:
    def as_player(request: object) -> dict[str, Any]:
        return ask(to, replies, {"As": [0, request]})

    ask(to, replies, {"New": [None, 7]})
    latest = ask(to, replies, {"Act": "Start"})
    while latest["Done"] != "Over":
        if "Question" in latest:
            latest = as_player({"Answer": list(range(latest["Question"]["most"]))})
        else:
            offer = as_player("Legal")["Legal"][0]
            print(offer.get("name", "End of turn"), offer.get("text", ""), sep="\t")
            latest = as_player({"Act": offer["action"]})
    print("Outcome:", as_player("View")["View"]["outcome"])


def main() -> None:
    command = [sys.argv[1] if len(sys.argv) > 1 else "cardscript", "serve", "--json"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as server:
        assert server.stdin and server.stdout
        play(server.stdin, server.stdout)


if __name__ == "__main__":
    main()
