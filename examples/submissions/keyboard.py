"""It still asks a person."""


def choose(state):
    return input("Which column? ")
