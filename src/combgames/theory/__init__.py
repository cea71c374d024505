"""The Sprague-Grundy theory: mex, nim-sequences and their periods."""
