"""Data, as lessons need it: scaled, split into classes, held out or summed up."""
