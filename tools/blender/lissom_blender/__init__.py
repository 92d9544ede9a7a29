"""lissom's tools for Blender. They run in Blender's own Python."""
