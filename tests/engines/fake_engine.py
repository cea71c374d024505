"""A scripted engine that knows no rules: fake_engine.py FOLDER REPLY...

It speaks both protocols, and logs what it hears in FOLDER/PID.log. Each search takes the next
REPLY that no earlier process has taken, and the last is repeated. A reply is a move or a fault.
"""

import os
import subprocess
import sys
import time

folder, *replies = sys.argv[1:]
COMMANDS = os.environ.get("FAKE_COMMANDS", "time_settings time_left").split()


def note(name, text):
    with open(f"{folder}/{name}", "a") as file:
        file.write(text)
        return file.tell()


def search(form):
    reply = replies[min(note("searches", "."), len(replies)) - 1]
    if reply == "hang":
        helper = subprocess.Popen(["sleep", "60"])
        note(f"{helper.pid}.log", "")
        time.sleep(60)
    if reply == "crash":
        print("out of memory", file=sys.stderr, flush=True)
        os._exit(3)
    while reply in ("rubbish", "chatter"):
        print("\x1b[31mlorem" if reply == "rubbish" else "info depth=1", flush=True)
    return reply.removeprefix("raw ") if reply.startswith("raw ") else form.format(reply)


for line in sys.stdin:
    note(f"{os.getpid()}.log", line)
    command = line.split()[0]
    if command == "genmove":
        answer = search("= {}\r\n\r")
    elif command == "go":
        answer = search("done move={}")
    elif command == "list_commands":
        answer = "= " + "\n".join(["play", *COMMANDS]) + "\n"
    elif command == "hub":
        answer = (
            'id name=Fake author="A B"\nparam name=book value=true type=bool\nparam name=path\n'
            'param name=variant value=normal type=enum values="normal losing"\nwait'
        )
    elif command in ("pos", "level", "set-param", "new-game"):
        continue
    elif command == "nonsense" or line.endswith((" pass\n", "boardsize 4\n")):
        answer = "? no\n"
    else:
        answer = {"init": "loading\nready", "ping": "pong"}.get(command, "=\n")
    print(answer, flush=True)
    if command == "quit":
        break
