"""Play any of the games in a terminal: python examples/console.py

There are no rules here. The library reads the moves, draws the boards and words the errors.
"""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import combgames as cg

T = TypeVar("T")
Game = cg.Record[cg.State[Any]]

HELP = "Type a move, or: moves, hint, undo, save FILE, load FILE, menu, quit."
CLASSICS: dict[type, dict[str, cg.Strategy]] = {
    cg.Subtraction: {
        "perfect": cg.OptimalSubtraction(),
        "perfect from 22 down": cg.OptimalSubtraction(within=22),
    },
    cg.Nim: {"perfect": cg.XorNim()},
    cg.TicTacToe: {"line threats": cg.LineThreat()},
    cg.MiniCheckers: {"captures first": cg.CaptureFirst()},
    cg.Checkers: {"captures first": cg.CaptureFirst()},
}


class Seat(NamedTuple):
    name: str
    strategy: cg.Strategy | None = None  # None is a person.


class Quit(Exception):
    """The person has had enough."""


def read(prompt: str) -> str:
    text = input(prompt).strip()
    if text.lower() in ("quit", "exit"):
        raise Quit
    return text


def ask(question: str, default: str, understand: Callable[[str], T]) -> T:
    """Ask until the answer is understood."""
    while True:
        text = read(f"{question} [{default}]: ") or default
        try:
            return understand(text)
        except (ValueError, OSError) as error:
            print(f"Sorry: {error}")


def letters(text: str) -> str:
    return re.sub(r"[\s-]", "", text.lower())


def choose(question: str, options: Mapping[str, T], default: int = 1) -> T:
    """Ask for one of the options, by its number or the start of its name."""
    numbered = {str(number): name for number, name in enumerate(options, 1)}

    def pick(text: str) -> T:
        names = [name for name in options if name.lower() == text.lower()]
        names = names or [name for name in options if letters(name).startswith(letters(text))]
        if text not in numbered and len(names) != 1:
            raise ValueError(f"type a number from 1 to {len(options)}")
        return options[numbered.get(text) or names[0]]

    print(*(f"  {number}. {name}" for number, name in numbered.items()), sep="\n")
    return ask(question, str(default), pick)


def confirm(question: str) -> bool:
    def agrees(text: str) -> bool:
        if text.lower() not in ("y", "yes", "n", "no"):
            raise ValueError("type yes or no")
        return text.lower().startswith("y")

    return ask(question, "no", agrees)


def numbers(text: str, most: int = 1000) -> list[int]:
    words = re.split(r"[\s,;x×]+", text.lower().strip("[](), "))
    # No number starts with 0, so "1,000" is refused instead of being read as 1 and 0.
    if len(words) > most or not all(re.fullmatch(r"0|[1-9][0-9]{0,30}", word) for word in words):
        wanted = "one whole number" if most == 1 else f"up to {most} whole numbers"
        raise ValueError(f"type {wanted}, in digits alone")
    return [int(word) for word in words]


def matches() -> cg.Subtraction:
    return ask("Matches", "100", lambda text: cg.Subtraction(numbers(text, 1)[0], misere=True))


def subtraction() -> cg.Subtraction:
    heap = ask("Counters", "30", lambda text: cg.Subtraction(numbers(text, 1)[0])).heap
    misere = confirm("Does the last move lose?")
    return ask("Takes", "1 3 4", lambda text: cg.Subtraction(heap, numbers(text), misere=misere))


def nim() -> cg.Nim:
    heaps = ask("Heaps", "7 7 8", lambda text: cg.Nim(numbers(text))).heaps
    return cg.Nim(heaps, misere=confirm("Does the last move lose?"))


def tictactoe() -> cg.TicTacToe:
    question = "Size, or rows, columns and how many in a row"
    return ask(question, "3", lambda text: cg.TicTacToe(*numbers(text, 3)))


def connect_four() -> cg.ConnectFour:
    question = "Rows, columns and how many in a row"
    return ask(question, "6 7 4", lambda text: cg.ConnectFour(*numbers(text, 3)))


def othello() -> cg.Othello:
    return ask("Size: 4, 6 or 8", "8", lambda text: cg.Othello(numbers(text, 1)[0]))


def kalah() -> cg.Kalah:
    def board(text: str) -> cg.Kalah:
        sizes = numbers(text, 2)
        return cg.Kalah(sizes[0], sizes[-1] if sizes[1:] else 4)

    return ask("Pits on each side, and seeds in each", "6 4", board)


def hex_board() -> cg.Hex:
    size = ask("Size", "11", lambda text: cg.Hex(numbers(text, 1)[0])).size
    return cg.Hex(size, swap=confirm("May the second player swap?"))


def mini_checkers() -> cg.MiniCheckers:
    forced, multi = confirm("Must you capture?"), confirm("Do captures go on?")
    return cg.MiniCheckers(forced, multi, 1 if confirm("Is the goal the last row alone?") else 2)


def checkers() -> cg.Checkers:
    variants = {name.title(): name for name in cg.VARIANTS}
    if variant := choose("Variant", {**variants, "Give-away: the player with no move wins": ""}):
        return cg.Checkers(variant)
    return cg.Checkers(choose("Give-away with the moves of", variants), misere=True)


def octal() -> cg.Octal:
    code = ask("Code or name", "Kayles", lambda text: cg.Octal(text, [])).code
    return ask("Heaps", "10 4", lambda text: cg.Octal(code, numbers(text)))


def nim_and_kayles() -> cg.Sum:
    heaps = ask("Heaps of Nim", "3 5", lambda text: cg.Nim(numbers(text)))
    return ask("Rows of Kayles", "7", lambda text: cg.Sum(heaps, cg.Octal.kayles(numbers(text))))


