"""Process pools for the arena's tests."""

import multiprocessing
import signal
from concurrent.futures import ProcessPoolExecutor


def processes(workers=2):
    """Its workers hear Ctrl-C, even if a shell runs the tests in the background."""
    handler = signal.SIGINT, signal.default_int_handler
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(workers, context, initializer=signal.signal, initargs=handler)
