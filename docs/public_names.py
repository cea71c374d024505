"""Tells the API reference that the public names are those which `__init__.pyi` imports."""

from typing import Any

import griffe


class PublicNames(griffe.Extension):
    def on_package(self, *, pkg: griffe.Module, **_: Any) -> None:
        names = [name for name, member in pkg.members.items() if member.is_alias and name[0] != "_"]
        pkg.exports = list(names)
        for name in names:
            pkg.members[name].runtime = True
