"""A picture as plain data, and its SVG."""
