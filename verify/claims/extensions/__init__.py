"""Results beyond the sources."""
