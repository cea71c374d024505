"""In a bot's process: a submission may use the rules, but not the library's answers.

Whatever a student's code takes from one of our modules is looked at as it is taken, by any route.
If it is not known to be part of the rules, they get a tripwire in its place. So a name that is new
to the library is forbidden until it is let in here, and importing one costs nothing: using it does.
Our own code, and the lecturer's, always gets the real thing.

Three things can be reached without a module, and have a guard of their own: a strategy that was
asked for by a level's name, a state's seam, and a state's own evaluation.
"""

import functools
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, ModuleType
from typing import Any, NoReturn

import combgames
from combgames._exports import HOMES
from combgames.core.seam import Seam
from combgames.core.state import State
from combgames.core.strategy import Strategy

_OPEN = {"core", "drawing", "grid", "rl"}  # packages that hold no answers
_PUBLIC_ONLY = {"games", "formats", "classroom"}  # whose public names are rules, or harmless
_BUT_NOT = {"Endgames"}
_AND_ALSO = {
    *("play", "tournament", "as_strategy", "perft"),
    *("MoveEntry", "changes", "describe_move", "to_picture", "to_svg"),
}
_HOST = f"{__package__}.inside"  # which calls nothing but what was handed in


class Forbidden(BaseException):
    """A bot used what it may not. Catching this does not help, since the guard remembers it.

    Attributes:
        lines: The file and line of each call that led to it, the last one last.
    """

    def __init__(self, name: str) -> None:
        super().__init__(f"used {name}, which this assignment does not allow")
        steps = traceback.walk_stack(sys._getframe())
        self.lines = [(frame.f_code.co_filename, line) for frame, line in steps][::-1]


