"""Bots and games for the arena's tests, where worker processes can import them."""

import multiprocessing
import os
import signal
import time

import attrs

import combgames as cg


def first_move(state, rng):
    return state.legal_moves()[0]


def last_move(state, rng):
    return state.legal_moves()[-1]


def crashes(state, rng):
    raise KeyError("no plan")


def kills_its_worker(state, rng):
    os._exit(1)


def presses_ctrl_c(state, rng):
    signal.raise_signal(signal.SIGINT)
    return first_move(state, rng)


def thinks_for_a_minute(state, rng):
    time.sleep(60)


class Counting(cg.Strategy):
    """Its move depends on how many it has made, so any sharing between games shows."""

    def __init__(self):
        self.seen = []

    def choose(self, state, rng=None):
        self.seen.append(state)
        moves = state.legal_moves()
        return moves[len(self.seen) % len(moves)]


@attrs.frozen
class Announce(cg.State[str]):
    """The first player says how the game ends."""

    said: str = ""
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return [] if self.said else ["win", "draw", "loss"]

    def apply(self, move):
        return Announce(move, self.turn.other)

    def when_stuck(self):
        winner = {"win": cg.Player.FIRST, "draw": None, "loss": cg.Player.SECOND}[self.said]
        return cg.Outcome(winner, "it was announced")


class _PressesWhenSent(str):
    def __reduce__(self):
        if multiprocessing.parent_process():
            signal.raise_signal(signal.SIGINT)
        return str, (str(self),)


class Jumpy(Announce):
    """Ctrl-C comes just as a worker sends its move back."""

    def generate_moves(self):
        return [_PressesWhenSent("win")]
