"""Smart Game Format, for Hex and Othello.

`nodes` finds each game's nodes in a file, `reading` makes a tree of them, and `writing` goes back.
"""