class Guard:
    """Watches over the library in this process.

    Args:
        folder: The start of the path of each of the student's files.
        allow: Public names that they may use all the same.
        lecturers: The names of the lecturer's modules.

    Attributes:
        offence: The first since this was last cleared.
    """

    def __init__(self, folder: str, allow: Iterable[str], lecturers: Iterable[str]) -> None:
        self.offence: Forbidden | None = None
        self._folder = folder
        self._lecturers = {name.partition(".")[0] for name in lecturers}
        self._trusted = {"combgames", "importlib", "_frozen_importlib", *self._lecturers}
        self._guards_evaluation = False
        self._guarded: set[type] = set()
        self._permitted: dict[int, object] = {}  # It holds them, so that no id is used again.
        allowed = [getattr(combgames, name) for name in allow if name in HOMES]
        self._lifted = {thing.__module__ for thing in allowed if callable(thing)}
        self.permit(*allowed, type(combgames.as_strategy(lambda state: None)))
        guard, permitted, look_up = self, self._permitted, ModuleType.__getattribute__

        class Watched(ModuleType):
            def __getattribute__(self, name: str) -> Any:
                value = look_up(self, name)
                if id(value) in permitted or name == "__spec__":  # as for each state that arrives
                    return value
                if not guard._is_student(sys._getframe(1)):
                    return value
                if name == "__dict__":
                    return {key: guard._screen(key, each) for key, each in value.items()}
                return guard._screen(name, value)

        self._watched = Watched

    def begin(self, guards_evaluation: bool) -> None:
        """Watch the modules that are loaded now, and ours that are loaded later."""
        self._guards_evaluation = guards_evaluation
        self._guard_seams()
        self._sweep()
        sys.meta_path.insert(0, self)

    def permit(self, *things: object) -> None:
        self._permitted |= {id(thing): thing for thing in things}

    def trip(self, name: str) -> NoReturn:
        offence = Forbidden(name)
        self.offence = self.offence or offence
        raise offence

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        """The hook by which `import` shows us each new module."""
        spec: Any = name.startswith("combgames.") and PathFinder.find_spec(name, path)
        if not spec:
            return None
        run = spec.loader.exec_module

        def run_and_watch(module: ModuleType) -> None:
            run(module)
            module.__class__ = self._watched
            self._sweep()  # A compiled module may bring in others without `import`.

        spec.loader.exec_module = run_and_watch
        return spec  # type: ignore[no-any-return]

    def _sweep(self) -> None:
        for name, module in list(sys.modules.items()):
            package = name.partition(".")[0]
            if type(module) is ModuleType and package in {"combgames", *self._lecturers}:
                module.__class__ = self._watched
        for kind in subclasses(Strategy):
            if not self._may_use(kind):
                self._guard_methods(kind, "decide", "choose")
        for kind in subclasses(State) if self._guards_evaluation else ():
            if kind.__module__.partition(".")[0] in self._trusted:
                self._guard_methods(kind, "evaluate")

    def _screen(self, name: str, value: object) -> object:
        if name == "__dir__" or isinstance(value, ModuleType) or self._may_use(value):
            if callable(value):
                self.permit(value)
            return value
        return _Tripwire(self, getattr(value, "__name__", name), value)

    def _may_use(self, value: Any) -> bool:
        thing = value if hasattr(value, "__qualname__") else type(value)
        module, name = str(getattr(thing, "__module__", "")), getattr(thing, "__name__", "")
        library, package, *_ = *module.split("."), ""
        if library != "combgames" or package in _OPEN or id(thing) in self._permitted:
            return True
        if isinstance(thing, type) and issubclass(thing, BaseException | Strategy):
            return issubclass(thing, BaseException)
        if package == "games" and isinstance(thing, type) and issubclass(thing, Sequence):
            return True  # A game's own list of moves, which `pickle` looks up.
        home = combgames if name in HOMES else sys.modules.get(f"combgames.{package}")
        is_public = name in getattr(home, "__all__", ()) and getattr(home, name) is thing
        is_rule = package in _PUBLIC_ONLY and name not in _BUT_NOT
        return is_public and (is_rule or name in _AND_ALSO)

    def _is_student(self, frame: FrameType | None) -> bool:
        """Whose code this is. Python's own, such as `pickle`, acts for whoever called it."""
        while frame and not frame.f_code.co_filename.startswith(self._folder):
            if _module_of(frame).partition(".")[0] in self._trusted:
                return False
            frame = frame.f_back
        return True

    def _is_for_student(self, frame: FrameType | None) -> bool:
        """Whether the library works for the student here, and on nothing that they are allowed."""
        while frame and not frame.f_code.co_filename.startswith(self._folder):
            module = _module_of(frame)
            if module == _HOST:
                return True
            if module == __name__ or module in self._lifted:
                return False
            if module.partition(".")[0] in self._lecturers:
                return False
            frame = frame.f_back
        return True

    def _guard_methods(self, kind: type, *names: str) -> None:
        if kind not in self._guarded:
            self._guarded.add(kind)
            for name in vars(kind).keys() & names:
                setattr(kind, name, self._guarded_method(vars(kind)[name]))

    def _guarded_method(self, method: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(method)
        def guarded(owner: Any, /, *arguments: object, **options: object) -> Any:
            if isinstance(owner, State):
                name, may = "state.evaluate", False
            else:
                kind = next(k for k in type(owner).__mro__ if k.__module__.startswith("combgames."))
                name = f"the strategy {owner.name!r}"
                may = id(kind) in self._permitted or kind.__module__ in self._lifted
            if not (may or id(owner) in self._permitted) and self._is_for_student(sys._getframe(1)):
                self.trip(name)
            return method(owner, *arguments, **options)

        return guarded

    def _guard_seams(self) -> None:
        """The rules make seams too, so only one that the student makes is an offence."""
        make = Seam.__init__

        def guarded(seam: Seam[Any], state: State[Any]) -> None:
            caller: Any = sys._getframe(1)
            if self._is_student(caller.f_back if _module_of(caller) == Seam.__module__ else caller):
                self.trip("the library's private view of a state")
            make(seam, state)

        Seam.__init__ = guarded  # type: ignore[method-assign,assignment]


class _Tripwire:
    """Stands for something forbidden. It may be named, as in an annotation, but not used."""

    __slots__ = ("_holds", "_trip")

    def __init__(self, guard: Guard, name: str, real: Any) -> None:
        self._trip: Callable[[], NoReturn] = lambda: guard.trip(name)
        self._holds: Callable[[object], bool] = lambda thing: isinstance(thing, real)

    def __call__(self, *arguments: object, **options: object) -> NoReturn:
        self._trip()

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # Python's own tools look for many of these.
            raise AttributeError(name)
        self._trip()

    def __instancecheck__(self, thing: object) -> bool:
        return self._holds(thing)

    def _in_annotation(self, other: object) -> object:
        return self

    __mro_entries__ = __call__
    __or__ = __ror__ = __getitem__ = _in_annotation
    __iter__ = None  # Otherwise Python would call `__getitem__` for ever.


def subclasses(kind: Any) -> Iterator[type]:
    for subclass in kind.__subclasses__():
        yield subclass
        yield from subclasses(subclass)


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))
