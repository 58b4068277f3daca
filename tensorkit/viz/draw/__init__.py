"""Drawing: a scene, its parts, and its SVG."""
