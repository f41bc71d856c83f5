"""From a Setup to runs: presets, data sources, replay and comparing."""
