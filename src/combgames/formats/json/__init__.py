"""States and records as JSON."""

from combgames.formats.json.api import from_dict, from_json, json_schema, to_dict, to_json

__all__ = ["from_dict", "from_json", "json_schema", "to_dict", "to_json"]
