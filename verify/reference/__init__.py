"""Independent second routes, each from a definition."""
