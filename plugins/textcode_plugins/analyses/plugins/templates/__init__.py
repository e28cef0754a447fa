"""A small working component of each kind, from which `plugins new` starts a package."""
