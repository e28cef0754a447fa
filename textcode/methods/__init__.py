"""Plain functions that methods share. Plugins get them from `textcode.plugin`."""
