"""The Sprague-Grundy theory: mex, nim-sequences and their periods."""

from combgames._exports import on_first_use

__getattr__ = on_first_use(__name__)