def domineering() -> cg.Domineering:
    def board(text: str) -> cg.Domineering:
        sizes = numbers(text, 2)
        return cg.Domineering(sizes[0], sizes[-1])

    return ask("Size, or rows and columns", "4 4", board)


def hackenbush() -> cg.Hackenbush:
    question = "Stalks of blue, red and green edges, from the ground up"
    return ask(question, "BRB RRB GG", lambda text: cg.Hackenbush(*text.replace(",", " ").split()))


def toads_and_frogs() -> cg.ToadsAndFrogs:
    return ask("Toads, frogs and empty squares", "TTT..FFF", cg.ToadsAndFrogs)


def partizan_sum() -> cg.Sum:
    return cg.Sum(domineering(), hackenbush(), toads_and_frogs())


def path_of(text: str) -> Path:
    return Path(os.path.expanduser(text.strip("\"' ") or "game.json"))


def load(text: str) -> Game:
    saved = cg.from_json(path_of(text).read_bytes())
    return saved if isinstance(saved, cg.Record) else cg.Record(saved)


def save(record: Game, path: Path) -> None:
    if not path.exists() or confirm(f"Replace {path}?"):
        path.write_text(cg.to_json(record))
        print(f"Saved to {path}.")


MENU: dict[str, Callable[[], cg.State[Any] | Game]] = {
    "Matches: take 1 to 10, and the last one loses": matches,
    "Nim": nim,
    "Tic-tac-toe": tictactoe,
    "Mini checkers": mini_checkers,
    "Checkers": checkers,
    "Subtraction game": subtraction,
    "Octal game": octal,
    "Sum of Nim and Kayles": nim_and_kayles,
    "Othello": othello,
    "Hex": hex_board,
    "Connect Four": connect_four,
    "Domineering": domineering,
    "Hackenbush": hackenbush,
    "Toads and Frogs": toads_and_frogs,
    "Partizan sum of those three": partizan_sum,
    "Kalah": kalah,
    "Load a saved game": lambda: ask("File", "game.json", load),
}


def take_seats(state: cg.State[Any]) -> dict[cg.Player, Seat]:
    # The levels come first, so that each has its own number in the menu.
    named = {cg.level(name).number: name for name in cg.LEVELS}
    levels = [cg.level(named.get(number, number)) for number in range(1, 11)]
    strategies = {level.name: level for level in levels} | CLASSICS.get(type(state), {})
    opponents = {**strategies, "random": cg.RandomMove(), "another person": None}
    strategy = choose("Opponent", opponents, default=cg.level("medium").number)
    you = Seat(ask("Your name", "You", str))
    other = Seat("Computer", strategy) if strategy else Seat(ask("The other name", "Guest", str))
    if other.name == you.name:
        other = other._replace(name=f"{other.name} 2")
    mover, waiter = choose("Who moves first", {you.name: (you, other), other.name: (other, you)})
    return {state.turn: mover, state.turn.other: waiter}


def undo(record: Game, seats: Mapping[cg.Player, Seat]) -> Game:
    """Take back a person's last move, with any of the computer's since."""
    for plies in range(1, record.plies + 1):
        if seats[record.state_at(record.plies - plies).turn].strategy is None:
            return record.undo(plies)
    raise ValueError("there is no move of yours to undo")


def obey(text: str, record: Game, seats: Mapping[cg.Player, Seat]) -> Game:
    """The record after a move or a command."""
    state, (command, _, file) = record.state, text.partition(" ")
    match command.lower():
        case "" | "help" | "?":
            print(HELP)
        case "moves":
            moves = state.legal_moves()
            print(", ".join(map(state.format_move, moves[:50])) + ", ..." * bool(moves[50:]))
        case "hint":
            hint = cg.level("expert").decide(state)
            print(f"Try {state.format_move(hint.move)}. {hint.reason}")
        case "undo":
            return undo(record, seats)
        case "save":
            save(record, path_of(file))
        case "load":
            return load(file)
        case _:
            return record.play(text)
    return record


def play(record: Game, seats: Mapping[cg.Player, Seat]) -> None:
    print(f"{HELP}\n\n{record.state}")
    while (outcome := record.outcome()) is None:
        state, seat = record.state, seats[record.state.turn]
        if seat.strategy:
            move = seat.strategy.choose(state)
            print(f"{seat.name} plays {state.format_move(move)}.")
            record = record.play(move)
        else:
            example = "" if record.plies > 1 else f", such as {state.legal_moves()[0]}"
            text = read(f"{seat.name} ({state.player_name(state.turn)}), your move{example}: ")
            if text.lower() == "menu":
                return
            try:
                record = obey(text, record, seats)
                if text.lower().startswith("load"):  # It may be another game, or your other side.
                    seats = take_seats(record.state)
            except (ValueError, OSError) as error:
                print(f"Sorry: {error}")
        if record.state is not state:
            print(f"\n{record.state}")
    result = "Drawn" if outcome.winner is None else f"{seats[outcome.winner].name} won"
    print(f"{result}: {outcome.reason}.")
    if not confirm("Play again?"):
        raise Quit


def main() -> None:
    with suppress(Quit, EOFError, KeyboardInterrupt):
        while True:
            print("\nChoose a game, or type quit at any time.")
            start = choose("Game", MENU)()
            record = start if isinstance(start, cg.Record) else cg.Record(start)
            try:
                play(record, take_seats(record.state))
            except cg.BudgetError as error:
                print(f"The computer gives up: {error}")
    print("\nGoodbye.")


if __name__ == "__main__":
    main()
