"""The library writes for programmers and students. Each sentence of its passes through here.

What a player wrote, such as a name or a comment, never does.
"""

import re

PLAINER = {
    r"\bplies\b": "moves",
    r"\bply\b": "move",
    r" in misère": "",
    r"Misère play": "The plan",
    r"Misère: the": "The",
    r"\bsimulation": "trial game",
    r"The budget ran out before .*": "There was no time to look at every move.",
    # An argument from Grundy values or partizan values keeps only its conclusion.
    r"The \w+ (has|have) (the|Grundy) value.*loses against best play.*": (
        "Every move loses against best play. This one waits for a mistake."
    ),
    r"The \w+ (has|have) (the|Grundy) value.*": "With best play from here on, this move wins.",
    # A player cannot pass arguments.
    r"is not a built-in game: pass its class as games=": "is not one of this app’s games",
    r", for want of a GameType or variant=": ", since it names no variant",
    r"has no GameType": "names no variant",
    r"pass variant=('\w+'(,| or)?( variant=)?)*": "choose it under “Which game”",
    r"give the right encoding=": "save it as UTF-8",
}


def plain(words: str) -> str:
    for jargon, plainer in PLAINER.items():
        words = re.sub(jargon, plainer, words)
    return words


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + "." * words[-1:].isalnum()
