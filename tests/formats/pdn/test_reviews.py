import pytest

import combgames as cg

HEAD = '[Event "Club night"]\n[GameType "21"]\n[Result "0-1"]\n'


def review(game):
    return cg.review(game, cg.AlphaBeta(3), nodes=1)


def written(game):
    [again] = cg.parse_pdn(cg.to_pdn(review(game)))
    return again


def test_a_fault_gets_a_mark_a_comment_and_the_better_line():
    record = cg.Record(cg.Checkers(), ["11-15", "23-19", "12-16"])
    fault, game = review(record).moves[2], written(record)
    move = game.main_line.moves[2]
    assert (game.record, move.mark) == (record, "??")
    assert move.comments == (f"Review (??): {fault.comment}",)
    assert str(fault).startswith("2. Black: 12-16??")
    assert review(record).moves[1].number == "1..."
    assert tuple(step.move for step in move.variations[0].moves) == fault.line
    assert not game.main_line.moves[0].notes


@pytest.mark.parametrize(("own", "mark"), [("", "??"), ("!?", "!?"), (" $2", "")])
def test_the_games_own_tags_and_notes_are_kept_and_a_second_review_adds_nothing(own, mark):
    [game] = cg.parse_pdn(f"{HEAD}1. 11-15 {{Usual}} 23-19 2. 12-16{own} {{Oops}} (2. 9-13) 0-1")
    again = written(game)
    first, _, last = again.main_line.moves
    assert (again.tags, first.comments) == (game.tags, ("Usual",))
    assert (last.mark, last.comments[0], len(last.variations)) == (mark, "Oops", 2)
    assert cg.to_pdn([review(again)]) == cg.to_pdn(again)


def test_another_review_replaces_our_notes_and_keeps_the_players():
    [game] = cg.parse_pdn(f"{HEAD}1. 11-15 23-19 2. 12-16 {{Oops}} (2. 9-13) *")
    once = written(game)

    def blind(game):
        return cg.review(game, cg.AlphaBeta(1, evaluate=lambda state: 0), nodes=1)

    assert blind(once).tree.main_line.moves[2] == game.main_line.moves[2]
    assert "Review" not in cg.to_html(blind(once))
    edited = once.annotate(3, mark="!?").node(3, 1, 1).with_comment("Mine now").tree
    kept = blind(edited).tree.main_line.moves[2]
    assert (kept.mark, kept.comments, len(kept.variations)) == ("!?", ("Oops",), 2)


def test_a_resignation_in_the_file_has_a_turning_point_with_the_files_number():
    fen = cg.Checkers().play("11-15").play("23-19").fen()
    [game] = cg.parse_pdn(f'{HEAD}[FEN "{fen}"]\n17. 12-16 0-1')
    assert "The likely turning point is 17. Black: 12-16??" in str(review(game))
    assert "probably the turning point" in cg.to_pdn(review(game)).replace("\n", " ")


def test_after_a_set_up_the_notes_land_on_the_right_move():
    fen = cg.Checkers().play("11-15").play("23-19").fen()
    [game] = cg.parse_pdn(f'{HEAD}1. 9-13 22-18 /FEN "{fen}"/ 2. 12-16 *')
    assert [move.mark for move in written(game).main_line.moves] == ["", "", "", "??"]


def test_a_broken_game_and_another_game_are_refused():
    with pytest.raises(cg.PdnError):
        review(cg.parse_pdn(f"{HEAD}1. 11-20 *")[0])
    with pytest.raises(cg.UnsupportedGameError):
        cg.to_pdn(review(cg.Record(cg.TicTacToe(), ["1 1"])))
