"""What the window can do beyond playing a run. Each feature installs itself."""
