"""Every refusal and every ending in Russian, made from its code and values.

Run it to see a few. For another language, replace the tables and the rule for plurals.
"""

import string
from collections.abc import Mapping
from typing import Any

import combgames as cg

# After a colon: кто or кого declines a word, или joins a list, and a|b|c are the forms of a
# noun after 1, 2 and 5. A flag chooses between a|b.
ERRORS = {
    # Any game
    "unreadable": "не удалось прочитать «{text}»: введите ход, например {example}",
    "too_long": "в записи хода может быть не больше {most:знака|знаков|знаков}",
    "ambiguous": "«{text}» может означать {moves:или}",
    "not_a_move": "{move} — не ход в этой игре",
    "illegal": "ход {move} не разрешён правилами",
    "game_over": "ходы больше не принимаются: {outcome}",
    "not_live": "выбрать «{target}» сейчас нельзя: выберите {targets:или}",
    "move_complete": "ход {move} уже введён полностью",
    "illegal_action": "действие {action} недопустимо: выберите {actions:или}",
    "needs_reset": "партия не идёт: вызовите reset()",
    # Boards
    "occupied": "поле {cell} занято",
    "no_such_row": "такого ряда нет: ряды нумеруются от 1 до {rows}",
    "no_such_column": "такого столбца нет: столбцы нумеруются от 1 до {columns}",
    "no_such_cell": "такого поля нет: на доске поля от a1 до {last}",
    "no_such_square": "такого поля нет: поля нумеруются от 1 до {squares}",
    "column_full": "столбец {column} заполнен",
    "must_outflank": "фишка на {cell} не закрывает ни одной фишки соперника: "
    "у {player:кого} есть ход {moves:или}",
    "must_pass": "у {player:кого} нет ходов: нужно пропустить ход",
    "no_such_pit": "такой лунки нет: они нумеруются от 1 до {pits}",
    "empty_pit": "у {player:кого} в лунке {pit} пусто",
    "opponents_pit": "это лунка {owner:кого}, а ход у {player:кого}",
    "cannot_pass": "пропустить ход нельзя: у {player:кого} есть ход {moves:или}",
    "no_passing": "в гексе нельзя пропускать ход",
    "cannot_swap": "обмен возможен только первым ходом белых",
    "no_swap_rule": "эта партия играется без правила обмена",
    # Heaps and sums
    "no_such_heap": "кучки {heap} нет: в игре {heaps:кучка|кучки|кучек}",
    "empty_heap": "кучка {heap} пуста",
    "heap_too_small": "в кучке {heap} всего {size:камень|камня|камней}",
    "must_take": "нужно взять хотя бы один камень, а не {count}",
    "wrong_take": "можно взять {takes:или}, но не {count}",
    "whole_heap_only": "взять {count:камень|камня|камней} можно, только если это вся кучка",
    "must_leave": "если взять {count:камень|камня|камней}, "
    "число кучек на месте кучки {heap} должно быть равно {leaves:или}",
    "cannot_split": "{rest:камень|камня|камней} нельзя разложить на две кучки так, "
    "чтобы в одной было {split}",
    "name_smaller_part": "разделяя {rest:камень|камня|камней}, укажите меньшую часть, а не {split}",
    "no_such_part": "слагаемого {part} нет: в сумме {parts:слагаемое|слагаемых|слагаемых}",
    "part_finished": "в слагаемом {part} ходов не осталось",
    "no_move_in_part": "в слагаемом {part} у {player:кого} нет ходов",
    "not_an_option": "у {player:кого} нет хода в позицию {move}",
    # Partizan games
    "not_a_domino": "домино закрывает два поля с общей стороной",
    "wrong_direction": "{player:кто} кладёт домино {vertical:вертикально|горизонтально}",
    "domino_overlaps": "домино с поля {start} закрыло бы занятое поле {cell}",
    "domino_over_edge": "домино с поля {start} вышло бы за край доски",
    "no_such_edge": "такого ребра нет: рёбра нумеруются от 1 до {edges}",
    "edge_gone": "ребро {edge} уже срублено или упало",
    "wrong_colour": "ребро {edge} {colour:кто}: {player:кто} не может его срубить",
    "off_the_strip": "такого поля нет: поля нумеруются от 1 до {squares}",
    "no_animal": "сейчас ход {player:кого}, а на поле {square} нет {animal:кого}",
    "animal_blocked": "{animal:кто} на поле {square} заперта: ей некуда шагнуть или прыгнуть",
    "wrong_hop": "с поля {square} можно пойти только на {end}",
    # Checkers
    "several_moves": "«{text}» — это несколько ходов: делайте их по одному",
    "light_square": "{square} — светлое поле, а игра идёт только по тёмным",
    "dark_square": "{square} — тёмное поле, а игра идёт только по светлым",
    "no_piece": "на поле {square} нет шашки",
    "no_piece_on_file": "на вертикали {file} нет ваших шашек",
    "opponents_piece": "на поле {square} стоит шашка {owner:кого}, а сейчас ход {player:кого}",
    "blocked": "шашка на поле {square} заперта",
    "must_capture": "бить обязательно: сыграйте {moves:или}",
    "fault_and_must_capture": "{fault}; бить обязательно: сыграйте {moves:или}",
    "capture_unfinished": "взятие нужно довести до конца: сыграйте {moves:или}",
    "king_must_go_on": "дамка должна встать там, откуда можно бить дальше: сыграйте {moves:или}",
    "capture_most_pieces": "нужно побить как можно больше, здесь {count:шашку|шашки|шашек}: "
    "сыграйте {moves:или}",
    "capture_most_kings": "нужно побить как можно больше дамок, здесь {count:дамку|дамки|дамок}: "
    "сыграйте {moves:или}",
    "capture_with_king": "бить нужно дамкой: сыграйте {moves:или}",
    "capture_kings_early": "дамки нужно бить как можно раньше: сыграйте {moves:или}",
    "takes_other_pieces": "в этой позиции ход {move} бьёт другие шашки: введите {moves:или}",
    "not_diagonal": "шашки ходят по диагонали, а поля {start} и {end} не на одной диагонали",
    "backward_step": "простая шашка не ходит назад",
    "backward_capture": "простая шашка не бьёт назад",
    "man_too_far": "простая шашка ходит на одно поле или бьёт соседнюю шашку соперника",
    "king_too_far": "дамка ходит на одно поле или бьёт соседнюю шашку соперника",
    "single_jump": "ход состоит из одного шага или одного прыжка",
    "jumps_own_piece": "через свою шашку перепрыгивать нельзя",
    "jumps_two_pieces": "за один прыжок можно побить только одну шашку",
    "jumped_twice": "одну и ту же шашку нельзя бить дважды",
    "man_captures_king": "простая шашка не может бить дамку",
    "nothing_to_capture": "между полями {start} и {end} нечего бить",
}

