"""Saving and loading: JSON and PDN."""

from combgames.formats.json import from_dict, from_json, json_schema, to_dict, to_json

__all__ = ["from_dict", "from_json", "json_schema", "to_dict", "to_json"]
