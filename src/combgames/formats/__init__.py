"""Saving and loading: JSON and PDN."""

from combgames.formats.json import from_dict, from_json, json_schema, to_dict, to_json
from combgames.formats.pdn import PdnError, PdnGame, PdnLine, PdnMove, parse_pdn, read_pdn, to_pdn

__all__ = [
    "PdnError",
    "PdnGame",
    "PdnLine",
    "PdnMove",
    "from_dict",
    "from_json",
    "json_schema",
    "parse_pdn",
    "read_pdn",
    "to_dict",
    "to_json",
    "to_pdn",
]