MOVES = "{count:ход|хода|ходов}"
HELD_OUT = f"одинокая дамка продержалась {MOVES}"
NO_CHANGE = f"за {MOVES} не было ни взятий, ни новых дамок"
OUTCOMES = {
    # Any game
    "over": "игра окончена",
    "no_move": "у {player:кого} нет ходов",
    "result": "в записи партии указан результат {result}",
    "forfeit": "недопустимое действие {action} со стороны {player:кого}",
    "resignation": "{player:кто}: партия сдана",
    "time": "у {player:кого} кончилось время",
    "foul": "нарушение правил со стороны {player:кого}",
    # Heaps
    "took_last": "{player:кто} взял последний камень",
    "took_last_misere": "{player:кто} взял последний камень, а в мизере это поражение",
    "reversed": "{outcome}, а в мизере это поражение для {player:кого}",
    "no_move_misere": "у {player:кого} нет ходов, а в мизере это победа",
    # Boards
    "line": "у {player:кого} {k} в ряд",
    "board_full": "доска заполнена",
    "broke_through": "пешка {player:кого} дошла до последнего ряда",
    "more_discs": "у {player:кого} {discs:фишка|фишки|фишек}, а у {other:кого} — {other_discs}",
    "equal_discs": "фишек поровну: по {discs}",
    "more_seeds": "у {player:кого} {seeds:камень|камня|камней}, а у {other:кого} — {other_seeds}",
    "equal_seeds": "камней поровну: по {seeds}",
    "joined_top_and_bottom": "{player:кто} соединили верхний край с нижним",
    "joined_left_and_right": "{player:кто} соединили левый край с правым",
    # Checkers
    "no_pieces": "у {player:кого} не осталось шашек",
    "repetition": "позиция повторилась три раза",
    "king_move_limit": "{plies:полуход|полухода|полуходов} подряд ходили только дамки, без взятий",
    "king_against_two": f"{HELD_OUT} против одной или двух шашек",
    "king_against_three": f"{HELD_OUT} против трёх шашек",
    "king_on_long_diagonal": f"{HELD_OUT} на большой дороге против трёх шашек",
    "king_against_three_kings": f"{HELD_OUT} против трёх или более дамок",
    "three_kings_against_one": f"{HELD_OUT} против трёх дамок",
    "three_kings_on_diagonal": f"{HELD_OUT} с тех пор, как три дамки заняли большую дорогу",
    "four_or_five_pieces": f"в четырёх- или пятифигурном окончании {NO_CHANGE}",
    "six_or_seven_pieces": f"в шести- или семифигурном окончании {NO_CHANGE}",
    "home_rows_reached": "три шашки {player:кого} дошли до начальных рядов соперника",
    "last_row_reached": "три шашки {player:кого} дошли до последнего ряда",
    "too_few_men": "у {player:кого} осталось меньше трёх шашек",
}

