"""The claims of Leonard."""