# Each word in the nominative (кто) and the genitive (кого).
WORDS = {
    "Player 1": ("первый игрок", "первого игрока"),
    "Player 2": ("второй игрок", "второго игрока"),
    "White": ("белые", "белых"),
    "Black": ("чёрные", "чёрных"),
    "Red": ("красные", "красных"),
    "Yellow": ("жёлтые", "жёлтых"),
    "X": ("крестики", "крестиков"),
    "O": ("нолики", "ноликов"),
    "Left": ("Левый", "Левого"),
    "Right": ("Правый", "Правого"),
    "South": ("Юг", "Юга"),
    "North": ("Север", "Севера"),
    "toad": ("жаба", "жабы"),
    "frog": ("лягушка", "лягушки"),
    "blue": ("синее", "синего"),
    "red": ("красное", "красного"),
}


def translate(event: cg.MoveError | cg.Outcome) -> str:
    """An error's message or an outcome's reason: in Russian if its code is known, else as it is."""
    try:
        return sentence(event.code, event.values)
    except KeyError:  # The code is new, or a game of your own gave it no values.
        return event.reason if isinstance(event, cg.Outcome) else str(event)


def announce(state: cg.State[Any], outcome: cg.Outcome) -> str:
    """Who won and why, as `state.describe()` says it in English."""
    if outcome.winner is None:
        return f"Ничья: {translate(outcome)}"
    winner = Russian().format("{:кого}", state.player_name(outcome.winner))
    return f"Победа {winner}: {translate(outcome)}"


def sentence(code: str, values: Mapping[str, Any]) -> str:
    if code == "wrong_take" and values["most"] not in values["takes"]:  # The list is cut short.
        values = {**values, "takes": [*values["takes"], "…", values["most"]]}
    return Russian().format((ERRORS | OUTCOMES)[code], **values)


class Russian(string.Formatter):
    """`str.format`, with Russian grammar after the colon."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, dict):  # One sentence inside another.
            return sentence(value["code"], value["values"])
        if isinstance(value, list):
            *others, last = map(str, value)
            return f"{', '.join(others)} {format_spec} {last}" if others else last
        if format_spec in ("кто", "кого") and value in WORDS:
            return WORDS[value][format_spec == "кого"]
        if "|" in format_spec:
            forms = format_spec.split("|")
            return forms[not value] if len(forms) == 2 else f"{value} {forms[plural(value)]}"
        return str(value)


def plural(count: int | str) -> int:
    """Which form a noun takes: 0 after 1 or 21, 1 after 2 or 34, and 2 after 5 or 11."""
    if isinstance(count, str) or 11 <= count % 100 <= 14:  # An enormous number comes as text.
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(count % 10, 2)


if __name__ == "__main__":
    state = cg.Checkers("russian", "W:Wc3,g3:Bd4")
    for move in ("g3-h4", "c3-b2", "d4-e3", "привет"):
        try:
            state.play(move)
        except cg.MoveError as error:
            print(f"{move} — {translate(error)}")
    end = state.play("c3:e5")
    if outcome := end.outcome():
        print(announce(end, outcome))
